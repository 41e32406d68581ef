"""Dissonance and Falling, and the Discords that have an effect during a session."""

from typing import Annotated, Literal

from msgspec import Meta

from tablelog_domain.games.in_nomine import legacy
from tablelog_domain.games.in_nomine.data.songs import MINUTE
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import Which, Words, caption
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.combat import harm
from tablelog_domain.games.in_nomine.rules.figures import total_dissonance
from tablelog_domain.games.in_nomine.rules.guards import require_celestial, require_discord
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.offering import character_input, words_input
from tablelog_domain.games.in_nomine.rules.secrecy import CharacterEvent, quoting
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import IntegerInput
from tablelog_domain.kernel.prose import Names, counted, listed
from tablelog_domain.kernel.refusals import CannotAct, NothingChanges
from tablelog_domain.kernel.turn import Situation, Turn

MAX_DISSONANCE = 99
_FALL = "It adds Dissonance. With more than its Celestial Forces, a celestial Falls."
MAX_AT_ONCE = 5
Duty = Annotated[Literal["need", "geas"], Meta(description="The Discord that is satisfied.")]


def fall_if_due(game: Game, character: str) -> Events:
    person = game.person(character)
    if person.sheet.is_celestial and total_dissonance(person) > person.sheet.forces.celestial:
        yield from harm.set_condition(game, character, "fallen", True)


class DissonanceGained(CharacterEvent, tag="dissonance-gained"):
    """A celestial acts against its nature. Only its players and the GMs see this."""

    amount: int
    """How many points."""
    dissonance: int
    """Its Dissonance now, apart from a permanent point."""
    text: Words

    def apply(self, game: Game) -> Game:
        return game.with_being(self.character, dissonance=self.dissonance)

    def describe(self, names: Names) -> str:
        return quoting(f"{names[self.character]} gains {counted(self.amount, 'point')} of Dissonance", self.text)


def _gain(turn: Turn[Game], person: Person, amount: int, text: str) -> Events:
    dissonance = min(MAX_DISSONANCE, person.being.dissonance + amount)
    yield DissonanceGained(person.id, amount, dissonance, text).shown_to(person.audience)
    yield from fall_if_due(turn.game, person.id)


class GainDissonance(CharacterCommand, tag="gain-dissonance"):
    """Report an act against your nature, or as a GM punish it. More Dissonance than Celestial Forces is a Fall."""

    topic = "Flaws"
    when = "always"
    interrupts = False

    amount: Annotated[int, Meta(ge=1, le=MAX_AT_ONCE)] = 1
    """How many points. A GM may give more for an act that was hidden."""
    text: Words = ""
    """The act."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_celestial(person)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        yield from _gain(turn, person, self.amount, self.text)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        yield cls(person.id).offer("Own up to Dissonance", text=words_input("The act")).with_warning(_FALL)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if not at.is_gm:
            yield from super().offers(at)
        elif celestials := [person.id for person in at.game.people if person.sheet.is_celestial]:
            action = cls(celestials[0]).offer(
                "Award Dissonance",
                character=character_input(at, "To whom", celestials),
                amount=IntegerInput("Points", 1, MAX_AT_ONCE),
                text=words_input("The act"),
            )
            yield action.with_warning(_FALL)


class DamageBinding(CharacterCommand, tag="damage-binding"):
    """Report that the object which a celestial is Bound to has been damaged. It gains a point of Dissonance."""

    topic = "Flaws"
    when = "always"
    interrupts = False

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_discord(person, "bound")
        require_celestial(person)
        if not person.suffers("bound"):
            raise NothingChanges("A Song of Harmony stills that Discord.")

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        yield from _gain(turn, person, 1, "The object that binds it is damaged.")

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if person.sheet.discord("bound"):
            yield cls(person.id).offer("Report damage to the object that binds you").with_warning(_FALL)


class Expose(CharacterCommand, tag="expose"):
    """Report that a Vulnerable character touches the substance. It loses a Hit each minute, until `end-effect`."""

    topic = "Flaws"
    when = "present"
    interrupts = False

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_discord(person, "vulnerable")
        if person.has("dead"):
            raise CannotAct(f"{person.name} is dead.")
        if person.effect("exposed"):
            raise NothingChanges(f"{person.name} is exposed already.")

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        first_hit = effects.reading(turn.game.clock, turn.now) + MINUTE * effects.SECOND
        yield from effects.take_up(turn, person, "exposed", "You lose a Hit each minute.", ends=first_hit)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if banes := person.sheet.discords_of("vulnerable"):
            named = listed((bane.detail for bane in banes if bane.detail), "or")
            action = cls(person.id).offer(f"Report exposure to your bane{f': {named}' if named else ''}")
            yield action.with_warning("You lose a Hit each minute, until you get clear.")


class DutyFulfilled(CharacterEvent, tag="duty-fulfilled"):
    """A Need is met for this session, or a Geas is completed for good."""

    retractable = True

    discord: Duty
    geas_damage: int | None = None
    """The Hits that a Geas still keeps from healing. Null in entries written before this was recorded."""
    which: Words = ""
    """Its `detail`, if the character has several of that kind."""
    remaining: int = 0
    """How many others of that kind are still unfulfilled."""

    def apply(self, game: Game) -> Game:
        being = game.being_of(self.character)
        every, some = ("need_met", "needs_met") if self.discord == "need" else ("geas_done", "geases_done")
        done = {some: (*getattr(being, some), self.which) if self.remaining else (), every: not self.remaining}
        damage = legacy.geas_damage_after(being, self.discord) if self.geas_damage is None else self.geas_damage
        shares = being.geas_shares
        if self.discord == "geas":
            shares = tuple([share for share in shares if self.remaining and share.detail != self.which])
        return game.with_being(self.character, geas_damage=damage, geas_shares=shares, **done)

    def describe(self, names: Names) -> str:
        deed = "meets the Need" if self.discord == "need" else "completes the Geas"
        return quoting(f"{names[self.character]} {deed}", self.which)


class Fulfil(CharacterCommand, tag="fulfil"):
    """Report that a Need is met in this session, or that a Geas is complete, so that its damage can heal."""

    topic = "Flaws"
    when = "session"
    interrupts = False

    discord: Duty
    which: Which = ""

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_discord(person, self.discord, self.which)
        if not person.unfulfilled(self.discord, self.which):
            raise NothingChanges(f"That {caption(self.discord)} is fulfilled already.")

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        being, duty = person.being, person.unfulfilled(self.discord, self.which)[0]
        undone, damage = len(person.unfulfilled(self.discord)), being.geas_damage
        if self.discord == "geas":
            unclaimed = max(0, damage - sum(share.hits for share in being.geas_shares))
            damage = max(0, damage - being.damage_by(duty.particular) - unclaimed // undone)
        yield DutyFulfilled(person.id, self.discord, damage, person.which(duty), undone - 1).shown_to(person.audience)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        labels: dict[Duty, str] = {"need": "Report your Need met", "geas": "Report your Geas complete"}
        for duty, label in labels.items():
            for which in map(person.which, person.unfulfilled(duty)):
                yield cls(person.id, duty, which).offer(f"{label}: {which}" if which else label)
