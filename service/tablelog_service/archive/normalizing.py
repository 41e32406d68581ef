"""Undoes what tools do to strings without changing their meaning. The entry's hash says whether that gave it back."""

import re
import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import msgspec

from tablelog_domain.kernel.engine.entry import canonical, is_linked

_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)", re.ASCII)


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
