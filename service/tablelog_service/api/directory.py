"""The routes that list campaigns, and change a campaign's name and labels."""

from tablelog_domain.kernel.table.renaming import RenameCampaign
from tablelog_domain.kernel.values import Name, Value
from tablelog_service.api.guards import LoadedCampaign
from tablelog_service.api.parameters import AFTER_ID, LIMIT, Flag, Parameter, Time
from tablelog_service.api.request import ApiRequest
from tablelog_service.api.seating import append
from tablelog_service.hosting.directory import CampaignList, Filters, Listed
from tablelog_service.hosting.labels import Metadata

EXTERNAL_ID = Parameter("external_id", "Only campaigns in which this person has a seat.")
WAITING = Flag(
    "waiting", "Whether the campaign waits for anyone. With `external_id`, whether it waits for that person."
)
SYSTEM = Parameter("system", "Only campaigns of the game with this id.")
CLOSED = Flag("closed", "Whether the campaign is closed.")
UPDATED_SINCE = Time("updated_since", "Only campaigns whose newest entry was written at this time or later.")
FILTERS = (EXTERNAL_ID, WAITING, SYSTEM, CLOSED, UPDATED_SINCE)


class CampaignChange(Value):
    """What to change of a campaign. Whatever is left out stays."""

    name: Name | None = None
    """A new name. It is an entry of the log, so a closed campaign cannot take one."""
    metadata: Metadata | None = None
    """Takes the place of all the old metadata. `{}` clears it."""


async def list_campaigns(request: ApiRequest) -> CampaignList:
    filters = Filters(**{each.name: request.parameter(each) for each in FILTERS})
    if "\0" in (filters.system or ""):  # PostgreSQL would refuse to look for it.
        return CampaignList([], None)
    after = request.parameter(AFTER_ID).replace("\0", "")
    return await request.node.directory.page(filters, after, request.parameter(LIMIT))


async def get_listing(request: ApiRequest) -> Listed:
    return await request.node.directory.row(request.path_params["id"])


async def change_campaign(request: ApiRequest, campaign: LoadedCampaign) -> Listed:
    node, data = request.node, await request.decoded(CampaignChange)
    if data.name not in (None, campaign.head.state.table.name):
        await append(request, campaign, RenameCampaign(data.name))
    if data.metadata is not None:
        await node.backend.quick.run(node.labels.set_metadata, campaign.id, data.metadata)
    return await node.directory.row(campaign.id)
