"""Body Hits: damage, unconsciousness, aid and death."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta

from tablelog_domain.games.in_nomine import legacy
from tablelog_domain.games.in_nomine.data.songs import MINUTE
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.pending import Cover
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import Condition, Level, Near, Words
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.disturbance import disturb, what_holds, with_near
from tablelog_domain.games.in_nomine.rules.figures import LOWEST_HITS, full_hits
from tablelog_domain.games.in_nomine.rules.guards import require_in_sight
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.offering import character_input, words_input
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, CharacterEvent, instruct, quoting
from tablelog_domain.games.in_nomine.rules.songs import zones
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import IntegerInput, deliberate
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.refusals import CannotAct
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, distinct, minus

RECOVERY = 5 * MINUTE
MAX_DAMAGE = 20
OF_THE_BEING: tuple[Condition, ...] = ("fallen", "trauma")
"""The conditions that a Kyriotate's two hosts share."""
Hits = Annotated[int, Meta(description="Its Hits now. The dead have −1.")]

DamageCause = Literal["light", "bane", "geas", "song"]
_CAUSES: dict[DamageCause, str] = {
    "light": " to a beam of light",
    "bane": " to the bane",
    "geas": " to the Geas",
    "song": " to a Song",
}
_CONDITION_WORDS: dict[Condition, tuple[str, str]] = {
    "unconscious": ("falls unconscious", "comes round"),
    "dead": ("dies", "lives again"),
    "fallen": ("Falls: what follows is for the GMs to say", "is no longer Fallen"),
    "trauma": ("is in Trauma", "is out of Trauma"),
    "in-tether": ("is within a Tether", "is out of the Tether"),
}


class HitsLost(CharacterEvent, AnonymousEvent, tag="hits-lost"):
    """A character is hurt."""

    amount: int
    """The damage that reaches its own Hits."""
    absorbed: int
    """The damage that a Song's armour takes first."""
    hits: Hits
    cause: DamageCause | None = None
    """What hurts it, where no other event says."""
    armour_spent: bool = False
    """Whether this uses up the last of its armour."""

    def apply(self, game: Game) -> Game:
        return game.with_body(self.character, hits=self.hits)

    def describe(self, names: Names) -> str:
        if not self.amount:
            spent = ", and is used up" if self.armour_spent else ""
            return f"{names[self.character]}'s armour takes {counted(self.absorbed, 'Hit')}{spent}."
        armour = f", after armour takes {self.absorbed}" if self.absorbed else ""
        cause, left = _CAUSES[self.cause] if self.cause else "", f", and has {self.hits} left" if self.hits > 0 else ""
        return f"{names[self.character]} loses {counted(self.amount, 'Hit')}{cause}{armour}{left}."


class HitsRestored(CharacterEvent, AnonymousEvent, tag="hits-restored"):
    """A character regains Hits: by Healing, a new session or a new vessel."""

    hits: Hits

    def apply(self, game: Game) -> Game:
        return game.with_body(self.character, hits=self.hits)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} now has {counted(max(0, self.hits), 'Hit')}."


class _ConditionChanged(CharacterEvent, AnonymousEvent):
    condition: Condition
    of_the_being: bool | None = None
    """Whether the dossier has it in `being`, not `body`. Null in entries written before this was recorded."""

    def _record(self, game: Game, change: Callable[[tuple[Condition, ...]], tuple[Condition, ...]]) -> Game:
        if legacy.is_of_the_being(self.condition) if self.of_the_being is None else self.of_the_being:
            return game.with_being(self.character, conditions=change(game.being_of(self.character).conditions))
        return game.with_body(self.character, conditions=change(game.bodies[self.character].conditions))


class ConditionGained(_ConditionChanged, tag="condition-gained"):
    """A character gains a condition: it falls unconscious or dies, say."""

    def apply(self, game: Game) -> Game:
        return self._record(game, lambda had: distinct((*had, self.condition)))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} {_CONDITION_WORDS[self.condition][0]}."


class ConditionLost(_ConditionChanged, tag="condition-lost"):
    """A character loses a condition."""

    def apply(self, game: Game) -> Game:
        return self._record(game, lambda had: minus(had, self.condition))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} {_CONDITION_WORDS[self.condition][1]}."


def set_condition(game: Game, character: str, condition: Condition, value: bool) -> Events:
    person = game.person(character)
    if person.has(condition) != value:
        change = ConditionGained if value else ConditionLost
        yield change(character, condition, condition in OF_THE_BEING).shown_to(person.audience)


def follow_hits(turn: Turn[Game], character: str) -> Events:
    """Set the conditions that follow from a change of Hits."""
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


