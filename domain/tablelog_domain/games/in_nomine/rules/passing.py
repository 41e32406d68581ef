"""Passing, and what every step of this game shares."""

from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules.offering import offer_answers
from tablelog_domain.kernel import steps
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.events import AddressedEvent, EventWithAudience
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import PromptId, SeatId


class Passed(AddressedEvent, tag="passed"):
    """A seat declines a prompt. Only those who saw the prompt see this."""

    bookkeeping = True

    prompt: PromptId
    seat: SeatId

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} passes."


class Pass(steps.Pass[Game], tag="pass"):
    """Decline any prompt: bid no more, do not strike back, leave a question to a GM, refuse or withdraw a request."""

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return offer_answers(at, Step.answerable(at), lambda step: step.offer_pass(at, cls(step.prompt)))


class Step(steps.Step[Game, Pass]):
    """A prompt is known only to its seat and the GMs, so that it gives no party away. A GM may answer any."""

    gm_may_answer = True

    def offer_pass(self, at: Situation[Game], command: Pass) -> Actions:
        yield command.offer(self.pass_label).as_usual(self.pass_is_usual).with_warning(self.pass_warning)

    def passed(self, turn: Turn[Game]) -> EventWithAudience[Passed]:
        return Passed(self.prompt, turn.seat.id).shown_to(self.audience)
