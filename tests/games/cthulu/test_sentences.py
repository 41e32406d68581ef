import pytest
from msgspec.structs import replace

from tablelog_domain.games.cthulu.rules.actions import Act
from tablelog_domain.games.cthulu.rules.corruption import DrawOnStress
from tablelog_domain.games.cthulu.rules.creation.portable import ImportCharacter
from tablelog_domain.games.cthulu.rules.deeds import ProposeDeed
from tablelog_domain.games.cthulu.rules.gm.npcs import Dismiss, PrepareCreature
from tablelog_domain.games.cthulu.rules.initiative import InitiativeTied
from tablelog_domain.games.cthulu.rules.narration import NarrateOutcome
from tablelog_domain.games.cthulu.rules.reactions import React
from tablelog_domain.kernel.seats import OWNER
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.cthulu.givens import GHOUL, OBED, VERA, all_pass, enemy, lead, open_floor, session


def test_every_claim_that_draws_a_card_is_told_to_the_table():
    table = open_floor()
    claims = {"drive": "revenge", "occupation": True, "tags": ("claw", "water")}
    table.play(ADA, Act("p", OBED, "sneaky", aim="kill", target=GHOUL, **claims))
    assert table.told(BRAM)[0] == (
        "Obed tries to kill Ghoul, being Sneaky, driven by revenge and helped by their trade"
        " (with claws; in or from the water)."
    )


def test_an_action_that_is_aimed_at_a_friend_is_not_told_as_an_attack():
    table = open_floor().play(ADA, Act("p", OBED, "smart", "Bind her arm", target=VERA))
    assert table.told(BRAM)[0] == "Obed turns to Vera, being Smart: “Bind her arm”"


def test_stress_that_is_taken_for_cards_says_so():
    table = session().play(ADA, DrawOnStress(OBED))
    assert table.told(BRAM)[0] == "Obed digs deep for more cards, and takes 1 stress."


def test_several_ties_make_one_sentence():
    tied = InitiativeTied("p", (("A", "B"), ("C",), ("D", "E"), ("F", "G")))
    told = tied.describe({name: name for name in "ABCDEFG"})
    assert told == "A and B are neck and neck; so are D and E; so are F and G."


@pytest.mark.parametrize(
    ("name", "plural", "verb"),
    [
        *((name, None, "wait") for name in ("Cultists", "Deep Ones", "3 Fishermen", "Ghouls of the Pit (armed)")),
        *((name, None, "waits") for name in ("Silas", "Mr Hodges", "Carmen", "King of Rats", "7")),
        ("The Marshes", True, "wait"),
        ("Father Brothers", False, "waits"),
    ],
)
def test_a_crowd_is_known_by_its_name_unless_the_gm_says_otherwise(name, plural, verb):
    table = session().play(KEEPER, PrepareCreature("human", name, plural=plural))
    assert table.told(KEEPER) == [f"{name} {verb} out of sight."]
    table.play(KEEPER, ImportCharacter(ImportCharacter.sheet_of(table.game, "c2-1", OWNER)))
    assert table.told(KEEPER) == [f"{name} 2 {verb} out of sight."]


def test_a_crowd_takes_plural_verbs():
    table = lead(open_floor(replace(enemy(GHOUL, plural=True), name="Ghouls")), ADA, OBED, "2C")
    told = table.play(KEEPER, React("p3-1", GHOUL, "smart", aim="kill", card="6H")).told(BRAM)[:1]
    told += all_pass(table).told(BRAM)[1:2]
    told += all_pass(table).play(KEEPER, NarrateOutcome(table.prompt, "They trip.", "stun", GHOUL)).told(BRAM)[1:2]
    table.when(KEEPER, ProposeDeed(GHOUL, "They rise")).then_refused("cannot-act", "Ghouls are stunned.")
    assert told + table.play(KEEPER, Dismiss(GHOUL)).told(BRAM) == [
        "Ghouls step in and try to kill Obed, being Smart.",
        "Ghouls play the 6♥.",
        "Ghouls are stunned.",
        "Ghouls leave the scene.",
    ]
