"""Turns a command into the next entry. Pure: the caller brings the time and the randomness, and does the storing."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

import msgspec
from msgspec.structs import replace

from tablelog_domain.kernel.chance import Chance, seed_from_text
from tablelog_domain.kernel.commands import Action, Command
from tablelog_domain.kernel.engine import deadlines, folding
from tablelog_domain.kernel.engine.campaign import Branch, Campaign, Table
from tablelog_domain.kernel.engine.deciding import Happened, RulesetTurn, carry_out
from tablelog_domain.kernel.engine.entry import AnyEntry, Entry, EntryKind, canonical, seal
from tablelog_domain.kernel.engine.folding import Log
from tablelog_domain.kernel.engine.skipping import next_skip
from tablelog_domain.kernel.engine.vocabulary import TABLE_COMMANDS, vocabulary_of
from tablelog_domain.kernel.names import NameBook
from tablelog_domain.kernel.ruleset import G, Ruleset
from tablelog_domain.kernel.seats import Seat
from tablelog_domain.kernel.table.absence import WelcomeBack
from tablelog_domain.kernel.table.base import Rewound
from tablelog_domain.kernel.table.context import NOBODY, EntryInputs, TableCommand, TableContext, TableTurn
from tablelog_domain.kernel.table.lifecycle import Closed, CreateCampaign, NewCampaign
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import Value

MAX_CLOCK_SKEW = timedelta(minutes=1)
"""How far nodes' clocks may differ. An entry that is dated further ahead than this has a wrong date."""


class PreparedEntry(Value):
    """An entry that is ready to store, and what holds once it is."""

    entry: AnyEntry
    text: bytes
    campaign: Campaign[Any]
    seed: bytes


class _NoPast:
    def entries(self, after: int, upto: int) -> Iterable[AnyEntry]:
        raise RuntimeError("Only a command that looks back may read the log")

    def checkpoint(self, upto: int) -> None:
        return None


NO_PAST: Log = _NoPast()


def create(ruleset: Ruleset[Any], request: NewCampaign[Any], inputs: EntryInputs) -> PreparedEntry:
    options = request.options or ruleset.options_type()
    consent, seeded = request.consent or ruleset.consent, request.seed is not None
    command = CreateCampaign(request.name, request.seats, options, consent, seeded, request.pace or "careful")
    blank = Campaign(0, "", inputs.now, None, Table(), Branch(ruleset.initial(options), None, inputs.now), NameBook())
    seed = inputs.entropy if request.seed is None else seed_from_text(request.seed)
    return submit(ruleset, blank, None, command, replace(inputs, seed=seed))


def submit(
    ruleset: Ruleset[G],
    campaign: Campaign[G],
    seat: str | None,
    command: Command,
    inputs: EntryInputs,
    log: Log = NO_PAST,
) -> PreparedEntry:
    """Decide a seat's command, or with no seat the owner's. Raises a `Refusal` if it is not legal."""
    sender = NOBODY if seat is None else campaign.table.seats[seat]
    if campaign.table.closed and not (isinstance(command, TableCommand) and command.works_when_closed):
        raise Closed
    if isinstance(command, TableCommand):
        inputs = replace(inputs, now=_next_time(campaign, inputs.now))
        return _at_the_table(TableTurn(ruleset, campaign, sender, inputs, log), seat, command)
    turn = start_turn(ruleset, campaign, sender, inputs)
    return _played(campaign, "game", seat, command, turn, carry_out(command, turn), inputs)


def due(ruleset: Ruleset[G], campaign: Campaign[G]) -> datetime | None:
    """When the server must next write an entry of its own."""
    return min(filter(None, (_clock_due(ruleset, campaign), wake_at(ruleset, campaign))), default=None)


def wake_at(ruleset: Ruleset[G], campaign: Campaign[G]) -> datetime | None:
    """When it must do so even with nobody watching: to answer for a seat, or to end an absence."""
    table = campaign.table
    if table.closed or not table.pacing.may_answer:
        return None
    # A game or clock entry has given such answers itself.
    if campaign.version != campaign.head and next_skip(ruleset, situation(ruleset, campaign, NOBODY), table.pacing):
        return campaign.time
    times = [seat.away_until for seat in table.seats.values() if seat.away_until]
    if table.pacing.deadline_seconds:
        prompts = ruleset.open_prompts(campaign.branch.game, table.seats)
        times += filter(None, (deadlines.deadline_of(campaign, prompt.id) for prompt in prompts if prompt.seats))
    return min(times, default=None)


def is_due(ruleset: Ruleset[G], campaign: Campaign[G], now: datetime) -> bool:
    """Whether the server must write an entry of its own before anything else happens."""
    if (time := due(ruleset, campaign)) and (time == campaign.time or time <= _next_time(campaign, now)):
        return True
    return _must_restart(ruleset, campaign, now)


def tick(ruleset: Ruleset[G], campaign: Campaign[G], inputs: EntryInputs) -> PreparedEntry:
    """The server's own entry, once one is due. Another may be due after it."""
    now = _next_time(campaign, inputs.now)
    if any(seat.away_until and seat.away_until <= now for seat in campaign.table.seats.values()):
        return submit(ruleset, campaign, None, WelcomeBack(), inputs)
    turn = start_turn(ruleset, campaign, NOBODY, inputs)
    happened = _run_clock(ruleset, campaign, turn, inputs.now) + turn.settle()
    happened += deadlines.send_overdue_defaults(turn, campaign) + turn.settle()
    written = _played(campaign, "clock", None, None, turn, happened, inputs)
    next_due = _clock_due(ruleset, written.campaign)
    if not happened or (next_due is not None and next_due <= turn.now):
        raise RuntimeError(f"The clock of {ruleset.id} was due and did not move on")
    return written


