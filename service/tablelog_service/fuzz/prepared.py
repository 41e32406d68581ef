"""A folder in which a plain `schemathesis run openapi.json` goes deep: writing it, and the hooks that it loads."""

import atexit
import json
import sys
import threading
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from random import Random

import click
import msgspec
import schemathesis
from msgspec.structs import replace
from schemathesis import CheckContext

from tablelog_domain.kernel.values import Value
from tablelog_domain.testing.playthroughs import Subject
from tablelog_service.fuzz.client import Api, Json, UnexpectedReply, path_of
from tablelog_service.fuzz.hooks import CONFIG, Fuzzer, SignedLater, hooked, new_report
from tablelog_service.fuzz.moments import moments_of
from tablelog_service.fuzz.operations import AnyCase, definition_of
from tablelog_service.fuzz.run import Progress
from tablelog_service.fuzz.stage import staged
from tablelog_service.fuzz.tables import Start, Tables
from tablelog_service.fuzz.webhooks import OwnWebhooks, receiver
from tablelog_service.settings import SetupError

DOCUMENT = "openapi.json"
CAMPAIGNS = "campaigns.json"
FILES = (DOCUMENT, CAMPAIGNS, "schemathesis.toml", "hooks.py")
OFFERS = 0.7
_HOOKS = '''"""Aims each request at a fork of a campaign in campaigns.json, with a real token."""

from pathlib import Path

from tablelog_service.fuzz.prepared import install_hooks

install_hooks(Path(__file__).parent)
'''


class Prepared(Value):
    """What `campaigns.json` holds."""

    url: str
    api_key: str | None
    starts: list[Start]


def require_room(folder: Path) -> None:
    """An earlier `campaigns.json` holds the only tokens of its campaigns."""
    if taken := [name for name in FILES if (folder / name).exists()]:
        raise SetupError(f"{folder} already has {taken[0]}. Name another folder, or empty this one.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / CAMPAIGNS).touch(0o600)
        (folder / CAMPAIGNS).unlink()
    except OSError as error:
        raise SetupError(f"Cannot write in {folder}: {error.strerror}.") from None


def prepare(api: Api, subjects: Iterable[Subject], folder: Path, seed: int, progress: Progress) -> int:
    """Leaves a campaign on the server for each type of command, and says how many that makes."""
    starts, documents = list[Start](), list[Json]()
    with ExitStack() as unless_done:
        for subject in subjects:
            system = subject.ruleset.id
            documents.append(api.document(system))
            tables = Tables(api, (), Random(f"{system}:{seed}"))
            unless_done.callback(tables.clear)
            every = [moments for moments in moments_of(subject).values() if moments]
            with staged(api, subject) as stage, progress(f"{system}, forking", len(every)) as reached:
                for done, moments in enumerate(every):
                    start = stage.start_at(tables.random.choice(moments[: 1 + len(moments) // 4]))
                    starts.append(replace(start, campaign=tables.fork(start).created))
                    reached(done)
        _write(folder, _merged(documents), Prepared(api.url, api.api_key, starts))
        unless_done.pop_all()
    return len(starts)


def _merged(documents: list[Json]) -> Json:
    """Each game's document is a part of the whole one, with the same names."""
    whole = documents[0]
    for part in documents[1:]:
        whole["info"]["title"] = "Tablelog"
        whole["paths"] |= part["paths"]
        for kind, components in part["components"].items():
            whole["components"][kind] |= components
        for listed in ("tags", "x-error-codes"):
            whole[listed] += [each for each in part[listed] if each not in whole[listed]]
    return whole


def _write(folder: Path, document: Json, prepared: Prepared) -> None:
    (folder / CAMPAIGNS).touch(0o600)
    (folder / CAMPAIGNS).write_bytes(msgspec.json.format(msgspec.json.encode(prepared)))
    (folder / DOCUMENT).write_text(json.dumps(document | {"servers": [{"url": prepared.url}]}, indent=1), "utf-8")
    (folder / "hooks.py").write_text(_HOOKS, "utf-8")
    top = f'base-url = {json.dumps(prepared.url)}\nhooks = "hooks.py"\n'
    (folder / "schemathesis.toml").write_text(top + CONFIG.read_text("utf-8"), "utf-8")


class _Fuzzers:
    """One for each system and thread, so that no worker ends a token that another is using."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self._folder = folder
        self._stack = stack
        self._prepared = prepared = msgspec.json.decode((folder / CAMPAIGNS).read_bytes(), type=Prepared)
        self._document = json.loads((folder / DOCUMENT).read_bytes())
        self._local = threading.local()
        api = Api(prepared.url, prepared.api_key)
        _require_campaigns(api, prepared.starts[0].campaign)
        self._own = OwnWebhooks(api, stack.enter_context(receiver()))
        stack.callback(self._own.clear)
        systems = dict.fromkeys(start.campaign["system"] for start in prepared.starts)
        self.reports = {system: new_report(system, self._document, api, self._own) for system in systems}

    def fuzzer_for(self, case: AnyCase) -> Fuzzer:
        (tag,) = definition_of(case)["tags"]
        system = next(iter(self.reports)) if tag == "server" else tag
        fuzzers: dict[str, Fuzzer] = vars(self._local)
        if system not in fuzzers:
            starts = [start for start in self._prepared.starts if start.campaign["system"] == system]
            random = Random(f"{system}:{case.operation.schema.config.seed}")
            tables = Tables(Api(self._prepared.url, self._prepared.api_key), starts, random)
            self._stack.callback(tables.clear)
            report, faults = self.reports[system], self._folder / "faults"
            fuzzers[system] = Fuzzer(self._document, tables, self._own, report, faults, OFFERS)
        return fuzzers[system]

    def summarise(self) -> None:
        every = (operation for path in self._document["paths"].values() for operation in path.values())
        shared = {operation["operationId"] for operation in every if operation["tags"] == ["server"]}
        answered = shared & next(iter(self.reports.values())).answered
        for report in self.reports.values():
            report.answered |= answered
            if report.requests:
                click.echo("\n  ".join([f"Depth in {report.system}:", *report.depth()]))


def _require_campaigns(api: Api, campaign: Json) -> None:
    """Before anything else is sent, since another program may have the server's port by now."""
    try:
        api.expect("GET", path_of(campaign) + "/listing", campaign["owner_token"])
    except (UnexpectedReply, OSError):
        # Schemathesis would show any other exception as a traceback.
        sys.exit(f"The prepared campaigns are not at {api.url}. Start that server, or prepare again.")


def install_hooks(folder: Path) -> None:
    """The forks and webhooks that a run makes are removed when it exits."""
    stack = ExitStack()
    atexit.register(stack.close)
    fuzzers = _Fuzzers(folder, stack)
    stack.callback(fuzzers.summarise)
    stack.enter_context(hooked(fuzzers.fuzzer_for))
    schemathesis.auth(refresh_interval=None, retry_on=[])(SignedLater)

    @schemathesis.check
    class TablelogFaults:
        """Fails for what only the hooks can see, such as a leaked secret, and gives every fault's reproduction."""

        def after_run(self, ctx: CheckContext) -> None:
            if faults := [fault for report in fuzzers.reports.values() for fault in report.faults.values()]:
                raise AssertionError("\n\n".join(map(str, faults)))
