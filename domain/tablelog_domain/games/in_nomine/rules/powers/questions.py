"""Questions that the server carries to a player or the GMs, and whose answers it carries back."""

from collections.abc import Iterator
from typing import Any, Self

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.pending import Inquiry, Question, QuestionKind
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import caption
from tablelog_domain.games.in_nomine.rules.offering import offer_answers
from tablelog_domain.games.in_nomine.rules.passing import Pass, Step
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, audience_of, instruct, quoting, seat_and_gms
from tablelog_domain.kernel.commands import STAND_IN, Actions, Answer
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.inputs import text_input
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import TooMany
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, SeatId, Text, put, without

MAX_QUESTIONS = 8
"""How many one character may be waiting on."""


def topic(question: Question, target: str) -> str:
    resonance = f"The {caption(question.choir or '')} resonance"
    level = f" at level {question.level}" if question.level else ""
    return {
        "reading": f"{resonance} reads {target}{level}",
        "surroundings": f"{resonance} seeks its way{level}",
        "whereabouts": f"An attunement seeks its object{level}",
        "demonic-effect": f"{resonance} takes hold of {target}",
        "order": "A Servant is given an order",
        "song-effect": "A Song of the table's own takes hold" + (f" of {target}" if question.target else ""),
    }[question.kind]


class QuestionAsked(AddressedEvent, tag="question-asked"):
    """A character waits for an answer. Whoever gives it does not see this."""

    inquiry: Inquiry
    level: int | None
    """How much the answer will tell, from 1 to 6."""
    text: str
    """What is asked."""
    target: CharacterId | None = None
    """Whom it is about."""

    def apply(self, game: Game) -> Game:
        return replace(game, inquiries=put(game.inquiries, self.inquiry.prompt, self.inquiry))

    def describe(self, names: Names) -> str:
        level = f" of level {self.level}" if self.level else ""
        about = f" about {names[self.target]}" if self.target else ""
        return quoting(f"{names[self.inquiry.character]} awaits an answer{level}{about}", self.text)


class QuestionPut(AnonymousEvent, tag="question-put"):
    """A player or the GMs are asked something, and answer it with `answer-question`."""

    question: Question

    def apply(self, game: Game) -> Game:
        return replace(game, questions=put(game.questions, self.question.prompt, self.question))

    def describe(self, names: Names) -> str:
        question = self.question
        return quoting(topic(question, names[question.target] if question.target else ""), question.text)


class QuestionClosed(AddressedEvent, tag="question-closed"):
    """A seat answers a question, or passes on it."""

    bookkeeping = True

    prompt: PromptId
    seat: SeatId
    text: Text | None
    """The answer, or null for a pass."""

    def apply(self, game: Game) -> Game:
        return replace(game, questions=without(game.questions, self.prompt))

    def describe(self, names: Names) -> str:
        if self.text is None:
            return f"{names[self.seat]} leaves the question unanswered."
        return quoting(f"{names[self.seat]} answers", self.text)


class AnswerReceived(AnonymousEvent, tag="answer-received"):
    """An answer reaches the character that asked."""

    personal = True

    prompt: PromptId
    character: CharacterId
    text: Text | None
    """The answer, or null if the GMs give none."""

    def apply(self, game: Game) -> Game:
        return replace(game, inquiries=without(game.inquiries, self.prompt))

    def describe(self, names: Names) -> str:
        if self.text is None:
            return f"No answer comes to {names[self.character]}."
        return quoting(f"An answer comes to {names[self.character]}", self.text)


def require_room_for_question(game: Game, person: Person) -> None:
    asker = person.id, person.character.seat
    if sum((inquiry.character, inquiry.seat) == asker for inquiry in game.inquiries.values()) >= MAX_QUESTIONS:
        raise TooMany(f"{person.name} is waiting for {MAX_QUESTIONS} answers already.")


def ask(
    turn: Turn[Game],
    person: Person,
    kind: QuestionKind,
    text: str,
    target: str | None = None,
    seat: str | None = None,
    **chart: Any,
) -> Events:
    question = Question(turn.fresh_id("p"), kind, seat, target, text, **chart)
    inquiry = Inquiry(question.prompt, person.id, person.character.seat)
    yield QuestionAsked(inquiry, question.level, text, target).shown_to(audience_of(inquiry.seat))
    yield QuestionPut(question).shown_to(audience_of(seat))


def answer(turn: Turn[Game], question: Question, text: str | None) -> Events:
    """With no text it is a pass. An angel's resonance always works, so a player's pass sends it on to the GMs."""
    game = turn.game
    yield QuestionClosed(question.prompt, turn.seat.id, text).shown_to(audience_of(question.seat))
    if text is None and question.seat:
        yield QuestionPut(replace(question, seat=None)).shown_to(audience_of())
        return
    inquiry = game.inquiries[question.prompt]
    runs_it_now = game.seats_of(inquiry.character) if inquiry.character in game.characters else ()
    yield AnswerReceived(question.prompt, inquiry.character, text).shown_to(audience_of(inquiry.seat, *runs_it_now))
    if text and question.kind in ("demonic-effect", "song-effect") and question.target in game.characters:
        yield from instruct(game, question.target, text)


class Answering(Step):
    """A player or the GMs are asked a question."""

    name = "answering-question"
    pass_label = "Give no answer"
    orders = ("never",)
    order_label = "Answering a question. A player's goes to the GMs instead"

    question: Question

    @classmethod
    def find(cls, game: Game) -> Iterator[Self]:
        for question in game.questions.values():
            seat = question.seat
            about = (question.target,) if seat and question.target and question.target in game.characters else ()
            yield cls(question.prompt, (seat,), question, characters=about, audience=seat_and_gms(seat))

    def describe(self, game: Game) -> str:
        target = game.characters.get(self.question.target or "")
        return topic(self.question, target.label if target else "someone")

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        return answer(turn, self.question, None)

    def offer_pass(self, at: Situation[Game], command: Pass) -> Actions:
        if self.question.seat:
            yield command.offer("Leave it to a GM")
        else:
            yield command.offer(self.pass_label).with_warning("The asker is told that no answer comes.")


class AnswerQuestion(Answer, tag="answer-question"):
    """Answer one of the view's `questions`. What a GM says of a demon's resonance or a Song also goes to its target."""

    answers = ("answering-question",)

    text: Text

    def decide(self, turn: Turn[Game]) -> Events:
        yield from answer(turn, turn.game.questions[self.prompt], self.text)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        def offer(step: Answering) -> Actions:
            yield cls(step.prompt, STAND_IN).offer("Answer", text=text_input("Your answer"))

        return offer_answers(at, Answering.answerable(at), offer)
