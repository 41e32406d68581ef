import pytest

from tablelog_domain.games.hellfrost.model.characters import Attributes, OwnEdge, Skill, Weapon
from tablelog_domain.games.hellfrost.model.contests import Modifier, Verdict
from tablelog_domain.games.hellfrost.rules.bennies.spending import Reroll, TakeBonus
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack, BlowStrayed
from tablelog_domain.games.hellfrost.rules.combat.damage import DamageLanded, DamageRolled
from tablelog_domain.games.hellfrost.rules.combat.movement import Move
from tablelog_domain.games.hellfrost.rules.combat.openings import Strike
from tablelog_domain.games.hellfrost.rules.combat.wounds import WoundsTaken
from tablelog_domain.games.hellfrost.rules.creation.own_edges import AddEdge
from tablelog_domain.games.hellfrost.rules.effects import ConditionGained
from tablelog_domain.games.hellfrost.rules.passing import Pass
from tablelog_domain.games.hellfrost.rules.rolls.contests import DeedThwarted
from tablelog_domain.games.hellfrost.rules.rolls.rolling import DefenceWeighed, RollSettled, TraitRolled
from tablelog_domain.games.hellfrost.rules.rolls.traits import CallForRoll, RollTrait
from tablelog_domain.games.hellfrost.rules.runes.powers import EdgeLent, InvokeRune
from tablelog_domain.testing import ADA, KEEPER
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, ORC, fight, scene

CHAMPION, DISCIPLE = "champion", "disciple-of-scaetha"


def needed(table, against):
    return next(weighed.total for weighed in table.all(DefenceWeighed) if weighed.against == against)


@pytest.mark.parametrize(
    ("edges", "weapon", "how", "modifier"),
    [
        ((), "Sword", {"aim": "limb"}, -2),
        ((), "Sword", {"aim": "vitals"}, -4),
        ((), "Sword", {"aim": "small"}, -4),
        ((), "Sword", {"aim": "tiny"}, -6),
        ((), "Sword", {"given": {"gang_up": 3, "range": "long", "light": "dark"}}, 1),
        ((), "Bow", {"given": {"gang_up": 3, "range": "medium", "cover": "light"}}, -3),
        ((), "Bow", {"given": {"range": "long", "cover": "heavy", "unsteady": True}}, -10),
        ((), "Sword", {"given": {"drop": True, "cover": "medium"}}, 2),
        (("steady-hands",), "Bow", {"given": {"unsteady": True}}, 0),
        (("marksman",), "Bow", {}, 2),
        (("marksman",), "Sword", {}, 0),
        (("frenzy",), "Sword", {"manner": "frenzy"}, -2),
        (("frenzy", "improved-frenzy"), "Sword", {"manner": "frenzy"}, 0),
        (("sweep",), "Sword", {"manner": "sweep"}, -2),
        (("sweep", "improved-sweep"), "Sword", {"manner": "sweep"}, 0),
    ],
)
def test_what_is_added_to_an_attack(edges, weapon, how, modifier):
    assert fight(asta={"edges": edges}).attacks(ASTA, JARL, 2, 1, weapon=weapon, **how).total == 2 + modifier


@pytest.mark.parametrize(
    ("attacker", "target", "weapon", "given", "number"),
    [
        ({}, {"skills": ()}, "Sword", {}, 2),
        ({}, {"skills": (Skill("fighting", 10),), "shield": 1, "edges": ("improved-block",)}, "Sword", {}, 10),
        ({}, {"edges": ("dodge",)}, "Bow", {}, 5),
        ({}, {"edges": ("improved-dodge",)}, "Storm", {}, 4),
        ({}, {"edges": ("florentine",)}, "Sword", {"gang_up": 2}, 6),
        ({"edges": ("florentine",)}, {"weapons": (Weapon("Axe", (6,)),)}, "Sword", {}, 4),
        ({"edges": ("florentine",)}, {"weapons": (Weapon("Axe", (6,)),), "shield": 1}, "Sword", {}, 6),
    ],
)
def test_what_an_attack_needs(attacker, target, weapon, given, number):
    table = fight(asta=attacker, jarl=target).attacks(ASTA, JARL, 1, 1, weapon=weapon, given=given)
    assert needed(table, "attack") == number


