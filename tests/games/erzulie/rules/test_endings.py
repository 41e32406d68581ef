import pytest

from tablelog_domain.games.erzulie.model.state import FavourTally, Score, Vote
from tablelog_domain.games.erzulie.rules.endings import BlessingGiven
from tablelog_domain.games.erzulie.rules.hours import DawnBroke, HourTurned
from tablelog_domain.games.erzulie.rules.politics import CastVote, VoteOpened, VotesCounted
from tablelog_domain.games.erzulie.rules.prompts import PromptOpened
from tablelog_domain.testing import ADA, BRAM, CLEO
from tests.games.erzulie.givens import ANAIS, BASILE, CORA, dice, night


def at_dawn(pools):
    tracks = [track for who, held in zip((ANAIS, BASILE, CORA), pools, strict=True) for track in dice(who, 1, held - 1)]
    table = night(players=3, tracks=tracks)
    return table.given(HourTurned(6, False), DawnBroke(), VoteOpened(False), PromptOpened("p", "voting"))


@pytest.mark.parametrize(
    ("pools", "scores"),
    [
        ((1, 4, 1), [(BASILE, 0, 4), (ANAIS, 2, 1), (CORA, 1, 1)]),
        ((1, 3, 2), [(ANAIS, 2, 1), (CORA, 1, 2), (BASILE, 0, 3)]),
    ],
)
def test_the_blessing_goes_to_the_most_favour_and_dice_and_a_tie_to_favour(pools, scores):
    table = at_dawn(pools).play(ADA, CastVote("p", CORA)).play(BRAM, CastVote("p", ANAIS))
    tallies = (FavourTally(ANAIS, 2), FavourTally(BASILE, 0), FavourTally(CORA, 1))
    assert table.play(CLEO, CastVote("p", ANAIS)).events()[2:] == [
        VotesCounted((Vote(ANAIS, CORA), Vote(BASILE, ANAIS), Vote(CORA, ANAIS)), None, tallies),
        BlessingGiven(scores[0][0], tuple(Score(who, favour, held, favour + held) for who, favour, held in scores)),
    ]
    assert table.ruleset.ended(table.game)


def test_a_tie_that_favour_cannot_break_goes_by_lot():
    table = at_dawn((1, 1, 1)).play(ADA, CastVote("p", BASILE)).play(BRAM, CastVote("p", CORA))
    assert table.chance_gives(CORA).play(CLEO, CastVote("p", ANAIS)).view(ADA).ending.blessed == CORA
