"""How many commands play takes at each pace, and that the short way has the same outcome."""

import pytest

from tablelog_domain.games.erzulie.model.characters import Pool
from tablelog_domain.games.erzulie.rules.dice import DiceRestored, DieExhausted, DieGained
from tablelog_domain.games.erzulie.rules.hours import CallHour, HourTurned
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.politics import VotesCounted
from tablelog_domain.games.erzulie.rules.sixes import SixUsed, UseSix
from tablelog_domain.games.erzulie.rules.souls import MoveSoul
from tablelog_domain.games.erzulie.rules.traversing.horses import HorseMoved, HorsesLeft, MoveHorse
from tablelog_domain.games.erzulie.rules.traversing.movement import Burn, CharacterMoved, Move, Ride
from tablelog_domain.games.erzulie.rules.traversing.rounds import TurnEnded
from tablelog_domain.games.erzulie.rules.vignettes.damage import ConditionGained
from tablelog_domain.games.erzulie.rules.vignettes.defence import Block, BlowReply, PreventHarm
from tablelog_domain.games.erzulie.rules.vignettes.narration import NarrateSuccess
from tablelog_domain.games.erzulie.rules.vignettes.rolls import CommitDice, PoolCommitted, PoolRolled
from tablelog_domain.games.erzulie.rules.vignettes.scenes import Engage, IntroduceFigure, SetScene
from tablelog_domain.kernel.engine.skipping import SeatSkipped
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER
from tests.games.erzulie.givens import (
    ANAIS,
    BASILE,
    D1,
    D2,
    D3,
    FACE_TO_FACE,
    FIGURE,
    NO_MOOD,
    SPENT,
    all_pass,
    asks,
    dice,
    night,
    options_of,
    rolled,
    souls_to_move,
    turned,
    waiting,
)

A_HORSE_AND_A_SOUL = """
       a b c d e
    4  . . A . .
    3  . . . . 1
    2  . h . . .
    1  # . . . .
"""


def says(seat, kind, *fields, **more):
    return lambda table: table.play(seat, kind(table.prompt, *fields, **more))


def commands(table, *script):
    before = table.version
    for line in script:
        line(table)
    return table.version - before


def outcome(table):
    return table.view(None), waiting(table)


def test_moving_riding_and_burning_take_one_command_for_three():
    careful, brisk = (night(A_HORSE_AND_A_SOUL, tracks=SPENT).chance_gives(5) for _ in range(2))
    assert commands(careful, says(ADA, Move, "c3"), says(ADA, Ride, "b2"), says(ADA, Burn, "a1")) == 3
    assert commands(brisk.brisk(), says(ADA, Move, "c3", ride="b2", burn="a1")) == 1
    assert outcome(brisk) == outcome(careful)
    assert (brisk.game.burnt, brisk.game.pool(ANAIS), waiting(brisk)) == (("a1",), Pool(1), ("moving", (BRAM,)))


def test_a_vignette_takes_three_commands_for_six_to_its_roll_and_seven_for_twelve_to_its_end():
    careful, brisk = (
        night(A_HORSE_AND_A_SOUL, tracks=dice(ANAIS, 3)).chance_gives(FIGURE, NO_MOOD, 4, 2, 5) for _ in range(2)
    )
    scene = says(BRAM, SetScene, "The quay.")
    opening = says(ADA, Move, "d4"), says(ADA, Engage, D1), scene, says(KEEPER, IntroduceFigure, "He waits.")
    assert commands(careful, *opening, says(ADA, CommitDice, 2), says(KEEPER, CommitDice, 1)) == 6
    declared = says(ADA, Move, "d4", target=D1, dice=2)
    assert commands(brisk.brisk(), declared, scene, says(KEEPER, IntroduceFigure, "He waits.", 1)) == 3
    assert outcome(brisk) == outcome(careful)

    strike, end = says(ADA, NarrateSuccess, "She shoves."), says(KEEPER, Pass)
    blows = says(KEEPER, PreventHarm), says(KEEPER, NarrateSuccess, "He jeers.", "dice")
    answer = says(ADA, Block, "She sings.", "Singing"), says(ADA, NarrateSuccess, "She sails.", talent="Sailing")
    assert commands(careful, strike, *blows, *answer, end) == 6
    blow = says(KEEPER, PreventHarm, reply=BlowReply("He jeers.", "dice"))
    reply = says(ADA, Block, "She sings.", "Singing", reply=BlowReply("She sails.", talent="Sailing"))
    assert commands(brisk, strike, blow, reply, end) == 4
    assert outcome(brisk) == outcome(careful)
    assert (list(brisk.game.souls), waiting(brisk)) == ([D2], ("raising", (KEEPER,)))


