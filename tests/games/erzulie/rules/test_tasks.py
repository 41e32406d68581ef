import pytest

from tablelog_domain.games.erzulie.model.characters import Pool
from tablelog_domain.games.erzulie.model.state import Modifier, Talent, Task
from tablelog_domain.games.erzulie.rules.dice import DieGained
from tablelog_domain.games.erzulie.rules.gm.corrections import CancelContest, SetCondition
from tablelog_domain.games.erzulie.rules.leaving import CharacterRetired, LeaveGame
from tablelog_domain.games.erzulie.rules.sixes import SixUsed, UseSix
from tablelog_domain.games.erzulie.rules.tasks import AttemptTask, TaskResolved, TaskRolled
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.erzulie.givens import ANAIS, BASILE, SPENT, asks, dice, engaged, night, voting, waiting

PRY = "Pry open the crypt"


def test_each_four_is_a_success_a_talent_adds_one_and_the_dice_are_exhausted():
    table = night(tracks=[*dice(ANAIS, 3), (ANAIS, "wounds", 1)]).chance_gives(4, 5)
    table.when(ADA, AttemptTask(PRY, 2, "sailing")).then(
        TaskRolled(ANAIS, ADA, PRY, (4, 5), (Modifier("wounds", -1),), Talent("Sailing", 1), 0, 2, 0),
        TaskResolved(ANAIS, 2),
    )
    assert table.game.pool(ANAIS) == Pool(1, 2)
    assert table.told(BRAM) == [
        "Anais attempts “Pry open the crypt” and rolls 4 and 5 (−1 for wounds), adding 1 for Sailing.",
        "Anais does it, with 2 successes.",
    ]


def test_a_task_takes_no_turn_and_leaves_the_open_prompt_as_it_was():
    table = night().chance_gives(3).when(BRAM, AttemptTask(PRY))
    table.then(TaskRolled(BASILE, BRAM, PRY, (3,), (), None, 0, 0, 0), TaskResolved(BASILE, 0))
    assert (table.prompt, waiting(table)) == ("p", ("moving", (ADA,)))


def test_a_queen_may_spend_her_own_successes_on_a_task():
    table = night(ranks={ANAIS: "queen"}, tracks=[(ANAIS, "bonus-successes", 2)])
    table.when(ADA, AttemptTask(PRY, bonus_successes=3)).then_refused("no-such-success")
    table.chance_gives(1).when(ADA, AttemptTask(PRY, bonus_successes=1))
    table.then(TaskRolled(ANAIS, ADA, PRY, (1,), (), None, 1, 1, 0), TaskResolved(ANAIS, 1))
    assert table.game.characters[ANAIS].bonus_successes == 1


def with_a_six():
    return night().chance_gives(6).play(BRAM, AttemptTask(PRY))


def test_a_natural_six_buys_a_boon_before_the_round_goes_on():
    table = with_a_six()
    assert (waiting(table), table.view(ADA).task) == (("using-sixes", (BRAM,)), Task(BASILE, PRY, 1, 1))
    table.when(BRAM, UseSix(table.prompt))
    table.then(SixUsed(BASILE, "extra-success", 1), TaskResolved(BASILE, 2), asks(table, "moving"))


def test_against_the_story_a_die_is_stripped_from_the_communal_pool():
    table = with_a_six()
    table.when(BRAM, UseSix(table.prompt, "strip-die")).then(
        SixUsed(BASILE, "strip-die", 0), DieGained(BASILE, False, "six"), TaskResolved(BASILE, 1), asks(table, "moving")
    )


def test_a_task_that_waits_ends_when_it_is_cancelled_or_its_player_leaves():
    with_a_six().when(KEEPER, SetCondition("A slip", BASILE, "out", True)).then_refused("contest-open")
    table = with_a_six().play(KEEPER, CancelContest("A slip"))
    assert table.events()[1:] == [TaskResolved(BASILE, 1), asks(table, "moving")]
    left = with_a_six().play(BRAM, LeaveGame()).events()
    assert left[:2] == [TaskResolved(BASILE, 1), CharacterRetired(BASILE, 0, horse_left=False)]


@pytest.mark.parametrize(
    ("table", "task", "code"),
    [
        (lambda: night(tracks=SPENT), AttemptTask(PRY), "out-of-range"),
        (night, AttemptTask(PRY, talent="Boxing"), "no-such-success"),
        (engaged, AttemptTask(PRY), "contest-open"),
        (voting, AttemptTask(PRY), "cannot-act"),
        (lambda: night().play(KEEPER, SetCondition("A slip", ANAIS, "out", True)), AttemptTask(PRY), "cannot-act"),
    ],
)
def test_a_task_takes_an_active_die_and_a_character_on_the_board_between_moves(table, task, code):
    table().when(ADA, task).then_refused(code)
