from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.traversing.horses import HorseMoved, HorsesLeft, MoveHorse
from tablelog_domain.games.erzulie.rules.traversing.rounds import RoundEnded, RoundStarted
from tablelog_domain.games.erzulie.rules.vignettes.damage import ConditionGained
from tablelog_domain.testing import ADA, BRAM
from tests.games.erzulie.givens import (
    ANAIS,
    BASILE,
    all_pass,
    asks,
    night,
    options_of,
    souls_to_move,
    squares,
    waiting,
)


def horses_to_move():
    drawing = """
           e f g h i
        4  * * * * *
        3  * * * * 1
        2  * * h * A
        1  * * * . .
    """
    return drawing, all_pass(souls_to_move(drawing), "moving-souls")


def test_a_horse_goes_up_to_two_steps_and_never_onto_a_gate():
    drawing, table = horses_to_move()
    assert waiting(table) == ("moving-horses", (ADA, BRAM))
    assert options_of(table, ADA, MoveHorse) == squares(drawing, "*")
    table.when(ADA, MoveHorse(table.prompt, "g2", "h1")).then_refused("illegal-square")
    table.when(ADA, MoveHorse(table.prompt, "i2", "h2")).then_refused("bad-target")


def test_each_player_has_two_steps_and_several_may_move_one_horse():
    _, table = horses_to_move()
    table.when(BRAM, MoveHorse(table.prompt, "g2", "e4")).then(HorseMoved(BASILE, "g2", "e4", 0))
    table.when(BRAM, MoveHorse(table.prompt, "e4", "e5")).then_refused("not-awaited")
    table.when(ADA, MoveHorse(table.prompt, "e4", "e5")).then(HorseMoved(ANAIS, "e4", "e5", 1))
    table.when(ADA, MoveHorse(table.prompt, "e5", "e7"))
    table.then_refused("illegal-square", "A horse has no way from e5 to e7 in 1 step.")
    table.when(ADA, Pass(table.prompt))
    table.then(HorsesLeft(ANAIS), RoundEnded(), RoundStarted(3, (ANAIS, BASILE)), asks(table, "moving"))


def test_a_player_whose_character_is_out_still_leads_the_horses():
    table = all_pass(night("   c\n3  h").given(ConditionGained(BASILE, "out")), "moving", "moving-souls")
    table.when(BRAM, MoveHorse(table.prompt, "c3", "c5")).then(HorseMoved(BASILE, "c3", "c5", 0))
