"""How one outline of the contract would break a client that was written against another."""

import re
from math import inf

_SHAPE = re.compile(r"([^(~]+)(?:\((.*?)\))?(~.*)?")
_SETS = ("enum", "union")


def _parts(shape):
    kind, inside, form = _SHAPE.fullmatch(shape).groups()
    return kind, inside or "", form or ""


def _bounds(kind, inside):
    low, _, high = inside.partition("..")
    return int(low) if low else -inf if kind == "integer" else 0, int(high) if high else inf


def _kinds(field):
    """What a reader must be ready for. A set may gain members, but not of another JSON type."""
    kinds = set()
    for kind, inside, _ in map(_parts, field.shapes):
        if kind == "enum":
            kinds |= {"integer enum" if re.fullmatch(r"-?\d+", value) else "enum" for value in inside.split()}
        else:
            kinds.add(kind)
    return kinds


def _members(field):
    return {member for kind, inside, _ in map(_parts, field.shapes) if kind in _SETS for member in inside.split()}


def _still_takes(shape, new):
    kind, inside, form = _parts(shape)
    low, high = _bounds(kind, inside)
    for new_kind, new_inside, new_form in map(_parts, new.shapes):
        if new_kind == kind and new_form in (form, ""):
            new_low, new_high = _bounds(kind, new_inside)
            if new_low <= low and high <= new_high:
                return True
    return False


def _as_request(old, new):
    if old.optional and not new.optional:
        yield "is now required"
    if old.default is not None and old.default != new.default:
        yield f"no longer defaults to {old.default}"
    for shape in old.shapes:
        if _parts(shape)[0] not in _SETS and not _still_takes(shape, new):
            yield f"took {shape}, and now takes {' | '.join(new.shapes)}"


def _as_reply(old, new):
    if _kinds(new) - _kinds(old) or _kinds(old) - _kinds(new) - {"null"}:
        yield f"was {' | '.join(old.shapes)}, and is now {' | '.join(new.shapes)}"


def _in_field(way, old, new):
    if lost := _members(old) - _members(new):
        yield f"lost {', '.join(sorted(lost))}"
    if way != "reply":
        yield from _as_request(old, new)
    if way != "request":
        yield from _as_reply(old, new)
    # In a type that is also sent, "optional" is for the sender: the server writes out every field.
    if way == "reply" and new.optional and not old.optional:
        yield "may now be missing"


def _is_inner(key):
    """Whether a line describes part of another field, and so is new only if that one is new or has widened."""
    return key.endswith(("[]", "{}"))


def _is_alternative(key, old):
    """Whether it is one more media type for a body that was sent already."""
    return "/" in key and any("/" in earlier for earlier in old.fields)


def breaks(baseline, current):
    found = []
    for name, old in baseline.items():
        if name not in current:
            found.append(f"{name} is gone")
            continue
        new = current[name]
        for key, field in old.fields.items():
            faults = _in_field(old.way, field, new.fields[key]) if key in new.fields else ["is gone"]
            found += [f"{name}: {key} {fault}" for fault in dict.fromkeys(faults)]
        if old.way != "reply":
            added = (key for key, field in new.fields.items() if key not in old.fields and not field.optional)
            found += [
                f"{name}: {key} is new and required"
                for key in added
                if not (_is_inner(key) or _is_alternative(key, old))
            ]
    return found
