"""Rounds, the arithmetic on them, and the table that is printed."""

import gc
import math
import sys
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median
from typing import Literal, TypeVar

T = TypeVar("T")
_BEGAN = time.monotonic()
DATABASES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}


class BenchmarkError(Exception):
    """The work did not go as it was recorded, so no figure of it can be trusted."""


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise BenchmarkError(otherwise)


def progress(text: str) -> None:
    print(f"[{time.monotonic() - _BEGAN:4.0f} s] {text}", file=sys.stderr, flush=True)


@contextmanager
def without_collections() -> Iterator[None]:
    """The load generator's own garbage collection would count as the server's latency."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


async def alternate(
    rounds: int, first: Callable[[], Awaitable[T]], second: Callable[[], Awaitable[T]], warm_up: bool = True
) -> tuple[list[T], list[T]]:
    """Each side's results. They take turns to go first, so that a drift of the machine favours neither."""
    if warm_up:
        await first()
        await second()
    firsts, seconds = list[T](), list[T]()
    sides = [(first, firsts), (second, seconds)]
    for _ in range(rounds):
        for measure, results in sides:
            with without_collections():
                results.append(await measure())
        sides.reverse()
    return firsts, seconds


def percentile(samples: Iterable[float], percent: int) -> float:
    """By nearest rank, so it is always a sample."""
    ordered = sorted(samples)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]


def number(value: float) -> str:
    """Three significant digits, or all those before the point."""
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value))) if value > 0 else 0}f}"


@dataclass(frozen=True)
class Figure:
    """Values by round. With a baseline the target bounds their ratio; without, the value itself. None is no target."""

    measure: str
    database: str | None
    unit: str
    values: Sequence[float]
    baseline: Sequence[float] | None
    bound: Literal["≥", "≤"]
    target: float | None
    note: str = ""

    @property
    def by_round(self) -> list[float]:
        if self.baseline is None:
            return list(self.values)
        return [ours / theirs for ours, theirs in zip(self.values, self.baseline, strict=True)]

    @property
    def met(self) -> bool:
        result = median(self.by_round)
        if self.target is None:
            return True
        return result >= self.target if self.bound == "≥" else result <= self.target

    def cells(self) -> list[str]:
        baseline, ratio, target, verdict = "", "", "", ""
        if self.baseline is not None:
            ratios = self.by_round
            spread = f" ({number(min(ratios))}–{number(max(ratios))})" if len(ratios) > 1 else ""
            baseline, ratio = number(median(self.baseline)) + self.unit, f"{number(median(ratios))}×{spread}"
        if self.target is not None:
            target = f"{self.bound} {self.target:g}{self.unit if self.baseline is None else '×'}"
            verdict = "met" if self.met else "**missed**"
        value = number(median(self.values)) + self.unit
        return [self.measure, DATABASES.get(self.database, ""), value, baseline, ratio, target, verdict, self.note]


def markdown(figures: Iterable[Figure]) -> str:
    heads = ["Measure", "Database", "Tablelog", "Against", "Ratio (range)", "Target", "Result", "Notes"]
    rows = [heads, ["---"] * len(heads), *(figure.cells() for figure in figures)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)
