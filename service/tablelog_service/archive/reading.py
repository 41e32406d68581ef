"""Reads an archive, however an editor or a tool saved it again. This is all the leniency there is.

`ObjectReader` takes byte-order marks, UTF-16 and UTF-32, any line ends, blank lines, indentation, one enclosing array,
and gzip. `canonical_text` undoes other time zones and decomposed accents, where the entry's hash confirms it.
"""

import gzip
import io
import json
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from decimal import Decimal
from typing import IO, Any

import msgspec

from tablelog_domain.kernel.engine.entry import canonical, is_linked
from tablelog_service.problems import BrokenArchive

MAX_OBJECT_CHARACTERS = 16 * 2**20
MAX_SAFE_INTEGER = 2**53 - 1
_READ = 2**18
_BETWEEN = re.compile(r"[\s,\[\]\x1a\x1e\ufeff]*")
_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)", re.ASCII)


def broken(line: int, cause: str) -> BrokenArchive:
    return BrokenArchive(f"Line {line}: {cause}.")


def _whole_number(written: str) -> int:
    """Some tools write 7 as 7.0. An archive has no other fractions."""
    number = Decimal(written)
    if not number.is_finite() or number.copy_abs() > MAX_SAFE_INTEGER or number != number.to_integral_value():
        raise ValueError(f"{written[:30]} is not a whole number")
    return int(number)


def _integer(written: str) -> int:
    if abs(number := int(written)) > MAX_SAFE_INTEGER:
        raise ValueError(f"{written[:30]} is too large")
    return number


_decode = json.JSONDecoder(parse_int=_integer, parse_float=_whole_number, parse_constant=_whole_number).raw_decode


def _as_text(file: IO[bytes]) -> io.TextIOWrapper:
    file.seek(0)
    zipped = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    source: Any = gzip.GzipFile(fileobj=file, mode="rb") if zipped else file
    encoding = json.detect_encoding(source.read(4))
    source.seek(0)
    # A byte that is not text becomes a lone surrogate, which is refused with its line when its entry is encoded.
    return io.TextIOWrapper(source, encoding, errors="surrogateescape" if "8" in encoding else "replace")


class ObjectReader:
    def __init__(self, file: IO[bytes], most_characters: int) -> None:
        self._file = file
        self._left = most_characters
        self._source: io.TextIOWrapper | None = None
        self._text = ""
        self._at = 0
        self.line = 1

    def __iter__(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each object, with the line that it starts on."""
        while self._find_next():
            line, (value, end) = self.line, self._object()
            self._move_to(end)
            yield line, value

    def _find_next(self) -> bool:
        while True:
            gap = _BETWEEN.match(self._text, self._at)
            self._move_to(gap.end() if gap else self._at)
            if self._at < len(self._text):
                return True
            if not self._read_more():
                return False

    def _object(self) -> tuple[dict[str, Any], int]:
        if self._text[self._at] != "{":
            raise broken(self.line, "this is not a JSON object")
        while True:
            try:
                return _decode(self._text, self._at)
            except json.JSONDecodeError as error:
                # A fault with a whole line after it is real. Any other may be only where the last read stopped.
                settled = "\n" in self._text[error.pos :].rstrip() and not error.msg.startswith("Unterminated")
                if len(self._text) - self._at > MAX_OBJECT_CHARACTERS:
                    raise broken(self.line, "this is longer than any entry") from None
                if settled:
                    raise broken(self.line, f"this is not JSON ({error.msg.removesuffix(' at').lower()})") from None
                if not self._read_more():
                    raise broken(self.line, "this is not JSON, or the file is cut off in the middle of it") from None
            except (ValueError, ArithmeticError) as error:
                raise broken(self.line, f"it holds a number that no entry can ({str(error)[:60]})") from None
            except RecursionError:
                raise broken(self.line, "it is nested too deeply") from None

    def _move_to(self, position: int) -> None:
        self.line += self._text.count("\n", self._at, position)
        self._at = position

    def _read_more(self) -> bool:
        try:
            self._source = self._source or _as_text(self._file)
            more = self._source.read(max(_READ, len(self._text) - self._at))
        except (gzip.BadGzipFile, EOFError, zlib.error, UnicodeError):
            raise broken(self.line, "the file is damaged or cut off at or after this line") from None
        self._left -= len(more)
        if self._left < 0:
            raise broken(self.line, "the archive is larger than a campaign may be")
        self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def release(self) -> None:
        """The file is the caller's, and must not be closed with the reader."""
        if self._source:
            self._source.detach()


def _in_utc(text: str) -> str:
    """PowerShell and .NET read a time as a date, and write it again in the local zone."""
    try:
        return str(msgspec.to_builtins(datetime.fromisoformat(text).astimezone(UTC))) if _TIME.fullmatch(text) else text
    except (ValueError, OverflowError):
        return text


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _each_string(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _each_string(inner, change) for key, inner in value.items()}
    if isinstance(value, list):
        return [_each_string(inner, change) for inner in value]
    return change(value) if isinstance(value, str) else value


def canonical_text(entry: dict[str, Any], previous_hash: str) -> bytes:
    """The entry's canonical text: in a spelling that matches its hash if there is one, else as it stands."""
    text, claimed = canonical(entry), str(entry.get("hash"))
    if is_linked(text, claimed, previous_hash):
        return text
    changes = (_in_utc, _composed, lambda string: _composed(_in_utc(string)))
    normalized = (canonical(_each_string(entry, change)) for change in changes)
    return next((other for other in normalized if is_linked(other, claimed, previous_hash)), text)
