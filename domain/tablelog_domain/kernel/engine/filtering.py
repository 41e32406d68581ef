"""What one viewer is shown. Every event that leaves the server passes through `visible_events`."""

from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.campaign import Campaign, Proposal
from tablelog_domain.kernel.engine.deadlines import deadline_of, since_of
from tablelog_domain.kernel.engine.entry import AnyEntry, EntryKind
from tablelog_domain.kernel.engine.skipping import is_automatic
from tablelog_domain.kernel.events import Event, EventWithAudience
from tablelog_domain.kernel.inputs import Label
from tablelog_domain.kernel.pace import Pace, StandingOrder, StepName
from tablelog_domain.kernel.prose import Names, capitalised
from tablelog_domain.kernel.ruleset import Consent, G, GameView, Ruleset
from tablelog_domain.kernel.seats import EVERYONE, PUBLIC, Seat, Viewer, only, seats_of
from tablelog_domain.kernel.table import consent
from tablelog_domain.kernel.table.base import TableEvent
from tablelog_domain.kernel.table.words import Words, is_whisper, without_words
from tablelog_domain.kernel.values import (
    MAX_VERSION,
    CharacterId,
    Name,
    PromptId,
    SeatId,
    Value,
    Version,
    distinct,
    type_of,
)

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
    bookkeeping: bool
    """Whether it only keeps the books, such as a pass or a card drawn, so that a story reads better without it."""
    retracted: bool
    """Whether its words were taken back, as of this reply. Its `data.text` is then a stand-in."""
    about: tuple[CharacterId, ...]
    """The characters that it concerns: those whose ids are in its `data`."""
    personal: bool
    """Whether it is a private message to or from this viewer, such as a whisper or a GM's secret instruction."""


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
    step: StepName | None
    """The game's name for what is asked, by which a standing order names it. Null for a proposal."""
    answers: tuple[str, ...]
    """The types of command that answer it. `actions` says which of them a seat can send now."""
    since: datetime
    """When it began to wait for these seats, in UTC."""
    deadline: datetime | None
    """When the default answer will be sent for them, or null if it will not."""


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
    next_seats: tuple[SeatId, ...]
    """When the game has no prompt open, who must move for play to go on, such as the GM between rounds."""
    pace: Pace
    deadline_seconds: int | None
    """How long a prompt waits before its default is sent, or null if it waits for ever."""
    standing_orders: list[StandingOrder]
    """This viewer's own. The owner sees everyone's."""


class View(Value):
    """What one viewer may know at one version."""

    id: CampaignId
    system: SystemId
    name: Name
    version: Version
    hash: Hash
    you: SeatId | None
    """The viewer's seat, or null for the owner and for a public share."""
    table: TableView
    game: GameView


def is_shown(event: EventWithAudience[Event], viewer: Viewer) -> bool:
    return viewer.sees(event.audience) and (viewer.whispers or not is_whisper(event))


def visible_events(entry: AnyEntry, viewer: Viewer, now: Campaign[Any]) -> list[EventWithAudience[Event]]:
    """The events that a viewer may see, without the words that `now` knows to be retracted."""
    events = [event for event in entry.events if is_shown(event, viewer)]
    return list(map(without_words, events)) if spans.holds(now.table.retracted, entry.version) else events


def with_retractions(past: Campaign[G], newest: Campaign[Any]) -> Campaign[G]:
    """A past state to show entries by. Words that were retracted since are gone from it too."""
    retracted = spans.excluding(newest.table.retracted, ((past.version + 1, MAX_VERSION),))
    return replace(past, table=replace(past.table, retracted=retracted))


def visible_seat(entry: AnyEntry, viewer: Viewer) -> str | None:
    """An answer that the server gave for a seat must not tell that seat who set it off."""
    if viewer.role == "owner":
        return entry.seat
    for event in entry.events:
        if is_automatic(event.data):
            break
        if not event.data.anonymous and is_shown(event, viewer):
            return entry.seat
    return None


