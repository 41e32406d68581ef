"""The routes of play: the view, the actions and commands."""

from litestar import Response

from tablelog_domain.kernel.commands import Action
from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.filtering import View, show_entry, show_table
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_service.api.etags import etag, if_match, is_unmodified
from tablelog_service.api.guards import LoadedCampaign
from tablelog_service.api.parameters import AT, INCLUDE
from tablelog_service.api.reading import hash_at, require_version, state_at
from tablelog_service.api.request import ApiRequest, Caller
from tablelog_service.api.retries import unquoted, written_key
from tablelog_service.api.shapes import ActionList, Update
from tablelog_service.api.views import view_for
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.campaigns.credentials import digest
from tablelog_service.campaigns.processor import CommandRequest


def actions_for(campaign: CachedCampaign, caller: Caller) -> list[Action]:
    seat = caller.acting_seat
    return submitting.actions(campaign.ruleset, campaign.head.state, seat) if seat else []


def _update_for(campaign: CachedCampaign, entry: AnyEntry, caller: Caller, include: list[str]) -> Update:
    state = campaign.head.state
    view = view_for(campaign, state, caller.viewer) if "view" in include else None
    actions = actions_for(campaign, caller) if "actions" in include else None
    table = show_table(campaign.ruleset, state, caller.viewer) if "table" in include else None
    return Update(show_entry(entry, caller.viewer, state), view, actions, table)


async def get_view(request: ApiRequest, campaign: LoadedCampaign) -> Response[View | None]:
    at = request.parameter(AT) or campaign.head.state.version
    require_version(campaign, at)
    if "if-none-match" in request.headers:
        entry_hash = await hash_at(request, campaign, at)
        if is_unmodified(request, str(at), entry_hash):
            return Response(None, status_code=304, headers=etag(request, at, entry_hash))
    state = await state_at(request, campaign, at)
    return Response(view_for(campaign, state, request.user.viewer), headers=etag(request, at, state.hash))


async def get_actions(request: ApiRequest, campaign: LoadedCampaign) -> ActionList:
    return ActionList(campaign.head.state.version, actions_for(campaign, request.user))


async def _retry_key(request: ApiRequest, campaign: CachedCampaign) -> str | None:
    key, backend = written_key(request), request.node.backend
    if not key:
        return None

    def stored(key: str) -> str:
        return digest(f"{request.user.viewer.seat} {key}")[:32]

    # Keys that the first release stored still hold their quotes.
    if key != unquoted(key) and not await backend.quick.run(backend.store.retried, campaign.id, stored(key)):
        key = unquoted(key)
    return stored(key)


async def send_command(request: ApiRequest, campaign: LoadedCampaign) -> Response[Update]:
    caller, include = request.user, request.parameter(INCLUDE)
    command = await request.decoded(vocabulary_of(campaign.ruleset).command_type)
    retry_key = await _retry_key(request, campaign)
    sent = CommandRequest(command, caller.viewer.seat, caller.token, retry_key, if_match(request))
    entry = await request.node.processor.send(campaign, sent)
    request.follow_role(campaign.head.credentials)
    state = campaign.head.state
    update = _update_for(campaign, entry, request.user, include)
    return Response(update, headers=etag(request, state.version, state.hash))
