import pytest

from tablelog_domain.games.hellfrost.model.characters import Spell
from tablelog_domain.games.hellfrost.model.contests import Modifier
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.combat.damage import DamageRolled
from tablelog_domain.games.hellfrost.rules.combat.rounds import EndFight
from tablelog_domain.games.hellfrost.rules.rolls.rolling import TraitRolled
from tablelog_domain.games.hellfrost.rules.rolls.traits import RollTrait
from tablelog_domain.games.hellfrost.rules.spells import AddEffect
from tablelog_domain.testing import ADA, KEEPER
from tests.games.hellfrost.givens import ASTA, JARL, fight, scene


def under(table, rounds=3, **spell):
    return table.play(KEEPER, AddEffect((ASTA,), Spell("Galdr", **spell), rounds))


@pytest.mark.parametrize("start", [fight, scene])
def test_a_spell_lasts_its_rounds_and_its_end_is_told(start):
    table = under(start(), 2, armour=2)
    assert table.told(ADA) == ["Asta is under Galdr until round 2 ends: +2 armour."]
    while table.of(ASTA).figures.toughness == 7:
        table.until("between-rounds") if table.prompts else table.round_of()
    assert table.view(ADA).fight.round == 2
    assert [each.describe(table.names) for each in table.events() if not each.is_bookkeeping()][-1:] == [
        "Asta is no longer under Galdr."
    ]


@pytest.mark.parametrize(
    ("spell", "figures"),
    [
        ({"parry": 1, "pace": 6}, (6, 5, 12)),
        ({"trait": "fighting", "steps": 2}, (7, 5, 6)),
        ({"trait": "vigor", "steps": -3}, (5, 4, 6)),
    ],
)
def test_a_spell_changes_the_figures(spell, figures):
    now = under(scene(), **spell).of(ASTA).figures
    assert (now.parry, now.toughness, now.pace) == figures


def test_a_trait_rises_by_die_types_and_then_by_ones():
    (rolled,) = under(scene(), trait="notice", steps=4).does(RollTrait(ASTA, "notice")).events(TraitRolled)
    assert (rolled.die.sides, rolled.modifiers) == (12, (Modifier("a die past d12", 1),))


def test_a_smite_of_ice_adds_damage_that_thrym_may_reroll():
    table = under(fight("thrym"), damage=2, trapping="ice").dice(5, 1, 1, 1).does(Attack(ASTA, JARL))
    assert table.until("rethrowing").all(DamageRolled)[0].modifiers == (Modifier("Galdr", 2),)


def test_deflection_makes_its_bearer_harder_to_hit():
    assert under(fight(first=JARL), deflection=2).attacks(JARL, ASTA, 5, 1).outcome == "failure"


def test_a_second_casting_replaces_the_first_and_one_for_the_scene_outlasts_the_fight():
    table = under(under(fight(), armour=2), None, armour=4).play(KEEPER, EndFight())
    assert table.of(ASTA).figures.toughness == 9
