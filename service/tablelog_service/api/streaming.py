"""Replies whose bodies are made while they are sent."""

import zlib
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing

from litestar.background_tasks import BackgroundTask
from litestar.response import Stream

from tablelog_service.api.middleware import accepts_gzip
from tablelog_service.api.request import ApiRequest


async def stream_response(request: ApiRequest, pieces: AsyncGenerator[bytes, None], headers: dict[str, str]) -> Stream:
    """Makes the first piece before the status is sent, so that an early failure is still answered as a problem."""
    first = await anext(pieces, None)

    async def body() -> AsyncIterator[bytes]:
        if first is not None and request.method != "HEAD":
            yield first
            async for piece in pieces:
                yield piece

    async def close() -> None:
        await pieces.aclose()

    # Litestar does not close the generator when the client hangs up.
    return Stream(body(), background=BackgroundTask(close), headers=headers)


async def event_stream(request: ApiRequest, messages: AsyncGenerator[bytes, None]) -> Stream:
    """Server-sent events, compressed for a client that asks."""
    headers = {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no", "Vary": "Accept-Encoding"}
    if accepts_gzip(request.headers):
        messages, headers = _gzipped(messages), headers | {"Content-Encoding": "gzip"}
    return await stream_response(request, messages, headers)


async def _gzipped(pieces: AsyncGenerator[bytes, None]) -> AsyncGenerator[bytes, None]:
    """Litestar's compressor would hold 256 KiB for every open stream. With a window of 4 KiB, this one holds 24."""
    compressor = zlib.compressobj(level=1, wbits=16 + 12, memLevel=4)
    async with aclosing(pieces):
        async for piece in pieces:
            yield compressor.compress(piece) + compressor.flush(zlib.Z_SYNC_FLUSH)
    yield compressor.flush()
