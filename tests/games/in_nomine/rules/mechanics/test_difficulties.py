from tablelog_domain.games.in_nomine.model.pending import OpenTask
from tablelog_domain.games.in_nomine.rules.gm.corrections import RetireCharacter
from tablelog_domain.games.in_nomine.rules.mechanics.difficulties import (
    AskDifficulty,
    CallForTask,
    SetDifficulty,
    SpendEssence,
    TaskClosed,
    TaskOpened,
)
from tablelog_domain.games.in_nomine.rules.mechanics.essence import EssenceRegained, EssenceSpent
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import TaskResolved
from tablelog_domain.games.in_nomine.rules.passing import Pass
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.in_nomine.givens import ADAS, UNA, mortal, session, sheet


def asked(written=None, **how):
    return session(una=written or sheet(), vic=mortal()).send(
        AskDifficulty(UNA, realm="ethereal", intent="The lock", **how)
    )


def test_a_gm_gives_the_difficulty_and_a_total_that_meets_it_needs_nothing_more():
    table = asked()
    prompt = table.prompt
    table.then(TaskOpened(OpenTask(prompt, UNA, "ethereal", None, 0, 3, "The lock", None)).shown_to(ADAS))
    table.when(ADA, SetDifficulty(prompt, "easy")).then_refused("wrong-role")
    table.when(ADA, Pass(prompt)).then_refused("not-awaited")
    table.when(KEEPER, SetDifficulty(prompt, "average")).then(
        TaskClosed(prompt).shown_to(ADAS),
        TaskResolved(UNA, "ethereal", None, 0, 3, "average", True, "The lock").shown_to(ADAS),
    )


def test_one_who_falls_short_decides_on_essence_knowing_the_difficulty():
    table = asked().reply(SetDifficulty, "hard")
    assert table.told(ADA)[-1] == "Una needs 6 (Hard), and has 3 so far: “The lock”"
    (action,) = table.actions(ADA, SpendEssence)
    table.when(ADA, action.command).then(
        TaskClosed(action.command.prompt).shown_to(ADAS),
        EssenceSpent(UNA, 3, 6, (), spent=3).shown_to(ADAS),
        TaskResolved(UNA, "ethereal", None, 3, 6, "hard", True, "The lock").shown_to(ADAS),
    )


def test_one_whom_no_essence_could_help_is_not_asked():
    table = asked(mortal()).reply(SetDifficulty, "very-hard")
    assert ([task.success for task in table.events(TaskResolved)], table.prompts) == ([False], [])


def test_a_task_that_the_gms_rule_out_gives_its_essence_back():
    table = asked(essence=2).when(KEEPER, RetireCharacter("Oops", UNA)).then_refused("contest-open")
    assert table.passes().events(EssenceRegained) == [EssenceRegained(UNA, 2, 9, (), refund=True, spent=0)]


def test_a_gm_sets_a_task_and_only_its_player_spends():
    table = session(una=sheet(), vic=mortal())
    table.when(KEEPER, CallForTask(UNA, "hard", realm="corporeal", essence=3)).then_refused("out-of-range")
    assert table.play(KEEPER, CallForTask(UNA, "hard", realm="corporeal")).told(BRAM) == []
    assert table.passes().events(TaskResolved) == [TaskResolved(UNA, "corporeal", None, 0, 3, "hard", False, "")]
