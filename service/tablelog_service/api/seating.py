"""The routes for seats and tokens. Each change appends an entry, which is how other nodes learn of it."""

from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.engine.submitting import PreparedEntry
from tablelog_domain.kernel.refusals import WrongRole
from tablelog_domain.kernel.seats import OWNER, Seat, Viewer, viewer_of
from tablelog_domain.kernel.table.lifecycle import NewSeat
from tablelog_domain.kernel.table.seating import AddSeat, RemoveSeat, RenameSeat, ReplaceToken
from tablelog_service.api.access import Caller, enter
from tablelog_service.api.call import Call, Reply, json_reply
from tablelog_service.api.shapes import Minted, SeatChange, SeatWithToken, TokenRequest
from tablelog_service.campaigns.command_path import Order, Rekey
from tablelog_service.campaigns.keyring import Holder, Keyring, new_token
from tablelog_service.campaigns.rooms import Room
from tablelog_service.problems import NotFound


def _seat_in_path(call: Call, room: Room) -> Seat:
    seat = room.head.state.table.seats.get(call.path["seat"])
    if seat is None or seat.removed:
        raise NotFound("No such seat is at the table.")
    return seat


async def _send(call: Call, room: Room, caller: Caller, command: Command, rekey: Rekey | None = None) -> None:
    await call.node.path.send(room, Order(command, caller.viewer.seat, caller.token, rekey=rekey))


async def add_seat(call: Call) -> Reply:
    room, caller = await enter(call, "owner")
    request, token, added = await call.body(NewSeat), new_token(), list[Seat]()

    def rekey(keyring: Keyring, written: PreparedEntry) -> Keyring:
        added[:] = [next(reversed(written.campaign.table.seats.values()))]
        return keyring.granting(token, Holder(viewer_of(added[0])))

    await _send(call, room, caller, AddSeat(request.name, request.role), rekey)
    return json_reply(SeatWithToken(added[0].id, request.name, request.role, token), 201)


async def rename_seat(call: Call) -> Reply:
    room, caller = await enter(call, "owner")
    seat, request = _seat_in_path(call, room), await call.body(SeatChange)
    await _send(call, room, caller, RenameSeat(seat.id, request.name))
    return json_reply(room.head.state.table.seats[seat.id])


async def remove_seat(call: Call) -> Reply:
    room, caller = await enter(call, "owner")
    seat = _seat_in_path(call, room)
    await _send(call, room, caller, RemoveSeat(seat.id), lambda keyring, _: keyring.without_seat(seat.id))
    return Reply(204)


async def _mint(call: Call, room: Room, caller: Caller, viewer: Viewer) -> Reply:
    request, token = await call.body(TokenRequest, may_be_empty=True), new_token()
    holder, command = Holder(viewer, request.read_only), ReplaceToken(viewer.seat, request.read_only)
    await _send(call, room, caller, command, lambda keyring, _: keyring.granting(token, holder))
    return json_reply(Minted(token), 201)


async def replace_seat_token(call: Call) -> Reply:
    room, caller = await enter(call, "reader")
    seat = _seat_in_path(call, room)
    if caller.viewer.seat not in (None, seat.id):
        raise WrongRole("Only the owner, or that seat itself, may replace a seat's token.")
    return await _mint(call, room, caller, viewer_of(seat))


async def replace_owner_token(call: Call) -> Reply:
    room, caller = await enter(call, "owner-or-operator")
    return await _mint(call, room, caller, OWNER)
