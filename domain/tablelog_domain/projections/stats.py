"""Each seat's rolls and cards beside their exact odds, from only what one viewer saw."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.filtering import visible_events
from tablelog_domain.kernel.odds import Distribution
from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.kernel.values import Name, SeatId, Value, Version


class Outcome(Value):
    """One face of a die, or one rank of card."""

    outcome: str
    """What came up."""
    count: int
    """How often it did."""
    ways: int
    """Its chance is this many in `out_of`."""


class Tally(Value):
    """One kind of roll or draw."""

    name: str
    """Such as `d6`, `dF` or `card rank`."""
    total: int
    """How many were made."""
    undone: int
    """How many of those were later undone. They count all the same: the dice were rolled."""
    out_of: int
    """The number of equally likely ways in all. For cards and stones, of a full deck or pot."""
    outcomes: list[Outcome]


class SeatStats(Value):
    """One seat's luck. What the GMs draw as a side counts for the first GM."""

    seat: SeatId
    name: Name
    tallies: list[Tally]


class Stats(Value):
    """The rolls and draws that this viewer saw."""

    version: Version
    seats: list[SeatStats]


def stats_of(entries: Iterable[AnyEntry], viewer: Viewer, now: Campaign[Any]) -> Stats:
    seats = now.table.seats
    gm = next(seat.id for seat in seats.values() if seat.role == "gm")
    counts: dict[str, dict[Distribution, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    undone: Counter[tuple[str, str]] = Counter()
    for entry in entries:
        for event in visible_events(entry, viewer, now):
            for sample in event.data.samples():
                counts[sample.seat or gm][sample.distribution][sample.outcome] += 1
                undone[sample.seat or gm, sample.distribution.name] += spans.holds(now.table.undone, entry.version)

    def tally(seat: str, gauge: Distribution) -> Tally:
        seen = counts[seat][gauge]
        outcomes = [Outcome(outcome, seen[outcome], ways) for outcome, ways in gauge.ways]
        return Tally(gauge.name, seen.total(), undone[seat, gauge.name], sum(o.ways for o in outcomes), outcomes)

    return Stats(
        now.version,
        [
            SeatStats(seat.id, seat.name, [tally(seat.id, gauge) for gauge in sorted(counts[seat.id], key=_by_size)])
            for seat in seats.values()
            if seat.role != "spectator"
        ],
    )


def _by_size(gauge: Distribution) -> tuple[int, str]:
    return len(gauge.ways), gauge.name
