"""Hits: losing them, falling, being tended, dying."""

from typing import Annotated

from msgspec import Meta

from tablelog_domain.games.in_nomine.data.songs import MINUTE
from tablelog_domain.games.in_nomine.model.characters import OF_THE_SOUL, Person, max_hits
from tablelog_domain.games.in_nomine.model.pending import Cover
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import Condition, Level, Words, words_input
from tablelog_domain.games.in_nomine.rules.acting import Deed, require_in_sight, who
from tablelog_domain.games.in_nomine.rules.disturbance import disturb
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.secrecy import Unsigned, quoting
from tablelog_domain.games.in_nomine.rules.songs import zones
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.inputs import IntegerInput
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.refusals import CannotAct
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct, minus

RECOVERY = 5 * MINUTE
LOWEST_HITS = -1
MAX_DAMAGE = 20
Hits = Annotated[int, Meta(description="Its Hits now. The dead have −1.")]

_NEWS: dict[Condition, tuple[str, str]] = {
    "unconscious": ("falls unconscious", "comes round"),
    "dead": ("dies", "lives again"),
    "fallen": ("Falls: what follows is for the GMs to say", "is no longer Fallen"),
    "trauma": ("is in Trauma", "is out of Trauma"),
    "in-tether": ("is within a Tether", "is out of the Tether"),
}


class HitsLost(Unsigned, tag="hits-lost"):
    """A character is hurt."""

    character: CharacterId
    amount: int
    """The damage that reaches its own Hits."""
    absorbed: int
    """The damage that a Song's armour takes first."""
    hits: Hits

    def apply(self, game: Game) -> Game:
        return game.with_body(self.character, hits=self.hits)

    def describe(self, names: Names) -> str:
        if not self.amount:
            return f"{names[self.character]}'s armour takes {counted(self.absorbed, 'Hit')}."
        armour = f", after armour takes {self.absorbed}" if self.absorbed else ""
        return f"{names[self.character]} loses {counted(self.amount, 'Hit')}{armour}."


class HitsRestored(Unsigned, tag="hits-restored"):
    """A character's Hits are made good: by Healing, a new session or a new vessel."""

    character: CharacterId
    hits: Hits

    def apply(self, game: Game) -> Game:
        return game.with_body(self.character, hits=self.hits)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} now has {counted(max(0, self.hits), 'Hit')}."


def _with_conditions(game: Game, character: str, condition: Condition, value: bool) -> Game:
    def changed(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
        return distinct((*conditions, condition)) if value else minus(conditions, condition)

    if condition in OF_THE_SOUL:
        return game.with_being(character, conditions=changed(game.being_of(character).conditions))
    return game.with_body(character, conditions=changed(game.bodies[character].conditions))


class ConditionGained(Unsigned, tag="condition-gained"):
    """A character enters a state."""

    character: CharacterId
    condition: Condition

    def apply(self, game: Game) -> Game:
        return _with_conditions(game, self.character, self.condition, True)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} {_NEWS[self.condition][0]}."


class ConditionLost(Unsigned, tag="condition-lost"):
    """A character leaves a state."""

    character: CharacterId
    condition: Condition

    def apply(self, game: Game) -> Game:
        return _with_conditions(game, self.character, self.condition, False)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} {_NEWS[self.condition][1]}."


def full_hits(game: Game, person: Person) -> int:
    """The most that it can heal to, given the damage of a Geas."""
    return max(LOWEST_HITS, max_hits(person.sheet, game.options.plane) - person.being.geas_damage)


def set_condition(game: Game, character: str, condition: Condition, value: bool) -> Events:
    person = game.person(character)
    if person.has(condition) != value:
        yield (ConditionGained if value else ConditionLost)(character, condition).shown_to(person.eyes)


def follow_hits(turn: Turn[Game], character: str) -> Events:
    """Fall, die, wake or rise, as Hits that have just changed require."""
    person = turn.game.person(character)
    hits = person.body.hits
    yield from effects.drop(turn.game, character, "waking", "returning")
    yield from set_condition(turn.game, character, "dead", hits < 0)
    if hits >= 0:
        yield from set_condition(turn.game, character, "unconscious", hits == 0)
    if hits <= 0:
        yield from effects.interrupt(turn.game, character)
    if hits < 0:
        yield from effects.drop(turn.game, character, "exposed")
        if person.sheet.choir == "malakite" and turn.game.options.malakim_return and turn.game.in_session:
            yield from effects.begin(turn, character, "returning", "Stay out of play until then.", RECOVERY)


