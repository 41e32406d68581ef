"""Passing: on the initiative, on one's action, or on opposing."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.model.terms import HandId
from tablelog_domain.games.cthulu.rules import guards as phases
from tablelog_domain.games.cthulu.rules import hands
from tablelog_domain.games.cthulu.rules.initiative import InitiativeYielded
from tablelog_domain.kernel.commands import Actions, Answer, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import MustAnswer, NothingChanges
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct, minus

Span = Literal["card", "action", "round"]
PassOn = Annotated[Span, Meta(description="What not to oppose: this card, or all for the rest of the action or round.")]
_SPANS: dict[Span, str] = {"card": "this card", "action": "the rest of the action", "round": "the rest of the round"}


class ActionsPassed(PublicEvent, tag="actions-passed"):
    """Characters give up their actions this round. They may still react."""

    retractable = True

    characters: tuple[CharacterId, ...]

    def apply(self, game: Game) -> Game:
        return game.with_round(acted=game.the_round.acted + self.characters)

    def describe(self, names: Names) -> str:
        verb = "hold" if self.characters[1:] else "holds"
        return f"{listed(names[character] for character in self.characters)} {verb} back."


class OppositionPassed(PublicEvent, tag="opposition-passed"):
    """A hand does not oppose."""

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
        return f"{hands.holder(names, self.hand)} passes on {_SPANS[self.on]}."


class PassingStopped(PublicEvent, tag="passing-stopped"):
    """A hand that passed in advance will be asked again, from the next leading card."""

    retractable = True
    bookkeeping = True

    hand: HandId

    def apply(self, game: Game) -> Game:
        game = game.with_round(passing=minus(game.the_round.passing, self.hand))
        return game.with_contest(passing=minus(game.contest.passing, self.hand)) if game.contest else game

    def describe(self, names: Names) -> str:
        return f"{hands.holder(names, self.hand)} is ready to oppose again."


class Pass(Answer, tag="pass"):
    """Let the others go first, give up your action, or decline to oppose: whichever the prompt asks."""

    character: CharacterId | None = None
    """Pass on the initiative or the action for this character only, not for all of yours that are up."""
    on: PassOn = "card"

    def check(self, at: Situation[Game]) -> None:
        wait, hand = phases.require_step(at, "initiative", "acting", "reacting"), phases.hand_of(at)
        if wait.step == "reacting":
            if hand in at.game.the_contest.bound and at.game.hands[hand].size:
                raise MustAnswer("You drew cards to react, so you must play one.")
        elif (initiative := at.game.the_round.initiative) and initiative.ranking:
            raise MustAnswer("You are tied for the initiative, so you must lay another card.")
        elif self.character:
            phases.require_up(at, self.character)

    def decide(self, turn: Turn[Game]) -> Events:
        game, hand = turn.game, phases.hand_of(turn)
        if game.contest is None:
            up = tuple(c.id for c in phases.up_now(game) if c.hand == hand and self.character in (None, c.id))
            yield InitiativeYielded(up) if game.the_round.initiative else ActionsPassed(up)
        if game.contest or self.on == "round":
            yield OppositionPassed(hand, self.on)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if wait := phases.awaiting(at, "reacting"):
            yield cls(wait.prompt).offer("Pass", on=choice("On", get_args(Span), lambda on: _SPANS[on].capitalize()))
        elif wait := phases.awaiting(at, "initiative", "acting"):
            label = "Let the others go first" if wait.step == "initiative" else "Pass"
            up = [character.id for character in phases.up_now(at.game) if character.hand == phases.hand_of(at)]
            who = choice("Who", (None, *up), lambda character: at.name(character) if character else "All of mine")
            yield cls(wait.prompt).offer(label, **({"character": who} if up[1:] else {}))


class StopPassing(Command, tag="stop-passing"):
    """Take back a pass on the rest of the action or the round."""

    def check(self, at: Situation[Game]) -> None:
        game = at.game
        if not any(phases.hand_of(at) in scope.passing for scope in (game.round, game.contest) if scope):
            raise NothingChanges("You have not passed in advance.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield PassingStopped(phases.hand_of(turn))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls().offer("Be asked to oppose again")
