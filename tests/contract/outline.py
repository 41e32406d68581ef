"""The contract boiled down to what a client depends on, a line for each field, and read back from that text.

A section is `request NAME`, `reply NAME` or, for a type that travels both ways, `both NAME`. Under it a line is
`field: shape | shape`, with `?` after a field that may be left out and ` = value` for its default. The items of a list
and the values of a map have lines of their own, as `field[]` and `field{}`, and a map's keys as `field keys{}`.
"""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, replace

REF = "#/components/schemas/"
HEADING = "# What clients may rely on. `make openapi` adds to it, and the tests fail if the contract breaks it.\n"
_DEFAULT = re.compile(r"Default: `([^`]*)`\.$")
_BOUNDS = {
    "string": ("minLength", "maxLength"),
    "integer": ("minimum", "maximum"),
    "array": ("minItems", "maxItems"),
    "object": ("minProperties", "maxProperties"),
}
_UNDERSTOOD = {
    *("$ref", "anyOf", "oneOf", "discriminator", "type", "enum", "const", "items", "pattern", "format", "properties"),
    *("required", "additionalProperties", "contentSchema", "contentMediaType", "title", "description", "examples"),
    "propertyNames",
    *(bound for bounds in _BOUNDS.values() for bound in bounds),
}


@dataclass(frozen=True)
class Field:
    shapes: tuple[str, ...]
    optional: bool = False
    default: str | None = None


@dataclass(frozen=True)
class Section:
    way: str
    fields: dict[str, Field]


def nodes(value):
    """Every object in a piece of JSON."""
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from nodes(inner)


def operations(document):
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path, operation


def resolved(document, node):
    if "$ref" not in node:
        return node
    _, _, kind, name = node["$ref"].split("/")
    return document["components"][kind][name]


def _one_of(kind, members):
    return f"{kind}({' '.join(sorted(members))})"


def _literal(value):
    return (
        value if isinstance(value, str) and re.fullmatch(r"[A-Za-z][\w.-]*|\d+[A-Za-z][\w-]*", value) else _text(value)
    )


def _text(value):
    return json.dumps(value).replace(" ", r"\u0020")


def _shapes(schema):
    if unknown := set(schema) - _UNDERSTOOD:
        raise ValueError(f"The outline would pass over {sorted(unknown)}. Teach it what breaks them.")
    if "$ref" in schema:
        return [schema["$ref"].removeprefix(REF)]
    if "anyOf" in schema:
        return [shape for member in schema["anyOf"] for shape in _shapes(member)]
    if "oneOf" in schema:
        return [_one_of("union", (shape for member in schema["oneOf"] for shape in _shapes(member)))]
    if "enum" in schema or "const" in schema:
        values = schema.get("enum", [schema.get("const")])
        return [_one_of("enum", (_literal(value) for value in values if value is not None))] + ["null"] * (
            None in values
        )
    kind = schema.get("type", "any")
    low, high = (schema.get(bound, "") for bound in _BOUNDS.get(kind, ("", "")))
    bounds = f"({low}..{high})" if (low, high) != ("", "") else ""
    return [schema.get("format", kind) + bounds + (f"~{_text(schema['pattern'])}" if "pattern" in schema else "")]


def _fields(name, schema, optional=False, description=""):
    default = _DEFAULT.search(description or schema.get("description", ""))
    yield name, Field(tuple(sorted(_shapes(schema))), optional, default and default[1])
    for member in schema.get("anyOf", [schema]):
        if "items" in member:
            yield from _fields(f"{name}[]", member["items"])
        if isinstance(member.get("additionalProperties"), dict):
            yield from _fields(f"{name}{{}}", member["additionalProperties"])
        if "propertyNames" in member:
            yield from _fields(f"{name} keys{{}}", {"type": "string"} | member["propertyNames"])
        if "contentSchema" in member:
            yield from _fields(f"{name} as JSON", member["contentSchema"])
        yield from _properties(member, f"{name}.")


def _properties(schema, prefix=""):
    for name, field in schema.get("properties", {}).items():
        yield from _fields(prefix + name, field, name not in schema.get("required", ()))


