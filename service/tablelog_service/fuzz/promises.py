"""Tests that random requests would seldom make: who may call what, who sees what, and that a retry happens once."""

from collections.abc import Callable
from typing import Any
from uuid import uuid4

from schemathesis import Response

from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_service.fuzz.calls import Calls
from tablelog_service.fuzz.client import Json
from tablelog_service.fuzz.faults import described
from tablelog_service.fuzz.hooks import Fuzzer
from tablelog_service.fuzz.moments import Moment, as_json, moments_of
from tablelog_service.fuzz.operations import examples_of, takes
from tablelog_service.fuzz.secrets import SEARCH_WORD, plant_secrets
from tablelog_service.fuzz.stage import Stage
from tablelog_service.fuzz.tables import Table
from tablelog_service.fuzz.tokens import NOBODY, Token
from tablelog_service.json_patch import diff

REACH = 80
"""How far into a game these tests go. A short log is quick to read whole."""


def _one_of_each_kind(table: Table) -> list[Token]:
    return list({(token.kind, token.share and token.seat): token for token in reversed(table.tokens)}.values())


class Promises:
    def __init__(self, fuzzer: Fuzzer, calls: Calls, stage: Stage) -> None:
        self._tables, self._faults, self._random = fuzzer.tables, fuzzer.faults, fuzzer.tables.random
        self._calls = calls
        self._stage = stage
        # The first game has no deadline and no absent seat, so nothing is written in it unless someone asks.
        first = stage.subject.games[0]
        self._moments = [each for alike in moments_of(stage.subject).values() for each in alike if each.game is first]
        self._quiet = max((each for each in self._moments if each.version <= REACH), key=lambda each: each.version)

    def steps(self, views: int) -> list[Callable[[], None]]:
        return [self.try_every_caller, self.try_secrets, self.try_retries, self.try_bounds, *[self.try_views] * views]

    def _fork(self, moment: Moment) -> Table:
        return self._tables.fork(self._stage.start_at(moment))

    def _valid_request(self, name: str, table: Table) -> dict[str, Any]:
        """One that the server accepts from whoever may send it."""
        operation = self._calls.operations[name]
        body: Any = next(iter(examples_of(operation.definition.raw)), None)
        makers: dict[str, Callable[[], str]] = {
            "id": lambda: table.id,
            "seat": lambda: table.seats[-1],
            "share": lambda: table.share()["id"],
            "invitation": lambda: (table.invite() or {"id": NOBODY})["id"],
            "character": lambda: next(iter(table.characters()), NOBODY),
        }
        path = {part: make() for part, make in makers.items() if f"{{{part}}}" in operation.path}
        match name:
            case "send_command":
                body = {"type": "say", "text": "Once is enough."}
            case "join_campaign":
                body = body | {"code": (table.invite() or {"code": NOBODY})["code"]}
            case "replace_seat_token" | "replace_owner_token":
                body = {"read_only": True}
            case "import_archive":
                return {"body": table.origin(), "media_type": "application/octet-stream"}
        return {"path_parameters": path, "body": body}

    def _entitled(self, name: str, table: Table) -> str | None:
        operation = self._calls.operations[name]
        if "{id}" not in operation.path:
            return self._tables.api.api_key
        callers = operation.definition.raw["x-callers"]
        return next((token.text for token in table.tokens if token.opens(operation.method, callers)), None)

    def try_every_caller(self) -> None:
        """Each route as all who may not use it, and with an old If-Match. `Watch` reports who was wrongly served."""
        table = plant_secrets(self._fork(self._quiet), self._random)
        replaced = table.token_of(table.seats[0])
        table.mint(replaced.seat, read_only=False)
        strangers = (None, replaced.text, self._fork(self._quiet).owner.text)
        for name, operation in sorted(self._calls.operations.items(), key=lambda each: each[0] == "delete_campaign"):
            definition, method = operation.definition.raw, operation.method
            if "{id}" not in operation.path:
                if definition["x-callers"] == ["api-key"] and method.upper() == "GET":
                    self._calls.send(name, table.owner.text)
                continue
            request = self._valid_request(name, table)
            callers, seat = definition["x-callers"], request["path_parameters"].get("seat")
            barred = [token.text for token in _one_of_each_kind(table) if not token.opens(method, callers, seat)]
            for token in () if "anyone" in callers else (*barred, *strangers):
                self._refuse(name, table, token, request)
            if takes(definition, "If-Match"):
                stale = request | {"headers": {"If-Match": '"1"'}}
                for body in [request["body"], *examples_of(definition)[1:3]]:
                    self._refuse(name, table, self._entitled(name, table), stale | {"body": body})

    def _refuse(self, name: str, table: Table, token: str | None, request: dict[str, Any]) -> None:
        reply = None if table.erased else self._calls.send(name, token, **request)
        if reply is None or reply.request.method == "GET":
            return
        if reply.status_code < 300 and "headers" in request:
            self._faults.in_reply(name, "an If-Match with an old version was passed over", reply)
        elif reply.status_code >= 400 and table.version != table.head():
            self._faults.in_reply(name, "a refused request wrote an entry", reply)

    def try_secrets(self) -> None:
        """Each route that reads, as each who may. `Watch` reports a secret that reaches the wrong one."""
        table = plant_secrets(self._fork(self._quiet), self._random)
        last_before = table.secrets[0].version - 1
        queries: dict[str, list[Json]] = {
            "get_entries": [{"after": last_before}, {"q": SEARCH_WORD}],
            "get_stream": [{"after": last_before + each, "include": ["view", "actions"]} for each in range(3)],
            "get_chronicle": [{"format": "json", "undone": "strike"}],
        }
        for name, operation in self._calls.operations.items():
            if "{id}" in operation.path and operation.method.upper() == "GET":
                request = self._valid_request(name, table)
                for token in _one_of_each_kind(table):
                    for query in queries.get(name, [{}]):
                        would_wait = name == "get_stream" and not token.reaches(query["after"] + 1)
                        if token.opens("GET", operation.definition.raw["x-callers"]) and not would_wait:
                            in_url = {"token": token.text} if token.kind == "read-only" else {}
                            self._calls.send(name, None if in_url else token.text, query=query | in_url, **request)

    def try_retries(self) -> None:
        """Each route that takes an Idempotency-Key, twice with one key."""
        table = self._fork(self._quiet)
        for name, operation in self._calls.operations.items():
            if takes(operation.definition.raw, "Idempotency-Key"):
                request = self._valid_request(name, table) | {"headers": {"Idempotency-Key": str(uuid4())}}
                token = self._entitled(name, table)
                first, written = self._calls.send(name, token, **request), table.head()
                second = self._calls.send(name, token, **request)
                if first is None or second is None:
                    continue
                if first.status_code >= 300:
                    self._faults.in_reply(name, "a valid request was refused", first)
                elif second.content != first.content or table.head() != written:
                    detail = f"{described(first)}\n{described(second)}"
                    self._faults.add(name, "a retry did not repeat the first reply", detail, *[first.request] * 2)
                elif name == "send_command" and first.json()["entry"]["version"] != written:
                    self._faults.in_reply(name, "an accepted command is not the log's last entry", first)

    def try_bounds(self) -> None:
        """Each number in a query at its bounds, and alone. Schemathesis sends it with others, which can mask it."""
        table = self._fork(self._quiet)
        for name, operation in self._calls.operations.items():
            for parameter in operation.definition.raw["parameters"]:
                would_wait = name == "get_stream" or parameter["name"] == "wait"
                if parameter["in"] == "query" and parameter["schema"].get("type") == "integer" and not would_wait:
                    token, request = self._entitled(name, table), self._valid_request(name, table)
                    for bound in ("minimum", "maximum"):
                        self._calls.send(name, token, query={parameter["name"]: parameter["schema"][bound]}, **request)

    def try_views(self) -> None:
        """Each viewer gets the view, the changes and the events that the rules give it, worked out here."""
        moment = self._random.choice([each for each in self._moments if each.version > 1])
        table, version, game = self._fork(moment), moment.version, moment.game
        for perspective in ("public", self._random.choice(table.seats)):
            table.share(perspective)
        after = max(1, version - REACH)
        for token in table.tokens:
            viewer = token.viewer
            was, view = (show_view(game.ruleset, table.id, game.states[at - 1], viewer) for at in (after, version))
            reply = self._read("get_view", table, token, {"at": version})
            if reply and (differences := diff(as_json(view), reply.json())):
                detail = f"For a {token.kind} token, the server has changed it so: {as_json(differences[:3])}"
                self._faults.in_reply("get_view", "not the view that the rules give this viewer", reply, detail)
            if token.seat is None or token.seat in game.states[after - 1].table.seats:
                reply = self._read("get_changes", table, token, {"from": after, "to": version})
                if reply and reply.json()["patch"] != as_json(diff(was, view)):
                    self._faults.in_reply("get_changes", "not the changes between this viewer's views", reply)
            reply = self._read("get_entries", table, token, {"after": after, "before": version + 1})
            for shown in reply.json()["entries"] if reply else ():
                allowed = sum(viewer.sees(event.audience) for event in game.table.log[shown["version"] - 1].events)
                if reply and len(shown["events"]) > allowed:
                    detail = f"A {token.kind} token may see {allowed} of the events of version {shown['version']}."
                    self._faults.in_reply("get_entries", "leaked an event", reply, detail)

    def _read(self, name: str, table: Table, token: Token, query: Json) -> Response | None:
        reply = self._calls.send(name, token.text, path_parameters={"id": table.id}, query=query)
        if reply and reply.status_code != 200:
            self._faults.in_reply(name, "a valid request was refused", reply)
            return None
        return reply
