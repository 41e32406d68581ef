"""The phase that reaches the rules: at a moment when a command is legal, send it bent, then straight, then play on."""

import msgspec
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import ignored_auth

from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.simulation.mutation import mutated
from tablelog_service.archive.format import MEDIA_TYPE
from tablelog_service.contract.schemas import prefix_of
from tests.conformance.playthroughs import playthroughs_of
from tests.contract.fuzz.aim import NOBODY, name_of
from tests.contract.fuzz.damage import damaged, damaged_archive
from tests.contract.moments import as_json
from tests.contract.validation import Schemas
from tests.support.client import bearer, ok


class DeepPlay:
    def __init__(self, schema, tables, report, session):
        self.schema = schema
        self.tables = tables
        self.report = report
        self.session = session
        self.random = tables.random
        self.ruleset = tables.ruleset
        self._schemas = Schemas(schema.raw_schema)
        every = (found.ok() for found in schema.get_all_operations())
        self._operations = {name_of(operation.definition.raw, self.ruleset.id): operation for operation in every}
        self._where = ""
        self._offered_at = 0

    def try_moment(self, moment, mutants, moves):
        """An accepted mutant uses the moment up, so the next starts from a new fork."""
        kind, table = moment.command["type"], None
        self._where = f"Forked from version {moment.version} of a bots' game, where {moment.seat} may send {kind}."
        for left in range(mutants, -1, -1):
            if table is None:
                table = self.tables.at(moment.game, moment.version)
                offered = [action["command"] for action in self._actions(table, moment.seat)]
                if not (seeds := [command for command in offered if command["type"] == kind]):
                    self.report.fault(f"{kind} is not offered after a fork", self._where)
                    return
            seed = self.random.choice(seeds)
            command = self._mutant(seed, moment) if left else seed
            if left and command in seeds:
                continue
            if self._send(table, moment.seat, command, offered=not left):
                self.report.mutants_accepted += bool(left)
                self._play_on(table, moves)
                table = None

    def try_every_role(self):
        """Each route as each who may read it or may not use it. `Watch` reports a 2xx that should not have been."""
        table = self.tables.fresh()
        self._where = "While trying every role."
        for name, operation in sorted(self._operations.items(), key=lambda each: each[0] == "delete_campaign"):
            if "{id}" in operation.path:
                more = {
                    "path_parameters": {"id": table.id}
                    | ({"seat": table.seats[-1]} if "{seat}" in operation.path else {})
                    | ({"share": table.new_share()} if "{share}" in operation.path else {})
                }
                if "{invitation}" in operation.path:
                    more["path_parameters"]["invitation"] = (table.invite() or {"id": NOBODY})["id"]
                if "{character}" in operation.path:
                    more["path_parameters"]["character"] = next(iter(table.characters()), NOBODY)
                if body := operation.definition.raw.get("requestBody"):
                    examples = body["content"]["application/json"]["examples"]
                    more |= {"body": next(iter(examples.values()))["value"], "media_type": "application/json"}
                case, callers = operation.Case(**more), operation.definition.raw["x-callers"]
                for token in {token.kind: token for token in reversed(table.tokens)}.values():
                    if case.method.upper() == "GET" or not token.opens(case, callers):
                        self._call(name, token.text, **more)
                self._call(name, NOBODY, **more)

    def try_sheets(self):
        """Some characters from the end of a bots' game go, bent, into a new campaign."""
        game = playthroughs_of(self.ruleset)[0]
        home, away = self.tables.at(game, len(game.states)), self.tables.at(game, 1)
        gm = next(token.seat for token in away.tokens if token.role == "gm")
        self._where = "While importing a sheet."
        for character in home.characters()[:3]:
            reply = self._call("get_sheet", home.owner.text, path_parameters={"id": home.id, "character": character})
            if reply.status_code == 200:
                command = {"type": "import-character", "sheet": reply.json()}
                self._send(away, gm, damaged(command, self.random)[0], offered=False)

    def try_archive(self, moves):
        """Anyone can compute hashes, so an import may take in a log that no rules wrote. It must still be served."""
        source = self.tables.fresh(reach=150)
        archive, change = damaged_archive(source.request("GET", "/archive").content, self.random)
        self._where = f"In an imported archive, {change}."
        response = self._call("import_archive", self.tables.api.api_key, body=archive, media_type=MEDIA_TYPE)
        if response.status_code == 201:
            table = self.tables.known[response.json()["id"]]
            for name in ("get_view", "get_entries", "get_chronicle", "get_stats", "get_sessions", "get_series"):
                self._call_at(name, table, None)
            self._play_on(table, moves)

    def _mutant(self, seed, moment):
        if self.random.random() < 0.25:
            return damaged(seed, self.random)[0]
        state = moment.game.states[moment.version - 1]
        words = [
            *state.table.seats,
            *list(state.names.every())[-12:],
            *(text for text in seed.values() if isinstance(text, str)),
        ]
        command = msgspec.convert(seed, vocabulary_of(self.ruleset).command_type)
        for _ in range(self.random.choice((1, 1, 2, 3))):
            command = mutated(command, self.random, words)
        return as_json(command)

    def _play_on(self, table, moves):
        """What a mutant broke may show only in another seat's view, a later move, or a replay."""
        for _ in range(moves):
            seat = self.random.choice(table.seats)
            playable = [action for action in self._actions(table, seat) if action["kind"] in ("awaited", "open")]
            if playable:
                self._send(table, seat, self.random.choice(playable)["command"], offered=True)
        if moves and not (audit := ok(table.request("GET", "/audit")))["ok"]:
            self.report.fault("an audit fails", f"{audit['problems']}\n{self._where}")

    def _actions(self, table, seat):
        response = self._call_at("get_actions", table, seat)
        if response.status_code != 200:
            return []
        self._offered_at = response.json()["version"]
        return response.json()["actions"]

    def _moved_on(self, table):
        """Whether a deadline or a clock has written an entry since the actions were read."""
        return ok(table.request("GET"))["version"] > self._offered_at

    def _send(self, table, seat, command, offered):
        more = {"query": {"include": "view,actions"}, "body": command, "media_type": "application/json"}
        response = self._call_at("send_command", table, seat, **more)
        status, schema = response.status_code, f"{prefix_of(self.ruleset)}Command"
        fits = not self._schemas.faults(schema, command)
        if not fits and status != 422:
            fits = self._schemas.fits_but_for_nulls(schema, command)
        sent = f"{seat} sent {str(command)[:2000]}\n{response.text[:500]}\n{self._where}"
        if offered and status != 200 and not (status == 409 and self._moved_on(table)):
            self.report.fault(f"an offered {command['type']} gets {status}", sent)
        elif fits == (status == 422):
            self.report.fault(f"a command that {'fits' if fits else 'does not fit'} its schema gets {status}", sent)
        return status == 200

    def _call_at(self, name, table, seat, **more):
        return self._call(name, table.token_of(seat).text, path_parameters={"id": table.id}, **more)

    def _call(self, name, token, **more):
        case, headers = self._operations[name].Case(**more), bearer(token)
        case.headers.update(headers)
        response = case.call(session=self.session)
        try:
            # The earlier phases tried each operation without a token; here that would be most of the requests.
            case.validate_response(response, headers=headers, excluded_checks=[ignored_auth])
        except FailureGroup as group:
            for failure in group.exceptions:
                self.report.fault(f"{name}: {failure.title}", f"{group.message[:3000]}\n{self._where}")
        return response
