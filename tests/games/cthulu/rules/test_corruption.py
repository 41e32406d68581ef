import pytest

from tablelog_domain.games.cthulu.model.characters import Stats
from tablelog_domain.games.cthulu.rules.actions import Act, PlayCard
from tablelog_domain.games.cthulu.rules.corruption import (
    BuyPower,
    CharacterLost,
    CharismaReduced,
    CorruptionDeepened,
    DrawOnStress,
    GiveIn,
    PowerGained,
    StressTaken,
)
from tablelog_domain.games.cthulu.rules.hands import HandFolded
from tablelog_domain.games.cthulu.rules.narration import NarrateOutcome, UpholdNarration
from tablelog_domain.testing import ADA, KEEPER
from tests.games.cthulu.givens import GHOUL, OBED, all_pass, drew, hero, open_floor, session, win

CHARMING = Stats(0, 0, 0, 0, 3)


def test_a_point_of_stress_draws_two_cards_at_any_time():
    table = session().chance_gives("KS", "AS").when(ADA, DrawOnStress(OBED))
    table.then(StressTaken(OBED, 1, for_cards=True), *drew(ADA, "KS AS"))
    table.when(KEEPER, DrawOnStress(GHOUL)).then_refused("wrong-role")


def test_the_tenth_stress_becomes_corruption_and_a_power_point_and_may_cost_charisma():
    table = session(hero(OBED, ADA, stats=CHARMING, corruption=7, stress=9)).chance_gives("KS", "AS")
    table.when(ADA, DrawOnStress(OBED))
    table.then(
        StressTaken(OBED, 1, for_cards=True),
        CorruptionDeepened(OBED, 0, 8, power_points=1),
        CharismaReduced(OBED, 2),
        *drew(ADA, "KS AS"),
    )
    assert table.game.hero(OBED).power_points == 1


@pytest.mark.parametrize(("carries_over", "left"), [(False, 0), (True, 1)])
def test_stress_past_ten_is_lost_unless_the_table_carries_it_over(carries_over, left):
    table = open_floor(hero(OBED, ADA, stress=9), gm="KH", stress_carries_over=carries_over)
    win(table, KEEPER, GHOUL, "KH", aim="kill", target=OBED).play(KEEPER, NarrateOutcome(table.prompt, "Snap.", "kill"))
    assert table.events(CorruptionDeepened) == [CorruptionDeepened(OBED, left, 2, power_points=1)]


def test_giving_in_brings_a_power_with_its_corruption():
    session().when(ADA, GiveIn(OBED, "scales")).then(PowerGained(OBED, "scales", 0, 4))


@pytest.mark.parametrize("power", ["giant", "wings", "talons"])
def test_a_power_must_be_new_of_the_heros_essence_and_have_what_it_requires(power):
    session(hero(OBED, ADA, "talons", essence="gug")).when(ADA, GiveIn(OBED, power)).then_refused("power-unavailable")


def test_power_points_buy_a_power_at_full_cost_with_no_corruption():
    table = session(hero(OBED, ADA, corruption=4, power_points=2))
    table.when(ADA, BuyPower(OBED, "scales")).then_refused("cannot-afford")
    table.when(ADA, BuyPower(OBED, "hopping")).then(PowerGained(OBED, "hopping", 2, 4))
    assert table.game.hero(OBED).power_points == 0


@pytest.mark.parametrize(("before", "after"), [(9, 7), (2, 1)])
def test_the_suns_curse_lowers_corruption_in_play_and_gives_no_charisma_back(before, after):
    table = session(hero(OBED, ADA, essence="ghast", corruption=before, stats=Stats(0, 0, 0, 0, 1)))
    table.when(ADA, BuyPower(OBED, "killed-by-the-sun")).then_refused("power-unavailable")
    table.when(ADA, GiveIn(OBED, "killed-by-the-sun")).then(PowerGained(OBED, "killed-by-the-sun", 0, after))


def test_losing_ones_face_in_play_loses_all_charisma():
    table = session(hero(OBED, ADA, essence="nightgaunt", stats=CHARMING)).when(ADA, GiveIn(OBED, "faceless"))
    table.then(PowerGained(OBED, "faceless", 0, 2), CharismaReduced(OBED, 0))


def test_at_ten_corruption_the_gm_takes_the_character_and_never_the_cards():
    table = session(hero(OBED, ADA, corruption=8)).when(ADA, GiveIn(OBED, "scales"))
    table.then(PowerGained(OBED, "scales", 0, 10), CharacterLost(OBED), HandFolded(ADA, gm_limit=4))
    assert table.view(KEEPER).hands[0].cards == ("2H", "3H", "4H", "5H", "6H")


def test_a_doomed_hero_finishes_the_action_first():
    table = open_floor(hero(OBED, ADA, corruption=9)).play(ADA, Act("p", OBED, "smart"))
    table.when(ADA, GiveIn(OBED, "gills")).then(PowerGained(OBED, "gills", 0, 10))
    all_pass(table.play(ADA, PlayCard("p2-1", "4C"))).play(ADA, NarrateOutcome(table.prompt, "One last dive."))
    assert table.play(KEEPER, UpholdNarration(table.prompt)).events(CharacterLost) == [CharacterLost(OBED)]
