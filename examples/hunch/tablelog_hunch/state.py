from typing import Annotated

from tablelog_domain.kernel import ruleset
from tablelog_domain.kernel.house_rules import HouseRule, HouseRules, house_rule
from tablelog_domain.kernel.seats import Viewer, only
from tablelog_domain.kernel.values import SeatId, Value


class Options(HouseRules):
    """The house rules of Hunch."""

    near_enough: Annotated[bool, house_rule("Near enough", "A guess that is one off scores too.")] = False


class Catalog(Value):
    """What a frontend needs to explain Hunch."""

    options: tuple[HouseRule, ...]


class Game(Value):
    options: Options
    prompt: str | None = None
    waiting: tuple[str, ...] = ()
    guesses: dict[str, int] = {}
    scores: dict[str, int] = {}


class Player(Value):
    """One player's standing."""

    seat: SeatId
    score: int
    """Points so far."""
    guess: int | None
    """This round's guess, if it is made and this viewer may see it."""


class GameView(ruleset.GameView):
    """What one viewer knows of a game of Hunch."""

    options: Options
    players: list[Player]


def view(game: Game, viewer: Viewer) -> GameView:
    seen = {seat: guess for seat, guess in game.guesses.items() if viewer.sees(only(seat))}
    return GameView(game.options, [Player(seat, score, seen.get(seat)) for seat, score in game.scores.items()])


def ended(game: Game) -> bool:
    return 3 in game.scores.values()
