"""The routes about the server itself: its systems, their catalogs, and its probes."""

from typing import Any

from litestar import Response
from prometheus_client import CONTENT_TYPE_LATEST

from tablelog_service import metrics
from tablelog_service.api.request import ApiRequest
from tablelog_service.api.shapes import Health, System, SystemList
from tablelog_service.problems import Unavailable


async def list_systems(request: ApiRequest) -> SystemList:
    systems = [
        System(rules.id, rules.title, rules.summary, rules.credit, rules.players[0], rules.players[-1], rules.consent)
        for rules in request.node.systems.values()
    ]
    return SystemList(systems)


async def get_catalog(request: ApiRequest) -> Any:
    return request.ruleset.catalog


async def get_health() -> Health:
    return Health("ok")


async def get_readiness(request: ApiRequest) -> Health:
    node = request.node
    if node.watchers.closing:
        raise Unavailable("The server is shutting down.")
    await node.backend.quick.run(node.backend.store.probe)
    return Health("ok")


async def get_metrics(request: ApiRequest) -> Response[bytes]:
    request.node.request_metrics.flush()
    return Response(metrics.exposition(), headers={"Content-Type": CONTENT_TYPE_LATEST})
