"""A campaign's beginning, its copies and its end."""

from typing import Annotated, Any, Generic

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.campaign import Table
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.pace import Pace, PaceName
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.ruleset import Consent
from tablelog_domain.kernel.seats import Role
from tablelog_domain.kernel.table import seeds
from tablelog_domain.kernel.table.base import CampaignCreated, OptionsT, TableEvent
from tablelog_domain.kernel.table.context import TableCommand, TableContext, TableTurn
from tablelog_domain.kernel.table.pacing import PaceSet
from tablelog_domain.kernel.table.seating import MAX_SEATS, NeedsGm, SeatAdded
from tablelog_domain.kernel.table.words import WordsRetracted
from tablelog_domain.kernel.values import Name, Note, Value, Version


class Closed(Refusal):
    """The campaign is closed: it can be read, forked and exported, but not played."""


class NewSeat(Value):
    """A seat to add."""

    name: Name
    role: Role
    """A `gm` runs the game, a `player` plays it, and a `spectator` may only watch and chat."""


class NewCampaign(Value, Generic[OptionsT]):
    """A campaign to create."""

    name: Name
    seats: Annotated[tuple[NewSeat, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    """Who sits at the table. At least one is a GM."""
    options: OptionsT | None = None
    """The house rules. Each has a default."""
    consent: Consent | None = None
    """Who must agree to a rewind: a GM, or the whole table. The default is the system's."""
    seed: Note | None = None
    """For repeatable tests: any text that the dice then follow from. Everyone sees that one was given."""
    pace: Pace | None = None
    """How much the table is asked. The default is `careful`."""


class CreateCampaign(TableCommand, tag="create-campaign", omit_defaults=True):
    name: str
    seats: tuple[NewSeat, ...]
    options: Any
    consent: Consent
    seeded: bool
    pace: PaceName = "careful"

    def check(self, at: TableContext) -> None:
        if not any(seat.role == "gm" for seat in self.seats):
            raise NeedsGm("A campaign needs a seat with the role gm.")

    def decide(self, turn: TableTurn) -> Events:
        yield CampaignCreated(turn.ruleset.id, self.name, self.consent, self.seeded, self.options)
        for seat in self.seats:
            yield SeatAdded(turn.fresh_id("s"), seat.name, seat.role)
        if self.pace != "careful":
            yield PaceSet(self.pace)
        yield from seeds.commit(turn, turn.seed)


class CampaignClosed(TableEvent, PublicEvent, tag="campaign-closed"):
    """The campaign becomes read-only."""

    def apply(self, table: Table) -> Table:
        return replace(table, closed=True, proposals=())

    def describe(self, names: Names) -> str:
        return "The campaign is closed."


class Close(TableCommand, tag="close"):
    def decide(self, turn: TableTurn) -> Events:
        yield seeds.DiceRevealed(turn.seed.hex())
        yield CampaignClosed()


def _copied(table: Table) -> Table:
    """A copy has no deadline, or one that is made only to be read would play on by itself."""
    return replace(table, closed=False, seeded=False, interrupted=True, copied=True).with_pacing(deadline_seconds=None)


class Forked(TableEvent, PublicEvent, tag="forked"):
    """From here on this campaign is an independent copy of another."""

    at: Version
    """The last version that the two share."""
    name: Name

    def apply(self, table: Table) -> Table:
        return replace(_copied(table), name=self.name)

    def describe(self, names: Names) -> str:
        return f"The campaign is forked at version {self.at}, as “{self.name}”."


class LogScrubbed(TableEvent, PublicEvent, tag="log-scrubbed"):
    """This fork was written without any retracted words, so none of its hashes is the original's."""

    def describe(self, names: Names) -> str:
        return "The copy is written anew, without any words that were taken back."


class Fork(TableCommand, tag="fork", omit_defaults=True):
    works_when_closed = True

    name: str
    scrubbed: bool = False
    retracted: spans.Spans = ()
    """The versions whose words the original took back after the fork's last. They must not come back in the copy."""

    def decide(self, turn: TableTurn) -> Events:
        yield Forked(turn.campaign.version, self.name)
        if self.scrubbed:
            yield LogScrubbed()
        for first, last in self.retracted:
            for entry in turn.log.entries(first - 1, last):
                for said in entry.events[:1]:
                    yield WordsRetracted(entry.version, None).shown_to(said.audience)
        yield from seeds.commit(turn, turn.inputs.entropy)


class Imported(TableEvent, PublicEvent, tag="imported"):
    """The campaign was read from an archive, and goes on from here."""

    def apply(self, table: Table) -> Table:
        return _copied(table)

    def describe(self, names: Names) -> str:
        return "The campaign is imported from an archive."


class Import(TableCommand, tag="import"):
    works_when_closed = True

    def decide(self, turn: TableTurn) -> Events:
        yield Imported()
        yield from seeds.commit(turn, turn.inputs.entropy)
