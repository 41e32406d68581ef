"""Digests a view over only the fields that the release had.

A shape is JSON: `"plain"` for a value with no object inside it, or one of `{"list": shape}`, `{"union": [shape]}`,
`{"scalar": name}` and `{"fields": {name: shape}, "tag_field": ..., "tag": ...}`.
"""

import zlib
from functools import reduce
from operator import or_

import msgspec
from msgspec import inspect as types

PLAIN = "plain"
SCALARS = {"str": str, "int": int, "bool": bool, "NoneType": type(None)}
# docs/compatibility.md lets a label's wording change. The field must still be there, and hold text.
SENTENCES = ("label",)


def shape_of(info):
    """The shape of a type, from `msgspec.inspect.type_info`."""
    match info:
        case types.Metadata(inner):
            return shape_of(inner)
        case types.StructType(fields=fields, tag=tag, tag_field=tag_field):
            shapes = {field.encode_name: shape_of(field.type) for field in fields}
            return {"fields": shapes, "tag_field": tag_field, "tag": tag}
        case types.CollectionType(item) if shape_of(item) != PLAIN:
            return {"list": shape_of(item)}
        case types.UnionType(members) if any(shape_of(member) != PLAIN for member in members):
            return {"union": [_scalar(m) if shape_of(m) == PLAIN else shape_of(m) for m in members]}
    return PLAIN


def _scalar(info):
    match info:
        case types.Metadata(inner):
            return _scalar(inner)
        case types.LiteralType(values):
            return {"scalar": type(values[0]).__name__}
    names = {types.StrType: "str", types.IntType: "int", types.BoolType: "bool", types.NoneType: "NoneType"}
    return {"scalar": names[type(info)]}


def _blank_sentences(struct):
    for name in SENTENCES:
        if hasattr(struct, name):
            setattr(struct, name, "")


def _type_of(shape):
    match shape:
        case {"fields": fields, "tag_field": tag_field, "tag": tag}:
            typed = [(name, str if name in SENTENCES else _type_of(inner)) for name, inner in fields.items()]
            hooks = {"__post_init__": _blank_sentences} if fields.keys() & SENTENCES else {}
            return msgspec.defstruct("Released", typed, tag_field=tag_field, tag=tag, namespace=hooks, gc=False)
        case {"list": item}:
            return list[_type_of(item)]
        case {"union": members}:
            return reduce(or_, map(_type_of, members))
        case {"scalar": name}:
            return SCALARS[name]
    return msgspec.Raw


class ReleasedFields:
    """Cuts values down to a shape. A field added since is dropped; a missing one raises `msgspec.ValidationError`."""

    def __init__(self, shape):
        self._decoder = msgspec.json.Decoder(_type_of(shape))

    def json(self, value):
        return msgspec.json.encode(self._decoder.decode(msgspec.json.encode(value)))

    def digest(self, value):
        return f"{zlib.crc32(self.json(value)):08x}"
