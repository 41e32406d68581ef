"""Sends the requests that the fuzzer writes itself, through the same hooks and checks as Schemathesis's own."""

from typing import Any

from schemathesis import APIOperation, BaseSchema, Response
from schemathesis.checks import CHECKS, load_all_checks
from schemathesis.core.failures import FailureGroup
from schemathesis.core.result import Ok

from tablelog_service.fuzz.client import Json, bearer
from tablelog_service.fuzz.hooks import Fuzzer
from tablelog_service.fuzz.operations import name_of
from tablelog_service.fuzz.tables import Table


class Calls:
    def __init__(self, schema: BaseSchema, fuzzer: Fuzzer) -> None:
        every = [found.ok() for found in schema.get_all_operations() if isinstance(found, Ok)]
        self.operations: dict[str, APIOperation[Any, Any, Any, Any]] = {
            name_of(operation.definition.raw): operation for operation in every
        }
        self._http = fuzzer.tables.api.http
        load_all_checks()
        # It would repeat each request without its token. `Watch` knows who may call what.
        self._excluded: list[Any] = CHECKS.get_by_names(["ignored_auth"])

    def send(self, name: str, token: str | None, headers: Json | None = None, **parts: Any) -> Response | None:
        """None if the reply failed a check. The hooks have recorded that fault, and the reply is not fit to read."""
        if parts.get("body") is None:
            parts.pop("body", None)
        else:
            parts.setdefault("media_type", "application/json")
        case = self.operations[name].Case(headers=bearer(token) | (headers or {}), **parts)
        response = case.call(session=self._http)
        try:
            case.validate_response(response, excluded_checks=self._excluded)
        except FailureGroup:
            return None
        return response

    def at(self, name: str, table: Table, seat: str | None, **parts: Any) -> Response | None:
        """As a seat, or the owner."""
        return self.send(name, table.token_of(seat).text, path_parameters={"id": table.id}, **parts)
