"""Closes connections that send no whole request. Uvicorn's own timer only runs between a reply and the next byte."""

import asyncio
import time
from typing import Any

from litestar.enums import ScopeType
from litestar.types import ASGIApp, Receive, Scope, Send
from uvicorn import Config
from uvicorn.protocols.http.zttp_impl import ZttpProtocol


class TimedConnection(asyncio.Protocol):
    """Hands a new connection to Uvicorn's protocol, and from then on only keeps its timer."""

    def __init__(self, config: Config, app_state: dict[str, Any], **arguments: Any) -> None:
        self._arguments = {"config": config, "app_state": app_state, **arguments}
        self._seconds = config.timeout_keep_alive
        self.requests = 0
        self.idle_since = time.monotonic()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        # Each request's scope gets a copy of this state, which is how `count_requests` finds the connection.
        self._arguments["app_state"] = self._arguments["app_state"] | {"connection": self}
        http: asyncio.Protocol = ZttpProtocol(**self._arguments)
        transport.set_protocol(http)
        http.connection_made(transport)
        self._close_if_idle(transport)

    def _close_if_idle(self, transport: asyncio.BaseTransport) -> None:
        left = self._seconds if self.requests else self.idle_since + self._seconds - time.monotonic()
        if left <= 0:
            transport.close()
        elif not transport.is_closing():
            asyncio.get_running_loop().call_later(left, self._close_if_idle, transport)


def count_requests(app: ASGIApp) -> ASGIApp:
    """A connection is not idle while one of its requests is being answered."""

    async def counting(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != ScopeType.HTTP:
            return await app(scope, receive, send)
        connection = scope["state"]["connection"]
        connection.requests += 1
        try:
            await app(scope, receive, send)
        finally:
            connection.requests -= 1
            connection.idle_since = time.monotonic()

    return counting
