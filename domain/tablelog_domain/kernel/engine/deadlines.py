"""Since when each prompt has waited, and when its default is due."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any

from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.deciding import Happened, RulesetTurn
from tablelog_domain.kernel.engine.skipping import SeatSkipped, default_for
from tablelog_domain.kernel.prompts import OpenStep
from tablelog_domain.kernel.ruleset import G
from tablelog_domain.kernel.seats import anyone_present
from tablelog_domain.kernel.steps import Step

MAX_UNATTENDED = 12
"""After this many clock entries with no move between them, nobody is there, and deadlines wait for the next move."""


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
    if turn.pacing.deadline_seconds is None:
        return []
    ruleset, happened = turn.ruleset, []
    overdue = [
        (prompt.id, seat, _step_name(turn, prompt.id))
        for prompt in ruleset.open_prompts(campaign.branch.game, turn.seats)
        if (deadline := deadline_of(campaign, prompt.id)) and deadline <= turn.now
        for seat in prompt.seats
    ]
    answered_for_gms = set()
    for prompt, seat, step in overdue:
        at = turn.for_awaited(seat, prompt)
        if at.is_awaited(prompt) and _step_name(turn, prompt) == step and not (at.is_gm and prompt in answered_for_gms):
            happened += turn.answer_for(default_for(at, at.prompts[prompt], "deadline"))
            answered_for_gms |= {prompt} if at.is_gm else set()
    return happened


def _step_name(turn: RulesetTurn[Any], prompt: str) -> str | None:
    step: Step[Any, Any] | None = Step.behind(turn, prompt)
    return step.name if step else None


def opened_and_closed(
    turn: RulesetTurn[G], steps: Sequence[OpenStep[G]], timed: Collection[str], happened: Happened
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The prompts that a turn opened, and those of `timed` that it closed. It left `steps` open."""
    opened, closed = [], list(timed)
    for step in steps or _stand_ins(turn, turn.game):
        if step.prompt in closed:
            closed.remove(step.prompt)
            if _opens_again(turn, step, happened):
                opened.append(step.prompt)
        elif step.prompt:
            opened.append(step.prompt)
    return tuple(opened), tuple(closed)


def _opens_again(turn: RulesetTurn[G], step: OpenStep[G], happened: Happened) -> bool:
    """Some games ask one character after another under one id, so a prompt that asks anyone new opens again."""
    if turn.pacing.deadline_seconds:
        skips = [event.data for event in happened if isinstance(event.data, SeatSkipped)]
        if any((skip.prompt, skip.cause) == (step.prompt, "deadline") for skip in skips):
            return True
    for before in turn.steps_before or _stand_ins(turn, turn.before):
        if before.prompt == step.prompt and type(before) is type(step):
            return before != step and not {*step.awaits, *step.characters} <= {*before.awaits, *before.characters}
    return True


def _stand_ins(turn: RulesetTurn[G], game: G) -> list[OpenStep[G]]:
    """For a game that has prompts and no steps."""
    prompts = turn.ruleset.prompts(game, turn.seats)
    return [OpenStep(prompt.id, prompt.seats) for prompt in prompts] if prompts else []
