"""The start of an hour, and the call for it to turn."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.erzulie import legacy
from tablelog_domain.games.erzulie.model.state import Game, HourCall, Lapse
from tablelog_domain.games.erzulie.model.terms import HOURS
from tablelog_domain.games.erzulie.rules import guards, politics
from tablelog_domain.games.erzulie.rules.passing import Pass, Step
from tablelog_domain.games.erzulie.rules.vignettes import damage
from tablelog_domain.kernel.commands import PLAYERS_ONLY, Actions, Answer, Command
from tablelog_domain.kernel.events import Events, Heading, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import CannotAct, Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId

CLOCK = ("Midnight", "One o'clock", "Two o'clock", "Three o'clock", "Four o'clock", "Five o'clock")
TOLLS = ("twelve times", "once", "twice", "three times", "four times", "five times")


class TooSoon(Refusal):
    """The hour cannot be called yet."""


class _HourChanged(PublicEvent, kw_only=True):
    lapsed: tuple[Lapse, ...] | None = None
    """Who loses unspent favour or successes. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        for lapse in legacy.lapsed(game) if self.lapsed is None else self.lapsed:
            loser = game.characters[lapse.character]
            favour, bonus = loser.favour - lapse.favour, loser.bonus_successes - lapse.bonus_successes
            game = game.with_character(loser.id, favour=favour, bonus_successes=bonus)
        return replace(game, recovering=None)


class HourBegan(_HourChanged, tag="hour-began"):
    """An hour begins. Unspent favour is gone, and the Gambit starts again."""

    hour: int
    """Its number, from 1 at midnight to 6."""
    gambit: int
    """The Gambit now: the number of hours that have passed."""

    def apply(self, game: Game) -> Game:
        return replace(super().apply(game), hour=self.hour, gambit=self.gambit)

    def heading(self) -> Heading:
        return Heading("session", CLOCK[self.hour - 1])

    def describe(self, names: Names) -> str:
        then = "the gates swing open" if self.hour == 1 else f"the Gambit stands at {self.gambit}"
        return f"The bell tolls {TOLLS[self.hour - 1]}, and {then}."


class DawnBroke(_HourChanged, tag="dawn-broke"):
    """Six hours have passed. Unspent favour is gone, and one last vote remains."""

    def heading(self) -> Heading:
        return Heading("session", "Dawn")

    def describe(self, names: Names) -> str:
        return "The sky pales, and the altar still stands."


def unspent(game: Game) -> tuple[Lapse, ...]:
    cast = game.characters.values()
    return tuple([Lapse(c.id, c.favour, c.bonus_successes) for c in cast if c.favour or c.bonus_successes])


def begin_hour(turn: Turn[Game]) -> Events:
    passed, lapsed = turn.game.hours_passed, unspent(turn.game)
    yield DawnBroke(lapsed=lapsed) if passed == HOURS else HourBegan(passed + 1, passed, lapsed=lapsed)
    yield from politics.open_vote(turn.game)


class HourCalled(PublicEvent, tag="hour-called"):
    """A player asks for the hour to turn. The round waits for the others' answers."""

    retractable = True

    character: CharacterId

    def apply(self, game: Game) -> Game:
        game = game.with_round(callers=(*game.the_round.callers, self.character))
        return replace(game, call=HourCall(self.character, (self.character,)))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} calls for the hour to turn."