def _clock_due(ruleset: Ruleset[G], campaign: Campaign[G]) -> datetime | None:
    if ruleset.clock is None or campaign.table.closed:
        return None
    return campaign.time if _must_pause(ruleset, campaign) else ruleset.clock.due(campaign.branch.game)


def _run_clock(ruleset: Ruleset[G], campaign: Campaign[G], turn: Turn[G], now: datetime) -> Happened:
    clock = ruleset.clock
    if clock is None:
        return []
    if _must_pause(ruleset, campaign):
        return turn.run(clock.pause(turn, campaign.branch.time))
    if _must_restart(ruleset, campaign, now):
        return turn.run(clock.pause(turn, campaign.branch.time)) + turn.run(clock.resume(turn))
    time = clock.due(turn.game)
    return turn.run(clock.tick(turn)) if time and time <= turn.now else []


def _is_running(ruleset: Ruleset[G], campaign: Campaign[G]) -> bool:
    return ruleset.clock is not None and not campaign.table.closed and ruleset.clock.running(campaign.branch.game)


def _must_pause(ruleset: Ruleset[G], campaign: Campaign[G]) -> bool:
    return campaign.table.interrupted and _is_running(ruleset, campaign)


def _must_restart(ruleset: Ruleset[G], campaign: Campaign[G], now: datetime) -> bool:
    """A clock that was last read at a wrong date would stand still until that date."""
    return _is_running(ruleset, campaign) and campaign.branch.time > now + MAX_CLOCK_SKEW


def _next_time(campaign: Campaign[Any], now: datetime) -> datetime:
    """The next entry's time. It is earlier than the last one's only if that was dated wrongly."""
    if now >= campaign.time and now >= campaign.branch.time:
        return now
    latest = now + MAX_CLOCK_SKEW
    return max([time for time in (now, campaign.time, campaign.branch.time) if time <= latest])


def situation(ruleset: Ruleset[G], campaign: Campaign[G], seat: Seat) -> Situation[G]:
    table, branch = campaign.table, campaign.branch
    is_brisk = table.pacing.pace == "brisk"
    return Situation(ruleset, branch.game, seat, table.seats, campaign.names, is_brisk, branch.open_steps(ruleset))


def actions(ruleset: Ruleset[G], campaign: Campaign[G], seat: str) -> list[Action]:
    if campaign.table.closed:
        return []
    at_the_table = TableContext(ruleset, campaign, campaign.table.seats[seat]).actions(TABLE_COMMANDS)
    return game_actions(ruleset, campaign, seat) + at_the_table


def game_actions(ruleset: Ruleset[G], campaign: Campaign[G], seat: str) -> list[Action]:
    return situation(ruleset, campaign, campaign.table.seats[seat]).actions(vocabulary_of(ruleset).game_commands)


def start_turn(ruleset: Ruleset[G], campaign: Campaign[G], seat: Seat, inputs: EntryInputs) -> RulesetTurn[G]:
    table, branch, version = campaign.table, campaign.branch, campaign.version + 1
    now, chance, steps = _next_time(campaign, inputs.now), Chance(inputs.seed, version), branch.open_steps(ruleset)
    return RulesetTurn(
        ruleset, branch.game, seat, table.seats, campaign.names, table.pacing, now, chance, version, steps
    )


def _played(
    campaign: Campaign[G],
    kind: EntryKind,
    seat: str | None,
    command: Command | None,
    turn: RulesetTurn[G],
    happened: Happened,
    inputs: EntryInputs,
) -> PreparedEntry:
    steps = turn.steps
    opened, closed = deadlines.opened_and_closed(turn, steps, campaign.branch.since, happened)
    entry, text = _write(campaign, kind, turn.now, seat, command, happened, turn.chance, inputs.salt, opened, closed)
    # The turn has folded the events already; doing so again would double the cost of a command.
    branch = folding.extended(campaign.branch, entry, turn.game)
    branch.remember(steps)
    table = folding.after_play(campaign.table, entry)
    names = campaign.names if turn.names is campaign.names else folding.names_after(campaign.names, entry)
    after = Campaign(entry.version, entry.hash, entry.time, entry.version, table, branch, names)
    return PreparedEntry(entry, text, after, inputs.seed)


def _at_the_table(turn: TableTurn, seat: str | None, command: TableCommand) -> PreparedEntry:
    turn.admit(command)
    happened = turn.run(command.decide(turn))
    kind: EntryKind = "rewind" if any(isinstance(event.data, Rewound) for event in happened) else "table"
    entry, text = _write(turn.campaign, kind, turn.now, seat, command, happened, turn.chance, turn.inputs.salt)
    return PreparedEntry(entry, text, replace(folding.apply_entry(turn.campaign, entry), branch=turn.branch), turn.seed)


def _write(
    campaign: Campaign[Any],
    kind: EntryKind,
    time: datetime,
    seat: str | None,
    command: Command | None,
    happened: Happened,
    chance: Chance,
    salt: str,
    opened: tuple[str, ...] = (),
    closed: tuple[str, ...] = (),
) -> tuple[AnyEntry, bytes]:
    version, sent, draws = campaign.version + 1, msgspec.Raw(canonical(command)), tuple(chance.draws)
    draft = Entry(version, kind, campaign.head, time, seat, sent, tuple(happened), draws, salt, "", opened, closed)
    return seal(draft, campaign.hash)
