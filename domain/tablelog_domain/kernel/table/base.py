"""The table's events, and the two that the fold itself must understand."""

from typing import Annotated, Generic, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.campaign import Table
from tablelog_domain.kernel.events import Event, PublicEvent
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.ruleset import Consent
from tablelog_domain.kernel.values import Name, SeatId, Version

OptionsT = TypeVar("OptionsT")
MAX_REDO = 1_000
VersionRange = Annotated[tuple[int, ...], Meta(min_length=2, max_length=2, description="A first and a last version.")]


class TableEvent(Event):
    """An event that changes the table, not the game. A rewind never undoes it."""

    bookkeeping = True

    def apply(self, table: Table) -> Table:
        return table


class CampaignCreated(TableEvent, PublicEvent, Generic[OptionsT], tag="campaign-created"):
    """The first event of every campaign."""

    system: str
    """The id of the game that it plays."""
    name: Name
    consent: Consent
    """Who must agree to a rewind: a GM, or the whole table."""
    seeded: bool
    """Whether the creator chose the dice's seed, and so can foresee them."""
    options: OptionsT
    """The house rules, with every default written out."""

    def apply(self, table: Table) -> Table:
        return replace(table, name=self.name, consent=self.consent, seeded=self.seeded)

    def describe(self, names: Names) -> str:
        return f"The campaign “{self.name}” begins."


class Rewound(TableEvent, PublicEvent, tag="rewound"):
    """The game becomes what it was at another version. No entry is lost."""

    seat: SeatId
    to: Version
    undone: tuple[VersionRange, ...]
    """The game and clock entries that stop being in force."""
    restored: tuple[VersionRange, ...]
    """The entries, undone earlier, that are in force again."""
    in_force: Version | None
    """The newest game or clock entry in force afterwards, if any is."""

    def apply(self, table: Table) -> Table:
        undone, restored = as_spans(self.undone), as_spans(self.restored)
        undone_by = {seat: spans.excluding(runs, restored) for seat, runs in table.undone_by.items()}
        undone_by[self.seat] = spans.including(undone_by.get(self.seat, ()), undone)
        redoing = table.redo[-1:] == (self.to,)
        return replace(
            table,
            undone=spans.including(spans.excluding(table.undone, restored), undone),
            undone_by=undone_by,
            redo=table.redo[:-1] if redoing else (*table.redo, table.version - 1)[-MAX_REDO:],
            proposals=tuple(proposal for proposal in table.proposals if proposal.kind != "rewind"),
            interrupted=True,
            pacing=replace(table.pacing, counted_from=table.time),
        )

    def describe(self, names: Names) -> str:
        changes = [
            f"{verb} {counted(sum(last - first + 1 for first, last in runs), 'entry', 'entries')}"
            for verb, runs in (("undoing", self.undone), ("restoring", self.restored))
            if runs
        ]
        return f"{names[self.seat]} rewinds the game to version {self.to}, {' and '.join(changes)}."


def as_spans(ranges: tuple[tuple[int, ...], ...]) -> spans.Spans:
    return tuple((first, last) for first, last in ranges)
