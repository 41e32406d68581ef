"""One run against one system: Schemathesis's own phases with all its checks, then deep play."""

from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

import requests
import schemathesis
from schemathesis.engine import events, from_schema

from tablelog_domain.kernel.common.sheets import importer_of
from tablelog_service.archive.format import MEDIA_TYPE
from tablelog_service.contract.schemas import prefix_of
from tests.contract.fuzz import webhooks
from tests.contract.fuzz.aim import Aim, name_of
from tests.contract.fuzz.deep_play import DeepPlay
from tests.contract.fuzz.report import Report
from tests.contract.fuzz.tables import Tables
from tests.contract.fuzz.watch import Watch
from tests.contract.moments import moments_of
from tests.contract.outline import operations
from tests.support.client import ok


@dataclass(frozen=True)
class Effort:
    examples: int = 6
    """Random requests for each operation, and scenarios of the stateful phase."""
    moments: int = 1
    """For each command type."""
    mutants: int = 2
    """At each moment."""
    moves: int = 0
    """Played after each accepted command."""
    archives: int = 2
    """Damaged ones to import."""
    boundaries: float = 0.1
    """The share of the boundary cases that is sent."""
    command_boundaries: bool = False
    """Whether the commands' are among them. A game has up to tens of thousands, which are slow even to generate."""

    @classmethod
    def of(cls, level):
        if not level:
            return cls()
        return cls(
            examples=20 * level,
            moments=level,
            mutants=8,
            moves=3,
            archives=20 * level,
            boundaries=1,
            command_boundaries=level > 1,
        )


@schemathesis.serializer(MEDIA_TYPE)
def _as_it_is(context, value):
    value = getattr(value, "data", value)
    return value if isinstance(value, bytes) else str(value).encode(errors="replace")


def _config(url, seed, effort):
    def accepts(*more):
        """On top of Schemathesis's own list."""
        statuses = ["2xx", "3xx", "401", "403", "404", "409", "429", *more]
        return {"positive_data_acceptance": {"expected-statuses": statuses}}

    return schemathesis.Config.from_dict(
        {
            "base-url": url,
            "seed": seed,
            "continue-on-failure": True,
            "suppress-health-check": ["all"],
            "max-stream-events": 1,
            "request-timeout": 60,
            "cache": {"enabled": False},
            "analysis": {"constants": {"enabled": False}},
            "checks": {"enabled": True},
            "generation": {
                "max-examples": effort.examples,
                "with-security-parameters": False,
                "database": "none",
                "no-shrink": True,
            },
            "phases": {"stateful": {"inference": {"algorithms": []}, "max-steps": 12}},
            "operations": [
                # No schema can say which version is the newest, or what a hash chain is.
                {
                    "include-path-regex": "/(commands|checks)$",
                    "checks": accepts("412"),
                    "phases": {"coverage": {"enabled": effort.command_boundaries}},
                },
                {"include-path-regex": r"\{id\}", "exclude-method": "GET", "checks": accepts("412")},
                {"include-path": "/v1/archives", "checks": accepts("422")},
                # Its one link leads to itself, and would take half of the scenarios.
                {"include-path": "/v1/campaigns", "phases": {"stateful": {"enabled": False}}},
                {"include-path-regex": "^/v1/webhooks", "phases": {"stateful": {"enabled": False}}},
            ],
        }
    )


class _SignedLater:
    """Tells Schemathesis that tokens are given, not guessed. `Aim` picks each as its request leaves."""

    def get(self, case, context):
        return True

    def set(self, case, data, context):
        pass


@contextmanager
def _aimed(aim):
    @schemathesis.hook  # This one can only be global.
    def before_call(context, case, kwargs):
        aim.before_call(case)

    try:
        yield
    finally:
        schemathesis.hooks.unregister(before_call)


def _thinned(share, report, random):
    def filter_case(context, case):
        is_boundary = case.meta.phase.name.value == "coverage"
        is_needed = name_of(case.operation.definition.raw, report.system) not in report.answered
        return not is_boundary or random.random() < share or (is_needed and case.meta.generation.mode.is_positive)

    return filter_case


def _run_engine(schema, watch, report):
    for event in from_schema(schema).execute():
        match event:
            case events.PhaseStarted():
                watch.phase = event.phase.name.value
            case events.ScenarioFinished():
                _read_scenario(event.recorder, report)
            case events.NonFatalError():
                report.fault(f"{event.label}: {event.info.title}", event.info.format(bold=str))
            case events.FatalError():
                raise event.exception
            case events.Interrupted():
                raise KeyboardInterrupt


def _read_scenario(recorder, report):
    for case_id, node in recorder.cases.items():
        response = (interaction := recorder.interactions.get(case_id)) and interaction.response
        report.links_followed += bool(node.transition and response and response.status_code < 300)
        for check in recorder.checks.get(case_id, ()):
            if found := check.failure_info:
                reply = f"{response.status_code} {response.content[:500]!r}" if response else ""
                detail = f"{found.failure.message}\n{found.code_sample[:2000]}\n{reply}"
                report.fault(f"{node.value.operation.label}: {found.failure.title}", detail)


def _play_deep(schema, tables, report, effort):
    with requests.Session() as session:
        deep_play = DeepPlay(schema, tables, report, session)
        deep_play.try_every_role()
        deep_play.try_sheets()
        for moments in moments_of(tables.ruleset).values():
            others = moments[1:]
            for moment in moments[:1] + tables.random.sample(others, min(len(others), effort.moments - 1)):
                deep_play.try_moment(moment, effort.mutants, effort.moves)
        for _ in range(effort.archives):
            deep_play.try_archive(effort.moves)


def fuzz(api, ruleset, effort, seed):
    with webhooks.OwnWebhooks(api) as own_webhooks:
        return _fuzz(api, own_webhooks, ruleset, effort, seed)


def _fuzz(api, own_webhooks, ruleset, effort, seed):
    document = ok(api.http.get(f"/v1/{ruleset.id}/openapi.json"))
    names = {name_of(operation, ruleset.id) for *_, operation in operations(document)}
    names -= set() if importer_of(ruleset) else {"get_sheet"}
    commands = document["components"]["schemas"][f"{prefix_of(ruleset)}Command"]["discriminator"]["mapping"]
    names -= set() if api.api_key else {"list_campaigns", "list_webhooks"}
    names -= set() if own_webhooks.are_allowed else webhooks.OPERATIONS
    report = Report(ruleset.id, names, set(commands))
    tables = Tables(api, ruleset, Random(f"{ruleset.id}:{seed}"))
    watch = Watch(document, tables, own_webhooks, report)

    schema = schemathesis.openapi.from_dict(document, config=_config(api.url, seed, effort))
    schema.auth(refresh_interval=None, retry_on=[])(_SignedLater)
    schema.hooks.register_hook_with_name(watch.after_call, "after_call")
    schema.hooks.register_hook_with_name(watch.filter_failure, "filter_failure")
    schema.hooks.register_hook_with_name(
        _thinned(effort.boundaries, report, Random(f"{seed}:{ruleset.id}")), "filter_case"
    )
    try:
        with _aimed(Aim(tables, own_webhooks, report)):
            _run_engine(schema, watch, report)
        watch.phase = "deep play"
        _play_deep(schema, tables, report, effort)
    finally:
        tables.clear()
    return report
