"""Makes an RFC 6902 patch from one value to another, without looking inside the parts that they share."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Raw, Struct, UnsetType
from msgspec.json import encode
from msgspec.structs import astuple

from tablelog_domain.kernel.values import Value


class PatchOperation(Value, omit_defaults=True):
    """One step of a JSON Patch (RFC 6902)."""

    op: Literal["add", "remove", "replace"]
    """What to do."""
    path: str
    """Where, as a JSON Pointer (RFC 6901)."""
    value: Annotated[Any, Meta(description="The new value, of any type. `remove` has none.")] | UnsetType = UNSET


def diff(old: object, new: object, *, path: str = "") -> list[PatchOperation]:
    """The patch from the JSON of `old` to that of `new`. Each may be anything that msgspec encodes, `Raw` included."""
    return [] if _same(old, new) else list(_changes(old, new, path))


def _same(old: object, new: object) -> bool:
    """`==` passes over shared parts by itself. It takes `True` for `1`, though, and JSON does not."""
    return old is new or (old == new and encode(old) == encode(new))


def _changes(old: object, new: object, path: str) -> Iterator[PatchOperation]:
    before, after = _opened(old), _opened(new)
    if isinstance(before, dict) and isinstance(after, dict):
        yield from _in_objects(before, after, path)
    elif isinstance(before, list | tuple) and isinstance(after, list | tuple):
        yield from _in_arrays(before, after, path)
    elif not _same(before, after):
        yield PatchOperation("replace", path, new)


def _opened(value: object) -> object:
    """The outermost level as JSON has it. What is inside stays as it is, where it can."""
    if isinstance(value, str | int | list | tuple | None):
        return value
    if isinstance(value, dict) and all(type(key) is str for key in value):
        return value
    if isinstance(value, Struct) and not ((config := value.__struct_config__).omit_defaults or config.array_like):
        fields = zip(value.__struct_encode_fields__, astuple(value), strict=True)
        tag = {config.tag_field: config.tag} if config.tag_field else {}
        return tag | {name: field for name, field in fields if field is not UNSET}
    return msgspec.json.decode(value if isinstance(value, Raw) else encode(value))


def _in_objects(old: Mapping[str, object], new: Mapping[str, object], path: str) -> Iterator[PatchOperation]:
    def pointer(key: str) -> str:
        return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"

    yield from (PatchOperation("remove", pointer(key)) for key in old if key not in new)
    for key, value in new.items():
        if key not in old:
            yield PatchOperation("add", pointer(key), value)
        elif not _same(old[key], value):
            yield from _changes(old[key], value, pointer(key))


def _in_arrays(old: Sequence[object], new: Sequence[object], path: str) -> Iterator[PatchOperation]:
    """Items that both have are left alone, wherever others were added or removed. It takes linear time."""
    old_keys, new_keys = _keys(old, new)
    was_at, is_at = ({key: index for index, key in enumerate(keys)} for keys in (old_keys, new_keys))
    i = j = 0  # The patch so far has turned old[:i] into new[:j].
    while i < len(old) and j < len(new):
        if old_keys[i] == new_keys[j]:
            i, j = i + 1, j + 1
            continue
        to_add, to_remove = is_at.get(old_keys[i], -1) - j, was_at.get(new_keys[j], -1) - i
        if to_add < 0 and to_remove < 0:
            yield from _changes(old[i], new[j], f"{path}/{j}")
            i, j = i + 1, j + 1
        elif to_remove < 0 or 0 < to_add <= to_remove:
            yield PatchOperation("add", f"{path}/{j}", new[j])
            j += 1
        else:
            yield PatchOperation("remove", f"{path}/{j}")
            i += 1
    yield from (PatchOperation("remove", f"{path}/{j}") for _ in old[i:])
    yield from (PatchOperation("add", f"{path}/{index}", new[index]) for index in range(j, len(new)))


def _keys(old: Sequence[object], new: Sequence[object]) -> tuple[list[int | bytes], list[int | bytes]]:
    """What tells items apart: their JSON, or just their place where both have the same item there."""
    same = {index for index, (before, after) in enumerate(zip(old, new, strict=False)) if _same(before, after)}
    old_keys, new_keys = ([i if i in same else encode(item) for i, item in enumerate(items)] for items in (old, new))
    return old_keys, new_keys
