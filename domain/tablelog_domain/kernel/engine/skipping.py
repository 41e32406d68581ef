"""Answers that are given for a seat: by a GM, because it is absent, or because it need not be asked."""

from collections import Counter
from typing import Any, Literal

from tablelog_domain.kernel.commands import GM_ONLY, Actions, Answer, Command
from tablelog_domain.kernel.engine.campaign import Pacing
from tablelog_domain.kernel.events import AddressedEvent, Event, Events, EventWithAudience
from tablelog_domain.kernel.inputs import choice, deliberate
from tablelog_domain.kernel.namesakes import told_apart
from tablelog_domain.kernel.pace import StandingOrder
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import NotAwaited
from tablelog_domain.kernel.ruleset import G, Ruleset
from tablelog_domain.kernel.seats import EVERYONE, Seat, anyone_present, only
from tablelog_domain.kernel.steps import Step
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import PromptId, SeatId, Value, minus

SkipCause = Literal["gm", "away", "removed", "deadline"]


class SeatSkipped(AddressedEvent, tag="seat-skipped"):
    """An absent seat's default answer is given for it. The events that follow are that answer."""

    prompt: PromptId
    seat: SeatId
    cause: SkipCause = "gm"
    """Why: a GM skipped it, it is away, it has left or is no longer a player, or the deadline passed."""

    def describe(self, names: Names) -> str:
        why = {"away": ", who is away", "deadline": ", who did not answer in time"}.get(self.cause, "")
        return f"Play goes on without {names[self.seat]}{why}."


class PromptWaived(AddressedEvent, tag="prompt-waived"):
    """A seat is not asked, and the events that follow are its answer. A standing order is shown only to its seat."""

    retractable = True
    bookkeeping = True

    prompt: PromptId
    seat: SeatId
    cause: Literal["no-choice", "standing-order"]
    """Why: at a brisk table there is only one possible answer, or the seat said not to ask."""

    def describe(self, names: Names) -> str:
        why = "there is nothing to choose" if self.cause == "no-choice" else "that is the standing order"
        return f"{names[self.seat]} is not asked: {why}."


def is_automatic(event: Event) -> bool:
    """Whether this event opens an answer that the entry's sender had no part in."""
    return isinstance(event, PromptWaived) or (isinstance(event, SeatSkipped) and event.cause != "gm")


class Skip(Value):
    """An answer that is about to be given for a seat."""

    seat: Seat
    notice: EventWithAudience[Event]
    answer: Command

    def carry_out(self, turn: Turn[Any]) -> Events:
        with turn.acting_as(self.seat):
            turn.admit(self.answer)
            yield self.notice
            yield from self.answer.decide(turn)


def default_for(at: Situation[Any], prompt: Prompt, cause: SkipCause) -> Skip:
    notice = SeatSkipped(prompt.id, at.seat.id, cause).shown_to(prompt.audience)
    return Skip(at.seat, notice, at.flow.default_for(at, prompt))


class SkipSeat(Answer, tag="skip-seat"):
    """Give an absent seat's default answer to a prompt: a pass, a refusal, its lowest card. Never gives consent."""

    senders = GM_ONLY
    action_kind = "table"

    seat: SeatId

    def check(self, at: Situation[Any]) -> None:
        if self.seat not in at.prompts[self.prompt].seats:
            raise NotAwaited(f"“{at.prompts[self.prompt].label}” does not wait for that seat.")
        if at.for_awaited(self.seat, self.prompt).seat == at.seat:
            raise NotAwaited("You are here: answer it yourself.")

    def decide(self, turn: Turn[Any]) -> Events:
        at = turn.for_awaited(self.seat, self.prompt)
        return default_for(at, turn.prompts[self.prompt], "gm").carry_out(turn)

    @classmethod
    def offers(cls, at: Situation[Any]) -> Actions:
        labels = Counter[str]()
        for prompt in at.prompts.values():
            is_here = at.for_awaited(at.seat.id, prompt.id).seat == at.seat
            if absent := minus(prompt.seats, at.seat.id) if is_here else prompt.seats:
                who = deliberate(choice("Who", absent, at.name))
                action = cls(prompt.id, absent[0]).offer(told_apart(prompt.label, labels), seat=who)
                yield action.under("Skip a seat").with_warning("Their default answer is given for them.")


def next_skip(ruleset: Ruleset[G], at: Situation[G], pacing: Pacing) -> Skip | None:
    """The first answer that is to be given at once. When only absent seats remain, there is none."""
    if not anyone_present(ruleset.taking_part(at.game, at.seats)):
        return None
    for prompt in ruleset.prompts_of(at.steps, at.game, at.seats):
        awaited = [at.for_awaited(seat, prompt.id) for seat in prompt.seats]
        skips = [(each.is_gm, skip_for(ruleset, each, prompt, pacing)) for each in awaited]
        # The GMs answer as one, so any of them who wants to be asked is asked.
        gms_waive = all(skip for is_gm, skip in skips if is_gm)
        for is_gm, skip in skips:
            if skip and (gms_waive or not is_gm):
                return skip
    return None


def skip_for(ruleset: Ruleset[G], at: Situation[G], prompt: Prompt, pacing: Pacing) -> Skip | None:
    """How this seat's part in a prompt is answered without asking it, if it is."""
    seat = at.seat
    step: Step[G, Any] | None = Step.behind(at, prompt.id)
    if step and at.is_brisk and prompt.audience == EVERYONE and (answer := step.only_answer(at)):
        return Skip(seat, PromptWaived(prompt.id, seat.id, "no-choice").shown_to(EVERYONE), answer)
    if at.is_brisk if seat.removed else seat.away:
        return default_for(at, prompt, "removed" if seat.removed else "away")
    if seat.removed:
        return None
    if step and (orders := [order for order in pacing.orders if (order.seat, order.step) == (seat.id, step.name)]):
        everyone = step.answered_for(at)
        waived = tuple(each for each in everyone if _waives(ruleset, at.game, step, orders, each))
        if waived or (not everyone and _waives(ruleset, at.game, step, orders, None)):
            answer = step.waive(at, waived) or (ruleset.pass_type(prompt.id) if waived == everyone else None)
            if answer and at.allows(answer):
                notice = PromptWaived(prompt.id, seat.id, "standing-order").shown_to(only(seat.id))
                return Skip(seat, notice, answer)
    return None


def _waives(
    ruleset: Ruleset[G], game: G, step: Step[G, Any], orders: list[StandingOrder], character: str | None
) -> bool:
    is_minion = bool(character and ruleset.is_minion and ruleset.is_minion(game, character))
    asks = {(order.character, order.minions): order.ask for order in orders}
    ask = (character and asks.get((character, False))) or asks.get((None, is_minion)) or asks.get((None, False))
    return ask == "never" or (ask == "if-failing" and not step.would_fail(game, character))
