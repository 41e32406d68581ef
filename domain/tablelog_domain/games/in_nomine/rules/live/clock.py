"""The game clock, and what happens as effects run out."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.in_nomine.data.songs import HOUR, MINUTE, song_name
from tablelog_domain.games.in_nomine.model.characters import Effect
from tablelog_domain.games.in_nomine.model.state import Game, GameClock
from tablelog_domain.games.in_nomine.model.terms import GameTime
from tablelog_domain.games.in_nomine.rules.combat import harm
from tablelog_domain.games.in_nomine.rules.disturbance import finish
from tablelog_domain.games.in_nomine.rules.figures import full_hits
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.live.effects import SECOND, deadline, reading, span
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import IntegerInput
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import NoSession, NothingChanges, OutOfRange, Refusal
from tablelog_domain.kernel.turn import Situation, Turn

MAX_ADVANCE = 24 * HOUR
END_OF_TIME = 10**12


class ManualClock(Refusal):
    """The house rules say that the clock moves only by `advance-clock`."""


class ClockStarted(PublicEvent, tag="clock-started"):
    """The game clock starts to run in real time."""

    retractable = True
    bookkeeping = True

    since: datetime
    """When, in UTC."""

    def apply(self, game: Game) -> Game:
        return replace(game, clock=GameClock(game.clock.elapsed, self.since))

    def describe(self, names: Names) -> str:
        return "The clock runs."


class ClockPaused(PublicEvent, tag="clock-paused"):
    """The game clock stops: at a GM's word, or after a rewind, a fork or an import."""

    retractable = True
    bookkeeping = True

    elapsed: GameTime

    def apply(self, game: Game) -> Game:
        return replace(game, clock=GameClock(self.elapsed))

    def describe(self, names: Names) -> str:
        seconds = self.elapsed // SECOND
        return f"The clock stops, after {span(seconds)} of play." if seconds else "The clock stops."


class ClockAdvanced(PublicEvent, tag="clock-advanced"):
    """A GM moves the game clock on."""

    seconds: int
    """By how much."""

    def apply(self, game: Game) -> Game:
        return replace(game, clock=replace(game.clock, elapsed=game.clock.elapsed + self.seconds * 1_000))

    def describe(self, names: Names) -> str:
        return f"Time moves on by {span(self.seconds)}."


def _next_to_end(game: Game) -> tuple[int, str, Effect] | None:
    first = None
    for character, body in game.bodies.items():
        for effect in body.effects:
            if effect.ends is not None and (first is None or effect.ends < first[0]):
                first = effect.ends, character, effect
    return first


def running(game: Game) -> bool:
    return game.clock.since is not None


def due(game: Game) -> datetime | None:
    first = _next_to_end(game) if running(game) else None
    return deadline(game.clock, first[0]) if first else None


def expire(turn: Turn[Game]) -> Events:
    """End all that has run out, in the order in which it did, however long ago."""
    now = reading(turn.game.clock, turn.now)
    while (first := _next_to_end(turn.game)) and first[0] <= now:
        ends, character, effect = first
        if effect.kind == "exposed":
            yield from effects.change(turn.game, character, effect, ends=ends + MINUTE * SECOND)
            yield from _suffer_exposure(turn, character)
        else:
            yield from finish(turn, character, effect)
            yield from _follow(turn, character, effect)


def _suffer_exposure(turn: Turn[Game], character: str) -> Events:
    person = turn.game.person(character)
    if person.body.room is None or person.has("dead") or not person.sheet.discord("vulnerable"):
        yield from effects.drop(turn.game, character, "exposed")
    elif person.suffers("vulnerable") and not harm.is_shielded(turn.game, character):
        yield from harm.wound(turn, character, 1, "bane")


def _follow(turn: Turn[Game], character: str, effect: Effect) -> Events:
    if effect.kind == "invoking" and effect.song:
        text = f"Sing {effect.own_song or song_name(effect.song)} next, for 1 more Force."
        yield from effects.begin(turn, character, "invoked", text, song=effect.song, own_song=effect.own_song)
    elif effect.kind == "waking":
        yield from harm.set_condition(turn.game, character, "unconscious", False)
    elif effect.kind == "returning":
        yield from harm.restore(turn, character, max(1, full_hits(turn.game, turn.game.person(character)) // 2))


def start(turn: Turn[Game]) -> Events:
    if turn.game.options.clock == "real":
        yield ClockStarted(turn.now)


def stop(turn: Turn[Game], moment: datetime) -> Events:
    if running(turn.game):
        yield ClockPaused(reading(turn.game.clock, moment))


def pause(turn: Turn[Game], moment: datetime) -> Events:
    yield from stop(turn, moment)
    yield from expire(turn)


class PauseClock(Command, tag="pause-clock"):
    """Stop the game clock, and with it every duration. Play may go on meanwhile."""

    senders = GM_ONLY

    def check(self, at: Situation[Game]) -> None:
        if not running(at.game):
            raise NothingChanges("The clock is not running.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield from stop(turn, turn.now)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls().offer("Pause the clock")


class ResumeClock(Command, tag="resume-clock"):
    """Set the game clock running again. Every deadline moves on by the length of the pause."""

    senders = GM_ONLY

    def check(self, at: Situation[Game]) -> None:
        if not at.game.in_session:
            raise NoSession
        if at.game.options.clock == "manual":
            raise ManualClock
        if running(at.game):
            raise NothingChanges("The clock is running.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield from start(turn)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls().offer("Resume the clock")


class AdvanceClock(Command, tag="advance-clock"):
    """Move the game clock on, whether it runs or not. What runs out meanwhile ends in the same entry."""

    senders = GM_ONLY

    seconds: Annotated[int, Meta(ge=1, le=MAX_ADVANCE)]
    """By how much."""

    def check(self, at: Situation[Game]) -> None:
        if not at.game.in_session:
            raise NoSession
        if at.game.clock.elapsed > END_OF_TIME:
            raise OutOfRange("The clock goes no further in one session.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield ClockAdvanced(self.seconds)
        yield from expire(turn)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls(MINUTE).offer("Advance the clock", seconds=IntegerInput("Seconds", 1, HOUR))
