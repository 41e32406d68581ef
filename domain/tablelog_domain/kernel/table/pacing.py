"""The table's pace, and each seat's standing orders."""

from collections import defaultdict
from typing import get_args

from msgspec.structs import replace

from tablelog_domain.kernel.commands import GM_ONLY, Actions
from tablelog_domain.kernel.engine.campaign import Table
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, choice, deliberate
from tablelog_domain.kernel.pace import Ask, AskName, Pace, PaceName, StandingOrder, StepName
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import BadTarget, NothingChanges, Refusal, TooMany, UnknownCharacter
from tablelog_domain.kernel.seats import only
from tablelog_domain.kernel.table.base import TableEvent
from tablelog_domain.kernel.table.context import TableCommand, TableContext, TableTurn
from tablelog_domain.kernel.values import CharacterId, SeatId

MAX_ORDERS = 100
"""For one seat."""
_ASKED: dict[AskName, str] = {"never": "never", "if-failing": "only when failing", "always": "always"}


class UnknownStep(Refusal):
    """The game has no step of that name, or the step takes no such standing order."""


class PaceSet(TableEvent, PublicEvent, tag="pace-set"):
    """The table changes its pace."""

    pace: Pace

    def apply(self, table: Table) -> Table:
        return table.with_pacing(pace=self.pace)

    def describe(self, names: Names) -> str:
        return f"The table plays at a {self.pace} pace."


class SetPace(TableCommand, tag="set-pace"):
    """Choose how much the table is asked. A rewind does not change it."""

    senders = GM_ONLY

    pace: Pace

    def check(self, at: TableContext) -> None:
        if self.pace == at.table.pacing.pace:
            raise NothingChanges(f"The pace is {self.pace} already.")

    def decide(self, turn: TableTurn) -> Events:
        yield PaceSet(self.pace)

    @classmethod
    def offers(cls, at: TableContext) -> Actions:
        for pace in get_args(PaceName):
            yield cls(pace).offer(f"Play at a {pace} pace")


class StandingOrderSet(TableEvent, AddressedEvent, tag="standing-order-set"):
    """A seat gives or withdraws a standing order. Only that seat sees this."""

    seat: SeatId
    step: StepName
    ask: Ask | None
    """When to be asked from now on, or null if the order is withdrawn."""
    character: CharacterId | None
    """The one character that it is for, or null."""
    minions: bool
    """Whether it is only for minions and Extras."""

    def apply(self, table: Table) -> Table:
        order = StandingOrder(self.seat, self.step, self.ask or "always", self.character, self.minions)
        others = tuple(each for each in table.pacing.orders if each.scope != order.scope)
        return table.with_pacing(orders=(*others, order) if self.ask else others)

    def describe(self, names: Names) -> str:
        subject = _subject(names, self.step, self.character, self.minions)
        if self.ask is None:
            return f"{names[self.seat]} withdraws the standing order on {subject}."
        return f"{names[self.seat]} is to be asked about {subject}: {_ASKED[self.ask]}."


def _subject(names: Names, step: str, character: str | None, minions: bool) -> str:
    whom = f" for {names[character]}" if character else " for minions" if minions else ""
    return step.replace("-", " ") + whom


class SetStandingOrder(TableCommand, tag="set-standing-order"):
    """Say when you want to be asked at a step. Otherwise the server declines for you. Nobody else sees the order."""

    step: StepName
    ask: Ask | None = "never"
    """Null withdraws the order with this `step`, `character` and `minions`."""
    character: CharacterId | None = None
    """Give the order for this character only."""
    minions: bool = False
    """Give the order for minions and Extras only."""

    def check(self, at: TableContext) -> None:
        taken = {step.name: step.orders for step in at.ruleset.steps if step.orders}
        if self.step not in taken:
            these = f"These do: {listed(taken)}." if taken else "None does in this game."
            raise UnknownStep(f"No step “{self.step}” takes standing orders. {these}")
        own = [order.scope for order in at.table.pacing.orders if order.seat == at.seat.id]
        is_new = (at.seat.id, self.step, self.character, self.minions) not in own
        if self.ask is None:
            if is_new:
                raise NothingChanges("You have no such standing order.")
            return
        if self.ask != "always" and self.ask not in taken[self.step]:
            raise UnknownStep(f"The step “{self.step}” takes only the order {listed(taken[self.step], 'or')}.")
        if self.character and self.minions:
            raise BadTarget("An order is for one character or for minions, not both.")
        if self.character and self.character not in at.ruleset.answers_for(at.campaign.branch.game, at.seat):
            raise UnknownCharacter(f"{at.seat.name} answers for no character “{self.character}”.")
        if is_new and len(own) >= MAX_ORDERS:
            raise TooMany(f"A seat has at most {MAX_ORDERS} standing orders.")

    def decide(self, turn: TableTurn) -> Events:
        event = StandingOrderSet(turn.seat.id, self.step, self.ask, self.character, self.minions)
        yield event.shown_to(only(turn.seat.id))

    @classmethod
    def offers(cls, at: TableContext) -> Actions:
        alike: dict[tuple[AskName, ...], dict[str, str]] = defaultdict(dict)
        for step in at.ruleset.steps:
            if step.orders and at.seat.role in step.ordered_by:
                alike[tuple(sorted(step.orders))][step.name] = step.order_label
        characters = tuple(at.ruleset.answers_for(at.campaign.branch.game, at.seat)) if alike else ()
        for orders, labels in alike.items():
            inputs: dict[str, Input] = {
                "step": deliberate(choice("About", labels, labels.__getitem__)),
                "ask": choice("Ask me", (*orders, "always"), lambda ask: _ASKED[ask].capitalize()),
            }
            command = cls(next(iter(labels)), orders[0])
            whom = choice("For", (None, *characters), lambda each: at.name(each) if each else "All")
            label = "Give a standing order"
            if orders != ("never",):
                label += f" ({listed(map(_ASKED.__getitem__, orders), 'or')})"
            yield command.offer(label, **inputs, **({"character": whom} if characters[1:] else {}))
            if at.is_gm and at.ruleset.is_minion:
                yield replace(command, minions=True).offer(f"{label} for minions", **inputs)
        for order in at.table.pacing.orders:
            if order.seat == at.seat.id:
                label = f"Withdraw the order on {_subject(at.names, order.step, order.character, order.minions)}"
                yield cls(order.step, None, order.character, order.minions).offer(label)
