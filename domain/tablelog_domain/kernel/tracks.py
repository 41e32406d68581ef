"""The numbers that a game offers for charting."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Track:
    """A number that changes in play, such as each hero's stress."""

    id: str
    label: str
    read: Callable[[Any], Mapping[str, int] | Mapping[None, int]]
    """Its values in a game's view, by character, or under None for the table's. A view holds no secret to give away."""
