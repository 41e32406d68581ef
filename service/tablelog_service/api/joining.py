"""The routes for invitations, and for joining with one."""

from datetime import UTC, datetime
from typing import Annotated

from litestar.params import FromPath
from msgspec import Meta

from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.submitting import PreparedEntry
from tablelog_domain.kernel.refusals import WrongRole
from tablelog_domain.kernel.seats import Role
from tablelog_domain.kernel.table.invitations import InvitationCreated, InvitationId, Invite, Uses, WithdrawInvitation
from tablelog_domain.kernel.table.seating import AddSeat
from tablelog_domain.kernel.values import MAX_PHRASE, Name, Value
from tablelog_service.api.etags import if_match
from tablelog_service.api.guards import LoadedCampaign
from tablelog_service.api.request import ApiRequest
from tablelog_service.api.retries import append_once, attempt_of
from tablelog_service.api.seating import append, seat_added_by, with_newest_seat
from tablelog_service.api.shapes import SeatWithToken
from tablelog_service.campaigns.attempts import Attempt
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.campaigns.credentials import Credentials
from tablelog_service.campaigns.invitations import Invitation, new_code, normalized
from tablelog_service.campaigns.processor import CommandRequest
from tablelog_service.problems import InvitationEnded, NotFound, UnknownCampaign, WrongCode

DAY = 86_400


class NewInvitation(Value):
    """Whom to invite."""

    role: Role = "player"
    """What those who join may do. Only the owner invites a `gm`."""
    uses: Uses = 1
    expires_in: Annotated[int, Meta(ge=1, le=366 * DAY)] = 7 * DAY
    """For how many seconds the code works."""


class InvitationWithCode(Value):
    """A new invitation."""

    id: InvitationId
    code: str
    """A secret, shown only now. Whoever has it and the campaign's id can join."""
    role: Role
    """What those who join may do."""
    uses: Uses
    expires_at: datetime
    """When the code stops working, in UTC."""


class InvitationList(Value):
    """The invitations that can still be used, oldest first."""

    invitations: list[Invitation]


class JoinRequest(Value):
    """Who joins, and with which invitation."""

    code: Annotated[str, Meta(min_length=1, max_length=MAX_PHRASE)]
    """As it was typed or pasted. Case, spaces and punctuation make no difference."""
    name: Name


def _require_may_invite(request: ApiRequest, role: Role) -> None:
    if role == "gm" and request.user.viewer.role != "owner":
        raise WrongRole("Only the campaign's owner may invite a GM, or withdraw such an invitation.")


def _made_by(entry: AnyEntry) -> Invitation:
    made = entry.events[0].data
    assert isinstance(made, InvitationCreated)
    return Invitation(made.invitation, made.role, made.uses, made.expires_at, entry.seat)


async def create_invitation(request: ApiRequest, campaign: LoadedCampaign) -> InvitationWithCode:
    data, code = await request.decoded(NewInvitation, may_be_empty=True), new_code()
    _require_may_invite(request, data.role)

    def keep(credentials: Credentials, written: PreparedEntry) -> Credentials:
        return credentials.with_invitation(code, _made_by(written.entry), written.entry.time)

    made = _made_by(await append(request, campaign, Invite(data.role, data.uses, data.expires_in), keep))
    return InvitationWithCode(made.id, code, made.role, made.uses, made.expires_at)


async def list_invitations(campaign: LoadedCampaign) -> InvitationList:
    now, head = datetime.now(UTC), campaign.head
    invitations = () if head.state.table.closed else head.credentials.invitations.values()
    return InvitationList([each for each in invitations if each.is_open(now)])


async def withdraw_invitation(request: ApiRequest, campaign: LoadedCampaign, invitation: FromPath[str]) -> None:
    found = next((each for each in campaign.head.credentials.invitations.values() if each.id == invitation), None)
    if found is None:
        raise NotFound("The campaign has no such invitation.")
    _require_may_invite(request, found.role)
    await append(request, campaign, WithdrawInvitation(invitation), lambda held, _: held.without_invitation(invitation))


async def _load(request: ApiRequest) -> CachedCampaign:
    node = request.node
    try:
        campaign = await node.cache.get(request.ruleset, request.path_params["id"])
        await node.processor.refresh(campaign)
    except UnknownCampaign:
        node.limits.failures.take(request.address)
        raise
    return campaign


async def join_campaign(request: ApiRequest) -> SeatWithToken:
    data, limits = await request.decoded(JoinRequest), request.node.limits
    guesser = f"{request.address} {request.path_params['id']}"
    limits.code_guesses.check(guesser)  # Before it costs a query.
    campaign, code = await _load(request), normalized(data.code)

    def check_code() -> None:
        # Again, with no wait before the code is compared, or guesses sent together would all get through.
        limits.code_guesses.check(guesser)
        try:
            campaign.head.credentials.invitation(code).require_open(datetime.now(UTC))
        except WrongCode:
            limits.code_guesses.take(guesser)
            raise
        except InvitationEnded:
            limits.failures.take(request.address)
            raise

    async def sit_down(attempt: Attempt) -> AnyEntry:
        def admit(credentials: Credentials, written: PreparedEntry) -> Credentials:
            return with_newest_seat(credentials.using_invitation(code, written.entry.time), written, attempt.token())

        command = AddSeat(data.name, campaign.head.credentials.invitation(code).role)
        sent = CommandRequest(command, None, None, attempt.retry_key, if_match(request), admit)
        return await request.node.processor.send(campaign, sent)

    attempt = attempt_of(request, JoinRequest(code, data.name))
    return seat_added_by(*await append_once(request, campaign, attempt, sit_down, check_code))
