from collections import Counter
from itertools import product

import pytest

from tablelog_domain.games.mu.data.skills import rung
from tablelog_domain.games.mu.model.arms import Gear
from tablelog_domain.games.mu.model.purposes import Feat
from tablelog_domain.games.mu.model.state import Contest, Workings
from tablelog_domain.games.mu.rules.aspects.invokes import SidesStood
from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.conflict.zones import DoAside
from tablelog_domain.games.mu.rules.passing import Pass
from tablelog_domain.games.mu.rules.rolls.actions import ContestOpened, FateRolled
from tablelog_domain.games.mu.rules.rolls.contests import Defend, Roll
from tablelog_domain.games.mu.rules.rolls.outcomes import SPIN_MARGIN, ContestSettled, SpinGained, outcome_of
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.mu.givens import (
    ARMED,
    ISHTAL,
    KORTO,
    RAIDER,
    STEEL,
    dice,
    fight,
    korto,
    public,
    scene,
    stand,
    total,
    unopposed,
)


@pytest.mark.parametrize(
    ("how", "zone", "skills"),
    [("Knife", "Gate", ["sweat", "thews", "steel"]), ("Knife", "Yard", ["sweat"]), ("Provoke", "Tower", ["cool"])],
)
def test_what_an_attack_can_be_met_with(how, zone, skills):
    for skill in ("sweat", "thews", "steel", "cool", "guile"):
        table = fight(korto(gear=ARMED), places={RAIDER: zone}).play(ADA, Attack(KORTO, RAIDER, how))
        table.when(KEEPER, Defend(table.prompt, skill))
        if skill in skills:
            assert [(each.character, each.workings.skill) for each in table.events(FateRolled)][1:] == [(RAIDER, skill)]
        else:
            table.then_refused("unknown-skill")


EVERY_ROLL = list(product((-1, 0, 1), repeat=4))


def test_four_fate_dice_have_their_exact_odds():
    totals = Counter(total(scene().chance_gives(*dice).play(ADA, Roll(KORTO, "steel"))) for dice in EVERY_ROLL)
    assert [totals[n] for n in range(-4, 5)] == [1, 4, 10, 16, 19, 16, 10, 4, 1]


def test_equal_skills_opposed_have_their_exact_odds():
    game, totals = scene().game, [Workings("steel", (STEEL,), dice=dice).total for dice in EVERY_ROLL]
    contests = [
        Contest("p", KORTO, RAIDER, Feat(), "", None, totals={KORTO: mine, RAIDER: theirs})
        for mine, theirs in product(totals, totals)
    ]
    assert Counter(outcome_of(game, each) for each in contests) == {"tie": 1107, "success": 2727, "failure": 2727}
    assert sum(each.shifts >= SPIN_MARGIN for each in contests) == 927


def test_the_ladder():
    assert [rung(n) for n in (-3, -2, 0, 3, 8, 9)] == [
        "Below Terrible (−3)", "Terrible (−2)", "Mediocre (+0)", "Good (+3)", "Legendary (+8)", "Beyond Legendary (+9)",
    ]  # fmt: skip


def test_a_roll_stays_open_until_its_roller_stands_and_equalling_succeeds():
    table = scene(korto(steel=2)).chance_gives(1, 1, 0, -1).when(ADA, Roll(KORTO, " Steel", 3, intent="Cut the rope"))
    table.then(
        ContestOpened("p2-1", KORTO, None, Feat(), "Cut the rope", 3, allows_spin=True),
        public(FateRolled(KORTO, ADA, Workings("steel", (STEEL,), dice=(1, 1, 0, -1)), 3)),
    )
    table.when(BRAM, Roll(ISHTAL, "cool")).then_refused("contest-open")
    table.when(ADA, Pass("p2-1")).then(
        SidesStood((KORTO,)), ContestSettled(KORTO, None, "success", 0, ends_block=True, ends_spin=True)
    )


def test_only_its_player_or_a_gm_rolls_for_a_character_and_only_a_skill_that_it_has():
    table = scene().when(BRAM, Roll(KORTO, "steel")).then_refused("not-your-character")
    table.when(ADA, Roll(KORTO, "stele")).then_refused("unknown-skill", "Korto has no skill “stele”.")
    assert table.play(KEEPER, Roll(KORTO, "sense", 2)).prompts[0].seats == (ADA,)


@pytest.mark.parametrize(
    ("skill", "delicate", "rolled"), [("sweat", False, -3), ("guile", False, 0), ("guile", True, -3)]
)
def test_armour_and_shield_impair_sweat_and_delicate_work(skill, delicate, rolled):
    table = scene(korto(gear=Gear(armour="metal", shield=True)))
    assert total(unopposed(table, Roll(KORTO, skill, delicate=delicate))) == rolled


def test_a_gm_calls_a_roll_out_of_turn_and_it_takes_no_action():
    table = fight().given(SpinGained(RAIDER)).play(ADA, DoAside(KORTO))
    before = table.game.conflict
    table.when(BRAM, Roll(ISHTAL, "sense")).then_refused("not-your-turn")
    table.when(BRAM, Roll(ISHTAL, "sense", out_of_turn=True)).then_refused("wrong-role")
    for called in (Roll(ISHTAL, "sense"), Roll(KORTO, "sense", out_of_turn=True)):
        stand(table.chance_gives(*dice(0)).play(KEEPER, called))
        who = called.character
        table.then(SidesStood((who,)), ContestSettled(who, None, "success", 0, False, False, False))
        assert table.game.conflict == before
