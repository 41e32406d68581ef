import pytest

from tablelog_domain.games.hellfrost.model.contests import Circumstances, Modifier
from tablelog_domain.games.hellfrost.rules.effects import ConditionGained, ConditionLost
from tablelog_domain.games.hellfrost.rules.fatigue import DealFatigue, FatigueChanged, Rest
from tablelog_domain.games.hellfrost.rules.gm.corrections import SetTrack
from tablelog_domain.games.hellfrost.rules.rolls.rolling import TraitRolled
from tablelog_domain.games.hellfrost.rules.rolls.traits import CallForRoll, RollTrait
from tablelog_domain.games.hellfrost.rules.scenes import EndScene
from tablelog_domain.testing import KEEPER
from tests.games.hellfrost.givens import ASTA, BJORN, scene


@pytest.mark.parametrize(("face", "tired"), [(3, [FatigueChanged(ASTA, 1, "the cold")]), (4, [])])
def test_a_failed_roll_against_the_cold_costs_a_level(face, tired):
    call = CallForRoll(ASTA, "vigor", circumstances=Circumstances(about=("cold",)), tiring=True)
    assert scene().dice(face, 1).play(KEEPER, call).events(FatigueChanged) == tired


def test_each_level_costs_one_on_trait_rolls():
    table = scene().play(KEEPER, DealFatigue((ASTA,), levels=2)).does(RollTrait(ASTA, "notice"))
    assert table.events(TraitRolled)[0].modifiers == (Modifier("Fatigue", -2),)


def test_the_third_level_incapacitates_until_rest_and_the_fourth_kills():
    table = scene().play(KEEPER, DealFatigue((ASTA,), "hunger", 3))
    table.then(FatigueChanged(ASTA, 3, "hunger"), ConditionGained(ASTA, "incapacitated"))
    assert table.play(KEEPER, EndScene()).of(ASTA).conditions == ("incapacitated",)
    table.play(KEEPER, Rest((ASTA, BJORN))).then(FatigueChanged(ASTA, 2, None), ConditionLost(ASTA, "incapacitated"))
    assert table.play(KEEPER, DealFatigue((ASTA,), levels=2)).of(ASTA).conditions == ("incapacitated", "dead")
    assert table.told(KEEPER) == ["Asta succumbs to the cold.", "Asta goes down.", "Asta is dead."]


def test_rest_does_nothing_for_the_dead():
    table = scene().play(KEEPER, DealFatigue((ASTA, BJORN))).play(KEEPER, DealFatigue((ASTA,), levels=3))
    table.when(KEEPER, Rest((ASTA,))).then_refused("nothing-changes")
    table.when(KEEPER, Rest((ASTA, BJORN))).then(FatigueChanged(BJORN, 0, None))


def test_three_wounds_keep_the_rested_down_only_while_the_scene_lasts():
    def worn_out():
        return scene().play(KEEPER, SetTrack("A fall.", ASTA, "wounds", 3)).play(KEEPER, DealFatigue((ASTA,), levels=3))

    worn_out().when(KEEPER, Rest((ASTA,))).then(FatigueChanged(ASTA, 2, None))
    later = worn_out().play(KEEPER, EndScene())
    later.when(KEEPER, Rest((ASTA,))).then(FatigueChanged(ASTA, 2, None), ConditionLost(ASTA, "incapacitated"))


def test_the_gm_can_set_it():
    table = scene().play(KEEPER, SetTrack("A slip.", ASTA, "fatigue", 3))
    assert (table.of(ASTA).fatigue, table.of(ASTA).conditions) == (3, ("incapacitated",))
    table.when(KEEPER, SetTrack("A slip.", ASTA, "fatigue", 4)).then_refused("out-of-range")
    table.when(KEEPER, Rest((BJORN,))).then_refused("nothing-changes")
