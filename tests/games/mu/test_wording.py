import pytest

from tablelog_domain.games.mu.model.sheets import MinionSheet, NpcSheet
from tablelog_domain.games.mu.model.wording import in_the_plural
from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.conflict.rounds import StartConflict
from tablelog_domain.games.mu.rules.creation.characters import BeginCharacter
from tablelog_domain.games.mu.rules.gm.npcs import PrepareMinions, PrepareNpc
from tablelog_domain.games.mu.rules.rolls.contests import Roll
from tablelog_domain.games.mu.rules.scenes import BringIn
from tests.games.mu.givens import KORTO, scene
from tests.support.spec import ADA, BRAM, KEEPER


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
    verbs = ("now has a box", "passes the tag", "reaches 3", "tries it", "dies", "goes on", "must name", "is out")
    plural = ["now have a box", "pass the tag", "reach 3", "try it", "die", "go on", "must name", "are out"]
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
