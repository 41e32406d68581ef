import pytest

from tablelog_domain.games.cthulu.data.samples import SAMPLES
from tablelog_domain.games.cthulu.rules.creation.characters import CreateCharacter
from tablelog_domain.games.cthulu.rules.sessions import StartSession
from tablelog_domain.kernel.engine.skipping import SkipSeat
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.story import Narrate
from tablelog_domain.kernel.table.base import Rewound
from tablelog_domain.kernel.table.chat import Say
from tablelog_domain.kernel.table.consent import Approve, Approved, Deny, Proposed
from tablelog_domain.kernel.table.rewinds import Redo, Rewind, Undo
from tablelog_domain.kernel.table.seating import AddSeat, RemoveSeat, SeatRemoved
from tests.support.tables import ADA, BRAM, KEEPER, WATCHER, data, new_campaign, shown


def refusal(table, seat, command):
    with pytest.raises(Refusal) as refused:
        table.send(seat, command)
    return refused.value.code


def awaited(table):
    return [waiting.seats for waiting in table.view(WATCHER).table.waiting_on]


def dealt(consent=None):
    """Version 3 draws cards."""
    table = new_campaign(consent)
    table.send(ADA, CreateCharacter(SAMPLES[0]))
    table.send(KEEPER, StartSession())
    return table


def test_ones_own_harmless_move_is_undone_at_once_and_chat_stays():
    table = new_campaign()
    table.send(ADA, Narrate("One"))
    table.send(BRAM, Say("Really?"))
    table.send(ADA, Narrate("Two"))
    entry = table.send(ADA, Rewind(1))
    assert (entry.kind, entry.parent, data(entry)) == ("rewind", 4, [Rewound(ADA, 1, ((2, 2), (4, 4)), (), None)])
    assert [shown(table, BRAM, version).undone for version in (2, 3, 4, 5)] == [True, False, True, False]


def test_undo_repeats_backwards_and_redo_forwards_and_is_then_refused():
    table = new_campaign()
    for text in "abc":
        table.send(ADA, Narrate(text))
    heads = [table.send(ADA, command) and table.state.head for command in [Undo()] * 3 + [Redo()] * 3]
    assert heads == [3, 2, None, 2, 3, 4]
    assert refusal(table, ADA, Redo()) == "nothing-to-redo"


def test_what_cannot_be_undone_or_redone():
    table = new_campaign()
    assert refusal(table, ADA, Undo()) == "nothing-to-undo"
    table.send(ADA, Narrate("One"))
    table.send(BRAM, Narrate("Two"))
    assert refusal(table, ADA, Undo()) == "not-your-entry"
    assert refusal(table, BRAM, Undo(version=2)) == "not-newest"
    assert refusal(table, WATCHER, Undo()) == "wrong-role"
    assert refusal(table, ADA, Rewind(3)) == "nothing-changes"
    assert refusal(table, ADA, Rewind(4)) == "out-of-range"
    table.send(BRAM, Undo(version=3))
    table.send(ADA, Narrate("Three"))
    assert refusal(table, BRAM, Redo()) == "nothing-to-redo"


def test_undoing_a_draw_waits_for_the_whole_table_and_the_last_approval_carries_it_out():
    table = dealt()
    assert data(table.send(KEEPER, Undo())) == [Proposed("p4-1", KEEPER, "rewind", 2)]
    assert awaited(table) == [(ADA, BRAM)]
    assert refusal(table, KEEPER, Undo()) == "already-proposed"
    assert refusal(table, KEEPER, Approve("p4-1")) == "not-awaited"
    assert refusal(table, KEEPER, SkipSeat("p4-1", ADA)) == "stale"
    assert table.send(ADA, Approve("p4-1")).kind == "table"
    assert data(table.send(BRAM, Approve("p4-1"))) == [Approved("p4-1", BRAM), Rewound(KEEPER, 2, ((3, 3),), (), 2)]
    assert table.view(ADA).game.hands == []


def test_a_deal_made_again_is_a_fresh_deal():
    table = dealt("gm")
    first = table.view(ADA).game.hands
    table.send(KEEPER, Undo())
    table.send(KEEPER, StartSession())
    assert table.view(ADA).game.hands != first


def test_where_a_gm_decides_any_one_gm_does_and_a_gms_own_rewind_needs_nobody():
    table = dealt("gm")
    table.send(None, AddSeat("Deputy", "gm"))
    table.send(ADA, Rewind(1))
    assert awaited(table) == [(KEEPER, "s4-1")]
    assert refusal(table, BRAM, Approve("p5-1")) == "not-awaited"
    assert table.send("s4-1", Approve("p5-1")).kind == "rewind"
    assert table.send(KEEPER, Rewind(3)).kind == "rewind"


def test_restoring_what_another_seat_rewound_needs_consent():
    table = new_campaign("gm")
    table.send(ADA, Narrate("The moon explodes."))
    table.send(KEEPER, Undo())
    assert isinstance(data(table.send(ADA, Redo()))[0], Proposed)


@pytest.mark.parametrize(
    ("seat", "command"), [(BRAM, Deny("p4-1")), (ADA, Deny("p4-1")), (BRAM, Narrate("On")), (None, RemoveSeat(ADA))]
)
def test_a_proposal_ends_with_a_denial_a_withdrawal_further_play_or_its_proposer(seat, command):
    table = dealt()
    table.send(ADA, Rewind(1))
    table.send(seat, command)
    assert refusal(table, KEEPER, Approve("p4-1")) == "stale"


def test_removing_the_last_awaited_seat_lets_the_rewind_through():
    table = dealt()
    table.send(KEEPER, Undo())
    table.send(ADA, Approve("p4-1"))
    entry = table.send(None, RemoveSeat(BRAM))
    assert (entry.kind, data(entry)) == ("rewind", [SeatRemoved(BRAM), Rewound(KEEPER, 2, ((3, 3),), (), 2)])


def test_an_abandoned_branch_can_be_restored_and_its_ids_are_never_reused():
    table = new_campaign("gm")
    table.send(ADA, CreateCharacter(SAMPLES[0]))
    table.send(ADA, Undo())
    table.send(ADA, CreateCharacter(SAMPLES[1]))
    assert [character.id for character in table.view(ADA).game.characters] == ["c4-1"]
    assert data(table.send(KEEPER, Rewind(2))) == [Rewound(KEEPER, 2, ((4, 4),), ((2, 2),), 2)]
    assert [character.id for character in table.view(ADA).game.characters] == ["c2-1"]
