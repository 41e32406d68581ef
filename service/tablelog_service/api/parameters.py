"""Query parameters and headers: how each is read, and how the contract describes it."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from tablelog_domain.kernel.prose import listed
from tablelog_domain.kernel.refusals import Fault
from tablelog_domain.kernel.values import MAX_VERSION
from tablelog_service.api.request import ApiRequest
from tablelog_service.problems import InvalidRequest

MAX_KEY_LENGTH = 255
_HASH = "[0-9a-f]{64}"
_DIGITS = re.compile(r"[0-9]{1,12}")


@dataclass(frozen=True)
class Parameter:
    """Any text."""

    name: str
    description: str
    default: Any = None

    def schema(self) -> dict[str, Any]:
        return {"type": "string"}

    def read(self, written: list[str]) -> Any:
        if len(set(written)) > 1:
            raise self.fault("is given twice")
        return self.parse(written[0]) if written else self.default

    def parse(self, written: str) -> Any:
        return written

    def fault(self, detail: str) -> InvalidRequest:
        detail = f"The parameter {self.name} {detail}."
        return InvalidRequest(detail, [Fault(f"/{self.name}", detail)])


@dataclass(frozen=True)
class Number(Parameter):
    lowest: int = 0
    highest: int = MAX_VERSION

    def schema(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": self.lowest, "maximum": self.highest}

    def parse(self, written: str) -> int:
        if _DIGITS.fullmatch(written) and self.lowest <= int(written) <= self.highest:
            return int(written)
        raise self.fault(f"must be a whole number from {self.lowest} to {self.highest:,}")


@dataclass(frozen=True)
class Word(Parameter):
    words: tuple[str, ...] = ()

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "enum": list(self.words)}

    def parse(self, written: str) -> str:
        if written not in self.words:
            raise self.fault(f"takes {listed(self.words, 'or')}")
        return written


@dataclass(frozen=True)
class Words(Word):
    """A list, with commas or by repeating the parameter."""

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": super().schema()}

    def read(self, written: list[str]) -> list[str]:
        return [self.parse(word.strip()) for words in written for word in words.split(",") if word.strip()]


class Flag(Parameter):
    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}

    def parse(self, written: str) -> bool:
        if written.lower() not in ("true", "false"):  # Python's `requests` writes True.
            raise self.fault("takes true or false")
        return written.lower() == "true"


class Time(Parameter):
    def schema(self) -> dict[str, Any]:
        return {"type": "string", "format": "date-time"}

    def parse(self, written: str) -> Any:
        try:
            # A plus that was not escaped arrives as a space.
            return msgspec.convert(re.sub(r" (?=\d\d:\d\d$)", "+", written), Annotated[datetime, Meta(tz=True)])
        except msgspec.ValidationError:
            raise self.fault("must be a time with its zone, such as 2030-01-31T18:00:00Z") from None


class _Hash(Parameter):
    def schema(self) -> dict[str, Any]:
        return {"type": "string", "pattern": f"^{_HASH}$"}

    def parse(self, written: str) -> str:
        if not re.fullmatch(_HASH, written):
            raise self.fault("must be the `hash` of a view or an entry")
        return written


class _EventId(Number):
    def schema(self) -> dict[str, Any]:
        with_hash = {"type": "string", "pattern": f"^[0-9]{{1,9}}-{_HASH}$"}
        return {"anyOf": [super().schema(), {"type": "string", "maxLength": 0}, with_hash]}

    def parse(self, written: str) -> Any:
        """The version, and its hash if the id holds one."""
        with_hash = re.fullmatch(f"(.*)-({_HASH})", written)
        return (super().parse(with_hash[1]), with_hash[2]) if with_hash else (super().parse(written), None)


class _Key(Parameter):
    def schema(self) -> dict[str, Any]:
        return {"type": "string", "maxLength": MAX_KEY_LENGTH}


async def refuse_unknown_parameters(request: ApiRequest) -> None:
    """Only for a caller who asks: caches and proxies add parameters of their own."""
    if request.prefers("handling", "strict"):
        known = [parameter.name for parameter in request.operation.query]
        for name in request.query_params:
            if name not in known and name != "token":
                raise Parameter(name[:100], "").fault(f"is unknown. This route takes {listed(known, 'and') or 'none'}")


AT = Number("at", "Show the campaign as it was at this version.", lowest=1)
AFTER = Number("after", "Only versions above this one.", default=0)
HASH = _Hash("hash", "The `hash` of version `after`. If the log has another there, as after a restore, 409.")
BEFORE = Number("before", "Only versions below this one, and of those the newest: for paging backwards.")
LIMIT = Number("limit", "The most to return.", default=100, lowest=1, highest=1_000)
WAIT = Number("wait", "If there is nothing yet, wait this many seconds for an entry.", default=0, highest=60)
INCLUDE = Words("include", "What to send along with the entry.", words=("view", "actions", "table"))
STREAM_INCLUDE = Words(
    "include",
    "What to send along with the entry. `changes` sends the view and the actions once, and then patches of them.",
    words=(*INCLUDE.words, "changes"),
)
FORMAT = Word("format", "How to write it.", default="markdown", words=("markdown", "html", "json"))
UNDONE = Word("undone", "Leave undone play out, or strike it through.", default="omit", words=("omit", "strike"))
AFTER_ID = Parameter("after", "The `next` of the page before.", default="")

LAST_EVENT_ID = _EventId("Last-Event-ID", "The last `id` received. Unless it is empty, it outranks `after`.")
IF_NONE_MATCH = Parameter(
    "If-None-Match", 'A version in quotes, such as `"41"`, or its hash. If it is the one to show, 304.'
)
IF_MATCH = Parameter("If-Match", 'A version in quotes, such as `"41"`, or its hash. Unless it is the newest, 412.')
IDEMPOTENCY_KEY = _Key(
    "Idempotency-Key", "Makes a retry safe. A seat's repeated key gives the first entry again, and appends nothing."
)
TOKEN_KEY = _Key(
    "Idempotency-Key",
    "Makes a retry safe. For ten minutes the same caller, key and body get the first reply again, tokens and all. "
    "Use a random key, such as a UUID. With no token or API key, one under 20 characters is passed over.",
)
PREFER = Parameter(
    "Prefer",
    "`handling=strict` makes an unknown query parameter a 422. `etag=hash` makes an `ETag` the version's hash.",
)
