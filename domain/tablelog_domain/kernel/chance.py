"""Draws that follow from a committed seed, so that anyone can check them once it is revealed."""

import hashlib
import hmac
from collections.abc import Iterable
from typing import TypeVar

Candidate = TypeVar("Candidate", bound=str)
MAX_DRAWS = 50_000
"""Far beyond any rule. A forged archive can leave a game with a billion dice, and must not stall the other tables."""


def commitment_to(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def seed_from_text(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def seed_after(seed: bytes) -> bytes:
    """The next seed of a campaign whose creator chose the first."""
    return hmac.digest(seed, b"next", "sha256")


def outcome_of(seed: bytes, version: int, index: int, outcomes: int) -> int:
    # Not `hmac.digest`, which releases the GIL and then has to wait to take it back.
    return int.from_bytes(hmac.new(seed, b"%d:%d" % (version, index), "sha256").digest()) % outcomes


class Chance:
    """The draws of one entry."""

    def __init__(self, seed: bytes, version: int) -> None:
        self._seed = seed
        self._version = version
        self.draws: list[tuple[int, int]] = []

    def _draw(self, outcomes: int) -> int:
        if len(self.draws) == MAX_DRAWS:
            raise RuntimeError(f"An entry has {MAX_DRAWS} draws at most")
        result = outcome_of(self._seed, self._version, len(self.draws), outcomes)
        self.draws.append((outcomes, result))
        return result

    def roll(self, sides: int) -> int:
        """One die, from 1 to `sides`."""
        return self._draw(sides) + 1

    def fate(self) -> int:
        """One Fate die: -1, 0 or 1."""
        return self._draw(3) - 1

    def pick(self, candidates: Iterable[Candidate]) -> Candidate:
        """One of some ids. They are sorted first, so the order in which they are kept tells nothing."""
        ordered = sorted(candidates)
        return ordered[self._draw(len(ordered))]

    def take(self, candidates: Iterable[Candidate], count: int) -> tuple[Candidate, ...]:
        """Up to `count` of some ids, none twice."""
        left = sorted(candidates)
        taken = []
        for _ in range(min(count, len(left))):
            taken.append(self.pick(left))
            left.remove(taken[-1])
        return tuple(taken)
