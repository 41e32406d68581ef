"""Passing, now or in advance."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta

from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.model.terms import GM, HandId, holder_name
from tablelog_domain.games.cthulu.rules.guards import hand_of
from tablelog_domain.kernel import steps
from tablelog_domain.kernel.commands import Actions, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import NothingChanges
from tablelog_domain.kernel.seats import Runner
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct, minus

Span = Literal["card", "action", "round"]
PassOn = Annotated[Span, Meta(description="What not to oppose: this card, or all for the rest of the action or round.")]
SPANS: dict[Span, str] = {"card": "this card", "action": "the rest of the action", "round": "the rest of the round"}


class OppositionPassed(PublicEvent, tag="opposition-passed"):
    """A hand declines to oppose the leading card, or any card for the rest of the action or round."""

    retractable = True
    bookkeeping = True

    hand: HandId
    on: PassOn

    def apply(self, game: Game) -> Game:
        if self.on == "round":
            game = game.with_round(passing=distinct((*game.the_round.passing, self.hand)))
        if game.contest is None or game.contest.stage != "reacting":
            return game
        passing = distinct((*game.contest.passing, self.hand)) if self.on == "action" else game.contest.passing
        return game.with_contest(waiting=minus(game.contest.waiting, self.hand), passing=passing)

    def describe(self, names: Names) -> str:
        return f"{holder_name(names, self.hand)} passes on {SPANS[self.on]}."


class PassingStopped(PublicEvent, tag="passing-stopped"):
    """A hand that passed in advance will be asked again, from the next leading card."""

    retractable = True
    bookkeeping = True

    hand: HandId

    def apply(self, game: Game) -> Game:
        game = game.with_round(passing=minus(game.round.passing, self.hand)) if game.round else game
        return game.with_contest(passing=minus(game.contest.passing, self.hand)) if game.contest else game

    def describe(self, names: Names) -> str:
        return f"{holder_name(names, self.hand)} is ready to oppose again."


class Pass(steps.Pass[Game], tag="pass"):
    """Let the others go first, give up your action, decline to oppose, or call for cards: whichever fits the prompt."""

    answers = ("initiative", "acting", "reacting", "ruling")

    character: CharacterId | None = None
    """Pass on the initiative or the action for this character only. Left out: for all of yours that play waits for."""
    on: PassOn = "card"


Step = steps.Step[Game, Pass]


def runners_of(hands: Iterable[str]) -> tuple[Runner, ...]:
    return tuple([None if hand == GM else hand for hand in hands])


class StopPassing(Command, tag="stop-passing"):
    """Take back a pass on the rest of the action or the round."""

    def check(self, at: Situation[Game]) -> None:
        game = at.game
        if not any(hand_of(at) in scope.passing for scope in (game.round, game.contest) if scope):
            raise NothingChanges("You have not passed in advance.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield PassingStopped(hand_of(turn))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls().offer("Be asked to oppose again")
