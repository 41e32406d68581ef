import pytest

from tablelog_domain.games.mu.model.arms import Gear, Weapon
from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.games.mu.rules.aspects.aspects import AspectRemoved, Recover
from tablelog_domain.games.mu.rules.aspects.invokes import AspectInvoked, Invoke
from tablelog_domain.games.mu.rules.conditions import ConditionGained
from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.conflict.rounds import EndConflict, TurnStarted
from tablelog_domain.games.mu.rules.conflict.stress import (
    ConsequenceTaken,
    DamageCounted,
    HitEnded,
    StressDealt,
    StressMarked,
    TakeConsequence,
    TakeHit,
    TermsDemanded,
)
from tablelog_domain.games.mu.rules.fate_points.points import PointsGained
from tablelog_domain.games.mu.rules.rolls.contests import Defend
from tablelog_domain.games.mu.rules.scenes import EndScene, StartScene
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.mu.givens import (
    ISHTAL,
    KORTO,
    RAIDER,
    attack,
    dice,
    fight,
    hit,
    korto,
    npc,
    oppose,
    public,
    scene,
    sheet,
    stand,
    turn_of,
)


def test_a_track_has_two_boxes_and_one_more_for_every_two_rungs():
    sheets = [sheet(scene(korto(blood=rating, cool=6 - rating)), KORTO) for rating in range(7)]
    assert [found.health.capacity for found in sheets] == [2, 2, 3, 3, 4, 4, 5]
    assert [found.resolve.capacity for found in sheets] == [5, 4, 4, 3, 3, 2, 2]


@pytest.mark.parametrize(
    ("how", "worn", "counted"),
    [
        ({"weapon": "Fist"}, Gear(armour="cloth"), (0, 0, 2)),
        ({"weapon": "Knife"}, Gear(armour="leather"), (1, 1, 2)),
        ({}, Gear(armour="metal", shield=True), (2, 3, 1)),
        ({"weapon": "Fist"}, Gear(armour="metal", shield=True), (0, 3, 0)),
        ({"skill": "provoke"}, Gear(armour="metal"), (0, 0, 2)),
    ],
)
def test_stress_is_shifts_plus_weapon_less_armour(how, worn, counted):
    table = attack(fight(korto(gear=Gear(("knife", "sword"))), npc(gear=worn)), KORTO, RAIDER, 2, **how)
    assert table.events(DamageCounted) == [DamageCounted(RAIDER, 2, *counted)]
    track = "resolve" if "skill" in how else "health"
    assert table.events(StressDealt) == ([StressDealt(RAIDER, track, counted[2])] if counted[2] else [])


@pytest.mark.parametrize(("misses", "counted"), [(False, [DamageCounted(RAIDER, 0, 2, 0, 2)]), (True, [])])
def test_a_tied_attack_deals_its_weapons_stress_unless_the_table_says_it_misses(misses, counted):
    table = fight(korto(gear=Gear(("sword",))), tied_attack_misses=misses)
    assert attack(table, KORTO, RAIDER).events(DamageCounted) == counted


@pytest.mark.parametrize(
    ("hit_points", "stress", "before", "after"),
    [
        (False, 2, (), (2,)),
        (False, 2, (2,), (2, 3)),
        (False, 1, (1, 2), (1, 2, 3)),
        (False, 2, (2, 3), None),
        (False, 4, (), None),
        (True, 2, (), (1, 2)),
        (True, 2, (1,), (1, 2, 3)),
        (True, 2, (1, 2), None),
    ],
)
def test_a_hit_marks_its_box_rolls_up_or_takes_out(hit_points, stress, before, after):
    table = hit(stress, before, hit_points=hit_points)
    assert table.view(BRAM).hit.takes_out == (after is None)
    table.when(ADA, TakeHit(table.prompt))
    if after:
        table.then(public(StressMarked(KORTO, "health", after)), HitEnded(KORTO), TurnStarted("p6-1", KORTO))
    else:
        table.then(ConditionGained(KORTO, "taken-out", leaves_scene=True), TermsDemanded("p6-1", KORTO))


