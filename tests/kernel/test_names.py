import msgspec
import pytest

from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.games.cthulu.data.samples import SAMPLES
from tablelog_domain.games.cthulu.rules.creation.characters import CreateCharacter
from tablelog_domain.kernel import names
from tablelog_domain.kernel.engine.folding import first_state, state_at
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.names import NameBook
from tablelog_domain.kernel.table.rewinds import Undo
from tests.support.tables import ADA, new_campaign


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(names, "PAGE", 3)


def test_the_latest_name_counts_whichever_page_it_is_on():
    book, expected = NameBook(), {}
    for number in range(40):
        thing, name = f"c{number * number % 11}", f"Name {number}"
        book, expected[thing] = book.adding([(thing, name)]), name
        assert {thing: book[thing] for thing in expected} == book.every() == expected
    assert len(book.pages) > 5
    with pytest.raises(KeyError):
        book["nobody"]


def test_play_a_replay_and_a_snapshot_turn_their_pages_alike():
    table = new_campaign()
    for _ in range(7):
        table.send(ADA, CreateCharacter(SAMPLES[0]))
        table.send(ADA, Undo())
    assert (len(table.state.names.pages), table.state.names["c2-1"]) == (3, SAMPLES[0].name)
    assert state_at(RULESET, table, table.state.version, first_state(RULESET, table.log[0])) == table.state
    assert vocabulary_of(RULESET).read_snapshot(msgspec.msgpack.encode(table.state)) == table.state
