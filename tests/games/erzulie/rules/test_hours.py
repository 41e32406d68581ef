from collections import Counter

import pytest

from tablelog_domain.games.erzulie.model.state import Lapse, Pool, Score, Tally, Vote
from tablelog_domain.games.erzulie.rules.dice import DiceRestored
from tablelog_domain.games.erzulie.rules.endings import BlessingGiven
from tablelog_domain.games.erzulie.rules.gm.corrections import SetCondition
from tablelog_domain.games.erzulie.rules.gm.pieces import PiecePlaced
from tablelog_domain.games.erzulie.rules.hours import (
    AnswerCall,
    CallAnswered,
    CallFailed,
    CallHour,
    DawnBroke,
    FavourSpent,
    HourBegan,
    HourCalled,
    HourTurned,
    RecoveryRolled,
    SpendFavour,
    VevesRestored,
)
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.politics import CastVote, VoteOpened, VotesCounted
from tablelog_domain.games.erzulie.rules.prompts import PromptOpened
from tablelog_domain.games.erzulie.rules.traversing.movement import BurnRolled, Move
from tablelog_domain.games.erzulie.rules.vignettes.damage import ConditionGained, ConditionLost, WoundsHealed
from tablelog_domain.kernel.engine.deciding import SkipSeat
from tablelog_domain.kernel.events import Heading
from tests.games.erzulie.givens import ANAIS, BASILE, CORA, D1, all_pass, asks, dice, engaged, night, waiting
from tests.support.spec import ADA, BRAM, CLEO, KEEPER

SPENT = dice(ANAIS, 0, 1)
BY_A_VEVE = """
       a b
    2  . A
    1  # .
"""
BURNT = BurnRolled(ANAIS, ADA, "veve", "a1", 6, 0, True)


def called(**position):
    return night(**{"tracks": SPENT} | position).play(ADA, CallHour())


def turned(table):
    table.play(ADA, CallHour())
    return table.play(BRAM, AnswerCall(table.prompt))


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
    called(round=1, hours_without_rounds=True)


def test_the_hour_is_not_called_in_a_vignette():
    engaged(tracks=dice(BASILE, 0, 1)).when(BRAM, CallHour()).then_refused("too-soon")


def test_one_refusal_ends_the_call_and_the_caller_must_wait_a_round():
    table = called(players=3)
    assert waiting(table) == ("calling", (BRAM, CLEO))
    table.when(KEEPER, AnswerCall(table.prompt)).then_refused("wrong-role")
    table.when(CLEO, AnswerCall(table.prompt, False))
    table.then(CallAnswered(CORA, False), CallFailed((CORA,)), asks(table, "moving"))
    table.when(ADA, CallHour()).then_refused("too-soon")
    all_pass(all_pass(table, "moving"), "moving-souls").play(ADA, CallHour())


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


def test_the_turning_heals_buys_rolls_restores_and_resets_in_that_order():
    tracks = [*dice(ANAIS, 0, 4), *dice(None, 0, 2), (ANAIS, "wounds", 2), (ANAIS, "favour", 3), (None, "gambit", 7)]
    table = turned(night(BY_A_VEVE, tracks=[*tracks, (BASILE, "favour", 1)]).given(BURNT))
    table.then(CallAnswered(BASILE, True), HourTurned(1, False, (ANAIS, BASILE)), asks(table, "recovering"))
    assert waiting(table) == ("recovering", (ADA,))
    table.chance_gives(3, 4, 1).when(ADA, SpendFavour(table.prompt)).then(
        FavourSpent(ANAIS, 3),
        WoundsHealed(ANAIS, 0),
        DiceRestored(ANAIS, 1, "hour"),
        RecoveryRolled(ANAIS, ADA, (3, 4, 1), 0, 1, 1),
        DiceRestored(None, 2, "hour"),
        VevesRestored(("a1",)),
        HourBegan(2, 1, lapsed=(Lapse(BASILE, 1, 0),)),
        VoteOpened(False),
        asks(table, "voting"),
    )
    game = table.view(ADA)
    assert [(c.square, c.dice, c.favour) for c in game.characters] == [("b2", Pool(2, 1), 0), ("n13", Pool(1), 0)]
    assert table.events(HourBegan)[0].heading() == Heading("session", "One o'clock")


