"""The routes that begin, copy, list and end campaigns."""

import asyncio
import tempfile
from typing import IO

from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.table.lifecycle import Close
from tablelog_service.api.guards import enter, identify, require_api_key
from tablelog_service.api.parameters import AFTER_ID, LIMIT
from tablelog_service.api.playing import require_version
from tablelog_service.api.request import Call, Reply, json_reply
from tablelog_service.api.shapes import CampaignList, Created, ForkRequest, Listed, SeatWithToken
from tablelog_service.campaigns.credentials import decode_credentials
from tablelog_service.campaigns.factory import CreatedCampaign
from tablelog_service.campaigns.processor import CommandRequest
from tablelog_service.problems import BadRequest, UnsupportedMediaType
from tablelog_service.settings import MIB

UPLOAD_PATIENCE = 60


def _created(call: Call, created: CreatedCampaign) -> Reply:
    cached, tokens = call.node.cache.add(created.cached), created.tokens
    state = cached.head.state
    seats = [SeatWithToken(s.id, s.name, s.role, tokens[s.id]) for s in state.table.seats.values() if not s.removed]
    location = (b"location", f"/v1/{cached.ruleset.id}/campaigns/{cached.id}".encode())
    return json_reply(Created(cached.id, cached.ruleset.id, state.version, tokens[None], seats), 201, (location,))


async def create_campaign(call: Call) -> Reply:
    require_api_key(call, "founder")
    call.node.limits.foundings.take(call.address)
    request = await call.body(vocabulary_of(call.ruleset).creation_type)
    return _created(call, await call.node.backend.quick.run(call.node.factory.create, call.ruleset, request))


async def fork_campaign(call: Call) -> Reply:
    cached, _ = await enter(call, "owner")
    call.node.limits.foundings.take(call.address)
    request = await call.body(ForkRequest, may_be_empty=True)
    at, name = request.at or cached.head.state.version, request.name or cached.head.state.table.name
    require_version(cached, at)
    return _created(call, await call.node.backend.bulk.run(call.node.factory.fork, cached, at, name))


async def _receive(call: Call, file: IO[bytes], most_bytes: int) -> None:
    more = True
    while more:
        try:
            piece, more = await asyncio.wait_for(call.chunk(most_bytes), UPLOAD_PATIENCE)
        except TimeoutError:
            raise BadRequest("The archive stopped arriving.") from None
        await asyncio.to_thread(file.write, piece)


async def import_archive(call: Call) -> Reply:
    require_api_key(call, "founder")
    call.node.limits.foundings.take(call.address)
    # Any other type will do, since tools disagree on what JSON Lines is called. The reader detects gzip itself.
    if (call.header(b"content-type") or "").lower().startswith("multipart/"):
        raise UnsupportedMediaType("Send the archive as the body itself, not as a form: curl --data-binary @file.")
    call.is_compressed()
    most_bytes = call.node.settings.campaign_mib * MIB
    with tempfile.SpooledTemporaryFile(MIB) as file:
        await _receive(call, file, most_bytes)
        return _created(call, await call.node.backend.bulk.run(call.node.factory.import_archive, file, most_bytes))


async def list_campaigns(call: Call) -> Reply:
    require_api_key(call, "operator")
    after, limit, backend = call.query(AFTER_ID), call.query(LIMIT), call.node.backend
    rows = await backend.quick.run(backend.store.listing, after.replace("\0", ""), limit + 1)
    page = [Listed(*row) for row in rows[:limit]]
    return json_reply(CampaignList(page, page[-1].id if rows[limit:] else None))


async def close_campaign(call: Call) -> Reply:
    cached, caller = await enter(call, "owner")
    await call.node.processor.send(cached, CommandRequest(Close(), None, caller.token))
    return json_reply(show_view(cached.ruleset, cached.id, cached.head.state, caller.viewer))


async def delete_campaign(call: Call) -> Reply:
    # Without loading it, so that a damaged campaign can be erased too.
    campaign, node = call.path["id"], call.node
    identify(
        call,
        decode_credentials((await node.cache.stored_head(call.ruleset, campaign)).credentials),
        "owner-or-operator",
    )
    try:
        await node.backend.loads.run(node.backend.store.erase, campaign)
    finally:
        node.cache.evict(campaign)
    return Reply(204)
