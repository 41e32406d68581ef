"""The phase that reaches the rules: at a moment when a command is legal, send it mutated, then as it is; play on."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

import msgspec
from requests import PreparedRequest
from schemathesis import Response

from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.simulation.mutation import mutated
from tablelog_service.archive.format import MEDIA_TYPE
from tablelog_service.contract.schemas import prefix_of
from tablelog_service.fuzz.calls import Calls
from tablelog_service.fuzz.client import Json
from tablelog_service.fuzz.damage import damaged, damaged_archive
from tablelog_service.fuzz.effort import Effort
from tablelog_service.fuzz.faults import described
from tablelog_service.fuzz.hooks import Fuzzer
from tablelog_service.fuzz.moments import Moment, as_json, moments_of
from tablelog_service.fuzz.stage import Stage
from tablelog_service.fuzz.tables import Table

_HISTORY = ("get_view", "get_entries", "get_chronicle", "get_stats", "get_sessions", "get_series", "get_events")


class DeepPlay:
    def __init__(self, fuzzer: Fuzzer, calls: Calls, stage: Stage, effort: Effort) -> None:
        self._tables, self._faults, self._random = fuzzer.tables, fuzzer.faults, fuzzer.tables.random
        self._report, self._schemas = fuzzer.report, fuzzer.watch.schemas
        self._calls = calls
        self._stage = stage
        self._effort = effort
        self._ruleset = stage.subject.ruleset
        self._offered_at = 0
        self._accepted = defaultdict[str, list[PreparedRequest]](list)
        """The commands that each campaign took, by its id."""

    def steps(self) -> list[Callable[[], None]]:
        chosen: list[Moment] = []
        for moments in moments_of(self._stage.subject).values():
            others = moments[1:]
            chosen += moments[:1] + self._random.sample(others, min(len(others), self._effort.moments - 1))
        plays = [partial(self.try_moment, moment) for moment in chosen]
        return [*plays, self.try_sheets, *[self.try_archive] * self._effort.archives]

    def try_moment(self, moment: Moment) -> None:
        """An accepted mutant uses the moment up, so the next starts from a new fork."""
        kind, table, seeds = moment.command["type"], None, list[Json]()
        for left in range(self._effort.mutants, -1, -1):
            if table is None:
                table = self._tables.at(self._stage.start_at(moment))
                if (reply := self._calls.at("get_actions", table, moment.seat)) is None:
                    return
                seeds = [action["command"] for action in self._actions_in(reply) if action["command"]["type"] == kind]
                if not seeds:
                    self._faults.in_reply("get_actions", f"{kind} is not offered after a fork", reply)
                    return
            seed = self._random.choice(seeds)
            command = self._mutant(seed, moment) if left else seed
            if left and command in seeds:
                continue
            if self.send(table, moment.seat, command, offered=not left):
                self._report.mutants_accepted += bool(left)
                self._play_on(table)
                table = None

    def try_sheets(self) -> None:
        """Characters from late in a bots' game go, damaged, into a campaign that would take them."""
        for start in self._tables.starts.get("import-character", [])[:1]:
            latest = max(self._stage.starts(), key=lambda each: each.version)
            home, away = self._tables.fork(latest), self._tables.at(start)
            for character in home.characters()[:3]:
                path = {"id": home.id, "character": character}
                reply = self._calls.send("get_sheet", home.owner.text, path_parameters=path)
                if reply and reply.status_code == 200:
                    command = {"type": "import-character", "sheet": reply.json()}
                    self._offered_at = away.head()
                    self.send(away, start.seat, damaged(command, self._random)[0], offered=False)

    def try_archive(self) -> None:
        """Anyone can compute hashes, so an import may take in a log that no rules wrote. It must still be served."""
        source = self._tables.fork(self._tables.any_start(reach=150))
        archive, _ = damaged_archive(source.expect("GET", "/archive").content, self._random)
        reply = self._calls.send("import_archive", self._tables.api.api_key, body=archive, media_type=MEDIA_TYPE)
        if reply and reply.status_code == 201:
            table = self._tables.adopt(reply.json())
            table.origin = lambda: archive
            for name in _HISTORY:
                self._calls.at(name, table, None)
            self._play_on(table)

    def _mutant(self, seed: Json, moment: Moment) -> Json:
        if self._random.random() < 0.25:
            return damaged(seed, self._random)[0]
        texts = [text for text in seed.values() if isinstance(text, str)]
        words = [*moment.state.table.seats, *list(moment.state.names.every())[-12:], *texts]
        command = msgspec.convert(seed, vocabulary_of(self._ruleset).command_type)
        for _ in range(self._random.choice((1, 1, 2, 3))):
            command = mutated(command, self._random, words)
        return dict(as_json(command))

    def _play_on(self, table: Table) -> None:
        """What a mutant broke may show only in another seat's view, a later move, or a replay."""
        for _ in range(self._effort.moves):
            seat = self._random.choice(table.seats)
            actions = self.actions(table, seat)
            if playable := [action["command"] for action in actions if action["kind"] in ("awaited", "open")]:
                self.send(table, seat, self._random.choice(playable), offered=True)
        audit = self._calls.at("get_audit", table, None) if self._effort.moves else None
        if audit and not audit.json().get("ok"):
            sent = (*self._accepted[table.id], audit.request)  # An import would refuse the log that they left.
            self._faults.add("get_audit", "the log fails its audit", described(audit), *sent)

    def actions(self, table: Table, seat: str) -> list[Json]:
        return self._actions_in(self._calls.at("get_actions", table, seat))

    def _actions_in(self, reply: Response | None) -> list[Json]:
        if reply is None or reply.status_code != 200:
            return []
        self._offered_at = reply.json()["version"]
        return list(reply.json()["actions"])

    def send(self, table: Table, seat: str, command: Json, offered: bool) -> bool:
        """Whether it was accepted."""
        verdict = None
        if not offered and self._random.random() < self._effort.checks:
            verdict = self._calls.at("check_command", table, seat, body=command)
        reply = self._calls.at("send_command", table, seat, query={"include": ["view", "actions"]}, body=command)
        if reply is None:
            return False
        status, schema = reply.status_code, f"{prefix_of(self._ruleset)}Command"
        fits = not self._schemas.faults(schema, command)
        if not fits and status != 422:
            fits = self._schemas.fits_but_for_nulls(schema, command)
        if offered and status != 200 and not (status == 409 and self._was_overtaken(table, reply)):
            self._faults.in_reply("send_command", f"an offered {command['type']} gets {status}", reply)
        elif fits == (status == 422):
            title = f"a command that {'fits' if fits else 'does not fit'} its schema gets {status}"
            self._faults.in_reply("send_command", title, reply)
        elif verdict and verdict.json().get("ok", False) != (status == 200) and not self._was_overtaken(table, reply):
            detail = f"{described(verdict)}\n{described(reply)}"
            self._faults.add("check_command", "disagrees with send_command", detail, verdict.request, reply.request)
        if status == 200:
            self._accepted[table.id].append(reply.request)
        return status == 200

    def _was_overtaken(self, table: Table, reply: Response) -> bool:
        """Whether a deadline or a clock wrote an entry between the reading of the actions and this command."""
        before = reply.json()["entry"]["version"] - 1 if reply.status_code == 200 else table.head()
        return bool(before > self._offered_at)
