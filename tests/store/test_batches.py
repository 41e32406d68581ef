import asyncio
import threading
from contextlib import closing

import pytest

from tablelog_service.campaigns import batches
from tablelog_service.problems import Unavailable


class Work:
    """Doubles numbers, and hangs on a batch that holds 0 until it is let go."""

    def __init__(self):
        self.batches = []
        self.hanging, self.let_go = threading.Event(), threading.Event()

    def __call__(self, numbers):
        self.batches.append(list(numbers))
        if 0 in numbers:
            self.hanging.set()
            self.let_go.wait(60)
        return [number * 2 for number in numbers]


def run(scenario):
    work = Work()
    with closing(batches.Batcher("test", work, 3)) as batcher:
        asyncio.run(scenario(batcher, work))
    return work.batches


def test_what_comes_while_a_batch_is_in_flight_goes_together_in_order():
    async def scenario(batcher, work):
        first = batcher.submit(0)
        await asyncio.to_thread(work.hanging.wait)
        rest = [batcher.submit(number) for number in range(1, 6)]
        rest.pop(1).cancel()
        work.let_go.set()
        assert await asyncio.gather(first, *rest) == [0, 2, 6, 8, 10]

    assert run(scenario) == [[0], [1, 2, 3], [4, 5]]


def test_a_failure_reaches_its_whole_batch_and_no_other():
    async def scenario(batcher, work):
        outcomes = await asyncio.gather(*map(batcher.submit, (1, None, 3, 4)), return_exceptions=True)
        assert [type(outcome) for outcome in outcomes[:3]] == [TypeError] * 3
        assert outcomes[3] == 8

    run(scenario)


def test_a_batch_that_was_given_up_on_before_it_began_is_never_carried_out(monkeypatch):
    monkeypatch.setattr(batches, "DATABASE_TIMEOUT", 1)

    async def scenario(batcher, work):
        for number in (0, 1):
            with pytest.raises(Unavailable):
                await batcher.submit(number)
        work.let_go.set()
        assert await batcher.submit(2) == 4

    assert run(scenario) == [[0], [2]]
