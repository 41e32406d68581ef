"""Feeds projections what one viewer was shown. It alone knows of rewinds and checkpoints."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, TypeVar

from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.filtering import ShownEntry, View, show_entry, show_view
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.projections.protocol import Projection, R, S, project
from tablelog_service.history.checkpoints import Checkpoint, CheckpointCache, Trail, weight_of

T = TypeVar("T")
CHECKPOINT_EVERY = 512


class Entries(Protocol):
    def entries(self, after: int, upto: int) -> Iterable[AnyEntry]: ...

    def entries_at(self, versions: Sequence[int]) -> Iterable[AnyEntry]:
        """In the order given."""


@dataclass(frozen=True)
class Runner:
    """A campaign as one viewer knows it at the version of `now`. It reads no later entry. Its methods block."""

    ruleset: Ruleset[Any]
    campaign: str
    log: Entries
    now: Campaign[Any]
    viewer: Viewer
    cache: CheckpointCache = field(default_factory=CheckpointCache)
    spacing: int = CHECKPOINT_EVERY

    @cached_property
    def view(self) -> View:
        return show_view(self.ruleset, self.campaign, self.now, self.viewer)

    def shown(self, first: int, last: int) -> Iterator[ShownEntry]:
        entries = self.log.entries(first - 1, min(last, self.now.version))
        return (show_entry(entry, self.viewer, self.now) for entry in entries)

    def shown_at(self, versions: Sequence[int]) -> Iterator[ShownEntry]:
        entries = self.log.entries_at([version for version in versions if version <= self.now.version])
        return (show_entry(entry, self.viewer, self.now) for entry in entries)

    def stream(self, projection: Projection[S, tuple[T, ...]], entries: Iterable[ShownEntry]) -> Iterator[T]:
        """For a projection that is a list to which each entry adds its own items. The list is never held whole."""
        for entry in entries:
            yield from project(projection, (entry,), self.view)

    def run(self, projection: Projection[S, R]) -> R:
        """Over the whole log, from the newest checkpoint that still holds."""
        key = self.campaign, self.viewer, projection
        with self.cache.folding(key):
            newest = self.cache.get(key)
            # A question about the past must not cut short the trail that leads to the present.
            past_key = (key, self.now.version) if newest and newest.version > self.now.version else None
            trail = self.cache.get(past_key) if past_key else newest
            kept = self._usable(trail, projection) or (self._usable(newest, projection) if past_key else ())
            checkpoints = list(kept)
            try:
                self._extend(checkpoints, projection)
            finally:  # A question that is stopped leaves its work for the next.
                if made := tuple(checkpoints[-1:] if past_key else checkpoints):
                    weight = trail.weight if trail and len(trail.checkpoints) == len(made) else weight_of(made)
                    self.cache.put(past_key or key, Trail(made, self.now.table, self.now.names, weight))
        return projection.render(checkpoints[-1].state, self.view)

    def _usable(self, trail: Trail | None, projection: Projection[S, R]) -> tuple[Checkpoint, ...]:
        kept = trail.usable(self.now, projection.reads_sentences) if trail else ()
        # After a restore from a backup, the same version can be another entry.
        return kept if kept and kept[-1].hash == self._hash_at(kept[-1].version) else ()

    def _hash_at(self, version: int) -> str:
        return self.now.hash if version == self.now.version else next(iter(self.log.entries_at([version]))).hash

    def _extend(self, checkpoints: list[Checkpoint], projection: Projection[S, R]) -> None:
        """One for every `spacing` entries, and one for the last."""
        start = checkpoints[-1] if checkpoints else Checkpoint(0, "", projection.initial(), {})
        if start.version == self.now.version:
            return
        state, names = start.state, {}
        if start.version % self.spacing:
            names = dict(checkpoints.pop().names)
        for entry in self.shown(start.version + 1, self.now.version):
            state = projection.evolve(state, entry)
            if projection.reads_sentences:
                names |= {thing: self.now.names[thing] for event in entry.events for thing, _ in event.data.named()}
            if entry.version % self.spacing == 0 or entry.version == self.now.version:
                checkpoints.append(Checkpoint(entry.version, entry.hash, state, names))
                names = {}
