"""A campaign's whole state at one version."""

from collections.abc import Sequence
from datetime import datetime
from typing import Generic, Literal

from msgspec.structs import replace

from tablelog_domain.kernel.engine.recent_words import RecentWords
from tablelog_domain.kernel.engine.spans import Spans
from tablelog_domain.kernel.names import NameBook
from tablelog_domain.kernel.pace import PaceName, StandingOrder
from tablelog_domain.kernel.prompts import OpenStep
from tablelog_domain.kernel.ruleset import Consent, G, Ruleset
from tablelog_domain.kernel.seats import Seat
from tablelog_domain.kernel.values import PromptId, SeatId, Value, Version, put

ProposalKind = Literal["rewind", "reveal-dice"]


class Proposal(Value):
    """Something that waits for consent."""

    prompt: PromptId
    seat: SeatId
    kind: ProposalKind
    """What is proposed."""
    to: Version | None
    """The version that a rewind would go back to."""
    approved: tuple[SeatId, ...] = ()
    """The seats that have agreed so far."""
    since: datetime | None = None
    """When it was proposed, in UTC."""


class Pacing(Value):
    """When the server answers for a seat."""

    pace: PaceName = "careful"
    orders: tuple[StandingOrder, ...] = ()
    anyone_away: bool = False
    deadline_seconds: int | None = None
    counted_from: datetime | None = None
    """No deadline counts from earlier than this."""

    @property
    def may_answer(self) -> bool:
        return bool(self.pace == "brisk" or self.orders or self.anyone_away or self.deadline_seconds)


class Table(Value):
    """What folds over every entry, and is never rewound."""

    version: int = 0
    """The newest table or rewind entry, or the one that is being applied."""
    time: datetime | None = None
    """When that entry was written."""
    name: str = ""
    consent: Consent = "gm"
    closed: bool = False
    copied: bool = False
    """Whether the log was imported or forked. Its past may then come from an archive that the rules never wrote."""
    seats: dict[str, Seat] = {}
    proposals: tuple[Proposal, ...] = ()
    pacing: Pacing = Pacing()

    seeded: bool = False
    commitment: str = ""
    committed_at: int = 0
    revealed: Spans = ()
    """The versions whose draws have a known seed."""

    undone: Spans = ()
    undone_by: dict[str, Spans] = {}
    redo: tuple[int, ...] = ()
    """The versions that the latest rewinds left, the newest last."""
    interrupted: bool = False
    """Whether the game has not moved since a rewind, a fork or an import."""

    retracted: Spans = ()
    """The versions whose words were taken back."""
    recent_words: RecentWords = RecentWords()

    def with_seat(self, seat: Seat) -> "Table":
        seats = put(self.seats, seat.id, seat)
        return replace(self, seats=seats).with_pacing(anyone_away=any(each.away for each in seats.values()))

    def with_pacing(self, **changes: object) -> "Table":
        return replace(self, pacing=replace(self.pacing, **changes))


class Branch(Value, Generic[G], gc=True, dict=True):
    """What folds along parents: the game after one game or clock entry."""

    game: G
    head: int | None
    time: datetime
    played: int | None = None
    """The newest game entry, which an undo would take back."""
    played_by: str | None = None
    since: dict[str, datetime] = {}
    """When each open prompt opened."""
    unattended: int = 0
    """How many clock entries there have been since the newest game entry."""

    def open_steps(self, ruleset: Ruleset[G]) -> Sequence[OpenStep[G]]:
        """Found once, since the next command and every seat's view and actions all need them. They are never stored."""
        steps: Sequence[OpenStep[G]] | None = self.__dict__.get("steps")
        return self.remember(ruleset.open_steps(self.game)) if steps is None else steps

    def remember(self, steps: Sequence[OpenStep[G]]) -> Sequence[OpenStep[G]]:
        self.__dict__["steps"] = steps
        return steps


class Campaign(Value, Generic[G]):
    version: int
    hash: str
    time: datetime
    head: int | None
    """The game or clock entry in force."""
    table: Table
    branch: Branch[G]
    names: NameBook