@pytest.mark.parametrize(
    ("weapon", "faces", "edges", "sides"),
    [
        ("Sword", (5, 1), (), [10, 6]),
        ("bare hands", (5, 1), (), [10]),
        ("bow ", (5, 1), (), [6, 6]),
        ("Sword", (6, 6, 5, 1), (), [10, 6, 6]),
        ("Bow", (5, 1), ("giant-killer",), [6, 6, 6]),
    ],
)
def test_the_dice_of_damage(weapon, faces, edges, sides):
    table = fight(asta={"attributes": Attributes(strength=10), "edges": edges}, jarl={"size": 3, "armour": 30})
    (rolled,) = table.attacks(ASTA, JARL, *faces, weapon=weapon).all(DamageRolled)
    assert [thrown.sides for thrown in rolled.dice] == sides


def test_damage_aces_and_no_plain_stone_rerolls_it():
    table = fight("thrym var").dice(4, 1, 6, 6, 1, 2).does(Attack(ASTA, JARL, "Frost")).until("rethrowing")
    assert table.view(ADA).contest.total == 15
    table.when(ADA, Reroll(table.prompt, "var")).then_refused("not-awaited")


def test_thrym_needs_cold_magic_of_a_hero_and_any_cold_of_a_monster():
    icicle = {"weapons": (Weapon("Icicle", (6,), trapping="ice"),)}
    assert fight("thrym", asta=icicle).dice(5, 1, 1, 1).does(Attack(ASTA, JARL)).answer(Pass).phase == "acting"
    table = fight(gm="thrym", first=JARL, jarl=icicle).dice(5, 1, 1, 1).does(Attack(JARL, ASTA)).answer(Pass)
    assert table.dice(3, 2).answer(TakeBonus, "thrym").settle().harm == "shaken"


def test_each_weapon_attacks_once_and_two_fisted_makes_the_second_free():
    table = fight(asta={"edges": ("two-fisted",)}).attacks(ASTA, JARL, 2, 1)
    table.tries(Attack(ASTA, JARL, "Sword")).then_refused("bad-weapon")
    table.tries(Attack(ASTA, JARL, "Bolt")).then_refused("cannot-act")
    assert table.attacks(ASTA, JARL, 2, 1, weapon="Brand").total == 0
    table.tries(Attack(ASTA, JARL, "Bow")).then_refused("cannot-act")


def test_a_frenzy_is_two_rolls_for_one_action():
    table = fight(asta={"edges": ("frenzy", "improved-frenzy")}, actions=2)
    table.attacks(ASTA, JARL, 2, 1, 6, 1, 1, 5, 4, manner="frenzy", others=(ORC,))
    assert (table.of(ORC).conditions, table.view(ADA).fight.turn.actions_left) == (("incapacitated",), 1)


def test_a_sweep_is_one_roll_against_each_parry_and_damage_for_each_hit():
    table = fight(asta={"edges": ("improved-sweep",)}, jarl={"shield": 1})
    table.tries(Attack(ASTA, JARL, others=(ORC,))).then_refused("bad-target")
    table.attacks(ASTA, JARL, 5, 1, 3, 2, 1, 1, manner="sweep", others=(ORC, BJORN))
    assert table.all(DamageLanded) == [DamageLanded(ORC, 5, True, 0), DamageLanded(BJORN, 2, False, 0)]


def test_a_marksman_stands_still():
    marksman = {"edges": ("marksman",)}
    assert fight(asta=marksman).does(Move(ASTA)).attacks(ASTA, JARL, 2, 1, weapon="Bow").total == 2
    fight(asta=marksman).attacks(ASTA, JARL, 1, 1, weapon="Bow").tries(Move(ASTA)).then_refused("cannot-act")


def test_first_strike_meets_one_who_closes_and_the_others_are_not_asked():
    table = fight(first=ORC, asta={"edges": ("first-strike",)}).does(Move(ORC, closes_with=(BJORN, ASTA)))
    assert (table.phase, table.awaited) == ("striking", (ASTA,))
    table.dice(2, 1).answer(Strike).turn_of(JARL).does(Move(JARL, closes_with=(ASTA,)))
    assert table.phase == "acting"


def test_one_who_has_passed_on_stones_for_the_scene_keeps_first_strike():
    table = fight("var", first=ORC, asta={"edges": ("first-strike",)})
    table.play(KEEPER, CallForRoll(ASTA, "notice")).answer(Pass, on="scene").does(Move(ORC, closes_with=(ASTA,)))
    assert (table.view(ADA).scene.passing, table.phase, table.awaited) == ((ASTA,), "striking", (ASTA,))


