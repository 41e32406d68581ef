"""Validates JSON against the schemas of an OpenAPI document."""

import copy
from typing import Any

from jsonschema_rs import Draft202012Validator

from tablelog_service.contract.schemas import REF, Schema, nodes


class Schemas:
    """Stricter than the document, which lets replies gain fields: here one that is not described is a fault."""

    def __init__(self, document: Schema) -> None:
        self._schemas = copy.deepcopy(document["components"]["schemas"])
        for schema in self._schemas.values():
            if "properties" in schema:
                schema["additionalProperties"] = False
        for union in [node for node in nodes(self._schemas) if "discriminator" in node and "oneOf" in node]:
            _branch_on_tag(union)
        self._validators: dict[str, Draft202012Validator] = {}

    def faults(self, name: str, value: Any) -> list[str]:
        if name not in self._validators:
            schema = {"$ref": REF + name, "components": {"schemas": self._schemas}}
            self._validators[name] = Draft202012Validator(schema, validate_formats=True)
        validator = self._validators[name]
        if validator.is_valid(value):
            return []
        return [f"{name} at {error.instance_path}: {error.message[:300]}" for error in validator.iter_errors(value)]

    def fits_but_for_nulls(self, name: str, value: Any) -> bool:
        """The server takes null for an optional field as leaving it out, which the schema does not say."""
        value = copy.deepcopy(value)
        for node, key in [(each, key) for each in nodes(value) for key in each if each[key] is None]:
            before = len(self.faults(name, value))
            del node[key]
            if len(self.faults(name, value)) > before:
                node[key] = None
        return not self.faults(name, value)


def _branch_on_tag(union: Schema) -> None:
    """So that the discriminator is tested too, and a fault names its field rather than a hundred members."""
    tag, mapping = union["discriminator"]["propertyName"], union["discriminator"]["mapping"]
    if sorted(member["$ref"] for member in union.pop("oneOf")) != sorted(mapping.values()):
        raise ValueError(f"The discriminator of {union.get('title', 'a union')} does not name its members.")
    union |= {"type": "object", "required": [tag], "properties": {tag: {"enum": list(mapping)}}}
    union["allOf"] = [
        {"if": {"properties": {tag: {"const": name}}}, "then": {"$ref": reference}}
        for name, reference in mapping.items()
    ]
