"""Checks a stored log: its hash chain, its timeline, its dice, and that every branch folds."""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from tablelog_domain.kernel.chance import commitment_to, outcome_of
from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.deciding import Corrected
from tablelog_domain.kernel.engine.entry import PLAY, AnyEntry, is_linked
from tablelog_domain.kernel.engine.filtering import Hash, visible_events
from tablelog_domain.kernel.engine.folding import Log, Replay
from tablelog_domain.kernel.engine.timeline import RewindPlan
from tablelog_domain.kernel.engine.vocabulary import UnreadableEntry, vocabulary_of
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.kernel.table.base import Rewound, TableEvent, VersionRange
from tablelog_domain.kernel.table.seeds import DiceCommitted, DiceRevealed
from tablelog_domain.kernel.values import SeatId, Text, Value, Version

AuditCode = Literal[
    "missing",
    "unreadable",
    "broken-chain",
    "wrong-timeline",
    "cannot-fold",
    "wrong-seed",
    "wrong-draw",
    "wrong-snapshot",
]
MAX_PROBLEMS = 1_000


class AuditProblem(Value):
    """Something that is not as it was written."""

    version: Version
    code: AuditCode
    """What is wrong at that version."""


class Finding(Value):
    """A problem with its cause, which may quote the entry and so is not for a seat."""

    version: int
    code: AuditCode
    cause: str


class RewindRecord(Value):
    """A rewind that was carried out."""

    version: Version
    seat: SeatId
    to: Version


class CorrectionRecord(Value):
    """A GM's correction that this viewer saw."""

    version: Version
    seat: SeatId
    reason: Text


class Audit(Value):
    """The verdict on a campaign's whole log."""

    ok: bool
    """Whether nothing is wrong."""
    version: Version
    hash: Hash
    problems: list[AuditProblem]
    """What is wrong, up to 1,000 things. After the first, later entries are checked for their hashes alone."""
    unverified: tuple[VersionRange, ...]
    """The versions whose seed is not revealed, so that their draws, if they have any, cannot be checked by others."""
    unverifiable: tuple[VersionRange, ...]
    """Those of `unverified` that can never be checked here: a fork or an import left their seed in the original."""
    seeded: tuple[VersionRange, ...]
    """The versions whose dice follow from a seed that the campaign's creator chose, who could so foresee them."""
    rewinds: list[RewindRecord]
    corrections: list[CorrectionRecord]


class _Hashed(msgspec.Struct):
    hash: str


