"""Times and users' text, in the form that both databases can hold."""

from datetime import UTC, datetime, timedelta

import msgspec

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def microseconds(time: datetime) -> int:
    return (time - _EPOCH) // _MICROSECOND


def from_now(wait: timedelta = timedelta()) -> int:
    return microseconds(datetime.now(UTC) + wait)


def time_of(stored: int) -> datetime:
    return _EPOCH + stored * _MICROSECOND


def as_json(value: object) -> str:
    """Text is stored so too, because PostgreSQL's text cannot hold NUL."""
    return msgspec.json.encode(value).decode()


def text_of(stored: str | None) -> str | None:
    return None if stored is None else msgspec.json.decode(stored, type=str)
