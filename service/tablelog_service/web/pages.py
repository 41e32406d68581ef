"""The routes that serve files. Each is known at start-up, so no path from a request reaches the file system."""

import asyncio
import gzip
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

from tablelog_domain.systems import SYSTEMS
from tablelog_service.api.middleware import Handler
from tablelog_service.api.request import Call, Headers, Reply
from tablelog_service.contract.document import published

STATIC = Path(__file__).parent / "static"
_MEDIA_TYPES = {
    ".html": b"text/html; charset=utf-8",
    ".css": b"text/css; charset=utf-8",
    ".js": b"text/javascript; charset=utf-8",
    ".json": b"application/json",
    ".svg": b"image/svg+xml",
    ".woff2": b"font/woff2",
}
_STRICT = b"default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
_POLICIES = {
    # The table writes no markup, so the browser can refuse `innerHTML` and its kin outright.
    "/": _STRICT + b"; form-action 'none'; require-trusted-types-for 'script'",
    # Swagger UI sets styles on its elements.
    "/docs": _STRICT + b"; style-src 'self' 'unsafe-inline'",
}


def _serve(path: str, suffix: str, load: Callable[[], bytes]) -> tuple[str, Handler]:
    plain = cache(load)
    zipped = cache(lambda: gzip.compress(plain(), compresslevel=6))
    headers: Headers = (
        (b"content-security-policy", _POLICIES.get(path, _STRICT)),
        (b"referrer-policy", b"no-referrer"),
        (b"vary", b"Accept-Encoding"),
    )

    async def get_page(call: Call) -> Reply:
        if b"gzip" in call.headers.get(b"accept-encoding", b""):
            return Reply(
                200, await asyncio.to_thread(zipped), _MEDIA_TYPES[suffix], (*headers, (b"content-encoding", b"gzip"))
            )
        return Reply(200, await asyncio.to_thread(plain), _MEDIA_TYPES[suffix], headers)

    return path, get_page


def pages() -> Iterator[tuple[str, Handler]]:
    yield _serve("/openapi.json", ".json", published)
    for system in SYSTEMS:
        yield _serve(f"/v1/{system}/openapi.json", ".json", partial(published, system))
    swagger = find_spec("litestar_offline_docs")
    assert swagger is not None
    assert swagger.origin is not None
    for name in ("swagger-ui-bundle.js", "swagger-ui.css"):
        file = Path(swagger.origin).parent / "static" / name
        yield _serve(f"/static/{name}", file.suffix, file.read_bytes)
    for file in sorted(STATIC.rglob("*")):
        if file.suffix in _MEDIA_TYPES:
            name = file.relative_to(STATIC).as_posix()
            path = {"index.html": "/", "docs.html": "/docs"}.get(name, f"/static/{name}")
            yield _serve(path, file.suffix, file.read_bytes)
