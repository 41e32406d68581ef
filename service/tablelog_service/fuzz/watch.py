"""Sees every reply: keeps track of campaigns and tokens, counts depth, and checks what Schemathesis cannot know."""

from schemathesis.core.failures import AcceptedNegativeData
from schemathesis.openapi.checks import EnsureResourceAvailability, IgnoredAuth

from tests.contract.fuzz.aim import name_of
from tests.contract.fuzz.tables import Token
from tests.contract.outline import REF
from tests.contract.validation import Schemas


class Watch:
    def __init__(self, document, tables, webhooks, report):
        self.tables = tables
        self.webhooks = webhooks
        self.report = report
        self.phase = "probing"
        self._first_replies = set()
        self._schemas = Schemas(document)
        self._codes = {(code["code"], code["status"]) for code in document["x-error-codes"]}

    def after_call(self, context, case, response):
        report, status = self.report, response.status_code
        report.requests[self.phase] += 1
        report.statuses[status] += 1
        if case.method.upper() != case.operation.method.upper():
            return
        name = name_of(case.operation.definition.raw, report.system)
        if status >= 400:
            self._refused(name, case, response)
        elif status < 300:
            report.answered.add(name)
            table = self.tables.known.get(str(case.path_parameters.get("id")))
            if "{id}" in case.path and name != "join_campaign":
                self._check_caller(name, case, table)
            self._keep_track(name, case, response, table)

    def filter_failure(self, context, failure, case, response):
        """Some of its checks misread this API."""
        if isinstance(failure, IgnoredAuth) and case.method.upper() == "DELETE" and case.path.endswith("{id}"):
            # It repeats the request with no token, and an erased campaign is 404 to all. `_check_caller` stands in.
            return False
        if isinstance(failure, EnsureResourceAvailability):
            # It knows only of its own scenario's erasures, and another may have picked the same campaign.
            table = self.tables.known.get(str(case.path_parameters.get("id")))
            return not (table and table.erased) and response.json()["code"] not in ("unknown-version", "unknown-sheet")
        if isinstance(failure, AcceptedNegativeData):
            # A failed If-Match is a refusal too, and comes before the body is read.
            return response.status_code != 412 and not self._has_unset_fields(case)
        return True

    def _has_unset_fields(self, case):
        content = case.operation.definition.raw.get("requestBody", {}).get("content", {}).get("application/json")
        if not (content and isinstance(case.body, dict)):
            return False
        name = content["schema"]["$ref"].removeprefix(REF)
        return self._schemas.faults(name, case.body) and self._schemas.fits_but_for_nulls(name, case.body)

    def _refused(self, name, case, response):
        if response.headers.get("content-type") == ["application/problem+json"]:
            code = response.json()["code"]
            self.report.codes.add(code)
            if (code, response.status_code) not in self._codes:
                self.report.fault(f"{name}: {response.status_code} {code} is not listed", case.as_curl_command())

    def _check_caller(self, name, case, table):
        callers = case.operation.definition.raw["x-callers"]
        given = str(case.headers.get("Authorization", "")).removeprefix("Bearer ") or case.query.get("token")
        if token := table and table.holder(given):
            self.report.served.add(token.kind)
            may = token.opens(case, callers)
        else:
            may = "api-key" in callers and given is not None and given == self.tables.api.api_key
        if not may:
            who = f"a {token.kind}'s token" if token else "a token that is not in force"
            self.report.fault(f"{name}: served {who}", case.as_curl_command())

    def _keep_track(self, name, case, response, table):
        seat = case.path_parameters.get("seat")
        if response.status_code == 201 and "Idempotency-Key" in case.headers:
            if response.content in self._first_replies:  # A retry, whose tokens may have ended since.
                return
            self._first_replies.add(response.content)
        match name:
            case "create_campaign" | "fork_campaign" | "import_archive":
                self.tables.adopt(response.json())
            case "create_webhook":
                self.webhooks.adopt(response.json())
            case "send_command":
                self.report.accepted[case.body["type"]] += 1
            case "add_seat" | "join_campaign":
                added = response.json()
                table.grant(Token(added["token"], added["id"], added["role"]))
            case "rename_seat":
                table.change_role(seat, response.json()["role"])
            case "remove_seat":
                table.unseat(seat)
            case "replace_seat_token" | "replace_owner_token":
                read_only = isinstance(case.body, dict) and bool(case.body.get("read_only"))
                table.grant(Token(response.json()["token"], seat, table.token_of(seat).role, read_only))
            case "delete_campaign":
                table.erased = True
            case "close_campaign":
                self.tables.move_on()