def test_favour_is_spent_as_the_player_likes_within_what_there_is():
    table = turned(night(tracks=[*dice(ANAIS, 0, 2), (ANAIS, "wounds", 1), (ANAIS, "favour", 2)]))
    assert [action.label for action in table.actions(ADA, SpendFavour)] == [
        "Heal 1 wound and restore dice",
        "Restore dice",
    ]
    for heal, bought in ((2, 0), (0, 3), (1, 2)):
        table.when(ADA, SpendFavour(table.prompt, heal, bought)).then_refused("out-of-range")
    table.play(ADA, SpendFavour(table.prompt, dice=2))
    assert table.events()[:2] == [FavourSpent(ANAIS, 2), DiceRestored(ANAIS, 2, "hour")]


@pytest.mark.parametrize(
    ("drawing", "wounds", "recovered"), [("", 0, 3), (BY_A_VEVE, 0, 4), ("", 1, 2), ("", 3, 0), (BY_A_VEVE, 3, 1)]
)
def test_in_how_many_ways_of_six_a_die_recovers_and_that_it_is_lost_in_one(drawing, wounds, recovered):
    ways = Counter()
    for face in range(1, 7):
        table = night(drawing, tracks=[*dice(ANAIS, 0, 2), (ANAIS, "wounds", wounds)]).chance_gives(1, face)
        (roll,) = turned(table).events(RecoveryRolled)
        ways.update(recovered=roll.recovered, lost=roll.lost)
    assert (ways["recovered"], ways["lost"]) == (recovered, 1)


def test_the_protected_die_survives_a_one():
    assert turned(night(tracks=SPENT).chance_gives(1)).game.pool(ANAIS) == Pool(0, 1)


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


@pytest.mark.parametrize(
    ("pools", "scores"),
    [
        ((1, 4, 1), [(BASILE, 0, 4), (ANAIS, 2, 1), (CORA, 1, 1)]),
        ((1, 3, 2), [(ANAIS, 2, 1), (CORA, 1, 2), (BASILE, 0, 3)]),
    ],
)
def test_the_blessing_goes_to_the_most_favour_and_dice_and_a_tie_to_favour(pools, scores):
    table = at_dawn(pools).play(ADA, CastVote("p", CORA)).play(BRAM, CastVote("p", ANAIS))
    tallies = (Tally(ANAIS, 2), Tally(BASILE, 0), Tally(CORA, 1))
    assert table.play(CLEO, CastVote("p", ANAIS)).events()[2:] == [
        VotesCounted((Vote(ANAIS, CORA), Vote(BASILE, ANAIS), Vote(CORA, ANAIS)), None, tallies),
        BlessingGiven(scores[0][0], tuple(Score(who, favour, held, favour + held) for who, favour, held in scores)),
    ]
    assert table.ruleset.ended(table.game)


def test_a_tie_that_favour_cannot_break_goes_by_lot():
    table = at_dawn((1, 1, 1)).play(ADA, CastVote("p", BASILE)).play(BRAM, CastVote("p", CORA))
    assert table.chance_gives(CORA).play(CLEO, CastVote("p", ANAIS)).view(ADA).ending.blessed == CORA


def at_dawn(pools):
    tracks = [track for who, held in zip((ANAIS, BASILE, CORA), pools, strict=True) for track in dice(who, 1, held - 1)]
    table = night(players=3, tracks=tracks)
    return table.given(HourTurned(6, False), DawnBroke(), VoteOpened(False), PromptOpened("p", "voting"))
