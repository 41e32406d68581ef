"""A command of each type, as a bot once sent it. `make openapi` writes the file."""

import json
from functools import cache
from importlib.resources import files

from tablelog_service.contract.schemas import Schema

EXAMPLES = files(__package__) / "examples.json"


@cache
def examples_by_system() -> dict[str, dict[str, Schema]]:
    systems = json.loads(EXAMPLES.read_bytes())
    return {system: {command["type"]: command for command in commands} for system, commands in systems.items()}


def command_examples(system: str) -> dict[str, Schema]:
    return examples_by_system().get(system, {})


def shared_example(kind: str) -> Schema | None:
    """For a command that several games share, the same example in every document."""
    return next((examples[kind] for examples in examples_by_system().values() if kind in examples), None)
