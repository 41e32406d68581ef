"""What each operation can be refused with, and the list of error codes."""

from collections.abc import Iterator
from typing import Any

from tablelog_domain.kernel.engine.vocabulary import TABLE_REFUSALS
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.ruleset import Ruleset, defined_in
from tablelog_service import problems
from tablelog_service.api.filters import CHARACTER
from tablelog_service.api.operations import Operation
from tablelog_service.api.parameters import HASH, IF_MATCH, TOKEN_KEY
from tablelog_service.contract.schemas import REF, Schema, prefix_of

# `defined_in` leaves out a class that has a subclass.
_SHARED: tuple[type[Refusal], ...] = (*defined_in((problems,), Refusal), problems.Unavailable, *TABLE_REFUSALS)
# Not Python's own phrases, which differ between its versions.
_PHRASES = {
    400: "Bad Request",
    401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found",
    409: "Conflict",
    412: "Precondition Failed",
    413: "Content Too Large",
    415: "Unsupported Media Type",
    422: "Unprocessable Content",
    429: "Too Many Requests",
    500: "Internal Server Error",
    503: "Service Unavailable",
}
_RETRY_AFTER = {"Retry-After": {"$ref": "#/components/headers/Retry-After"}}
_HEADERS = {
    401: {"WWW-Authenticate": {"$ref": "#/components/headers/WWW-Authenticate"}},
    429: _RETRY_AFTER,
    503: _RETRY_AFTER,
}


def _statuses(operation: Operation) -> Iterator[int]:
    yield from (400, 413, 415) if operation.body else ()
    yield from (401, 429) if operation.who != "anyone" else ()
    yield from (403, 404) if "{id}" in operation.path else ()
    yield from (409,) if (operation.writes and operation.per_system) or HASH in operation.query else ()
    yield from (409,) if TOKEN_KEY in operation.headers or CHARACTER in operation.query else ()
    yield from (404, 409) if operation.writes and operation.path.startswith("/v1/webhooks") else ()
    yield from (412,) if IF_MATCH in operation.all_headers else ()
    yield from (503,) if operation.who != "anyone" or operation.path == "/readyz" else ()
    yield from (422, 500)


def _meaning(refusal: type[Refusal]) -> str:
    return " ".join((refusal.__doc__ or "").split())


def error_responses(operation: Operation, ruleset: Ruleset[Any] | None) -> Iterator[tuple[int, str, Schema]]:
    """Each status, with the name and the body of its component. Only commands meet a game's own refusals."""
    for status in sorted(set(_statuses(operation))):
        name, refusals = _PHRASES[status].replace(" ", ""), [each for each in _SHARED if each.status == status]
        if ruleset and operation.plays and (own := [each for each in ruleset.refusals if each.status == status]):
            name, refusals = prefix_of(ruleset) + name, refusals + own
        rows = sorted(f"\n| `{refusal.code}` | {_meaning(refusal)} |" for refusal in refusals)
        response = {
            "description": f"{_PHRASES[status]}.\n\n| Code | Meaning |\n|---|---|{''.join(rows)}",
            "headers": {"X-Request-Id": {"$ref": "#/components/headers/X-Request-Id"}, **_HEADERS.get(status, {})},
            "content": {"application/problem+json": {"schema": {"$ref": REF + "Problem"}}},
        }
        yield status, name, response


def error_codes(rulesets: list[Ruleset[Any]]) -> list[Schema]:
    """Those of every system come first. Two games may each have a code of one name, with a meaning of their own."""
    groups = [({}, _SHARED), *(({"system": ruleset.id}, ruleset.refusals) for ruleset in rulesets)]
    return [
        {"code": refusal.code, "status": refusal.status, **where, "description": _meaning(refusal)}
        for where, refusals in groups
        for refusal in sorted(refusals, key=lambda refusal: (refusal.status, refusal.code))
    ]
