"""Effects that hold for a while, and the readings of the game clock that they end by."""

from datetime import datetime, timedelta
from typing import Any

from msgspec.structs import asdict, replace

from tablelog_domain.games.in_nomine.model.characters import Effect, Person
from tablelog_domain.games.in_nomine.model.state import Game, GameClock
from tablelog_domain.games.in_nomine.model.terms import EffectId, EffectKind
from tablelog_domain.games.in_nomine.rules.secrecy import Unsigned, private_id
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.prose import Names, counted, listed, sentence
from tablelog_domain.kernel.turn import Turn
from tablelog_domain.kernel.values import CharacterId, without

MAX_EFFECTS = 40
"""With this many, a character takes on no more of its own accord."""
MAX_SUFFERED = 2 * MAX_EFFECTS
"""Others' Songs take hold up to this many, so that nobody grows immune by piling up effects."""
SECOND = 1_000
_TICK = timedelta(milliseconds=1)

# What follows "is" in a sentence, and what the effect does.
EFFECTS: dict[EffectKind, tuple[str, str]] = {
    "weakened": ("weakened", "One Force is lower by `power`."),
    "armoured": ("armoured", "`power` extra Hits are lost before any other."),
    "invisible": ("invisible", "Left out of the room's company. Ethereal Forces above `power` sense a presence."),
    "shapechanged": ("in another shape", "Played out."),
    "in-love": ("in love", "Played out."),
    "terrified": ("terrified", "Played out."),
    "fainted": ("in a dead faint", "Cannot act, bid or hear."),
    "frozen": ("frozen", "Cannot act or dodge."),
    "subdued": ("subdued", "Cannot be violent without Celestial Forces above `power`. Can be resisted."),
    "soothed": ("eased of a Discord", "One Discord has no effect."),
    "glowing": ("a source of light", "Can be switched off and on."),
    "illusion": ("holding up an illusion", "It deceives those who were in range."),
    "deceived": ("under an illusion", "Played out. Can be resisted."),
    "dazzled": ("dazzled", "1 Force less in a fight, and in tasks that use sight."),
    "flying": ("able to fly", "Can escape."),
    "telekinetic": ("telekinetic", "Can lift `power` pounds."),
    "numinous": ("armed with Numinous Corpus", "1 more Force and Hit in an attack. Can be switched off and on."),
    "shielding": ("holding up a shield", "A Song of Shields stands."),
    "stunned": ("stunned", "Cannot act or dodge. Can be resisted."),
    "thundering": ("drowning out other noise", "No Disturbance is heard from where the Thunder fell."),
    "all-tongues": ("fluent in every language", "Played out."),
    "telepathic": ("telepathic", "Can send thoughts."),
    "mind-touched": ("in touch with another mind", "Can answer thoughts. Can be resisted."),
    "mind-closed": ("closed to telepathy", "Thoughts sent with a Force of `power` or less do not arrive."),
    "attuned": ("attuned by a Song", "Can trace its subject."),
    "guarding": ("attuned as a guardian", "A use of a Cherub's resonance traces its subject."),
    "quickened": ("quickened", "`power` more Corporeal Forces for the next task or dodge."),
    "invoking": ("invoking a Song", "Any other deed breaks it off."),
    "invoked": ("poised to sing", "The Song has 1 more Force, if it is the next deed."),
    "exposed": ("exposed to a bane", "A Hit is lost each minute."),
    "waking": ("being tended", "Wakes when it ends."),
    "returning": ("awaiting a new vessel", "A dead Malakite is back when it ends."),
    "possessed": ("possessed", "Played out."),
}
_ENDINGS: dict[EffectKind, str] = {
    "weakened": "{} recovers from a Song's weakening.",
    "armoured": "{}'s armour fades.",
    "invisible": "{} can be seen again.",
    "shapechanged": "{} slips back into the old shape.",
    "fainted": "{}'s faint passes.",
    "frozen": "{} thaws.",
    "soothed": "{}'s Discord stirs again.",
    "glowing": "{}'s light dies.",
    "illusion": "{}'s illusion melts away.",
    "shielding": "{}'s shield falls.",
    "thundering": "The last echo of {}'s Thunder dies away.",
    "mind-touched": "The voice in {}'s mind falls silent.",
    "guarding": "{} lets an attunement go.",
    "quickened": "{}'s burst of speed is spent.",
    "invoking": "{} stops invoking.",
    "invoked": "{}'s invocation is spent.",
    "exposed": "{} is clear of the bane.",
    "waking": "The tending of {} is over.",
}


