import pytest

from tablelog_domain.games.mu.model.arms import Gear
from tablelog_domain.games.mu.model.sheets import MinionSheet, NpcSheet
from tablelog_domain.games.mu.rules.aspects.aspects import AddAspect
from tablelog_domain.games.mu.rules.aspects.compels import AcceptCompel, Compel
from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.conflict.maneuvers import Disarm
from tablelog_domain.games.mu.rules.conflict.rounds import Hold, StartConflict
from tablelog_domain.games.mu.rules.conflict.stress import MinionsFell
from tablelog_domain.games.mu.rules.creation.characters import BeginCharacter
from tablelog_domain.games.mu.rules.gm.npcs import PrepareMinions, PrepareNpc
from tablelog_domain.games.mu.rules.gm.tracks import SetTrack
from tablelog_domain.games.mu.rules.rolls.contests import Roll
from tablelog_domain.games.mu.rules.scenes import BringIn
from tablelog_domain.games.mu.rules.sorcery.veils import RevealAspect
from tablelog_domain.kernel.agreement import in_the_plural
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.mu.givens import KORTO, RAIDER, fight, korto, npc, oppose, scene, stand


@pytest.mark.parametrize(
    ("name", "plural", "is_to", "attacks"),
    [
        ("Primites", None, "are", "attack"),
        ("Spearmen of the Gate", None, "are", "attack"),
        ("Pack of Dogs", None, "is", "attacks"),
        ("The Chorus", None, "is", "attacks"),
        ("The Damned", True, "are", "attack"),
    ],
)
def test_a_groups_verb_agrees_with_its_name(name, plural, is_to, attacks):
    table = scene().play(KEEPER, PrepareMinions(MinionSheet(name, 3, plural=plural))).play(KEEPER, BringIn(("c2-1",)))
    table.play(KEEPER, StartConflict(("c2-1", KORTO)))
    assert table.prompts[0].label == f"{name} {is_to} to act"
    assert table.play(KEEPER, Attack("c2-1", KORTO)).told(ADA) == [f"{name} {attacks} Korto."]


def test_each_kind_of_verb_has_its_plural():
    verbs = (
        "now has a box",
        "passes the tag",
        "reaches 3",
        "tries it",
        "relies on",
        "dies",
        "goes on",
        "must name",
        "is out",
    )
    plural = ["now have a box", "pass the tag", "reach 3", "try it", "rely on", "die", "go on", "must name", "are out"]
    assert [in_the_plural(verb) for verb in verbs] == plural


def test_a_namesake_is_numbered_among_those_that_its_audience_knows():
    table = scene()
    for _ in range(3):
        table.play(KEEPER, PrepareNpc(NpcSheet("Slaver")))
    assert table.told(KEEPER) == ["Slaver 3 waits out of sight."]
    assert "Enter Slaver and Slaver 2." in table.play(KEEPER, BringIn(("c2-1", "c4-1"))).told(ADA)
    assert [(each.name, each.number) for each in table.view(ADA).characters[-2:]] == [("Slaver", None), ("Slaver", 2)]
    assert table.play(ADA, Roll(KORTO, "guile", target="c4-1")).prompts[0].label == "Slaver 2 is to defend"
    assert table.play(BRAM, BeginCharacter("Korto")).told(ADA) == ["Bram begins the story of Korto 2."]


def primites():
    return (
        scene(korto(sense=2)).play(KEEPER, PrepareMinions(MinionSheet("Primites", 3))).play(KEEPER, BringIn(("c2-1",)))
    )


def test_a_plural_name_has_a_plural_verb_wherever_it_stands():
    table = primites().play(KEEPER, StartConflict(("c2-1", KORTO)))
    assert table.play(ADA, Hold(KORTO)).told(ADA)[0] == "Korto waits to see what Primites do."
    table.play(KEEPER, RevealAspect("raider-will", finder="c2-1"))
    assert table.told(ADA) == ["Primites discover an aspect of Raider: “raider-will”."]
    assert (
        table.play(KEEPER, SetTrack("More", "c2-1", "minions", 4)).told(ADA)[1]
        == "Minions now stand at 4 for Primites."
    )
    table = primites().play(KEEPER, AddAspect("Dark")).play(KEEPER, Compel("c2-1", "a4-1", "They stumble"))
    assert [action.label for action in table.actions(KEEPER, AcceptCompel)] == [
        "Primites accept the compel, for no point"
    ]


def test_a_groups_losses_read_well_with_no_article_in_its_name():
    assert [MinionsFell("c2-1", fallen, 3 - fallen).describe(primites().names) for fallen in (0, 2, 3)] == [
        "Primites lose nobody to the hit.",
        "Primites lose 2 to the hit, leaving 1.",
        "Primites are beaten, to the last one.",
    ]


def test_an_item_from_the_catalog_is_a_common_noun():
    table = fight(npc(gear=Gear(("sword",))))
    assert "Raider is left without their sword." in stand(oppose(table, Disarm(KORTO, RAIDER, "Sword"))).told(ADA)
