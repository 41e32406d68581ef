"""Sets of versions, kept as sorted runs."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import itemgetter

Span = tuple[int, int]
"""The first and last version of a run."""
Spans = tuple[Span, ...]


def holds(spans: Spans, version: int) -> bool:
    if not spans or version > spans[-1][1]:
        return False
    index = bisect_right(spans, version, key=itemgetter(0))
    return index > 0 and version <= spans[index - 1][1]


def merged(spans: Iterable[Span]) -> Spans:
    runs: list[Span] = []
    for first, last in sorted(spans):
        if runs and first <= runs[-1][1] + 1:
            runs[-1] = (runs[-1][0], max(last, runs[-1][1]))
        elif first <= last:
            runs.append((first, last))
    return tuple(runs)


def gaps(spans: Spans, first: int, last: int) -> Iterator[Span]:
    """The runs from `first` to `last` that `spans` does not hold."""
    for index in range(max(bisect_right(spans, first, key=itemgetter(0)) - 1, 0), len(spans)):
        start, end = spans[index]
        if start > last:
            break
        if start > first:
            yield first, start - 1
        first = max(first, end + 1)
    if first <= last:
        yield first, last


def excluding(spans: Spans, others: Spans) -> Spans:
    if not others:
        return spans
    return tuple(gap for first, last in spans for gap in gaps(others, first, last))
