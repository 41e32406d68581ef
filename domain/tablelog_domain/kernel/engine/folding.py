"""Folds entries into a campaign. Nothing here decides or draws, so no change of rules can break an old log."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, Protocol

from msgspec.structs import replace

from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.campaign import Branch, Campaign, Table
from tablelog_domain.kernel.engine.entry import PLAY, AnyEntry
from tablelog_domain.kernel.names import NameBook
from tablelog_domain.kernel.ruleset import G, Ruleset
from tablelog_domain.kernel.story import Narrated
from tablelog_domain.kernel.table.base import CampaignCreated, Rewound, TableEvent, as_spans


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
    """Take in one entry. A rewind leaves `branch` behind `head`, until `Past.branch` rebuilds it."""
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
                undone, restored = as_spans(event.data.undone), as_spans(event.data.restored)
                names = names.rewound(partial(spans.holds, undone), partial(spans.holds, restored))
    return Campaign(entry.version, entry.hash, entry.time, head, table, branch, names_after(names, entry))


def names_after(names: NameBook, entry: AnyEntry) -> NameBook:
    for event in entry.events:
        if named := event.data.named():
            names = names.renaming(entry.version, named) if event.data.renames else names.adding(named)
    return names


def after_play(table: Table, entry: AnyEntry) -> Table:
    """Playing on ends proposed rewinds and the chance to redo. The clock's own entries do not."""
    if table.interrupted:
        table = replace(table, interrupted=False)
    if entry.kind == "game" and (table.redo or table.proposals):
        table = replace(table, redo=(), proposals=tuple(p for p in table.proposals if p.kind != "rewind"))
    if entry.events and type(narrated := entry.events[0].data) is Narrated:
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


class Past:
    """A log up to some version, for rewinds. It remembers what it last read and rebuilt, as they often come in a row.

    All that it remembers is true on every branch, so it stays valid as the log grows.
    """

    PAGE = 64
    REMEMBERED = 256

    def __init__(self, ruleset: Ruleset[Any], source: Log, version: int) -> None:
        self.version = version
        self._ruleset = ruleset
        self._source = source
        self._entries = OrderedDict[int, AnyEntry]()
        self._branches = OrderedDict[int | None, Branch[Any]]()

    def entries(self, after: int, upto: int) -> Iterable[AnyEntry]:
        return self._source.entries(after, upto)

    def checkpoint(self, upto: int) -> Campaign[Any] | None:
        return self._source.checkpoint(upto)

    def remember_entry(self, entry: AnyEntry) -> None:
        self._entries[entry.version] = entry
        if len(self._entries) > self.REMEMBERED:
            self._entries.popitem(last=False)

    def remember_branch(self, branch: Branch[Any]) -> None:
        self._branches[branch.head] = branch
        if len(self._branches) > self.REMEMBERED:
            self._branches.popitem(last=False)

    def entry(self, version: int) -> AnyEntry:
        if known := self._entries.get(version):
            return known
        after = (version - 1) // self.PAGE * self.PAGE
        page = list(self.entries(after, min(after + self.PAGE, self.version)))
        for entry in page:
            self.remember_entry(entry)
        return page[version - after - 1]

    def line(self, head: int | None, until: int | None = None) -> Iterator[AnyEntry]:
        """A game or clock entry, then its parent, and so on. It stops short of `until`."""
        while head is not None and head != until:
            entry = self.entry(head)
            if entry.kind not in PLAY or (entry.parent or 0) >= head:
                raise ValueError(f"version {head} cannot be in force")
            yield entry
            head = entry.parent

    def branch(self, head: int | None) -> Branch[Any]:
        """The game after an entry, rebuilt from the nearest on its line that is remembered or in a checkpoint."""
        missing, checkpoint_at, line = list[int](), self.version + 1, self.line(head)
        while head is not None and head not in self._branches:
            entry = next(line)
            if head < checkpoint_at and entry.parent not in self._branches:
                checkpoint = _nearest(self._ruleset, self, head)
                checkpoint_at = checkpoint.version
                self.remember_branch(checkpoint.branch)
            if head not in self._branches:
                missing.append(head)
                head = entry.parent
        branch = self._branches.get(head) or first_state(self._ruleset, self.entry(1)).branch
        for version in reversed(missing):
            branch = apply_to_branch(branch, self.entry(version))
            self.remember_branch(branch)
        return branch

    def rebuilt(self, campaign: Campaign[G]) -> Campaign[G]:
        """With the game that is in force, if a rewind left it behind."""
        if campaign.branch.head == campaign.head:
            return campaign
        return replace(campaign, branch=self.branch(campaign.head))


def _nearest(ruleset: Ruleset[G], log: Log, upto: int) -> Campaign[G]:
    return log.checkpoint(upto) or first_state(ruleset, next(iter(log.entries(0, 1))))


def state_at(ruleset: Ruleset[G], log: Log, version: int, start: Campaign[G] | None = None) -> Campaign[G]:
    """The campaign as it was at a version."""
    campaign = start or _nearest(ruleset, log, version)
    for entry in log.entries(campaign.version, version):
        campaign = apply_entry(campaign, entry)
    if campaign.version != version:
        raise ValueError(f"the log ends at version {campaign.version}, before {version}")
    past = Past(ruleset, log, version)
    past.remember_branch(campaign.branch)
    return past.rebuilt(campaign)


class Replay(Past):
    """Folds a whole log in order, through every branch, in bounded memory and trusting no stored snapshot."""

    CHECKPOINTS = 128

    def __init__(self, ruleset: Ruleset[Any], source: Log) -> None:
        super().__init__(ruleset, source, 0)
        self._newest: Campaign[Any] | None = None
        self._checkpoints: list[Campaign[Any]] = []
        self._spacing = self.PAGE

    def checkpoint(self, upto: int) -> Campaign[Any] | None:
        kept = min(upto // self._spacing, len(self._checkpoints))
        return self._checkpoints[kept - 1] if kept else None

    def take(self, entry: AnyEntry) -> Campaign[Any]:
        campaign = self.rebuilt(apply_entry(self._newest, entry)) if self._newest else first_state(self._ruleset, entry)
        self._newest, self.version = campaign, campaign.version
        self.remember_entry(entry)
        self.remember_branch(campaign.branch)
        if campaign.version % self._spacing == 0:
            self._checkpoints.append(campaign)
            if len(self._checkpoints) == self.CHECKPOINTS:
                self._checkpoints, self._spacing = self._checkpoints[1::2], self._spacing * 2
        return campaign
