"""Records each fault once, with a script that reproduces it."""

import re
from pathlib import Path
from threading import Lock

import requests
from requests import PreparedRequest
from schemathesis import Response

from tablelog_service.fuzz.client import UnexpectedReply
from tablelog_service.fuzz.operations import AnyCase, definition_of, name_of
from tablelog_service.fuzz.report import Fault, Report
from tablelog_service.fuzz.reproduction import Reproduction, ScriptWriter, Snapshot
from tablelog_service.fuzz.tables import Tables, cut
from tablelog_service.fuzz.webhooks import OwnWebhooks

SETUP = "preparing a test"
"""Stands for the operation, in a fault that one of the fuzzer's own requests met."""
_CASE_HEADER = "X-Schemathesis-TestCaseId"
_CAMPAIGN = re.compile(r"/campaigns/([^/?]+)")
_writing = Lock()


class Faults:
    def __init__(self, tables: Tables, webhooks: OwnWebhooks, report: Report, folder: Path) -> None:
        self._tables = tables
        self._webhooks = webhooks
        self._report = report
        self._folder = folder
        self._snapshots: dict[str, Snapshot] = {}

    def before_call(self, case: AnyCase) -> None:
        if table := self._tables.known.get(str(case.path_parameters.get("id"))):
            self._snapshots[case.id] = Snapshot.before(table, name_of(definition_of(case)), case.method)

    def add(self, operation: str, title: str, detail: str, *sent: PreparedRequest) -> None:
        headline = f"{operation}: {title}"
        with _writing:
            if headline not in self._report.faults:
                reproduction = self._reproduction(headline, sent) if sent else None
                self._report.faults[headline] = Fault(operation, title, detail, reproduction)

    def in_reply(self, operation: str, title: str, response: Response, detail: str = "") -> None:
        self.add(operation, title, f"{detail}\n{described(response)}".strip(), response.request)

    def in_setup(self, error: UnexpectedReply) -> None:
        request = error.response.request
        route = re.sub(r"(/campaigns|/seats)/[^/]+", r"\1/…", request.path_url.partition("?")[0])
        self.add(SETUP, f"{request.method} {route} gets {error.response.status_code}", str(error), request)

    def _reproduction(self, headline: str, sent: tuple[PreparedRequest, ...]) -> Reproduction:
        api = self._tables.api
        variables = {api.api_key: "$KEY"} if api.api_key else {}
        if self._webhooks.are_allowed:
            variables[self._webhooks.url] = "${RECEIVER:?Set it to the URL of a webhook receiver of yours.}"
        writer = ScriptWriter(api.url, variables)
        if snapshot := self._snapshot_for(sent[0]):
            strangers = {table.owner.text for table in self._tables.known.values() if table.id != snapshot.table.id}
            writer.restore(snapshot, self._archive_of(snapshot), sent, strangers)
        return writer.write(self._folder, self._report.system, headline, sent)

    def _snapshot_for(self, request: PreparedRequest) -> Snapshot | None:
        if snapshot := self._snapshots.get(str(request.headers.get(_CASE_HEADER))):
            return snapshot
        named = _CAMPAIGN.search(request.path_url)
        table = self._tables.known.get(named[1]) if named else None
        return Snapshot(table) if table else None

    def _archive_of(self, snapshot: Snapshot) -> bytes:
        """The request may have replaced the owner's token, or stopped the server."""
        table = self._tables.known[snapshot.table.id]
        try:
            return cut(snapshot.archive or table.expect("GET", "/archive").content, snapshot.version)
        except (UnexpectedReply, requests.RequestException, ValueError, LookupError):
            return table.origin()


def described(response: Response) -> str:
    request_id = "".join(response.headers.get("x-request-id", ()))
    body = response.content[:500].decode(errors="replace")
    return f"The reply was {response.status_code} (X-Request-Id {request_id}): {body}"
