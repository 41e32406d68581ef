"""Clients that follow a campaign's stream."""

import asyncio
import time
import zlib

from benchmarks.client import request
from benchmarks.figures import BenchmarkError
from benchmarks.servers import Server
from benchmarks.tables import Campaign

PATIENCE = 30


class Stream:
    """Notes when each update of a stream of server-sent events has come in whole."""

    def __init__(self, compressed: bool) -> None:
        self.arrivals: dict[int, float] = {}
        self.sent = 0
        """The bytes that came over the connection."""
        self.size = 0
        """The same before compression."""
        self.moved = asyncio.Event()
        self._decompress = zlib.decompressobj(wbits=31).decompress if compressed else bytes
        self._unfinished = b""

    def take(self, piece: bytes) -> None:
        now, text = time.perf_counter(), self._decompress(piece)
        self.sent, self.size = self.sent + len(piece), self.size + len(text)
        *messages, self._unfinished = (self._unfinished + text).split(b"\n\n")
        for message in messages:
            if message.startswith(b"id: "):
                self.arrivals[int(message[4 : message.index(b"\n")])] = now
        self.moved.set()

    async def arrival_of(self, version: int) -> float:
        try:
            async with asyncio.timeout(PATIENCE):
                while version not in self.arrivals:
                    self.moved.clear()
                    await self.moved.wait()
        except TimeoutError:
            raise BenchmarkError("A stream missed an update.") from None
        return self.arrivals[version]


async def follow(server: Server, campaign: Campaign, seat: str, after: int, include: str) -> Stream:
    """A stream with `changes` is compressed too."""
    compressed = include == "changes"
    stream, connection = Stream(compressed), await server.connect()
    connection.on_piece = stream.take
    path = f"{campaign.path}/stream?after={after}&include={include}"
    ended = connection.play([request("GET", path, campaign.tokens[seat], compressed=compressed)])
    await stream.moved.wait()
    if ended.done():
        ended.result()
    return stream
