"""`Idempotency-Key` on the routes that give out tokens. A command's key is simpler, and is in `playing.py`."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from functools import partial

import msgspec
from litestar.handlers import BaseRouteHandler

from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.refusals import Fault, Refusal
from tablelog_domain.kernel.seats import OWNER, viewer_of
from tablelog_domain.kernel.table.seating import TokenReplaced
from tablelog_service.api.guards import bearer_of, require_token
from tablelog_service.api.parameters import MAX_KEY_LENGTH
from tablelog_service.api.request import ApiRequest, Caller
from tablelog_service.campaigns.attempts import Attempt, ClaimLost
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.campaigns.credentials import digest
from tablelog_service.campaigns.factory import CreatedCampaign
from tablelog_service.campaigns.threads import DATABASE_TIMEOUT
from tablelog_service.problems import InvalidRequest, Unavailable, UnknownCampaign, VersionMismatch, WrongToken
from tablelog_service.store.retries import Claim

MIN_OPEN_KEY_LENGTH = 20
"""With no credentials the key alone opens the reply, and a short one could be a stranger's too."""
_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])+)"')


def written_key(request: ApiRequest) -> str:
    key = request.headers.get("idempotency-key", "").strip()
    if len(key) > MAX_KEY_LENGTH:
        detail = f"An Idempotency-Key has {MAX_KEY_LENGTH} characters at most."
        raise InvalidRequest(detail, [Fault("/Idempotency-Key", detail)])
    return key


def unquoted(key: str) -> str:
    """The header's standard puts the key in quotes."""
    quoted = _QUOTED.fullmatch(key)
    return re.sub(r"\\(.)", r"\1", quoted[1]) if quoted else key


def attempt_of(request: ApiRequest, body: object = None) -> Attempt:
    """`body` is as decoded, so that spacing and the order of fields make no difference."""
    key, who = unquoted(written_key(request)), request.operation.who
    is_open = who == "invited" or (who == "creator" and request.node.settings.api_key is None)
    if len(key) < (MIN_OPEN_KEY_LENGTH if is_open else 1):
        return Attempt()
    scope = bearer_of(request), request.scope["path"], key
    return Attempt(msgspec.json.encode(scope), msgspec.json.encode(body, order="sorted"))


async def _landed(request: ApiRequest, attempt: Attempt) -> Claim | None:
    backend = request.node.backend
    claim = await backend.quick.run(backend.retries.find, attempt.id) if attempt.key else None
    return claim if claim and claim.entry else None


def _entry_of(request: ApiRequest, claim: Claim) -> AnyEntry:
    return vocabulary_of(request.node.ruleset_of(claim.system)).read_entry(claim.entry or "")


async def require_token_or_retry(request: ApiRequest, handler: BaseRouteHandler) -> None:
    """A request that landed has moved the version past its own `If-Match`, and may have ended its own token."""
    try:
        await require_token(request, handler)
    except VersionMismatch:
        if not await _landed(request, attempt_of(request)):
            raise
    except WrongToken:
        token, claim = bearer_of(request), await _landed(request, attempt_of(request))
        entry = _entry_of(request, claim) if claim else None
        if not (token and entry and _ended_its_senders_token(entry)):
            raise
        seats = request.scope["state"]["campaign"].head.state.table.seats
        request.scope["user"] = Caller(viewer_of(seats[entry.seat]) if entry.seat else OWNER, digest(token))


def _ended_its_senders_token(entry: AnyEntry) -> bool:
    return entry.events[0].data == TokenReplaced(entry.seat, read_only=False)


async def append_once(
    request: ApiRequest,
    campaign: CachedCampaign,
    attempt: Attempt,
    append: Callable[[Attempt], Awaitable[AnyEntry]],
    check: Callable[[], None] = lambda: None,
) -> tuple[AnyEntry, str]:
    """The entry that gives out a token, and that token: the first attempt's if one has landed.

    `check` may refuse a new request before its key is stored.
    """
    backend = request.node.backend
    if not (claim := await _landed(request, attempt)):
        try:
            check()
            if attempt.key:
                attempt = await backend.quick.run(attempt.claim, backend.retries, campaign.id)
            entry = await append(attempt)
        except ClaimLost:
            raise UnknownCampaign from None
        except Refusal:
            # A racing attempt may have ended the token, or taken the invitation's last use.
            if not (claim := await _landed(request, attempt)):
                raise
        else:
            # Looked up again, since a racing attempt with another body may have been the one to land.
            if not (claim := await _landed(request, attempt)):
                return entry, attempt.token()
    return _entry_of(request, claim), attempt.repeating(claim).token()


async def create_once(
    request: ApiRequest, attempt: Attempt, create: Callable[[], Awaitable[CreatedCampaign]]
) -> CreatedCampaign:
    """The campaign that this attempt makes, or the one that an earlier attempt made, as it was then."""
    if not await _landed(request, attempt):
        try:
            created = await create()
        except ClaimLost:
            pass
        else:
            request.node.cache.add(created.cached)
            return created
    deadline = time.monotonic() + DATABASE_TIMEOUT
    while (claim := await _landed(request, attempt)) and time.monotonic() < deadline:
        if claim.visible:
            node, version = request.node, _entry_of(request, claim).version
            recall = partial(node.factory.recall, claim, version, attempt.repeating(claim))
            return await node.backend.questions.run(claim.campaign, recall)
        await asyncio.sleep(0.05)  # The attempt that holds the claim is about to publish its campaign.
    raise Unavailable("An earlier request with that Idempotency-Key has not finished. Send this one again.")
