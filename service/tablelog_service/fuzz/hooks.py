"""Joins the fuzzer to Schemathesis, for `tablelog fuzz` and for a plain `schemathesis run` in a prepared folder."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import schemathesis
from requests import PreparedRequest
from schemathesis import AuthContext, HookContext, Response, SerializationContext
from schemathesis.core.failures import Failure
from schemathesis.openapi.checks import IgnoredAuth

from tablelog_service.archive.format import MEDIA_TYPE
from tablelog_service.fuzz import webhooks
from tablelog_service.fuzz.aim import Aim
from tablelog_service.fuzz.client import Api, Json, UnexpectedReply
from tablelog_service.fuzz.faults import Faults
from tablelog_service.fuzz.operations import AnyCase, definition_of, name_of
from tablelog_service.fuzz.report import Report
from tablelog_service.fuzz.tables import Tables
from tablelog_service.fuzz.watch import Watch
from tablelog_service.fuzz.webhooks import OwnWebhooks

CONFIG = files(__package__) / "schemathesis.toml"


@schemathesis.serializer(MEDIA_TYPE)
def _as_it_is(context: SerializationContext, value: Any) -> bytes:
    value = getattr(value, "data", value)
    return value if isinstance(value, bytes) else str(value).encode(errors="replace")


class SignedLater:
    """Tells Schemathesis that tokens are given, not guessed. `Aim` picks each as its request leaves."""

    def get(self, case: AnyCase, ctx: AuthContext) -> bool:
        return True

    def set(self, case: AnyCase, data: bool, ctx: AuthContext) -> None:
        pass


def new_report(system: str, document: Json, api: Api, own: OwnWebhooks) -> Report:
    every = [each for path in document["paths"].values() for each in path.values()]
    operations = {name_of(each): each for each in every if each["tags"][0] in (system, "server")}
    union = operations["send_command"]["requestBody"]["content"]["application/json"]["schema"]["$ref"]
    commands = document["components"]["schemas"][union.rpartition("/")[2]]["discriminator"]["mapping"]
    excused = {} if "import-character" in commands else {"get_sheet": "this game has no portable sheets"}
    if not own.are_allowed:
        excused |= dict.fromkeys(webhooks.OPERATIONS, "the server may not call a receiver on this machine")
    if not api.api_key:
        excused |= dict.fromkeys(("list_campaigns", "list_webhooks", *webhooks.OPERATIONS), "the server has no API key")
    return Report(system, set(operations), set(commands), excused)


class Fuzzer:
    """All that one thread needs to send requests to one system's campaigns, and to judge the replies."""

    def __init__(
        self, document: Json, tables: Tables, own: OwnWebhooks, report: Report, folder: Path, offers: float
    ) -> None:
        self.tables = tables
        self.report = report
        self.faults = Faults(tables, own, report, folder)
        self.watch = Watch(document, tables, own, report, self.faults)
        self._aim = Aim(tables, own, report, offers)

    def before_call(self, case: AnyCase) -> None:
        try:
            if case.meta is not None:  # Otherwise it was written by the fuzzer, and is aimed already.
                self._aim.before_call(case)
            self.faults.before_call(case)
        except UnexpectedReply as error:
            self.faults.in_setup(error)
            raise

    def judge(self, failure: Failure, case: AnyCase, response: Response) -> bool:
        if not self.watch.is_real(failure, case, response):
            return False
        name, title, request = name_of(definition_of(case)), failure.title, response.request
        if isinstance(failure, IgnoredAuth):
            request = request.copy()
            request.headers.pop("Authorization", None)
            self.faults.add(name, title, failure.message, request)
            return True
        if response.status_code >= 500 and name == "send_command" and isinstance(case.body, dict):
            title += f" in {case.body.get('type')}"
        self.faults.in_reply(name, title, response, failure.message[:1_500])
        return True


@contextmanager
def hooked(fuzzer_for: Callable[[AnyCase], Fuzzer]) -> Iterator[None]:
    """The hooks are global, as `before_call` can be nothing else."""

    def before_call(context: HookContext, case: AnyCase, kwargs: dict[str, Any]) -> None:
        fuzzer_for(case).before_call(case)

    def after_call(context: HookContext, case: AnyCase, response: Response) -> None:
        fuzzer_for(case).watch.after_call(case, response)

    def after_network_error(context: HookContext, case: AnyCase, request: PreparedRequest) -> None:
        detail = "The connection broke, or the reply did not come in time."
        fuzzer_for(case).faults.add(name_of(definition_of(case)), "no reply", detail, request)

    def filter_failure(context: HookContext, failure: Failure, case: AnyCase, response: Response) -> bool:
        return fuzzer_for(case).judge(failure, case, response)

    hooks: tuple[Callable[..., Any], ...] = (before_call, after_call, after_network_error, filter_failure)
    for hook in hooks:
        schemathesis.hook(hook)
    try:
        yield
    finally:
        for hook in hooks:
            schemathesis.hooks.unregister(hook)
