from tablelog_domain.games.erzulie import RULESET
from tablelog_domain.games.erzulie.model.characters import Slip
from tablelog_domain.games.erzulie.rules.creation.characters import CharacterCreated, CreateCharacter, SlipAdded
from tablelog_domain.games.erzulie.rules.creation.legality import faults_of
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.kernel.seats import GMS, only
from tablelog_domain.testing import ADA, BRAM, KEEPER, WATCHER, Spec
from tests.games.erzulie.givens import sheet, table_of, waiting


def test_only_its_author_sees_a_character_in_the_pile():
    table = Spec(RULESET).when(ADA, CreateCharacter(sheet("Ninon")))
    table.then(SlipAdded(ADA), CharacterCreated(Slip("c2-1", ADA, sheet("Ninon"))).shown_to(only(ADA)))
    table.when(KEEPER, CreateCharacter(sheet("Odile")))
    table.then(SlipAdded(None), CharacterCreated(Slip("c3-1", None, sheet("Odile"))).shown_to(GMS))
    seen = {seat: [slip.id for slip in table.view(seat).pile.written] for seat in (ADA, BRAM, KEEPER, WATCHER, None)}
    assert seen == {ADA: ["c2-1"], BRAM: [], KEEPER: ["c3-1"], WATCHER: [], None: ["c2-1", "c3-1"]}


def test_a_pass_lets_chance_write_what_is_missing():
    table = Spec(RULESET).play(ADA, CreateCharacter(sheet("Ninon")))
    made = table.play(ADA, Pass(table.prompt)).events(CharacterCreated)
    assert [list(faults_of(event.character.sheet)) for event in made] == [[], []]
    assert ADA not in waiting(table)[1]


def test_one_player_is_too_few_and_a_ninth_only_watches():
    alone = table_of(1)
    alone.play(KEEPER, Pass(alone.prompt)).play("player0", Pass(alone.prompt))
    assert alone.prompts == []
    crowd = table_of(9)
    for number in range(1, 9):
        crowd.play(f"player{number}", Pass(crowd.prompt))
    crowd.when("player0", CreateCharacter(sheet("Ninon"))).then_refused("too-many")
    assert waiting(crowd) == ("writing", (KEEPER,))
