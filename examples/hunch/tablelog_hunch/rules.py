from collections.abc import Iterator
from typing import Annotated, Self

from msgspec import Meta

from tablelog_domain.kernel import common, steps
from tablelog_domain.kernel.commands import Actions, Answer
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import IntegerInput
from tablelog_domain.kernel.refusals import GameOver, RoundOpen
from tablelog_domain.kernel.seats import only, seated
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_hunch.events import Guessed, GuessSealed, RoundEnded, RoundStarted, Score
from tablelog_hunch.state import Game, ended


class StartRound(common.StartRound[Game], tag="start-round"):
    """Ask every player for a guess."""

    def check(self, at: Situation[Game]) -> None:
        if ended(at.game):
            raise GameOver
        if at.game.prompt:
            raise RoundOpen

    def decide(self, turn: Turn[Game]) -> Events:
        yield RoundStarted(turn.fresh_id("p"), seated(turn.seats, "player"))


class Pass(steps.Pass[Game], tag="pass"):
    """Make no guess this round."""


class Guessing(steps.Step[Game, Pass]):
    """The players guess, all at the same time. Then the die is rolled."""

    name = "guessing"
    label = "Guess the die"
    pass_label = "Sit this one out"
    orders = ("never",)  # A player may leave a standing order to sit out every round.
    order_label = "Guessing the die"
    ordered_by = ("player",)

    @classmethod
    def find(cls, game: Game) -> Iterator[Self]:
        if game.prompt:
            yield cls(game.prompt, game.waiting)

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield Guessed(turn.seat.id)

    def follow(self, turn: Turn[Game]) -> Events:
        game, face = turn.game, turn.chance.roll(6)
        near = tuple(seat for seat, guess in game.guesses.items() if abs(guess - face) <= game.options.near_enough)
        yield RoundEnded(face, near, tuple(Score(seat, game.scores[seat] + 1) for seat in near))


class Guess(Answer, tag="guess"):
    """Say in secret what the die will show."""

    answers = ("guessing",)

    face: Annotated[int, Meta(ge=1, le=6, description="From 1 to 6.")]

    def decide(self, turn: Turn[Game]) -> Events:
        yield Guessed(turn.seat.id)
        yield GuessSealed(turn.seat.id, self.face).shown_to(only(turn.seat.id))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Guessing.answerable(at):
            yield cls(step.prompt, 3).offer("Guess", face=IntegerInput("Face", 1, 6))
