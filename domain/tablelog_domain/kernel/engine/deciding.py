"""Carries out a game's command: its guards, its rule, and all that follows until play must wait again."""

from datetime import datetime
from typing import Any

from tablelog_domain.kernel.chance import Chance
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Answer, Command, Correction
from tablelog_domain.kernel.events import AddressedEvent, Event, Events, EventWithAudience
from tablelog_domain.kernel.inputs import choice
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.refusals import NotAwaited, Refusal
from tablelog_domain.kernel.ruleset import G, Ruleset
from tablelog_domain.kernel.steps import Step
from tablelog_domain.kernel.turn import FreshIds, Situation, Turn
from tablelog_domain.kernel.values import PromptId, SeatId, Text, minus

MAX_STEPS = 10_000
"""Far more than follow from any one command. A game whose steps lead in a circle must not stall the other tables."""


class RulesetTurn(Turn[G]):
    """A turn as the engine has it, with the whole ruleset."""

    def __init__(self, ruleset: Ruleset[G], at: Situation[G], now: datetime, chance: Chance, version: int) -> None:
        super().__init__(at, now, chance, FreshIds(version))
        self.ruleset = ruleset

    def default_answer(self, prompt: Prompt) -> Command:
        """What this turn's seat sends if it is absent."""
        if self.ruleset.default_answer:
            return self.ruleset.default_answer(self, prompt)
        return Step.at(self, prompt.id).default(self) or self.ruleset.pass_type(prompt.id)

    def settle(self) -> list[EventWithAudience[Event]]:
        """Carry play on until every open step waits for someone."""
        happened: list[EventWithAudience[Event]] = []
        for _ in range(MAX_STEPS):
            followed = self._follow_first_due_step()
            if not followed:
                return happened + self.run(self.ruleset.at_rest(self))
            happened += followed
        raise RuntimeError(f"The steps of {self.ruleset.id} never came to rest")

    def _follow_first_due_step(self) -> list[EventWithAudience[Event]]:
        for step in self.steps:
            if not step.awaits and isinstance(step, Step) and (followed := self.run(step.follow(self))):
                return followed
        return []


class Corrected(AddressedEvent, tag="corrected"):
    """A GM sets something right by fiat. The entry's other events say what."""

    retractable = True

    seat: SeatId
    reason: Text

    def describe(self, names: Names) -> str:
        return sentence(f"{names[self.seat]} sets something right: {self.reason}")


class SeatSkipped(AddressedEvent, tag="seat-skipped"):
    """A GM gives an absent seat's default answer for it."""

    bookkeeping = True

    prompt: PromptId
    seat: SeatId

    def describe(self, names: Names) -> str:
        return f"Play goes on without {names[self.seat]}."


class SkipSeat(Answer, tag="skip-seat"):
    """Give an absent seat's default answer to a prompt: a pass, a refusal, its lowest card. Never gives consent."""

    senders = GM_ONLY
    action_kind = "table"

    seat: SeatId

    def check(self, at: Situation[Any]) -> None:
        if self.seat not in at.prompts[self.prompt].seats:
            raise NotAwaited(f"“{at.prompts[self.prompt].label}” does not wait for that seat.")
        if self.seat == at.seat.id:
            raise NotAwaited("You are here: answer it yourself.")

    def decide(self, turn: RulesetTurn[Any]) -> Events:
        prompt = turn.prompts[self.prompt]
        turn.seat = turn.seats[self.seat]
        answer = turn.default_answer(prompt)
        turn.admit(answer)
        yield SeatSkipped(self.prompt, self.seat).shown_to(prompt.audience)
        yield from answer.decide(turn)

    @classmethod
    def offers(cls, at: Situation[Any]) -> Actions:
        for prompt in at.prompts.values():
            if absent := minus(prompt.seats, at.seat.id):
                yield cls(prompt.id, absent[0]).offer(
                    f"Skip a seat: {prompt.label}", seat=choice("Who", absent, at.name)
                )


def carry_out(command: Command, turn: RulesetTurn[Any]) -> list[EventWithAudience[Event]]:
    turn.admit(command)
    try:
        happened = turn.run(command.decide(turn))
        happened += turn.run(turn.ruleset.carry_on(turn))
        happened += turn.settle()
    except Refusal as refusal:
        raise RuntimeError(f"{type(command).__name__} passed its guards and was then refused") from refusal
    if not happened:
        raise RuntimeError(f"{type(command).__name__} passed its guards and did nothing")
    if isinstance(command, Correction):
        happened.insert(0, EventWithAudience(happened[0].audience, Corrected(turn.seat.id, command.reason)))
    return happened
