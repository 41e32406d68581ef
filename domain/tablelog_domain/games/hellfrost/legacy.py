"""What the first release's events left out, worked out as that release did. Never edit this: it is the past."""

from typing import cast

from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.options import Options
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import ActionCard, RuneId, Side
from tablelog_domain.kernel.values import minus

# fmt: off
RUNE_SET: tuple[RuneId, ...] = (
    "dargar", "eira", "eostre", "ertha", "freo", "hela", "hoenir", "hothar", "kenaz", "maera", "nauthiz", "neorthe",
    "niht", "norns", "rigr", "scaetha", "sigel", "thrym", "thunor", "tiw", "ullr", "unknowable-one", "vali", "var",
)
# fmt: on
_CARDS = [rank + suit for suit in "CDHS" for rank in (*"23456789", "10", *"JQKA")]
DECK = cast(tuple[ActionCard, ...], (*_CARDS, "red-joker", "black-joker"))
USUAL_ACTIONS = 1


def new_game(options: Options) -> Game:
    """No event fills the pot before the first session."""
    return Game(options, pot=RUNE_SET)


def shuffled_deck(held: tuple[ActionCard, ...]) -> tuple[ActionCard, ...]:
    return minus(DECK, *held)


def turns_before(game: Game, interrupts: str | None) -> int:
    return 0 if interrupts else len(game.the_fight.turns)


def after_hand_over(character: Character, to_gm: bool) -> tuple[Side, bool]:
    """Its side, and whether it draws stones afresh."""
    return (character.side, False) if to_gm else ("heroes", character.side == "enemies")


def wares_replaced(game: Game, name: str) -> tuple[str, ...]:
    return tuple([ware.id for ware in game.the_scene.wares if _folded(ware.name) == _folded(name)])


def edges_replaced(game: Game, name: str) -> tuple[str, ...]:
    return tuple([edge.name for edge in game.own_edges if _folded(edge.name) == _folded(name)])


def _folded(name: str) -> str:
    return name.strip().casefold()
