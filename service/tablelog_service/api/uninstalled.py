"""What answers for a game that is not installed. A campaign of one is still stored, and must not seem deleted."""

from typing import Any

from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler

from tablelog_service.api.request import ApiRequest
from tablelog_service.campaigns.cache import CAMPAIGN_ID
from tablelog_service.problems import SystemNotInstalled

_CAMPAIGN = "/v1/{system:str}/campaigns/{id:str}"


async def _refuse(request: ApiRequest) -> None:
    node, campaign = request.node, request.path_params["id"]
    if CAMPAIGN_ID.fullmatch(campaign):
        node.limits.failures.take(request.address)  # It costs a query, and no token can be checked.
        stored = await node.backend.quick.run(node.backend.store.stored_head, campaign)
        if stored and stored.system == request.path_params["system"]:
            raise SystemNotInstalled.of(stored.system)
    raise NotFoundException


def uninstalled_handler() -> HTTPRouteHandler:
    """An installed game's own routes are matched first."""
    methods: Any = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"]
    return HTTPRouteHandler([_CAMPAIGN, _CAMPAIGN + "/{rest:path}"], http_method=methods)(_refuse)
