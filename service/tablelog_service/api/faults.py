"""Finds every slip that a person can make in a form, such as a blank name, and tells it in their words."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import inspect as types

from tablelog_domain.kernel.prose import capitalised
from tablelog_domain.kernel.refusals import Fault
from tablelog_domain.kernel.values import NOT_BLANK

REQUIRED = "This field is required."


def alternatives(kind: types.Type) -> list[types.Type]:
    if isinstance(kind, types.Metadata):
        return alternatives(kind.type)
    if isinstance(kind, types.UnionType):
        return [each for member in kind.types for each in alternatives(member)]
    return [kind]


def place_of(pointer: str) -> str:
    """`/seats/2/name` is "Seats 3, name"."""
    steps = pointer.removeprefix("/sheet/").strip("/").replace("_", " ").split("/")
    words = "".join(f" {int(step) + 1}" if step.isdecimal() else f", {step}" for step in steps)
    return capitalised(words.lstrip(", "))


def slips(value: Any, kind: types.Type, pointer: str = "") -> Iterator[Fault]:
    """In the order of the fields. What only a program gets wrong, such as a value's type, is left to msgspec."""
    options = alternatives(kind)
    if value is None and pointer and not any(isinstance(each, types.NoneType | types.AnyType) for each in options):
        yield Fault(pointer, REQUIRED)
    for option in options:
        match option, value:
            case types.StructType(fields=fields, tag_field=tag_field, tag=tag), dict():
                for field in fields if tag_field is None or value.get(tag_field) == tag else ():
                    if field.encode_name in value:
                        yield from slips(value[field.encode_name], field.type, f"{pointer}/{field.encode_name}")
                    elif field.required:
                        yield Fault(f"{pointer}/{field.encode_name}", REQUIRED)
            case types.CollectionType(item, min_length=least, max_length=most), list():
                if least is not None and len(value) < least:
                    yield Fault(pointer, f"Give at least {least}.")
                if most is not None and len(value) > most:
                    yield Fault(pointer, f"There are {len(value):,} of these, and {most:,} is the most.")
                for index, each in enumerate(value[:most]):
                    yield from slips(each, item, f"{pointer}/{index}")
            case _ if detail := _slip(value, option):
                yield Fault(pointer, detail)


def _slip(value: Any, kind: types.Type) -> str | None:
    match kind, value:
        case types.StrType(min_length=least, max_length=most, pattern=pattern), str():
            if (least and not value) or (pattern == NOT_BLANK and not re.search(pattern, value)):
                return "This cannot be blank."
            if most is not None and len(value) > most:
                return f"This has {len(value):,} characters, and {most:,} is the most."
        case types.IntType(ge=int(low), le=int(high)), int() | float():
            if isinstance(value, float) or not low <= value <= high:
                return f"Give a whole number from {low:,} to {high:,}."
    return None
