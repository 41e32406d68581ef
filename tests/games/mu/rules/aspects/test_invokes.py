import pytest

from tablelog_domain.games.mu.model.state import Invocation, Modifier, Workings
from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.games.mu.rules.aspects.aspects import AddAspect
from tablelog_domain.games.mu.rules.aspects.invokes import AspectInvoked, Invoke, RollChanged
from tablelog_domain.games.mu.rules.aspects.spin import SpinUsed, UseSpin
from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.fate_points.points import DoomGained, DoomSpent, PointsGained, PointsSpent
from tablelog_domain.games.mu.rules.passing import Pass
from tablelog_domain.games.mu.rules.rolls.contests import Roll
from tablelog_domain.games.mu.rules.rolls.outcomes import ContestSettled, SpinGained
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.mu.givens import (
    IMP,
    ISHTAL,
    KORTO,
    RAIDER,
    STEEL,
    attack,
    demon,
    fight,
    korto,
    npc,
    oppose,
    public,
    scene,
    stand,
    total,
    unopposed,
)


@pytest.mark.parametrize(("defence", "spin"), [(2, []), (3, [SpinGained(RAIDER)])])
def test_defending_by_three_gives_spin(defence, spin):
    assert attack(fight(), KORTO, RAIDER, defence=defence).events(SpinGained) == spin


def test_spin_tips_the_next_roll_and_no_later_one():
    table = unopposed(attack(fight(), KORTO, RAIDER, defence=3), Roll(ISHTAL, "cool"))
    assert table.prompts[0].seats == (BRAM, KEEPER)
    table.when(BRAM, UseSpin(table.prompt, ISHTAL, 1)).then_refused("not-awaited")
    spun = SpinUsed(table.next_id("p"), RAIDER, ISHTAL, -1, -1)
    table.when(KEEPER, UseSpin(table.prompt, ISHTAL, -1)).then(spun)
    table = stand(unopposed(attack(fight(), KORTO, RAIDER, defence=3), Roll(ISHTAL, "cool")))
    assert unopposed(table, Roll(RAIDER, "cool")).actions(KEEPER, UseSpin) == []


def test_a_matching_invoke_adds_three_and_spent_despair_becomes_doom():
    table = unopposed(scene(korto(steel=2)), Roll(KORTO, "steel")).when(ADA, Invoke("p2-1", "korto-stamina"))
    added, used = Modifier("aspect", "korto-stamina", 3), Invocation("korto-stamina", KORTO, 3)
    table.then(
        AspectInvoked("p3-1", KORTO, "korto-stamina", "korto-stamina", KORTO, "despair"),
        PointsSpent(KORTO, "despair", 1),
        DoomGained(1),
        public(RollChanged(KORTO, ADA, Workings("steel", (STEEL, added), None, (0, 0, 0, 0), (used,)), (), 5)),
    )
    table.when(ADA, Invoke("p3-1", "korto-stamina")).then_refused("aspect-used")
    assert table.play(ADA, Invoke("p3-1", "korto-will", pay="hope")).events(DoomGained) == []


@pytest.mark.parametrize(
    ("package", "aspects", "bonus"),
    [
        ((), ["korto-will"], 2),
        ((), ["korto-hope", "korto-despair"], 4),
        ((), ["korto-past"], 2),
        (("steel",), ["korto-past"], 3),
        (("steel",), ["korto-past", "korto-stamina"], 5),
        ((), ["korto-will", "korto-stamina"], 5),
        ((), ["raider-stamina"], 2),
    ],
)
def test_only_ones_own_aspect_of_the_skills_pool_matches_and_only_once(package, aspects, bonus):
    table = unopposed(scene(korto(package=package)), Roll(KORTO, "steel"))
    for aspect in aspects:
        table.play(ADA, Invoke(table.prompt, aspect))
    assert total(table) == bonus


