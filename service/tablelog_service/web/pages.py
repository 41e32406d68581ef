"""The web table, the API reference and the OpenAPI documents. Browsers keep them, and revalidate on each use."""

import asyncio
import hashlib
import mimetypes
from functools import cache
from importlib.resources import files
from pathlib import Path

from litestar import Response, Router, route
from litestar.datastructures import MutableScopeHeaders
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler
from litestar.middleware import ASGIMiddleware
from litestar.response import File
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from tablelog_service.api.etags import is_unmodified, tags
from tablelog_service.api.request import ApiRequest
from tablelog_service.contract.document import published
from tablelog_service.node import Systems
from tablelog_service.web.pictures import picture_files

STATIC = Path(__file__).parent / "static"
_SWAGGER_UI = Path(str(files("litestar_offline_docs"))) / "static"
_STRICT = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
_POLICIES = {
    # The table writes no markup, so the browser can refuse `innerHTML` and its kin outright.
    "/": _STRICT + "; form-action 'none'; require-trusted-types-for 'script'",
    # Swagger UI sets styles on its elements.
    "/docs": _STRICT + "; style-src 'self' 'unsafe-inline'",
}


class _PageHeaders(ASGIMiddleware):
    """Adds the pages' headers, and answers 304: Litestar gives files an `ETag`, but does not read `If-None-Match`."""

    async def handle(self, scope: Scope, receive: Receive, send: Send, next_app: ASGIApp) -> None:
        unmodified = False

        async def send_page(message: Message) -> None:
            nonlocal unmodified
            if message["type"] == "http.response.start":
                headers = MutableScopeHeaders.from_message(message)
                headers["Content-Security-Policy"] = _POLICIES.get(scope["path"], _STRICT)
                headers["Referrer-Policy"] = "no-referrer"
                if "ETag" in headers:
                    headers["Cache-Control"], headers["Vary"] = "no-cache", "Accept-Encoding"
                    unmodified = is_unmodified(ApiRequest(scope), *tags(headers["ETag"]))
                if unmodified:
                    del headers["Content-Length"]
                    message["status"] = 304
            elif message["type"] == "http.response.body" and unmodified:
                message["body"] = b""
            await send(message)

        await next_app(scope, receive, send_page)


def _page(path: str, name: str) -> HTTPRouteHandler:
    @route(path, http_method=["GET", "HEAD"])
    async def get_page() -> File:
        return File(STATIC / name, filename=name, content_disposition_type="inline", media_type="text/html")

    return get_page


def _document(systems: Systems, system: str | None) -> HTTPRouteHandler:
    @cache
    def build() -> tuple[bytes, str]:
        text = published(systems, system)
        return text, f'"{hashlib.sha256(text).hexdigest()}"'

    @route(f"/v1/{system}/openapi.json" if system else "/openapi.json", http_method=["GET", "HEAD"])
    async def get_document() -> Response[bytes]:
        text, tag = await asyncio.to_thread(build)
        return Response(text, headers={"ETag": tag})

    return get_document


def _static_files(systems: Systems) -> HTTPRouteHandler:
    """Only files that are found here, at the start, are served. So no path that a caller writes reaches the disk."""
    known = {f"games/{name}": file for ruleset in systems.values() for name, file in picture_files(ruleset).items()}
    known |= {file.relative_to(STATIC).as_posix(): file for file in STATIC.rglob("*") if file.is_file()}
    known |= {name: _SWAGGER_UI / name for name in ("swagger-ui-bundle.js", "swagger-ui.css")}
    # Python asks the operating system for these, and some do not know them, or call a script plain text.
    for media_type, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("font/woff2", ".woff2")):
        mimetypes.add_type(media_type, suffix)

    @route("/static/{name:path}", http_method=["GET", "HEAD"])
    async def get_file(request: ApiRequest) -> File:
        file = known.get(request.path_params["name"].removeprefix("/"))
        if file is None or not file.is_file():
            raise NotFoundException
        return File(file, filename=file.name, content_disposition_type="inline")

    return get_file


def pages_router(systems: Systems) -> Router:
    documents = [_document(systems, system) for system in (None, *systems)]
    pages = [_page("/", "index.html"), _page("/docs", "docs.html")]
    return Router("/", route_handlers=[_static_files(systems), *pages, *documents], middleware=[_PageHeaders()])
