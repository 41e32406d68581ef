"""What a campaign's history can chart."""

from collections.abc import Callable

from tablelog_domain.games.mu.model.character_views import CharacterView, SorcererView, TrackView
from tablelog_domain.games.mu.view import GameView
from tablelog_domain.kernel.tracks import Track


def _of_sorcerers(read: Callable[[SorcererView], int]) -> Callable[[GameView], dict[str, int]]:
    return lambda view: {
        each.id: read(each.sorcerer) for each in view.characters if each.sorcerer and each.sorcerer.finished
    }


def _marked_boxes(read: Callable[[CharacterView], TrackView | None]) -> Callable[[GameView], dict[str, int]]:
    return lambda view: {each.id: len(track.marked) for each in view.characters if (track := read(each))}


TRACKS = (
    Track("doom", "Doom", lambda view: {None: view.doom}),
    Track("hope", "Hope", _of_sorcerers(lambda sorcerer: sorcerer.hope)),
    Track("despair", "Despair", _of_sorcerers(lambda sorcerer: sorcerer.despair)),
    Track("humanity", "Humanity", _of_sorcerers(lambda sorcerer: sorcerer.humanity)),
    Track("health-stress", "Health boxes marked", _marked_boxes(lambda each: each.health)),
    Track("resolve-stress", "Resolve boxes marked", _marked_boxes(lambda each: each.resolve)),
)