def ending(kind: EffectKind, name: str) -> str:
    return _ENDINGS[kind].format(name) if kind in _ENDINGS else f"{name} is no longer {EFFECTS[kind][0]}."


def reading(clock: GameClock, now: datetime) -> int:
    return clock.elapsed if clock.since is None else clock.elapsed + (now - clock.since) // _TICK


def deadline(clock: GameClock, ends: int | None) -> datetime | None:
    return None if ends is None or clock.since is None else clock.since + (ends - clock.elapsed) * _TICK


def span(seconds: int) -> str:
    parts = ((seconds // 3_600, "hour"), (seconds // 60 % 60, "minute"), (seconds % 60, "second"))
    return listed(counted(count, unit) for count, unit in parts if count) or "no time"


def with_effect(game: Game, character: str, effect: str, **changes: Any) -> Game:
    effects = [replace(old, **changes) if old.id == effect else old for old in game.bodies[character].effects]
    return game.with_body(character, effects=tuple(effects))


def without_effect(game: Game, character: str, effect: str) -> Game:
    return game.with_body(character, effects=tuple([old for old in game.bodies[character].effects if old.id != effect]))


class _Beginning(AddressedEvent):
    character: CharacterId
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


class EffectChanged(Unsigned, tag="effect-changed"):
    """An effect goes on, with other figures."""

    bookkeeping = True

    character: CharacterId
    effect: Effect

    def apply(self, game: Game) -> Game:
        return with_effect(game, self.character, self.effect.id, **asdict(self.effect))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is still {EFFECTS[self.effect.kind][0]}."


class EffectEnded(Unsigned, tag="effect-ended"):
    """An effect is over."""

    character: CharacterId
    effect: EffectId
    kind: EffectKind

    def apply(self, game: Game) -> Game:
        game = without_effect(game, self.character, self.effect)
        return replace(game, zones=without(game.zones, self.effect)) if self.effect in game.zones else game

    def describe(self, names: Names) -> str:
        return ending(self.kind, names[self.character])


def _fresh(
    turn: Turn[Game], character: str, kind: EffectKind, text: str, seconds: int | None, figures: dict[str, Any]
) -> Effect:
    # A Song never fails, so even with no Force behind it it lasts a second.
    ends = None if seconds is None else reading(turn.game.clock, turn.now) + max(1, seconds) * SECOND
    return Effect(private_id(turn, "e", character), kind, text, **{"ends": ends, **figures})


def begin(
    turn: Turn[Game], character: str, kind: EffectKind, text: str, seconds: int | None = None, **figures: Any
) -> Events:
    effect = _fresh(turn, character, kind, text, seconds, figures)
    yield EffectBegan(character, effect, seconds).shown_to(turn.game.person(character).eyes)


def take_up(
    turn: Turn[Game], person: Person, kind: EffectKind, text: str, seconds: int | None = None, **figures: Any
) -> Events:
    yield EffectTakenUp(person.id, _fresh(turn, person.id, kind, text, seconds, figures), seconds).shown_to(person.eyes)


def afflict(
    turn: Turn[Game], character: str, kind: EffectKind, text: str, seconds: int | None = None, **figures: Any
) -> Events:
    """Begin an effect on someone else. Their limit is a secret, so at it the effect is lost and not refused."""
    if len(turn.game.bodies[character].effects) < MAX_SUFFERED:
        yield from begin(turn, character, kind, text, seconds, **figures)
        if kind in ("fainted", "frozen", "stunned"):
            yield from interrupt(turn.game, character)


def change(game: Game, character: str, effect: Effect, **changes: Any) -> Events:
    yield EffectChanged(character, replace(effect, **changes)).shown_to(game.person(character).eyes)


def drop(game: Game, character: str, *kinds: EffectKind) -> Events:
    """End a character's effects of some kinds that leave nothing behind."""
    for effect in game.bodies[character].effects:
        if effect.kind in kinds:
            yield from end(game, character, effect)


def interrupt(game: Game, character: str) -> Events:
    return drop(game, character, "invoking", "invoked")


def end(game: Game, character: str, effect: Effect) -> Events:
    yield EffectEnded(character, effect.id, effect.kind).shown_to(game.person(character).eyes)
