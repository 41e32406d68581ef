"""A campaign's name, which its owner may change."""

from msgspec.structs import replace

from tablelog_domain.kernel.engine.campaign import Table
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.table.base import TableEvent
from tablelog_domain.kernel.table.context import TableCommand, TableTurn
from tablelog_domain.kernel.values import Name


class CampaignRenamed(TableEvent, PublicEvent, tag="campaign-renamed"):
    """The campaign takes another name."""

    name: Name

    def apply(self, table: Table) -> Table:
        return replace(table, name=self.name)

    def describe(self, names: Names) -> str:
        return f"The campaign is now called “{self.name}”."


class RenameCampaign(TableCommand, tag="rename-campaign"):
    name: str

    def decide(self, turn: TableTurn) -> Events:
        yield CampaignRenamed(self.name)
