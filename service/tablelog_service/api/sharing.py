"""The routes that make, list and end shares. What a share's token may read is up to `guards`."""

import secrets
from datetime import UTC, datetime
from typing import Annotated, Any

from litestar.params import FromPath
from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.refusals import TooMany, UnknownSeat
from tablelog_domain.kernel.seats import PUBLIC, Viewer, seated, viewer_of
from tablelog_domain.kernel.values import Id, Value, Version
from tablelog_service.api.guards import LoadedCampaign
from tablelog_service.api.reading import require_not_erased, state_at
from tablelog_service.api.request import ApiRequest
from tablelog_service.api.shapes import Token
from tablelog_service.campaigns.credentials import digest, new_share_token
from tablelog_service.problems import NotFound
from tablelog_service.store.shares import MAX_SHARES, StoredShare

Perspective = Annotated[Id, Meta(description="Whose eyes it has: `public`, `gm` (the first GM's) or a seat's id.")]


class NewShare(Value):
    """What a share is to show."""

    perspective: Perspective
    until: Version | None = None
    """The last version to show. Left out, the share follows play."""
    whispers: bool = False
    """Whether it shows the whispers that its seat sent and was sent."""


class Share(Value):
    """A read-only token that the owner has handed out."""

    id: str
    """The share's id."""
    perspective: Perspective
    until: Version | None
    """The last version that it shows, or null if it follows play."""
    whispers: bool
    """Whether it shows the whispers that its seat sent and was sent."""
    created_at: datetime
    """When it was made, in UTC."""


class ShareWithToken(Share):
    """A new share, with the token that reads it. That begins with `share_`, and also works as `?token=`."""

    token: Token


class ShareList(Value):
    """A campaign's shares."""

    shares: list[Share]
    """Oldest first."""


def _viewer(perspective: str, state: Campaign[Any]) -> Viewer:
    seats = state.table.seats
    if perspective == "public":
        return PUBLIC
    seat = next(iter(seated(seats, "gm")), "") if perspective == "gm" else perspective
    if seat not in seats:
        raise UnknownSeat(
            f"There is no seat “{perspective}” at version {state.version}. Use public, gm or a seat's id."
        )
    return viewer_of(seats[seat])


def _shown(share: StoredShare) -> tuple[str, str, int | None, bool, datetime]:
    return share.id, share.perspective, share.until, share.viewer.whispers, share.created_at


async def create_share(request: ApiRequest, campaign: LoadedCampaign) -> ShareWithToken:
    data, backend = await request.decoded(NewShare), request.node.backend
    token = new_share_token()
    viewer = replace(_viewer(data.perspective, await state_at(request, campaign, data.until)), whispers=data.whispers)
    share = StoredShare(campaign.id, secrets.token_hex(8), data.perspective, viewer, data.until, datetime.now(UTC))
    if not await backend.quick.run(backend.shares.add, share, digest(token)):
        await require_not_erased(request)
        raise TooMany(f"A campaign may have {MAX_SHARES} shares. Delete one first.")
    return ShareWithToken(*_shown(share), token)


async def list_shares(request: ApiRequest) -> ShareList:
    backend = request.node.backend
    shares = await backend.quick.run(backend.shares.listing, request.path_params["id"])
    return ShareList([Share(*_shown(share)) for share in shares])


async def delete_share(request: ApiRequest, share: FromPath[str]) -> None:
    backend = request.node.backend
    shares = await backend.quick.run(backend.shares.listing, request.path_params["id"])
    found = next((each for each in shares if each.id == share), None)
    if found is None:
        raise NotFound("The campaign has no such share.")
    try:
        await backend.quick.run(backend.shares.remove, found)
    finally:
        request.node.watchers.wake(found.id)
