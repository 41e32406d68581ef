"""The routes for seats and tokens. Each change appends an entry, which is how other nodes learn of it."""

from functools import partial

from litestar.params import FromPath

from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.submitting import PreparedEntry
from tablelog_domain.kernel.refusals import WrongRole
from tablelog_domain.kernel.seats import OWNER, Seat, viewer_of
from tablelog_domain.kernel.table.seating import AddSeat, ChangeRole, RemoveSeat, RenameSeat, ReplaceToken, SeatAdded
from tablelog_service.api.etags import if_match
from tablelog_service.api.guards import LoadedCampaign
from tablelog_service.api.labels import NewSeat, label_seat, require_may_label
from tablelog_service.api.request import ApiRequest
from tablelog_service.api.retries import append_once, attempt_of
from tablelog_service.api.shapes import Minted, SeatChange, SeatWithToken, TokenRequest
from tablelog_service.campaigns.attempts import Attempt
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.campaigns.credentials import Credentials, Grant
from tablelog_service.campaigns.processor import CommandRequest, CredentialsChange
from tablelog_service.problems import NotFound


async def append(
    request: ApiRequest,
    campaign: CachedCampaign,
    command: Command,
    change: CredentialsChange | None = None,
    retry_key: str | None = None,
    external_id: str | None = None,
) -> AnyEntry:
    """Sends a command of the server's own on the caller's behalf."""
    caller = request.user
    sent = CommandRequest(command, caller.viewer.seat, caller.token, retry_key, if_match(request), change, external_id)
    return await request.node.processor.send(campaign, sent)


def _seated(campaign: CachedCampaign, seat_id: str) -> Seat:
    seat = campaign.head.state.table.seats.get(seat_id)
    if seat is None or seat.removed:
        raise NotFound("No such seat is at the table.")
    return seat


def _require_own(request: ApiRequest, campaign: CachedCampaign, seat: str, what: str) -> None:
    if request.user.viewer.seat not in (None, seat):
        raise WrongRole(f"Only the owner, or that seat itself, may {what}.")
    _seated(campaign, seat)


def _following(seat: str) -> CredentialsChange:
    return lambda credentials, written: credentials.following(written.campaign.table.seats[seat])


def with_newest_seat(credentials: Credentials, written: PreparedEntry, token: str) -> Credentials:
    return credentials.with_token(token, Grant(viewer_of(next(reversed(written.campaign.table.seats.values())))))


def seat_added_by(entry: AnyEntry, token: str) -> SeatWithToken:
    added = entry.events[0].data
    assert isinstance(added, SeatAdded)
    return SeatWithToken(added.seat, added.name, added.role, token)


async def add_seat(request: ApiRequest, campaign: LoadedCampaign) -> SeatWithToken:
    data = await request.decoded(NewSeat)

    async def add(attempt: Attempt) -> AnyEntry:
        grant = partial(with_newest_seat, token=attempt.token())
        return await append(
            request, campaign, AddSeat(data.name, data.role), grant, attempt.retry_key, data.external_id
        )

    return seat_added_by(*await append_once(request, campaign, attempt_of(request, data), add))


async def rename_seat(request: ApiRequest, campaign: LoadedCampaign, seat: FromPath[str]) -> Seat:
    _require_own(request, campaign, seat, "change a seat")
    data = await request.decoded(SeatChange)
    require_may_label(request, data.external_id)
    if data.role and data.role != campaign.head.state.table.seats[seat].role:
        if request.user.viewer.role != "owner":
            raise WrongRole("Only the campaign's owner may change a seat's role.")
        await append(request, campaign, ChangeRole(seat, data.role, data.name), _following(seat))
    elif data.name:
        await append(request, campaign, RenameSeat(seat, data.name))
    await label_seat(request, seat, data.external_id)
    return campaign.head.state.table.seats[seat]


async def remove_seat(request: ApiRequest, campaign: LoadedCampaign, seat: FromPath[str]) -> None:
    _require_own(request, campaign, seat, "remove a seat")
    await append(request, campaign, RemoveSeat(seat), _following(seat))


async def _mint(request: ApiRequest, campaign: CachedCampaign, seat: str | None) -> Minted:
    data = await request.decoded(TokenRequest, may_be_empty=True)

    async def mint(attempt: Attempt) -> AnyEntry:
        def grant(credentials: Credentials, written: PreparedEntry) -> Credentials:
            # The role as of this entry: it may have changed since the request began.
            viewer = viewer_of(written.campaign.table.seats[seat]) if seat else OWNER
            return credentials.with_token(attempt.token(), Grant(viewer, data.read_only))

        return await append(request, campaign, ReplaceToken(seat, data.read_only), grant, attempt.retry_key)

    _, token = await append_once(request, campaign, attempt_of(request, data), mint)
    return Minted(token)


async def replace_seat_token(request: ApiRequest, campaign: LoadedCampaign, seat: FromPath[str]) -> Minted:
    _seated(campaign, seat)
    _require_own(request, campaign, seat, "replace a seat's token")
    return await _mint(request, campaign, seat)


async def replace_owner_token(request: ApiRequest, campaign: LoadedCampaign) -> Minted:
    return await _mint(request, campaign, None)
