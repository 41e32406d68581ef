"""The OpenAPI 3.1 document, for all systems or for one."""

from importlib.metadata import version
from typing import Any

import msgspec

from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_service.api.operations import OPERATIONS
from tablelog_service.api.shapes import Problem
from tablelog_service.contract.errors import error_codes, error_responses
from tablelog_service.contract.examples import command_examples, shared_example
from tablelog_service.contract.paths import HEADERS, body_type, describe
from tablelog_service.contract.schemas import REF, Schema, Schemas, add_component, prefix_of
from tablelog_service.node import Systems

_ABOUT = """An event-sourced rules server for tabletop role-playing games.

Create a campaign, give each seat its token, and send the commands that `actions` offers. The ids in the commands' \
examples come from games that bots played: take your own from the view or from an action.

Requests with unknown fields are refused, and `null` for an optional field counts as leaving it out. In later releases \
replies gain fields, command and event types, enum values and error codes: pass over those that you do not know.

Errors are RFC 9457 problem details, and `x-error-codes` lists every `code` with its status and meaning. An \
operation's `x-callers` says whose token it takes. `/v1/{system}/openapi.json` is this document for one game.
"""
_SCHEMES = {
    "bearer": {"type": "http", "scheme": "bearer", "description": "A seat's token, the owner's, or the API key."},
    "queryToken": {
        "type": "apiKey",
        "in": "query",
        "name": "token",
        "description": "A read-only token, for `EventSource`, which cannot send a header.",
    },
}


def _add_examples(ruleset: Ruleset[Any], components: dict[str, Schema]) -> None:
    prefix = prefix_of(ruleset)
    for kind, reference in components[f"{prefix}Command"]["discriminator"]["mapping"].items():
        name = reference.removeprefix(REF)
        own = name == prefix + kind.title().replace("-", "")
        if example := command_examples(ruleset.id).get(kind) if own else shared_example(kind):
            components[name]["examples"] = [example]


def document(systems: Systems, system: str | None = None) -> Schema:
    rulesets = [systems[system]] if system else list(systems.values())
    paths: dict[str, Schema] = {}
    components: dict[str, Schema] = {}
    responses: dict[str, Schema] = {}
    for ruleset in (None, *rulesets):
        operations = [operation for operation in OPERATIONS if operation.per_system == (ruleset is not None)]
        requests = [body_type(operation) for operation in operations if operation.body not in (None, bytes)]
        schemas = Schemas(ruleset, requests, [Problem, *(o.reply for o in operations if o.reply not in (None, bytes))])
        for name, schema in schemas.components.items():
            add_component(components, name, schema)
        for operation in operations:
            path = operation.path.replace("{system}", ruleset.id if ruleset else "")
            paths.setdefault(path, {})[operation.method.lower()] = describe(operation, ruleset, schemas)
            responses |= {name: response for _, name, response in error_responses(operation, ruleset)}
    for ruleset in rulesets:
        _add_examples(ruleset, components)

    return {
        "openapi": "3.1.0",
        "info": {
            "title": f"Tablelog: {rulesets[0].title}" if system else "Tablelog",
            "version": version("tablelog"),
            "description": _ABOUT,
        },
        "servers": [{"url": "/", "description": "Wherever this document was served from."}],
        "tags": [
            {"name": "server", "description": "What belongs to no one game."},
            *({"name": rules.id, "description": f"{rules.title}. {rules.summary}"} for rules in rulesets),
        ],
        "paths": paths,
        "components": {
            "securitySchemes": _SCHEMES,
            "headers": HEADERS,
            "responses": dict(sorted(responses.items())),
            "schemas": dict(sorted(components.items())),
        },
        "x-error-codes": error_codes(rulesets),
    }


def published(systems: Systems, system: str | None = None) -> bytes:
    """The document as it is served and committed."""
    return msgspec.json.format(msgspec.json.encode(document(systems, system)), indent=1) + b"\n"
