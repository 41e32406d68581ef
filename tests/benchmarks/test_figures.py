import asyncio

import pytest

from benchmarks.figures import Figure, alternate, markdown, number, percentile
from benchmarks.rows.crowds import Stream
from benchmarks.rows.domain import Costs, one_round


def test_the_sides_warm_up_and_then_take_turns_to_go_first():
    calls = []

    async def side(name):
        calls.append(name)
        return len(calls)

    assert asyncio.run(alternate(3, lambda: side("a"), lambda: side("b"))) == ([3, 6, 7], [4, 5, 8])
    assert "".join(calls) == "ababbaab"


@pytest.mark.parametrize(("count", "percent", "expected"), [(100, 99, 99), (101, 99, 100), (1, 99, 1), (4, 50, 2)])
def test_a_percentile_is_the_sample_of_nearest_rank(count, percent, expected):
    assert percentile(range(count, 0, -1), percent) == expected


def test_numbers_have_three_significant_digits():
    assert [number(n) for n in (12345.6, 123.4, 1.234, 0.01234, 0)] == ["12,346", "123", "1.23", "0.0123", "0"]


@pytest.mark.parametrize(
    ("bound", "target", "met"), [("≥", 0.5, True), ("≥", 0.51, False), ("≤", 0.5, True), ("≤", 0.49, False)]
)
def test_the_target_bounds_the_median_of_each_rounds_ratio(bound, target, met):
    # The ratio of the two medians would be 0.2.
    assert Figure("Commands", "sqlite", "/s", [10, 20, 90], [20, 200, 100], bound, target).met is met


def test_the_table_gives_medians_ratios_targets_and_verdicts():
    rate = Figure("Commands", "sqlite", "/s", [1000, 3000, 2000], [4000, 6000, 5000], "≥", 0.6, "3 KB")
    memory = Figure("Memory", "postgresql", " MB", [120], None, "≤", 300)
    replay = Figure("Replay", "sqlite", "/s", [300], [100], "≥", None)
    assert markdown([rate, memory, replay]).splitlines()[2:] == [
        "| Commands | SQLite | 2,000/s | 5,000/s | 0.400× (0.250–0.500) | ≥ 0.6× | **missed** | 3 KB |",
        "| Memory | PostgreSQL | 120 MB |  |  | ≤ 300 MB | met |  |",
        "| Replay | SQLite | 300/s | 100/s | 3.00× |  |  |  |",
    ]


def test_the_domains_sides_take_turns_by_the_batch_and_are_averaged_by_the_entry():
    calls = []

    class Timer:
        def __init__(self, name, seconds):
            self.name, self.seconds = name, seconds

        async def time(self, entries):
            calls.append((self.name, len(entries)))
            return Costs(*(len(entries) * self.seconds * times for times in (3, 2, 1)))

    costs = asyncio.run(one_round(Timer("today", 2), Timer("release", 1), ["entry"] * 130))
    assert costs == [Costs(6e6, 4e6, 2e6), Costs(3e6, 2e6, 1e6)]
    assert calls == [("today", 100), ("release", 100), ("release", 30), ("today", 30)]


def test_an_update_is_delivered_only_once_it_is_whole():
    stream = Stream(compressed=False)
    stream.take(b": connected\n\nid: 7\ndata: {}\n\nid: 8\ndata: {}\n")
    assert list(stream.arrivals) == [7]
    stream.take(b"\n: heartbeat\n\n")
    assert list(stream.arrivals) == [7, 8]
