"""Plants each fault in a copy of the source, serves the copy, and counts the faults that the fuzzer catches."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tablelog_domain.systems import SYSTEMS
from tablelog_service.fuzz.client import Api
from tablelog_service.fuzz.effort import Effort
from tablelog_service.fuzz.run import Plan, fuzz
from tablelog_service.fuzz.webhooks import receiver
from tests.conformance.playthroughs import subject_of
from tests.support.server import ROOT, Server

KEY = "the key to the planted faults"
PACKAGES = ("domain/tablelog_domain", "service/tablelog_service", "migrations/tablelog_migrations")
API = "service/tablelog_service/api/"
SAME_REPLY_TWICE = r"(?ms)^(\{[^\n]*\})$.*^\1$"


@dataclass(frozen=True)
class Planted:
    name: str
    file: str
    right: str
    wrong: str
    headline: str
    """A pattern for the fault that counts as catching it."""
    shows: str = ""
    """A pattern for what its reproduction prints against the copy, and not against the real server."""
    hides: str = ""
    """The same, the other way round. With neither, the two replies must differ in length."""

    def is_shown(self, printed):
        return bool(re.search(self.shows, printed)) and not (self.hides and re.search(self.hides, printed))


# fmt: off
FAULTS = (
    Planted("a 500 in a route", API + "sharing.py",
            "Share(*_shown(share)) for", "Share(*_shown(share), share.until + 1) for",
            "list_shares: Server error", "HTTP/1.1 500"),
    Planted("a 500 at a parameter's bound", API + "following.py",
            "min(state.version, after + limit)", "min(state.version, after + limit + 0 // (1_000 - limit))",
            "get_entries: Server error", "HTTP/1.1 500"),
    Planted("a 500 from a rule that lost a guard", "domain/tablelog_domain/kernel/table/retracting.py",
            "if self.version > at.campaign.version:", "if False:",
            "(send|check)_command: Server error", "HTTP/1.1 50"),
    Planted("a reply off its schema", API + "history.py",
            "Changes(start, end, diff", "Changes(str(start), end, diff",
            "get_changes: Response violates schema", '"from":"'),
    Planted("an error code that is not listed", API + "errors.py",
            "refusal.code, refusal.detail", 'refusal.code.replace("wrong-role", "not-you"), refusal.detail',
            ".*not-you is not in x-error-codes", '"not-you"'),
    Planted("invalid input accepted", API + "bodies.py",
            "msgspec.convert(value, kind)\n", "msgspec.convert(value, kind, strict=False)\n",
            ".*(Schema-violating request|does not fit its schema)", hides="HTTP/1.1 422"),
    Planted("a whisper leaked by the history routes", API + "filters.py",
            "state, request.user.viewer,", 'state, type(request.user.viewer)(None, "owner"),',
            "get_(chronicle|entries|events): leaked a whisper", r"whispers to [^\n]*confidential"),
    Planted("the GM's secrets leaked in a view", API + "views.py",
            "show_view(cached.ruleset, cached.id, state, viewer)",
            'show_view(cached.ruleset, cached.id, state, replace(viewer, role=viewer.role.replace("spectator", "gm")))',
            "get_view: not the view"),
    Planted("retracted words still served", "domain/tablelog_domain/kernel/engine/filtering.py",
            "list(map(without_words, events)) if", "events if",
            ".*leaked retracted words", hides=r"\[retracted\]"),
    Planted("a share that reads past its last version", API + "guards.py",
            "if share is None or share.until is None:", "if True:",
            ".*leaked chat from after", "says: “confidential"),
    Planted("a missing token check", API + "app.py",
            "guards = guards_for(operation.who)",
            'guards = [] if operation.name == "get_listing" else guards_for(operation.who)',
            "get_listing: served a token that is not in force", "HTTP/1.1 200"),
    Planted("a missing role check", API + "guards.py",
            'if operation.who == "gm" and', 'if operation.who == "gm" and operation.writes and',
            "list_invitations: served a (player|spectator) token", "HTTP/1.1 200"),
    Planted("a replaced token that still works", "service/tablelog_service/campaigns/credentials.py",
            "in self.grants.items() if other != grant}", "in self.grants.items()}",
            ".*served a token that is not in force", "HTTP/1.1 20"),
    Planted("a doubled retry of a command", API + "playing.py",
            "caller.token, retry_key, if_match", "caller.token, None, if_match",
            "send_command: a retry did not repeat", hides=SAME_REPLY_TWICE),
    Planted("an If-Match passed over", API + "guards.py",
            "    if conditional:\n", "    if conditional and operation.method != 'PATCH':\n",
            ".*an If-Match with an old version", "HTTP/1.1 200"),
    Planted("an offered action refused", "domain/tablelog_domain/kernel/table/pacing.py",
            "yield PaceSet(self.pace)", "raise NothingChanges",
            "(send_command: an offered set-pace gets|check_command: disagrees)", "HTTP/1.1 409"),
    Planted("a check that disagrees with its command", API + "sheets.py",
            "CheckResult(refusal is None,", 'CheckResult(refusal is None or refusal.code.startswith("unknown"),',
            "check_command: disagrees", '"ok":true'),
    Planted("a broken hash chain", "domain/tablelog_domain/kernel/engine/entry.py",
            "digest = link(previous_hash, before", 'digest = link(previous_hash * (draft.kind != "rewind"), before',
            "get_audit: the log fails its audit", '"ok":false'),
    Planted("a wrong figure in a well-formed reply", "service/tablelog_service/history/queries.py",
            "runner.shown(span.first, span.last), runner.view)", "runner.shown(span.first, span.first), runner.view)",
            "get_stats"),
)
# fmt: on


@contextmanager
def serving(folder, faults, **settings):
    """A server that runs a copy of the source, with these faults in it."""
    for package in PACKAGES:
        shutil.copytree(ROOT / package, folder / package)
    for fault in faults:
        file = folder / fault.file
        file.write_text(file.read_text("utf-8").replace(fault.right, fault.wrong), "utf-8")
    source = os.pathsep.join(str((folder / package).parent) for package in PACKAGES)
    command = ("env", f"PYTHONPATH={source}", sys.executable, "-m", "tablelog_service", "serve")
    server = Server(f"sqlite:///{folder}/planted.db", command, api_key=KEY, access_log=False, **settings)
    try:
        yield server
    finally:
        server.kill()


def plan_of(effort, folder, seed=1, fail_fast=False):
    return Plan(Effort.of(effort), seed, folder, fail_fast, lambda doing, steps: nullcontext(lambda done: None))


def reproduced(fault, server):
    """What the fault's script prints."""
    variables = os.environ | {"TABLELOG_API_KEY": server.api_key or "", "no_proxy": "127.0.0.1"}
    command = ["sh", fault.reproduction.script, server.url]
    return subprocess.run(command, env=variables, capture_output=True, text=True, errors="replace").stdout


