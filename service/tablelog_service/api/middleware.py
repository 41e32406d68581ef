"""Answers one request: runs its handler, turns any failure into problem details, sends the reply and logs it."""

import asyncio
import itertools
import re
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from http import HTTPStatus
from typing import Any

from litestar.types import Send

from tablelog_domain.kernel.refusals import Refusal
from tablelog_service import logs
from tablelog_service.api.connections import OUTLET, Outlet
from tablelog_service.api.request import Call, Headers, Reply, encode
from tablelog_service.api.shapes import Problem
from tablelog_service.problems import InternalError, MethodNotAllowed, Unavailable
from tablelog_service.request_metrics import Answered
from tablelog_service.store.database import StoreError

Handler = Callable[[Call], Awaitable[Reply]]

_REQUEST_ID = re.compile(rb"[\w-]{1,36}")
_requests = itertools.count(1)
_ALWAYS = ((b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff"))
_EXPOSED = (b"access-control-expose-headers", b"ETag, Location, Retry-After, X-Request-Id, Content-Disposition")
_BY_STATUS: dict[int, Headers] = {
    401: ((b"www-authenticate", b"Bearer"),),
    429: ((b"retry-after", b"1"),),
    503: ((b"retry-after", b"1"),),
}


def problem(refusal: Refusal) -> Reply:
    status = refusal.status
    headers = ((b"allow", refusal.allowed.encode()),) if isinstance(refusal, MethodNotAllowed) else ()
    body = Problem("about:blank", HTTPStatus(status).phrase, status, refusal.code, refusal.detail, refusal.errors)
    return Reply(status, encode(body), b"application/problem+json", _BY_STATUS.get(status, ()) + headers)


def _cors(call: Call) -> Headers:
    """No reply is ever cached, so none needs to say that it varies by origin."""
    origin, allowed = call.headers.get(b"origin"), call.node.settings.cors_origins
    if origin is None:
        return ()
    if allowed == "*":
        return (b"access-control-allow-origin", b"*"), _EXPOSED
    named = origin in (each.strip().rstrip("/").encode() for each in allowed.split(","))
    return ((b"access-control-allow-origin", origin), _EXPOSED) if named else ()


async def answer(call: Call, send: Send, handle: Handler, system: str) -> None:
    began, operation = time.perf_counter(), handle.__name__
    request_id = call.headers.get(b"x-request-id", b"")
    if not _REQUEST_ID.fullmatch(request_id):
        request_id = b"%b-%x" % (call.node.backend.node.encode(), next(_requests))
    code, rest = None, None
    try:
        reply = await handle(call)
        if not isinstance(reply.body, bytes):
            # The first piece is made before the status is sent, so that an early failure is still a problem.
            rest, reply.body = reply.body, await anext(reply.body, b"")
    except Exception as error:
        refusal = _as_refusal(error, request_id)
        reply, code, rest = problem(refusal), refusal.code, None

    headers = [*_ALWAYS, *_cors(call), (b"x-request-id", request_id), *reply.headers]
    if reply.status not in (204, 304):
        headers.append((b"content-type", reply.media_type))
        if rest is None:
            headers.append((b"content-length", b"%d" % len(reply.body)))  # type: ignore[arg-type]
    start: Any = {"type": "http.response.start", "status": reply.status, "headers": headers}
    first: Any = {"type": "http.response.body", "body": reply.body, "more_body": rest is not None}
    outlet: Outlet = call.scope[OUTLET]  # type: ignore[literal-required]
    outlet.hold()
    try:
        await send(start)
        await send(first)
    finally:
        outlet.release()
    if rest is not None:
        await _send_the_rest(call, send, rest, request_id)

    campaign, seconds = call.path.get("id", ""), time.perf_counter() - began
    call.node.tally.add(Answered(time.time(), request_id, operation, system, campaign, reply.status, code, seconds))


def _as_refusal(error: Exception, request_id: bytes) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StoreError):
        return Unavailable()
    logs.write("error", "request-failed", request_id=request_id.decode(), **logs.fault(error))
    return InternalError()


async def _send_the_rest(call: Call, send: Send, pieces: AsyncGenerator[bytes, None], request_id: bytes) -> None:
    """`send` waits while the client's buffer is full, so a slow reader holds one piece and no more."""

    async def pour() -> None:
        if call.scope["method"] != "HEAD":
            async for piece in pieces:
                await send({"type": "http.response.body", "body": piece, "more_body": True})
        await send({"type": "http.response.body", "body": b"", "more_body": False})

    async with aclosing(pieces):
        pouring, gone = asyncio.create_task(pour()), asyncio.create_task(call.hang_up())
        try:
            await asyncio.wait((pouring, gone), return_when=asyncio.FIRST_COMPLETED)
        finally:
            pouring.cancel()
            gone.cancel()
            outcome, _ = await asyncio.gather(pouring, gone, return_exceptions=True)
    if isinstance(outcome, Exception):
        # Returning with the body unfinished cuts the connection, so that the client cannot take it for whole.
        _as_refusal(outcome, request_id)
