"""Following the log: by pages, by long poll, and by server-sent events."""

import asyncio
import time
from collections.abc import AsyncGenerator

from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.filtering import show_entry
from tablelog_service.api.guards import Caller, enter
from tablelog_service.api.parameters import AFTER, BEFORE, INCLUDE, LIMIT, WAIT, Number
from tablelog_service.api.playing import update_for
from tablelog_service.api.request import Call, Reply, encode, json_reply
from tablelog_service.api.shapes import EntryPage
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.problems import Unavailable, UnknownCampaign, UnreadableLog, WrongToken
from tablelog_service.store.database import StoreError

LAST_EVENT_ID = Number("Last-Event-ID", "The last version received. It outranks `after`.")
STREAM_PAGE = 100
# These end no line of a stream, but some clients' line readers think so.
_LINE_SEPARATORS = [(separator.encode(), b"\\u%04x" % ord(separator)) for separator in "\x85\u2028\u2029"]
_UNBUFFERED = ((b"x-accel-buffering", b"no"),)


async def _page(
    backend: Backend, cached: CachedCampaign, first: int, last: int, backward: bool = False
) -> list[AnyEntry]:
    if first > last:
        return []
    if cached.recent and cached.recent[0].version <= first:
        return [entry for entry in cached.recent if first <= entry.version <= last]

    def read() -> list[AnyEntry]:
        log, rows = backend.log(cached.ruleset, cached.id), backend.store.page(cached.id, first, last, backward)
        start = last - len(rows) + 1 if backward else first
        if not rows or (rows[0][0], rows[-1][0]) != (start, start + len(rows) - 1):
            raise log.gap(f"A version from {first} to {last}")
        return [log.read(version, text) for version, text in rows]

    return await backend.quick.run(read)


async def _cached_again(call: Call, caller: Caller) -> CachedCampaign:
    """The cache may have dropped the room while its watcher slept, and the token may have ended."""
    cached = await call.node.cache.get(call.ruleset, call.path["id"])
    if caller.token not in cached.head.credentials.grants:
        raise WrongToken
    return cached


async def _wait_for_entry(
    call: Call, cached: CachedCampaign, caller: Caller, after: int, seconds: int
) -> CachedCampaign:
    watchers, deadline = call.node.watchers, time.monotonic() + seconds
    with watchers.watch(cached.ruleset, cached.id, caller.token or "") as watcher:
        call.node.listener.schedule_tick(cached.id)
        gone = asyncio.create_task(call.hang_up())
        gone.add_done_callback(lambda _: watcher.wake())
        try:
            while cached.head.state.version <= after and not (watchers.closing or gone.done()):
                if not await watcher.wait(deadline - time.monotonic()):
                    break
                cached = await _cached_again(call, caller)
        finally:
            gone.cancel()
    return cached


async def get_entries(call: Call) -> Reply:
    cached, caller = await enter(call, "reader")
    after, before, limit, wait = (call.query(parameter) for parameter in (AFTER, BEFORE, LIMIT, WAIT))
    if wait and before is None and cached.head.state.version <= after:
        cached = await _wait_for_entry(call, cached, caller, after, wait)
    state = cached.head.state
    if before is None:
        first, last = after + 1, min(state.version, after + limit)
    else:
        last = min(state.version, before - 1)
        first = max(after, last - limit) + 1
    entries = await _page(call.node.backend, cached, first, last, backward=before is not None)
    shown = [show_entry(entry, caller.viewer, state) for entry in entries]
    return json_reply(EntryPage(state.version, shown[-1].version if shown else after, shown))


async def get_stream(call: Call) -> Reply:
    cached, caller = await enter(call, "reader")
    resumed = call.header(b"last-event-id")
    after, include = call.query(AFTER), call.query(INCLUDE)
    after = LAST_EVENT_ID.parse(resumed) if resumed else after
    return Reply(200, _stream(call, cached.id, caller, after, include), b"text/event-stream", _UNBUFFERED)


async def _stream(
    call: Call, campaign: str, caller: Caller, after: int, include: list[str]
) -> AsyncGenerator[bytes, None]:
    node = call.node
    with node.watchers.watch(call.ruleset, campaign, caller.token or "") as watcher:
        node.listener.schedule_tick(campaign)
        yield b": connected\nretry: 1000\n\n"
        while not node.watchers.closing:
            try:
                messages, after, caught_up = await _messages(call, caller, after, include)
            except (WrongToken, UnknownCampaign, UnreadableLog):
                return  # The client reconnects, and is told why.
            except (Unavailable, StoreError):
                # EventSource gives up for good on a 503, so the stream stays open through an outage.
                messages, caught_up = b": waiting for the database\n\n", False
                await watcher.wait(1)
            if messages:
                yield messages
            while caught_up and not await watcher.wait(node.settings.heartbeat_seconds):
                yield b": heartbeat\n\n"


async def _messages(call: Call, caller: Caller, after: int, include: list[str]) -> tuple[bytes, int, bool]:
    cached = await _cached_again(call, caller)
    entries = await _page(call.node.backend, cached, after + 1, min(cached.head.state.version, after + STREAM_PAGE))
    head, messages = cached.head.state.version, []
    for entry in entries:
        update = update_for(cached, entry, caller.viewer, include if entry.version == head else [])
        messages.append(b"id: %d\ndata: %b\n\n" % (entry.version, encode(update)))
        after = entry.version
    text = b"".join(messages)
    for separator, escaped in _LINE_SEPARATORS:
        text = text.replace(separator, escaped)
    return text, after, after >= head