def caught(planted, report):
    return next((fault for fault in report.faults.values() if re.match(planted.headline, fault.headline)), None)


def _reproduces(planted, fault, copy, real):
    wrong, right = reproduced(fault, copy), reproduced(fault, real)
    if not (planted.shows or planted.hides):
        return len(wrong) != len(right)
    return "HTTP/1.1" in wrong and planted.is_shown(wrong) and not planted.is_shown(right)


@click.command(help=__doc__)
@click.option("--system", default="cthulu", type=click.Choice(list(SYSTEMS)))
@click.option("--effort", default=1)
@click.option("--seed", default=1)
@click.option("--only", multiple=True, help="Only the faults with this in their names. May be repeated.")
def main(system, effort, seed, only):
    chosen, count = [fault for fault in FAULTS if any(part in fault.name for part in only or [""])], 0
    with ExitStack() as stack:
        root, address = Path(stack.enter_context(TemporaryDirectory())), stack.enter_context(receiver())
        real = stack.enter_context(serving(root / "real", ()))
        for index, planted in enumerate(chosen):
            folder = root / str(index)
            with serving(folder, [planted], webhook_hosts=address) as copy:
                began, plan = time.monotonic(), plan_of(effort, folder / "faults", seed, fail_fast=True)
                report = fuzz(Api(copy.url, KEY), address, subject_of(SYSTEMS[system]), plan)
                took = f"{report.requests.total():,} requests, {time.monotonic() - began:.0f} s"
                if fault := caught(planted, report):
                    count += 1
                    verdict = "shows it" if _reproduces(planted, fault, copy, real) else "DOES NOT show it"
                    click.echo(f"caught  {planted.name} ({took}): {fault.headline}. Its script {verdict}.")
                else:
                    click.echo(f"MISSED  {planted.name} ({took}). Other faults: {list(report.faults)}")
    click.echo(f"{count} of {len(chosen)} caught.")


if __name__ == "__main__":
    main()
