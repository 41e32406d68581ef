from typing import get_args

from tablelog_domain.games.hellfrost import RULESET
from tablelog_domain.games.hellfrost.model.terms import ContestStep
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.combat.turns import TakeTurn
from tablelog_domain.games.hellfrost.rules.passing import Pass, Step
from tablelog_domain.games.hellfrost.rules.sequence import STEPS
from tablelog_domain.games.hellfrost.view import TurnStep
from tablelog_domain.testing import ADA, KEEPER
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, fight, scene

QUESTIONS = {step.name for step in STEPS if issubclass(step, Step)}


def test_the_view_has_a_phase_for_each_question_and_some_command_answers_it():
    assert {*get_args(TurnStep), *get_args(ContestStep)} == {STEPS[name].phase or name for name in QUESTIONS}
    assert {name for command in RULESET.commands for name in command.answers} == QUESTIONS


def test_a_contest_is_asked_about_before_the_turn_that_it_stops():
    table = fight("tiw").dice(2, 1).does(Attack(ASTA, JARL))
    assert [(prompt.label, prompt.seats) for prompt in table.prompts] == [
        ("Asta: spend a stone on the roll, or keep it", (ADA,))
    ]
    assert [prompt.label for prompt in table.answer(Pass).prompts] == ["Asta: finish the turn"]


def test_a_gm_may_take_a_heros_turn_but_not_pass_on_it():
    table = scene().round_of(ASTA, BJORN)
    table.when(KEEPER, Pass(table.prompt)).then_refused("not-awaited")
    assert table.play(KEEPER, TakeTurn(table.prompt)).phase == "acting"
