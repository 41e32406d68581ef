"""One JSON object a line, on standard error. No line holds a token, a body, a query or an exception's values."""

import logging
import sys
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PurePath

import msgspec
import structlog
from structlog.typing import EventDict, FilteringBoundLogger, Processor

_encoder = msgspec.json.Encoder()


def _locate_exception(_: object, __: str, line: EventDict) -> EventDict:
    """Turns `exc_info` into a type and a trace. The message is left out, since it can quote a hand of cards."""
    if raised := line.pop("exc_info", None):
        error = raised[1] if isinstance(raised, tuple) else raised
        frames = traceback.extract_tb(error.__traceback__)[-20:]
        line["error"] = type(error).__name__
        line["trace"] = [f"{'/'.join(PurePath(each.filename).parts[-3:])}:{each.lineno} {each.name}" for each in frames]
    return line


def _name_library(_: object, __: str, line: EventDict) -> EventDict:
    return {**line, "event": line["_record"].name, "message": line["event"].partition("\n")[0]}


_PROCESSORS: list[Processor] = [
    structlog.processors.TimeStamper("iso", key="time"),
    structlog.processors.add_log_level,
    _locate_exception,
]


def write_lines(lines: Sequence[Mapping[str, object]]) -> None:
    with suppress(OSError):  # A full disk must not also fail the request that is being logged.
        sys.stderr.write(_encoder.encode_lines(lines).decode())


class _StandardError:
    def info(self, **line: object) -> None:
        write_lines([line])

    warning = error = info


log: FilteringBoundLogger = structlog.wrap_logger(_StandardError(), _PROCESSORS).bind()


def capture_libraries() -> None:
    """Writes other libraries' warnings in the same form."""
    steps = [_name_library, structlog.stdlib.ProcessorFormatter.remove_processors_meta, *_PROCESSORS]
    steps.append(structlog.processors.JSONRenderer(separators=(",", ":")))
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=steps))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
