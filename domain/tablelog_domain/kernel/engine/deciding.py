"""Carries out a game's command: its guards, its rule, and all that follows until play must wait again."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from tablelog_domain.kernel.chance import Chance
from tablelog_domain.kernel.commands import Command, Correction
from tablelog_domain.kernel.engine.campaign import Pacing
from tablelog_domain.kernel.engine.skipping import Skip, next_skip
from tablelog_domain.kernel.events import AddressedEvent, Event, EventWithAudience
from tablelog_domain.kernel.names import NameBook
from tablelog_domain.kernel.prompts import OpenStep
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.ruleset import G, Ruleset
from tablelog_domain.kernel.seats import Seat, Seats
from tablelog_domain.kernel.steps import Step
from tablelog_domain.kernel.turn import FreshIds, Turn
from tablelog_domain.kernel.values import SeatId, Text

Happened = list[EventWithAudience[Event]]
MAX_STEPS = 10_000
"""Far more than follow from any one answer. A game whose steps lead in a circle must not stall the other tables."""
MAX_SKIPS = 300
"""In one entry. Past that the seats are asked after all, so that no mix of orders makes a game play itself."""


class RulesetTurn(Turn[G]):
    """A turn as the engine has it, with the whole ruleset and the table's pacing."""

    def __init__(
        self,
        ruleset: Ruleset[G],
        game: G,
        seat: Seat,
        seats: Seats,
        names: NameBook,
        pacing: Pacing,
        now: datetime,
        chance: Chance,
        version: int,
        steps: Sequence[OpenStep[G]] | None = None,
    ) -> None:
        super().__init__(ruleset, game, seat, seats, names, pacing.pace == "brisk", steps)
        self.ruleset, self.pacing = ruleset, pacing
        self.now, self.chance, self.fresh_id = now, chance, FreshIds(version)
        self.before, self.steps_before = game, self.steps if steps is None else steps

    def answer_for(self, skip: Skip) -> Happened:
        return self.run(skip.carry_out(self)) + self.carry_on() + self._follow_steps()

    def carry_on(self) -> Happened:
        return self.run(self.ruleset.carry_on(self)) if self.ruleset.carry_on else []

    def settle(self) -> Happened:
        """Carry play on until every open step waits for someone who is to be asked."""
        happened = self._follow_steps()
        if not self.pacing.may_answer:
            return happened
        for _ in range(MAX_SKIPS):
            skip = next_skip(self.ruleset, self, self.pacing)
            if skip is None:
                break
            happened += self.answer_for(skip)
        return happened

    def _follow_steps(self) -> Happened:
        happened: Happened = []
        for _ in range(MAX_STEPS):
            for step in self.steps:
                if not step.awaits and isinstance(step, Step) and (followed := self.run(step.follow(self))):
                    happened += followed
                    break
            else:
                return happened + self.run(self.ruleset.at_rest(self)) if self.ruleset.at_rest else happened
        raise RuntimeError(f"The steps of {self.ruleset.id} never came to rest")


class Corrected(AddressedEvent, tag="corrected"):
    """A GM sets something right by fiat. The entry's other events say what."""

    retractable = True

    seat: SeatId
    reason: Text

    def describe(self, names: Names) -> str:
        return sentence(f"{names[self.seat]} sets something right: {self.reason}")


def carry_out(command: Command, turn: RulesetTurn[Any]) -> Happened:
    turn.admit(command)
    try:
        happened = turn.run(command.decide(turn))
        happened += turn.carry_on() + turn.settle()
    except Refusal as refusal:
        raise RuntimeError(f"{type(command).__name__} passed its guards and was then refused") from refusal
    if not happened:
        raise RuntimeError(f"{type(command).__name__} passed its guards and did nothing")
    if isinstance(command, Correction):
        happened.insert(0, EventWithAudience(happened[0].audience, Corrected(turn.seat.id, command.reason)))
    return happened
