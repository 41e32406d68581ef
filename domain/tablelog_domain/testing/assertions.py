"""Failures that say what differs, with or without pytest."""

from collections.abc import Iterable, Iterator
from textwrap import shorten
from typing import Any

import msgspec


class NothingToCheck(Exception):
    """The bots' games held nothing of what a check is about, so it proved nothing."""


class NotApplicable(NothingToCheck):
    """The game does without what a check is about."""


def require_some(found: object, otherwise: str) -> None:
    """Keeps a check from passing only because it met no case."""
    if not found:
        raise NothingToCheck(otherwise)


def assert_none(found: Iterable[object], what: str) -> None:
    listed = list(found)
    assert not listed, f"{what}: {', '.join(map(str, listed))}"


def assert_same(found: object, expected: object, what: str) -> None:
    """Names the first place in which they differ."""
    if found != expected:
        both = msgspec.to_builtins((found, expected), enc_hook=repr)
        path, one, other = next(_differences("", *both), ("", repr(found), repr(expected)))
        raise AssertionError(f"{what}: {path or 'it'} is {shorten(one, 400)}, and should be {shorten(other, 400)}")


def _differences(path: str, one: Any, other: Any) -> Iterator[tuple[str, str, str]]:
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if isinstance(one, dict) and isinstance(other, dict) and one.get("type") == other.get("type"):
        for key in one | other:
            if key in one and key in other:
                yield from _differences(f"{path}/{key}", one[key], other[key])
            else:
                here, there = (_json(side[key]) if key in side else "absent" for side in (one, other))
                yield f"{path}/{key}", here, there
    elif one != other:
        yield path, _json(one), _json(other)


def _json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
