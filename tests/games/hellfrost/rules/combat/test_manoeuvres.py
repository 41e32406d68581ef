import pytest

from tablelog_domain.games.hellfrost.model.contests import Circumstances
from tablelog_domain.games.hellfrost.rules.bennies.spending import TakeBonus
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.combat.manoeuvres import Escape, Grapple, Intimidate, Taunt, Trick
from tablelog_domain.games.hellfrost.rules.combat.movement import Move
from tablelog_domain.games.hellfrost.rules.effects import ConditionGained
from tablelog_domain.games.hellfrost.rules.passing import Pass
from tablelog_domain.games.hellfrost.rules.rolls.circumstances import GiveCircumstances
from tablelog_domain.games.hellfrost.rules.rolls.contests import DeedThwarted
from tablelog_domain.games.hellfrost.rules.rolls.rolling import TraitRolled
from tablelog_domain.games.hellfrost.rules.runes.powers import InvokeRune
from tablelog_domain.games.hellfrost.rules.runes.puppets import Enthral, GiveOrder
from tablelog_domain.testing import ADA, KEEPER
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, ORC, fight, scene


def test_a_trick_costs_parry_until_the_victims_turn_and_a_raise_shakes_but_never_wounds():
    table = fight().given(ConditionGained(ORC, "shaken")).dice(5, 1, 1).does(Trick(ASTA, ORC, trait="smarts")).settle()
    assert (table.of(ORC).figures.parry, table.of(ORC).conditions) == (3, ("shaken",))
    assert table.turn_of(ORC).of(ORC).figures.parry == 5


@pytest.mark.parametrize(("manoeuvre", "resisted_with"), [(Taunt, "smarts"), (Intimidate, "spirit")])
def test_a_test_of_wills_gives_two_to_the_next_action_against_that_target(manoeuvre, resisted_with):
    table = fight(actions=4).dice(6, 5, 1, 1).does(manoeuvre(ASTA, ORC)).settle()
    assert (table.all(TraitRolled)[1].trait, table.of(ORC).conditions) == (resisted_with, ("shaken",))
    blows = ((JARL, "Sword"), (ORC, "Brand"), (ORC, "Bow"))
    assert [table.attacks(ASTA, foe, 5, 1, weapon=weapon, off_hand=False).total for foe, weapon in blows] == [-1, 1, -1]


def test_in_style_3_the_unknowable_one_answers_a_taunt_or_makes_one_off_turn():
    table = fight("unknowable-one", first=ORC, style=3).does(Taunt(ORC, ASTA))
    table.does(InvokeRune(ASTA, "unknowable-one", "unflappable"))
    assert table.events(DeedThwarted) == [DeedThwarted(ORC, ASTA, "unflappable")]
    assert table.actions(KEEPER, Intimidate)
    table = fight("unknowable-one", first=ORC, style=3).does(InvokeRune(ASTA, "unknowable-one"))
    assert table.dice(5, 1, 1).does(Taunt(ASTA, ORC)).settle().of(ORC).conditions == ("shaken",)
    table.tries(Taunt(ASTA, JARL)).then_refused("cannot-act")


@pytest.mark.parametrize(
    ("faces", "held", "left"), [((4, 1, 4), ["grappled"], 0), ((4, 1, 3), [], 0), ((5, 1, 1), [], 1)]
)
def test_an_escape_is_opposed_and_a_raise_keeps_the_action(faces, held, left):
    table = fight(first=ORC).dice(5).does(Grapple(ORC, ASTA)).settle().turn_of(ASTA)
    table.tries(Move(ASTA)).then_refused("cannot-act", "Asta must escape first.")
    table.dice(*faces).does(Escape(ASTA, "agility")).settle()
    assert (table.effects(ASTA), table.view(ADA).fight.turn.actions_left) == (held, left)


def test_a_grapple_ends_when_its_holder_goes_down():
    table = fight(first=ORC).dice(5).does(Grapple(ORC, ASTA)).settle().turn_of(BJORN).attacks(BJORN, ORC, 5, 1, 5, 4)
    assert table.effects(ASTA) == []


@pytest.mark.parametrize(
    ("kinds", "held_by"),
    [((), "hothar vali"), (("animal",), "eostre"), (("rat",), "eostre vali"), (("plant",), "eostre hothar vali")],
)
def test_which_rune_holds_which_kind(kinds, held_by):
    def holds(rune):
        return scene(rune, orc={"kinds": kinds}).dice(5, 1, 1).does(Enthral(ASTA, ORC, rune)).settle().effects(ORC)

    assert [rune for rune in ("eostre", "hothar", "vali") if holds(rune)] == held_by.split()


def test_enthralling_is_an_action_and_reaches_as_far_as_smarts():
    table = fight("vali", players_give_circumstances=False).does(Enthral(ASTA, ORC, "vali"))
    table.answer(GiveCircumstances, Circumstances(distance=7))
    assert (table.events(DeedThwarted), table.of(ASTA).stones) == ([DeedThwarted(ASTA, ORC, "out-of-reach")], ("vali",))
    table.does(Enthral(ASTA, ORC, "vali")).dice(5, 1, 1).answer(GiveCircumstances, Circumstances(distance=6)).settle()
    assert (table.effects(ORC), table.actions(ADA, Attack)) == (["puppet"], [])


def test_a_puppets_own_seat_cannot_use_its_turn():
    table = fight("vali").dice(5, 1, 1).does(Enthral(ASTA, ORC, "vali")).until("ordering")
    assert table.prompts[0].seats == (ADA,)
    table.tries(Attack(ORC, ASTA)).then_refused("cannot-act", "Orc is a puppet.")


def test_the_spell_holds_for_three_rounds():
    table = fight(first=JARL, jarl={"edges": ("puppet",)}).dice(5, 1, 2, 1).does(Enthral(JARL, ASTA)).settle()
    held = [table.until("between-rounds").effects(ASTA)]
    held += [table.round_of().until("between-rounds").effects(ASTA) for _ in range(2)]
    assert held == [["puppet"], ["puppet"], []]


def test_an_extreme_order_is_resisted_anew_and_thunor_helps():
    table = fight("thunor", "hothar", first=JARL, style=3).dice(5, 1, 2, 1).does(Enthral(JARL, ASTA, "hothar"))
    table.until("ordering").dice(5, 1, 3, 1)
    table.does(GiveOrder(JARL, ASTA, target=BJORN, circumstances=Circumstances(extreme=True))).answer(Pass)
    table.answer(TakeBonus, "thunor")
    assert (table.effects(ASTA), table.phase, table.awaited) == ([], "acting", (ASTA,))


def test_outside_a_fight_a_puppet_obeys_one_order():
    table = scene("hothar").dice(5, 1, 1).does(Enthral(ASTA, ORC, "hothar")).settle()
    table.does(GiveOrder(ASTA, ORC, "Open the gate."))
    assert table.told(ADA)[0] == "Asta commands Orc: “Open the gate.”"
    table.tries(GiveOrder(ASTA, ORC, "And again.")).then_refused("bad-target")


def test_the_upper_hand_on_one_foe_outlasts_gaining_it_on_another():
    table = scene().dice(5, 1, 2, 1).does(Taunt(ASTA, JARL)).settle().dice(5, 1, 2).does(Taunt(ASTA, ORC)).settle()
    assert [(effect.kind, effect.other) for effect in table.of(ASTA).effects] == [
        ("advantage", JARL),
        ("advantage", ORC),
    ]
