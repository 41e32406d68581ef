"""What the runner reads again, and what it does not."""

from dataclasses import replace

import pytest

from tablelog_domain.kernel.story import Narrate
from tablelog_domain.kernel.table.chat import Say
from tablelog_domain.kernel.table.rewinds import Redo, Undo
from tablelog_domain.kernel.table.seating import RenameSeat
from tablelog_domain.projections import index
from tablelog_domain.projections.filters import EventFilter
from tablelog_domain.projections.protocol import Projection
from tablelog_service.campaigns.jobs import Stopped
from tablelog_service.history import queries
from tablelog_service.history.checkpoints import CheckpointCache
from tests.support.tables import ADA, BRAM, KEEPER, new_campaign, runner


class Sentences(Projection):
    def initial(self):
        return ()

    def evolve(self, state, entry):
        folded.append(entry.version)
        return state if entry.undone else (*state, *(event.text for event in entry.events))

    def render(self, state, view):
        return state


folded = []


def narrated(count, word="Line"):
    table = new_campaign()
    for version in range(2, count + 1):
        table.send(ADA, Narrate(f"{word} {version}."))
    return table


@pytest.fixture
def folding():
    """Runs a projection with one cache, checks its answer against a run with none, and gives the versions folded."""
    cache = CheckpointCache()

    def run(table, now=None):
        cached = replace(runner(table, BRAM, cache, 10), now=now or table.state)
        expected = replace(cached, cache=CheckpointCache()).run(Sentences())
        folded.clear()
        assert cached.run(Sentences()) == expected
        return folded[:1] + folded[-1:]

    return run


def test_only_new_entries_are_folded(folding):
    table = narrated(25)
    assert (folding(table), folding(table)) == ([1, 25], [])
    table.send(ADA, Narrate("More."))
    assert folding(table) == [26, 26]


def test_a_rewind_goes_back_to_the_checkpoint_before_it(folding):
    table = narrated(25)
    folding(table)
    table.send(ADA, Undo())
    assert folding(table) == [21, 26]
    table.send(ADA, Redo())
    assert folding(table) == [21, 27]


def test_a_new_name_goes_back_to_where_the_old_one_was_given(folding):
    table = narrated(25)
    folding(table)
    table.send(None, RenameSeat(ADA, "Adelaide"))
    assert folding(table) == [1, 26]


def test_a_question_about_the_past_uses_the_checkpoints_and_leaves_them(folding):
    table, past = narrated(35), narrated(25).state
    folding(table)
    assert (folding(table, past), folding(table, past), folding(table)) == ([21, 25], [], [])


@pytest.mark.parametrize("length", [15, 25, 30])
def test_a_history_that_a_backup_replaced_is_folded_afresh(folding, length):
    folding(narrated(25))
    assert folding(narrated(length, "Other")) == [1, length]


def found(table, seat, cache, **conditions):
    return [entry.version for entry in queries.matching(runner(table, seat, cache), EventFilter(**conditions))]


def test_a_search_of_a_long_log_reads_only_the_entries_that_match(monkeypatch):
    table, cache, read = narrated(2 * index.BLOCK + 5), CheckpointCache(), []
    table.send(ADA, Say("Line 512. is a lie", to=(KEEPER,)))
    assert found(table, BRAM, cache, search="line") == list(range(2, 1030))
    monkeypatch.setattr(table, "entries", None)
    monkeypatch.setattr(
        table, "entries_at", lambda versions: read.extend(versions) or [table.log[v - 1] for v in versions]
    )
    assert [found(table, BRAM, cache, search=f"{n}. ada") for n in (512, 513, 1024, 1025)] == [
        [512],
        [513],
        [1024],
        [1025],
    ]
    assert read == [512, 513, 1024, 1025]
    page, _ = queries.page(runner(table, BRAM, cache), EventFilter(seat=ADA), 0, 515, 4)
    assert [entry.version for entry in page] == [511, 512, 513, 514]


def test_entries_with_more_words_than_a_block_takes_are_still_found(monkeypatch):
    monkeypatch.setattr(index, "MAX_WORDS", 40)
    assert found(narrated(60), BRAM, CheckpointCache(), search="59.") == [59]


def test_a_page_of_long_entries_ends_early_and_says_where_to_go_on(monkeypatch):
    monkeypatch.setattr(queries, "PAGE_CHARACTERS", 30)
    page, after = queries.page(runner(narrated(9), BRAM), EventFilter(search="line"), 0, None, 100)
    assert ([entry.version for entry in page], after) == ([2, 3], 3)


def test_a_cache_with_no_room_still_answers():
    assert found(narrated(9), BRAM, CheckpointCache(0), search="7.") == [7]


def test_a_question_that_is_stopped_leaves_its_checkpoints_for_the_next():
    table, cache = narrated(35), CheckpointCache()

    class Stopping:
        def entries(self, after, upto):
            yield from table.entries(after, 24)
            raise Stopped

    with pytest.raises(Stopped):
        replace(runner(table, BRAM, cache, 10), log=Stopping()).run(Sentences())
    expected = runner(table, BRAM).run(Sentences())
    folded.clear()
    assert (runner(table, BRAM, cache, 10).run(Sentences()), folded) == (expected, list(range(21, 36)))
