"""Who is calling, and whether they may."""

import hmac
from typing import Literal

from tablelog_domain.kernel.refusals import Refusal, WrongRole
from tablelog_domain.kernel.seats import OWNER, Viewer
from tablelog_domain.kernel.values import Value
from tablelog_service.api.request import Call
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.campaigns.credentials import Credentials, Grant, digest
from tablelog_service.problems import NoToken, ReadOnlyToken, UnknownCampaign, WrongToken

Who = Literal["anyone", "founder", "operator", "reader", "seat", "owner", "owner-or-operator"]
"""A founder holds the API key if one is set; an operator holds it, and one must be. A reader is a seat or the owner."""


class Caller(Value):
    viewer: Viewer
    token: str | None
    """The token's hash, or None for the API key."""


def _bearer(call: Call) -> str | None:
    scheme, _, credential = (call.header(b"authorization") or "").partition(" ")
    return credential.strip() or None if scheme.lower() == "bearer" else None


def _holds_api_key(call: Call) -> bool:
    key, given = call.node.settings.api_key, _bearer(call)
    if key is None or given is None:
        return False
    # Unlike a token, a key may be guessable: once guesses are over their limit, the right one fails too.
    call.node.limits.key_guesses.require(call.address)
    if hmac.compare_digest(digest(given), digest(key)):
        return True
    call.node.limits.key_guesses.take(call.address)
    return False


def require_api_key(call: Call, who: Who) -> None:
    if call.node.settings.api_key is None:
        if who == "operator":
            raise NoToken("This route needs the API key, and the server was started without one.")
    elif _bearer(call) is None:
        raise NoToken("Send this server's API key as Authorization: Bearer.")
    elif not _holds_api_key(call):
        raise WrongToken("That is not this server's API key.")


def _token(call: Call) -> tuple[str | None, bool]:
    """The hash of the token that was sent, and whether it was in the URL."""
    if bearer := _bearer(call):
        return digest(bearer), False
    return next((digest(token) for token in call.written("token")), None), True


def identify(call: Call, credentials: Credentials, who: Who) -> Caller:
    return _identify(call, credentials, who, *_token(call))


def _identify(call: Call, credentials: Credentials, who: Who, token: str | None, in_url: bool) -> Caller:
    grant = credentials.grants.get(token or "")
    if grant is None and who == "owner-or-operator" and _holds_api_key(call):
        return Caller(OWNER, None)
    if token is None or grant is None:
        raise _failed(call, NoToken() if token is None else WrongToken())
    if in_url and not grant.read_only:
        raise _failed(call, WrongToken("Only a read-only token works in the URL. Send this one as a header."))
    call.node.limits.requests.take(token)
    _require_role(call, grant, who)
    return Caller(grant.viewer, token)


def _require_role(call: Call, grant: Grant, who: Who) -> None:
    if grant.read_only and call.scope["method"] not in ("GET", "HEAD"):
        raise ReadOnlyToken
    if who == "seat" and grant.viewer.seat is None:
        raise WrongRole("The owner does not play. Use a seat's token.")
    if who.startswith("owner") and grant.viewer.seat is not None:
        raise WrongRole("Only the campaign's owner may do that.")


def _failed(call: Call, refusal: Refusal) -> Refusal:
    call.node.limits.failures.take(call.address)
    return refusal


async def enter(call: Call, who: Who, fresh: bool = True) -> tuple[CachedCampaign, Caller]:
    """A command needs no fresh state: its append fails if the cache was stale, and it is then decided again."""
    token, in_url = _token(call)
    try:
        cached = await call.node.cache.get(call.ruleset, call.path["id"])
        if token not in cached.head.credentials.grants:
            await call.node.processor.refresh(cached)
        elif fresh:
            call.node.limits.requests.require(token)  # Before it costs a query.
            await call.node.processor.refresh(cached)
    except UnknownCampaign as unknown:
        raise _failed(call, unknown) from None
    return cached, _identify(call, cached.head.credentials, who, token, in_url)
