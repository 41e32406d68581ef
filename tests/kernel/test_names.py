import msgspec
import pytest
from msgspec.structs import replace

from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.games.cthulu.data.samples import SAMPLES
from tablelog_domain.games.cthulu.rules.creation.characters import CreateCharacter
from tablelog_domain.games.hellfrost import RULESET as HELLFROST
from tablelog_domain.games.hellfrost.data.samples import ENEMIES
from tablelog_domain.games.hellfrost.rules.gm.corrections import SetSheet, SetTrack
from tablelog_domain.games.hellfrost.rules.gm.npcs import PrepareNpc
from tablelog_domain.games.hellfrost.rules.scenes import StartScene
from tablelog_domain.games.hellfrost.rules.sessions import StartSession
from tablelog_domain.kernel import names
from tablelog_domain.kernel.engine.folding import first_state, state_at
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.names import NameBook
from tablelog_domain.kernel.table.rewinds import Redo, Rewind, Undo
from tests.support.tables import ADA, KEEPER, new_campaign, shown

WOLF = "c2-1"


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


def facing_a_wolf():
    table = new_campaign(ruleset=HELLFROST)
    table.send(KEEPER, PrepareNpc(replace(ENEMIES["an animal"], name="Wolf")))
    table.send(KEEPER, StartSession())
    table.send(KEEPER, StartScene("The ford", npcs=(WOLF,)))
    return table


def rename(table, name):
    return table.send(KEEPER, SetSheet("A slip.", WOLF, replace(ENEMIES["an animal"], name=name))).version


def name_after(table, command):
    table.send(KEEPER, command)
    assert state_at(HELLFROST, table, table.state.version, first_state(HELLFROST, table.log[0])) == table.state
    return table.state.names[WOLF]


def test_a_sentence_after_an_undone_renaming_has_the_old_name():
    table = facing_a_wolf()
    rename(table, "Fenris")
    table.send(KEEPER, Undo())
    later = table.send(KEEPER, SetTrack("A bribe.", WOLF, "money", 5))
    assert shown(table, KEEPER, later.version).events[-1].text.startswith("Wolf ")


def test_a_name_follows_rewinds_from_branch_to_branch():
    table = facing_a_wolf()
    start = table.state.version
    rename(table, "Fenris")
    second = rename(table, "Garm")
    assert [name_after(table, step) for step in (Undo(), Redo(), Rewind(start))] == ["Fenris", "Garm", "Wolf"]
    other = rename(table, "Hati")
    assert [name_after(table, Rewind(to)) for to in (second, other, start)] == ["Garm", "Hati", "Wolf"]
