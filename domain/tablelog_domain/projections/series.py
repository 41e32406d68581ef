"""How each of a game's tracks changed along the play in force."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from typing import Any

from tablelog_domain.kernel.engine.entry import PLAY
from tablelog_domain.kernel.engine.filtering import ShownEntry, View
from tablelog_domain.kernel.inputs import Label
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.kernel.table.base import CampaignCreated
from tablelog_domain.kernel.values import CharacterId, Value, Version
from tablelog_domain.projections.protocol import Projection

PAGE = 256
Key = tuple[str, str | None]
"""A track's id, and a character's."""


class SeriesPoint(Value):
    """The value that a track took at one version, and kept until its next point."""

    version: Version
    time: datetime
    """When that entry was written, in UTC."""
    value: int
    """The value that the view shows at that version."""


class Series(Value):
    """One track of one character, or of the table."""

    character: CharacterId | None
    """Whose it is. Null for a track of the whole table."""
    name: str | None
    """What that character is called."""
    track: str
    """The track's id, which the parameter `track` takes."""
    label: Label
    points: list[SeriesPoint]
    """The first value that this viewer knew, then each change."""


class SeriesList(Value):
    """The tracks that this viewer knows, in the game's order."""

    version: Version
    series: list[Series]


class _Progress(Value):
    game: Any = None
    """Folded from only what the viewer was shown."""
    names: dict[str, str] = {}
    values: dict[Key, int] = {}
    pages: tuple[tuple[tuple[Key, SeriesPoint], ...], ...] = ((),)
    """Every change, in pages, so that adding one copies little."""


@dataclass(frozen=True)
class Tracks(Projection[_Progress, SeriesList]):
    reads_sentences = False

    ruleset: Ruleset[Any]
    viewer: Viewer

    def initial(self) -> _Progress:
        return _Progress()

    def evolve(self, state: _Progress, entry: ShownEntry) -> _Progress:
        game = self._game_after(state.game, entry) if self.ruleset.tracks else None
        if game is state.game:
            return state
        view = self.ruleset.view(game, self.viewer)
        changed: dict[Key, int] = {
            (track.id, character): value
            for track in self.ruleset.tracks
            for character, value in track.read(view).items()
            if state.values.get((track.id, character)) != value
        }
        named = {thing: name for event in entry.events for thing, name in event.data.named()}
        names = state.names | named if named else state.names
        if not changed:
            return _Progress(game, names, state.values, state.pages)
        page = state.pages[-1] + tuple((key, SeriesPoint(entry.version, entry.time, changed[key])) for key in changed)
        pages = (*state.pages[:-1], page) if len(page) < PAGE else (*state.pages[:-1], page, ())
        return _Progress(game, names, state.values | changed, pages)

    def _game_after(self, game: Any, entry: ShownEntry) -> Any:
        for event in entry.events:
            if entry.version == 1 and isinstance(event.data, CampaignCreated):
                game = self.ruleset.initial(event.data.options)
            elif entry.kind in PLAY and not entry.undone:
                game = event.data.apply(game)
        return game

    def render(self, state: _Progress, view: View) -> SeriesList:
        points: dict[str, dict[str | None, list[SeriesPoint]]] = defaultdict(lambda: defaultdict(list))
        for (track, character), point in chain.from_iterable(state.pages):
            points[track][character].append(point)
        return SeriesList(
            view.version,
            [
                Series(character, character and state.names.get(character), track.id, track.label, line)
                for track in self.ruleset.tracks
                for character, line in points[track.id].items()
            ],
        )
