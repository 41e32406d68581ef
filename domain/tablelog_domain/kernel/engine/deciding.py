"""Carries out a game's command: its guards, its rule, and the record of a correction or a skipped seat."""

from typing import Any

from tablelog_domain.kernel.commands import GM_ONLY, Actions, Answer, Command, Correction
from tablelog_domain.kernel.events import AddressedEvent, Event, Events, EventWithAudience
from tablelog_domain.kernel.inputs import choice
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.refusals import NotAwaited, Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import PromptId, SeatId, Text, minus


class Corrected(AddressedEvent):
    """A GM sets something right by fiat. The entry's other events say what."""

    retractable = True

    seat: SeatId
    reason: Text

    def describe(self, names: Names) -> str:
        return sentence(f"{names[self.seat]} sets something right: {self.reason}")


class SeatSkipped(AddressedEvent):
    """A GM gives an absent seat's default answer for it."""

    bookkeeping = True

    prompt: PromptId
    seat: SeatId

    def describe(self, names: Names) -> str:
        return f"Play goes on without {names[self.seat]}."


class SkipSeat(Answer):
    """Give an absent seat's default answer to a prompt: a pass, a refusal, its lowest card. Never gives consent."""

    senders = GM_ONLY
    action_kind = "table"

    seat: SeatId

    def check(self, at: Situation[Any]) -> None:
        if self.seat not in at.prompts[self.prompt].seats:
            raise NotAwaited(f"“{at.prompts[self.prompt].label}” does not wait for that seat.")
        if self.seat == at.seat.id:
            raise NotAwaited("You are here: answer it yourself.")

    def decide(self, turn: Turn[Any]) -> Events:
        prompt = turn.prompts[self.prompt]
        turn.seat = turn.seats[self.seat]
        answer = turn.ruleset.default_answer(turn, prompt)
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


def carry_out(command: Command, turn: Turn[Any]) -> list[EventWithAudience[Event]]:
    turn.admit(command)
    try:
        happened = turn.run(command.decide(turn))
        happened += turn.run(turn.ruleset.carry_on(turn))
    except Refusal as refusal:
        raise RuntimeError(f"{type(command).__name__} passed its guards and was then refused") from refusal
    if not happened:
        raise RuntimeError(f"{type(command).__name__} passed its guards and did nothing")
    if isinstance(command, Correction):
        happened.insert(0, EventWithAudience(happened[0].audience, Corrected(turn.seat.id, command.reason)))
    return happened
