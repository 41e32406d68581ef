"""What rewinds cost, counted in reads of the log, entries read and entries folded."""

import math
from collections import Counter

import pytest

from tablelog_domain.kernel.engine import folding, spans
from tablelog_domain.kernel.engine.folding import Past, state_at
from tablelog_domain.kernel.story import Narrate
from tablelog_domain.kernel.table.chat import Say
from tablelog_domain.kernel.table.consent import Approve, Proposed
from tablelog_domain.kernel.table.rewinds import Redo, Rewind, Undo
from tablelog_domain.projections.audit import Auditor
from tests.support.tables import ADA, BRAM, KEEPER, data, new_campaign


@pytest.fixture
def cost(monkeypatch):
    """Gives what a call takes of a table's log."""

    def measure(table, work, *arguments):
        counts, entries, fold = Counter(), table.entries, folding.apply_to_branch

        def reading(after, upto):
            counts.update(reads=1, read=upto - after)
            return entries(after, upto)

        with monkeypatch.context() as patch:
            patch.setattr(table, "entries", reading)
            patch.setattr(folding, "apply_to_branch", lambda *given: counts.update(folded=1) or fold(*given))
            work(*arguments)
        return counts

    return measure


def with_chat(moves):
    table = new_campaign("gm")
    for _ in range(moves):
        table.send(ADA, Narrate("Fog."))
        table.send(BRAM, Say("Again?"))
    return table


def audit(table):
    auditor = Auditor(table.ruleset, table)
    for version, text in enumerate(table.texts, start=1):
        auditor.take(version, text)
    assert auditor.state == table.state


def test_no_undo_or_redo_in_a_row_reads_more_than_a_few_pages(cost):
    table = with_chat(200)
    costs = [cost(table, table.send, KEEPER, command) for command in [Undo()] * 200 + [Redo()] * 200]
    assert max(each["reads"] for each in costs) <= 4
    assert max(each["folded"] for each in costs) <= 25


@pytest.mark.parametrize(
    "commands",
    [[Undo()] * 200 + [Redo()] * 200, [Narrate("No."), Undo()] * 400, [Undo(), Say("Hm"), Redo()] * 200],
    ids=["in a row", "each move at once", "back and forth"],
)
def test_an_audit_of_400_rewinds_reads_and_folds_each_entry_about_twice(cost, commands):
    table = with_chat(200)
    for command in commands:
        table.send(KEEPER, command)
    counts = cost(table, audit, table)
    assert counts["read"] + counts["folded"] <= 2 * table.state.version


def test_only_carrying_out_a_deep_rewind_reads_what_it_crosses(cost):
    table = with_chat(1000)
    costs = [cost(table, table.send, BRAM, Rewind(3))]
    deep = cost(table, table.send, KEEPER, Approve(table.state.table.proposals[0].prompt))
    costs += [cost(table, table.send, BRAM, Redo())]
    assert isinstance(data(table.log[-1])[0], Proposed)
    costs += [cost(table, table.send, KEEPER, Approve(table.state.table.proposals[0].prompt))]
    assert (table.state.head, table.state.table.undone) == (2000, ())
    assert deep["reads"] <= math.ceil(2000 / Past.PAGE) + 2
    assert max(each["read"] for each in costs) <= 4 * Past.PAGE


def test_opening_a_campaign_that_played_on_after_a_deep_rewind_skips_what_was_undone(cost):
    table = with_chat(1000)
    for command in (Rewind(3), Narrate("Rain.")):
        table.send(KEEPER, command)
    assert cost(table, state_at, table.ruleset, table, table.state.version)["read"] <= 4 * Past.PAGE


@pytest.mark.parametrize("bits", range(0, 2**12, 97))
def test_including_and_excluding_agree_with_sets(bits):
    def runs(versions):
        return spans.merged((version, version) for version in versions)

    these = {n for n in range(12) if bits >> n & 1}
    for those in ({n for n in range(12) if other >> n & 1} for other in (*range(0, 2**12, 61), 1, 8, 2**11)):
        assert spans.including(runs(these), runs(those)) == runs(these | those)
        assert spans.excluding(runs(these), runs(those)) == runs(these - those)