def test_eira_asks_once_a_turn_and_the_daunted_may_switch_targets():
    table = fight("eira").does(InvokeRune(ASTA, "eira")).turn_of(JARL, actions=2)
    assert table.attacks(JARL, ASTA, 2, 1).all(DeedThwarted) == [DeedThwarted(JARL, ASTA, "daunted")]
    table.tries(Attack(JARL, ASTA, "Bow")).then_refused("bad-target")
    assert table.attacks(JARL, BJORN, 6, 1, 1, 3, 2).harm == "shaken"
    table.tries(Attack(JARL, ASTA, "Storm")).then_refused("bad-target")
    table.turn_of(ORC, actions=2).attacks(ORC, ASTA, 4, 1)
    assert [settled.kind for settled in table.attacks(ORC, ASTA, 1, weapon="Brand").all(RollSettled)] == ["attack"]


def test_eira_shields_one_who_withdraws():
    table = fight("eira").does(InvokeRune(ASTA, "eira")).does(Move(ASTA, withdraws_from=(ORC,)))
    assert table.dice(3).answer(Strike).settle().all(DeedThwarted) == [DeedThwarted(ORC, ASTA, "daunted")]


@pytest.mark.parametrize(("weapon", "total"), [("Bow", 1), ("Bolt", 1), ("Storm", 3), ("Sword", 3)])
def test_ullr_hinders_missiles_and_aimed_spells_alone(weapon, total):
    assert fight("ullr").does(InvokeRune(ASTA, "ullr")).turn_of(ORC).attacks(ORC, ASTA, 3, weapon=weapon).total == total


def test_sigel_does_nothing_about_cover():
    table = fight("sigel").does(InvokeRune(ASTA, "sigel"))
    assert table.attacks(ASTA, JARL, 3, 1, given={"light": "dark", "cover": "medium"}).total == 1


def test_niht_is_for_one_attack_on_one_foe():
    table = fight("niht", actions=3).does(InvokeRune(ASTA, "niht", target=JARL))
    blows = ((ORC, "Sword"), (JARL, "Brand"), (JARL, "Bow"))
    assert [table.attacks(ASTA, foe, 2, 1, weapon=weapon, off_hand=False).total for foe, weapon in blows] == [-2, 2, -2]


@pytest.mark.parametrize(("others", "modifiers"), [((), (Modifier("the Drop", 4),)), ((ORC,), ())])
def test_niht_helps_an_area_attack_that_catches_nobody_else(others, modifiers):
    table = fight("niht").does(InvokeRune(ASTA, "niht", target=JARL))
    table.attacks(ASTA, JARL, 2, 1, weapon="Storm", others=others)
    assert (table.all(TraitRolled)[0].modifiers, table.effects(ASTA)) == (modifiers, ["drop"] * len(others))


def test_hela_helps_only_her_user():
    table = fight("hela", jarl={"kinds": ("undead",)}).does(InvokeRune(ASTA, "hela")).turn_of(BJORN)
    assert needed(table.attacks(BJORN, JARL, 5, 1, 1, 1), "damage") == 7


@pytest.mark.parametrize(
    ("edges", "plain", "blessed"), [((), 0, 2), ((CHAMPION,), 2, 3), ((DISCIPLE,), 0, 3), ((CHAMPION, DISCIPLE), 2, 4)]
)
@pytest.mark.parametrize("kinds", [("supernatural-evil",), ("undead",), ("animal",)])
def test_scaethas_steps_count_only_against_supernatural_evil(edges, plain, blessed, kinds):
    for invoked, bonus in ((False, plain), (True, blessed)):
        table = fight("scaetha", asta={"edges": edges}, orc={"kinds": kinds, "armour": 10})
        if invoked:
            table.does(InvokeRune(ASTA, "scaetha"))
        bonus *= kinds != ("animal",)
        assert needed(table.attacks(ASTA, ORC, 5, 1, 1, 1), "damage") == 15 + 2 * ("undead" in kinds) - bonus
        assert needed(table.turn_of(ORC).attacks(ORC, ASTA, 5, 1, 1), "damage") == 5 + bonus


def test_dargars_rage_has_all_that_the_edge_has():
    table = fight("dargar").given(WoundsTaken(ASTA, 2, 2)).does(InvokeRune(ASTA, "dargar"))
    figures = table.of(ASTA).figures
    assert (figures.parry, figures.toughness, figures.wound_penalty) == (3, 7, 0)
    table.attacks(ASTA, JARL, 1, 5, BJORN, 2, 1, given={"neighbours": (BJORN, ORC)})
    assert (table.all(BlowStrayed), table.of(BJORN).conditions) == ([BlowStrayed(ASTA, BJORN)], ("shaken",))


