import pytest

from tablelog_domain.games.erzulie.data.board import ALTAR, FROM_ALTAR, GATES
from tablelog_domain.games.erzulie.rules.dice import DieStolen
from tablelog_domain.games.erzulie.rules.endings import AltarLost
from tablelog_domain.games.erzulie.rules.gm.pieces import PiecePlaced
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.prompts import PromptOpened
from tablelog_domain.games.erzulie.rules.souls import (
    DriveOffHorse,
    HorseDrivenOff,
    MoveSoul,
    RaiseSoul,
    SoulMoved,
    SoulRaised,
)
from tablelog_domain.games.erzulie.rules.traversing.movement import Move
from tablelog_domain.games.erzulie.rules.traversing.rounds import TurnEnded
from tablelog_domain.games.erzulie.rules.vignettes.defence import SoulDestroyed
from tablelog_domain.games.erzulie.rules.vignettes.narration import NarrateSuccess
from tablelog_domain.games.erzulie.rules.vignettes.scenes import Engage, SceneStarted
from tablelog_domain.testing import ADA, KEEPER
from tests.games.erzulie.givens import (
    ANAIS,
    BASILE,
    D1,
    D2,
    FACE_TO_FACE,
    all_pass,
    as_offered,
    asks,
    dice,
    night,
    options_of,
    rolled,
    souls_to_move,
    squares,
    table_of,
    waiting,
)

ROOK_AT_A_GATE = """
       f g h i j
    8  . . # # .
    7  . . * . .
    6  . . * . .
    5  . . * . .
    4  . . * . .
    3  . . * . .
    2  . . * . .
    1  . A 1 * B
"""
PAWN_BESIDE_THE_ALTAR = """
       e f g h i
    9  * * * # #
    8  * * * # #
    7  * * 1 A .
    6  * * * h .
    5  * * * * .
"""


def test_a_promoted_soul_moves_as_its_piece_but_must_stop_beside_the_altar_first():
    table = souls_to_move(ROOK_AT_A_GATE, souls={D1: "vengeful-rook"})
    assert options_of(table, KEEPER, MoveSoul) == squares(ROOK_AT_A_GATE, "*", "1")
    table.when(KEEPER, MoveSoul("p", D1, "h8"))
    table.then_refused("illegal-square", "A vengeful soul or a Bokor must begin its move beside the altar to enter it.")


def test_a_plain_soul_enters_the_altar_within_its_two_squares():
    table = souls_to_move().given(PiecePlaced(D1, "c16", "h6"))
    table.when(KEEPER, MoveSoul("p", D1, "h8")).then(SoulMoved(D1, "h6", "h8"), AltarLost(D1))


def test_a_plain_soul_does_not_reach_the_altar_through_a_wall():
    table = souls_to_move("""
           g h i
        7  A h B
        6  . 1 .
    """)
    table.when(KEEPER, MoveSoul("p", D1, "h8"))
    table.then_refused("illegal-square", "A pawn has no way from h6 to h8 in one move.")


def test_as_printed_a_new_rook_wins_in_one_move():
    table = souls_to_move(ROOK_AT_A_GATE, souls={D1: "vengeful-rook"}, altar_from_afar=True)
    table.when(KEEPER, MoveSoul("p", D1, "h9")).then_refused("illegal-square")
    table.when(KEEPER, MoveSoul("p", D1, "h8")).then(SoulMoved(D1, "h1", "h8"), AltarLost(D1))


def test_a_soul_beside_the_altar_may_enter_but_not_cross_it_and_that_ends_the_game():
    table = souls_to_move(PAWN_BESIDE_THE_ALTAR)
    assert set(options_of(table, KEEPER, MoveSoul)) == {*squares(PAWN_BESIDE_THE_ALTAR, "*", "1"), "h8", "h9"}
    table.when(KEEPER, MoveSoul("p", D1, "h8")).then(SoulMoved(D1, "g7", "h8"), AltarLost(D1))
    assert (table.view(ADA).phase, table.view(ADA).ending.kind, table.prompts) == ("ended", "altar", [])
    assert [action.label for seat in (ADA, KEEPER) for action in table.actions(seat)] == ["Narrate", "Narrate"]


