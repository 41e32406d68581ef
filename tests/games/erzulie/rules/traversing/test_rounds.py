from tablelog_domain.games.erzulie.rules.dice import DieGained
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.souls import SoulMoved
from tablelog_domain.games.erzulie.rules.traversing.rounds import HorsesStirred, RoundEnded, RoundStarted, TurnEnded
from tablelog_domain.testing import KEEPER
from tests.games.erzulie.givens import (
    ANAIS,
    BASILE,
    D1,
    D2,
    asks,
    dice,
    souls_to_move,
)


def test_the_gravedigger_claims_a_die_after_the_souls_move_if_there_is_one():
    table = souls_to_move().when(KEEPER, Pass("p"))
    stayed = [SoulMoved(D1, "c16", "c16"), TurnEnded(D1), SoulMoved(D2, "e16", "e16"), TurnEnded(D2)]
    both = (ANAIS, BASILE)
    next_round = [HorsesStirred(2, both), RoundEnded(), RoundStarted(3, both), asks(table, "moving")]
    table.then(*stayed, DieGained(None, True, "round"), *next_round)
    souls_to_move(tracks=dice(BASILE, 9)).when(KEEPER, Pass("p")).then(*stayed, *next_round)
