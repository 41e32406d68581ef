import pytest

from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.conflict.gear import ItemDropped, Ready
from tablelog_domain.games.mu.rules.conflict.rounds import StartRound
from tablelog_domain.games.mu.rules.passing import Pass
from tests.games.mu.givens import ARMED, KORTO, RAIDER, attack, fight, korto, oppose, totals, turn_of
from tests.support.spec import ADA, KEEPER


@pytest.mark.parametrize(
    ("weapon", "zones"),
    [("Fist", ["Gate"]), ("sword", ["Gate"]), ("Knife", ["Gate", "Yard"]), ("Bow", ["Yard", "Wall"])],
)
def test_each_weapon_has_its_reach(weapon, zones):
    for zone in ("Gate", "Yard", "Wall", "Tower"):
        table = fight(korto(gear=ARMED), places={RAIDER: zone}).when(ADA, Attack(KORTO, RAIDER, weapon))
        assert getattr(table.refusal, "code", None) == (None if zone in zones else "out-of-reach")


def test_a_thrown_knife_is_gone_until_it_is_readied_at_minus_one():
    table = attack(fight(korto(gear=ARMED), places={RAIDER: "Yard"}), KORTO, RAIDER, -2, weapon="Knife")
    assert table.events(ItemDropped) == [ItemDropped(KORTO, "Knife")]
    turn_of(table, RAIDER).play(KEEPER, Pass(table.prompt)).play(KEEPER, StartRound())
    table.when(ADA, Attack(KORTO, RAIDER, "Knife")).then_refused("unknown-skill")
    assert totals(oppose(table.play(ADA, Ready(KORTO, "knife")), Attack(KORTO, RAIDER, "Knife")))[KORTO] == -1
