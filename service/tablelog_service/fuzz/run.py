"""One run against one system: the fuzzer's own phases, and then Schemathesis's with all its checks."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

import requests
import schemathesis
from schemathesis import BaseSchema, HookContext
from schemathesis.core.errors import HookExecutionError
from schemathesis.engine import events, from_schema

from tablelog_domain.testing.playthroughs import Subject
from tablelog_service.fuzz.calls import Calls
from tablelog_service.fuzz.client import Api, Json, UnexpectedReply
from tablelog_service.fuzz.deep_play import DeepPlay
from tablelog_service.fuzz.effort import Effort
from tablelog_service.fuzz.faults import SETUP
from tablelog_service.fuzz.hooks import CONFIG, Fuzzer, SignedLater, hooked, new_report
from tablelog_service.fuzz.operations import AnyCase, definition_of, name_of
from tablelog_service.fuzz.promises import Promises
from tablelog_service.fuzz.report import Report
from tablelog_service.fuzz.stage import Stage, staged
from tablelog_service.fuzz.tables import Tables
from tablelog_service.fuzz.webhooks import OwnWebhooks

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]
"""Takes what is being done and its number of steps. What it gives takes the number that are done."""
_PHASES = ("examples", "coverage", "fuzzing", "stateful")


@dataclass(frozen=True)
class Plan:
    effort: Effort
    seed: int
    folder: Path
    """Where each fault's reproduction is written."""
    fail_fast: bool
    progress: Progress


def fuzz(api: Api, receiver: str, subject: Subject, plan: Plan) -> Report:
    with started(api, receiver, subject, plan) as run:
        run.take("promises", run.promises.steps(plan.effort.views))
        run.take("deep play", run.deep_play.steps())
        run.generate()
    return run.report


@contextmanager
def started(api: Api, receiver: str, subject: Subject, plan: Plan) -> Iterator["Run"]:
    """`receiver` is the host and port of the run's own webhook receiver. All that the run made is removed after it."""
    system = subject.ruleset.id
    document = api.document(system)
    with staged(api, subject) as stage, ExitStack() as stack:
        own, tables = OwnWebhooks(api, receiver), Tables(api, stage.starts(), Random(f"{system}:{plan.seed}"))
        stack.callback(own.clear)
        stack.callback(tables.clear)
        report = new_report(system, document, api, own)
        fuzzer = Fuzzer(document, tables, own, report, plan.folder, plan.effort.offers)
        with hooked(lambda case: fuzzer):
            yield Run(fuzzer, _schema(document, api.url, plan, report), stage, plan)


def _schema(document: Json, url: str, plan: Plan, report: Report) -> BaseSchema:
    config: Json = tomllib.loads(CONFIG.read_text("utf-8")) | {"base-url": url, "seed": plan.seed}
    config["generation"]["max-examples"] = plan.effort.examples
    config["operations"][0]["phases"]["coverage"]["enabled"] = plan.effort.command_boundaries
    schema = schemathesis.openapi.from_dict(document, config=schemathesis.Config.from_dict(config))
    schema.auth(refresh_interval=None, retry_on=[])(SignedLater)
    random = Random(f"{plan.seed}:{report.system}")

    @schema.hook
    def filter_case(context: HookContext, case: AnyCase) -> bool:
        if case.meta is None or case.meta.phase.name.value != "coverage" or random.random() < plan.effort.boundaries:
            return True
        return case.meta.generation.mode.is_positive and name_of(definition_of(case)) not in report.answered

    return schema


class Run:
    def __init__(self, fuzzer: Fuzzer, schema: BaseSchema, stage: Stage, plan: Plan) -> None:
        calls = Calls(schema, fuzzer)
        self.promises = Promises(fuzzer, calls, stage)
        self.deep_play = DeepPlay(fuzzer, calls, stage, plan.effort)
        self.tables = fuzzer.tables
        self._fuzzer = fuzzer
        self._schema = schema
        self.report = fuzzer.report
        self._plan = plan

    def _is_over(self) -> bool:
        self.report.stopped_early |= self._plan.fail_fast and bool(self.report.faults)
        return self.report.stopped_early

    def _progress(self, phase: str, steps: int) -> AbstractContextManager[Callable[[int], None]]:
        self._fuzzer.watch.phase = phase
        return self._plan.progress(f"{self.report.system}, {phase}", steps)

    def take(self, phase: str, steps: list[Callable[[], None]]) -> None:
        with self._progress(phase, len(steps)) as reached:
            for done, step in enumerate(steps):
                if self._is_over():
                    return
                reached(done)
                try:
                    step()
                except UnexpectedReply as error:
                    self._fuzzer.faults.in_setup(error)
                except HookExecutionError as error:
                    self._hook_failed(error)
                except requests.RequestException as error:
                    self._lost(error)

    def _hook_failed(self, error: HookExecutionError) -> None:
        if isinstance(error.__cause__, requests.RequestException):
            self._lost(error.__cause__)
        elif not isinstance(error.__cause__, UnexpectedReply):  # The hook has recorded that one.
            raise error

    def _lost(self, error: requests.RequestException) -> None:
        """A server that has stopped or hangs would make every later request fail too."""
        if not any(fault.title == "no reply" for fault in self.report.faults.values()):
            sent = [error.request] if isinstance(error.request, requests.PreparedRequest) else []
            self._fuzzer.faults.add(SETUP, "no reply", type(error).__name__, *sent)
        self.report.stopped_early = True

    def generate(self) -> None:
        """Schemathesis's own phases."""
        if self._is_over():
            return
        stream = from_schema(self._schema).execute()
        happenings = iter(stream)
        for event in happenings:
            if isinstance(event, events.PhaseStarted) and (phase := event.phase.name.value.lower()) in _PHASES:
                steps = self._plan.effort.examples if phase == "stateful" else len(self.report.operations)
                with self._progress(phase, steps) as reached:
                    for done in self._scenarios(happenings):
                        reached(min(done, steps))
                        if self._is_over():
                            stream.stop()
            else:
                self._read(event)

    def _scenarios(self, happenings: Iterator[events.EngineEvent]) -> Iterator[int]:
        """Counts them to the end of the phase."""
        done = 0
        for event in happenings:
            self._read(event)
            if isinstance(event, events.PhaseFinished):
                return
            if isinstance(event, events.ScenarioFinished):
                yield (done := done + 1)

    def _read(self, event: events.EngineEvent) -> None:
        """Failed checks are not read here: the hooks record them while their campaigns are still as they were."""
        match event:
            case events.ScenarioFinished(recorder=recorder):
                for case_id, node in recorder.cases.items():
                    response = interaction.response if (interaction := recorder.interactions.get(case_id)) else None
                    self.report.links_followed += bool(node.transition and response and response.status_code < 300)
            case events.NonFatalError(value=HookExecutionError() as error):
                self._hook_failed(error)
            case events.NonFatalError(value=requests.RequestException() as error):
                self._lost(error)
            case events.NonFatalError():
                self._fuzzer.faults.add(event.label, event.info.title, event.info.format(bold=str))
            case events.FatalError():
                raise event.exception
            case events.Interrupted() if not self.report.stopped_early:
                raise KeyboardInterrupt
