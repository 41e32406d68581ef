import pytest

from tablelog_domain.games.erzulie.data.board import PLACES
from tablelog_domain.games.erzulie.rules.dice import DiceRestored
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.traversing.movement import (
    Burn,
    BurnRolled,
    CharacterMoved,
    HorseRidden,
    Move,
    Ride,
)
from tablelog_domain.games.erzulie.rules.traversing.rounds import SoulsStirred, TurnEnded
from tablelog_domain.games.erzulie.rules.vignettes.scenes import Engage, SceneStarted
from tablelog_domain.testing import ADA, BRAM
from tests.games.erzulie.givens import (
    ANAIS,
    BASILE,
    D1,
    D2,
    asks,
    dice,
    night,
    options_of,
    squares,
    stay,
)

PAWN = """
       b c d e f
    6  * * * * *
    5  * * * * *
    4  * * A * *
    3  * * * * *
    2  * * * * *
"""
PAWN_BEHIND_A_WALL = """
       e f g h i
    10 * * * * .
    9  * * * # #
    8  * * A # #
    7  * h 1 B .
    6  . . . . .
"""
KING = """
       a b c
    3  * * *
    2  * A h
    1  # * *
"""
ROOK = """
       a b c d e f g h
    11 . . . 1 . . . .
    10 . . . * . . . .
    9  . . . * . . . #
    8  * * * A * * * #
    7  . . . * . . . .
    6  . . . h . . . .
"""
BISHOP = """
       a b c d e f g h
    8  . . . . . . . #
    7  . . . . . . * .
    6  . . . . . * . .
    5  * . . . * . . .
    4  . * . * . . . .
    3  . . A . . . . .
    2  . * . B . . . .
    1  # . . . . . . .
"""
QUEEN = """
       a b c d e f
    5  . . h . . .
    4  * . * . 1 .
    3  . * * * . .
    2  * * A * * B
    1  # * * * . .
"""
KNIGHT = """
       a b c d e
    6  . . . . .
    5  . * . * .
    4  * 1 . . *
    3  h B * * .
    2  A h . . *
    1  # * * * .
"""
RIDER_BY_A_GATE = """
       e f g h i
    3  * * * * *
    2  * * * * *
    1  * * A . .
"""


@pytest.mark.parametrize(
    ("rank", "drawing"),
    [
        pytest.param("pawn", PAWN, id="pawn"),
        pytest.param("pawn", PAWN_BEHIND_A_WALL, id="pawn behind a wall"),
        pytest.param("king", KING, id="king"),
        pytest.param("kings-rook", ROOK, id="king's rook"),
        pytest.param("queens-rook", ROOK, id="queen's rook"),
        pytest.param("kings-bishop", BISHOP, id="king's bishop"),
        pytest.param("queens-bishop", BISHOP, id="queen's bishop"),
        pytest.param("queen", QUEEN, id="queen"),
        pytest.param("kings-knight", KNIGHT, id="king's knight"),
        pytest.param("queens-knight", KNIGHT, id="queen's knight"),
    ],
)
def test_exactly_the_legal_squares_are_offered_and_accepted(rank, drawing):
    table, legal = night(drawing, ranks={ANAIS: rank}), squares(drawing, "*", "A")
    assert options_of(table, ADA, Move) == legal
    for square in PLACES.keys() - legal:
        table.when(ADA, Move("p", square)).then_refused("illegal-square")


def test_a_rider_moves_as_ever_but_may_not_stop_on_a_gate():
    table = night(RIDER_BY_A_GATE, riders=[ANAIS])
    assert options_of(table, ADA, Move) == squares(RIDER_BY_A_GATE, "*", "A")
    table.when(ADA, Move("p", "h1")).then_refused(
        "illegal-square", "A horse may not stand on a gate, even with a rider."
    )
    on_foot = night(RIDER_BY_A_GATE).play(ADA, Move("p", "h1"))
    assert [moved.square for moved in on_foot.events(CharacterMoved)] == ["h1"]


@pytest.mark.parametrize(
    ("square", "why"),
    [
        ("h8", "Nothing may stand on h8, which is the altar."),
        ("g7", "Another piece stands on g7."),
        ("g6", "A pawn has no way from g8 to g6 in one move."),
        ("g9\n", "The board has no square “g9\n”."),
    ],
)
def test_a_refused_move_says_why(square, why):
    night(PAWN_BEHIND_A_WALL).when(ADA, Move("p", square)).then_refused("illegal-square", why)


