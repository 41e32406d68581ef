"""The end of a round, when every player leads the horses that have no rider."""

from tablelog_domain.games.erzulie.data import board
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import Square
from tablelog_domain.games.erzulie.rules import guards
from tablelog_domain.games.erzulie.rules.traversing import reach
from tablelog_domain.games.erzulie.rules.traversing.movement import destinations
from tablelog_domain.kernel.commands import PLAYERS_ONLY, Actions, Answer
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.refusals import BadTarget
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, put


def _with_steps(game: Game, character: str, steps: int) -> Game:
    return game.with_round(horse_steps=put(game.the_round.horse_steps, character, steps))


def _steps_left(at: Situation[Game]) -> int:
    return at.game.the_round.horse_steps[guards.mine(at).id]


class HorseMoved(PublicEvent, tag="horse-moved"):
    """A player leads a horse."""

    retractable = True
    bookkeeping = True

    character: CharacterId
    origin: Square
    """Where it stood."""
    square: Square
    """Where it stands now."""
    steps_left: int
    """How many steps that player still has this round."""

    def apply(self, game: Game) -> Game:
        return _with_steps(game.with_horse_on(self.origin, self.square), self.character, self.steps_left)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} beckons a horse from {self.origin} to {self.square}."


class HorsesLeft(PublicEvent, tag="horses-left"):
    """A player moves no more horses this round."""

    retractable = True
    bookkeeping = True

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return _with_steps(game, self.character, 0)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} lets the horses be."


class MoveHorse(Answer, tag="move-horse"):
    """Move a horse that has no rider. You have two steps a round, for one horse or for two. None stops on a gate."""

    senders = PLAYERS_ONLY

    origin: Square
    """Where the horse stands."""
    square: Square
    """Where to."""

    def check(self, at: Situation[Game]) -> None:
        guards.require_step(at, self.prompt, "moving-horses")
        if self.origin not in at.game.horses:
            raise BadTarget(f"No free horse stands at {self.origin}.")
        if self.square not in reach.horse_squares(at.game, self.origin, _steps_left(at)):
            guards.require_free(at.game, self.square)
            if self.square in board.GATES:
                raise guards.IllegalSquare("A horse may not stand on a gate.")
            steps = counted(_steps_left(at), "step")
            raise guards.IllegalSquare(f"A horse has no way from {self.origin} to {self.square} in {steps}.")

    def decide(self, turn: Turn[Game]) -> Events:
        left = _steps_left(turn) - board.distance(self.origin, self.square)
        yield HorseMoved(guards.mine(turn).id, self.origin, self.square, left)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if prompt := guards.awaiting(at, "moving-horses"):
            for horse in board.in_order(at.game.horses):
                if squares := reach.horse_squares(at.game, horse, _steps_left(at)):
                    command = cls(prompt, horse, min(squares))
                    yield command.offer(f"Move the horse at {horse}", square=destinations(squares, horse))
