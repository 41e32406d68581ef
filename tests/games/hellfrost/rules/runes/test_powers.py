"""Every rune, both its benefits and each style, by what changes in the outcome."""

import pytest

from tablelog_domain.games.hellfrost.data.catalog import CATALOG
from tablelog_domain.games.hellfrost.model.contests import Circumstances
from tablelog_domain.games.hellfrost.model.terms import RUNE_IDS
from tablelog_domain.games.hellfrost.rules.bennies.pot import RedrawStones
from tablelog_domain.games.hellfrost.rules.bennies.spending import Reroll, TakeBonus
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.combat.damage import DealDamage
from tablelog_domain.games.hellfrost.rules.combat.healing import Heal
from tablelog_domain.games.hellfrost.rules.combat.holding import Hold, Interrupt
from tablelog_domain.games.hellfrost.rules.combat.manoeuvres import Escape, Intimidate, Taunt, Trick
from tablelog_domain.games.hellfrost.rules.combat.movement import GroundCovered, Move
from tablelog_domain.games.hellfrost.rules.combat.rounds import StartRound
from tablelog_domain.games.hellfrost.rules.combat.wounds import Soak, WoundsTaken
from tablelog_domain.games.hellfrost.rules.effects import ConditionGained
from tablelog_domain.games.hellfrost.rules.passing import Pass
from tablelog_domain.games.hellfrost.rules.rolls.rolling import RollSettled
from tablelog_domain.games.hellfrost.rules.rolls.traits import CallForRoll, RollTrait
from tablelog_domain.games.hellfrost.rules.runes.powers import InvokeRune
from tablelog_domain.games.hellfrost.rules.runes.puppets import Enthral, GiveOrder
from tablelog_domain.games.hellfrost.rules.runes.trade import Buy, OfferWare
from tablelog_domain.testing import ADA, KEEPER
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, ORC, SHIP, fight, scene

STYLES = (1, 2, 3)


def roll(trait, *about, subject=""):
    return RollTrait(ASTA, trait, subject, circumstances=Circumstances(about=about))


# The rune, the rolls that it fits, and near misses that it does not.
BONUSES = {
    "dargar": ([roll("intimidation")], [roll("taunt")]),
    "eira": ([roll("healing"), Heal(ASTA, BJORN, circumstances=Circumstances(modifier=1))], [roll("vigor")]),
    "eostre": ([roll("riding"), roll("survival")], [roll("survival", "underground")]),
    "ertha": ([roll("climbing", "rock"), roll("survival", "underground")], [roll("climbing"), roll("survival")]),
    "hela": ([roll("guts"), roll("spellcasting", "zombie"), roll("faith", "zombie")], [roll("spellcasting")]),
    "hoenir": ([roll("common-knowledge"), roll("knowledge", subject="Law")], [roll("smarts")]),
    "hothar": ([roll("persuasion")], [roll("spirit"), roll("intimidation")]),
    "kenaz": ([roll("vigor", "cold")], [roll("vigor"), roll("survival", "cold")]),
    "maera": ([roll("spellcasting")], [roll("faith")]),
    "nauthiz": ([roll("gambling"), roll("lockpicking")], [roll("stealth")]),
    "neorthe": ([roll("boating"), roll("swimming")], [roll("driving")]),
    "niht": ([roll("stealth")], [roll("notice")]),
    "norns": ([roll("repair"), roll("strength"), roll("faith")], []),
    "rigr": ([roll("notice")], [roll("tracking")]),
    "scaetha": ([roll("guts")], [roll("spirit")]),
    "sigel": ([roll("notice")], [roll("investigation")]),
    "thunor": ([Escape(ASTA), roll("agility", "entanglement")], [roll("strength")]),
    "tiw": ([roll("fighting"), roll("knowledge", subject=" battle")], [roll("knowledge", subject="Law")]),
    "ullr": ([roll("shooting"), roll("tracking")], [roll("throwing")]),
    "unknowable-one": ([roll("taunt")], [roll("agility")]),
    "vali": ([roll("vigor", "poison"), roll("vigor", "disease")], [roll("vigor", "cold")]),
    "var": ([roll("streetwise")], [roll("persuasion")]),
}


