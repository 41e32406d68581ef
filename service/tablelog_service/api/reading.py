"""Reading a campaign's past, which may have been erased, or replaced by a backup, since the caller last saw it."""

from typing import Any

from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.filtering import with_retractions
from tablelog_service.api.request import ApiRequest
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.problems import HistoryChanged, UnknownVersion


def require_version(campaign: CachedCampaign, version: int) -> None:
    if version > campaign.head.state.version:
        raise UnknownVersion(f"The log ends at version {campaign.head.state.version}.")


async def state_at(request: ApiRequest, campaign: CachedCampaign, version: int | None) -> Campaign[Any]:
    """The state at a version, or with None the newest that the caller may see. It knows of every retraction."""
    newest, backend = campaign.head.state, request.node.backend
    if version is None or version == newest.version:
        return newest
    require_version(campaign, version)
    log = backend.log(campaign.ruleset, campaign.id)
    past = await request.unless_gone(backend.questions.run(campaign.id, log.state_at, version))
    return with_retractions(past, newest)


async def require_not_erased(request: ApiRequest) -> None:
    """Call it after reading a log's raw texts: if the campaign was erased meanwhile, they were only part of it."""
    await request.node.cache.stored_head(request.system, request.path_params["id"])


async def read_page(
    request: ApiRequest, campaign: CachedCampaign, first: int, last: int, backward: bool = False
) -> list[AnyEntry]:
    """If the entries are very long, those at the far end are left out."""
    if first > last:
        return []
    if campaign.recent and campaign.recent[0].version <= first:
        return [entry for entry in campaign.recent if first <= entry.version <= last]
    backend = request.node.backend

    def read() -> list[AnyEntry]:
        log, rows = backend.log(campaign.ruleset, campaign.id), backend.store.page(campaign.id, first, last, backward)
        start = last - len(rows) + 1 if backward else first
        if not rows or (rows[0][0], rows[-1][0]) != (start, start + len(rows) - 1):
            raise log.gap(f"A version from {first} to {last}")
        return [log.read(version, text) for version, text in rows]

    return await backend.quick.run(read)


async def hash_at(request: ApiRequest, campaign: CachedCampaign, version: int) -> str:
    for state in (campaign.head.state, *reversed(campaign.recent_states)):
        if state.version == version:
            return state.hash
    return (await read_page(request, campaign, version, version))[0].hash


async def require_same_history(request: ApiRequest, campaign: CachedCampaign, version: int, seen: str | None) -> None:
    """`seen` is the hash that the caller has for that version. Without it, only a log that is too short shows."""
    head = campaign.head.state.version
    if version > head:
        raise HistoryChanged(f"The log ends at version {head}, before {version}. Read the view, and go on from it.")
    if seen and version and seen != await hash_at(request, campaign, version):
        raise HistoryChanged(f"Version {version} has another hash now. Read the view, and go on from it.")
