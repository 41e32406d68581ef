"""The routes of play: the view, the actions and commands."""

import re

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.filtering import show_entry
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.refusals import Fault
from tablelog_domain.kernel.seats import Viewer
from tablelog_service.api.guards import enter
from tablelog_service.api.parameters import AT, INCLUDE
from tablelog_service.api.request import Call, Headers, Reply, json_reply
from tablelog_service.api.shapes import ActionList, Update
from tablelog_service.api.views import view_for
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.campaigns.credentials import digest
from tablelog_service.campaigns.processor import CommandRequest
from tablelog_service.problems import InvalidRequest, UnknownVersion

MAX_KEY_LENGTH = 255
_WEAK_OR_QUOTES = re.compile(r'W/|["\s]')


def etag(version: int) -> Headers:
    return ((b"etag", b'"%d"' % version),)


def _versions(header: str | None) -> tuple[str, ...] | None:
    """The tags of If-Match or If-None-Match. Proxies weaken tags and people drop the quotes: both are forgiven."""
    return None if header is None else tuple(_WEAK_OR_QUOTES.sub("", header).split(","))


def require_version(cached: CachedCampaign, version: int) -> None:
    if version > cached.head.state.version:
        raise UnknownVersion(f"The log ends at version {cached.head.state.version}.")


def update_for(cached: CachedCampaign, entry: AnyEntry, viewer: Viewer, include: list[str]) -> Update:
    state = cached.head.state
    view = view_for(cached, state, viewer) if "view" in include else None
    actions = (
        (submitting.actions(cached.ruleset, state, viewer.seat) if viewer.seat else [])
        if "actions" in include
        else None
    )
    return Update(show_entry(entry, viewer, state), view, actions)


async def get_view(call: Call) -> Reply:
    cached, caller = await enter(call, "reader")
    state = cached.head.state
    at = call.query(AT) or state.version
    require_version(cached, at)
    if {"*", str(at)} & set(_versions(call.header(b"if-none-match")) or ()):
        return Reply(304, headers=etag(at))
    if at != state.version:
        backend = call.node.backend
        state = await backend.loads.run(backend.log(cached.ruleset, cached.id).state_at, at)
    return json_reply(view_for(cached, state, caller.viewer), headers=etag(at))


async def get_actions(call: Call) -> Reply:
    cached, caller = await enter(call, "seat")
    assert caller.viewer.seat is not None
    state = cached.head.state
    return json_reply(ActionList(state.version, submitting.actions(cached.ruleset, state, caller.viewer.seat)))


def _retry_key(call: Call, seat: str | None) -> str | None:
    key = call.header(b"idempotency-key")
    if not key:
        return None
    if len(key) > MAX_KEY_LENGTH:
        detail = f"An Idempotency-Key has {MAX_KEY_LENGTH} characters at most."
        raise InvalidRequest(detail, [Fault("/Idempotency-Key", detail)])
    return digest(f"{seat} {key}")[:32]


async def send_command(call: Call) -> Reply:
    cached, caller = await enter(call, "seat", fresh=False)
    include, seat = call.query(INCLUDE), caller.viewer.seat
    command = await call.body(vocabulary_of(cached.ruleset).command_type)
    expected = _versions(call.header(b"if-match"))
    order = CommandRequest(
        command, seat, caller.token, _retry_key(call, seat), None if expected == ("*",) else expected
    )
    entry = await call.node.processor.send(cached, order)
    return json_reply(update_for(cached, entry, caller.viewer, include), headers=etag(cached.head.state.version))
