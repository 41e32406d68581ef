"""Changes one part of a command to any other value that its schema allows."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

import msgspec
from msgspec import inspect as types

from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.values import updated

ODD_TEXTS = ("x", "nobody-9", "Ünï ♥ \u0000 <b>")


def any_value(info: types.Type, random: Random, words: Sequence[str]) -> Any:
    """A JSON value of a type. Strings are mostly `words`: the ids and names in play."""
    match info:
        case types.Metadata(inner):
            return any_value(inner, random, words)
        case types.UnionType(members):
            return any_value(random.choice(members), random, words)
        case types.NoneType():
            return None
        case types.BoolType():
            return random.random() < 0.5
        case types.LiteralType(values):
            return random.choice(values)
        case types.IntType(ge=int(low), le=int(high)):
            return random.choice((low, high, random.randint(low, min(high, low + 8)), random.randint(low, high)))
        case types.StrType():
            return random.choice(words if random.random() < 0.9 else ODD_TEXTS)
        case types.CollectionType(item, least, int(most)):
            return [
                any_value(item, random, words) for _ in range(random.randint(least or 0, min(most, (least or 0) + 3)))
            ]
        case types.TupleType(items):
            return [any_value(item, random, words) for item in items]
        case types.StructType(fields=fields, tag=tag, tag_field=tag_field):
            chosen = [field for field in fields if field.required or random.random() < 0.5]
            body = {field.encode_name: any_value(field.type, random, words) for field in chosen}
            return body | ({tag_field: tag} if tag else {})
    if isinstance(info, types.DateTimeType):
        return random.choice(("0001-01-01T00:00:00+14:00", "2030-01-02T12:00:00+01:00", "9999-12-31T23:59:59-12:00"))
    raise TypeError(f"no values for {info}: is it bounded?")


def _changed(value: Any, info: types.Type, random: Random, words: Sequence[str]) -> Any:
    while isinstance(info, types.Metadata):
        info = info.type
    if isinstance(info, types.StructType) and info.fields:
        field = random.choice(info.fields)
        return value | {field.encode_name: _changed(value.get(field.encode_name), field.type, random, words)}
    if isinstance(info, types.CollectionType) and value and random.random() < 0.7:
        index = random.randrange(len(value))
        item = random.choice(value) if random.random() < 0.2 else _changed(value[index], info.item_type, random, words)
        return [*value[:index], item, *value[index + 1 :]]
    return any_value(info, random, words)


_type_info = cache(types.type_info)


def mutated(command: Command, random: Random, words: Sequence[str]) -> Command:
    kind: Any = type(command)
    body = _changed(msgspec.json.decode(msgspec.json.encode(command)), _type_info(kind), random, words)
    try:
        return msgspec.convert(body, type(command))
    except msgspec.ValidationError:
        return command


def aimed_at(command: Command, prompt: str) -> Command:
    return updated(command, prompt=prompt) if getattr(command, "prompt", None) else command
