"""One request, and the reply to it."""

import zlib
from collections.abc import AsyncGenerator
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qs

import msgspec
from litestar.types import HTTPScope, Receive

from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_service.api import bodies
from tablelog_service.api.parameters import Parameter
from tablelog_service.node import Node
from tablelog_service.problems import BadRequest, NotJson, TooLarge, UnsupportedMediaType

MAX_BODY_BYTES = 128 * 1024
JSON = b"application/json"
Headers = tuple[tuple[bytes, bytes], ...]
encode = msgspec.json.Encoder().encode


class Reply(msgspec.Struct):
    status: int
    body: bytes | AsyncGenerator[bytes, None] = b""
    media_type: bytes = JSON
    headers: Headers = ()


def json_reply(value: object, status: int = 200, headers: Headers = ()) -> Reply:
    return Reply(status, encode(value), JSON, headers)


class Call:
    __slots__ = ("_query", "_received", "headers", "node", "path", "receive", "ruleset", "scope")

    ruleset: Ruleset[Any]
    """Set on a system's own routes."""

    def __init__(self, node: Node, scope: HTTPScope, receive: Receive) -> None:
        self.node = node
        self.scope = scope
        self.receive = receive
        self.headers = dict(scope["headers"])
        self.path: dict[str, str] = scope.get("path_params", {})
        self._received = 0
        self._query: dict[str, list[str]] | None = None

    def header(self, name: bytes) -> str | None:
        value = self.headers.get(name)
        return None if value is None else value.decode("latin-1").strip()

    def written(self, name: str) -> list[str]:
        if self._query is None:
            self._query = _parse_query(self.scope["query_string"])
        return self._query.get(name, [])

    def query(self, parameter: Parameter) -> Any:
        return parameter.read(self.written(parameter.name))

    @property
    def address(self) -> str:
        client = self.scope.get("client")
        return client[0] if client else ""

    async def chunk(self, most_bytes: int) -> tuple[bytes, bool]:
        """The next piece of the body, and whether more follows."""
        declared = self.headers.get(b"content-length", b"")
        if not (declared.isdigit() and int(declared) > most_bytes):
            message = await self.receive()
            if message["type"] != "http.request":
                raise BadRequest("The connection closed before the body's end.")
            self._received += len(message["body"])
            if self._received <= most_bytes:
                return message["body"], message["more_body"]
        raise TooLarge(f"This body may be {most_bytes // 1024:,} KiB at most.")

    async def body(self, kind: Any, may_be_empty: bool = False) -> Any:
        body, more = await self.chunk(MAX_BODY_BYTES)
        while more:
            piece, more = await self.chunk(MAX_BODY_BYTES)
            body += piece
        if may_be_empty and not body:
            return kind()
        media_type = self.headers.get(b"content-type", JSON).partition(b";")[0].strip().lower()
        if media_type != JSON and not media_type.endswith(b"+json"):
            raise UnsupportedMediaType("Send the body with the header Content-Type: application/json.")
        return bodies.decode(_inflated(body) if self.is_compressed() else body, kind)

    def is_compressed(self) -> bool:
        coding = self.headers.get(b"content-encoding", b"").strip().lower()
        if coding not in (b"", b"identity", b"gzip", b"x-gzip"):
            raise UnsupportedMediaType("The only Content-Encoding that is read is gzip.")
        return coding.endswith(b"gzip")

    async def hang_up(self) -> None:
        """Returns once the client has gone."""
        while (await self.receive())["type"] != "http.disconnect":
            pass


@lru_cache(maxsize=32)
def _parse_query(query: bytes) -> dict[str, list[str]]:
    return parse_qs(query.decode("latin-1"), keep_blank_values=True)


def _inflated(body: bytes) -> bytes:
    try:
        inflated = zlib.decompressobj(wbits=31).decompress(body, MAX_BODY_BYTES + 1)
    except zlib.error:
        raise NotJson("The body is not gzip, as its Content-Encoding says.") from None
    if len(inflated) > MAX_BODY_BYTES:
        raise TooLarge(f"This body may be {MAX_BODY_BYTES // 1024} KiB at most, uncompressed.")
    return inflated
