from tablelog_domain.games.hellfrost import RULESET
from tablelog_domain.games.hellfrost.model.characters import Sheet, Skill, Weapon
from tablelog_domain.games.hellfrost.rules.creation.characters import CreateCharacter
from tablelog_domain.testing import ADA, Spec


def test_a_refused_sheet_lists_every_broken_rule():
    sheet = Sheet(
        "Asta",
        skills=(Skill("knowledge", 6, "Law"), Skill("knowledge", 8, "law ")),
        wild_card=False,
        edges=("improved-block", "trademark-weapon"),
        own_edges=("Shield Wall",),
        weapons=(Weapon("Bow", (), "shooting"),),
    )
    table = Spec(RULESET).when(ADA, CreateCharacter(sheet)).then_refused("illegal-sheet")
    assert [(fault.pointer, fault.detail) for fault in table.refusal.errors] == [
        ("/sheet/skills/1", "Knowledge (law) is listed twice."),
        ("/sheet/weapons/0/dice", "Bow adds no Strength, so it needs damage dice."),
        ("/sheet/edges/0", "Improved Block needs the Rank Veteran and Block."),
        ("/sheet/edges/1", "Trademark Weapon needs Fighting or Shooting d10."),
        (
            "/sheet/own_edges/0",
            "The table has no Edge called Shield Wall. List it among the other Edges, or have a GM add it.",
        ),
        ("/sheet/wild_card", "A hero is a Wild Card."),
    ]
