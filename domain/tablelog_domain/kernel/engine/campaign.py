"""A campaign's whole state at one version."""

from datetime import datetime
from typing import Generic, Literal

from tablelog_domain.kernel.engine.spans import Spans
from tablelog_domain.kernel.names import NameBook
from tablelog_domain.kernel.ruleset import Consent, G
from tablelog_domain.kernel.seats import Seat
from tablelog_domain.kernel.values import PromptId, SeatId, Value, Version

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


class Table(Value):
    """What folds over every entry, and is never rewound."""

    version: int = 0
    """The newest table or rewind entry, or the one that is being applied."""
    name: str = ""
    consent: Consent = "gm"
    closed: bool = False
    seats: dict[str, Seat] = {}
    proposals: tuple[Proposal, ...] = ()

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


class Branch(Value, Generic[G]):
    """What folds along parents: the game after one game or clock entry."""

    game: G
    head: int | None
    time: datetime
    played: int | None = None
    """The newest game entry, which an undo would take back."""
    played_by: str | None = None


class Campaign(Value, Generic[G]):
    version: int
    hash: str
    time: datetime
    head: int | None
    """The game or clock entry in force."""
    table: Table
    branch: Branch[G]
    names: NameBook
