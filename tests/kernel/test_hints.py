"""What actions and events tell a client about how to show them."""

import msgspec

from tablelog_domain.kernel.story import Narrate
from tablelog_domain.kernel.table.chat import Say
from tablelog_domain.kernel.table.consent import RevealDice
from tablelog_domain.kernel.table.rolls import RollDice
from tablelog_domain.kernel.values import type_of
from tests.support.tables import ADA, BRAM, KEEPER, new_campaign, shown


def offered(table, seat, kind):
    return [action for action in table.actions(seat) if type_of(action.command) == kind]


def test_an_action_under_a_heading_has_a_whole_label_too():
    action = Narrate("…").offer("tell it").under("Vera")
    assert (action.label, action.group, action.short_label) == ("Vera: tell it", "Vera", "Tell it")


def test_hints_that_are_not_given_are_left_out():
    [action] = offered(new_campaign(), ADA, "narrate")
    written = msgspec.to_builtins(action)
    assert (list(written), sorted(written["inputs"]["/text"])) == (
        ["label", "kind", "command", "inputs"],
        ["kind", "label", "max", "min"],
    )


def test_whatever_a_correction_picks_is_chosen_deliberately():
    table = new_campaign()
    table.send(ADA, offered(table, ADA, "create-character")[0].command)
    deliberate = {pointer: blank.deliberate for pointer, blank in offered(table, KEEPER, "set-track")[0].inputs.items()}
    assert deliberate == {"/character": True, "/value": True, "/reason": False}


def test_asking_to_reveal_the_dice_and_agreeing_to_it_both_warn():
    table = new_campaign()
    [ask] = offered(table, ADA, "reveal-dice")
    table.send(ADA, RevealDice())
    [agree], [refuse] = offered(table, BRAM, "approve"), offered(table, BRAM, "deny")
    assert "every hidden roll and card" in ask.warning
    assert (agree.warning, refuse.warning) == (ask.warning, None)


def test_a_whisper_is_personal_to_its_listener_but_not_to_the_owner_and_other_secrets_are_not():
    table = new_campaign()
    for command in (Say("Hush", (BRAM,)), Say("Hello"), RollDice("d6", "private")):
        table.send(ADA, command)
    seen = [(BRAM, 2), (None, 2), (BRAM, 3), (ADA, 4)]
    assert [shown(table, seat, version).events[0].personal for seat, version in seen] == [True, False, False, False]