def wound(turn: Turn[Game], character: str, damage: int, cause: DamageCause | None = None) -> Events:
    person = turn.game.person(character)
    if person.has("dead") or not damage:
        return
    armour = person.effect("armoured")
    absorbed = min(damage, armour.power) if armour else 0
    hits = max(LOWEST_HITS, person.body.hits - damage + absorbed)
    spent = armour is not None and 0 < armour.power <= damage
    yield HitsLost(character, damage - absorbed, absorbed, hits, cause, spent).shown_to(person.audience)
    if armour and absorbed:
        yield from effects.change(turn.game, character, armour, power=armour.power - absorbed)
    if damage > absorbed:
        yield from follow_hits(turn, character)


def restore(turn: Turn[Game], character: str, hits: int) -> Events:
    person = turn.game.person(character)
    if (hits := min(hits, full_hits(turn.game, person))) != person.body.hits:
        yield HitsRestored(character, hits).shown_to(person.audience)
        yield from follow_hits(turn, character)


def sound_violence(turn: Turn[Game], attacker: Person, victim: Person, damage: int, cover: Cover) -> Events:
    """The noise of a wound that has just been dealt. `victim` is as it was before."""
    if damage and attacker.sheet.is_celestial:
        killed = not victim.has("dead") and turn.game.person(victim.id).has("dead")
        level: Level = "raucous" if killed and victim.is_human else "loud" if killed or damage > 1 else "audible"
        yield from disturb(turn, attacker, "destruction", level, cover)


class DamageAccepted(CharacterEvent, tag="damage-accepted"):
    """A character takes damage that no contest dealt."""

    amount: int
    """How many Hits."""
    text: Words
    shielded: bool
    """Whether a Corporeal shield stops it."""
    by: CharacterId | None = None
    """Who is agreed to have dealt it."""

    def describe(self, names: Names) -> str:
        fate = "is shielded from harm" if self.shielded else "comes to harm"
        hands = f" at the hands of {names[self.by]}" if self.by else ""
        return quoting(f"{names[self.character]} {fate}{hands}", self.text)


class TakeDamage(CharacterCommand, tag="take-damage"):
    """Lose Hits to a fall, a trap, or a fight whose outcome the players simply agree on."""

    topic = "Harm"
    when = "present"

    amount: Annotated[int, Meta(ge=1, le=MAX_DAMAGE)] = 1
    """How many Hits."""
    text: Words = ""
    """What does the damage."""
    by: CharacterId | None = None
    """Someone in sight who is agreed to have dealt it. They are told, and a celestial's blow is a Disturbance."""
    near: Near = ()
    role: Name | None = None
    """A Role of theirs that covers the deed. Their sheet is secret, so one that they lack is passed over."""
    artifact: Name | None = None
    """A Corporeal Artifact of theirs that was used. One that they lack is passed over."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        if person.has("dead"):
            raise CannotAct(f"{person.name} is dead.")
        require_in_sight(at, person, *filter(None, (self.by, *self.near)))

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        shielded = is_shielded(turn.game, person.id)
        damage = 0 if shielded else self.amount
        yield DamageAccepted(person.id, self.amount, self.text, shielded, self.by).shown_to(person.audience)
        yield from wound(turn, person.id, damage)
        if self.by:
            word = f"{person.name} puts {counted(self.amount, 'Hit')} of agreed damage down to you."
            yield from instruct(turn.game, self.by, word)
            dealer = turn.game.person(self.by)
            cover = what_holds(turn.game, dealer, Cover(distinct(self.near), self.role, self.artifact))
            yield from sound_violence(turn, dealer, person, damage, with_near(cover, person.id))

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        hits = deliberate(
            IntegerInput(f"Hits (you have {person.body.hits})", 1, min(MAX_DAMAGE, max(4, person.body.hits + 1)))
        )
        dealer = (
            {"by": character_input(at, "Dealt by", (None, *company))} if (company := at.game.company(person)) else {}
        )
        yield cls(person.id).offer("Take agreed damage", amount=hits, text=words_input("From what"), **dealer)


class AidGiven(CharacterEvent, tag="aid-given"):
    """A character tends another."""

    target: CharacterId
    helps: bool
    """Whether the target was unconscious and untended, and so will wake in five minutes."""

    def describe(self, names: Names) -> str:
        result = "who should come round in five minutes" if self.helps else "which changes nothing"
        return f"{names[self.character]} tends {names[self.target]}, {result}."


class GiveAid(CharacterCommand, tag="give-aid"):
    """Tend someone who is unconscious. They wake five minutes later, still at 0 Hits."""

    topic = "Harm"

    target: CharacterId

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_in_sight(at, person, self.target)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        patient = turn.game.person(self.target)
        helps = patient.has("unconscious") and not patient.has("dead") and not patient.effect("waking")
        yield AidGiven(person.id, self.target, helps).shown_to(person.audience)
        if helps:
            yield from effects.begin(turn, self.target, "waking", "Lie still until then.", RECOVERY)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if company := at.game.company(person):
            yield cls(person.id, company[0]).offer("Give aid", target=character_input(at, "To whom", company))
