import pytest
from msgspec.structs import replace

from tablelog_domain.kernel.engine.filtering import show_entry
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.story import Narrate, Narrated
from tablelog_domain.kernel.table.chat import Said, Say
from tablelog_domain.kernel.table.retracting import Retract
from tablelog_domain.kernel.table.rewinds import Redo, Undo
from tablelog_domain.kernel.table.rolls import RollDice
from tablelog_domain.kernel.table.seating import AddSeat
from tablelog_domain.kernel.table.words import RETRACTED, WordsRetracted
from tests.support.tables import ADA, BRAM, KEEPER, WATCHER, data, new_campaign, shown


@pytest.fixture
def table():
    return new_campaign(consent="gm")


def refusal(table, seat, version):
    with pytest.raises(Refusal) as refused:
        table.attempt(seat, Retract(version))
    return refused.value.code


def offered(table, seat):
    offers = [action for action in table.actions(seat) if isinstance(action.command, Retract)]
    return [option.value for action in offers for option in action.inputs["/version"].options]


@pytest.mark.parametrize(
    ("author", "command", "sender", "left"),
    [
        (ADA, Say("555-0100"), ADA, Said(ADA, RETRACTED, None)),
        (WATCHER, Say("555-0100"), WATCHER, Said(WATCHER, RETRACTED, None)),
        (ADA, Say("555-0100", (KEEPER,)), KEEPER, Said(ADA, RETRACTED, (KEEPER,))),
        (ADA, Narrate("555-0100"), KEEPER, Narrated(ADA, RETRACTED)),
    ],
)
def test_the_event_keeps_its_shape_with_a_stand_in_and_is_marked(table, author, command, sender, left):
    table.send(author, command)
    assert not shown(table, KEEPER, 2).events[0].retracted
    assert data(table.send(sender, Retract(2))) == [WordsRetracted(2, sender)]
    for seat in (author, KEEPER, None):
        (event,) = shown(table, seat, 2).events
        assert (event.data, event.retracted, "555" in event.text) == (left, True, False)


def test_only_the_author_or_a_gm_may_and_only_once(table):
    table.send(ADA, Say("Hello"))
    table.send(ADA, Say("Psst", (BRAM,)))
    assert [refusal(table, BRAM, version) for version in (2, 3, 4)] == [*["not-your-words"] * 2, "out-of-range"]
    table.send(KEEPER, Retract(2))
    assert refusal(table, ADA, 2) == "nothing-changes"


def test_a_whisper_to_others_and_its_retraction_look_like_entries_with_no_words(table):
    table.send(ADA, RollDice("d6"))
    table.send(ADA, Say("Psst", (BRAM,)))
    assert {refusal(table, KEEPER, version) for version in (1, 2, 3)} == {"nothing-to-retract"}
    table.send(ADA, Retract(3))
    for seat in (KEEPER, WATCHER):
        assert {refusal(table, seat, version) for version in (3, 4)} == {"nothing-to-retract"}
        assert [(shown(table, seat, version).events, shown(table, seat, version).seat) for version in (3, 4)] == [
            ([], None)
        ] * 2
    assert shown(table, BRAM, 4).events[0].text == "Ada takes back the words of version 3."


def test_a_viewer_without_whispers_sees_neither_one_nor_its_retraction_nor_who_sent_them(table):
    table.send(ADA, Say("Psst", (BRAM,)))
    table.send(ADA, Retract(2))
    viewer = replace(table.viewer(BRAM), whispers=False)
    for entry in table.log[1:]:
        assert show_entry(entry, viewer, table.state) == shown(table, WATCHER, entry.version)


def test_undone_narration_can_be_retracted_and_no_rewind_brings_it_back(table):
    table.send(ADA, Narrate("555-0100"))
    table.send(ADA, Undo())
    table.send(ADA, Retract(2))
    for command in (Redo(), Undo()):
        table.send(KEEPER, command)
        assert shown(table, BRAM, 2).events[0].data == Narrated(ADA, RETRACTED)


def test_the_newest_words_are_offered_to_whoever_may_retract_them(table):
    assert offered(table, ADA) == []
    table.send(ADA, Say("Hello"))
    table.send(BRAM, Narrate("Fog"))
    table.send(BRAM, Say("Psst", (KEEPER,)))
    for _ in range(6):
        table.send(ADA, Say("Psst", (BRAM,)))
    table.send(None, AddSeat("Second GM", "gm"))
    assert {seat: offered(table, seat) for seat in table.state.table.seats} == {
        KEEPER: [4, 3, 2],
        ADA: [10, 9, 8, 7, 6],
        BRAM: [4, 3],
        WATCHER: [],
        "s11-1": [3, 2],
    }
    table.send(KEEPER, Retract(3))
    assert offered(table, BRAM) == [4]
    table.send(ADA, Retract(5))
