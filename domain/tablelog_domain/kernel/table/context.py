"""What the table's own commands may consult and use."""

from datetime import datetime
from typing import Any, ClassVar

from tablelog_domain.kernel.chance import Chance, seed_after
from tablelog_domain.kernel.commands import ActionKind, Command
from tablelog_domain.kernel.engine.campaign import Branch, Campaign
from tablelog_domain.kernel.engine.folding import Log
from tablelog_domain.kernel.events import Event, Events, Told, as_told
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import Seat
from tablelog_domain.kernel.table.base import TableEvent
from tablelog_domain.kernel.turn import FreshIds, Guarded
from tablelog_domain.kernel.values import Value

NOBODY = Seat("", "nobody", "gm")
"""Stands for the owner and for the clock, which have no seat."""


class Moment(Value):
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


class Sitting(Guarded):
    def __init__(self, campaign: Campaign[Any], seat: Seat) -> None:
        self.campaign = campaign
        self.table = campaign.table
        self.seat = seat
        self.seats = campaign.table.seats
        self.names = campaign.names


class TableTurn(Sitting):
    """A table command being carried out. `table` is always the table after the events yielded so far."""

    def __init__(self, ruleset: Ruleset[Any], campaign: Campaign[Any], seat: Seat, moment: Moment, log: Log) -> None:
        super().__init__(campaign, seat)
        self.ruleset = ruleset
        self.moment = moment
        self.log = log
        self.version = campaign.version + 1
        self.chance = Chance(moment.seed, self.version)
        self.fresh_id = FreshIds(self.version)
        self.seed = moment.seed
        """The seed in force after this entry."""
        self.branch: Branch[Any] = campaign.branch
        """The game after this entry."""

    def next_seed(self) -> bytes:
        return seed_after(self.seed) if self.table.seeded else self.moment.entropy

    def run(self, rule: Events) -> list[Told[Event]]:
        happened = []
        for yielded in rule:
            told = as_told(yielded)
            assert isinstance(told.data, TableEvent)
            self.table = told.data.enact(self.table, self.version)
            self.seats = self.table.seats
            happened.append(told)
        return happened
