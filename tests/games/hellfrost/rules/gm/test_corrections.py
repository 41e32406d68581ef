import pytest
from msgspec.structs import replace

from tablelog_domain.games.hellfrost import RULESET
from tablelog_domain.games.hellfrost.data import samples
from tablelog_domain.games.hellfrost.model.characters import Sheet, Skill, Weapon
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.creation.characters import CreateCharacter, PrepareNpc
from tablelog_domain.games.hellfrost.rules.figures import Figures
from tablelog_domain.games.hellfrost.rules.gm.corrections import (
    CancelContest,
    HandOver,
    RetireCharacter,
    SetCondition,
    SetSheet,
    SetStone,
    SetTrack,
    TrackSet,
)
from tablelog_domain.games.hellfrost.rules.runes.trade import Buy, OfferWare
from tablelog_domain.kernel.engine.deciding import Corrected, SkipSeat
from tablelog_domain.kernel.seats import GMS
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, ORC, PLAIN, fight, holds, scene
from tests.support.spec import ADA, BRAM, KEEPER, Spec

WHY = "A slip."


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
        ("/sheet/own_edges/0", "The table has no Edge called Shield Wall. A GM can add it."),
        ("/sheet/wild_card", "A hero is a Wild Card."),
    ]


def test_the_view_works_out_the_figures():
    table = Spec(RULESET).play(ADA, CreateCharacter(samples.HEROES["warrior"]))
    assert table.view(BRAM).characters[0].figures == Figures(8, 8, 6, 6, 0)


def test_an_enemy_needs_no_requirements_and_is_unknown_until_it_enters():
    table = scene().play(KEEPER, PrepareNpc(Sheet("Wight", edges=("improved-block",))))
    wight = table.last_id("c")
    assert (table.told(ADA), table.view(ADA).prepared) == ([], [])
    table.round_of(ASTA).turn_of(ASTA).tries(Attack(ASTA, wight)).then_refused("unknown-character")
    assert [each.sheet is None for each in table.view(ADA).characters] == [False, False, True, True]


def test_a_correction_has_the_audience_of_what_it_corrects():
    table = scene().when(KEEPER, SetTrack(WHY, JARL, "money", 5))
    table.then(Corrected(KEEPER, WHY).shown_to(GMS), TrackSet(JARL, "money", 5).shown_to(GMS))
    assert table.play(KEEPER, SetStone(WHY, None, "tiw", True)).told(ADA) == []
    assert table.play(KEEPER, SetSheet(WHY, JARL, replace(PLAIN, name="Jarl", armour=4))).told(ADA) == []
    assert table.play(KEEPER, SetTrack(WHY, JARL, "wounds", 2)).told(ADA)[1] == "Jarl now has 2 wounds."


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (SetTrack(WHY, ORC, "wounds", 1), "out-of-range"),
        (SetTrack(WHY, ASTA, "wounds", 4), "out-of-range"),
        (SetStone(WHY, BJORN, "tiw", True), "stone-not-held"),
        (SetSheet(WHY, ORC, PLAIN), "illegal-sheet"),
        (SetCondition(WHY, ASTA, "shaken", False), "nothing-changes"),
        (CancelContest(WHY), "no-contest"),
    ],
)
def test_corrections_keep_the_game_sound(command, code):
    scene("tiw").when(KEEPER, command).then_refused(code)


def test_a_villain_handed_to_a_player_shows_its_sheet_and_never_its_stones():
    table = scene().given(holds(JARL, "tiw")).dice("var", "eira", "ullr").play(KEEPER, HandOver(WHY, JARL, ADA))
    jarl = table.view(BRAM).characters[2]
    assert (jarl.sheet.name, jarl.stones, "Tiw" in str(table.told(ADA))) == ("Jarl", ("var", "eira", "ullr"), False)


def test_retiring_a_hero_in_mid_turn_returns_the_stones_and_play_goes_on():
    table = fight("tiw").play(KEEPER, RetireCharacter(WHY, ASTA))
    assert ("tiw" in table.game.pot, table.phase, table.awaited) == (True, "up", (BJORN,))


def test_a_cancelled_deed_costs_no_action_and_a_skipped_seat_no_stone():
    table = fight("tiw").dice(2, 1).does(Attack(ASTA, JARL)).play(KEEPER, CancelContest(WHY))
    table.dice(2, 1).does(Attack(ASTA, JARL)).play(KEEPER, SkipSeat(table.prompt, ADA))
    assert (table.outcome, table.of(ASTA).stones) == ("failure", ("tiw",))


def test_buying_needs_the_money_and_no_fight():
    table = scene("var").play(KEEPER, OfferWare("Mail", 150))
    mail = table.last_id("w")
    table.tries(Buy(ASTA, mail)).then_refused("cannot-afford", "That costs 150, and Asta has 100.")
    assert [action.command for action in table.actions(ADA, Buy)] == [Buy(ASTA, mail, 1, "var")]
    table.round_of(ASTA).tries(Buy(ASTA, mail, 1, "var")).then_refused("round-open")
