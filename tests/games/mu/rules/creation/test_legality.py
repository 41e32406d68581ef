from itertools import product

import pytest
from msgspec.structs import replace

from tablelog_domain.games.mu import RULESET
from tablelog_domain.games.mu.data import samples
from tablelog_domain.games.mu.model.arms import Gear, Weapon
from tablelog_domain.games.mu.model.characters import FirstDemon, Pools
from tablelog_domain.games.mu.model.sheets import Training
from tablelog_domain.games.mu.model.terms import PHASES
from tablelog_domain.games.mu.model.traits import Knowledge, Parts, Skills
from tablelog_domain.games.mu.rules.creation.characters import CreateCharacter
from tablelog_domain.games.mu.rules.creation.legality import pool_faults, training_budgets, training_faults, unspent
from tablelog_domain.testing import ADA, Spec
from tests.games.mu.givens import faults


def test_there_are_85_legal_spreads_of_the_pools():
    assert sum(not list(pool_faults(Pools(*sizes), "")) for sizes in product(range(13), repeat=4)) == 85


def test_an_illegal_sheet_is_told_every_rule_that_it_breaks():
    broken = replace(
        samples.KORTO,
        pools=Pools(6, 0, 2, 3),
        training=Training(
            Skills(cool=1, faces=4), (Knowledge("Steel", 5), Knowledge("Wells", 4)), ("steel", "steel", "bind", "blood")
        ),
        demon=FirstDemon(1, Parts(Skills(blood=4, thews=2))),
        gear=Gear(("knife", "knife"), other_weapons=(Weapon("Sun Lance", stress=9),)),
    )
    assert faults(Spec(RULESET).when(ADA, CreateCharacter(broken))) == [
        ("/sheet/pools", "The pools must total 12 before the Crucible, not 11."),
        ("/sheet/pools/stamina", "Stamina must be from 1 to 5 before the Crucible."),
        ("/sheet/pools/will", "Will must be from 1 to 5 before the Crucible."),
        ("/sheet/training/package", "A package holds 3 skills at most."),
        ("/sheet/training/package/1", "Steel is in the package twice."),
        ("/sheet/training/package/2", "Bind is not a Stamina or a Will skill."),
        ("/sheet/training/knowledges/0/name", "There is a skill called Steel already."),
        ("/sheet/training/skills/cool", "Cool may be Mediocre (+0) at most."),
        ("/sheet/training/knowledges/0/rating", "Steel may be Great (+4) at most."),
        ("/sheet/training/skills", "Will has 0 skill points to pay for 1."),
        ("/sheet/training/skills", "Past has 12 skill points to pay for 13."),
        ("/sheet/demon/parts/skills", "A demon of Power 1 has 5 skill points, not 6."),
        ("/sheet/demon/parts/skills", "Only one skill may be above the demon's Power, and Blood and Thews are."),
        ("/sheet/demon/parts/skills", "Blood may be 2 above the demon's Power at most."),
        ("/sheet/gear", "Two items are called Knife."),
        ("/sheet/gear/other_weapons/0", "Only a GM hands out Sun Lance."),
    ]


STAMINA = {"blood": 3, "sweat": 3, "thews": 3}


@pytest.mark.parametrize(
    ("skills", "package", "earned", "legal"),
    [
        (STAMINA, (), (), True),
        (STAMINA | {"steel": 1}, (), (), False),
        (STAMINA | {"steel": 1}, (), ("stamina",), True),
        (STAMINA | {"steel": 1}, (), ("humanity",), True),
        (STAMINA | {"steel": 1}, (), ("will", "lore", "past", "crucible"), False),
        (STAMINA | {"steel": 1, "arcana": 2, "contact": 2, "bind": 2, "banish": 1}, (), ("humanity",), False),
        (STAMINA | {"steel": 5}, ("steel",), (), True),
        ({"steel": 6}, ("steel",), (), False),
        ({"steel": 4}, (), PHASES, False),
        ({"cool": 3, "sense": 3, "guile": 3, "provoke": 1}, (), ("crucible",), True),
    ],
)
def test_what_each_pool_pays_for_and_caps(skills, package, earned, legal):
    found = training_faults(Training(Skills(**skills), (), package), Pools(3, 3, 2, 5), "will", earned, "")
    assert (not list(found)) == legal


def test_a_sorcerer_has_39_skill_points_and_45_with_every_extra():
    assert [unspent(Training(), Pools(3, 4, 3, 3), "will", earned) for earned in ((), PHASES)] == [39, 45]


def test_the_humanity_phases_point_goes_to_the_pool_that_is_one_over():
    def figures(**skills):
        budgets = training_budgets(Training(Skills(**skills)), Pools(3, 3, 3, 4), "past", ["humanity"], "")
        stamina, *_, spare, _ = ((each.spent, each.allowed) for each in budgets)
        return stamina, spare

    assert figures(blood=3, sweat=3, thews=3) == ((9, 9), (0, 1))
    assert figures(blood=3, sweat=3, thews=3, steel=1) == ((10, 10), (1, 1))
    assert figures(blood=3, sweat=3, thews=3, steel=2) == ((11, 9), (0, 1))
