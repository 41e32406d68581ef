"""What the table's own commands may consult and use."""

from datetime import datetime
from typing import Any, ClassVar

from msgspec.structs import replace

from tablelog_domain.kernel.chance import Chance, seed_after
from tablelog_domain.kernel.commands import ActionKind, Command
from tablelog_domain.kernel.engine.campaign import Branch, Campaign
from tablelog_domain.kernel.engine.folding import Log
from tablelog_domain.kernel.events import Event, Events, EventWithAudience, with_audience
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import Seat
from tablelog_domain.kernel.table.base import TableEvent
from tablelog_domain.kernel.turn import CommandContext, FreshIds
from tablelog_domain.kernel.values import Value

NOBODY = Seat("", "nobody", "gm")
"""Stands for the owner and for the clock, which have no seat."""


class EntryInputs(Value):
    """All that an entry takes from the world outside the log."""

    now: datetime
    seed: bytes
    """The seed that the campaign is committed to."""
    salt: str
    entropy: bytes
    """32 random bytes: the next seed, should this entry need one."""


class TableCommand(Command):
    action_kind: ClassVar[ActionKind] = "table"

    looks_back: ClassVar[bool] = False
    """Whether deciding may read the log."""
    works_when_closed: ClassVar[bool] = False


class TableContext(CommandContext):
    def __init__(self, ruleset: Ruleset[Any], campaign: Campaign[Any], seat: Seat) -> None:
        self.ruleset = ruleset
        self.now = campaign.time
        self.campaign = campaign
        self.table = campaign.table
        self.seat = seat
        self.seats = campaign.table.seats
        self.names = campaign.names


class TableTurn(TableContext):
    """A table command being carried out. `table` is always the table after the events yielded so far."""

    def __init__(
        self, ruleset: Ruleset[Any], campaign: Campaign[Any], seat: Seat, inputs: EntryInputs, log: Log
    ) -> None:
        super().__init__(ruleset, campaign, seat)
        self.now = inputs.now
        self.inputs = inputs
        self.log = log
        self.version = campaign.version + 1
        self.table = replace(self.table, version=self.version, time=inputs.now)
        self.chance = Chance(inputs.seed, self.version)
        self.fresh_id = FreshIds(self.version)
        self.seed = inputs.seed
        """The seed in force after this entry."""
        self.branch: Branch[Any] = campaign.branch
        """The game after this entry."""

    def next_seed(self) -> bytes:
        return seed_after(self.seed) if self.table.seeded else self.inputs.entropy

    def run(self, rule: Events) -> list[EventWithAudience[Event]]:
        happened = []
        for yielded in rule:
            event = with_audience(yielded)
            assert isinstance(event.data, TableEvent)
            self.table = event.data.apply(self.table)
            self.seats = self.table.seats
            happened.append(event)
        return happened