def a_two_with_the_bonus(table, rune, style):
    """The roll in hand shows a 2, and so does the reroll of style 2."""
    table.dice(*[2, 1] * (style == 2))
    assert table.phase == ("preparing" if style == 1 else "weighing")
    assert [action.command.stone for action in table.actions(ADA, TakeBonus)] == [rune]
    return table.answer(TakeBonus, rune)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("rune", "command"), [(rune, each) for rune, (fits, _) in BONUSES.items() for each in fits])
def test_a_bonus_turns_a_failed_roll_into_a_success(rune, command, style):
    def rolled():
        table = scene(rune, style=style).given(ConditionGained(ASTA, "entangled"), WoundsTaken(BJORN, 1, 1))
        return table.dice(2, 1).does(command)

    assert rolled().settle().outcome == "failure"
    table = a_two_with_the_bonus(rolled(), rune, style).settle()
    assert (table.outcome, table.of(ASTA).stones) == ("success", ())


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("rune", "command"), [(rune, each) for rune, (_, near) in BONUSES.items() for each in near])
def test_a_bonus_is_neither_offered_nor_accepted_where_it_does_not_fit(rune, command, style):
    table = scene(rune, style=style).dice(2, 1).does(command)
    assert (table.phase, table.actions(ADA, TakeBonus)) == ("weighing", [])
    table.when(ADA, TakeBonus(table.prompt, rune)).then_refused("rune-does-not-apply")


@pytest.mark.parametrize("style", STYLES)
def test_hothar_steadies_one_who_resists_intimidation(style):
    def threatened():
        table = scene("hothar", style=style).dice(4, 1, 2, 1).does(Intimidate(JARL, ASTA))
        while table.awaited != (ASTA,):
            table.answer(Pass)
        return table

    assert threatened().settle().outcome == "success"
    assert a_two_with_the_bonus(threatened(), "hothar", style).settle().outcome == "failure"


@pytest.mark.parametrize("style", STYLES)
def test_the_unknowable_one_helps_a_trick(style):
    table = scene("unknowable-one", style=style).dice(2, 1).does(Trick(ASTA, ORC))
    table.dice(*[2, 1] * (style == 2), 3).answer(TakeBonus, "unknowable-one").settle()
    assert (table.effects(ORC), table.of(ORC).figures.parry) == (["tricked"], 3)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("second", "inches"), [(5, 11), (1, 8)])
def test_freo_rerolls_the_running_die_after_the_roll_and_the_better_stands(style, second, inches):
    table = scene("freo", style=style).dice(2).does(Move(ASTA, run=True))
    table.dice(second).answer(TakeBonus, "freo")
    assert table.all(GroundCovered) == [GroundCovered(ASTA, inches, False)]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("second", "harm"), [((5, 4), 1), ((1, 1), "shaken")])
def test_thrym_rerolls_the_damage_of_cold_magic_and_the_better_stands(style, second, harm):
    table = fight("thrym", style=style).dice(4, 1, 3, 2).does(Attack(ASTA, ORC, "Frost")).until("rethrowing")
    assert table.dice(*second).answer(TakeBonus, "thrym").settle().harm == harm


def invoke(rune, **fields):
    return InvokeRune(ASTA, rune, **fields)


def strikes(*faces, target=JARL, **how):
    def scenario(table):
        table.attacks(ASTA, target, *faces, **how)
        return table.harm if table.outcome == "success" else "miss"

    return scenario


def is_struck(*faces, **how):
    def scenario(table):
        table.turn_of(ORC).attacks(ORC, ASTA, *faces, **how)
        return table.harm if table.outcome == "success" else "miss"

    return scenario


def crosses(ground):
    def scenario(table):
        table.does(Move(ASTA, circumstances=Circumstances(ground=ground))).settle()
        return table.all(GroundCovered)[0].inches

    return scenario


def runs_and_swings(table):
    table.dice(3).does(Move(ASTA, run=True)).settle()
    table.dice(5, 1).does(Attack(ASTA, JARL)).settle()
    return table.outcome


