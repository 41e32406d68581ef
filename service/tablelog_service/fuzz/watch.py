"""Sees every reply: keeps track of campaigns and tokens, counts depth, and checks what Schemathesis cannot know."""

from schemathesis import Response
from schemathesis.core.failures import AcceptedNegativeData, Failure
from schemathesis.openapi.checks import EnsureResourceAvailability, IgnoredAuth

from tablelog_service.contract.schemas import REF
from tablelog_service.fuzz.client import Json
from tablelog_service.fuzz.faults import Faults
from tablelog_service.fuzz.operations import AnyCase, definition_of, has_wrong_method, name_of
from tablelog_service.fuzz.report import Report
from tablelog_service.fuzz.tables import Table, Tables
from tablelog_service.fuzz.tokens import Token
from tablelog_service.fuzz.validation import Schemas
from tablelog_service.fuzz.webhooks import OwnWebhooks

_STILL_TO_COME = ("unknown-version", "unknown-sheet", "unknown-session", "unknown-track", "unknown-event-type")
"""These 404s are about a parameter, and not about the campaign that was just made."""


def _credential(case: AnyCase) -> str | None:
    in_query = case.query.get("token") if isinstance(case.query, dict) else None
    return str(case.headers.get("Authorization", "")).removeprefix("Bearer ") or in_query


def _json_schema_of(part: Json) -> str | None:
    """The name of the schema of a request's or a reply's JSON."""
    reference = part.get("content", {}).get("application/json", {}).get("schema", {}).get("$ref")
    return str(reference).removeprefix(REF) if reference else None


