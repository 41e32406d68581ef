"""The routes that begin, copy and end campaigns."""

import asyncio
import hashlib
import tempfile
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial

from litestar import Response

from tablelog_domain.kernel.engine.filtering import View, show_view
from tablelog_domain.kernel.table.lifecycle import Close
from tablelog_service.api.etags import require_match
from tablelog_service.api.guards import LoadedCampaign
from tablelog_service.api.labels import creation_type
from tablelog_service.api.reading import require_version
from tablelog_service.api.request import ApiRequest
from tablelog_service.api.retries import attempt_of, create_once
from tablelog_service.api.seating import append
from tablelog_service.api.shapes import Created, ForkRequest, SeatWithToken
from tablelog_service.campaigns.attempts import Attempt
from tablelog_service.campaigns.factory import CreatedCampaign
from tablelog_service.problems import UnsupportedMediaType
from tablelog_service.settings import MIB


def _created(created: CreatedCampaign) -> Response[Created]:
    campaign, tokens = created.cached, created.tokens
    state, system = campaign.head.state, campaign.ruleset.id
    seats = [SeatWithToken(s.id, s.name, s.role, tokens[s.id]) for s in state.table.seats.values() if not s.removed]
    location = {"Location": f"/v1/{system}/campaigns/{campaign.id}"}
    return Response(Created(campaign.id, system, state.version, tokens[None], seats), headers=location)


async def create_campaign(request: ApiRequest) -> Response[Created]:
    node = request.node
    node.limits.creations.take(request.address)
    data = await request.decoded(creation_type(request.ruleset))
    attempt, (new_campaign, labels) = attempt_of(request, data), data.split()
    create = partial(node.backend.quick.run, node.factory.create, request.ruleset, new_campaign, attempt, labels)
    return _created(await create_once(request, attempt, create))


async def _copy(
    request: ApiRequest, attempt: Attempt, turn_of: str, make: Callable[[Attempt], CreatedCampaign]
) -> CreatedCampaign:
    """With an Idempotency-Key it goes on when the client has gone, since a retry can still fetch the tokens."""
    making = request.node.backend.bulk.run(turn_of, make, attempt)
    return await (making if attempt.key else request.unless_gone(making))


async def fork_campaign(request: ApiRequest, campaign: LoadedCampaign) -> Response[Created]:
    node = request.node
    node.limits.creations.take(request.address)
    data = await request.decoded(ForkRequest, may_be_empty=True)
    attempt = attempt_of(request, data)

    async def fork() -> CreatedCampaign:
        require_match(request, campaign)  # Again, since play went on while the body arrived.
        at, name = data.at or campaign.head.state.version, data.name or campaign.head.state.table.name
        require_version(campaign, at)
        return await _copy(request, attempt, campaign.id, partial(node.factory.fork, campaign, at, name, data.scrub))

    return _created(await create_once(request, attempt, fork))


async def import_archive(request: ApiRequest) -> Response[Created]:
    node = request.node
    node.limits.creations.take(request.address)
    # Any other type will do, since tools disagree on what JSON Lines is called. The reader detects gzip itself.
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise UnsupportedMediaType("Send the archive as the body itself, not as a form: curl --data-binary @file.")
    request.is_gzipped()
    with tempfile.SpooledTemporaryFile(MIB) as file:
        uploaded = hashlib.sha256()
        chunks = request.stream()  # A large upload may take any time, as long as it keeps arriving.
        while chunk := await request.receiving(anext(chunks)):
            await asyncio.to_thread(file.write, chunk)
            uploaded.update(chunk)
        attempt, most_bytes = attempt_of(request, uploaded.hexdigest()), node.settings.campaign_mib * MIB
        read = partial(node.factory.import_archive, file, most_bytes)
        return _created(await create_once(request, attempt, partial(_copy, request, attempt, request.address, read)))


async def close_campaign(request: ApiRequest, campaign: LoadedCampaign) -> View:
    await append(request, campaign, Close())
    return show_view(campaign.ruleset, campaign.id, campaign.head.state, request.user.viewer)


async def delete_campaign(request: ApiRequest) -> None:
    node, campaign_id = request.node, request.path_params["id"]
    async with AsyncExitStack() as stack:
        if "if-match" in request.headers and (campaign := node.cache.peek(campaign_id)):
            await stack.enter_async_context(campaign.lock)  # A command that is on its way lands first.
            require_match(request, campaign)
        stack.callback(node.cache.evict, campaign_id)
        await node.backend.chores.run(node.backend.store.erase, campaign_id)
