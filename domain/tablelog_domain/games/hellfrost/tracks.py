"""What a campaign's history can chart."""

from collections.abc import Callable

from tablelog_domain.games.hellfrost.view import CharacterView, GameView
from tablelog_domain.kernel.tracks import Track


def _where_known(read: Callable[[CharacterView], int | None]) -> Callable[[GameView], dict[str, int]]:
    return lambda view: {each.id: value for each in view.characters if (value := read(each)) is not None}


def _gm_stones(view: GameView) -> dict[None, int]:
    return {} if view.gm_stones is None else {None: len(view.gm_stones)}


TRACKS = (
    Track("wounds", "Wounds", _where_known(lambda each: each.wounds)),
    Track("fatigue", "Fatigue", _where_known(lambda each: each.fatigue)),
    Track("stones", "Stones", _where_known(lambda each: None if each.stones is None else len(each.stones))),
    Track("gm-stones", "The GM's stones", _gm_stones),
)