def test_a_matching_aspect_rerolls_chosen_dice_and_any_other_all_four():
    table = scene(korto(package=("steel",))).chance_gives(1, -1, 1, -1).play(ADA, Roll(KORTO, "steel"))
    table.when(ADA, Invoke(table.prompt, "korto-will", (1, 3))).then_refused("no-match")
    table.chance_gives(0, 1).play(ADA, Invoke(table.prompt, "korto-stamina", (3, 1)))
    assert [(event.workings.dice, event.rerolled) for event in table.events(RollChanged)] == [((1, 0, 1, 1), (0, 1))]
    assert total(table.play(ADA, Invoke(table.prompt, "korto-past"))) == 6
    assert total(table.chance_gives(-1, -1, -1, -1).play(ADA, Invoke(table.prompt, "korto-will", (0, 1, 2, 3)))) == -1


def test_an_invoke_reopens_the_roll_for_a_side_that_stood_and_a_late_stand_misses():
    table = oppose(scene(npc(fate=1)), Roll(KORTO, "thews", target=RAIDER), roll=1, skill="thews")
    first = table.prompt
    table.play(ADA, Pass(first)).when(ADA, Invoke(first, "korto-will")).then_refused("not-awaited")
    assert table.play(KEEPER, Invoke(first, "raider-stamina")).prompts[0].seats == (ADA, KEEPER)
    table.when(ADA, Pass(first)).then_refused("stale")
    table.play(ADA, Invoke(table.prompt, "korto-will"))
    assert stand(table).events(ContestSettled) == [
        ContestSettled(KORTO, RAIDER, "tie", 0, ends_block=True, ends_spin=True)
    ]


def test_a_paid_tag_on_the_opponent_gives_them_a_point_when_the_roll_is_settled():
    table = oppose(scene(npc(fate=1), korto(despair=1)), Roll(KORTO, "guile", target=RAIDER))
    table.play(ADA, Invoke(table.prompt, "raider-stamina")).play(ADA, Invoke(table.prompt, "ishtal-will"))
    table.play(KEEPER, Invoke(table.prompt, "korto-hope"))
    assert stand(table).events(PointsGained) == [
        PointsGained(RAIDER, "fate", 1, "tag"),
        PointsGained(KORTO, "despair", 1, "tag"),
    ]
    assert table.game.doom == 1


def test_a_foe_spends_doom_as_its_own_but_a_sorcerers_side_cannot():
    table = oppose(scene(doom=2), Roll(KORTO, "guile", target=RAIDER))
    table.when(ADA, Invoke(table.prompt, "korto-will", pay="doom")).then_refused("cannot-afford")
    assert table.play(KEEPER, Invoke(table.prompt, "raider-stamina")).events(DoomSpent) == [DoomSpent(1, "adversity")]
    table = oppose(scene(demon(), doom=2), Roll(IMP, "guile", target=RAIDER))
    table.when(KEEPER, Invoke(table.prompt, "raider-stamina", character=IMP)).then_refused("cannot-afford")
    assert table.play(KEEPER, Invoke(table.prompt, "raider-stamina", character=RAIDER)).events(DoomSpent) == [
        DoomSpent(1, "adversity")
    ]


def test_a_scene_aspect_is_tagged_for_a_point():
    table = unopposed(scene().play(KEEPER, AddAspect("Dark")), Roll(KORTO, "guile"))
    assert total(table.play(ADA, Invoke(table.prompt, "a2-1"))) == 2
    table = unopposed(scene(korto(hope=0, despair=0)).play(KEEPER, AddAspect("Dark")), Roll(KORTO, "guile"))
    table.when(ADA, Invoke(table.prompt, "a2-1")).then_refused("cannot-afford")


def test_two_consequences_of_one_name_are_two_aspects():
    gashes = [Aspect(s, "Gashed", "consequence", severity=s, free_tag=True) for s in ("mild", "major")]
    table = oppose(fight(korto(more=tuple(gashes)), first=RAIDER), Attack(RAIDER, KORTO))
    for gash in gashes:
        table.play(KEEPER, Invoke(table.prompt, gash.id))
        assert table.events(AspectInvoked) == [AspectInvoked(table.prompt, RAIDER, gash.id, "Gashed", KORTO, "free")]
    assert total(table, RAIDER) == 4
    table.when(KEEPER, Invoke(table.prompt, "mild")).then_refused("aspect-used")
