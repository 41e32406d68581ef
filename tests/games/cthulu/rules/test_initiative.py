from tablelog_domain.games.cthulu.rules.actions import Act
from tablelog_domain.games.cthulu.rules.corruption import GiveIn
from tablelog_domain.games.cthulu.rules.hands import CardFlipped, CardSealed
from tablelog_domain.games.cthulu.rules.initiative import (
    ClaimInitiative,
    InitiativeClaimed,
    InitiativeSettled,
    InitiativeShown,
    InitiativeTied,
    InitiativeYielded,
)
from tablelog_domain.games.cthulu.rules.passing import Pass
from tablelog_domain.kernel.seats import only
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.cthulu.givens import GHOUL, OBED, VERA, enemy, hero, round_begun


def test_initiative_cards_stay_sealed_until_all_are_in_and_the_highest_goes_first():
    table = round_begun(ada="9C", bram="KD")
    table.when(ADA, ClaimInitiative("p", OBED, "9C"))
    table.then(InitiativeClaimed(OBED), CardSealed(ADA, OBED, "9C").shown_to(only(ADA)))
    table.play(BRAM, ClaimInitiative("p", VERA, "KD")).when(KEEPER, Pass("p"))
    table.then(
        InitiativeYielded((GHOUL,)),
        InitiativeShown(ADA, OBED, "9C"),
        InitiativeShown(BRAM, VERA, "KD"),
        InitiativeSettled("p4-1", (VERA, OBED)),
    )
    table.when(ADA, Act("p4-1", OBED, "smart")).then_refused("not-awaited")
    assert table.play(BRAM, Pass("p4-1")).view(ADA).round.up == (OBED,)


def test_a_lone_claimant_goes_first_and_keeps_the_card():
    table = round_begun().play(ADA, ClaimInitiative("p", OBED, "2C")).play(BRAM, Pass("p"))
    table.when(KEEPER, Pass("p")).then(InitiativeYielded((GHOUL,)), InitiativeSettled("p4-1", (OBED,)))
    assert table.game.hands[ADA].free == ("2C", "3C", "4C")


def test_a_tie_on_rank_is_played_again_by_the_tied_alone_whatever_the_suits():
    table = round_begun(ada="9S 2C", bram="9C 3D", gm="KH")
    table.play(ADA, ClaimInitiative("p", OBED, "9S")).play(BRAM, ClaimInitiative("p", VERA, "9C"))
    table.play(KEEPER, ClaimInitiative("p", GHOUL, "KH"))
    assert table.events(InitiativeTied) == [InitiativeTied("p4-1", ((GHOUL,), (OBED, VERA)))]
    assert table.prompts[0].seats == (ADA, BRAM)
    table.when(ADA, Pass("p4-1")).then_refused("must-answer")
    table.play(ADA, ClaimInitiative("p4-1", OBED, "2C")).play(BRAM, ClaimInitiative("p4-1", VERA, "3D"))
    assert table.game.round.order == (GHOUL, VERA, OBED)


def test_an_empty_hand_flips_its_initiative_from_the_deck():
    table = round_begun(ada="").play(KEEPER, Pass("p")).play(BRAM, ClaimInitiative("p", VERA, "4D"))
    table.chance_gives("JS").when(ADA, ClaimInitiative("p", OBED))
    table.then(
        InitiativeClaimed(OBED),
        InitiativeShown(BRAM, VERA, "4D"),
        CardFlipped(ADA, "JS", OBED),
        InitiativeSettled("p4-1", (OBED, VERA)),
    )
    round_begun().when(ADA, ClaimInitiative("p", OBED)).then_refused("wrong-card-count")


def test_one_card_cannot_be_laid_for_two_enemies():
    table = round_begun(enemy("cultist")).play(KEEPER, ClaimInitiative("p", GHOUL, "2H"))
    table.when(KEEPER, ClaimInitiative("p", "cultist", "2H")).then_refused("card-not-held")


def test_the_race_is_over_when_the_last_rival_is_lost_to_the_gm():
    table = round_begun(hero(OBED, ADA, corruption=9), hero(VERA, BRAM, conditions=("taken-out",)))
    assert table.play(ADA, GiveIn(OBED, "gills")).events()[-1] == InitiativeSettled("p2-1", ())
