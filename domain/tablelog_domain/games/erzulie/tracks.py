"""What a campaign's history can chart."""

from collections.abc import Callable

from tablelog_domain.games.erzulie.view import CharacterView, GameView
from tablelog_domain.kernel.tracks import Track


def _of_characters(read: Callable[[CharacterView], int]) -> Callable[[GameView], dict[str, int]]:
    return lambda view: {each.id: read(each) for each in view.characters}


TRACKS = (
    Track("gambit", "The Gambit", lambda view: {None: view.gambit}),
    Track("communal-dice", "Communal dice", lambda view: {None: view.communal}),
    Track("wounds", "Wounds", _of_characters(lambda each: each.wounds)),
    Track("favour", "Favour", _of_characters(lambda each: each.favour)),
    Track("active-dice", "Active dice", _of_characters(lambda each: each.dice.active)),
)
