"""Who may act for a character and when, and how its actions are offered without flooding a GM."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.characters import Effect, Person
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.kernel.commands import GM_ONLY, Action, Actions, Answer, Command
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.inputs import ChoiceInput, choice
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import (
    BadTarget,
    CannotAct,
    NoSession,
    NothingChanges,
    NotYourCharacter,
    Refusal,
    SessionOpen,
)
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, SeatId, put

When = Literal["always", "downtime", "session", "present", "able"]


class NotCheckedIn(Refusal):
    """That character is in no room of the venue."""


class UnknownEffect(Refusal):
    """The character has no effect of that id that allows that."""


class NeedsText(Refusal):
    """That needs a few words in `text`, or other words than it was given."""


def controlled(at: Situation[Game], character: str) -> Person:
    """A character that this seat may act for: its own, or for a GM any."""
    found = known(at, character)
    if found.seat != at.seat.id and not at.is_gm:
        raise NotYourCharacter(f"Another seat runs {found.name}.")
    return at.game.person(character)


def barred(game: Game, person: Person, when: When) -> Refusal | None:
    if when == "always":
        return None
    if when == "downtime":
        return SessionOpen("That is done in downtime, between sessions.") if game.in_session else None
    if not game.in_session:
        return NoSession()
    if when != "session" and person.body.room is None:
        return NotCheckedIn(f"{person.name} has not checked in to a room.")
    if when == "able" and (hindrance := person.hindrance):
        return CannotAct(f"{person.name} is {hindrance}.")
    return None


def ready(at: Situation[Game], character: str, when: When) -> Person:
    person = controlled(at, character)
    if refusal := barred(at.game, person, when):
        raise refusal
    return person


def require_in_sight(at: Situation[Game], person: Person, *others: str) -> None:
    for other in others:
        name = known(at, other).name
        if other == person.id:
            raise BadTarget(f"That must be someone other than {name}.")
        if at.game.seen.get(other) != person.body.room:
            raise BadTarget(f"{person.name} does not see {name} in the room.")


def is_pacified(person: Person) -> bool:
    will = person.force("celestial")
    return any(effect.kind == "subdued" and effect.power >= will for effect in person.body.effects)


def require_violent(person: Person) -> None:
    if is_pacified(person):
        raise CannotAct(f"{person.name} is too subdued for violence.")


def effect_of(person: Person, effect: str) -> Effect:
    for found in person.body.effects:
        if found.id == effect:
            return found
    raise UnknownEffect(f"{person.name} is under no effect “{effect}”.")


def who(at: Situation[Game], label: str, characters: Iterable[str | None], nobody: str = "Nobody") -> ChoiceInput:
    return choice(label, characters, lambda character: at.name(character) if character else nobody)


class Deed(Command):
    """Something that one character does. A GM may send it for any character."""

    when: ClassVar[When] = "able"
    interrupts: ClassVar[bool] = True
    """Whether it breaks off an invocation."""

    character: CharacterId

    def guard(self, at: Situation[Game], person: Person) -> None:
        """The deed's own guards."""

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        raise NotImplementedError

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        raise NotImplementedError

    def check(self, at: Situation[Game]) -> None:
        self.guard(at, ready(at, self.character, self.when))

    def decide(self, turn: Turn[Game]) -> Events:
        if self.interrupts:
            yield from effects.interrupt(turn.game, self.character)
        yield from self.perform(turn, turn.game.person(self.character))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        game = at.game
        if not at.is_gm:
            own = game.run_by(at.seat.id)
            for character in own:
                for action in cls._open_to(at, character):
                    yield replace(action, label=f"{at.name(character)}: {action.label}") if own[1:] else action
            return
        # Every action of the character in focus; failing that, one example, so that each type is listed.
        focus = game.focus.get(at.seat.id)
        for face in sorted(game.characters.values(), key=lambda c: (c.id != focus, c.seat is not None)):
            allowed = (action for action in cls._open_to(at, face.id) if at.allows(action.command))
            if first := next(allowed, None):
                for action in (first, *allowed) if face.id == focus else (first,):
                    yield _on_behalf(action, face.name, fiat=face.seat is not None)
                return

    @classmethod
    def _open_to(cls, at: Situation[Game], character: str) -> Actions:
        person = at.game.person(character)
        return iter(()) if barred(at.game, person, cls.when) else cls.offers_for(at, person)


def _on_behalf(action: Action, name: str, fiat: bool) -> Action:
    return replace(action, label=f"For {name}: {action.label}", kind="correction" if fiat else action.kind)


class Reply(Answer):
    """An answer to a prompt. Only the awaited seat and the GMs see one, so a GM may give it in that seat's place."""

    @classmethod
    def offers_to(cls, at: Situation[Game], prompt: Prompt) -> Actions:
        raise NotImplementedError

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        focus = at.game.characters.get(at.game.focus.get(at.seat.id, ""))
        listed = False
        for prompt in sorted(at.prompts.values(), key=lambda prompt: at.seat.id not in prompt.seats):
            awaited = at.seat.id in prompt.seats
            if awaited or not listed or not at.is_gm or (focus and focus.seat in prompt.seats):
                for action in cls.offers_to(at, prompt):
                    listed = listed or at.allows(action.command)
                    yield action if awaited or not at.is_gm else _on_behalf(action, at.name(prompt.seats[0]), True)


class FocusSet(AddressedEvent, tag="focus-set"):
    """A GM picks the character whose actions it is offered. Only the GMs see this."""

    retractable = True
    bookkeeping = True

    seat: SeatId
    character: CharacterId

    def apply(self, game: Game) -> Game:
        return replace(game, focus=put(game.focus, self.seat, self.character))

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} turns to {names[self.character]}."


class SetFocus(Command, tag="set-focus"):
    """Be offered every action of one character: a GM's own, or a player's whose phone has died.

    It changes only what `actions` lists. A GM may always send any character's command.
    """

    senders = GM_ONLY

    character: CharacterId

    def check(self, at: Situation[Game]) -> None:
        if known(at, self.character).id == at.game.focus.get(at.seat.id):
            raise NothingChanges(f"You are acting for {at.name(self.character)} already.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield FocusSet(turn.seat.id, self.character).shown_to(GMS)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if others := [character for character in at.game.characters if character != at.game.focus.get(at.seat.id)]:
            yield cls(others[0]).offer("Act for a character", character=who(at, "Who", others))
