"""Makes an RFC 6902 patch from one value to another, without looking inside the parts that they share."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import NODEFAULT, UNSET, Meta, Raw, Struct, UnsetType
from msgspec.json import encode
from msgspec.structs import astuple, fields

from tablelog_domain.kernel.values import Value

_ARRAYS = (list, tuple)
_PLAIN = (str, int, type(None), *_ARRAYS)


class PatchOperation(Value, omit_defaults=True):
    """One step of a JSON Patch (RFC 6902)."""

    op: Literal["add", "remove", "replace"]
    """What to do."""
    path: str
    """Where, as a JSON Pointer (RFC 6901)."""
    value: Annotated[Any, Meta(description="The new value, of any type. `remove` has none.")] | UnsetType = UNSET


Patch = list[PatchOperation]


def diff(old: object, new: object, *, path: str = "") -> Patch:
    """The patch from the JSON of `old` to that of `new`. Each may be anything that msgspec encodes, `Raw` included."""
    return [] if _same(old, new) else _changes(old, new, path)


def _same(old: object, new: object) -> bool:
    """`==` passes over shared parts by itself. It takes `True` for `1`, though, and JSON does not."""
    return old is new or (old == new and (type(old) is str or encode(old) == encode(new)))


def _changes(old: Any, new: Any, path: str) -> Patch:
    if old.__class__ is new.__class__ and (pointers := _field_pointers(old.__class__)):
        return _in_structs(old, new, pointers, path)
    before, after = _opened(old), _opened(new)
    if isinstance(before, dict) and isinstance(after, dict):
        return _in_objects(before, after, path)
    if isinstance(before, _ARRAYS) and isinstance(after, _ARRAYS):
        return _in_arrays(before, after, path)
    return [] if _same(before, after) else [PatchOperation("replace", path, new)]


def _pointer(key: str) -> str:
    return "/" + key.replace("~", "~0").replace("/", "~1")


@cache
def _field_pointers(kind: type) -> tuple[str, ...]:
    """For a struct whose JSON is an object with the members that `_members` gives. Any other type has none."""
    if not issubclass(kind, Struct) or kind.__struct_config__.array_like:
        return ()
    if kind.__struct_config__.omit_defaults and any(field.default_factory is not NODEFAULT for field in fields(kind)):
        return ()
    return tuple(map(_pointer, kind.__struct_encode_fields__))


def _members(struct: Struct) -> Sequence[object]:
    """Its fields' values, with `UNSET` for those that its JSON leaves out."""
    values = astuple(struct)
    if not struct.__struct_config__.omit_defaults:
        return values
    defaults = (NODEFAULT,) * (len(values) - len(struct.__struct_defaults__)) + struct.__struct_defaults__
    return [UNSET if value is default else value for value, default in zip(values, defaults, strict=True)]


def _opened(value: object) -> object:
    """The outermost level as JSON has it. What is inside stays as it is, where it can."""
    if isinstance(value, _PLAIN) or (isinstance(value, dict) and all(type(key) is str for key in value)):
        return value
    return msgspec.json.decode(value if isinstance(value, Raw) else encode(value))


def _in_structs(old: Struct, new: Struct, pointers: tuple[str, ...], path: str) -> Patch:
    patch = []
    for pointer, before, after in zip(pointers, _members(old), _members(new), strict=True):
        if before is after or _same(before, after):
            continue
        if before is UNSET or after is UNSET:
            patch.append(PatchOperation("add" if before is UNSET else "remove", path + pointer, after))
        else:
            patch += _changes(before, after, path + pointer)
    return patch


def _in_objects(old: Mapping[str, object], new: Mapping[str, object], path: str) -> Patch:
    patch = [PatchOperation("remove", path + _pointer(key)) for key in old if key not in new]
    for key, value in new.items():
        if key not in old:
            patch.append(PatchOperation("add", path + _pointer(key), value))
        elif not _same(old[key], value):
            patch += _changes(old[key], value, path + _pointer(key))
    return patch


def _in_arrays(old: Sequence[object], new: Sequence[object], path: str) -> Patch:
    """Items are matched by their keys, wherever others were added or removed. It takes linear time."""
    patch, i, j = Patch(), 0, 0  # The patch so far turns old[:i] into new[:j].
    was_at = is_at = None
    while i < len(old) and j < len(new):
        before, after = old[i], new[j]
        if before is after or _same(before, after):
            pass
        elif (old_key := _key(before)) == (new_key := _key(after)):
            patch += _changes(before, after, f"{path}/{j}")
        else:
            was_at, is_at = was_at or _places(old), is_at or _places(new)
            to_add, to_remove = is_at.get(old_key, -1) - j, was_at.get(new_key, -1) - i
            if to_add < 0 and to_remove < 0:
                patch.append(PatchOperation("replace", f"{path}/{j}", after))
            elif to_remove < 0 or 0 < to_add <= to_remove:
                patch.append(PatchOperation("add", f"{path}/{j}", after))
                i -= 1
            else:
                patch.append(PatchOperation("remove", f"{path}/{j}"))
                j -= 1
        i, j = i + 1, j + 1
    patch += [PatchOperation("remove", f"{path}/{j}")] * (len(old) - i)
    return patch + [PatchOperation("add", f"{path}/{index}", new[index]) for index in range(j, len(new))]


def _key(item: Any) -> bytes:
    """A struct is known by its first field, which is mostly its id or its label. Anything else is its own key."""
    first = astuple(item)[0] if _field_pointers(item.__class__) else UNSET
    return encode(item if first is UNSET else first)


def _places(items: Sequence[object]) -> dict[bytes, int]:
    return {_key(item): index for index, item in enumerate(items)}
