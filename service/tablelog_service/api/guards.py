"""Who is calling, and whether they may. A row's `who` chooses its guard."""

import hmac
from typing import Any, Literal

from litestar.di import NamedDependency
from litestar.handlers import BaseRouteHandler
from litestar.params import SkipValidation
from msgspec.structs import replace

from tablelog_domain.kernel.refusals import Refusal, WrongRole
from tablelog_domain.kernel.seats import OWNER
from tablelog_service.api.etags import require_match
from tablelog_service.api.reading import state_at
from tablelog_service.api.request import ApiRequest, Caller
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.campaigns.credentials import Credentials, Grant, decode_credentials, digest
from tablelog_service.problems import NoToken, ReadOnlyToken, UnknownCampaign, WrongToken
from tablelog_service.store.shares import StoredShare

Who = Literal["anyone", "creator", "operator", "invited", "reader", "seat", "gm", "owner", "owner-or-operator"]
"""A creator holds the API key if one is set; an operator holds it, and one must be. A reader is a seat or the owner.

Whoever is invited has a code, which the handler checks. What a GM may do, the owner may too.
"""

LoadedCampaign = NamedDependency[SkipValidation[CachedCampaign]]
"""The type of a handler's `campaign` argument: the campaign as the caller may see it.

Its head may be earlier than the stored log's. Read no version past it, and get earlier states from `reading.state_at`.
"""


def guards_for(who: Who) -> list[Any]:
    if who in ("anyone", "invited"):
        return []
    return [require_api_key] if who in ("creator", "operator") else [require_token]


async def provide_campaign(request: ApiRequest) -> CachedCampaign:
    """The campaign in the path, which `require_token` loaded to check the token."""
    return await as_caller_sees(request, request.scope["state"]["campaign"])


async def as_caller_sees(request: ApiRequest, campaign: CachedCampaign) -> CachedCampaign:
    """For a share with a last version, a stand-in whose log ends there, so that no handler can read past it."""
    share, head = request.user.share, campaign.head
    if share is None or share.until is None:
        return campaign
    state = await state_at(request, campaign, min(share.until, head.state.version))  # A restore can shorten a log.
    return CachedCampaign(campaign.id, campaign.ruleset, replace(head, state=state))


async def require_token_in_force(request: ApiRequest, campaign: CachedCampaign) -> None:
    """For a request that goes on for a while."""
    await require_share_in_force(request)
    if not request.user.share and request.user.token not in campaign.head.credentials.grants:
        raise WrongToken


async def require_share_in_force(request: ApiRequest) -> None:
    if request.user.share and not await _share_of(request, request.user.token):
        raise WrongToken


async def require_api_key(request: ApiRequest, _: BaseRouteHandler) -> None:
    if request.node.settings.api_key is None:
        if request.operation.who == "operator":
            raise NoToken("This route needs the API key, and the server was started without one.")
    elif bearer_of(request) is None:
        raise NoToken("Send this server's API key as Authorization: Bearer.")
    elif not _holds_api_key(request):
        raise WrongToken("That is not this server's API key.")


async def require_token(request: ApiRequest, _: BaseRouteHandler) -> None:
    """Sets `request.user`. A request that would change the campaign must also pass its `If-Match`."""
    operation, bearer = request.operation, bearer_of(request)
    sent = bearer or request.query_params.get("token")
    token = None if sent is None else digest(sent)
    # A command's If-Match is checked as it is decided, so that a retry which has already landed is not refused.
    conditional = operation.writes and not operation.plays and "if-match" in request.headers
    try:
        if operation.loads_campaign or conditional:
            campaign = request.scope["state"]["campaign"] = await _load(request, token)
            credentials = campaign.head.credentials
        else:
            stored = await request.node.cache.stored_head(request.system, request.path_params["id"])
            credentials = decode_credentials(stored.credentials)
    except UnknownCampaign as unknown:
        raise _counted(request, unknown) from None
    if token not in credentials.grants and (share := await _share_of(request, token)):
        request.scope["user"] = _admit_share(request, Caller(share.viewer, token, share))
    else:
        request.scope["user"] = _identify(request, credentials, token, in_url=bearer is None)
    if conditional:
        require_match(request, campaign)


async def _load(request: ApiRequest, token: str | None) -> CachedCampaign:
    node, campaign_id = request.node, request.path_params["id"]
    loading = node.cache.get(request.ruleset, campaign_id)
    # Watching for a hang-up would use up a request's body.
    may_stop = node.cache.peek(campaign_id) is None and request.operation.method == "GET"
    campaign = await (request.unless_gone(loading) if may_stop else loading)
    # A command on a stale cache loses its append, and is decided again.
    if not (request.operation.plays and token in campaign.head.credentials.grants):
        if token is not None:
            node.limits.requests.check(token)  # Before it costs a query.
        await node.processor.refresh(campaign)
    return campaign


async def _share_of(request: ApiRequest, token: str | None) -> StoredShare | None:
    backend = request.node.backend
    return await backend.quick.run(backend.shares.find, request.path_params["id"], token) if token else None


def _admit_share(request: ApiRequest, caller: Caller) -> Caller:
    """It has a seat's eyes and none of its rights, so only the routes that any seat may read are open to it."""
    request.node.limits.requests.take(caller.token or "")
    if request.operation.method != "GET":
        raise ReadOnlyToken
    if request.operation.who not in ("reader", "seat"):
        raise WrongRole("A share may only read the game.")
    return caller


def _identify(request: ApiRequest, credentials: Credentials, token: str | None, in_url: bool) -> Caller:
    grant = credentials.grants.get(token or "")
    if grant is None and request.operation.who == "owner-or-operator" and _holds_api_key(request):
        return Caller(OWNER, None)
    if token is None or grant is None:
        raise _counted(request, NoToken() if token is None else WrongToken())
    if in_url and not grant.read_only:
        raise _counted(request, WrongToken("Only a read-only token works in the URL. Send this one as a header."))
    request.node.limits.requests.take(token)
    _require_role(request, grant)
    return Caller(grant.viewer, token)


def _require_role(request: ApiRequest, grant: Grant) -> None:
    operation = request.operation
    if grant.read_only and operation.writes:
        raise ReadOnlyToken
    if operation.who == "seat" and grant.viewer.seat is None:
        raise WrongRole("The owner does not play. Use a seat's token.")
    if operation.who == "gm" and not grant.viewer.sees_as_gm:
        raise WrongRole("Only a GM or the campaign's owner may do that.")
    if operation.who.startswith("owner") and grant.viewer.seat is not None:
        raise WrongRole("Only the campaign's owner may do that.")


def bearer_of(request: ApiRequest) -> str | None:
    scheme, _, credential = request.headers.get("authorization", "").strip().partition(" ")
    return credential.strip() or None if scheme.lower() == "bearer" else None


def _holds_api_key(request: ApiRequest) -> bool:
    key, given, guesses = request.node.settings.api_key, bearer_of(request), request.node.limits.key_guesses
    if key is None or given is None:
        return False
    # Unlike a token, a key may be guessable: once guesses are over their limit, the right one fails too.
    guesses.check(request.address)
    if hmac.compare_digest(digest(given), digest(key)):
        return True
    guesses.take(request.address)
    return False


def _counted(request: ApiRequest, refusal: Refusal) -> Refusal:
    """Counts a failed authentication against the caller's address."""
    request.node.limits.failures.take(request.address)
    return refusal
