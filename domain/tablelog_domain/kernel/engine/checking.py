"""A command's guards alone: what sending it would be refused with, its budgets and its choices."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import TypeVar

from tablelog_domain.kernel.budgets import Budget
from tablelog_domain.kernel.choices import FieldChoices
from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.folding import Log
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.ruleset import G, Ruleset
from tablelog_domain.kernel.table.context import EntryInputs, TableCommand, TableTurn
from tablelog_domain.kernel.table.lifecycle import Closed
from tablelog_domain.kernel.turn import Situation

T = TypeVar("T")
_NO_SEED = bytes(32)


def refusal_of(
    ruleset: Ruleset[G], campaign: Campaign[G], seat: str, command: Command, now: datetime, log: Log
) -> Refusal | None:
    """It is not given the campaign's seed, so it cannot foresee a draw."""
    sender, inputs = campaign.table.seats[seat], EntryInputs(now, _NO_SEED, "", _NO_SEED)
    if campaign.table.closed and not (isinstance(command, TableCommand) and command.works_when_closed):
        return Closed()
    try:
        if not isinstance(command, TableCommand):
            submitting.situation(ruleset, campaign, sender).admit(command)
        elif command.looks_back:
            # What it finds in the log can refuse it too, so it is decided, and the entry thrown away.
            submitting.submit(ruleset, campaign, seat, command, inputs, log)
        else:
            TableTurn(ruleset, campaign, sender, inputs, log).admit(command)
    except Refusal as refusal:
        return refusal
    return None


def budgets_of(ruleset: Ruleset[G], campaign: Campaign[G], seat: str, command: Command) -> tuple[Budget, ...]:
    return _asked(ruleset, campaign, seat, command, command.budgets)


def choices_of(ruleset: Ruleset[G], campaign: Campaign[G], seat: str, command: Command) -> tuple[FieldChoices, ...]:
    return _asked(ruleset, campaign, seat, command, command.choices)


def _asked(
    ruleset: Ruleset[G], campaign: Campaign[G], seat: str, command: Command, ask: Callable[[Situation[G]], Iterable[T]]
) -> tuple[T, ...]:
    """Nothing for a seat that has no business with the command: the wrong role, prompt or character."""
    at = submitting.situation(ruleset, campaign, campaign.table.seats[seat])
    try:
        at.require_standing(command)
        return tuple(ask(at))
    except Refusal:
        return ()
