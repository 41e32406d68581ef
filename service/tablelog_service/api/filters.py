"""The query parameters of the questions about history, and the way from a request to its runner."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.projections.filters import EventFilter
from tablelog_service.api.parameters import Number, Parameter, Word, Words
from tablelog_service.api.request import ApiRequest
from tablelog_service.history.runner import Runner

T = TypeVar("T")
MAX_LENGTH = 200


class _Short(Parameter):
    """Left empty, as a form sends it, it counts as not given."""

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "maxLength": MAX_LENGTH}

    def parse(self, written: str) -> str:
        if len(written) > MAX_LENGTH:
            raise self.fault(f"has {MAX_LENGTH} characters at most")
        return written.strip()


@dataclass(frozen=True)
class _Ids(Words):
    """Which there are depends on the game."""

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": {"type": "string"}}

    def parse(self, written: str) -> str:
        return written[:MAX_LENGTH]


TYPE = _Ids("type", "Only events of one of these types.")
SEAT = _Short("seat", "Only what this seat sent, by its id, as far as this viewer may know.")
CHARACTER = _Short("character", "Only what concerns this character, by its id.")
SESSION = Number("session", "Only this game session, by its `number`.")
SEARCH = _Short("q", 'Only events whose `text` contains each word or "phrase". Case and accents are ignored.')
FILTERS = (TYPE, SEAT, CHARACTER, SESSION, SEARCH)

TRACK = _Ids("track", "Only these tracks, by their ids.")
WHISPERS = Word("whispers", "Keep whispers in, or leave them out.", default="include", words=("include", "omit"))
TABLE_FORMAT = Word("format", "How to write it.", default="csv", words=("csv", "jsonl"))
FROM = Number("from", "The version that the patch applies to. Left out, the one before `to`.", lowest=1)
TO = Number("to", "The version that it leads to, which may be the earlier one. Left out, the newest.", lowest=1)


def filter_of(request: ApiRequest) -> EventFilter:
    types, seat, character, session, search = map(request.parameter, FILTERS)
    return EventFilter(tuple(types), seat, character, session, search or "")


async def ask(request: ApiRequest, state: Campaign[Any], question: Callable[..., T], *arguments: Any) -> T:
    """Calls `question(runner, *arguments)` on a thread, with a runner of what the caller knew at that state."""
    ruleset, campaign, backend = request.ruleset, request.path_params["id"], request.node.backend
    log = backend.log(ruleset, campaign)
    runner = Runner(ruleset, campaign, log, state, request.user.viewer, request.node.checkpoints)
    return await request.unless_gone(backend.questions.run(campaign, question, runner, *arguments))
