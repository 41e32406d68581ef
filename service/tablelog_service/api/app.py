"""The Litestar application: a route for each path in the table of operations, for each system."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, cast

from litestar import Litestar, Response, Router
from litestar.exceptions import HTTPException
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, HTTPScope, Receive, Scope, Send

from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.systems import SYSTEMS
from tablelog_service.api.middleware import Handler, answer
from tablelog_service.api.operations import OPERATIONS
from tablelog_service.api.request import Call, Reply
from tablelog_service.node import Node
from tablelog_service.problems import BadRequest, MethodNotAllowed, NotFound
from tablelog_service.web.pages import pages


def _route(node: Node, path: str, ruleset: Ruleset[Any] | None, handlers: dict[str, Handler]) -> HTTPRouteHandler:
    """Handlers take the raw request: Litestar's own decoding is lax, and costs as much as a command does."""
    system, methods = ruleset.id if ruleset else "", cast(Any, list(handlers))

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        call = Call(node, cast(HTTPScope, scope), receive)
        if ruleset:
            call.ruleset = ruleset
        await answer(call, send, handlers[call.scope["method"]], system)

    def innermost(app: ASGIApp) -> ASGIApp:
        """Middleware is reached before a `Request` is built. So is an ASGI route, but that has no path parameters."""
        return respond

    async def unreached() -> None: ...

    pattern = path.replace("{system}", system).replace("}", ":str}")
    return HTTPRouteHandler(pattern, http_method=methods, status_code=200, middleware=[innermost])(unreached)


def _preflight(methods: list[str]) -> Handler:
    allowed = ", ".join([*methods, "OPTIONS"]).encode()

    async def preflight(call: Call) -> Reply:
        asked = call.headers.get(b"access-control-request-headers", b"Authorization, Content-Type")
        granted = (b"access-control-allow-methods", allowed), (b"access-control-allow-headers", asked)
        return Reply(204, headers=(*granted, (b"allow", allowed), (b"access-control-max-age", b"7200")))

    return preflight


def _routes(node: Node) -> Iterator[HTTPRouteHandler]:
    paths: dict[str, dict[str, Handler]] = defaultdict(dict)
    for operation in OPERATIONS:
        paths[operation.path][operation.method] = operation.handle
    for path, handle in pages():
        paths[path]["GET"] = handle
    for path, handlers in paths.items():
        if "GET" in handlers:
            handlers["HEAD"] = handlers["GET"]
        handlers["OPTIONS"] = _preflight(list(handlers))
        for ruleset in SYSTEMS.values() if "{system}" in path else (None,):
            yield _route(node, path, ruleset, handlers)


class _Unrouted(Response[None]):
    """Answers what the router turns away as any other refusal is answered."""

    def __init__(self, node: Node, error: HTTPException) -> None:
        async def no_route(call: Call) -> Reply:
            if error.status_code == MethodNotAllowed.status:
                raise MethodNotAllowed((error.headers or {})["allow"])
            if error.status_code == NotFound.status:
                raise NotFound("There is nothing at that path. /docs lists the routes, and /v1/systems the games.")
            raise BadRequest(f"{error.detail}.")

        async def respond(scope: HTTPScope, receive: Receive, send: Send) -> None:
            await answer(Call(node, scope, receive), send, no_route, "")

        self._respond = respond

    def to_asgi_response(self, *_: Any, **__: Any) -> Any:
        return self._respond


def create_app(node: Node) -> Litestar:
    return Litestar(
        # In one router, since Litestar rebuilds its routing table for each thing that it is given.
        [Router("/", route_handlers=list(_routes(node)))],
        openapi_config=None,
        logging_config=None,
        lifespan=[lambda _: node.running()],
        exception_handlers={HTTPException: lambda _, error: _Unrouted(node, error)},
    )
