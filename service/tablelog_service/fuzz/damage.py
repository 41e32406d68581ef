"""Changes to JSON that pay no heed to its schema."""

import copy
import json
from collections.abc import Iterator
from random import Random
from typing import Any

from tablelog_domain.kernel.engine.entry import canonical, link
from tablelog_service.fuzz.client import Json

ODD: tuple[Any, ...] = (
    *(None, True, 0, -1, 2**31, 2**63, 1.5),
    *("", " ", "\0", "x" * 8_001, "\u202e<b>♥", [], [[]], {}, {"type": "say"}),
)


def _places(value: Any, pointer: str = "") -> Iterator[tuple[Any, Any, str]]:
    """Each container in it, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key, f"{pointer}/{key}"
        yield from _places(value[key], f"{pointer}/{key}")


def damaged(value: Json, random: Random, within: str = "") -> tuple[Json, str]:
    """A copy with one part dropped, doubled, swapped for another or made odd; and what was done."""
    value = copy.deepcopy(value)
    places = list(_places(value))
    container, key, pointer = random.choice([place for place in places if place[2].startswith(within)] or places)
    match random.randrange(6):
        case 0:
            del container[key]
            return value, f"{pointer} was dropped"
        case 1 if isinstance(container, list):
            container += [container[key]] * random.choice((1, 200))
            return value, f"{pointer} was repeated"
        case 1:
            container[f"{key}_too"] = container[key]
            return value, f"{pointer}_too was added"
        case 2 | 3:
            alike = [other[at] for other, at, _ in places if type(other[at]) is type(container[key])]
            container[key] = copy.deepcopy(random.choice(alike))
        case _:
            container[key] = random.choice(ODD)
    return value, f"{pointer} became {json.dumps(container[key])[:100]}"


def damaged_archive(archive: bytes, random: Random) -> tuple[bytes, str]:
    """Mostly with its hashes made good again, so that the damage gets past the chain to the reducers."""
    if random.random() < 0.05:
        return archive[: random.randrange(len(archive))], "the end was cut off"
    lines = [json.loads(line) for line in archive.splitlines()]
    index = random.randrange(len(lines))
    lines[index], change = damaged(lines[index], random, within=random.choice(("", "/events", "/events")))
    if index and random.random() < 0.95:
        previous = ""
        for entry in lines[1:]:
            entry.pop("hash", None)
            previous = entry["hash"] = link(previous, canonical(entry))
        lines[0]["hash"] = previous
    return b"".join(canonical(line) + b"\n" for line in lines), f"{change} in line {index + 1}"
