import pytest

from tablelog_domain.games.erzulie.model.state import Lapse
from tablelog_domain.games.erzulie.rules.gm.corrections import SetCondition
from tablelog_domain.games.erzulie.rules.gm.pieces import PiecePlaced
from tablelog_domain.games.erzulie.rules.hours import (
    AnswerCall,
    CallAnswered,
    CallFailed,
    CallHour,
    DawnBroke,
    HourBegan,
    HourCalled,
    HourTurned,
)
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.politics import CastVote, VoteOpened
from tablelog_domain.games.erzulie.rules.prompts import PromptOpened
from tablelog_domain.games.erzulie.rules.traversing.movement import Move
from tablelog_domain.games.erzulie.rules.vignettes.damage import ConditionGained, ConditionLost
from tablelog_domain.kernel.engine.skipping import SkipSeat
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER
from tests.games.erzulie.givens import (
    ANAIS,
    BASILE,
    CORA,
    D1,
    SPENT,
    all_pass,
    asks,
    dice,
    engaged,
    night,
    turned,
    waiting,
)


def called(**position):
    return night(**{"tracks": SPENT} | position).play(ADA, CallHour())


def test_only_a_player_with_no_active_die_or_who_is_out_may_call():
    night().when(ADA, CallHour()).then_refused("cannot-act")
    night().when(CLEO, CallHour()).then_refused("cannot-act")
    night().given(ConditionGained(BASILE, "out")).play(BRAM, CallHour())
    table = called()
    table.then(HourCalled(ANAIS), asks(table, "calling"))
    table.when(ADA, Move("p", "l13")).then_refused("stale")


def test_an_hour_needs_one_full_round_unless_played_as_printed():
    night(tracks=SPENT, round=1).when(ADA, CallHour()).then_refused("too-soon")
    all_pass(all_pass(night(tracks=SPENT, round=1), "moving"), "moving-souls").play(ADA, CallHour())
    table = called(round=1, hours_without_rounds=True)
    table.then(HourCalled(ANAIS), asks(table, "calling"))


def test_the_hour_is_not_called_in_a_vignette():
    engaged(tracks=dice(BASILE, 0, 1)).when(BRAM, CallHour()).then_refused("too-soon")


def test_one_refusal_ends_the_call_and_the_caller_must_wait_a_round():
    table = called(players=3)
    assert waiting(table) == ("calling", (BRAM, CLEO))
    table.when(KEEPER, AnswerCall(table.prompt)).then_refused("wrong-role")
    table.when(CLEO, AnswerCall(table.prompt, False))
    table.then(CallAnswered(CORA, False), CallFailed((CORA,)), asks(table, "moving"))
    table.when(ADA, CallHour()).then_refused("too-soon")
    all_pass(all_pass(table, "moving"), "moving-souls").when(ADA, CallHour())
    table.then(HourCalled(ANAIS), asks(table, "calling"))


def test_an_absent_player_neither_agrees_nor_blocks():
    table = called(players=3)
    table.play(KEEPER, SkipSeat(table.prompt, BRAM))
    assert table.view(ADA).call.abstained == (BASILE,)
    assert table.play(CLEO, AnswerCall(table.prompt)).events(HourTurned) == [
        HourTurned(1, False, (ANAIS, BASILE, CORA))
    ]


@pytest.mark.parametrize(
    ("answers", "turns"), [((True,), True), ((False, True), True), ((False, False), False), ((False, None), False)]
)
def test_by_majority_the_call_is_settled_as_soon_as_it_is_certain(answers, turns):
    table = called(players=3, majority_turns_hour=True)
    for seat, agree in zip((BRAM, CLEO), answers, strict=False):
        table.play(seat, Pass(table.prompt) if agree is None else AnswerCall(table.prompt, agree))
    assert (table.game.call, table.game.hours_passed) == (None, int(turns))


@pytest.mark.parametrize(("option", "wounds"), [(False, 3), (True, 0)])
def test_one_who_was_out_returns_to_the_grave_or_beside_it(option, wounds):
    table = night(wounds_last_a_scene=option).given(ConditionGained(ANAIS, "out"))
    assert turned(table).events(ConditionLost) == [ConditionLost(ANAIS, "out", "l14", wounds)]
    table = night().given(ConditionGained(ANAIS, "out"), PiecePlaced(D1, "c16", "l14"))
    assert turned(table).events(ConditionLost) == [ConditionLost(ANAIS, "out", "k14", 3)]


def test_the_hour_turns_by_itself_when_all_are_out():
    table = night(round=1).given(ConditionGained(BASILE, "out")).play(KEEPER, SetCondition("Slip", ANAIS, "out", True))
    assert table.events(HourTurned) == [HourTurned(1, True, (ANAIS, BASILE))]
    assert waiting(table) == ("voting", (ADA, BRAM))


def test_the_sixth_turning_brings_dawn_and_a_last_vote():
    table = night(tracks=SPENT).given(HourTurned(5, False), HourBegan(6, 5), VoteOpened(False))
    table.given(PromptOpened("p", "voting")).chance_gives(ANAIS)
    table.play(ADA, CastVote("p", BASILE)).play(BRAM, CastVote("p", ANAIS))
    all_pass(all_pass(table, "moving"), "moving-souls")
    all_pass(turned(table), "recovering")
    lapsed = (Lapse(ANAIS, 2, 2), Lapse(BASILE, 1, 0))
    assert table.events()[-3:] == [DawnBroke(lapsed=lapsed), VoteOpened(False), asks(table, "voting")]