def test_a_kings_bishop_restores_a_die_to_another_who_stops_beside_it():
    drawing = """
           c d e f
        4  A . . B
    """
    position = {"ranks": {BASILE: "kings-bishop"}, "tracks": dice(ANAIS, 0, 2) + dice(BASILE, 0, 1)}
    table = night(drawing, **position).play(ADA, Move("p", "e4"))
    assert table.events(DiceRestored) == [DiceRestored(ANAIS, 1, "bishop")]
    assert stay(table, BRAM).events(DiceRestored) == []
    assert night(drawing, **position).play(ADA, Move("p", "d4")).events(DiceRestored) == []


STABLE = """
       a b c d e
    3  . . h . .
    2  . A . 1 .
    1  # . h . .
"""


def test_mounting_steps_onto_the_horse_and_still_leaves_a_vignette():
    table = stay(night(STABLE))
    assert not table.actions(ADA, Engage)
    table.when(ADA, Ride(table.prompt, "c2")).then_refused("bad-target")
    table.when(ADA, Ride(table.prompt, "c3")).then(HorseRidden(ANAIS, "c3"))
    assert table.view(ADA).board.horses == ("c1",)
    table.when(ADA, Ride(table.prompt, "c1")).then_refused("cannot-act")
    table.when(ADA, Engage(table.prompt, D1))
    table.then(SceneStarted("Anais against Soul 1", ANAIS, D1, "player"), asks(table, "setting"))


@pytest.mark.parametrize(("square", "fuel"), [("a1", "veve"), ("c3", "horse"), ("b2", "mount")])
def test_a_burning_recovers_a_die_removes_what_burnt_and_ends_the_turn(square, fuel):
    table = stay(night(STABLE, riders=[ANAIS], tracks=dice(ANAIS, 0, 1)))
    assert options_of(table, ADA, Burn) == ["a1", "c1", "c3", "b2"]
    table.chance_gives(4).when(ADA, Burn(table.prompt, square)).then(
        BurnRolled(ANAIS, ADA, fuel, square, 4, 0, True),
        DiceRestored(ANAIS, 1, "burning"),
        TurnEnded(ANAIS),
        asks(table, "moving"),
    )
    game = table.view(ADA)
    left = {
        "veve": not game.board.veves[0].burnt,
        "horse": "c3" in game.board.horses,
        "mount": game.characters[0].riding,
    }
    assert [name for name, there in left.items() if not there] == [fuel]


def test_a_failed_burning_costs_nothing_and_wounds_count_against_it():
    table = stay(night(STABLE, tracks=[*dice(ANAIS, 0, 1), (ANAIS, "wounds", 1)]))
    table.chance_gives(4).when(ADA, Burn(table.prompt, "a1"))
    table.then(BurnRolled(ANAIS, ADA, "veve", "a1", 4, -1, False), TurnEnded(ANAIS), asks(table, "moving"))
    assert table.game.burnt == ()


@pytest.mark.parametrize(
    ("tracks", "code"), [([], "no-such-die"), ([*dice(ANAIS, 0, 1), (ANAIS, "wounds", 3)], "cannot-act")]
)
def test_nothing_is_burnt_where_no_die_could_come_back(tracks, code):
    table = stay(night(STABLE, tracks=tracks))
    table.when(ADA, Burn(table.prompt, "a1")).then_refused(code)


def test_players_move_in_turn_and_a_turn_with_nothing_in_reach_ends_itself():
    table = night(PAWN)
    table.when(BRAM, Move("p", "n12")).then_refused("not-awaited")
    table.when(ADA, Move("p", "f6")).then(CharacterMoved(ANAIS, "d4", "f6"), TurnEnded(ANAIS), asks(table, "moving"))
    table.when(ADA, Move("p", "f7")).then_refused("stale")
    table.when(BRAM, Pass(table.prompt)).then(
        CharacterMoved(BASILE, "n13", "n13"), TurnEnded(BASILE), SoulsStirred((D1, D2)), asks(table, "moving-souls")
    )


def test_mounting_is_no_move_so_a_kings_bishop_restores_nothing_for_it():
    drawing = """
           c d e f
        4  A . h B
    """
    table = night(drawing, ranks={BASILE: "kings-bishop"}, tracks=dice(ANAIS, 0, 2))
    table.when(ADA, Move("p", "d4", ride="e4", end_turn=True)).then(
        CharacterMoved(ANAIS, "c4", "d4"), HorseRidden(ANAIS, "e4"), TurnEnded(ANAIS), asks(table, "moving")
    )


def test_a_natural_six_when_burning_buys_no_boon():
    table = stay(night(STABLE, tracks=dice(ANAIS, 0, 2)))
    table.chance_gives(6).when(ADA, Burn(table.prompt, "a1")).then(
        BurnRolled(ANAIS, ADA, "veve", "a1", 6, 0, True),
        DiceRestored(ANAIS, 1, "burning"),
        TurnEnded(ANAIS),
        asks(table, "moving"),
    )
