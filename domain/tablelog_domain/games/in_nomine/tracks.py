"""What a campaign's history can chart. A player has only their own characters' dossiers, and so only their tracks."""

from collections.abc import Callable

from tablelog_domain.games.in_nomine.view import Dossier, GameView
from tablelog_domain.kernel.tracks import Track


def _of_dossiers(read: Callable[[Dossier], int]) -> Callable[[GameView], dict[str, int]]:
    return lambda view: {each.character: read(each) for each in view.dossiers}


TRACKS = (
    Track("essence", "Essence", _of_dossiers(lambda each: each.being.essence)),
    Track("hits", "Body Hits", _of_dossiers(lambda each: each.body.hits)),
    Track("dissonance", "Dissonance", _of_dossiers(lambda each: each.dissonance)),
    Track("experience", "Experience", _of_dossiers(lambda each: each.being.experience)),
)