class Watch:
    def __init__(self, document: Json, tables: Tables, webhooks: OwnWebhooks, report: Report, faults: Faults) -> None:
        self.phase = "probing"
        self.schemas = Schemas(document)
        self._tables = tables
        self._webhooks = webhooks
        self._report = report
        self._faults = faults
        self._first_replies: set[bytes] = set()
        self._codes = {(code["code"], code["status"]) for code in document["x-error-codes"]}

    def after_call(self, case: AnyCase, response: Response) -> None:
        self._report.requests[self.phase] += 1
        self._report.statuses[response.status_code] += 1
        if has_wrong_method(case):
            return
        name, table = name_of(definition_of(case)), self._table_of(case)
        try:
            if table:
                self._check_secrets(name, case, response, table)
            if response.status_code >= 400:
                self._check_code(name, response)
            elif response.status_code < 300:
                self._report.answered.add(name)
                self._check_caller(name, case, response, table)
                self._check_fields(name, case, response)
                self._keep_track(name, case, response, table)
        except (ValueError, LookupError, TypeError) as error:
            self._faults.in_reply(name, "the reply cannot be read", response, repr(error))

    def is_real(self, failure: Failure, case: AnyCase, response: Response) -> bool:
        """Some of Schemathesis's checks misread this API."""
        if isinstance(failure, IgnoredAuth) and name_of(definition_of(case)) == "delete_campaign":
            # It repeats the request with no token, and an erased campaign is 404 to all. `_check_caller` stands in.
            return False
        if isinstance(failure, EnsureResourceAvailability):
            # It knows only of its own scenario's erasures, and another may have picked the same campaign.
            table = self._table_of(case)
            return table is not None and not table.erased and response.json()["code"] not in _STILL_TO_COME
        if isinstance(failure, AcceptedNegativeData):
            # A failed If-Match is a refusal too, and comes before the body is read.
            return response.status_code != 412 and not self._has_unset_fields(case)
        return True

    def _table_of(self, case: AnyCase) -> Table | None:
        return self._tables.known.get(str(case.path_parameters.get("id")))

    def _has_unset_fields(self, case: AnyCase) -> bool:
        name = _json_schema_of(definition_of(case).get("requestBody", {}))
        if not (name and isinstance(case.body, dict)):
            return False
        return bool(self.schemas.faults(name, case.body)) and self.schemas.fits_but_for_nulls(name, case.body)

    def _check_code(self, name: str, response: Response) -> None:
        if response.headers.get("content-type") == ["application/problem+json"]:
            code = response.json()["code"]
            self._report.codes.add(code)
            if (code, response.status_code) not in self._codes:
                self._faults.in_reply(name, f"{response.status_code} {code} is not in x-error-codes", response)

    def _check_caller(self, name: str, case: AnyCase, response: Response, table: Table | None) -> None:
        callers, given, key = definition_of(case)["x-callers"], _credential(case), self._tables.api.api_key
        if "anyone" in callers or (name in ("create_campaign", "import_archive") and not key):
            return
        if token := table.holder(given) if table else None:
            self._report.served.add(token.kind)
            if not token.opens(case.method, callers, case.path_parameters.get("seat")):
                self._faults.in_reply(name, f"served a {token.kind} token", response)
        elif not ("api-key" in callers and key and given == key):
            self._faults.in_reply(name, "served a token that is not in force", response)

    def _check_secrets(self, name: str, case: AnyCase, response: Response, table: Table) -> None:
        given, request = _credential(case), response.request
        token = table.owner if given and given == self._tables.api.api_key else table.holder(given)
        hidden = {each.text: "a token" for each in table.tokens if response.status_code != 201}
        for secret in table.secrets:
            if not (token and token.reaches(secret.version) and secret.is_for(token, name)):
                hidden[secret.text] = secret.what
        for text, what in hidden.items():
            if text.encode() in response.content and text not in f"{request.url} {request.body!r}":
                who = f"A {token.kind} token" if token else "A stranger"
                self._faults.in_reply(name, f"leaked {what}", response, f"{who} was shown “{text}”.")

    def _check_fields(self, name: str, case: AnyCase, response: Response) -> None:
        """The contract lets replies gain fields, so Schemathesis passes one that it does not describe."""
        schema = _json_schema_of(definition_of(case)["responses"].get(str(response.status_code), {}))
        if schema and response.headers.get("content-type") == ["application/json"]:
            for fault in self.schemas.faults(schema, response.json()):
                if "Additional properties" in fault:
                    self._faults.in_reply(name, "the reply has a field that the contract lacks", response, fault)

    def _keep_track(self, name: str, case: AnyCase, response: Response, table: Table | None) -> None:
        if response.status_code == 201 and "Idempotency-Key" in case.headers:
            if response.content in self._first_replies:  # A retry, whose tokens may have ended since.
                return
            self._first_replies.add(response.content)
        if name in ("create_campaign", "fork_campaign", "import_archive"):
            self._tables.adopt(response.json())
        elif name == "create_webhook":
            self._webhooks.adopt(response.json()["id"])
        elif name == "send_command":
            self._report.accepted[str(case.body["type"] if isinstance(case.body, dict) else None)] += 1
        elif table:
            _follow(table, name, case, response)


def _follow(table: Table, name: str, case: AnyCase, response: Response) -> None:
    seat = case.path_parameters.get("seat")
    match name:
        case "add_seat" | "join_campaign":
            added = response.json()
            table.grant(Token(added["token"], added["id"], added["role"]))
        case "rename_seat":
            table.change_role(str(seat), response.json()["role"])
        case "remove_seat":
            table.end(lambda token: token.seat == seat and not token.share)
        case "replace_seat_token" | "replace_owner_token":
            read_only = isinstance(case.body, dict) and bool(case.body.get("read_only"))
            table.grant(Token(response.json()["token"], seat, table.token_of(seat).role, read_only))
        case "create_share":
            table.grant_share(response.json())
        case "delete_share":
            table.end(lambda token: token.share is not None and token.share["id"] == case.path_parameters["share"])
        case "create_invitation":
            table.invitations = [*table.invitations, response.json()]
        case "delete_campaign":
            table.erased = True