def meets_an_orc_of_little_spirit(table):
    table.turn_of(ORC).forget().dice(1).does(Attack(ORC, ASTA)).settle()
    return [settled.kind for settled in table.all(RollSettled)]


def threatens_the_dead(table):
    return table.dice(5, 1, 2, 1).does(Intimidate(ASTA, JARL)).settle().outcome


def taunts_and_then_swings(table):
    table.dice(2, 1).does(Taunt(ASTA, JARL)).settle()
    return bool(table.actions(ADA, Attack))


def is_taunted(table):
    return table.turn_of(ORC).tries(Taunt(ORC, ASTA)).refusal is None


def draws_a_low_card(table):
    table.until("between-rounds").dice("2C", "KD", "QD", "JD", *["AD"] * len(table.effects(ASTA)))
    table.play(KEEPER, StartRound())
    return table.until("up").awaited


UNDEAD, EVIL = {"jarl": {"kinds": ("undead",)}}, {key: {"kinds": ("supernatural-evil",)} for key in ("jarl", "orc")}
# The power, the sheets, what is then played, and how that goes without it and with it.
BOONS = [
    (invoke("dargar"), {}, strikes(4, 1, 2, 1), "miss", "shaken"),
    (invoke("eira"), {}, meets_an_orc_of_little_spirit, ["attack"], ["nerve"]),
    (invoke("eostre"), {}, crosses("overgrown"), 3, 6),
    (invoke("ertha"), {}, is_struck(5, 3, 3), "shaken", "none"),
    (invoke("freo"), {}, runs_and_swings, "failure", "success"),
    (invoke("freo", effect="sure-footing"), {}, crosses("rough"), 3, 6),
    (invoke("hela"), UNDEAD, strikes(5, 1, 3, 2), "none", "shaken"),
    (invoke("hela"), UNDEAD, strikes(5, 1, 3, 2, aim="vitals", given={"modifier": 4}), "none", 1),
    (invoke("hela"), UNDEAD, threatens_the_dead, "failure", "success"),
    (invoke("hoenir"), {}, draws_a_low_card, (BJORN,), (ASTA,)),
    (invoke("kenaz"), {}, is_struck(5, 4, 4, weapon="Brand"), "shaken", "none"),
    (invoke("maera"), {}, is_struck(4, 3, 3, weapon="Bolt"), "shaken", "none"),
    (invoke("niht", target=JARL), {}, strikes(2, 1, 3, 2), "miss", 1),
    (invoke("scaetha"), EVIL, strikes(5, 1, 2, 1), "none", "shaken"),
    (invoke("scaetha"), EVIL, is_struck(5, 3, 3), "shaken", "none"),
    (invoke("sigel"), {}, strikes(5, 1, 3, 2, given={"light": "pitch-dark"}), "miss", "shaken"),
    (invoke("thrym"), {}, is_struck(4, 4, 4, weapon="Frost"), "shaken", "none"),
    (invoke("thunor"), {}, is_struck(4, 4, 4, weapon="Storm"), "shaken", "none"),
    (invoke("tiw", edge="quick-draw"), {}, strikes(5, 1, 3, 2, given={"drawing": True}), "miss", "shaken"),
    (invoke("ullr"), {}, is_struck(5, 3, 2, weapon="Bow"), "shaken", "miss"),
    (invoke("unknowable-one"), {}, taunts_and_then_swings, False, True),
    (invoke("unknowable-one", effect="unflappable"), {}, is_taunted, True, False),
]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("power", "sheets", "scenario", "without", "with_it"), BOONS)
def test_a_power_changes_the_outcome_in_every_style_but_the_first(power, sheets, scenario, without, with_it, style):
    plain, blessed = (fight(power.stone, style=style, **sheets) for _ in range(2))
    assert scenario(plain) == without
    offered = [action for action in blessed.actions(ADA, InvokeRune) if action.command.stone == power.stone]
    assert bool(offered) == (style != 1)
    if style == 1:
        blessed.tries(power).then_refused("power-barred")
    else:
        assert scenario(blessed.does(power)) == with_it


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("rune", "kind"), [("eostre", "animal"), ("hothar", "undead"), ("vali", "rat")])
def test_a_puppet_turns_on_its_own_side(rune, kind, style):
    table = fight(rune, style=style, orc={"kinds": (kind,)})
    if style == 1:
        table.tries(Enthral(ASTA, ORC, rune)).then_refused("power-barred")
        return
    table.dice(4, 1, 3).does(Enthral(ASTA, ORC, rune)).settle().until("ordering")
    table.dice(5, 3, 2).does(GiveOrder(ASTA, ORC, target=JARL)).settle()
    assert (table.of(JARL).conditions, table.effects(ORC), table.phase) == (("shaken",), [], "between-rounds")


