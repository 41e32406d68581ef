"""Since when each prompt has waited, and when its default is due."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any

from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.deciding import Happened, RulesetTurn
from tablelog_domain.kernel.engine.skipping import SeatSkipped, default_for
from tablelog_domain.kernel.prompts import OpenStep, Prompt
from tablelog_domain.kernel.ruleset import G
from tablelog_domain.kernel.seats import anyone_present
from tablelog_domain.kernel.steps import Step

MAX_UNATTENDED = 12
"""After this many clock entries with no move between them, nobody is there, and deadlines wait for the next move."""

_Question = tuple[str, tuple[str | None, ...]]
"""A prompt's step, and the seats and characters that it asks."""


def since_of(campaign: Campaign[Any], prompt: str) -> datetime:
    """The first release did not record it, so for its prompts this is the time of the last move."""
    return campaign.branch.since.get(prompt, campaign.branch.time)


def deadline_of(campaign: Campaign[Any], prompt: str) -> datetime | None:
    pacing = campaign.table.pacing
    if pacing.deadline_seconds is None or campaign.branch.unattended >= MAX_UNATTENDED:
        return None
    if not anyone_present(campaign.table.seats):
        return None
    start = since_of(campaign, prompt)
    return max(start, pacing.counted_from or start) + timedelta(seconds=pacing.deadline_seconds)


def send_overdue_defaults(turn: RulesetTurn[Any], campaign: Campaign[Any]) -> Happened:
    """One default for each seat that is overdue. A question that follows from it gets its own time."""
    ruleset, happened = turn.ruleset, []
    overdue = [
        (prompt.id, seat, _step_name(turn, prompt.id))
        for prompt in ruleset.open_prompts(campaign.branch.game, turn.seats)
        if (deadline := deadline_of(campaign, prompt.id)) and deadline <= turn.now
        for seat in prompt.seats
    ]
    answered_for_gms = set()
    for prompt, seat, step in overdue:
        at = turn.for_seat(seat)
        if at.is_awaited(prompt) and _step_name(turn, prompt) == step and not (at.is_gm and prompt in answered_for_gms):
            happened += turn.answer_for(default_for(at, at.prompts[prompt], "deadline"))
            answered_for_gms |= {prompt} if at.is_gm else set()
    return happened


def _step_name(turn: RulesetTurn[Any], prompt: str) -> str | None:
    step: Step[Any, Any] | None = Step.behind(turn, prompt)
    return step.name if step else None


def opened_and_closed(
    turn: RulesetTurn[G], timed: Collection[str], happened: Happened
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The prompts that a turn opened, and those of `timed` that it closed.

    Some games ask one character after another under one id, so a prompt that asks anyone new opens again.
    """
    ruleset = turn.ruleset
    after = _questions(turn.steps, ruleset.prompts(turn.game, turn.seats))
    opened = [prompt for prompt in after if prompt not in timed]
    if len(opened) < len(after):
        before = _questions(turn.steps_before, ruleset.prompts(turn.before, turn.seats))
        skipped = [e.data.prompt for e in happened if isinstance(e.data, SeatSkipped) and e.data.cause == "deadline"]
        opened += [p for p in after if p in timed and (p in skipped or _asks_more(after[p], before.get(p)))]
    return tuple(opened), tuple([prompt for prompt in timed if prompt not in after])


def _questions(steps: Iterable[OpenStep[G]], prompts: Iterable[Prompt]) -> dict[str, _Question]:
    questions = {step.prompt: (step.name, step.awaits + step.characters) for step in steps if step.prompt}
    for prompt in prompts:
        questions[prompt.id] = "", prompt.seats
    return questions


def _asks_more(now: _Question, before: _Question | None) -> bool:
    return now != before and (before is None or now[0] != before[0] or not set(now[1]) <= set(before[1]))
