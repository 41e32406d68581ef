"""A playthrough with some events cut out of its log, folded again."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from msgspec.structs import replace

from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.filtering import is_shown, visible_seat
from tablelog_domain.kernel.engine.folding import Replay
from tablelog_domain.kernel.events import Event, EventWithAudience
from tablelog_domain.kernel.seats import Viewer, viewer_of
from tablelog_domain.testing.playthroughs import Playthrough, State


class CutLog:
    def __init__(self, game: Playthrough, log: Iterable[AnyEntry], seat: str | None = None) -> None:
        self.log = list(log)
        self.states: list[State] = []
        replay = Replay(game.ruleset, self)
        for entry, whole in zip(self.log, game.states, strict=True):
            try:
                self.states.append(replay.take(entry))
            except Exception as crash:
                crash.add_note(f"{game.at(whole, seat)}, a reducer needs an event that was not shown: {entry.events}")
                raise

    def entries(self, after: int, upto: int) -> list[AnyEntry]:
        return self.log[after:upto]

    def entries_at(self, versions: Sequence[int]) -> list[AnyEntry]:
        return [self.log[version - 1] for version in versions]

    def checkpoint(self, upto: int) -> None:
        return None

    def like(self, whole: State) -> State:
        """Its state at the same version."""
        return self.states[whole.version - 1]


def keeping(game: Playthrough, keeps: Callable[[EventWithAudience[Event]], bool]) -> CutLog:
    return CutLog(game, (replace(entry, events=tuple(filter(keeps, entry.events))) for entry in game.table.log))


class Share(CutLog):
    """One viewer's share of a log: the events that it was shown."""

    def __init__(self, game: Playthrough, viewer: Viewer) -> None:
        self.viewer = viewer
        super().__init__(game, map(self._cut, game.table.log), viewer.seat)

    def _cut(self, entry: AnyEntry) -> AnyEntry:
        seen = [event for event in entry.events if is_shown(event, self.viewer)]
        seat = entry.seat if entry.seat == self.viewer.seat else visible_seat(entry, self.viewer)
        return replace(entry, events=tuple(seen), seat=seat)


@cache
def shares_of(game: Playthrough) -> dict[str, Share]:
    return {seat.id: Share(game, viewer_of(seat)) for seat in game.states[-1].table.seats.values()}