def is_shielded(game: Game, character: str) -> bool:
    return bool(zones.around(game, "corporeal-shields", character))


def wound(turn: Turn[Game], character: str, damage: int) -> Events:
    person = turn.game.person(character)
    if person.has("dead") or not damage:
        return
    armour = person.effect("armoured")
    absorbed = min(damage, armour.power) if armour else 0
    hits = max(LOWEST_HITS, person.body.hits - damage + absorbed)
    yield HitsLost(character, damage - absorbed, absorbed, hits).shown_to(person.eyes)
    if armour and absorbed:
        yield from effects.change(turn.game, character, armour, power=armour.power - absorbed)
    if damage > absorbed:
        yield from follow_hits(turn, character)


def restore(turn: Turn[Game], character: str, hits: int) -> Events:
    person = turn.game.person(character)
    if (hits := min(hits, full_hits(turn.game, person))) != person.body.hits:
        yield HitsRestored(character, hits).shown_to(person.eyes)
        yield from follow_hits(turn, character)


def sound_violence(turn: Turn[Game], attacker: Person, victim: Person, damage: int, cover: Cover) -> Events:
    """The noise of a wound that has just been dealt. `victim` is as it was before."""
    if damage and attacker.sheet.is_celestial:
        killed = not victim.has("dead") and turn.game.person(victim.id).has("dead")
        level: Level = "raucous" if killed and victim.is_human else "loud" if killed or damage > 1 else "audible"
        yield from disturb(turn, attacker, "destruction", level, cover)


class DamageAccepted(AddressedEvent, tag="damage-accepted"):
    """A character takes damage that no contest dealt."""

    character: CharacterId
    amount: int
    """How many Hits."""
    text: Words
    shielded: bool
    """Whether a Corporeal shield stops it."""

    def describe(self, names: Names) -> str:
        fate = "is shielded from harm" if self.shielded else "comes to harm"
        return quoting(f"{names[self.character]} {fate}", self.text)


class TakeDamage(Deed, tag="take-damage"):
    """Lose Hits to a fall, a trap, or a fight whose outcome the players simply agree on."""

    when = "present"

    amount: Annotated[int, Meta(ge=1, le=MAX_DAMAGE)] = 1
    """How many Hits."""
    text: Words = ""
    """What does the damage."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        if person.has("dead"):
            raise CannotAct(f"{person.name} is dead.")

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        shielded = is_shielded(turn.game, person.id)
        yield DamageAccepted(person.id, self.amount, self.text, shielded).shown_to(person.eyes)
        yield from wound(turn, person.id, 0 if shielded else self.amount)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        hits = IntegerInput("Hits", 1, min(MAX_DAMAGE, max(4, person.body.hits + 1)))
        yield cls(person.id).offer("Take agreed damage", amount=hits, text=words_input("From what"))


class AidGiven(AddressedEvent, tag="aid-given"):
    """A character tends another."""

    character: CharacterId
    target: CharacterId
    helps: bool
    """Whether the target was unconscious and untended, and so will wake in five minutes."""

    def describe(self, names: Names) -> str:
        result = "who should come round in five minutes" if self.helps else "which changes nothing"
        return f"{names[self.character]} tends {names[self.target]}, {result}."


class GiveAid(Deed, tag="give-aid"):
    """Tend someone who is unconscious. They wake five minutes later, still at 0 Hits."""

    target: CharacterId

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_in_sight(at, person, self.target)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        patient = turn.game.person(self.target)
        helps = patient.has("unconscious") and not patient.has("dead") and not patient.effect("waking")
        yield AidGiven(person.id, self.target, helps).shown_to(person.eyes)
        if helps:
            yield from effects.begin(turn, self.target, "waking", "Lie still until then.", RECOVERY)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if company := at.game.company(person):
            yield cls(person.id, company[0]).offer("Give aid", target=who(at, "To whom", company))
