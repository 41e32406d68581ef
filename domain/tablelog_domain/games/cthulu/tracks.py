"""What a campaign's history can chart."""

from collections.abc import Callable

from tablelog_domain.games.cthulu.model.characters import Hero
from tablelog_domain.games.cthulu.view import GameView
from tablelog_domain.kernel.tracks import Track


def _of_heroes(read: Callable[[Hero], int]) -> Callable[[GameView], dict[str, int]]:
    return lambda view: {each.id: read(each.hero) for each in view.characters if each.hero}


TRACKS = (
    Track("stress", "Stress", _of_heroes(lambda hero: hero.stress)),
    Track("corruption", "Corruption", _of_heroes(lambda hero: hero.corruption)),
    Track("power-points", "Power points", _of_heroes(lambda hero: hero.power_points)),
)
