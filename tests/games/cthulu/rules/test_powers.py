from tablelog_domain.games.cthulu.rules.actions import Act
from tablelog_domain.games.cthulu.rules.corruption import StressTaken
from tablelog_domain.games.cthulu.rules.hands import HandFolded
from tablelog_domain.games.cthulu.rules.harm import ConditionGained
from tablelog_domain.games.cthulu.rules.powers import ExposeToSunlight, GrowGiant, SunlightFell
from tablelog_domain.games.cthulu.rules.rounds import RoundEnded
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.cthulu.givens import OBED, VERA, all_pass, cards_drawn, hero, open_floor


def test_a_giant_pays_one_stress_draws_four_still_discards_one_and_shrinks_with_the_round():
    table = open_floor(hero(OBED, ADA, "huge", "giant"))
    table.when(ADA, GrowGiant(OBED)).then(StressTaken(OBED, 1), ConditionGained(OBED, "giant"))
    assert all_pass(table).events(RoundEnded) == [RoundEnded((), shrunk=(OBED,))]
    assert table.game.characters[OBED].conditions == ()
    table = open_floor(hero(OBED, ADA, "huge", "giant", conditions=("giant",)))
    table.play(ADA, Act("p", OBED, "smart", tags=("big-helps", "big-hinders")))
    assert (cards_drawn(table), table.game.contest.owing) == (4, (ADA,))


def test_growing_is_too_late_once_anyone_has_acted():
    table = open_floor(hero(OBED, ADA, "huge", "giant")).play(BRAM, Act("p", VERA, "smart"))
    table.when(ADA, GrowGiant(OBED)).then_refused("cannot-act")


def test_sunlight_really_kills_a_hero_who_took_its_refund():
    table = open_floor(hero(OBED, ADA, "killed-by-the-sun"))
    table.when(KEEPER, ExposeToSunlight(VERA)).then_refused("nothing-changes")
    table.when(KEEPER, ExposeToSunlight(OBED)).then(
        SunlightFell(OBED), ConditionGained(OBED, "dead"), HandFolded(ADA, gm_limit=4)
    )
