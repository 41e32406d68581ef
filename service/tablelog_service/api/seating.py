"""The routes for seats and tokens. Each change appends an entry, which is how other nodes learn of it."""

from litestar.params import FromPath

from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.engine.submitting import PreparedEntry
from tablelog_domain.kernel.refusals import WrongRole
from tablelog_domain.kernel.seats import OWNER, Seat, Viewer, viewer_of
from tablelog_domain.kernel.table.lifecycle import NewSeat
from tablelog_domain.kernel.table.seating import AddSeat, RemoveSeat, RenameSeat, ReplaceToken
from tablelog_service.api.etags import if_match
from tablelog_service.api.guards import LoadedCampaign
from tablelog_service.api.request import ApiRequest
from tablelog_service.api.shapes import Minted, SeatChange, SeatWithToken, TokenRequest
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.campaigns.credentials import Credentials, Grant, new_token
from tablelog_service.campaigns.processor import CommandRequest, CredentialsChange
from tablelog_service.problems import NotFound


async def append(
    request: ApiRequest, campaign: CachedCampaign, command: Command, change: CredentialsChange | None = None
) -> None:
    """Sends a command of the server's own on the caller's behalf."""
    caller = request.user
    sent = CommandRequest(command, caller.viewer.seat, caller.token, None, if_match(request), change)
    await request.node.processor.send(campaign, sent)


def _seated(campaign: CachedCampaign, seat_id: str) -> Seat:
    seat = campaign.head.state.table.seats.get(seat_id)
    if seat is None or seat.removed:
        raise NotFound("No such seat is at the table.")
    return seat


async def add_seat(request: ApiRequest, campaign: LoadedCampaign) -> SeatWithToken:
    data, token, added = await request.decoded(NewSeat), new_token(), list[Seat]()

    def grant_token(credentials: Credentials, written: PreparedEntry) -> Credentials:
        added[:] = [next(reversed(written.campaign.table.seats.values()))]
        return credentials.with_token(token, Grant(viewer_of(added[0])))

    await append(request, campaign, AddSeat(data.name, data.role), grant_token)
    return SeatWithToken(added[0].id, data.name, data.role, token)


async def rename_seat(request: ApiRequest, campaign: LoadedCampaign, seat: FromPath[str]) -> Seat:
    _seated(campaign, seat)
    data = await request.decoded(SeatChange)
    await append(request, campaign, RenameSeat(seat, data.name))
    return campaign.head.state.table.seats[seat]


async def remove_seat(request: ApiRequest, campaign: LoadedCampaign, seat: FromPath[str]) -> None:
    _seated(campaign, seat)
    await append(request, campaign, RemoveSeat(seat), lambda credentials, _: credentials.without_seat(seat))


async def _mint(request: ApiRequest, campaign: CachedCampaign, viewer: Viewer) -> Minted:
    data, token = await request.decoded(TokenRequest, may_be_empty=True), new_token()
    grant, command = Grant(viewer, data.read_only), ReplaceToken(viewer.seat, data.read_only)
    await append(request, campaign, command, lambda credentials, _: credentials.with_token(token, grant))
    return Minted(token)


async def replace_seat_token(request: ApiRequest, campaign: LoadedCampaign, seat: FromPath[str]) -> Minted:
    viewer = viewer_of(_seated(campaign, seat))
    if request.user.viewer.seat not in (None, seat):
        raise WrongRole("Only the owner, or that seat itself, may replace a seat's token.")
    return await _mint(request, campaign, viewer)


async def replace_owner_token(request: ApiRequest, campaign: LoadedCampaign) -> Minted:
    return await _mint(request, campaign, OWNER)
