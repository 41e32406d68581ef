import pytest

from tablelog_domain.games.hellfrost.model.contests import Circumstances
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.rolls.contests import DeedDeclared, DeedThwarted
from tablelog_domain.games.hellfrost.rules.runes.puppets import Enthral, GiveOrder
from tablelog_domain.testing import KEEPER
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, ORC, fight


@pytest.mark.parametrize("style", [1, 2])
def test_only_style_3_makes_a_puppet_out_of_turn(style):
    fight("hothar", first=ORC, style=style).tries(Enthral(ASTA, ORC, "hothar")).then_refused("cannot-act")


def test_a_foe_who_is_enthralled_in_its_own_turn_obeys_in_that_one_and_the_next():
    table = fight("hothar", first=ORC, style=3).dice(5, 1, 1).does(Enthral(ASTA, ORC, "hothar")).settle()
    assert (table.phase, table.awaited) == ("ordering", (ASTA,))
    table.does(GiveOrder(ASTA, ORC, "Kneel.")).settle().until("between-rounds").round_of(ORC)
    assert (table.phase, table.effects(ORC)) == ("ordering", ["puppet"])
    assert table.does(GiveOrder(ASTA, ORC, "Stay.")).settle().effects(ORC) == []


def test_a_foe_who_has_acted_gets_no_second_action_as_a_puppet():
    table = fight("hothar", first=ORC, style=3).attacks(ORC, BJORN, 1)
    table.dice(5, 1, 1).does(Enthral(ASTA, ORC, "hothar")).settle()
    assert (table.phase, table.effects(ORC)) == ("up", ["puppet"])


def test_an_attack_stops_if_its_target_enthrals_the_attacker_first():
    table = fight("hothar ullr", first=ORC, style=3).does(Attack(ORC, ASTA, "Bow"))
    table.dice(5, 1, 1).does(Enthral(ASTA, ORC, "hothar")).settle()
    assert table.all(DeedThwarted) == [DeedThwarted(ORC, ASTA, "enthralled")]


def test_a_stone_of_the_gms_pool_stays_there_if_the_target_is_out_of_reach():
    table = fight(gm="vali", first=JARL).does(Enthral(JARL, ASTA, "vali", circumstances=Circumstances(distance=7)))
    table.then(*table.events(DeedDeclared), DeedThwarted(JARL, ASTA, "out-of-reach"))
    assert (table.view(KEEPER).gm_stones, table.of(JARL).stones) == (("vali",), ())
