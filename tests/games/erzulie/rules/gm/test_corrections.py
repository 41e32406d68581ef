import pytest

from tablelog_domain.games.erzulie.model.characters import Pool
from tablelog_domain.games.erzulie.model.options import Options
from tablelog_domain.games.erzulie.rules.endings import AbandonGame, GameAbandoned
from tablelog_domain.games.erzulie.rules.gm.corrections import (
    CancelContest,
    ContestCancelled,
    RankSet,
    SetCondition,
    SetOptions,
    SetRank,
    SetTrack,
    TrackSet,
)
from tablelog_domain.games.erzulie.rules.invariants import faults
from tablelog_domain.games.erzulie.rules.traversing.movement import Move
from tablelog_domain.games.erzulie.rules.vignettes.damage import ConditionGained, ConditionLost
from tablelog_domain.games.erzulie.rules.vignettes.rolls import CommitDice, PoolRolled
from tablelog_domain.games.erzulie.rules.vignettes.scenes import SceneEnded
from tablelog_domain.kernel.engine.deciding import Corrected
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.erzulie.givens import ANAIS, D1, asks, dice, engaged, night, options_of, rolled, set_up, waiting

WHY = "A slip"
SAID = Corrected(KEEPER, WHY).shown_to("everyone")


def test_dice_are_set_from_and_to_the_communal_pool():
    table = night().when(KEEPER, SetTrack(WHY, "active-dice", 4, ANAIS)).then(SAID, TrackSet(ANAIS, "active-dice", 4))
    assert table.game.communal == 5
    assert table.play(KEEPER, SetTrack(WHY, "active-dice", 0)).game.communal == 7


@pytest.mark.parametrize(
    ("track", "value", "character", "code"),
    [
        ("active-dice", 0, ANAIS, "out-of-range"),
        ("exhausted-dice", 9, ANAIS, "out-of-range"),
        ("wounds", 4, ANAIS, "out-of-range"),
        ("wounds", 1, None, "bad-target"),
        ("gambit", 1, ANAIS, "bad-target"),
        ("bonus-successes", 1, ANAIS, "bad-target"),
        ("favour", 1, "nobody", "unknown-character"),
    ],
)
def test_a_track_stays_within_the_rules(track, value, character, code):
    night().when(KEEPER, SetTrack(WHY, track, value, character)).then_refused(code)


def test_dice_that_are_taken_away_after_being_committed_are_not_rolled():
    table = set_up(tracks=dice(ANAIS, 3))
    table.play(ADA, CommitDice(table.prompt, 3)).play(KEEPER, SetTrack(WHY, "active-dice", 1, ANAIS))
    assert len(table.play(KEEPER, CommitDice(table.prompt)).events(PoolRolled)[0].faces) == 1


def test_a_character_that_is_put_out_loses_its_turn_and_leaves_its_horse():
    table = night(riders=[ANAIS]).when(KEEPER, SetCondition(WHY, ANAIS, "out", True))
    table.then(SAID, ConditionGained(ANAIS, "out", 4, horse_left=True))
    assert (waiting(table), table.game.horses) == (("moving", (BRAM,)), ("l14",))
    table.when(KEEPER, SetCondition(WHY, ANAIS, "out", False)).then(SAID, ConditionLost(ANAIS, "out", "k14", 3))
    engaged().when(KEEPER, SetCondition(WHY, ANAIS, "out", True)).then_refused("contest-open")


def test_a_rank_is_set_with_its_move_and_a_queens_successes_come_and_go_with_it():
    table = night(tracks=[(ANAIS, "favour", 2)])
    table.when(KEEPER, SetRank(WHY, ANAIS, "queen")).then(SAID, RankSet(ANAIS, "queen", 2))
    assert "l1" in options_of(table, ADA, Move)
    table.when(KEEPER, SetRank(WHY, ANAIS, "queen")).then_refused("nothing-changes")
    table.when(KEEPER, SetRank(WHY, ANAIS, "pawn")).then(SAID, RankSet(ANAIS, "pawn", 0))
    engaged().when(KEEPER, SetRank(WHY, ANAIS, "king")).then_refused("contest-open")


def test_a_cancelled_vignette_leaves_its_dice_spent_and_the_round_goes_on():
    table = rolled().when(KEEPER, CancelContest(WHY))
    table.then(SAID, ContestCancelled(), SceneEnded("cancelled"), asks(table, "moving"))
    assert table.game.pool(ANAIS) == Pool(0, 1)
    table.when(KEEPER, CancelContest(WHY)).then_refused("no-contest")


def test_an_abandoned_game_is_over():
    table = engaged().when(KEEPER, AbandonGame(WHY)).then(SAID, GameAbandoned())
    table.when(KEEPER, SetOptions(WHY, Options(open_voting=True))).then_refused("game-over")
    table.when(KEEPER, SetTrack(WHY, "gambit", 1)).then_refused("game-over")


def test_the_invariants_notice_a_made_die_and_a_shared_square():
    assert list(faults(night().game.with_more_dice(ANAIS, active=1))) == ["dice have been made or lost"]
    assert list(faults(night().game.with_soul_on(D1, "l14"))) == ["2 pieces share l14"]
