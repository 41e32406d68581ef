"""What one viewer is shown. Every event that leaves the server passes through `visible_events`."""

from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta

from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.campaign import Campaign, Proposal
from tablelog_domain.kernel.engine.entry import AnyEntry, EntryKind
from tablelog_domain.kernel.events import Event, EventWithAudience
from tablelog_domain.kernel.inputs import Label
from tablelog_domain.kernel.ruleset import Consent, G, GameView, Ruleset
from tablelog_domain.kernel.seats import EVERYONE, Seat, Viewer
from tablelog_domain.kernel.table import consent
from tablelog_domain.kernel.values import Name, PromptId, SeatId, Value, Version

Hash = Annotated[str, Meta(description="The SHA-256, in hex, that chains this version to all before it.")]
CampaignId = Annotated[str, Meta(description="The campaign's id.")]
SystemId = Annotated[str, Meta(description="The id of the game that is played.")]
Draw = Annotated[tuple[int, ...], Meta(min_length=2, max_length=2, description="How many outcomes, and which, from 0.")]


class ShownEvent(Value):
    """An event that this viewer may see."""

    public: bool
    """Whether everyone sees it."""
    text: str
    """The event as one sentence of plain text. Its wording may change between releases."""
    data: Event


class ShownEntry(Value):
    """One version of the log, as this viewer may see it. Everyone sees that each version exists."""

    version: Version
    kind: EntryKind
    """`game` and `clock` entries can be undone; `table` and `rewind` entries cannot."""
    time: datetime
    """When it was written, in UTC."""
    seat: SeatId | None
    """Who sent the command: null for the owner, for the clock, and when this viewer may not know."""
    hash: Hash
    undone: bool
    """Whether a rewind has taken it out of force, as of this reply."""
    events: list[ShownEvent]
    """What this viewer may see of what happened."""
    draws: tuple[Draw, ...] | None
    """The entry's random draws. Null for a seat until their seed is revealed."""


class Waiting(Value):
    """A prompt: something that the table waits for."""

    prompt: PromptId
    seats: tuple[SeatId, ...]
    """The seats that may answer and have not."""
    label: Label


class TableView(Value):
    """What is the same in every system."""

    seats: list[Seat]
    """Every seat, removed ones included."""
    waiting_on: list[Waiting]
    """The open prompts that this viewer may know of."""
    proposals: tuple[Proposal, ...]
    """The rewinds and reveals that wait for consent."""
    consent: Consent
    """Who must agree to a rewind: a GM, or the whole table."""
    in_force: Version | None
    """The newest game or clock entry that is not undone."""
    commitment: str
    """The SHA-256 of the dice's latest seed."""
    seeded: bool
    """Whether the creator chose the dice's seed, and so can foresee them."""
    ended: bool
    """Whether the game has been played to its end."""
    closed: bool
    """Whether the campaign is read-only."""


class View(Value):
    """What one viewer may know at one version."""

    id: CampaignId
    system: SystemId
    name: Name
    version: Version
    hash: Hash
    you: SeatId | None
    """The viewer's seat, or null for the owner."""
    table: TableView
    game: GameView


def visible_events(entry: AnyEntry, viewer: Viewer) -> list[EventWithAudience[Event]]:
    return [event for event in entry.events if viewer.sees(event.audience)]


def visible_seat(entry: AnyEntry, seen: list[EventWithAudience[Event]], viewer: Viewer) -> str | None:
    return entry.seat if viewer.role == "owner" or any(not event.data.anonymous for event in seen) else None


def show_entry(entry: AnyEntry, viewer: Viewer, now: Campaign[Any]) -> ShownEntry:
    seen = visible_events(entry, viewer)
    return ShownEntry(
        version=entry.version,
        kind=entry.kind,
        time=entry.time,
        seat=visible_seat(entry, seen, viewer),
        hash=entry.hash,
        undone=spans.holds(now.table.undone, entry.version),
        events=[ShownEvent(event.audience == EVERYONE, event.data.describe(now.names), event.data) for event in seen],
        draws=entry.draws if viewer.role == "owner" or spans.holds(now.table.revealed, entry.version) else None,
    )


def show_view(ruleset: Ruleset[G], campaign_id: str, campaign: Campaign[G], viewer: Viewer) -> View:
    table, game = campaign.table, campaign.branch.game
    prompts = () if table.closed else (*ruleset.open_prompts(game, table.seats), *consent.prompts(table))
    table_view = TableView(
        seats=list(table.seats.values()),
        waiting_on=[
            Waiting(prompt.id, prompt.seats, prompt.label) for prompt in prompts if viewer.sees(prompt.audience)
        ],
        proposals=table.proposals,
        consent=table.consent,
        in_force=campaign.head,
        commitment=table.commitment,
        seeded=table.seeded,
        ended=ruleset.ended(game),
        closed=table.closed,
    )
    game_view = ruleset.view(game, viewer)
    return View(
        campaign_id, ruleset.id, table.name, campaign.version, campaign.hash, viewer.seat, table_view, game_view
    )
