"""Effects that hold for a while, and the readings of the game clock that they end by."""

from datetime import datetime, timedelta
from typing import Any

from msgspec.structs import asdict, replace

from tablelog_domain.games.in_nomine.data.effect_kinds import EFFECTS, ending
from tablelog_domain.games.in_nomine.model.characters import Effect, Person
from tablelog_domain.games.in_nomine.model.state import Game, GameClock
from tablelog_domain.games.in_nomine.model.terms import EffectId, EffectKind
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, CharacterEvent, private_id
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.prose import Names, counted, listed, sentence
from tablelog_domain.kernel.refusals import TooMany
from tablelog_domain.kernel.turn import Turn

MAX_EFFECTS = 40
"""With this many, a character takes on no more of its own accord."""
MAX_SUFFERED = 2 * MAX_EFFECTS
"""Others' Songs take hold up to this many, so that nobody grows immune by piling up effects."""
SECOND = 1_000
_TICK = timedelta(milliseconds=1)


def reading(clock: GameClock, now: datetime) -> int:
    return clock.elapsed if clock.since is None else clock.elapsed + (now - clock.since) // _TICK


def deadline(clock: GameClock, ends: int | None) -> datetime | None:
    return None if ends is None or clock.since is None else clock.since + (ends - clock.elapsed) * _TICK


def span(seconds: int) -> str:
    parts = ((seconds // 3_600, "hour"), (seconds // 60 % 60, "minute"), (seconds % 60, "second"))
    return listed(counted(count, unit) for count, unit in parts if count) or "no time"


class _Beginning(CharacterEvent):
    effect: Effect
    seconds: int | None
    """How long it lasts on the game clock, if time ends it."""

    def apply(self, game: Game) -> Game:
        return game.with_body(self.character, effects=(*game.bodies[self.character].effects, self.effect))

    def describe(self, names: Names) -> str:
        lasts = f" for {span(self.seconds)}" if self.seconds else ""
        return sentence(f"{names[self.character]} is {EFFECTS[self.effect.kind][0]}{lasts}. {self.effect.text}")


class EffectBegan(_Beginning, tag="effect-began"):
    """An effect takes hold of a character. Its `text` is the player's private instruction."""

    anonymous = True


class EffectTakenUp(_Beginning, tag="effect-taken-up"):
    """A character puts itself under an effect, without a Song: an invocation, an attunement, an exposure."""


class EffectChanged(CharacterEvent, AnonymousEvent, tag="effect-changed"):
    """An effect goes on, with other figures."""

    bookkeeping = True

    effect: Effect

    def apply(self, game: Game) -> Game:
        return game.with_effect(self.character, self.effect.id, **asdict(self.effect))

    def describe(self, names: Names) -> str:
        if self.effect.kind == "armoured":
            return f"{names[self.character]}'s armour has {counted(self.effect.power, 'Hit')} left."
        if self.effect.uses:
            return f"{names[self.character]}'s attunement has {counted(self.effect.uses, 'use')} left."
        return f"{names[self.character]} is still {EFFECTS[self.effect.kind][0]}."


class _Ending(CharacterEvent):
    effect: EffectId
    kind: EffectKind

    def apply(self, game: Game) -> Game:
        return game.without_effects(self.character, self.effect)

    def describe(self, names: Names) -> str:
        return ending(self.kind, names[self.character])


class EffectEnded(_Ending, AnonymousEvent, tag="effect-ended"):
    """An effect is over."""


class EffectGivenUp(_Ending, tag="effect-given-up"):
    """A character ends an effect of its own accord."""


def require_room_for_effects(person: Person) -> None:
    if len(person.body.effects) >= MAX_EFFECTS:
        raise TooMany(f"{person.name} is under {MAX_EFFECTS} effects already.")


def _new_effect(
    turn: Turn[Game], character: str, kind: EffectKind, text: str, seconds: int | None, figures: dict[str, Any]
) -> Effect:
    # A Song never fails, so even with no Force behind it it lasts a second.
    ends = None if seconds is None else reading(turn.game.clock, turn.now) + max(1, seconds) * SECOND
    return Effect(private_id(turn, "e", character), kind, text, **{"ends": ends, **figures})


def begin(
    turn: Turn[Game], character: str, kind: EffectKind, text: str, seconds: int | None = None, **figures: Any
) -> Events:
    effect = _new_effect(turn, character, kind, text, seconds, figures)
    yield EffectBegan(character, effect, seconds).shown_to(turn.game.person(character).audience)


def take_up(
    turn: Turn[Game], person: Person, kind: EffectKind, text: str, seconds: int | None = None, **figures: Any
) -> Events:
    effect = _new_effect(turn, person.id, kind, text, seconds, figures)
    yield EffectTakenUp(person.id, effect, seconds).shown_to(person.audience)


def afflict(
    turn: Turn[Game], character: str, kind: EffectKind, text: str, seconds: int | None = None, **figures: Any
) -> Events:
    """Begin an effect on someone else. Their limit is a secret, so at it the effect is lost and not refused."""
    if len(turn.game.bodies[character].effects) < MAX_SUFFERED:
        yield from begin(turn, character, kind, text, seconds, **figures)
        if kind in ("fainted", "frozen", "stunned"):
            yield from interrupt(turn.game, character)


def change(game: Game, character: str, effect: Effect, **changes: Any) -> Events:
    yield EffectChanged(character, replace(effect, **changes)).shown_to(game.person(character).audience)


def drop(game: Game, character: str, *kinds: EffectKind) -> Events:
    """End a character's effects of some kinds that leave nothing behind."""
    for effect in game.bodies[character].effects:
        if effect.kind in kinds:
            yield from end(game, character, effect)


def interrupt(game: Game, character: str) -> Events:
    return drop(game, character, "invoking", "invoked")


def end(game: Game, character: str, effect: Effect) -> Events:
    yield EffectEnded(character, effect.id, effect.kind).shown_to(game.person(character).audience)
