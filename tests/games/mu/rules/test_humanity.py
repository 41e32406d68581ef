import pytest

from tablelog_domain.games.mu.rules.conditions import CharacterRetired, ConditionGained, ConditionLost
from tablelog_domain.games.mu.rules.creation.characters import BeginCharacter
from tablelog_domain.games.mu.rules.creation.drafts import CharacterBegun
from tablelog_domain.games.mu.rules.gm.tracks import SetTrack
from tablelog_domain.games.mu.rules.humanity import (
    CheckHumanity,
    CrisisEnded,
    CrisisOpened,
    CrisisPostponed,
    FaceCrisis,
    HumanityChecked,
    RaiseRefresh,
)
from tablelog_domain.games.mu.rules.rolls.contests import Roll
from tablelog_domain.games.mu.rules.scenes import EndScene, StartScene
from tablelog_domain.kernel.engine.skipping import SeatSkipped, SkipSeat
from tablelog_domain.testing import ADA, KEEPER
from tests.games.mu.givens import IMP, KORTO, demon, korto, public, scene, sheet


@pytest.mark.parametrize(
    ("direction", "hope", "despair", "changes"),
    [
        ("gain", 3, 2, [0, 1, 1]),
        ("gain", 2, 2, [0, 0, 1]),
        ("gain", 2, 3, [0, 0, 1]),
        ("loss", 2, 3, [-1, -1, 0]),
        ("loss", 2, 2, [-1, 0, 0]),
        ("loss", 3, 2, [-1, 0, 0]),
    ],
)
def test_a_check_fires_two_times_in_three_when_the_points_lean_its_way_and_else_one(direction, hope, despair, changes):
    for die, change in zip((-1, 0, 1), changes, strict=True):
        table = scene(korto(hope=hope, despair=despair)).chance_gives(die).when(KEEPER, CheckHumanity(KORTO, direction))
        table.then(HumanityChecked(KORTO, ADA, direction, "", die, change, 4 + change))
        assert (table.game.sorcerer(KORTO).hope, table.game.sorcerer(KORTO).despair) == (hope, despair)


def test_humanity_stays_below_the_refresh_which_can_grow():
    table = scene(korto(humanity=6)).chance_gives(1).when(KEEPER, CheckHumanity(KORTO, "gain"))
    table.then(HumanityChecked(KORTO, ADA, "gain", "", 1, 0, 6))
    table.play(KEEPER, RaiseRefresh(KORTO)).chance_gives(1).when(KEEPER, CheckHumanity(KORTO, "gain"))
    table.then(HumanityChecked(KORTO, ADA, "gain", "", 1, 1, 7))


def test_the_mark_of_doom_comes_and_goes_with_zero():
    table = scene(korto(humanity=1)).chance_gives(-1).play(KEEPER, CheckHumanity(KORTO, "loss"))
    assert table.events()[1:] == [ConditionGained(KORTO, "mark-of-doom", leaves_scene=False)]
    table.chance_gives(1).play(KEEPER, CheckHumanity(KORTO, "gain"))
    assert table.events()[1:] == [ConditionLost(KORTO, "mark-of-doom")]


def in_crisis():
    return scene(korto(humanity=0), demon()).chance_gives(-1).play(KEEPER, CheckHumanity(KORTO, "loss"))


@pytest.mark.parametrize(("dies", "reborn"), [(True, []), (False, [CharacterBegun("c3-1", "Ash", ADA, 7)])])
def test_below_zero_the_sorcerer_dies_or_is_remade_and_the_demons_go_free(dies, reborn):
    table = in_crisis()
    assert table.events()[1:] == [ConditionGained(KORTO, "in-crisis", leaves_scene=True), CrisisOpened("p2-1", KORTO)]
    table.when(ADA, Roll(KORTO, "cool")).then_refused("not-in-scene")
    table.when(ADA, FaceCrisis("p2-1", dies, "Ash")).then(
        CrisisEnded(KORTO, dies, ""), CharacterRetired(KORTO, freed=(IMP,)), *reborn
    )
    assert (table.game.demon(IMP).standing, table.game.demon(IMP).master) == ("summoned", None)


def test_a_correction_calls_a_crisis_off():
    table = in_crisis().play(KEEPER, SetTrack("Wrong sorcerer", KORTO, "humanity", 0))
    assert (table.prompts, sheet(table, KORTO).conditions) == ([], ("mark-of-doom",))


def test_an_absent_players_crisis_waits_for_the_next_scene():
    table = scene(korto(humanity=0)).chance_gives(-1).play(KEEPER, CheckHumanity(KORTO, "loss"))
    table.when(KEEPER, SkipSeat("p2-1", ADA)).then(public(SeatSkipped("p2-1", ADA)), CrisisPostponed(KORTO))
    assert table.play(KEEPER, EndScene()).play(KEEPER, StartScene("Dawn")).events()[-1] == CrisisOpened("p5-1", KORTO)


def test_a_remade_sorcerer_takes_the_old_ones_place_among_a_seats_three():
    table = scene(korto(humanity=0)).play(ADA, BeginCharacter("Oru")).play(ADA, BeginCharacter("Pel"))
    table.chance_gives(-1).play(KEEPER, CheckHumanity(KORTO, "loss")).play(ADA, FaceCrisis(table.prompt, name="Ash"))
    assert [found.name for found in table.view(ADA).characters if found.seat == ADA] == ["Oru", "Pel", "Ash"]