@pytest.mark.parametrize("from_afar", [False, True])
@pytest.mark.parametrize("gate", GATES)
def test_a_pawn_needs_four_moves_from_any_gate_to_the_altar(gate, from_afar):
    table, moves = night(altar_from_afar=from_afar).given(PiecePlaced(D1, "c16", gate)), 0
    while table.game.souls[D1].square not in ALTAR:
        all_pass(table, "moving")
        table.play(KEEPER, MoveSoul(table.prompt, D1, min(options_of(table, KEEPER, MoveSoul), key=FROM_ALTAR.get)))
        all_pass(table, "attacking", "moving-souls")
        moves += 1
    assert moves == 4


def test_each_soul_moves_once_in_any_order():
    table = souls_to_move().when(KEEPER, MoveSoul("p", D2, "e14"))
    table.then(SoulMoved(D2, "e16", "e14"), TurnEnded(D2), asks(table, "moving-souls"))
    table.when(KEEPER, MoveSoul(table.prompt, D2, "e12")).then_refused("cannot-act")
    table.when(KEEPER, MoveSoul(table.prompt, ANAIS, "e12")).then_refused("bad-target")


def test_a_soul_that_ends_its_move_beside_a_character_may_attack():
    table = souls_to_move(FACE_TO_FACE).play(KEEPER, MoveSoul("p", D1, "e5"))
    table.when(KEEPER, Engage(table.prompt, BASILE)).then_refused("bad-target")
    table.when(KEEPER, Engage(table.prompt, ANAIS))
    table.then(SceneStarted("Anais against Soul 1", ANAIS, D1, "gravedigger"), asks(table, "setting"))


@pytest.mark.parametrize("position", [{"souls_never_attack": True}, {"tracks": dice(None, 0, 2)}])
def test_no_soul_attacks_as_printed_or_without_an_active_die(position):
    table = souls_to_move(FACE_TO_FACE, **position).when(KEEPER, MoveSoul("p", D1, "e5"))
    table.then(SoulMoved(D1, "e4", "e5"), TurnEnded(D1), asks(table, "moving-souls"))


def test_a_soul_may_spend_its_move_on_a_horse_with_no_rider():
    table = souls_to_move(PAWN_BESIDE_THE_ALTAR, riders=[ANAIS])
    table.when(KEEPER, DriveOffHorse("p", D1, "h7")).then_refused("bad-target")
    table.when(KEEPER, DriveOffHorse("p", D1, "h6"))
    table.then(HorseDrivenOff(D1, "h6"), TurnEnded(D1), asks(table, "moving-souls"))
    table.when(KEEPER, MoveSoul(table.prompt, D1, "h8")).then_refused("cannot-act")


@pytest.mark.parametrize(
    ("pool", "stolen"),
    [
        ((1, 1), [DieStolen(ANAIS, None, True, "bishop")]),
        ((0, 1), [DieStolen(ANAIS, None, False, "bishop")]),
        ((0, 0), []),
    ],
)
def test_a_queens_bishop_steals_from_the_gravedigger_when_a_soul_stops_beside_it(pool, stolen):
    position = {"ranks": {ANAIS: "queens-bishop"}, "tracks": dice(None, *pool)}
    assert souls_to_move(FACE_TO_FACE, **position).play(KEEPER, MoveSoul("p", D1, "e5")).events(DieStolen) == stolen
    assert souls_to_move(FACE_TO_FACE, **position).play(KEEPER, Pass("p")).events(DieStolen) == stolen
    assert souls_to_move(FACE_TO_FACE, **position).play(KEEPER, MoveSoul("p", D1, "f5")).events(DieStolen) == []


def after_a_kill(gambit, **position):
    table = rolled(tracks=[(None, "gambit", gambit)], **position)
    return table.play(ADA, NarrateSuccess(table.prompt, "Begone.", talent="Singing")).play(KEEPER, Pass(table.prompt))