class Auditor:
    """Takes a log's entries in order. It reads `source` back for deep rewinds, and when a seed is revealed."""

    def __init__(self, ruleset: Ruleset[Any], source: Log, viewer: Viewer | None = None) -> None:
        self._ruleset = ruleset
        self._viewer = viewer
        self._replay = Replay(ruleset, source)
        self._hash: str | None = ""
        self._unverifiable: list[spans.Span] = []
        self._seeded_until = 0
        self._rewinds: list[RewindRecord] = []
        self._corrections: list[CorrectionRecord] = []
        self.version = 0
        self.findings: list[Finding] = []
        self.state: Campaign[Any] | None = None
        """The campaign after the last entry, while nothing is wrong."""

    def take(self, version: int, text: bytes) -> AnyEntry | None:
        if version != self.version + 1:
            self.find(self.version + 1, "missing", "it is not in the log")
            self._hash = None
        self.version = version
        entry = self._read(text)
        if entry and not self.findings:
            try:
                self._fold(entry)
            except Exception as error:  # A forged entry can break a reducer in any way at all.
                self.find(version, "cannot-fold", f"its events do not fit the game ({type(error).__name__}: {error})")
        return entry

    def find(self, version: int, code: AuditCode, cause: str) -> None:
        self.state = None
        if len(self.findings) < MAX_PROBLEMS:
            self.findings.append(Finding(version, code, cause))

    def check_draws(self, seed: bytes) -> None:
        """Check the draws under the latest commitment: against a seed just revealed, or one that the server holds."""
        assert self.state is not None
        table = self.state.table
        if commitment_to(seed) != table.commitment:
            self.find(self.version, "wrong-seed", "the seed is not the one that was committed to")
            return
        for entry in self._replay.entries(table.committed_at, self.state.version):
            for index, (outcomes, result) in enumerate(entry.draws):
                if outcomes < 1 or result != outcome_of(seed, entry.version, index, outcomes):
                    self.find(entry.version, "wrong-draw", f"draw {index} does not follow from the seed")
                    break

    def verdict(self) -> Audit:
        problems = sorted((AuditProblem(found.version, found.code) for found in self.findings), key=lambda p: p.version)
        unverified = [*self._unverifiable, *self._sealed(self.state)] if self.state else [(1, self.version)]
        return Audit(
            not problems,
            self.version,
            self._hash or "",
            problems,
            spans.merged(unverified),
            spans.merged(self._unverifiable),
            spans.merged([(1, self._seeded_until)]),
            self._rewinds,
            self._corrections,
        )

    def _read(self, text: bytes) -> AnyEntry | None:
        previous = self._hash
        try:
            entry = vocabulary_of(self._ruleset).read_entry(text)
        except UnreadableEntry as error:
            self.find(self.version, "unreadable", str(error))
            try:
                self._hash = msgspec.json.decode(text, type=_Hashed).hash
            except (ValueError, RecursionError):
                self._hash = None
            return None
        self._hash = entry.hash
        if entry.version != self.version:
            self.find(self.version, "missing", f"version {entry.version} stands where {self.version} belongs")
        elif previous is not None and not is_linked(text, entry.hash, previous):
            self.find(self.version, "broken-chain", "its hash does not match its content, so it was altered")
        return entry

    def _fold(self, entry: AnyEntry) -> None:
        before = self.state
        if fault := next(self._timeline_faults(before, entry), None):
            self.find(entry.version, "wrong-timeline", fault)
            return
        if before and entry.kind not in PLAY:
            self._follow_seeds(before, entry)
        if not self.findings:
            self.state = self._replay.take(entry)
            if self.state.table.seeded:
                self._seeded_until = entry.version
        for event in visible_events(entry, self._viewer, self.state) if self._viewer and self.state else ():
            if isinstance(event.data, Rewound):
                self._rewinds.append(RewindRecord(entry.version, event.data.seat, event.data.to))
            elif isinstance(event.data, Corrected):
                self._corrections.append(CorrectionRecord(entry.version, event.data.seat, event.data.reason))

    def _timeline_faults(self, before: Campaign[Any] | None, entry: AnyEntry) -> Iterator[str]:
        rewinds = [event.data for event in entry.events if isinstance(event.data, Rewound)]
        if entry.parent != (before.head if before else None):
            yield "its parent is not the entry that was in force"
        if any(isinstance(event.data, TableEvent) == (entry.kind in PLAY) for event in entry.events):
            yield f"it holds an event that does not belong in a {entry.kind} entry"
        if len(rewinds) != (entry.kind == "rewind"):
            yield "its kind does not agree with its events"
        for rewound in rewinds:
            if not before or rewound.to > before.version:
                yield "it rewinds to a version that does not exist"
            elif rewound != RewindPlan(self._ruleset, self._replay, before, rewound.seat, rewound.to).event():
                yield "it does not undo and restore what its target calls for"

    def _follow_seeds(self, before: Campaign[Any], entry: AnyEntry) -> None:
        revealed = [event.data for event in entry.events if isinstance(event.data, DiceRevealed)]
        if revealed:
            self.check_draws(bytes.fromhex(revealed[0].seed))
        elif any(isinstance(event.data, DiceCommitted) for event in entry.events):
            self._unverifiable += self._sealed(before)

    @staticmethod
    def _sealed(campaign: Campaign[Any]) -> list[spans.Span]:
        return [] if campaign.table.closed else [(campaign.table.committed_at + 1, campaign.version)]
