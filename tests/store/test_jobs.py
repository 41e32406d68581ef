"""How jobs share a node. Every job is made long, and every pause ends a turn, so the order does not depend on time."""

import asyncio
import itertools
import threading
from collections import Counter

import pytest

from tablelog_service.campaigns import jobs
from tablelog_service.campaigns.jobs import Jobs, Lane, pause
from tablelog_service.history.checkpoints import CheckpointCache
from tests.support.server import eventually


@pytest.fixture
def lane(monkeypatch):
    for limit in ("SHORT_SECONDS", "TURN_SECONDS", "_WORK_SECONDS"):
        monkeypatch.setattr(jobs, limit, 0)
    shared = Jobs(lambda: False)
    made = Lane(shared, "test", most=32, most_each=3)
    yield made
    shared.closed = True
    made.close()


class Endless:
    def __init__(self):
        self.steps, self.running = [], set()

    def __call__(self, campaign, number=0):
        try:
            while True:
                pause()
                self.running.add((campaign, number))
                self.steps.append((campaign, number))
        finally:
            self.running.discard((campaign, number))


async def until(holds):
    await asyncio.to_thread(eventually, holds)


def test_campaigns_get_equal_turns_however_many_jobs_each_has(lane):
    async def steps():
        work, every = Endless(), [("greedy", n) for n in range(10)] + [("modest", 0)]
        tasks = [asyncio.create_task(lane.run(job[0], work, *job)) for job in every]
        await until(lambda: len(work.running) == 4)
        first = len(work.steps)
        await until(lambda: len(work.steps) >= first + 60)
        for task in tasks:
            task.cancel()
        return work.steps[first : first + 60]

    assert Counter(asyncio.run(steps())) == {("modest", 0): 30, ("greedy", 0): 10, ("greedy", 1): 10, ("greedy", 2): 10}


def test_a_short_job_needs_no_turn(lane):
    async def answer():
        held, release = threading.Event(), threading.Event()

        def hold_the_turn():
            pause()
            held.set()
            release.wait()

        tasks = [asyncio.create_task(lane.run(campaign, hold_the_turn)) for campaign in range(3 * jobs.SHORT_JOBS)]
        await until(held.is_set)
        try:
            async with asyncio.timeout(60):
                return await lane.run("small", str.upper, "done")
        finally:
            release.set()
            await asyncio.gather(*tasks)

    assert asyncio.run(answer()) == "DONE"


def test_a_cancelled_job_stops_or_never_starts_and_the_others_go_on(lane):
    async def ran():
        work = Endless()
        tasks = [asyncio.create_task(lane.run("gone", work, "gone", n)) for n in range(10)]
        staying = asyncio.create_task(lane.run("here", work, "here"))
        await until(lambda: len(work.running) == 4)
        for task in tasks:
            task.cancel()
        await until(lambda: work.running == {("here", 0)})
        first = len(work.steps)
        await until(lambda: len(work.steps) > first)
        staying.cancel()
        return {number for campaign, number in work.steps if campaign == "gone"}

    assert asyncio.run(ran()) == {0, 1, 2}


def test_a_download_is_one_job_that_holds_no_turn_between_its_chunks(lane):
    def pieces():
        for _ in range(3):
            pause()
            yield bytes(2**18)

    async def sizes():
        async with asyncio.timeout(60):
            return [(len(chunk), await lane.run("b", pause)) async for chunk in lane.iterate("a", pieces())]

    assert asyncio.run(sizes()) == [(2**18, None)] * 3


def test_a_job_that_waits_for_a_trail_gives_its_turn_to_the_one_that_folds_it(lane):
    cache, order = CheckpointCache(), itertools.count()

    def fold():
        pause()
        with cache.folding("trail"):
            taken = []
            for _ in range(5):
                pause()
                taken.append(next(order))
            return taken

    async def both():
        async with asyncio.timeout(60):
            return await asyncio.gather(lane.run("a", fold), lane.run("a", fold))

    assert sorted(asyncio.run(both())) == [[0, 1, 2, 3, 4], [5, 6, 7, 8, 9]]


@pytest.mark.parametrize(("playing", "each"), [(True, jobs.SHORT_CPU_SECONDS / 4), (False, jobs.SHORT_CPU_SECONDS)])
def test_short_jobs_share_one_allowance_only_while_tables_play(playing, each):
    shared, all_running = Jobs(lambda: playing), threading.Barrier(4)
    lane = Lane(shared, "test", most=4, most_each=1)

    def allowance():
        all_running.wait()
        seconds = shared.short_cpu_seconds()
        all_running.wait()
        return seconds

    async def four_at_once():
        return await asyncio.gather(*(lane.run(campaign, allowance) for campaign in range(4)))

    assert asyncio.run(four_at_once()) == [each] * 4
    lane.close()