VENGEFUL = ["vengeful-rook", "vengeful-knight", "vengeful-bishop"]


@pytest.mark.parametrize(
    ("before", "kinds"), [(0, []), (1, []), (2, VENGEFUL), (3, VENGEFUL), (4, [*VENGEFUL, "bokor-king", "bokor-queen"])]
)
def test_with_the_kill_added_the_gambit_must_be_above_the_players_or_twice_them(before, kinds):
    assert options_of(after_a_kill(before), KEEPER, RaiseSoul, "kind") == ["dark-soul", *kinds]


@pytest.mark.parametrize(
    ("kind", "name", "cost"),
    [("dark-soul", "Dark Soul 3", 0), ("vengeful-knight", "Vengeful Soul 3", 2), ("bokor-queen", "Bokor 3", 3)],
)
def test_the_replacement_comes_through_any_free_gate_at_its_price(kind, name, cost):
    table = after_a_kill(4)
    assert options_of(table, KEEPER, RaiseSoul) == list(GATES)
    table.when(KEEPER, RaiseSoul(table.prompt, "p9", kind))
    table.then(SoulRaised(table.last_id("d"), 3, name, kind, "p9", cost), asks(table, "moving"))
    assert table.game.gambit == 5 - cost


def test_a_number_comes_round_again_only_after_the_others_have_been_used():
    table, numbers = night(), []
    for _ in range(9):
        table.given(SoulDestroyed(list(table.game.souls)[-1], ANAIS, 0), PromptOpened("p", "raising"))
        numbers += [raised.number for raised in table.play(KEEPER, RaiseSoul("p", "p9")).events(SoulRaised)]
    assert numbers == [3, 4, 5, 6, 7, 8, 9, 2, 3]


def test_even_with_eight_players_a_replacement_does_not_take_the_fallen_souls_number():
    table = as_offered(table_of(8), "moving")
    for fallen, number in ((3, 9), (9, 3)):
        soul = next(soul for soul in table.game.souls.values() if soul.number == fallen)
        table.given(SoulDestroyed(soul.id, next(iter(table.game.characters)), 0), PromptOpened("p", "raising"))
        raised = SoulRaised(table.next_id("d"), number, f"Dark Soul {number}", "dark-soul", soul.square, 0)
        table.when(KEEPER, RaiseSoul("p", soul.square)).then(raised, asks(table, "moving"))


def test_what_the_gambit_or_the_chess_set_cannot_supply_is_refused():
    table = after_a_kill(1)
    table.when(KEEPER, RaiseSoul(table.prompt, "p9", "vengeful-rook")).then_refused("gambit-too-low")
    table = after_a_kill(9, souls={D2: "bokor-king"})
    table.when(KEEPER, RaiseSoul(table.prompt, "p9", "bokor-king")).then_refused("too-many")


def test_a_soul_that_comes_in_during_the_souls_moves_waits_for_the_next_round():
    table = rolled(initiator=KEEPER)
    table.play(KEEPER, Pass(table.prompt)).play(ADA, NarrateSuccess(table.prompt, "Begone.", talent="Singing"))
    table.play(KEEPER, Pass(table.prompt)).play(KEEPER, RaiseSoul(table.prompt, "p9"))
    assert [action.command.soul for action in table.actions(KEEPER, MoveSoul)] == [D2]


def test_with_every_gate_held_the_replacement_waits_for_one_to_clear():
    table = as_offered(table_of(8), until="moving")
    (first, *_), (doomed, *_) = table.game.characters, table.game.souls.values()
    table.given(SoulDestroyed(doomed.id, first, 1), PiecePlaced(first, "f6", doomed.square))
    assert waiting(table) == ("moving", ("player0",))
    inward = next(square for square in options_of(table, "player0", Move) if square not in GATES)
    assert waiting(table.play("player0", Move(table.prompt, inward))) == ("raising", (KEEPER,))
    assert options_of(table, KEEPER, RaiseSoul) == [doomed.square]
