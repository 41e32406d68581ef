"""Replies whose bodies are made while they are sent."""

from collections.abc import AsyncGenerator, AsyncIterator
from typing import Any, TypeVar

from litestar.background_tasks import BackgroundTask
from litestar.response import Stream

from tablelog_service.api.request import ApiRequest

T = TypeVar("T")
S = TypeVar("S", bound=Stream)


async def stream_response(request: ApiRequest, kind: type[S], pieces: AsyncGenerator[T, None], **options: Any) -> S:
    """Makes the first piece before the status is sent, so that an early failure is still answered as a problem."""
    first = await anext(pieces, None)

    async def body() -> AsyncIterator[Any]:
        if first is not None and request.method != "HEAD":
            yield first
            async for piece in pieces:
                yield piece

    async def close() -> None:
        await pieces.aclose()

    # Litestar does not close the generator when the client hangs up.
    return kind(body(), background=BackgroundTask(close), **options)