def test_consequences_stack_on_one_hit_and_each_slot_is_used_once():
    table = hit(9)
    mild = Aspect("a6-1", "Winded", "consequence", severity="mild", scene=1, free_tag=True)
    table.when(ADA, TakeConsequence(table.prompt, "mild", "Winded")).then(ConsequenceTaken("p6-1", KORTO, mild, 2))
    table.when(ADA, TakeConsequence(table.prompt, "mild", "Bruised")).then_refused("no-slot")
    assert table.play(ADA, TakeConsequence(table.prompt, "severe", "Maimed")).view(ADA).hit.stress == 1
    table.play(ADA, TakeConsequence(table.prompt, "major", "Cut")).play(ADA, TakeHit(table.prompt))
    assert sheet(table, KORTO).health.marked == ()


def wounded():
    table = hit(6)
    table.play(ADA, TakeConsequence(table.prompt, "mild", "Winded"))
    return table.play(ADA, TakeConsequence(table.prompt, "major", "Cut")).play(ADA, TakeHit(table.prompt))


def test_an_opponent_tags_each_consequence_once_for_free_and_its_bearer_does_not():
    table = oppose(wounded(), Attack(KORTO, RAIDER), -4)
    table.when(ADA, Invoke(table.prompt, "a6-1", pay="free")).then_refused("cannot-afford")
    for aspect in ("a6-1", "a7-1"):
        assert table.play(KEEPER, Invoke(table.prompt, aspect)).events(AspectInvoked)[0].pay == "free"
    assert stand(table).events(PointsGained) == []
    assert not any(aspect.free_tag for aspect in sheet(table, KORTO).aspects)


def test_a_mild_consequence_heals_after_the_next_scene_and_a_worse_one_when_the_gm_says():
    table = wounded().when(KEEPER, Recover("a7-1")).then_refused("conflict-open")
    assert table.play(KEEPER, EndScene()).events(AspectRemoved) == []
    table.play(KEEPER, StartScene("Camp")).play(KEEPER, EndScene())
    assert [event.aspect.name for event in table.events(AspectRemoved)] == ["Winded"]
    assert table.play(KEEPER, Recover("a7-1")).told(ADA) == ["Korto recovers from “Cut”."]
    assert [slot.free for slot in sheet(table, KORTO).consequences] == [1, 1, 1]


@pytest.mark.parametrize(("breather", "marked"), [(True, ()), (False, (2,))])
def test_stress_clears_with_a_breather(breather, marked):
    table = hit(2)
    table.play(ADA, TakeHit(table.prompt)).play(KEEPER, EndConflict(breather))
    assert sheet(table, KORTO).health.marked == marked


def test_an_ally_gets_a_consequences_free_tag_only_by_rolling_against_its_bearer():
    table = oppose(turn_of(wounded(), ISHTAL), Attack(ISHTAL, RAIDER))
    table.when(BRAM, Invoke(table.prompt, "a6-1", pay="free")).then_refused("cannot-afford")
    table = oppose(turn_of(wounded(), ISHTAL), Attack(ISHTAL, KORTO))
    table.play(BRAM, Invoke(table.prompt, "a6-1", pay="free"))
    assert [(each.character, each.bearer, each.pay) for each in table.events(AspectInvoked)] == [
        (ISHTAL, KORTO, "free")
    ]


def test_a_foe_gets_a_consequences_free_tag_on_a_roll_against_anyone():
    table = oppose(turn_of(wounded(), ISHTAL), Attack(ISHTAL, RAIDER))
    table.play(KEEPER, Invoke(table.prompt, "a6-1", pay="free"))
    assert [(each.character, each.bearer, each.pay) for each in table.events(AspectInvoked)] == [
        (RAIDER, KORTO, "free")
    ]


def test_metal_conducts_a_weapon_of_energy_and_no_other():
    gear = Gear(("sword",), other_weapons=(Weapon("Spark", stress=2, harm="energy"),))
    table = fight(korto(gear=gear), npc(gear=Gear(armour="metal", shield=True)))
    table.when(ADA, Attack(KORTO, RAIDER, "Sword", conducted=True))
    table.then_refused("unknown-skill", "Metal conducts only an attack with a weapon of energy.")
    table.play(ADA, Attack(KORTO, RAIDER, conducted=True))
    assert table.told(BRAM)[0] == "Korto attacks Raider with Spark, an energy that metal conducts."
    table.chance_gives(*dice(2), *dice(0)).play(KEEPER, Defend(table.prompt, "steel"))
    assert stand(table).events(DamageCounted) == [DamageCounted(RAIDER, 2, 2, 1, 3)]