def test_a_quiet_round_takes_six_commands_for_fourteen():
    drawing = """
           c d e f g h i j k
        5  A . . B . . C . .
        4  h 1 . . 2 . . . 3
        3  . . . . . . h . .
    """
    careful, brisk = night(drawing, players=3), night(drawing, players=3).brisk()
    moves = says(ADA, Move, "d5"), says(BRAM, Move, "g5"), says(CLEO, Move, "i4")
    souls = says(KEEPER, MoveSoul, D1, "e5"), says(KEEPER, MoveSoul, D2, "h6"), says(KEEPER, MoveSoul, D3, "k6")
    ada, bram, cleo, keeper = (says(seat, Pass) for seat in (ADA, BRAM, CLEO, KEEPER))
    turns = moves[0], ada, moves[1], bram, moves[2], cleo, souls[0], keeper, souls[1], keeper, souls[2]
    assert commands(careful, *turns, ada, bram, cleo) == 14
    for seat in (ADA, BRAM, CLEO):
        brisk.order(seat, "acting", "moving-horses")
    assert commands(brisk.order(KEEPER, "attacking", minions=True), *moves, *souls) == 6
    assert outcome(brisk) == outcome(careful)
    assert brisk.game.round.number == 3


@pytest.mark.parametrize(
    ("declared", "code"),
    [
        ({"square": "c3", "target": D1}, "bad-target"),
        ({"square": "d4", "ride": "b2"}, "bad-target"),
        ({"square": "c3", "ride": "b2", "target": D1}, "bad-target"),
        ({"square": "d4", "target": D1, "dice": 2}, "out-of-range"),
        ({"square": "d4", "dice": 1}, "bad-target"),
        ({"square": "c3", "burn": "b2"}, "no-such-die"),
        ({"square": "d4", "target": D1, "burn": "b2"}, "cannot-act"),
    ],
)
def test_a_declaration_is_refused_whole_if_any_part_of_it_is(declared, code):
    night(A_HORSE_AND_A_SOUL).when(ADA, Move("p", **declared)).then_refused(code)


def test_a_declaration_counts_the_die_that_a_bishop_gives_or_takes_on_the_way():
    drawing = """
           c d e
        4  B A 1
    """
    table = night(drawing, ranks={BASILE: "kings-bishop"}, tracks=SPENT).play(ADA, Move("p", "d4", target=D1, dice=1))
    assert table.events((DiceRestored, PoolCommitted)) == [DiceRestored(ANAIS, 1, "bishop"), PoolCommitted(ANAIS, 1)]
    table = souls_to_move(FACE_TO_FACE, ranks={ANAIS: "queens-bishop"}, tracks=dice(None, 1))
    table.when(KEEPER, MoveSoul("p", D1, "e5", ANAIS)).then_refused("no-such-die")


def test_whole_turns_are_offered_at_a_brisk_table_with_the_squares_that_allow_them():
    table = night(A_HORSE_AND_A_SOUL)
    assert [action.label for action in table.actions(ADA, Move)] == ["Move Anais"]
    assert [action.label for action in table.brisk().actions(ADA, Move)] == [
        "Move Anais",
        "Move, and end your turn",
        "Move, and engage Soul 1",
        "Move, and ride the horse at b2",
    ]
    assert options_of(table, ADA, Move, nth=2) == ["d2", "d3", "d4", "e2", "e4"]


def test_a_move_that_declares_nothing_more_keeps_its_choice_and_one_may_end_the_turn():
    assert waiting(night(FACE_TO_FACE).brisk().play(ADA, Move("p", "d5"))) == ("acting", (ADA,))
    table = night(FACE_TO_FACE).when(ADA, Move("p", "d5", end_turn=True))
    table.then(CharacterMoved(ANAIS, "d4", "d5"), TurnEnded(ANAIS), asks(table, "moving"))
    table = souls_to_move(FACE_TO_FACE).play(KEEPER, MoveSoul("p", D1, "e5", end_turn=True))
    assert waiting(table) == ("moving-souls", (KEEPER,))
    table = all_pass(night(A_HORSE_AND_A_SOUL), "moving", "moving-souls")
    table.when(ADA, MoveHorse(table.prompt, "b2", "b3", end_turn=True))
    table.then(HorseMoved(ANAIS, "b2", "b3", 1), HorsesLeft(ANAIS))


