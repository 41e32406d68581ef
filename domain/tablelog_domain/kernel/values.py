"""The immutable base of everything, and the bounded types that commands are made of."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, TypeVar, dataclass_transform

import msgspec
from msgspec import Meta
from msgspec.structs import replace

K = TypeVar("K")
V = TypeVar("V")


@dataclass_transform(frozen_default=True)
class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """An immutable value. Values never form cycles, so the garbage collector need not track them."""


MAX_NAME = 100
MAX_PHRASE = 300
MAX_TEXT = 8_000
MAX_VERSION = 2**31 - 1
NOT_BLANK = r"[^ \t\r\n]"

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME, pattern=NOT_BLANK, description="A name, as plain text.")]
Phrase = Annotated[str, Meta(min_length=1, max_length=MAX_PHRASE, pattern=NOT_BLANK, description="A few words.")]
Text = Annotated[str, Meta(min_length=1, max_length=MAX_TEXT, description="Plain text, kept exactly as sent.")]
Note = Annotated[str, Meta(max_length=MAX_TEXT, description="Plain text, which may be empty.")]
Id = Annotated[str, Meta(min_length=1, max_length=64)]
SeatId = Annotated[Id, Meta(description="A seat's id.")]
CharacterId = Annotated[Id, Meta(description="A character's id.")]
PromptId = Annotated[Id, Meta(description="A prompt's id, as in `table.waiting_on`.")]
Version = Annotated[int, Meta(ge=1, le=MAX_VERSION, description="A version of the campaign: an entry's number.")]


def kebab(class_name: str) -> str:
    """`CardPlayed` is `card-played`. It is the `type` of a command or an event that states no `tag`."""
    return re.sub(r"(?<!^)(?=[A-Z])", "-", class_name.rpartition(".")[2]).lower()


def type_of(message: type[msgspec.Struct] | msgspec.Struct) -> str:
    return str(message.__struct_config__.tag)


def put(mapping: Mapping[K, V], key: K, value: V) -> dict[K, V]:
    return {**mapping, key: value}


def updated(value: V, **changes: object) -> V:
    """`msgspec.structs.replace`, for a value that is known only by a protocol."""
    assert isinstance(value, Value)
    return replace(value, **changes)


def without(mapping: Mapping[K, V], *keys: K) -> dict[K, V]:
    left = dict(mapping)
    for key in keys:
        left.pop(key, None)
    return left


def minus(items: Iterable[V], *gone: V) -> tuple[V, ...]:
    left = list(items)
    for item in gone:
        while item in left:
            left.remove(item)
    return tuple(left)


def distinct(items: Iterable[V]) -> tuple[V, ...]:
    return tuple(dict.fromkeys(items))