def sentence_of(event: Event, names: Names) -> str:
    return capitalised(event.describe(names))


def _show_event(event: EventWithAudience[Event], version: int, viewer: Viewer, now: Campaign[Any]) -> ShownEvent:
    data = event.data
    retracted = spans.holds(now.table.retracted, version) and isinstance(data, Words)
    # The chronicle leaves out headings' sentences and the table's news too, but a live story needs them.
    bookkeeping = data.is_bookkeeping() and not isinstance(data, TableEvent) and not data.heading()
    text, about = sentence_of(data, now.names), distinct(data.characters_concerned())
    # Declared by the type. To say that nobody else saw an event would give away a hidden listener.
    personal = data.personal and not isinstance(event.audience, str) and viewer.seat in event.audience.seats
    return ShownEvent(event.audience == EVERYONE, text, data, bookkeeping, retracted, about, personal)


def show_entry(entry: AnyEntry, viewer: Viewer, now: Campaign[Any]) -> ShownEntry:
    return ShownEntry(
        version=entry.version,
        kind=entry.kind,
        time=entry.time,
        seat=visible_seat(entry, viewer),
        hash=entry.hash,
        undone=spans.holds(now.table.undone, entry.version),
        events=[_show_event(event, entry.version, viewer, now) for event in visible_events(entry, viewer, now)],
        draws=entry.draws if viewer.role == "owner" or spans.holds(now.table.revealed, entry.version) else None,
    )


def _waiting_in_the_game(ruleset: Ruleset[G], campaign: Campaign[G], viewer: Viewer) -> list[Waiting]:
    game = campaign.branch.game
    steps = campaign.branch.open_steps(ruleset)
    names = {step.prompt: step.name for step in steps}
    return [
        Waiting(
            prompt.id,
            prompt.seats,
            capitalised(prompt.label),
            names.get(prompt.id),
            ruleset.answers[names.get(prompt.id)],
            since_of(campaign, prompt.id),
            deadline_of(campaign, prompt.id),
        )
        for prompt in ruleset.prompts_of(steps, game, campaign.table.seats)
        if viewer.sees(prompt.audience)
    ]


def _waiting_for_consent(campaign: Campaign[Any]) -> list[Waiting]:
    """Consent is never given by default, so a proposal has no deadline."""
    answers = type_of(consent.Approve), type_of(consent.Deny)
    return [
        Waiting(prompt.id, prompt.seats, prompt.label, None, answers, proposal.since or campaign.time, None)
        for proposal, prompt in zip(campaign.table.proposals, consent.prompts(campaign.table), strict=True)
    ]


def show_table(ruleset: Ruleset[G], campaign: Campaign[G], viewer: Viewer) -> TableView:
    table, game = campaign.table, campaign.branch.game
    waiting = [] if table.closed else _waiting_in_the_game(ruleset, campaign, viewer)
    ended = ruleset.ended(game)
    return TableView(
        seats=list(table.seats.values()),
        waiting_on=waiting + _waiting_for_consent(campaign),
        proposals=table.proposals,
        consent=table.consent,
        in_force=campaign.head,
        commitment=table.commitment,
        seeded=table.seeded,
        ended=ended,
        closed=table.closed,
        next_seats=() if waiting or ended or table.closed else seats_of(ruleset.next_to_move(game), table.seats),
        pace=table.pacing.pace,
        deadline_seconds=table.pacing.deadline_seconds,
        standing_orders=[order for order in table.pacing.orders if viewer.sees(only(order.seat))],
    )


def show_view(ruleset: Ruleset[G], campaign_id: str, campaign: Campaign[G], viewer: Viewer) -> View:
    table, game = show_table(ruleset, campaign, viewer), ruleset.view(campaign.branch.game, viewer)
    you = None if viewer.seat == PUBLIC.seat else viewer.seat
    return View(campaign_id, ruleset.id, campaign.table.name, campaign.version, campaign.hash, you, table, game)
