"""Turns any exception into RFC 9457 problem details."""

from http import HTTPStatus
from typing import Any

from litestar import Request, Response
from litestar.exceptions import ClientException, MethodNotAllowedException, NotFoundException
from litestar.types import Scope

from tablelog_domain.kernel.refusals import Refusal
from tablelog_service.api.shapes import Problem
from tablelog_service.logs import log
from tablelog_service.problems import (
    BadRequest,
    DiskFull,
    InternalError,
    InvalidRequest,
    MethodNotAllowed,
    NotFound,
    Unavailable,
)
from tablelog_service.store.errors import StoreError, is_disk_full

_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}


def as_refusal(error: BaseException, scope: Scope) -> Refusal:
    """Logs the exceptions that are the server's own fault."""
    match error:
        case Refusal():
            return error
        case _ if is_disk_full(error):
            return DiskFull()
        case StoreError():
            return Unavailable()
        case NotFoundException():
            return NotFound("There is nothing at that path. /docs lists the routes, and /v1/systems the games.")
        case MethodNotAllowedException():
            return MethodNotAllowed(", ".join(sorted((error.headers or {})["allow"].split(", "))))
        case ClientException():
            return BadRequest(f"{error.detail}.")
    log.error("request-failed", request_id=scope["state"]["request_id"], exc_info=error)
    return InternalError()


def problem_of(refusal: Refusal) -> Problem:
    status = refusal.status
    budgets, choices = (refusal.budgets, refusal.choices) if isinstance(refusal, InvalidRequest) else ((), ())
    title = HTTPStatus(status).phrase
    return Problem("about:blank", title, status, refusal.code, refusal.detail, refusal.errors, budgets, choices)


def problem_response(request: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    refusal = as_refusal(error, request.scope)
    status = refusal.status
    request.scope["state"]["code"] = refusal.code
    return Response(
        problem_of(refusal),
        status_code=status,
        media_type="application/problem+json",
        headers={"Allow": refusal.allowed} if isinstance(refusal, MethodNotAllowed) else _HEADERS.get(status),
    )
