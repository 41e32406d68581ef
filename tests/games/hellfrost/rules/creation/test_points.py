from tablelog_domain.games.hellfrost.data.samples import HEROES
from tablelog_domain.games.hellfrost.rules.creation.points import starting_points


def test_a_skill_costs_double_above_its_attribute_and_no_budget_binds():
    # Fighting d10 on Agility d8 is 5; Guts, Intimidation and Boating are 2 each; Notice is 1.
    assert [(each.label, each.spent, each.allowed, each.enforced) for each in starting_points(HEROES["warrior"])] == [
        ("Attribute points", 7, 5, False),
        ("Skill points", 12, 15, False),
        ("Hindrance points", 3, 4, False),
    ]
