"""Offers for a command that names two things, such as a character and a seat, which must not belong together.

An action allows any mix of its inputs, so one action cannot leave such pairs out. An action for each first thing
can, but then the menus grow with the square of the table.
"""

from collections.abc import Hashable, Iterator, Mapping
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")
FEW_PAIRS = 600
"""Up to about 24 by 24, each of the first things gets one action, which is the easiest to read."""
GROUP = 12
"""About the square root of the largest table, which makes the menus shortest in all."""


def unlike_pairs(firsts: Mapping[A, Hashable], seconds: Mapping[B, Hashable]) -> Iterator[tuple[list[A], list[B]]]:
    """Pairs of menus that between them mix, once, each of `firsts` with each of `seconds` that has another key.

    A group of `firsts` shares a menu of all that suits the whole group, and each has a short one of what is left.
    """
    everyone = list(firsts)
    size = 1 if len(firsts) * len(seconds) <= FEW_PAIRS else GROUP
    for start in range(0, len(everyone), size):
        group = everyone[start : start + size]
        keys = {firsts[first] for first in group}
        if shared := [second for second, key in seconds.items() if key not in keys]:
            yield group, shared
        left = [second for second, key in seconds.items() if key in keys]
        for first in group:
            if own := [second for second in left if seconds[second] != firsts[first]]:
                yield [first], own
