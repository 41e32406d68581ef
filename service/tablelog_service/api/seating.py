"""The routes for seats and tokens. Each change appends an entry, which is how other nodes learn of it."""

from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.engine.submitting import PreparedEntry
from tablelog_domain.kernel.refusals import WrongRole
from tablelog_domain.kernel.seats import OWNER, Seat, Viewer, viewer_of
from tablelog_domain.kernel.table.lifecycle import NewSeat
from tablelog_domain.kernel.table.seating import AddSeat, RemoveSeat, RenameSeat, ReplaceToken
from tablelog_service.api.guards import Caller, enter
from tablelog_service.api.request import Call, Reply, json_reply
from tablelog_service.api.shapes import Minted, SeatChange, SeatWithToken, TokenRequest
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.campaigns.credentials import Credentials, Grant, new_token
from tablelog_service.campaigns.processor import CommandRequest, CredentialsChange
from tablelog_service.problems import NotFound


def _seat_in_path(call: Call, cached: CachedCampaign) -> Seat:
    seat = cached.head.state.table.seats.get(call.path["seat"])
    if seat is None or seat.removed:
        raise NotFound("No such seat is at the table.")
    return seat


async def _send(
    call: Call,
    cached: CachedCampaign,
    caller: Caller,
    command: Command,
    change_credentials: CredentialsChange | None = None,
) -> None:
    await call.node.processor.send(
        cached, CommandRequest(command, caller.viewer.seat, caller.token, change_credentials=change_credentials)
    )


async def add_seat(call: Call) -> Reply:
    cached, caller = await enter(call, "owner")
    request, token, added = await call.body(NewSeat), new_token(), list[Seat]()

    def change_credentials(credentials: Credentials, written: PreparedEntry) -> Credentials:
        added[:] = [next(reversed(written.campaign.table.seats.values()))]
        return credentials.with_token(token, Grant(viewer_of(added[0])))

    await _send(call, cached, caller, AddSeat(request.name, request.role), change_credentials)
    return json_reply(SeatWithToken(added[0].id, request.name, request.role, token), 201)


async def rename_seat(call: Call) -> Reply:
    cached, caller = await enter(call, "owner")
    seat, request = _seat_in_path(call, cached), await call.body(SeatChange)
    await _send(call, cached, caller, RenameSeat(seat.id, request.name))
    return json_reply(cached.head.state.table.seats[seat.id])


async def remove_seat(call: Call) -> Reply:
    cached, caller = await enter(call, "owner")
    seat = _seat_in_path(call, cached)
    await _send(call, cached, caller, RemoveSeat(seat.id), lambda credentials, _: credentials.without_seat(seat.id))
    return Reply(204)


async def _mint(call: Call, cached: CachedCampaign, caller: Caller, viewer: Viewer) -> Reply:
    request, token = await call.body(TokenRequest, may_be_empty=True), new_token()
    grant, command = Grant(viewer, request.read_only), ReplaceToken(viewer.seat, request.read_only)
    await _send(call, cached, caller, command, lambda credentials, _: credentials.with_token(token, grant))
    return json_reply(Minted(token), 201)


async def replace_seat_token(call: Call) -> Reply:
    cached, caller = await enter(call, "reader")
    seat = _seat_in_path(call, cached)
    if caller.viewer.seat not in (None, seat.id):
        raise WrongRole("Only the owner, or that seat itself, may replace a seat's token.")
    return await _mint(call, cached, caller, viewer_of(seat))


async def replace_owner_token(call: Call) -> Reply:
    cached, caller = await enter(call, "owner-or-operator")
    return await _mint(call, cached, caller, OWNER)
