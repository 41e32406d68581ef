"""Following the log: by pages, by long poll, and by server-sent events."""

import asyncio
import time
from collections.abc import AsyncGenerator

from litestar.response import Stream

from tablelog_domain.kernel.engine.filtering import show_entry
from tablelog_domain.projections.filters import EventFilter
from tablelog_service.api.filters import ask, filter_of
from tablelog_service.api.guards import LoadedCampaign, as_caller_sees, require_token_in_force
from tablelog_service.api.parameters import AFTER, BEFORE, HASH, LAST_EVENT_ID, LIMIT, STREAM_INCLUDE, WAIT
from tablelog_service.api.reading import hash_at, read_page, require_same_history
from tablelog_service.api.request import ApiRequest
from tablelog_service.api.shapes import EntryPage, Update
from tablelog_service.api.streaming import event_stream
from tablelog_service.api.updates import StreamUpdates, message_for
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.history import queries
from tablelog_service.problems import HistoryChanged, Unavailable, UnknownCampaign, UnreadableLog, WrongToken
from tablelog_service.store.errors import StoreError

STREAM_PAGE = 100


async def _reload(request: ApiRequest, after: int, seen: str | None) -> CachedCampaign:
    """While a watcher slept, the cache may have dropped its campaign, and its token may have ended."""
    campaign = await request.node.cache.get(request.ruleset, request.path_params["id"])
    await require_token_in_force(request, campaign)
    campaign = await as_caller_sees(request, campaign)
    await require_same_history(request, campaign, after, seen)
    request.follow_role(campaign.head.credentials)
    return campaign


async def _wait_for_entry(request: ApiRequest, campaign: CachedCampaign, seconds: float) -> CachedCampaign:
    node, deadline = request.node, time.monotonic() + seconds
    after, seen = campaign.head.state.version, campaign.head.state.hash
    with node.watchers.watch(campaign, request.user.token or "", request.user.share) as watcher:
        node.listener.schedule_tick(campaign.id)
        gone = asyncio.create_task(request.disconnected())
        gone.add_done_callback(lambda _: watcher.wake())
        try:
            while campaign.head.state.version <= after and not (node.watchers.closing or gone.done()):
                if not await watcher.wait(deadline - time.monotonic()):
                    break
                campaign = await _reload(request, after, seen)
        finally:
            gone.cancel()
    return campaign


async def _filtered_page(
    request: ApiRequest,
    campaign: CachedCampaign,
    wanted: EventFilter,
    after: int,
    before: int | None,
    limit: int,
    wait: int,
) -> EntryPage:
    """A long poll goes on waiting through entries that do not match."""
    deadline = time.monotonic() + wait
    while True:
        state = campaign.head.state
        entries, after = await ask(request, state, queries.page, wanted, after, before, limit)
        if entries or before is not None or time.monotonic() >= deadline:
            return EntryPage(state.version, after, entries)
        if campaign.head.state is state:
            campaign = await _wait_for_entry(request, campaign, deadline - time.monotonic())
        else:
            campaign = await _reload(request, state.version, state.hash)
        if campaign.head.state.version == state.version:
            return EntryPage(state.version, after, [])


async def get_entries(request: ApiRequest, campaign: LoadedCampaign) -> EntryPage:
    after, before, limit, wait = map(request.parameter, (AFTER, BEFORE, LIMIT, WAIT))
    await require_same_history(request, campaign, after, request.parameter(HASH))
    if wanted := filter_of(request):
        return await _filtered_page(request, campaign, wanted, after, before, limit, wait)
    if wait and before is None and campaign.head.state.version == after:
        campaign = await _wait_for_entry(request, campaign, wait)
    state = campaign.head.state
    if before is None:
        first, last = after + 1, min(state.version, after + limit)
    else:
        last = min(state.version, before - 1)
        first = max(after, last - limit) + 1
    entries = await read_page(request, campaign, first, last, backward=before is not None)
    shown = [show_entry(entry, request.user.viewer, state) for entry in entries]
    return EntryPage(state.version, shown[-1].version if shown else after, shown)


async def get_stream(request: ApiRequest, campaign: LoadedCampaign) -> Stream:
    after, seen, include = map(request.parameter, (AFTER, HASH, STREAM_INCLUDE))
    with_hashes = seen is not None
    if resumed := request.headers.get("last-event-id", "").strip():
        after, seen = LAST_EVENT_ID.parse(resumed)
    await require_same_history(request, campaign, after, seen)
    seen = await hash_at(request, campaign, after) if after else None
    return await event_stream(request, _messages(request, campaign, after, seen, include, with_hashes))


async def _messages(
    request: ApiRequest, first: CachedCampaign, after: int, seen: str | None, include: list[str], with_hashes: bool
) -> AsyncGenerator[bytes, None]:
    node = request.node
    stream = StreamUpdates(node.displays, include)

    async def next_page() -> tuple[list[Update], bool]:
        campaign = await _reload(request, after, seen)
        entries = await read_page(request, campaign, after + 1, min(campaign.head.state.version, after + STREAM_PAGE))
        request.follow_role(campaign.head.credentials)
        updates = [stream.update_for(campaign, entry, request.user) for entry in entries]
        return updates, after + len(entries) >= campaign.head.state.version

    with node.watchers.watch(first, request.user.token or "", request.user.share) as watcher:
        node.listener.schedule_tick(first.id)
        yield b": connected\nretry: 1000\n\n"
        while not node.watchers.closing:
            try:
                updates, caught_up = await next_page()
            except (WrongToken, UnknownCampaign, UnreadableLog, HistoryChanged):
                return  # The client reconnects, and is told why.
            except (Unavailable, StoreError):
                # EventSource gives up for good on a 503, so the stream stays open through an outage.
                yield b": waiting for the database\n\n"
                await watcher.wait(1)
                continue
            while updates:  # Popped, so that an idle stream keeps no page alive.
                after, seen = updates[0].entry.version, updates[0].entry.hash
                yield message_for(updates.pop(0), with_hashes)
            while caught_up and not await watcher.wait(node.settings.heartbeat_seconds):
                yield b": heartbeat\n\n"
