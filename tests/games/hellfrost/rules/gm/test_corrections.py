import pytest
from msgspec.structs import replace

from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.effects import EffectEnded
from tablelog_domain.games.hellfrost.rules.gm.corrections import (
    CancelContest,
    HandOver,
    LiftEffect,
    RetireCharacter,
    SetCondition,
    SetSheet,
    SetStone,
    SetTrack,
    TrackSet,
)
from tablelog_domain.games.hellfrost.rules.runes.powers import InvokeRune
from tablelog_domain.kernel.engine.deciding import Corrected
from tablelog_domain.kernel.engine.skipping import SkipSeat
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, ORC, PLAIN, fight, holds, scene

WHY = "A slip."


def test_a_correction_has_the_audience_of_what_it_corrects():
    table = scene().when(KEEPER, SetTrack(WHY, JARL, "money", 5))
    table.then(Corrected(KEEPER, WHY).shown_to(GMS), TrackSet(JARL, "money", 5).shown_to(GMS))
    assert table.play(KEEPER, SetStone(WHY, None, "tiw", True)).told(ADA) == []
    assert table.play(KEEPER, SetSheet(WHY, JARL, replace(PLAIN, name="Jarl", armour=4))).told(ADA) == []
    assert table.play(KEEPER, SetTrack(WHY, JARL, "wounds", 2)).told(ADA)[1] == "Jarl now has 2 wounds."


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (SetTrack(WHY, ORC, "wounds", 1), "out-of-range"),
        (SetTrack(WHY, ASTA, "wounds", 4), "out-of-range"),
        (SetStone(WHY, BJORN, "tiw", True), "stone-not-held"),
        (SetSheet(WHY, ORC, PLAIN), "illegal-sheet"),
        (SetCondition(WHY, ASTA, "shaken", False), "nothing-changes"),
        (CancelContest(WHY), "no-contest"),
    ],
)
def test_corrections_keep_the_game_sound(command, code):
    scene("tiw").when(KEEPER, command).then_refused(code)


def test_a_villain_handed_to_a_player_shows_its_sheet_and_never_its_stones():
    table = scene().given(holds(JARL, "tiw")).dice("var", "eira", "ullr").play(KEEPER, HandOver(WHY, JARL, ADA))
    jarl = table.view(BRAM).characters[2]
    assert (jarl.sheet.name, jarl.stones, "Tiw" in str(table.told(ADA))) == ("Jarl", ("var", "eira", "ullr"), False)


def test_retiring_a_hero_in_mid_turn_returns_the_stones_and_play_goes_on():
    table = fight("tiw").play(KEEPER, RetireCharacter(WHY, ASTA))
    assert ("tiw" in table.game.pot, table.phase, table.awaited) == (True, "up", (BJORN,))


def test_a_cancelled_deed_costs_no_action_and_a_skipped_seat_no_stone():
    table = fight("tiw").dice(2, 1).does(Attack(ASTA, JARL)).play(KEEPER, CancelContest(WHY))
    table.dice(2, 1).does(Attack(ASTA, JARL)).play(KEEPER, SkipSeat(table.prompt, ADA))
    assert (table.outcome, table.of(ASTA).stones) == ("failure", ("tiw",))


def test_a_lifted_effect_ends_and_the_others_stay():
    table = scene("ertha sigel").does(InvokeRune(ASTA, "ertha")).does(InvokeRune(ASTA, "sigel"))
    armour, sight = table.of(ASTA).effects
    assert table.play(KEEPER, LiftEffect("Dispelled.", armour.id)).events(EffectEnded) == [EffectEnded(ASTA, armour)]
    assert table.of(ASTA).effects == (sight,)
