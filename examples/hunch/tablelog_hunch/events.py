from msgspec.structs import replace

from tablelog_domain.kernel.events import AddressedEvent, PublicEvent
from tablelog_domain.kernel.odds import Sample, die_sample
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.values import PromptId, SeatId, Value, minus, put
from tablelog_hunch.state import Game


class RoundStarted(PublicEvent, tag="round-started"):
    """The players are asked for their guesses."""

    prompt: PromptId
    seats: tuple[SeatId, ...]

    def apply(self, game: Game) -> Game:
        return replace(game, prompt=self.prompt, waiting=self.seats, scores=dict.fromkeys(self.seats, 0) | game.scores)

    def describe(self, names: Names) -> str:
        return "The die is shaken."


class Guessed(PublicEvent, tag="guessed"):
    """A player has made a guess, or sits the round out."""

    retractable = True  # It discloses nothing, so its player may undo it without asking.

    seat: SeatId

    def apply(self, game: Game) -> Game:
        return replace(game, waiting=minus(game.waiting, self.seat))

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} is ready."


class GuessSealed(AddressedEvent, tag="guess-sealed"):
    """What a player guessed. Only they see this."""

    retractable = True

    seat: SeatId
    face: int
    """The guess."""

    def apply(self, game: Game) -> Game:
        return replace(game, guesses=put(game.guesses, self.seat, self.face))

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} bets on a {self.face}."


class Score(Value):
    """A player's points after a round."""

    seat: SeatId
    points: int
    """The new total."""


class RoundEnded(PublicEvent, tag="round-ended"):
    """The die is shown, and the right guesses score."""

    face: int
    """What it shows."""
    winners: tuple[SeatId, ...]
    scores: tuple[Score, ...]
    """The winners' new totals."""

    def apply(self, game: Game) -> Game:
        return Game(game.options, scores=game.scores | {score.seat: score.points for score in self.scores})

    def describe(self, names: Names) -> str:
        return f"The die shows {self.face}: a point for {listed(names[seat] for seat in self.winners) or 'nobody'}."

    def samples(self) -> list[Sample]:
        return [die_sample(None, 6, self.face)]
