"""Finds the characters that a value mentions: its fields of the type `CharacterId`, however deep they lie."""

from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from tablelog_domain.kernel.values import CharacterId, Value

Finder = Callable[[Any], list[str]]
_MARK = get_args(CharacterId)[-1]


def characters_in(value: object) -> list[str]:
    if not isinstance(value, Value):
        return []
    return [found for field, find in _finders(type(value)) for found in find(getattr(value, field))]


@cache
def _finders(kind: type[Value]) -> list[tuple[str, Finder]]:
    hints = get_type_hints(kind, include_extras=True)
    return [(field, find) for field in kind.__struct_fields__ if (find := _finder(hints[field]))]


def _finder(hint: Any) -> Finder | None:
    """None if the type can hold no character. A finder passes over values of other types, as a union needs."""
    origin, arguments = get_origin(hint) or hint, get_args(hint)
    if origin is Annotated:
        return _itself if _MARK in arguments[1:] else _finder(arguments[0])
    if isinstance(origin, type) and issubclass(origin, Value):
        return characters_in
    finders = [_finder(argument) for argument in arguments if argument is not ...]
    if not any(finders):
        return None
    if origin in (Union, UnionType):
        members = list(dict.fromkeys(filter(None, finders)))
        return lambda value: [found for find in members for found in find(value)]
    if origin is dict:
        return lambda value: _in_each(finders, value.items()) if isinstance(value, dict) else []
    if origin is tuple and ... not in arguments:
        return lambda value: _in_each(finders, [value]) if isinstance(value, tuple) else []
    return lambda value: _in_each(finders, zip(value)) if isinstance(value, tuple | list) else []


def _itself(value: object) -> list[str]:
    return [value] if isinstance(value, str) else []


def _in_each(finders: list[Finder | None], rows: Any) -> list[str]:
    return [found for row in rows for find, item in zip(finders, row, strict=False) if find for found in find(item)]
