"""The routes about the server itself: its systems, their catalogs, and its probes."""

from prometheus_client import CONTENT_TYPE_LATEST

from tablelog_domain.systems import SYSTEMS
from tablelog_service import metrics
from tablelog_service.api.request import Call, Reply, json_reply
from tablelog_service.api.shapes import Health, System, SystemList
from tablelog_service.problems import Unavailable


async def list_systems(call: Call) -> Reply:
    systems = [
        System(rules.id, rules.title, rules.summary, rules.credit, rules.players[0], rules.players[-1], rules.consent)
        for rules in SYSTEMS.values()
    ]
    return json_reply(SystemList(systems))


async def get_catalog(call: Call) -> Reply:
    return json_reply(call.ruleset.catalog)


async def get_health(call: Call) -> Reply:
    return json_reply(Health("ok"))


async def get_readiness(call: Call) -> Reply:
    if call.node.watchers.closing:
        raise Unavailable("The server is shutting down.")
    await call.node.backend.quick.run(call.node.backend.store.probe)
    return json_reply(Health("ok"))


async def get_metrics(call: Call) -> Reply:
    call.node.tally.flush()
    return Reply(200, metrics.exposition(), CONTENT_TYPE_LATEST.encode())
