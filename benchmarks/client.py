"""The load generator: prebuilt requests on kept-alive connections, with no task or future for each."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from time import perf_counter

import httptools

from benchmarks.figures import BenchmarkError


def request(
    method: str,
    path: str,
    token: str = "",
    body: bytes = b"",
    media_type: str = "application/json",
    compressed: bool = False,
) -> bytes:
    lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1"]
    if token:
        lines.append(f"Authorization: Bearer {token}")
    if compressed:
        lines.append("Accept-Encoding: gzip")
    if body:
        lines += [f"Content-Type: {media_type}", f"Content-Length: {len(body)}"]
    return "\r\n".join([*lines, "", ""]).encode() + body


class Connection(asyncio.Protocol):
    """One request at a time. Any reply with another status than the one expected is an error."""

    def __init__(self) -> None:
        self.received = 0
        """The bytes of every reply's body so far."""
        self.on_piece: Callable[[bytes], None] | None = None
        """Takes a stream's pieces, which are then not kept."""
        self._parser = httptools.HttpResponseParser(self)
        self._pieces: list[bytes] = []
        self._done: asyncio.Future[list[float]] | None = None

    @property
    def body(self) -> bytes:
        """Of the latest reply."""
        return b"".join(self._pieces)

    def play(self, requests: Iterable[bytes], status: int = 200) -> asyncio.Future[list[float]]:
        """Sends each as soon as the one before is answered. Gives the seconds that each took."""
        if self.transport.is_closing():
            raise BenchmarkError("The server closed a connection.")
        self._requests: Iterator[bytes] = iter(requests)
        self._status, self._seconds = status, list[float]()
        self._done = asyncio.get_running_loop().create_future()
        self._send_next()
        return self._done

    async def time(self, one: bytes, status: int = 200) -> float:
        (seconds,) = await self.play([one], status)
        return seconds

    async def ask(self, one: bytes, status: int = 200) -> bytes:
        await self.play([one], status)
        return self.body

    def _send_next(self) -> None:
        if (following := next(self._requests, None)) is None:
            self._done.set_result(self._seconds)
            return
        self._pieces.clear()
        self._sent, self.sent_at = following, perf_counter()
        self.transport.write(following)

    def _fail(self, cause: str) -> None:
        if self._done and not self._done.done():
            asked = self._sent[: self._sent.index(b" HTTP/")].decode()
            self._done.set_exception(BenchmarkError(f"{asked}: {cause}"))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = transport

    def connection_lost(self, exc: Exception | None) -> None:
        self._fail("the connection closed before the reply was whole.")

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_body(self, piece: bytes) -> None:
        self.received += len(piece)
        if self.on_piece:
            self.on_piece(piece)
        else:
            self._pieces.append(piece)

    def on_message_complete(self) -> None:
        self._seconds.append(perf_counter() - self.sent_at)
        if (status := self._parser.get_status_code()) != self._status:
            self._fail(f"{status}, not {self._status}: {self.body[:500].decode(errors='replace')}")
        elif not self._done.done():
            self._send_next()

    def close(self) -> None:
        if self._done:
            self._done.cancel()
        self.transport.abort()