@pytest.mark.parametrize(("edges", "conditions"), [((), ()), (("berserk",), ("berserk",))])
def test_dargars_rage_outlasts_the_turn_only_with_the_edge(edges, conditions):
    table = fight("dargar", asta={"edges": edges}).does(InvokeRune(ASTA, "dargar")).answer(Pass).turn_of(ASTA)
    assert (table.effects(ASTA), table.of(ASTA).conditions) == ([], conditions)


@pytest.mark.parametrize(
    ("sheet", "edge", "options", "lent"),
    [
        ({}, "sweep", {}, True),
        ({}, "sweep", {"tiw_needs_traits": True}, False),
        ({}, "block", {}, False),
        ({"rank": "veteran"}, "improved-block", {}, False),
        ({"rank": "seasoned", "edges": ("block",)}, "improved-block", {}, False),
        ({"rank": "veteran", "edges": ("block",)}, "improved-block", {}, True),
        ({"edges": ("sweep",)}, "sweep", {}, False),
        ({}, "berserk", {}, False),
    ],
)
def test_which_edges_tiw_lends(sheet, edge, options, lent):
    table = fight("tiw", asta=sheet, **options)
    choices = [action.inputs["/edge"] for action in table.actions(ADA, InvokeRune) if "/edge" in action.inputs]
    offered = [option.value for each in choices for option in each.options]
    loans = [each.loan.edge for each in table.tries(InvokeRune(ASTA, "tiw", edge=edge)).events(EdgeLent)]
    assert (edge in offered, loans) == (lent, [edge] * lent)


def test_tiws_trademark_is_for_the_weapon_named():
    table = fight("tiw", actions=2).does(InvokeRune(ASTA, "tiw", edge="trademark-weapon", weapon="Bow"))
    assert [table.attacks(ASTA, JARL, 3, 1, weapon=weapon).total for weapon in ("Bow", "Sword")] == [2, 1]


def test_tiw_lends_the_tables_own_edges_by_the_same_rule():
    table = fight("tiw", asta={"edges": ("sweep",)})
    table.play(KEEPER, AddEdge(OwnEdge("Whirlwind", requires="Sweep")))
    table.play(KEEPER, AddEdge(OwnEdge("Great Sweep", requires="sweep", improved=True)))
    table.tries(InvokeRune(ASTA, "tiw", own_edge="Whirlwind")).then_refused("edge-barred")
    assert table.does(InvokeRune(ASTA, "tiw", own_edge="great sweep")).of(ASTA).lent[0].own_edge == "Great Sweep"
    assert table.answer(Pass).of(ASTA).lent == ()


def test_in_style_3_the_defender_is_asked_before_the_roll_and_before_the_damage_lands():
    table = fight("ullr ertha kenaz", first=ORC, style=3).does(Attack(ORC, ASTA, "Bow"))

    def pressing():
        return [action.command.stone for action in table.actions(ADA, InvokeRune) if action.kind == "awaited"]

    assert (table.phase, pressing(), table.all(TraitRolled)) == ("guarding", ["ullr"], [])
    table.dice(6, 1, 3, 3).does(InvokeRune(ASTA, "ullr")).answer(Pass)
    assert (table.phase, pressing(), table.view(ADA).contest.total) == ("bracing", ["ertha"], 6)
    assert (table.does(InvokeRune(ASTA, "ertha")).harm, table.total) == ("none", 5)


def test_in_style_2_the_defender_is_not():
    table = fight("ullr ertha", first=ORC).given(ConditionGained(ASTA, "shaken"))
    assert table.dice(5, 3, 3).does(Attack(ORC, ASTA, "Bow")).answer(Pass).phase == "soaking"


def test_an_area_attack_that_is_aimed_at_eiras_user_needs_spirit_first():
    table = fight("eira").does(InvokeRune(ASTA, "eira")).turn_of(JARL)
    table.attacks(JARL, ASTA, 2, 1, weapon="Storm", others=(BJORN,))
    assert table.all(RollSettled | DeedThwarted) == [
        RollSettled("nerve", JARL, "spirit", (Verdict(None, "failure"),)),
        DeedThwarted(JARL, ASTA, "daunted"),
    ]


def test_an_area_attack_that_only_catches_eiras_user_does_not():
    table = fight("eira").does(InvokeRune(ASTA, "eira")).turn_of(JARL)
    table.attacks(JARL, BJORN, 2, 1, weapon="Storm", others=(ASTA,))
    assert [settled.kind for settled in table.all(RollSettled)] == ["attack"]


