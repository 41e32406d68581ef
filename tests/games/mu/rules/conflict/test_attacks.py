import pytest

from tablelog_domain.games.mu.model.purposes import Strike
from tablelog_domain.games.mu.rules.conflict.attacks import ArcherEngaged, Attack
from tablelog_domain.games.mu.rules.conflict.gear import ItemDropped, Ready
from tablelog_domain.games.mu.rules.conflict.rounds import StartRound
from tablelog_domain.games.mu.rules.conflict.zones import DoAside
from tablelog_domain.games.mu.rules.passing import Pass
from tablelog_domain.games.mu.rules.rolls.actions import ContestOpened
from tablelog_domain.games.mu.rules.rolls.contests import Defend
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.mu.givens import ARMED, KORTO, RAIDER, attack, dice, duel, fight, korto, oppose, stand, totals, turn_of


@pytest.mark.parametrize(
    ("weapon", "zones"),
    [("Fist", ["Gate"]), ("sword", ["Gate"]), ("Knife", ["Gate", "Yard"]), ("Bow", ["Yard", "Wall"])],
)
def test_each_weapon_has_its_reach(weapon, zones):
    for zone in ("Gate", "Yard", "Wall", "Tower"):
        table = fight(korto(gear=ARMED), places={RAIDER: zone}).when(ADA, Attack(KORTO, RAIDER, weapon))
        if zone in zones:
            strike = Strike("health", weapon=weapon.title(), shot=weapon == "Bow")
            assert table.events(ContestOpened) == [ContestOpened("p2-1", KORTO, RAIDER, strike, "", None, True)]
        else:
            table.then_refused("out-of-reach")


def test_a_thrown_knife_is_gone_until_it_is_readied_at_minus_one():
    table = attack(fight(korto(gear=ARMED), places={RAIDER: "Yard"}), KORTO, RAIDER, -2, weapon="Knife")
    assert table.events(ItemDropped) == [ItemDropped(KORTO, "Knife")]
    turn_of(table, RAIDER).play(KEEPER, Pass(table.prompt)).play(KEEPER, StartRound())
    table.when(ADA, Attack(KORTO, RAIDER, "Knife")).then_refused("unknown-skill")
    assert totals(oppose(table.play(ADA, Ready(KORTO, "knife")), Attack(KORTO, RAIDER, "Knife")))[KORTO] == -1


def test_on_the_default_ground_a_bow_shoots_and_is_only_dodged():
    table = duel(korto(gear=ARMED)).play(ADA, Attack(KORTO, RAIDER, "Bow"))
    assert table.events(ContestOpened)[0].purpose == Strike("health", weapon="Bow", shot=True)
    assert table.told(BRAM)[0] == "Korto attacks Raider with a bow."
    table.when(KEEPER, Defend(table.prompt, "steel")).then_refused("unknown-skill", "That is met with Sweat.")


def test_an_archer_in_melee_must_give_ground_to_shoot():
    table = duel(korto(gear=ARMED), first=RAIDER).play(KEEPER, Attack(RAIDER, KORTO))
    assert table.events(ArcherEngaged) == [ArcherEngaged(KORTO)]
    stand(table.chance_gives(*dice(-1), *dice(0)).play(ADA, Defend(table.prompt)))
    table.when(ADA, Attack(KORTO, RAIDER, "Bow")).then_refused("out-of-reach")
    assert totals(oppose(table.play(ADA, DoAside(KORTO)), Attack(KORTO, RAIDER, "Bow"), -2))[KORTO] == -3
    assert stand(table).view(ADA).conflict.engaged == ()
