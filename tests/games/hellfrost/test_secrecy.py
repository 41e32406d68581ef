"""Two tables that differ only in the GM's secrets must look alike to the players."""

import pytest

from tablelog_domain.games.hellfrost.model.characters import Attributes, Skill
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.combat.damage import DealDamage
from tablelog_domain.games.hellfrost.rules.combat.holding import Hold
from tablelog_domain.games.hellfrost.rules.combat.manoeuvres import Intimidate
from tablelog_domain.games.hellfrost.rules.combat.movement import Move
from tablelog_domain.games.hellfrost.rules.combat.rounds import StartRound
from tablelog_domain.games.hellfrost.rules.combat.turns import TakeTurn
from tablelog_domain.games.hellfrost.rules.combat.wounds import ClearShaken
from tablelog_domain.games.hellfrost.rules.effects import ConditionGained
from tablelog_domain.games.hellfrost.rules.passing import Pass
from tablelog_domain.games.hellfrost.rules.rolls.traits import RollTrait
from tablelog_domain.games.hellfrost.rules.runes.powers import InvokeRune
from tablelog_domain.games.hellfrost.rules.runes.puppets import Enthral
from tablelog_domain.kernel.seats import EVERYONE
from tablelog_domain.testing import ADA, KEEPER
from tests.games.hellfrost.givens import ASTA, JARL, fight, scene


def seen_by_ada(table):
    """All that she is shown, at each prompt until the contests are over."""
    seen = []
    while True:
        told = [each.data for each in table.happened if each.audience == EVERYONE]
        seen.append((told, table.view(ADA), table.actions(ADA), table.prompts))
        if not table.game.contests:
            return seen
        table.answer(Pass)


@pytest.mark.parametrize("style", [1, 2, 3])
def test_the_gm_is_asked_alike_whatever_stones_are_held(style):
    def played(stones):
        struck = fight(gm=stones, style=style).dice(5, 1, 5, 4).does(Attack(ASTA, JARL))
        striking = fight(gm=stones, first=JARL, style=style).dice(5, 1, 2, 1).does(Attack(JARL, ASTA, "Frost"))
        running = fight(gm=stones, first=JARL, style=style).dice(3).does(Move(JARL, run=True))
        holding = scene(gm=stones, style=style).round_of(JARL).answer(Hold).until("between-rounds")
        holding.dice("red-joker", "2C", "3C").play(KEEPER, StartRound()).answer(TakeTurn)
        return [seen_by_ada(table) for table in (struck, striking, running, holding)]

    assert played("") == played("var") == played("ertha eira norns thrym freo rigr")


def test_the_gms_plain_spending_hides_the_stone_and_the_norns_return():
    def played(stone, *faces):
        table = scene(gm=stone).given(ConditionGained(JARL, "shaken"))
        return seen_by_ada(table.dice(*faces).does(ClearShaken(JARL, stone)))

    assert played("var") == played("norns", 6)


FORMIDABLE = {
    "kinds": ("undead", "supernatural-evil", "animal"),
    "edges": ("dodge", "florentine", "arcane-resistance", "berserk", "first-strike", "fleet-footed"),
    "attributes": Attributes(12, 12, 12, 12, 12),
    "skills": (Skill("fighting", 8),),
    "pace": 9,
    "armour": 3,
}


@pytest.mark.parametrize(
    ("first", "command", "plain_dice", "formidable_dice"),
    [
        (ASTA, Attack(ASTA, JARL, "Bolt", "vitals"), (6, 5, 1, 1, 1), None),
        (ASTA, Attack(ASTA, JARL), (3, 1), None),
        (ASTA, Intimidate(ASTA, JARL), (4, 1, 5, 1), (4, 1, 2, 1)),
        (ASTA, Enthral(ASTA, JARL, "hothar"), (4, 1, 5, 1), (4, 1, 2, 1)),
        (ASTA, Move(ASTA, closes_with=(JARL,)), (), None),
        (JARL, Move(JARL, run=True), (2,), (9,)),
        (JARL, RollTrait(JARL, "smarts"), (4, 1), (7, 1)),
        (JARL, Attack(JARL, ASTA), (5, 1, 2, 1), (7, 1, 1, 2)),
    ],
)
def test_an_enemys_sheet_shows_in_nothing_but_outcomes(first, command, plain_dice, formidable_dice):
    def played(sheet, faces):
        table = fight("hothar", first=first, asta={"edges": ("champion",)}, jarl=sheet)
        return seen_by_ada(table.dice(*faces).does(command))

    assert played({"armour": 9}, plain_dice) == played(FORMIDABLE, formidable_dice or plain_dice)


def test_a_berserk_villain_who_keeps_its_head_looks_like_any_other():
    def played(edges, *faces):
        table = scene(jarl={"edges": edges}).dice(5, 4, *faces)
        return seen_by_ada(table.play(KEEPER, DealDamage((JARL,))))

    assert played(()) == played(("berserk",), 5, 1)


def test_the_edge_that_tiw_lends_a_villain_is_hidden():
    def played(edge):
        table = fight(gm="tiw", first=JARL, jarl={"rank": "heroic"})
        return seen_by_ada(table.does(InvokeRune(JARL, "tiw", edge=edge)))

    assert played("giant-killer") == played("sweep")
