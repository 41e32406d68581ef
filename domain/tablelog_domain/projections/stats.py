"""Each seat's rolls and cards beside their exact odds, from only what one viewer saw."""

from collections import Counter, defaultdict

from tablelog_domain.kernel.engine.filtering import ShownEntry, View
from tablelog_domain.kernel.odds import Distribution
from tablelog_domain.kernel.values import Name, SeatId, Value, Version
from tablelog_domain.projections.protocol import Projection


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


class _Count(Value):
    outcomes: dict[str, int] = {}
    undone: int = 0

    def plus(self, outcomes: dict[str, int], undone: int) -> "_Count":
        sums = {outcome: self.outcomes.get(outcome, 0) + count for outcome, count in outcomes.items()}
        return _Count(self.outcomes | sums, self.undone + undone)


_Counts = dict[tuple[str | None, Distribution], _Count]
"""By seat, or None for the GMs as a side."""


class Statistics(Projection[_Counts, Stats]):
    reads_sentences = False

    def initial(self) -> _Counts:
        return {}

    def evolve(self, state: _Counts, entry: ShownEntry) -> _Counts:
        drawn: dict[tuple[str | None, Distribution], Counter[str]] = defaultdict(Counter)
        for event in entry.events:
            for sample in event.data.samples():
                drawn[sample.seat, sample.distribution][sample.outcome] += 1
        sums = {key: state.get(key, _Count()).plus(seen, seen.total() * entry.undone) for key, seen in drawn.items()}
        return state | sums if sums else state

    def render(self, state: _Counts, view: View) -> Stats:
        gm = next(seat.id for seat in view.table.seats if seat.role == "gm")
        counts: dict[str, dict[Distribution, _Count]] = defaultdict(lambda: defaultdict(_Count))
        for (seat, gauge), count in state.items():
            counts[seat or gm][gauge] = counts[seat or gm][gauge].plus(count.outcomes, count.undone)
        seats = [seat for seat in view.table.seats if seat.role != "spectator" or seat.id in counts]
        return Stats(view.version, [SeatStats(seat.id, seat.name, _tallies(counts[seat.id])) for seat in seats])


def _tallies(counts: dict[Distribution, _Count]) -> list[Tally]:
    tallies = []
    for gauge in sorted(counts, key=lambda gauge: (len(gauge.ways), gauge.name)):
        seen, undone = counts[gauge].outcomes, counts[gauge].undone
        outcomes = [Outcome(outcome, seen.get(outcome, 0), ways) for outcome, ways in gauge.ways]
        tallies.append(Tally(gauge.name, sum(seen.values()), undone, sum(o.ways for o in outcomes), outcomes))
    return tallies
