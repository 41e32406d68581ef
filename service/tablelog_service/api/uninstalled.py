"""What answers for a game that is not installed.

A campaign of one is still stored, and must not seem deleted. It can be exported and erased, which take no rules.
"""

from dataclasses import replace
from typing import Any

from litestar.exceptions import NotFoundException
from litestar.handlers import BaseRouteHandler, HTTPRouteHandler
from litestar.response import Stream

from tablelog_service.api.history import download_archive
from tablelog_service.api.operations import OPERATIONS
from tablelog_service.api.request import ApiRequest
from tablelog_service.campaigns.cache import CAMPAIGN_ID
from tablelog_service.problems import SystemNotInstalled

ANY_SYSTEM = "/v1/{system:str}"
"""An installed game's own routes are matched first."""
_CAMPAIGN = "/campaigns/{id:str}"


async def require_stored(request: ApiRequest, _: BaseRouteHandler) -> None:
    node, campaign = request.node, request.path_params["id"]
    if CAMPAIGN_ID.fullmatch(campaign):
        stored = await node.backend.quick.run(node.backend.store.stored_head, campaign)
        if stored and stored.system == request.system:
            return
        node.limits.failures.take(request.address)
    raise NotFoundException


async def get_archive(request: ApiRequest) -> Stream:
    node, campaign = request.node, request.path_params["id"]
    name = (await node.directory.row(campaign)).name
    version = (await node.cache.stored_head(request.system, campaign)).version
    last_hash = await node.backend.quick.run(node.backend.texts(campaign).hash_at, version)
    return await download_archive(request, name, version, last_hash)


async def _refuse(request: ApiRequest) -> None:
    request.node.limits.failures.take(request.address)  # It cost a query, and no token is checked.
    raise SystemNotInstalled.of(request.system)


def refusing_handlers() -> list[HTTPRouteHandler]:
    """For every route but those of `OPERATIONS_WITHOUT_RULES`."""
    methods: Any = ["GET", "HEAD", "POST", "PUT", "PATCH"]
    return [
        HTTPRouteHandler(_CAMPAIGN, http_method=methods)(_refuse),
        HTTPRouteHandler(_CAMPAIGN + "/{rest:path}", http_method=[*methods, "DELETE"])(_refuse),
    ]


_by_name = {operation.name: operation for operation in OPERATIONS}
OPERATIONS_WITHOUT_RULES = (
    _by_name["delete_campaign"],
    replace(_by_name["get_archive"], handle=get_archive, loads_campaign=False),
)
