"""JSON Schemas for the contract: msgspec's, with stable names, the source's docstrings, and each system's own types."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect as types

from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.common.sheets import PortableSheet, sheet_type_of
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.events import Event
from tablelog_domain.kernel.house_rules import HouseRules
from tablelog_domain.kernel.ruleset import GameView, Ruleset
from tablelog_domain.kernel.table.base import CampaignCreated
from tablelog_domain.kernel.values import type_of
from tablelog_service.api.operations import Catalog
from tablelog_service.contract.docstrings import class_doc, field_doc, reachable, struct_of
from tablelog_service.contract.enums import Alias, aliases_in

Schema = dict[str, Any]
REF = "#/components/schemas/"
_PLACEHOLDERS = (Command, Event, GameView, HouseRules, Catalog, PortableSheet)
_OUR_PACKAGES = ("tablelog_domain.", "tablelog_service.")
_SHARED_PACKAGES = ("tablelog_domain.kernel", "tablelog_domain.projections", "tablelog_service.hosting")
_ENUM = "One of a list of values, to which later releases may add."


def prefix_of(ruleset: Ruleset[Any]) -> str:
    return ruleset.id.title().replace("-", "")


def nodes(schema: Any) -> Iterator[Schema]:
    """Every object in a piece of JSON."""
    if isinstance(schema, dict):
        yield schema
    for inner in list(schema.values()) if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from nodes(inner)


def add_component(components: dict[str, Schema], name: str, schema: Schema) -> None:
    if components.setdefault(name, schema) != schema:
        raise ValueError(f"Two different types are both called {name}")


class Schemas:
    """The components of one system, or with no ruleset those of the routes that belong to none."""

    def __init__(self, ruleset: Ruleset[Any] | None, requests: list[Any], replies: list[Any]) -> None:
        self._ruleset = ruleset
        self._stands_for = self._own_types(ruleset) if ruleset else {}
        own = [kind for kinds in self._stands_for.values() for kind in kinds]
        roots = [*requests, *replies, *own]
        self._structs = {info.cls: info for info in reachable(*roots) if isinstance(info, types.StructType)}
        sent = [*requests, *self._stands_for.get(Command, ()), *self._stands_for.get(HouseRules, ())]
        self._sent = {info.cls for info in reachable(*sent) if isinstance(info, types.StructType)}

        references, found = msgspec.json.schema_components([*roots, *self._structs], ref_template=REF + "{name}")
        by_struct = dict(zip(self._structs, (ref["$ref"] for ref in references[len(roots) :]), strict=True))
        self._renamed = {ref: REF + self._name(struct) for struct, ref in by_struct.items()}
        self._references = dict(zip(roots, references, strict=False))
        self.components: dict[str, Schema] = {}
        for struct, ref in by_struct.items():
            if len(self._stands_for.get(struct, ())) != 1:
                add_component(self.components, self._name(struct), self._component(struct, found[ref[len(REF) :]]))
        self._name_enums()

    @staticmethod
    def _own_types(ruleset: Ruleset[Any]) -> dict[Any, tuple[Any, ...]]:
        vocabulary, sheet = vocabulary_of(ruleset), sheet_type_of(ruleset)
        return {
            **({PortableSheet: (sheet,)} if sheet else {}),
            Command: vocabulary.commands,
            Event: tuple(CampaignCreated[HouseRules] if e is CampaignCreated else e for e in vocabulary.events),
            GameView: (ruleset.view_type,),
            HouseRules: (ruleset.options_type,),
            Catalog: (type(ruleset.catalog),),
        }

    def of(self, kind: Any) -> Schema:
        return self._tidied(self._references[kind])

    def _name(self, struct: Any) -> str:
        """A type that differs between systems has the system's name in front."""
        if len(own := self._stands_for.get(struct, ())) == 1:
            return self._name(own[0])
        info = self._structs[struct]
        name = struct_of(info).__name__
        return prefix_of(self._ruleset) + name if self._ruleset and self._differs(info) else name

    def _differs(self, info: types.StructType) -> bool:
        if ".games." in struct_of(info).__module__ or not struct_of(info).__module__.startswith(_OUR_PACKAGES):
            return True
        return _has_placeholder(info.cls)

    def _component(self, struct: Any, generated: Schema) -> Schema:
        info, name = self._structs[struct], self._name(struct)
        about = {"title": name, "description": class_doc(struct_of(info))}
        if members := self._stands_for.get(struct):
            mapping = {type_of(struct_of(self._structs[member])): REF + self._name(member) for member in members}
            discriminator = {"propertyName": "type", "mapping": mapping}
            return about | {"oneOf": [{"$ref": ref} for ref in mapping.values()], "discriminator": discriminator}

        generated = self._tidied(generated)
        properties = generated.get("properties", {})
        if info.tag_field:
            properties[info.tag_field] = {"type": "string", "enum": [info.tag], "description": "Which one this is."}
        for field in info.fields:
            if _holds_times(field.type):
                for node in nodes(properties[field.encode_name]):
                    node.update({"format": "date-time"} if node.get("type") == "string" else {})
            _describe(
                properties[field.encode_name],
                field_doc(struct_of(info), field),
                struct in self._sent and not field.required,
            )
        schema = about | {"type": "object", "properties": properties, "required": generated.get("required", [])}
        if struct in self._sent:
            return schema | {"additionalProperties": False}
        # A reply may gain fields. It writes out those with defaults, unless it is of the few that omit them.
        return schema if struct_of(info).__struct_config__.omit_defaults else schema | {"required": list(properties)}

    def _name_enums(self) -> None:
        """Makes each a component. Left inline, it would be named by the generator, whose names collide."""
        taken, aliases = set(self.components), aliases_in(*_SHARED_PACKAGES)
        if self._ruleset:
            own = aliases_in(self._ruleset.view_type.__module__.rpartition(".")[0])
            prefix = prefix_of(self._ruleset)
            aliases = {values: Alias(prefix + name, about) for values, (name, about) in own.items()} | aliases
        for owner in sorted(taken):
            for field, schema in self.components[owner].get("properties", {}).items():
                for node in [node for node in nodes(schema) if len(node.get("enum", ())) > 1]:
                    unaliased = Alias(owner + field.title().replace("_", ""), f"What `{owner}.{field}` can be.")
                    name, about = aliases.get(frozenset(node["enum"]), unaliased)
                    name += "Value" if name in taken else ""
                    values = {key: node.pop(key) for key in ("type", "enum") if key in node}
                    add_component(self.components, name, {"title": name, "description": about or _ENUM} | values)
                    node["$ref"] = REF + name

    def _tidied(self, generated: Schema) -> Schema:
        schema: Schema = msgspec.json.decode(msgspec.json.encode(generated))
        for node in nodes(schema):
            if isinstance(node.get("$ref"), str):
                node["$ref"] = self._renamed[node["$ref"]]
            if isinstance(mapping := node.get("discriminator", {}).get("mapping"), dict):
                node["discriminator"]["mapping"] = {tag: self._renamed[ref] for tag, ref in mapping.items()}
                node["oneOf"] = node.pop("anyOf")
            if isinstance(values := node.get("enum"), list) and len({type(value) for value in values}) == 1:
                node["type"] = "string" if isinstance(values[0], str) else "integer"
        return schema


@cache
def _has_placeholder(struct: Any) -> bool:
    return any(isinstance(part, types.StructType) and part.cls in _PLACEHOLDERS for part in reachable(struct))


def _holds_times(info: types.Type) -> bool:
    """msgspec marks a time as one only if its annotation demands a zone. All of ours are in UTC."""
    match info:
        case types.Metadata(inner) | types.CollectionType(inner):
            return _holds_times(inner)
        case types.UnionType(members):
            return any(map(_holds_times, members))
    return isinstance(info, types.DateTimeType)


def _describe(schema: Schema, description: str, optional: bool) -> None:
    """A default goes in the words: openapi-typescript makes a field that has `default` required."""
    default = schema.pop("default", None)
    if optional and isinstance(default, bool | int | str) and default != "":
        description += f" Default: `{msgspec.json.encode(default).decode()}`."
    schema["description"] = re.sub(r"(?<!\n)\n(?!\n)", " ", description)