def test_one_whom_eira_has_stopped_cannot_catch_her_user_in_an_area_instead():
    table = fight("eira").does(InvokeRune(ASTA, "eira")).turn_of(JARL).attacks(JARL, ASTA, 2, 1)
    table.attacks(JARL, BJORN, 5, 1, 1, 1, weapon="Storm", others=(ASTA,))
    assert table.all(RollSettled)[0].verdicts == (Verdict(BJORN, "success"), Verdict(ASTA, "failure"))


@pytest.mark.parametrize(("trapping", "thwarted"), [("fire", [DeedThwarted(JARL, ASTA, "daunted")]), (None, [])])
def test_eira_stops_an_opposed_spell_that_has_an_element(trapping, thwarted):
    table = fight("eira").does(InvokeRune(ASTA, "eira")).turn_of(JARL).dice(2, 1)
    table.does(RollTrait(JARL, "spellcasting", target=ASTA, against="vigor", trapping=trapping)).settle()
    assert table.all(DeedThwarted) == thwarted


def test_in_style_3_eira_can_be_invoked_against_an_area_attack():
    table = fight("eira", first=ORC, style=3).does(Attack(ORC, ASTA, "Storm"))
    assert (table.phase, table.awaited) == ("guarding", (ASTA,))
    table.dice(1).does(InvokeRune(ASTA, "eira")).settle()
    assert table.all(DeedThwarted) == [DeedThwarted(ORC, ASTA, "daunted")]


@pytest.mark.parametrize(("natural", "dice"), [(False, [4, 4]), (True, [4, 8])])
def test_a_weapons_die_is_no_higher_than_strength(natural, dice):
    table = fight(asta={"attributes": Attributes(strength=4), "weapons": (Weapon("Sword", (8,), natural=natural),)})
    (damage,) = table.attacks(ASTA, JARL, 5, 1, 1, 1).all(DamageRolled)
    assert [throw.sides for throw in damage.dice] == dice


@pytest.mark.parametrize(("armour", "toughness"), [(0, 5), (1, 5), (3, 6)])
def test_armour_piercing_ignores_armour_and_nothing_else(armour, toughness):
    table = fight(asta={"weapons": (Weapon("Sword", (6,), armour_piercing=2),)}, jarl={"armour": armour})
    assert needed(table.attacks(ASTA, JARL, 5, 1, 1, 1), "damage") == toughness


def test_a_wild_attack_adds_two_and_costs_two_parry_until_the_next_turn():
    table = fight()
    table.tries(Attack(ASTA, JARL, "Bow", wild=True)).then_refused("bad-weapon")
    table.attacks(ASTA, JARL, 3, 1, 1, 1, wild=True)
    assert [each.modifiers for each in table.all(TraitRolled | DamageRolled)] == [(Modifier("a Wild Attack", 2),)] * 2
    assert table.turn_of(ORC).of(ASTA).figures.parry == 3
    assert table.turn_of(ASTA).of(ASTA).figures.parry == 5


@pytest.mark.parametrize(("weapon", "total"), [("Sword", 4), ("bare hands", 2), ("Bow", 2)])
def test_a_melee_weapon_gains_two_on_an_unarmed_defender(weapon, total):
    assert fight().attacks(ASTA, JARL, 2, 1, weapon=weapon, given={"unarmed": True}).total == total


@pytest.mark.parametrize(("edges", "total"), [((), 0), (("ambidextrous",), 2)])
def test_the_off_hand_costs_two(edges, total):
    assert fight(asta={"edges": edges}).attacks(ASTA, JARL, 2, 1, off_hand=True).total == total


def test_a_shot_from_ambush_needs_no_fight():
    table = scene()
    table.tries(Attack(ASTA, ORC, "Bow")).then_refused("no-fight")
    table.attacks(ASTA, ORC, 2, 1, 3, 2, weapon="Bow", given={"drop": True}, ambush=True)
    assert (table.total, table.of(ORC).conditions, table.phase) == (6, ("incapacitated",), "free-play")


def test_eira_turns_an_ambush_and_the_next_is_rolled_afresh():
    table = scene("eira").does(InvokeRune(ASTA, "eira")).attacks(ORC, ASTA, 1, ambush=True)
    assert (table.all(DeedThwarted), table.game.scene.daunted) == ([DeedThwarted(ORC, ASTA, "daunted")], ())


def test_tiw_lends_no_edge_of_the_tables_that_is_not_a_combat_edge():
    table = fight("tiw").play(KEEPER, AddEdge(OwnEdge("Noble", combat=False)))
    table.tries(InvokeRune(ASTA, "tiw", own_edge="Noble")).then_refused("edge-barred", "Noble is not a Combat Edge.")
