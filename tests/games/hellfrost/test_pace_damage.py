"""At a brisk table, those whom one blow hits are asked together, unless one's choice depends on another's outcome."""

import pytest

from tablelog_domain.games.hellfrost.model.characters import Weapon
from tablelog_domain.games.hellfrost.rules.bennies.spending import Reroll, TakeBonus
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.combat.damage import DamageLanded, DealDamage
from tablelog_domain.games.hellfrost.rules.combat.movement import Move
from tablelog_domain.games.hellfrost.rules.combat.openings import Strike
from tablelog_domain.games.hellfrost.rules.combat.wounds import Soak, WoundsSoaked, WoundsTaken
from tablelog_domain.games.hellfrost.rules.passing import Pass
from tablelog_domain.games.hellfrost.rules.runes.powers import InvokeRune
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, ORC, SHIP, holds, scene


def heroes(stones="var", bjorns="tiw", **more):
    return scene(stones, **more).given(holds(BJORN, bjorns)).order(KEEPER, "weighing")


def asked(table):
    """Each seat's open prompt."""
    return {prompt.seats[0]: prompt.id for prompt in table.prompts}


def steps(table):
    return [(step.name, *step.characters) for step in table.ruleset.steps.find(table.game)]


def rockfall(table, *targets):
    """9 damage to the first target and 10 to the second: a wound each."""
    return table.dice(5, 4, 5, 5).play(KEEPER, DealDamage(targets))


@pytest.mark.parametrize(
    ("command", "faces"),
    [
        (Attack(JARL, ASTA, "Sword", manner="sweep", others=(BJORN,)), (5, 1, 5, 4, 5, 5)),
        (Attack(JARL, ASTA, "Storm", others=(BJORN,)), (5, 1, 5, 4, 5, 5)),
        (DealDamage((ASTA, BJORN)), (5, 4, 5, 5)),
    ],
)
@pytest.mark.parametrize(("brisk", "waits"), [(False, [[ADA], [BRAM]]), (True, [[ADA, BRAM]])])
def test_the_targets_of_one_blow_are_waited_for_once(command, faces, brisk, waits):
    table = heroes(jarl={"edges": ("improved-sweep", "sweep")}).round_of(JARL).turn_of(JARL)
    start = (table.brisk() if brisk else table).version
    table.dice(*faces).play(KEEPER, command)
    for seats in waits:
        prompts = asked(table)
        assert list(prompts) == seats
        for seat in reversed(seats):
            table.play(seat, Pass(prompts[seat]))
    assert (table.version - start, table.game.contests) == (3, ())
    assert table.all(DamageLanded) == [DamageLanded(ASTA, 9, True, 1), DamageLanded(BJORN, 10, True, 1)]
    assert set(table.all(WoundsTaken)) == {WoundsTaken(ASTA, 1, 1), WoundsTaken(BJORN, 1, 1)}


def test_one_target_soaks_and_rerolls_while_the_other_is_still_asked():
    table = rockfall(heroes("var niht").brisk(), ASTA, BJORN)
    prompts = asked(table)
    table.when(BRAM, Soak(prompts[ADA], "tiw")).then_refused("not-awaited")
    table.dice(2, 1).play(ADA, Soak(prompts[ADA], "var"))
    assert (steps(table), asked(table)[BRAM]) == ([("soaking", BJORN), ("weighing", ASTA)], prompts[BRAM])
    table.dice(3, 1).play(BRAM, Soak(prompts[BRAM], "tiw"))
    assert [each.roll.total for each in table.view(ADA).group_contests] == [2]
    table.dice(4, 1).play(ADA, Reroll(asked(table)[ADA], "niht"))
    assert (table.all(WoundsSoaked), table.all(WoundsTaken)) == ([WoundsSoaked(ASTA, 1)], [WoundsTaken(BJORN, 1, 1)])


def test_each_braces_against_their_own_damage():
    table = rockfall(heroes("ertha var", "dargar", style=3).brisk(), ASTA, BJORN)
    assert steps(table) == [("bracing", ASTA), ("bracing", BJORN)]
    table.play(BRAM, Pass(asked(table)[BRAM]))
    assert steps(table) == [("bracing", ASTA), ("soaking", BJORN)]
    table.does(InvokeRune(ASTA, "ertha"))
    assert table.all(DamageLanded) == [DamageLanded(BJORN, 10, True, 1), DamageLanded(ASTA, 9, True, 0)]
    assert steps(table) == [("soaking", BJORN)]


def test_a_roll_against_going_berserk_holds_up_nobody():
    table = rockfall(heroes(asta={"edges": ("berserk",)}).brisk(), ASTA, BJORN)
    table.dice(2, 1).play(ADA, Pass(asked(table)[ADA]))
    assert steps(table) == [("soaking", BJORN), ("weighing", ASTA)]


def test_a_villain_s_secret_roll_leaves_another_s_damage_as_it_was():
    table = heroes("ertha", style=3, jarl={"edges": ("berserk",)}).brisk().order(KEEPER, "bracing")
    rockfall(table, ASTA, JARL).dice(2, 1).play(KEEPER, Pass(asked(table)[KEEPER]))
    assert table.answer(Pass).all(DamageLanded) == [DamageLanded(JARL, 10, True, 1), DamageLanded(ASTA, 9, True, 1)]


def test_the_dealer_of_cold_damage_settles_each_roll_before_the_targets_are_asked():
    blizzard = Weapon("Blizzard", (6, 6), "spellcasting", trapping="cold", area=True)
    table = heroes(gm="thrym", jarl={"weapons": (blizzard,)}).brisk().round_of(JARL)
    table.dice(5, 1, 5, 4).does(Attack(JARL, ASTA, others=(BJORN,))).dice(1, 2).answer(Pass)
    assert steps(table) == [("rethrowing", JARL)]
    table.dice(5, 5).answer(TakeBonus, "thrym").answer(Pass)
    assert steps(table) == [("soaking", ASTA), ("soaking", BJORN)]
    assert table.all(DamageLanded) == [DamageLanded(ASTA, 9, True, 1), DamageLanded(BJORN, 10, True, 1)]


def test_a_ship_is_soaked_for_beside_others_but_in_turn_with_its_own_crew():
    table = rockfall(heroes("neorthe", ship=True).brisk(), SHIP, BJORN)
    assert list(asked(table)) == [BRAM, ADA]
    assert table.dice(4, 1).play(ADA, Soak(asked(table)[ADA], "neorthe")).all(WoundsSoaked) == [WoundsSoaked(SHIP, 1)]
    table = heroes("neorthe", ship=True).brisk().dice(5, 4).play(KEEPER, DealDamage((ASTA, SHIP)))
    assert (steps(table), table.all(DamageLanded)) == ([("soaking", ASTA)], [DamageLanded(ASTA, 9, True, 1)])


def test_a_second_foe_is_not_asked_for_a_free_attack_on_one_whom_the_first_has_dropped():
    table = scene().brisk().order(KEEPER, "soaking").round_of(ORC).does(Move(ORC, withdraws_from=(ASTA, BJORN)))
    assert steps(table) == [("striking", ASTA)]
    table.dice(5, 1, 5, 4).answer(Strike)
    assert (table.of(ORC).conditions, table.phase) == (("incapacitated",), "up")
