"""One operation, as OpenAPI describes it."""

import re
from typing import Any, get_args

from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_service.api.guards import Who
from tablelog_service.api.operations import Operation
from tablelog_service.api.parameters import IF_NONE_MATCH, Parameter, Words
from tablelog_service.archive.format import MEDIA_TYPE
from tablelog_service.contract.errors import error_responses
from tablelog_service.contract.examples import command_examples
from tablelog_service.contract.links import links_from, operation_id
from tablelog_service.contract.schemas import Schema, Schemas

BYTES = "application/octet-stream"
_WHO: dict[Who, tuple[str, list[str]]] = {
    "anyone": ("Needs no token.", ["anyone"]),
    "creator": ("Needs the API key, if the server has one.", ["api-key"]),
    "operator": ("Needs the API key.", ["api-key"]),
    "reader": ("Needs a seat's token or the owner's. To read, a share's will do.", ["seat", "owner"]),
    "seat": ("Needs a seat's token.", ["seat"]),
    "invited": ("Needs no token, only an invitation's code.", ["anyone"]),
    "gm": ("Needs a GM's token or the owner's.", ["gm", "owner"]),
    "owner": ("Needs the owner's token.", ["owner"]),
    "owner-or-operator": ("Needs the owner's token or the API key.", ["owner", "api-key"]),
}
_IN_PATH = {
    "id": "The campaign's id.",
    "seat": "The seat's id.",
    "character": "The character's id.",
    "webhook": "The webhook's id.",
    "share": "The share's id.",
    "invitation": "The invitation's id.",
}
_ARCHIVE = {
    "type": "string",
    "format": "binary",
    "description": "JSON Lines: a header, then one line for each entry of the log.",
}


def _header(description: str, **schema: Any) -> Schema:
    return {"description": description, "required": True, "schema": {"type": "string", **schema}}


HEADERS = {
    "Content-Disposition": _header("A file name to save it under."),
    "ETag": _header(
        "The version in quotes, for `If-None-Match` and `If-Match`. With `Prefer: etag=hash`, that version's hash.",
        pattern='^"[0-9a-f]+"$',
    ),
    "Location": _header("The new campaign's path."),
    "Retry-After": _header("How many seconds to wait.", type="integer", minimum=1),
    "WWW-Authenticate": _header("Always `Bearer`."),
    "X-Request-Id": _header("Names this request in the server's log. A well-formed one that was sent is kept."),
}


def body_type(operation: Operation) -> Any:
    return next(iter(get_args(operation.body))) if type(None) in get_args(operation.body) else operation.body


def _parameter(parameter: Parameter, place: str) -> Schema:
    default = f" Default: `{parameter.default}`." if parameter.default not in (None, "") else ""
    described = {"name": parameter.name, "in": place, "description": parameter.description + default}
    return described | {"schema": parameter.schema()} | ({"explode": False} if isinstance(parameter, Words) else {})


def _reply(media_type: str, reply: Any, schemas: Schemas) -> Schema:
    if media_type == "text/event-stream":
        data = {"type": "string", "contentMediaType": "application/json", "contentSchema": schemas.of(reply)}
        fields = {
            "id": {
                "type": "string",
                "pattern": "^[0-9]+(-[0-9a-f]{64})?$",
                "description": "The entry's version, and its hash if the stream was opened with `hash`.",
            },
            "data": data | {"description": "An update, as JSON."},
        }
        return {"type": "object", "description": "One message of the stream.", "properties": fields}
    if media_type == "application/json":
        return schemas.of(reply)
    return _ARCHIVE if media_type == MEDIA_TYPE and reply is bytes else {"type": "string"}


def _responses(operation: Operation, ruleset: Ruleset[Any] | None, schemas: Schemas) -> Schema:
    headers = {name: {"$ref": f"#/components/headers/{name}"} for name in (*operation.reply_headers, "X-Request-Id")}
    success: Schema = {"description": {200: "OK.", 201: "Created.", 204: "Done."}[operation.status], "headers": headers}
    if operation.reply:
        success["content"] = {
            kind: {"schema": _reply(kind, operation.reply, schemas)} for kind in operation.media_types
        }
    if links := links_from(operation, ruleset):
        success["links"] = links
    responses = {str(operation.status): success}
    if IF_NONE_MATCH in operation.headers:
        responses["304"] = {"description": "The version is the one that `If-None-Match` names.", "headers": headers}
    for status, name, _ in error_responses(operation, ruleset):
        responses[str(status)] = {"$ref": f"#/components/responses/{name}"}
    return responses


def _request_body(operation: Operation, ruleset: Ruleset[Any] | None, schemas: Schemas) -> Schema:
    body = body_type(operation)
    if body is bytes:
        # Few tools know how to send JSON Lines, and all can send bytes.
        return {"required": True, "content": {kind: {"schema": _ARCHIVE} for kind in (BYTES, MEDIA_TYPE)}}
    examples = command_examples(ruleset.id) if ruleset and operation.plays else operation.examples
    content = {"schema": schemas.of(body), "examples": {name: {"value": value} for name, value in examples.items()}}
    return {"required": body is operation.body, "content": {"application/json": content}}


def _security(operation: Operation) -> list[Schema]:
    if operation.who in ("anyone", "invited"):
        return []
    if operation.who == "creator":
        return [{"bearer": []}, {}]
    reads_a_campaign = operation.method == "GET" and "{id}" in operation.path
    return [{"bearer": []}, {"queryToken": []}] if reads_a_campaign else [{"bearer": []}]


def describe(operation: Operation, ruleset: Ruleset[Any] | None, schemas: Schemas) -> Schema:
    in_path = [Parameter(name, _IN_PATH[name]) for name in re.findall(r"\{(?!system)(\w+)\}", operation.path)]
    needs, callers = _WHO[operation.who]
    return {
        "operationId": operation_id(operation.name, ruleset),
        "tags": [ruleset.id if ruleset else "server"],
        "summary": operation.summary,
        "description": f"{operation.description} {needs}",
        "security": _security(operation),
        "x-callers": callers,
        "parameters": [
            *(_parameter(parameter, "path") | {"required": True} for parameter in in_path),
            *(_parameter(parameter, "query") for parameter in operation.query),
            *(_parameter(parameter, "header") for parameter in operation.all_headers),
        ],
        **({"requestBody": _request_body(operation, ruleset, schemas)} if operation.body else {}),
        "responses": _responses(operation, ruleset, schemas),
    }
