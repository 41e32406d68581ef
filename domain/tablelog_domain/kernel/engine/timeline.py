"""Works out what a rewind would undo and restore, and whether it needs anyone's consent."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, takewhile
from typing import Any

from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.campaign import Branch, Campaign
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.folding import Log, Past
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.table.base import Rewound, as_spans


class RewindPlan:
    """It follows parents from both ends to where their lines meet, so it costs what the rewind changes.

    Each part is worked out when it is asked for: a rewind that is only proposed reads little, however deep it is.
    """

    def __init__(self, ruleset: Ruleset[Any], log: Log, now: Campaign[Any], seat: str, to: int) -> None:
        self.to = to
        self._ruleset = ruleset
        self._past = log if isinstance(log, Past) else Past(ruleset, log, now.version)
        self._now = now
        self._seat = seat
        self._next = self._past.entry(to + 1) if to < now.version else None
        self.in_force = self._next.parent if self._next else now.head

    def event(self) -> Rewound:
        return Rewound(self._seat, self.to, _versions(self._undone()), self._restored, self.in_force)

    def branch(self) -> Branch[Any]:
        return self._past.branch(self.in_force)

    def is_harmless(self) -> bool:
        """Whether it touches only the seat's own moves, and those drew and disclosed nothing, and no clock runs."""
        if self._ruleset.clock and self._ruleset.clock.running(self._now.branch.game):
            return False  # It would stop the clock for everyone.
        touches_play = False
        for entry in chain(self._to_restore(), self._undone()):
            if not _may_retract(entry, self._seat):
                return False
            touches_play = touches_play or entry.kind == "game"
        return touches_play and not spans.excluding(self._restored, self._now.table.undone_by.get(self._seat, ()))

    def _is_undone(self, version: int | None) -> bool:
        return version is not None and spans.holds(self._now.table.undone, version)

    def _to_restore(self) -> Iterator[AnyEntry]:
        if not self._is_undone(self.in_force):
            return iter(())
        return takewhile(lambda entry: self._is_undone(entry.version), self._past.line(self.in_force))

    @cached_property
    def _restored(self) -> spans.Spans:
        # A redo restores what the rewind after its target undid, which that rewind lists.
        for event in self._next.events if self._next else ():
            if isinstance(event.data, Rewound) and (listed := as_spans(event.data.undone)):
                oldest = listed[0][0]
                if self._is_undone(oldest) and not self._is_undone(self._past.entry(oldest).parent):
                    return listed
        return _versions(self._to_restore())

    def _undone(self) -> Iterator[AnyEntry]:
        shared = self._past.entry(self._restored[0][0]).parent if self._restored else self.in_force
        return self._past.line(self._now.head, shared)


def _versions(entries: Iterable[AnyEntry]) -> spans.Spans:
    return spans.merged((entry.version, entry.version) for entry in entries)


def _may_retract(entry: AnyEntry, seat: str) -> bool:
    own = entry.seat == seat or entry.kind == "clock"
    return own and not entry.draws and all(event.data.retractable for event in entry.events)
