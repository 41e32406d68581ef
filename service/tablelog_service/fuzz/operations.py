"""Reads what the contract says of an operation."""

from typing import Any

from schemathesis import Case

from tablelog_service.fuzz.client import Json

AnyCase = Case[Any]


def name_of(operation: Json) -> str:
    """Its id with no system in front, such as `get_view`."""
    name: str = operation["operationId"]
    return name.removeprefix(operation["tags"][0].replace("-", "_") + "_")


def definition_of(case: AnyCase) -> Json:
    definition: Json = case.operation.definition.raw
    return definition


def has_wrong_method(case: AnyCase) -> bool:
    """Schemathesis also tries the methods that a path does not have."""
    return bool(case.method.upper() != case.operation.method.upper())


def takes(operation: Json, parameter: str) -> bool:
    return any(each["name"] == parameter for each in operation["parameters"])


def examples_of(operation: Json) -> list[Json]:
    examples = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("examples", {})
    return [example["value"] for example in examples.values()]