@pytest.mark.parametrize("style", STYLES)
def test_nauthiz_trades_stones_for_new_ones(style):
    table = fight("nauthiz var eira", style=style)
    if style == 1:
        table.tries(RedrawStones(ASTA)).then_refused("power-barred")
        return
    table.dice("tiw", "nauthiz").does(RedrawStones(ASTA, ("var",)))
    table.dice(3, 1, *[3, 1] * (style == 2)).does(Attack(ASTA, ORC)).answer(TakeBonus, "tiw").until("acting")
    assert (table.outcome, table.of(ASTA).stones) == ("success", ("eira", "nauthiz"))


@pytest.mark.parametrize(("style", "wounds"), [(1, 1), (2, 0), (3, 0)])
def test_neorthe_saves_the_ship(style, wounds):
    table = scene("neorthe", style=style, ship=True).dice(5, 4).play(KEEPER, DealDamage((SHIP,)))
    if style != 1:
        table.dice(4, 1).answer(Soak, "neorthe")
    assert table.settle().of(SHIP).wounds == wounds


@pytest.mark.parametrize(("style", "outcome"), [(1, "failure"), (2, "success"), (3, "success")])
def test_the_norns_come_back_for_one_more_try(style, outcome):
    table = scene("norns", style=style).dice(2, 1).play(KEEPER, CallForRoll(ASTA, "guts")).until("weighing")
    table.dice(*[5] * (style != 1), 2, 1).answer(Reroll, "norns")
    if table.prompts:
        table.dice(4, 5, 1).answer(Reroll, "norns")
    assert (table.settle().outcome, table.of(ASTA).stones) == (outcome, ())


@pytest.mark.parametrize(("style", "acts"), [(1, JARL), (2, ASTA), (3, ASTA)])
def test_rigr_gets_in_before_a_joker(style, acts):
    table = scene("rigr", style=style).round_of(ASTA).answer(Hold).until("between-rounds")
    table.dice("2C", "red-joker", "3C").play(KEEPER, StartRound()).turn_of(JARL)
    table.tries(Interrupt(ASTA, "rigr"))
    assert (table.phase, table.awaited) == ("acting", (acts,))


@pytest.mark.parametrize(("style", "money"), [(1, 100), (2, 77), (3, 77)])
def test_var_halves_one_lot_after_the_markup_and_rounds_up(style, money):
    table = scene("var", style=style).play(KEEPER, OfferWare("Potion", 10, 50))
    table.tries(Buy(ASTA, table.last_id("w"), 3, "var"))
    assert table.of(ASTA).sheet.money == money


def test_the_tables_above_leave_out_no_rune():
    assert {*BONUSES, "freo", "thrym"} == set(RUNE_IDS)
    with_tests_of_their_own = {"hothar", "vali", "nauthiz", "neorthe", "norns", "rigr", "var"}
    assert {power.stone for power, *_ in BOONS} | with_tests_of_their_own == set(RUNE_IDS)


def test_the_catalog_has_24_glyphs_and_the_dwarves_lack_three():
    assert len({rune.glyph for rune in CATALOG.runes}) == 24
    assert len(CATALOG.dwarf_runes) == 21
    assert set(RUNE_IDS) - {each.rune for each in CATALOG.dwarf_runes} == {"hela", "kenaz", "rigr"}
