"""The Litestar application: a router for each system, with a route handler for each row of the table of operations."""

import asyncio
import signal
import threading
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import starmap
from types import FrameType
from typing import Any

from litestar import Litestar, Router
from litestar.config.compression import CompressionConfig
from litestar.config.cors import CORSConfig
from litestar.di import Provide
from litestar.handlers import HTTPRouteHandler

from tablelog_service.api.errors import problem_response
from tablelog_service.api.guards import guards_for, provide_campaign, require_token
from tablelog_service.api.middleware import AccessLogMiddleware, GzipMiddleware
from tablelog_service.api.operations import OPERATIONS, SYSTEM, Operation
from tablelog_service.api.parameters import TOKEN_KEY, refuse_unknown_parameters
from tablelog_service.api.request import MAX_BODY_BYTES, ApiRequest
from tablelog_service.api.retries import require_token_or_retry
from tablelog_service.api.uninstalled import ANY_SYSTEM, OPERATIONS_WITHOUT_RULES, refusing_handlers, require_stored
from tablelog_service.node import Node, Systems, prepare_database
from tablelog_service.settings import MIB, Settings
from tablelog_service.web.pages import pages_router


def _guards(operation: Operation) -> list[Any]:
    guards = guards_for(operation.who)
    return [require_token_or_retry] if TOKEN_KEY in operation.headers and guards == [require_token] else guards


def _route_handler(operation: Operation, settings: Settings) -> HTTPRouteHandler:
    methods: Any = ["GET", "HEAD"] if operation.method == "GET" else [operation.method]
    return HTTPRouteHandler(
        operation.path.removeprefix(SYSTEM).replace("}", ":str}"),
        http_method=methods,
        status_code=operation.status,
        guards=_guards(operation),
        before_request=refuse_unknown_parameters,  # type: ignore[arg-type]  # It takes our request class.
        request_max_body_size=settings.campaign_mib * MIB if operation.body is bytes else MAX_BODY_BYTES,
        opt={"operation": operation, "uncompressed": not operation.compressible},
    )(operation.handle)


def _options_handler(path: str, methods: list[str]) -> HTTPRouteHandler:
    """Litestar's own knows only of the first handler that a path was given."""

    async def get_options() -> None: ...

    allowed = {"Allow": ", ".join(sorted([*methods, "OPTIONS"]))}
    return HTTPRouteHandler(path, http_method="OPTIONS", status_code=204, response_headers=allowed)(get_options)


def _route_handlers(settings: Settings, per_system: bool) -> list[HTTPRouteHandler]:
    handlers = [_route_handler(each, settings) for each in OPERATIONS if each.per_system == per_system]
    methods = defaultdict[str, list[str]](list)
    for handler in handlers:
        for path in handler.paths:
            methods[path] += handler.http_methods
    return [*starmap(_options_handler, methods.items()), *handlers]


def _routers(settings: Settings, systems: Systems) -> Iterator[Router]:
    yield Router("/", route_handlers=_route_handlers(settings, per_system=False))
    without_rules = [_route_handler(operation, settings) for operation in OPERATIONS_WITHOUT_RULES]
    guards: list[Any] = [require_stored]
    yield Router(ANY_SYSTEM, route_handlers=[*without_rules, *refusing_handlers()], guards=guards)
    for system in systems:
        yield Router(
            SYSTEM.format(system=system),
            route_handlers=_route_handlers(settings, per_system=True),
            dependencies={"campaign": Provide(provide_campaign)},
            opt={"system": system},
        )


@contextmanager
def _ending_streams_on_signal(node: Node) -> Iterator[None]:
    """A server waits for open replies before it shuts the application down, and a stream would never end by itself."""
    loop = asyncio.get_running_loop()
    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    handlers = {int(number): handler for number in numbers if callable(handler := signal.getsignal(number))}

    def end_streams(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(node.watchers.close)
        handlers[number](number, frame)

    for number in handlers:
        signal.signal(number, end_streams)
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def create_app(settings: Settings, systems: Systems, migrate: bool = True) -> Litestar:
    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        if migrate:
            await asyncio.to_thread(prepare_database, settings.database)
        node = app.state.node = Node(settings, systems)
        async with node.running():
            with _ending_streams_on_signal(node):
                yield

    app = Litestar(
        [*_routers(settings, systems), pages_router(systems)],
        lifespan=[lifespan],
        request_class=ApiRequest,
        exception_handlers={Exception: problem_response},
        cors_config=CORSConfig(
            allow_origins=[origin.strip().rstrip("/") for origin in settings.cors_origins.split(",")],
            expose_headers=["ETag", "Location", "Retry-After", "X-Request-Id", "Content-Disposition"],
            max_age=7200,
        ),
        compression_config=CompressionConfig(
            "gzip", gzip_compress_level=1, exclude_opt_key="uncompressed", middleware_class=GzipMiddleware
        ),
        openapi_config=None,  # Litestar's generator drops discriminators and constraints; `contract/` keeps them.
        logging_config=None,
    )
    # Not in `middleware`, which runs only after routing and so never sees a 404, a 405 or a CORS preflight.
    app.asgi_handler = AccessLogMiddleware(app.asgi_handler)
    return app
