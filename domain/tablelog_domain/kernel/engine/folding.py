"""Folds entries into a campaign. Nothing here decides or draws, so no change of rules can break an old log."""

from collections import deque
from collections.abc import Iterable
from typing import Any, Protocol

from msgspec.structs import replace

from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.campaign import Branch, Campaign, Table
from tablelog_domain.kernel.engine.entry import PLAY, AnyEntry
from tablelog_domain.kernel.names import NameBook
from tablelog_domain.kernel.ruleset import G, Ruleset
from tablelog_domain.kernel.story import Narrated
from tablelog_domain.kernel.table.base import CampaignCreated, Rewound, TableEvent


class Log(Protocol):
    """A campaign's past, wherever it is kept."""

    def entries(self, after: int, upto: int) -> Iterable[AnyEntry]: ...

    def checkpoint(self, upto: int) -> Campaign[Any] | None:
        """The newest state that is at hand, of a version no later than `upto`."""


def first_state(ruleset: Ruleset[G], first: AnyEntry) -> Campaign[G]:
    created = first.events[0].data
    if not isinstance(created, CampaignCreated) or created.system != ruleset.id:
        raise ValueError(f"the first entry does not create a campaign of {ruleset.id}")
    branch = Branch(ruleset.initial(created.options), None, first.time)
    return apply_entry(Campaign(0, "", first.time, None, Table(), branch, NameBook()), first)


def apply_entry(campaign: Campaign[G], entry: AnyEntry) -> Campaign[G]:
    """Take in one entry. A rewind leaves `branch` behind `head`, until `rebuild_branch` catches it up."""
    table, branch, head, names = campaign.table, campaign.branch, campaign.head, campaign.names
    if entry.kind in PLAY:
        head = entry.version
        table = after_play(table, entry)
        if branch.head == entry.parent:
            branch = apply_to_branch(branch, entry)
    else:
        table = replace(table, version=entry.version, time=entry.time)
        for event in entry.events:
            if not isinstance(event.data, TableEvent):
                raise ValueError(f"a {entry.kind} entry holds a game's event")
            table = event.data.apply(table)
            if isinstance(event.data, Rewound):
                head = event.data.in_force
    for event in entry.events:
        if named := event.data.named():
            names = names.adding(named)
    return Campaign(entry.version, entry.hash, entry.time, head, table, branch, names)


def after_play(table: Table, entry: AnyEntry) -> Table:
    """Playing on ends proposed rewinds and the chance to redo. The clock's own entries do not."""
    if table.interrupted:
        table = replace(table, interrupted=False)
    if entry.kind == "game" and (table.redo or table.proposals):
        table = replace(table, redo=(), proposals=tuple(p for p in table.proposals if p.kind != "rewind"))
    if entry.events and isinstance(narrated := entry.events[0].data, Narrated):
        table = replace(table, recent_words=table.recent_words.adding(entry.version, narrated.seat))
    return table


def apply_to_branch(branch: Branch[G], entry: AnyEntry) -> Branch[G]:
    game = branch.game
    for event in entry.events:
        game = event.data.apply(game)
    return extended(branch, entry, game)


def extended(branch: Branch[G], entry: AnyEntry, game: G) -> Branch[G]:
    since = branch.since
    if entry.opened or entry.closed:
        since = since.copy()
        for prompt in entry.closed:
            since.pop(prompt, None)
        for prompt in entry.opened:
            since[prompt] = entry.time
    if entry.kind == "game":
        return Branch(game, entry.version, entry.time, entry.version, entry.seat, since)
    return Branch(game, entry.version, entry.time, branch.played, branch.played_by, since, branch.unattended + 1)


def rebuild_branch(ruleset: Ruleset[G], log: Log, campaign: Campaign[G]) -> Campaign[G]:
    """Rebuild the game along the entries in force, from the newest checkpoint that stands on them."""
    if campaign.branch.head == campaign.head:
        return campaign
    undone, head = campaign.table.undone, campaign.head or 1
    base = _nearest(ruleset, log, head)
    while base.head is not None and spans.holds(undone, base.head):
        *_, (_, last_in_force) = spans.gaps(undone, 1, base.version - 1)
        base = _nearest(ruleset, log, last_in_force)
    branch = base.branch
    for first, last in spans.gaps(undone, (branch.head or 1) + 1, head):
        for entry in log.entries(first - 1, last):
            if entry.kind in PLAY:
                if entry.parent != branch.head:
                    raise ValueError(f"version {entry.version} is in force, but its parent is not")
                branch = apply_to_branch(branch, entry)
    if branch.head != campaign.head:
        raise ValueError(f"version {campaign.head} cannot be in force")
    return replace(campaign, branch=branch)


def _nearest(ruleset: Ruleset[G], log: Log, upto: int) -> Campaign[G]:
    return log.checkpoint(upto) or first_state(ruleset, next(iter(log.entries(0, 1))))


def state_at(ruleset: Ruleset[G], log: Log, version: int, start: Campaign[G] | None = None) -> Campaign[G]:
    """The campaign as it was at a version."""
    campaign = start or _nearest(ruleset, log, version)
    for entry in log.entries(campaign.version, version):
        campaign = apply_entry(campaign, entry)
    if campaign.version != version:
        raise ValueError(f"the log ends at version {campaign.version}, before {version}")
    return rebuild_branch(ruleset, log, campaign)


class Replay:
    """Folds a whole log in order, through every branch, in bounded memory and trusting no stored snapshot."""

    RECENT = 64
    SPARSE = 128

    def __init__(self, ruleset: Ruleset[Any], source: Log) -> None:
        self._ruleset = ruleset
        self.entries = source.entries
        self._recent: deque[Campaign[Any]] = deque(maxlen=self.RECENT)
        self._sparse: list[Campaign[Any]] = []
        self._spacing = self.RECENT

    def checkpoint(self, upto: int) -> Campaign[Any] | None:
        if self._recent and upto >= self._recent[0].version:
            return self._recent[min(upto - self._recent[0].version, len(self._recent) - 1)]
        kept = min(upto // self._spacing, len(self._sparse))
        return self._sparse[kept - 1] if kept else None

    def take(self, entry: AnyEntry) -> Campaign[Any]:
        if self._recent:
            campaign = rebuild_branch(self._ruleset, self, apply_entry(self._recent[-1], entry))
        else:
            campaign = first_state(self._ruleset, entry)
        self._recent.append(campaign)
        if campaign.version % self._spacing == 0:
            self._sparse.append(campaign)
            if len(self._sparse) == self.SPARSE:
                self._sparse, self._spacing = self._sparse[1::2], self._spacing * 2
        return campaign