def attacked(**position):
    table = souls_to_move(FACE_TO_FACE, **position).brisk().play(KEEPER, MoveSoul("p", D1, "e5", ANAIS))
    return all_pass(table.chance_gives(FIGURE, NO_MOOD), "setting", "introducing")


def test_both_sides_commit_under_one_prompt_in_either_order():
    table = attacked(tracks=dice(ANAIS, 2))
    prompt = table.prompt
    assert waiting(table) == ("committing", (ADA, KEEPER))
    table.when(KEEPER, CommitDice(prompt, 2)).then(PoolCommitted(None, 2))
    table.chance_gives(1, 2, 3).play(ADA, CommitDice(prompt, 1))
    assert [roll.faces for roll in table.events(PoolRolled)] == [(1,), (2, 3)]


def test_a_side_with_one_die_and_a_voter_with_one_choice_are_not_asked():
    table = attacked()
    assert (table.events(PoolCommitted), waiting(table)) == ([PoolCommitted(ANAIS, 1)], ("committing", (KEEPER,)))
    table = turned(night(tracks=SPENT).brisk())
    assert [[vote.target for vote in each.votes] for each in table.events(VotesCounted)] == [[BASILE, ANAIS]]
    assert waiting(table) == ("moving", (ADA,))


def test_several_sixes_are_used_in_one_command_as_far_as_the_dice_go():
    table = rolled((6, 6), tracks=dice(ANAIS, 2))
    table.when(ADA, UseSix(table.prompt, count=3)).then_refused("out-of-range", "You have 2 natural 6s to use.")
    table.when(ADA, UseSix(table.prompt, "strip-die", 2)).then_refused("no-such-die")
    table.when(ADA, UseSix(table.prompt, "draw-die", 2))
    table.then(*[SixUsed(ANAIS, "draw-die", 0), DieGained(ANAIS, False, "six")] * 2, asks(table, "narrating"))


def test_a_last_narration_saves_a_pass_and_bars_a_reply():
    table = rolled(tracks=dice(ANAIS, 2))
    commands(table, says(ADA, NarrateSuccess, "Enough.", "story", "Singing", last=True))
    commands(table, says(KEEPER, NarrateSuccess, "He swings.", talent="Boxing"))
    table.when(ADA, PreventHarm(table.prompt, reply=BlowReply("No.", talent="Lying"))).then_refused("cannot-act")
    assert waiting(table.play(ADA, PreventHarm(table.prompt))) == ("narrating", (KEEPER,))


def test_an_order_for_minions_leaves_the_gravedigger_the_choice_for_a_stronger_soul():
    table = souls_to_move(FACE_TO_FACE, souls={D1: "bokor-king"}).order(KEEPER, "attacking", minions=True)
    assert waiting(table.play(KEEPER, MoveSoul("p", D1, "e5"))) == ("attacking", (KEEPER,))


def test_if_failing_lets_an_attack_on_dice_through_and_asks_about_harm():
    table = rolled().order(KEEPER, "defending", ask="if-failing")
    commands(table, says(ADA, NarrateSuccess, "She sings.", "dice", "Singing"))
    assert table.events(DieExhausted) == [DieExhausted(None, "attack")]
    commands(table, says(KEEPER, Pass), says(ADA, NarrateSuccess, "She lies.", "harm", "Lying"))
    assert waiting(table) == ("defending", (KEEPER,))


def test_an_order_takes_each_six_as_a_success():
    table = attacked(tracks=dice(None, 2)).order(KEEPER, "using-sixes").chance_gives(1, 6, 6)
    assert table.play(KEEPER, CommitDice(table.prompt, 2)).events(SixUsed) == [SixUsed(None, "extra-success", 1)] * 2


def test_the_rounds_do_not_run_by_themselves_for_one_who_is_out_but_a_call_is_answered():
    table = night().given(ConditionGained(BASILE, "out")).away(KEEPER).away(ADA).play(ADA, Pass("p"))
    assert (table.events(SeatSkipped), waiting(table)) == ([], ("moving-souls", (KEEPER,)))
    assert table.play(BRAM, CallHour()).events(HourTurned) == [HourTurned(1, False, (ANAIS, BASILE))]
