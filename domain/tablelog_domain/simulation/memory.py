"""A campaign with no server: its log in a list, and a clock that moves only when told."""

import hashlib
from collections.abc import Sequence
from copy import copy
from datetime import UTC, datetime, timedelta
from typing import Any, Self

from tablelog_domain.kernel.commands import Action, Command
from tablelog_domain.kernel.engine import filtering, submitting
from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import OWNER, Viewer, viewer_of
from tablelog_domain.kernel.table.context import EntryInputs
from tablelog_domain.kernel.table.lifecycle import NewCampaign

START = datetime(2030, 1, 1, 19, tzinfo=UTC)
CHECKPOINT_EVERY = 50


class MemoryCampaign:
    def __init__(self, ruleset: Ruleset[Any], request: NewCampaign[Any], now: datetime = START) -> None:
        self.ruleset = ruleset
        self.now = now
        self.log: list[AnyEntry] = []
        self.texts: list[bytes] = []
        self._seed = hashlib.sha256(repr(request).encode()).digest()
        self._checkpoints: list[Campaign[Any]] = []
        self._keep(submitting.create(ruleset, request, self._inputs()))

    def entries(self, after: int, upto: int) -> list[AnyEntry]:
        return self.log[after:upto]

    def entries_at(self, versions: Sequence[int]) -> list[AnyEntry]:
        return [self.log[version - 1] for version in versions]

    def checkpoint(self, upto: int) -> Campaign[Any] | None:
        kept = min(upto // CHECKPOINT_EVERY, len(self._checkpoints))
        return self._checkpoints[kept - 1] if kept else None

    def attempt(self, seat: str | None, command: Command) -> submitting.PreparedEntry:
        """What a command would write, without keeping it."""
        return submitting.submit(self.ruleset, self.state, seat, command, self._inputs(), self)

    def send(self, seat: str | None, command: Command) -> AnyEntry:
        written = self.attempt(seat, command)
        self._keep(written)
        self.wait(0)
        return written.entry

    def wait(self, seconds: float) -> None:
        self.now += timedelta(seconds=seconds)
        while submitting.is_due(self.ruleset, self.state, self.now):
            self._keep(submitting.tick(self.ruleset, self.state, self._inputs()))

    def back_at(self, state: Campaign[Any]) -> Self:
        """A copy that ends at one of its earlier states, to be played on in another way."""
        table, version = copy(self), state.version
        table.state, table.now, table.log, table.texts = state, state.time, self.log[:version], self.texts[:version]
        table._checkpoints = self._checkpoints[: version // CHECKPOINT_EVERY]
        table.wait(0)
        return table

    def viewer(self, seat: str | None) -> Viewer:
        return OWNER if seat is None else viewer_of(self.state.table.seats[seat])

    def view(self, seat: str | None) -> filtering.View:
        return filtering.show_view(self.ruleset, "memory", self.state, self.viewer(seat))

    def actions(self, seat: str) -> list[Action]:
        return submitting.actions(self.ruleset, self.state, seat)

    def _inputs(self) -> EntryInputs:
        # Repeatable, and so not secret: these campaigns are for simulation, never for people with something to hide.
        entropy = hashlib.sha512(b"%b:%d" % (self._seed, len(self.log))).digest()
        return EntryInputs(self.now, self._seed, entropy[:16].hex(), entropy[32:])

    def _keep(self, written: submitting.PreparedEntry) -> None:
        self.state: Campaign[Any] = written.campaign
        self._seed = written.seed
        self.log.append(written.entry)
        self.texts.append(written.text)
        if written.entry.version % CHECKPOINT_EVERY == 0:
            self._checkpoints.append(written.campaign)