def _type(schema):
    shapes = _shapes(schema)
    if "enum" in schema:
        yield "values", Field(tuple(shapes))
    for tag, reference in schema.get("discriminator", {}).get("mapping", {}).items():
        yield tag, Field((reference.removeprefix(REF),), optional=True)
    yield from _properties(schema)


def _request(method, path, operation):
    yield "route", Field((f"{method} {path}",))
    schemes = [next(iter(way), "none") for way in operation["security"] or [{}]]
    yield "credentials", Field((_one_of("enum", schemes),))
    yield "callers", Field((_one_of("enum", operation["x-callers"]),))
    for parameter in operation["parameters"]:
        name, optional = f"{parameter['in']} {parameter['name']}", not parameter.get("required")
        yield from _fields(name, parameter["schema"], optional, parameter["description"])
    body = operation.get("requestBody", {})
    for media_type, content in body.get("content", {}).items():
        yield from _fields(media_type, content["schema"], not body["required"])


def _replies(document, operation):
    for status, response in operation["responses"].items():
        if int(status) < 400:
            for media_type, content in response.get("content", {}).items():
                yield from _fields(f"{status} {media_type}", content["schema"])
            for name, header in response["headers"].items():
                header = resolved(document, header)
                yield from _fields(f"{status} {name}", header["schema"], not header["required"])


def _reached(document, roots):
    names, pending = set(), list(roots)
    while pending:
        for node in nodes(pending.pop()):
            if isinstance(node.get("$ref"), str) and node["$ref"] not in names:
                names.add(node["$ref"])
                pending.append(resolved(document, node))
    return {name.removeprefix(REF) for name in names}


def _section(way, fields):
    """Bounds and patterns bind a sender, and are nothing to a reader."""
    if way == "reply":
        fields = ((key, replace(field, shapes=tuple(map(_unbounded, field.shapes)))) for key, field in fields)
    return Section(way, dict(fields))


def _unbounded(shape):
    return shape if shape.startswith(("enum(", "union(")) else re.split("[(~]", shape)[0]


def outline(document):
    sections, every = {}, list(operations(document))
    for method, path, operation in every:
        name = operation["operationId"]
        sections[name] = _section("request", _request(method, path, operation))
        sections[f"{name} answers"] = _section("reply", _replies(document, operation))
    sent = _reached(document, (operation.get("requestBody") for *_, operation in every))
    received = _reached(document, (operation["responses"] for *_, operation in every))
    for name, schema in document["components"]["schemas"].items():
        way = "reply" if name not in sent else "both" if name in received else "request"
        sections[name] = _section(way, _type(schema))
    for system in (tag["name"] for tag in document["tags"] if tag["name"] != "server"):
        codes = (code for code in document["x-error-codes"] if code.get("system", system) == system)
        sections[f"{system} errors"] = Section("reply", {code["code"]: Field((str(code["status"]),)) for code in codes})
    return sections


def as_text(sections, stored=""):
    """No line of `stored` is dropped: what has widened since keeps its earlier lines, above its newest."""
    lines, earlier = [HEADING], defaultdict(list)
    for way, name, key, field in _parsed(stored):
        earlier[name, key].append(field or way)
    for name, section in sorted(sections.items()):
        lines += [f"{way} {name}\n" for way in earlier[name, None] if way != section.way]
        lines.append(f"{section.way} {name}\n")
        for key, field in sorted(section.fields.items()):
            for each in (*(old for old in earlier[name, key] if old != field), field):
                default = "" if each.default is None else f" = {each.default}"
                lines.append(f" {key}{'?' * each.optional}: {' | '.join(each.shapes)}{default}\n")
    return "".join(lines)


def from_text(text):
    sections = {}
    for way, name, key, field in _parsed(text):
        if field:
            sections[name].fields[key] = field
        else:
            sections[name] = Section(way, {})
    return sections


def _parsed(text):
    """Each line with its section. A section's own line has no field."""
    way = name = None
    for line in text.splitlines():
        if line.startswith(" "):
            key, optional, shapes, default = re.fullmatch(r" (.+?)(\??): (.+?)(?: = (.+))?", line).groups()
            yield way, name, key, Field(tuple(shapes.split(" | ")), bool(optional), default)
        elif not line.startswith("#"):
            way, _, name = line.partition(" ")
            yield way, name, None, None