class CallHour(Command, tag="call-hour"):
    """With no active die, or while Out, ask the other players to turn the hour. Once a round, between moves."""

    senders = PLAYERS_ONLY

    def check(self, at: Situation[Game]) -> None:
        game = at.game
        guards.require_unended(game)
        character = guards.own_character(at)
        if at.steps[0].name not in ("moving", "moving-souls", "moving-horses"):
            raise TooSoon("The hour can be called only between the moves of a round.")
        if character.dice.active and not character.is_out:
            raise CannotAct(f"{character.name} still has an active die.")
        if game.the_round.number == 1 and not game.options.hours_without_rounds:
            raise TooSoon("An hour lasts at least one full round.")
        if character.id in game.the_round.callers:
            raise TooSoon(f"{character.name} has called the hour this round already.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield HourCalled(guards.own_character(turn).id)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls().offer("Call for the hour to turn")


class CallAnswered(PublicEvent, tag="call-answered"):
    """A player answers the call for the hour to turn."""

    retractable = True

    character: CharacterId
    agree: bool | None
    """Null for one who leaves it to the others."""

    def apply(self, game: Game) -> Game:
        field = {True: "agreed", False: "refused", None: "abstained"}[self.agree]
        return replace(game, call=replace(game.the_call, **{field: (*getattr(game.call, field), self.character)}))

    def describe(self, names: Names) -> str:
        answer = {True: "agrees", False: "refuses", None: "leaves it to the others"}[self.agree]
        return f"{names[self.character]} {answer}."


class CallFailed(PublicEvent, tag="call-failed"):
    """The hour does not turn, and the round goes on."""

    refused: tuple[CharacterId, ...]
    """Those who were against it."""

    def apply(self, game: Game) -> Game:
        return replace(game, call=None)

    def describe(self, names: Names) -> str:
        return "The hour goes on."


class HourTurned(PublicEvent, tag="hour-turned"):
    """The hour ends, and what is left of its round with it. Pieces stay where they are."""

    hours_passed: int
    """How many hours have now passed."""
    all_out: bool
    """Whether it turned by itself, because every character was Out."""
    recovering: tuple[CharacterId, ...] | None = None
    """Who may now spend favour, if they have a use for it. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        recovering = legacy.everyone(game) if self.recovering is None else self.recovering
        return replace(game, hours_passed=self.hours_passed, round=None, call=None, recovering=recovering)

    def describe(self, names: Names) -> str:
        cause = "With nobody left standing," if self.all_out else "Far off the drums change:"
        return f"{cause} the hour turns."


def _turn_hour(turn: Turn[Game], all_out: bool) -> Events:
    yield HourTurned(turn.game.hours_passed + 1, all_out, tuple(turn.game.characters))
    for character in turn.game.characters.values():
        if character.is_out:
            yield from damage.rise_again(turn.game, character)


class AllOut(Step):
    """The hour turns by itself when every character is Out."""

    name = "all-out"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        for character in game.characters.values():
            if not character.is_out:
                return ()
        return [cls(game.prompt, ())] if game.round else ()

    def follow(self, turn: Turn[Game]) -> Events:
        return _turn_hour(turn, all_out=True)


def _carries(game: Game, ayes: int, noes: int) -> bool:
    return ayes > noes and (game.options.majority_turns_hour or not noes)


class Calling(Step):
    """The other players answer a call for the hour to turn, until the answers still missing cannot change it."""

    name, label, pass_label = "calling", "Vote on turning the hour", "Leave it to the others"
    orders, order_label = ("never",), "Voting on turning the hour"
    ordered_by = PLAYERS_ONLY

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if not (call := game.call):
            return ()
        answered = call.agreed + call.refused + call.abstained
        silent = [character for character in game.characters.values() if character.id not in answered]
        ayes, noes = len(call.agreed), len(call.refused)
        certain = _carries(game, ayes + len(silent), noes) == _carries(game, ayes, noes + len(silent))
        return [cls.for_characters(game, [] if certain else silent)]

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield CallAnswered(guards.own_character(turn).id, None)

    def follow(self, turn: Turn[Game]) -> Events:
        call = turn.game.the_call
        if _carries(turn.game, len(call.agreed), len(call.refused)):
            yield from _turn_hour(turn, all_out=False)
        else:
            yield CallFailed(call.refused)


class AnswerCall(Answer, tag="answer-call"):
    """Say whether the hour should turn. One refusal stops it, unless the table plays by majority."""

    senders = PLAYERS_ONLY
    answers = ("calling",)

    agree: bool = True
    """Whether you want it to turn."""

    def decide(self, turn: Turn[Game]) -> Events:
        yield CallAnswered(guards.own_character(turn).id, self.agree)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Calling.answerable(at):
            yield cls(step.prompt).offer("Answer the call", agree=deliberate(choice("Turn the hour?", (True, False))))
