"""The command that fuzzes the API. It imports the fuzzer only when it runs, since that needs the `fuzz` extra."""

import os
import signal
import sys
import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Any

import click

from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.testing.playthroughs import Subject
from tablelog_domain.testing.profile import profile_of
from tablelog_service.cli.serving import worker_app
from tablelog_service.cli.systems import SystemChoice
from tablelog_service.cli.terminal import progress, say
from tablelog_service.registry import servable_systems
from tablelog_service.settings import SetupError, key

if TYPE_CHECKING:
    from tablelog_service.fuzz.client import Api
    from tablelog_service.fuzz.run import Plan

EXTRA = ("jsonschema_rs", "junitparser", "requests", "schemathesis")
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("url", required=False)
@click.option("--api-key", envvar="TABLELOG_API_KEY", show_envvar=True, type=key, help="The server's, if it has one.")
@click.option("--system", "named", multiple=True, type=SystemChoice(), help="Only this game. May be repeated.")
@click.option("--seed", default=1, help="Another seed gives other requests.")
@click.option("--effort", default=1, type=click.IntRange(0), help="0 is a quick run, and 2 or more a long one.")
@click.option("--fail-fast", is_flag=True, help="Stop at the first fault.")
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Write a JUnit XML report here.")
@click.option("--faults", default="fuzz-faults", type=_FOLDER, help="Where to write a script for each fault.")
@click.option("--prepare", type=_FOLDER, help="Do not fuzz: set this folder up for `schemathesis run`.")
def fuzz(
    url: str | None,
    api_key: str | None,
    named: tuple[str, ...],
    seed: int,
    effort: int,
    fail_fast: bool,
    junit: Path | None,
    faults: Path,
    prepare: Path | None,
) -> None:
    """Fuzz the API in campaigns in mid-play, and exit with 1 if there is a fault.

    URL is a server of your own, started with --rate-limit 0. Only campaigns that the run makes are touched, and they
    are erased at its end. With no URL it starts a server, and removes it afterwards.
    """
    if not all(map(find_spec, EXTRA)):
        raise SetupError("Fuzzing needs the fuzz extra. Install it with: pip install 'tablelog[fuzz]'")
    from tablelog_service.fuzz import prepared, webhooks
    from tablelog_service.fuzz.client import connect
    from tablelog_service.fuzz.effort import Effort
    from tablelog_service.fuzz.run import Plan
    from tablelog_service.fuzz.throwaway import throwaway_server

    systems = servable_systems()
    if prepare and junit:
        raise SetupError("--prepare runs no test. For a report, use: schemathesis run openapi.json --report junit")
    _require_writable(junit)
    with ExitStack() as stack:
        # So that a job which is cancelled cleans up, as after Ctrl+C.
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler))
        if prepare:
            prepared.require_room(prepare)
        receiver = stack.enter_context(webhooks.receiver())
        if url:
            api = connect(url, api_key or None)
        else:
            os.environ["no_proxy"] = f"{webhooks.LOOPBACK},{os.environ.get('no_proxy', '')}"
            # A prepared run has a receiver of its own, on a port that is not known yet.
            api = stack.enter_context(throwaway_server(worker_app, webhooks.LOOPBACK if prepare else receiver, faults))
        subjects = map(_played, _chosen(systems, api.systems(), named))
        if prepare:
            count = prepared.prepare(api, subjects, prepare, seed, progress)
            say(f"{count} campaigns in mid-play are at {api.url}, and their tokens in {prepare / prepared.CAMPAIGNS}.")
            say(f"To fuzz them: cd {quote(str(prepare))} && schemathesis run {prepared.DOCUMENT}")
            if not url:
                _serve_until_stopped()
        elif not _run(api, receiver, subjects, Plan(Effort.of(effort), seed, faults, fail_fast, progress), junit):
            sys.exit(1)


def _require_writable(path: Path | None) -> None:
    """Before the run, and not after it."""
    try:
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None


def _chosen(systems: Mapping[str, Ruleset[Any]], served: list[str], named: tuple[str, ...]) -> list[Ruleset[Any]]:
    if unserved := [system for system in named if system not in served]:
        raise SetupError(f"The server does not run {unserved[0]}.")
    for system in () if named else served:
        if system not in systems:
            say(f"{system} is left out: the server runs it, but it is not installed here.", err=True)
    return [systems[system] for system in dict.fromkeys(named or served) if system in systems]


def _played(ruleset: Ruleset[Any]) -> Subject:
    from tablelog_service.fuzz.moments import moments_of

    try:
        subject = Subject(ruleset, profile_of(ruleset))
        say(f"{ruleset.id}: bots are playing, to find moments to start from.", err=True)
        moments_of(subject)
    except Exception as error:
        cause = f"Bots cannot play {ruleset.id} ({type(error).__name__}: {error})."
        raise SetupError(f"{cause} To see more: tablelog check {ruleset.id}") from None
    return subject


def _serve_until_stopped() -> None:
    say("Do that in another terminal. Ctrl+C stops this server, and its campaigns go with it.")
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(60)


def _run(api: "Api", receiver: str, subjects: Iterable[Subject], plan: "Plan", junit: Path | None) -> bool:
    """Whether it found no fault, and got everywhere."""
    from tablelog_service.fuzz.junit import write_junit
    from tablelog_service.fuzz.run import fuzz

    reports = []
    for subject in subjects:
        reports.append(report := fuzz(api, receiver, subject, plan))
        say(str(report))
        for problem in (*report.faults.values(), *report.gaps()):
            say("")
            say(str(problem))
        if junit:
            write_junit(reports, junit)
        if report.stopped_early:
            break
    return not any(report.faults or report.gaps() for report in reports)
