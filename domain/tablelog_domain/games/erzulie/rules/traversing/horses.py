"""The end of a round, when every player leads the horses that have no rider."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.erzulie.data import board
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import Square
from tablelog_domain.games.erzulie.rules import guards
from tablelog_domain.games.erzulie.rules.declarations import EndTurn
from tablelog_domain.games.erzulie.rules.guards import IllegalSquare
from tablelog_domain.games.erzulie.rules.offering import destinations
from tablelog_domain.games.erzulie.rules.passing import Pass, Step
from tablelog_domain.games.erzulie.rules.traversing import reach, rounds
from tablelog_domain.kernel.commands import PLAYERS_ONLY, Actions, Answer, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.refusals import BadTarget
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId


def _steps_left(at: Situation[Game]) -> int:
    return at.game.the_round.horse_steps[guards.own_character(at).id]


class HorseMoved(PublicEvent, tag="horse-moved"):
    """A player leads a horse."""

    retractable = True

    character: CharacterId
    origin: Square
    """Where it stood."""
    square: Square
    """Where it stands now."""
    steps_left: int
    """How many steps that player still has this round."""

    def apply(self, game: Game) -> Game:
        return game.with_horse_on(self.origin, self.square).with_horse_steps(self.character, self.steps_left)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} beckons a horse from {self.origin} to {self.square}."


class HorsesLeft(PublicEvent, tag="horses-left"):
    """A player moves no more horses this round."""

    retractable = True
    bookkeeping = True

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_horse_steps(self.character, 0)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} lets the horses be."


class MovingHorses(Step):
    """All players lead the horses that have no rider. Then the next round starts."""

    name, label, pass_label = "moving-horses", "Move the horses", "Leave the horses"
    pass_is_usual = True
    orders, order_label = ("never",), "Moving the horses"
    ordered_by = PLAYERS_ONLY

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if (now := game.round) and now.part == "horses":
            leading = [c for c in game.characters.values() if now.horse_steps.get(c.id)]
            yield cls.for_characters(game, leading if game.horses else [])

    def only_answer(self, at: Situation[Game]) -> Command | None:
        can_move = any(reach.horse_squares(at.game, horse, _steps_left(at)) for horse in at.game.horses)
        return None if can_move else Pass(self.prompt)

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield HorsesLeft(guards.own_character(turn).id)

    def follow(self, turn: Turn[Game]) -> Events:
        yield rounds.RoundEnded()
        yield from rounds.start_round(turn.game, turn.game.the_round.number + 1)


class MoveHorse(Answer, tag="move-horse"):
    """Move a horse that has no rider. You have two steps a round, for one horse or for two. None stops on a gate."""

    senders = PLAYERS_ONLY
    answers = ("moving-horses",)

    origin: Square
    """Where the horse stands."""
    square: Square
    """Where to."""
    end_turn: EndTurn = False

    def check(self, at: Situation[Game]) -> None:
        if self.origin not in at.game.horses:
            raise BadTarget(f"No free horse stands at {self.origin}.")
        if self.square not in reach.horse_squares(at.game, self.origin, _steps_left(at)):
            guards.require_free(at.game, self.square)
            guards.require_horse_off_gates(self.square)
            steps = counted(_steps_left(at), "step")
            raise IllegalSquare(f"A horse has no way from {self.origin} to {self.square} in {steps}.")

    def decide(self, turn: Turn[Game]) -> Events:
        left = _steps_left(turn) - board.distance(self.origin, self.square)
        character = guards.own_character(turn).id
        yield HorseMoved(character, self.origin, self.square, left)
        if left and self.end_turn:
            yield HorsesLeft(character)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in MovingHorses.answerable(at):
            for horse in board.in_order(at.game.horses):
                if squares := reach.horse_squares(at.game, horse, _steps_left(at)):
                    command, to = cls(step.prompt, horse, min(squares)), destinations(squares, horse)
                    yield command.offer("move", square=to).under(f"Horse at {horse}")
                    if at.is_brisk and _steps_left(at) > 1:
                        yield (
                            replace(command, end_turn=True)
                            .offer("move, and leave the rest", square=to)
                            .under(f"Horse at {horse}")
                        )
