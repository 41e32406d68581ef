"""Sets of versions, kept as sorted runs."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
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


def excluding(spans: Spans, others: Spans) -> Spans:
    (start, end), (index, others_end), left = _near(spans, others), _near(others, spans), list[Span]()
    for first, last in spans[start:end]:
        rest = first
        while index < others_end and others[index][0] <= last:
            cut_from, cut_to = others[index]
            if cut_from > rest:
                left.append((rest, cut_from - 1))
            rest = max(rest, cut_to + 1)
            if cut_to > last:
                break  # It may reach into the next run too.
            index += 1
        if rest <= last:
            left.append((rest, last))
    return spans[:start] + tuple(left) + spans[end:]


def including(spans: Spans, others: Spans) -> Spans:
    start, end = _near(spans, others)
    return spans[:start] + merged(spans[start:end] + others) + spans[end:]


def _near(spans: Spans, others: Spans) -> tuple[int, int]:
    """The slice of `spans` that `others` can overlap or touch, so that a small change to many runs is cheap."""
    if not others:
        return 0, 0
    start = bisect_left(spans, others[0][0] - 1, key=itemgetter(1))
    return start, bisect_right(spans, others[-1][1] + 1, start, key=itemgetter(0))
