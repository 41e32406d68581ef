from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.conflict.stress import MinionsFell, StressDealt
from tablelog_domain.games.mu.rules.figures import group_bonus
from tablelog_domain.games.mu.rules.gm.npcs import AttachMinions, MinionsAttached
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.mu.givens import (
    ISHTAL,
    KORTO,
    MOB,
    RAIDER,
    attack,
    fight,
    korto,
    minions,
    oppose,
    sorcerer,
    stand,
    totals,
)


def test_the_group_bonus():
    assert [group_bonus(size) for size in range(1, 12)] == [0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4]


def test_minions_stress_adds_up_and_spills_over():
    table = oppose(fight(korto(thews=7), sorcerer(ISHTAL, BRAM, thews=6), minions(4, 2)), Attack(KORTO, MOB))
    assert totals(table) == {KORTO: 7, MOB: 4}
    assert stand(table).events(MinionsFell) == [MinionsFell(MOB, 1, 3)]
    assert attack(table, ISHTAL, MOB).events(MinionsFell) == [MinionsFell(MOB, 2, 1)]
    assert attack(table, RAIDER, MOB, 4).events(MinionsFell) == [MinionsFell(MOB, 1, 0)]
    assert MOB not in table.game.characters


def test_attached_minions_take_no_turn_lend_their_numbers_and_fall_before_their_leader():
    table = fight(korto(thews=6), minions(3, 1)).play(KEEPER, AttachMinions(MOB, RAIDER))
    assert MOB not in table.view(ADA).conflict.yet_to_act
    table.when(ADA, Attack(KORTO, MOB)).then_refused("bad-target")
    assert totals(oppose(table, Attack(KORTO, RAIDER)))[RAIDER] == 2
    assert stand(table).events(MinionsFell | StressDealt) == [MinionsFell(MOB, 3, 0), StressDealt(RAIDER, "health", 1)]


def test_minions_that_are_attached_in_a_conflict_go_to_their_leader():
    table = fight(minions(2, 1), places={RAIDER: "Yard"})
    table.when(KEEPER, AttachMinions(MOB, RAIDER)).then(MinionsAttached(MOB, RAIDER, "Yard"))
    assert table.game.conflict.places[MOB] == "Yard"
