"""What is done for every request: its id, its metrics, its log line, and compression."""

import itertools
import re
import secrets
import time
from typing import Any

from litestar.datastructures import Headers
from litestar.exceptions import LitestarException
from litestar.middleware.compression import CompressionMiddleware
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from tablelog_service.api.errors import as_refusal
from tablelog_service.request_metrics import AnsweredRequest

_REQUEST_ID = re.compile(r"[\w-]{1,36}", re.ASCII)
_REFUSES_GZIP = re.compile(r"gzip\s*;\s*q=0(\.0*)?\s*(,|$)", re.IGNORECASE)


class AccessLogMiddleware:
    """Gives each request an id and the headers that every reply has, then counts and logs it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._process = secrets.token_hex(4)
        self._numbers = itertools.count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, status = time.perf_counter(), 0
        request_id = Headers.from_scope(scope).get("x-request-id", "")
        if not _REQUEST_ID.fullmatch(request_id):
            request_id = f"{self._process}-{next(self._numbers):x}"
        scope["state"]["request_id"] = request_id

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, headers = message["status"], dict(message["headers"])
                headers.setdefault(b"cache-control", b"no-store")
                added = (b"x-content-type-options", b"nosniff"), (b"x-request-id", request_id.encode())
                message["headers"] = [*headers.items(), *added]
            await send(message)

        try:
            await self._app(scope, receive, send_with_headers)
        except LitestarException as error:
            # The reply had begun. Leaving it unfinished cuts the connection, so the client cannot take it for whole.
            scope["state"]["code"] = as_refusal(_root_cause(error), scope).code
        options = scope["route_handler"].opt if "route_handler" in scope else {}
        named = _operation_name(scope, options), options.get("system", ""), scope.get("path_params", {}).get("id", "")
        outcome = status, scope["state"].get("code"), time.perf_counter() - began
        scope["litestar_app"].state["node"].request_metrics.add(
            AnsweredRequest(time.time(), request_id, *named, *outcome)
        )


def _operation_name(scope: Scope, options: dict[str, Any]) -> str:
    if scope.get("method") == "OPTIONS":
        return "preflight"
    if "operation" in options:
        return str(options["operation"].name)
    return "get_page" if "route_handler" in scope else "no_route"


def _root_cause(error: BaseException) -> BaseException:
    if isinstance(error, BaseExceptionGroup):
        return _root_cause(error.exceptions[0])
    return _root_cause(error.__cause__) if type(error) is LitestarException and error.__cause__ else error


def accepts_gzip(headers: Headers) -> bool:
    accepted = headers.get("accept-encoding", "")
    return "gzip" in accepted and not _REFUSES_GZIP.search(accepted)


class GzipMiddleware(CompressionMiddleware):
    """Litestar compresses whenever `Accept-Encoding` names gzip, even as `gzip;q=0`, which refuses it."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if accepts_gzip(Headers.from_scope(scope)):
            await super().__call__(scope, receive, send)
        else:
            await self.app(scope, receive, send)
