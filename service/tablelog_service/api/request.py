"""The request class that every guard and handler receives."""

import asyncio
import re
from collections.abc import Awaitable
from typing import TYPE_CHECKING, Any, TypeVar

from litestar import Request
from litestar.exceptions import InternalServerException
from litestar.exceptions.http_exceptions import RequestEntityTooLarge
from msgspec.structs import replace

from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.kernel.values import Value
from tablelog_service.api import bodies
from tablelog_service.campaigns.credentials import Credentials
from tablelog_service.node import Node
from tablelog_service.problems import BadRequest, TooLarge, UnsupportedMediaType
from tablelog_service.store.shares import StoredShare

if TYPE_CHECKING:
    from tablelog_service.api.operations import Operation
    from tablelog_service.api.parameters import Parameter

T = TypeVar("T")
MAX_BODY_BYTES = 128 * 1024
_PREFERENCE = re.compile(r'(?:^|,)\s*([\w-]+)\s*=\s*"?([\w-]+)')


class Caller(Value):
    """`request.user` on a campaign's routes."""

    viewer: Viewer
    token: str | None
    """The token's hash, or None for the API key."""
    share: StoredShare | None = None

    @property
    def acting_seat(self) -> str | None:
        """Whose actions it is shown. A share has none: it can send nothing, and its seat's would tell of whispers."""
        return None if self.share else self.viewer.seat


class ApiRequest(Request[Caller, Any, Any]):
    """Litestar's own decoding of `data` and of parameters is lax: it takes "1" for 1. These methods are strict."""

    __slots__ = ()

    @property
    def node(self) -> Node:
        node: Node = self.app.state["node"]
        return node

    @property
    def operation(self) -> "Operation":
        operation: Operation = self.route_handler.opt["operation"]
        return operation

    @property
    def system(self) -> str:
        """The id of the game in the path, which is a parameter only if that game is not installed."""
        system: str = self.path_params.get("system") or self.route_handler.opt["system"]
        return system

    @property
    def ruleset(self) -> Ruleset[Any]:
        return self.node.ruleset_of(self.system)

    @property
    def address(self) -> str:
        return (self.client and self.client.host) or "unknown"

    def follow_role(self, credentials: Credentials) -> None:
        """Call it after a wait, in which the caller's seat may have been given another role."""
        grant = credentials.grants.get(self.user.token or "")
        if grant and grant.viewer != self.user.viewer:
            self.scope["user"] = replace(self.user, viewer=grant.viewer)

    def parameter(self, parameter: "Parameter") -> Any:
        return parameter.read(self.query_params.getall(parameter.name, []))

    def prefers(self, name: str, value: str) -> bool:
        """Reads the `Prefer` header of RFC 7240."""
        written = self.headers.getall("prefer", None)
        return written is not None and (name, value) in _PREFERENCE.findall(",".join(written).lower())

    def is_gzipped(self) -> bool:
        coding = self.headers.get("content-encoding", "").strip().lower()
        if coding not in ("", "identity", "gzip", "x-gzip"):
            raise UnsupportedMediaType("The only Content-Encoding that is read is gzip.")
        return coding.endswith("gzip")

    async def receiving(self, reading: Awaitable[T]) -> T:
        """Waits for the body, or a piece of it. One that is too large, too slow or cut short is refused."""
        try:
            async with asyncio.timeout(self.node.settings.idle_seconds):
                return await reading
        except TimeoutError:
            raise BadRequest("The body stopped arriving.") from None
        except RequestEntityTooLarge:
            limit = self.route_handler.resolve_request_max_body_size() or 0
            raise TooLarge(f"This body may be {limit // 1024:,} KiB at most.") from None
        except InternalServerException:
            raise BadRequest("The connection closed before the body's end.") from None

    async def decoded(self, kind: Any, may_be_empty: bool = False) -> Any:
        body = await self.receiving(self.body())
        # Uvicorn with httptools drops the body of a request that has `Upgrade: h2c`. It must not pass for empty.
        if not body and (self.content_length or ("upgrade" in self.headers and "transfer-encoding" in self.headers)):
            raise BadRequest("The body did not arrive. Send the request again with no Upgrade header.")
        if may_be_empty and not body:
            return kind()
        media_type = self.headers.get("content-type", "application/json").partition(";")[0].strip().lower()
        if media_type != "application/json" and not media_type.endswith("+json"):
            raise UnsupportedMediaType("Send the body with the header Content-Type: application/json.")
        return bodies.decode(bodies.decompress(body, MAX_BODY_BYTES) if self.is_gzipped() else body, kind)

    async def unless_gone(self, work: Awaitable[T]) -> T:
        """Cancels the work if the client hangs up. Read the body first, if there is one."""
        working, gone = asyncio.ensure_future(work), asyncio.create_task(self.disconnected())
        try:
            await asyncio.wait((working, gone), return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise BadRequest("The connection closed before the reply.")
            return working.result()
        finally:
            working.cancel()
            gone.cancel()

    async def disconnected(self) -> None:
        """Returns once the client has gone."""
        while (await self.receive())["type"] != "http.disconnect":
            pass
