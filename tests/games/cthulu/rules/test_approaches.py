import pytest

from tablelog_domain.games.cthulu.model.characters import Ability, Stats
from tablelog_domain.games.cthulu.model.state import Approach
from tablelog_domain.games.cthulu.rules.actions import Act, ActionDeclared, ActionFailed, PlayCard
from tablelog_domain.games.cthulu.rules.approaches import BulkHindered
from tablelog_domain.games.cthulu.rules.hands import Discard
from tablelog_domain.games.cthulu.rules.narration import NarrateOutcome
from tablelog_domain.games.cthulu.rules.reactions import Oppose, React
from tablelog_domain.testing import ADA, KEEPER
from tests.games.cthulu.givens import GHOUL, OBED, VERA, all_pass, cards_drawn, enemy, hero, lead, open_floor, win


def act(powers, tags="", conditions=(), **approach):
    table = open_floor(hero(OBED, ADA, *powers.split(), conditions=conditions))
    return table.when(ADA, Act("p", OBED, "smart", tags=tuple(tags.split()), **approach))


@pytest.mark.parametrize(
    ("powers", "tags", "cards"),
    [
        ("claws-and-teeth", "claw", 1),
        ("claws-and-teeth", "bite claw", 1),
        ("claws-and-teeth", "grab", 0),
        ("webbed-hands-and-feet", "water", 1),
        ("acute-senses", "perception", 2),
        ("huge", "big-helps", 2),
        ("agile", "athletics", 2),
        ("agile", "fighting", 2),
        ("swift", "chase", 1),
        ("talons", "grab", 1),
        ("talons", "claw", 1),
        ("vertical-mouth", "bite", 0),
        ("vertical-mouth", "bite target-held", 2),
        ("huge giant", "big-helps", 2),
        ("plasticity", "stretch", 1),
        ("huge talons vertical-mouth", "big-helps grab bite target-held", 5),
        ("gills", "big-helps claw water", 0),
    ],
)
def test_powers_draw_before_an_action_that_they_fit_and_stack(powers, tags, cards):
    table = act(powers, tags)
    assert (table.refusal, cards_drawn(table)) == (None, cards)


@pytest.mark.parametrize(
    ("power", "tag", "aim", "cards"),
    [
        ("barbed-tail", "", "take-out", 1),
        ("barbed-tail", "", "kill", 0),
        ("ritual-of-pain", "pain", "take-out", 2),
        ("tickling-attack", "tickle", "take-out", 1),
    ],
)
def test_powers_that_draw_for_an_attack(power, tag, aim, cards):
    assert cards_drawn(act(power, tag, aim=aim, target=GHOUL)) == cards


@pytest.mark.parametrize(
    ("power", "feat"),
    [
        ("gills", "breathe-water"),
        ("hopping", "hop"),
        ("acute-senses", "see-in-dark"),
        ("faceless", "see-in-dark"),
        ("wings", "fly"),
        ("wingless-flight", "fly"),
        ("slow-flight", "fly"),
        ("swift-flight", "fly"),
        ("human-guise", "disguise"),
    ],
)
def test_a_feat_needs_its_power(power, feat):
    act(power, feat).then(ActionDeclared("p2-1", "", Approach(OBED, "smart", tags=(feat,))))
    act("scales", feat).then_refused("lacks-power")


def test_bound_wings_do_not_fly():
    act("wings", "fly", ("wings-bound",)).then_refused("lacks-power")
    table = act("wingless-flight", "fly", ("wings-bound",))
    table.then(ActionDeclared("p2-1", "", Approach(OBED, "smart", tags=("fly",))))


@pytest.mark.parametrize("tag", ["charm", "blind"])
def test_the_faceless_cannot_be_charmed_or_blinded(tag):
    table = open_floor(hero(OBED, ADA, "faceless"))
    table.when(KEEPER, Act("p", GHOUL, "smart", target=OBED, tags=(tag,))).then_refused("bad-target")
    table.when(KEEPER, Act("p", GHOUL, "smart", target=VERA, tags=(tag,)))
    table.then(ActionDeclared("p2-1", "", Approach(GHOUL, "smart", tags=(tag,), target=VERA)))


def test_bulk_costs_a_card_after_the_draw():
    table = act("huge", "big-hinders")
    assert table.events(BulkHindered) == [BulkHindered(ADA, OBED)]
    table.when(ADA, PlayCard("p2-1", "4C")).then_refused("card-owed")
    table.play(ADA, Discard("p2-1", ("2C",))).play(ADA, PlayCard("p2-1", "4C"))
    assert table.game.hands[ADA].cards == ("3C",)


def test_bulk_with_no_card_to_pay_is_refused_beforehand_and_with_one_leaves_none_to_play():
    table = open_floor(hero(OBED, ADA, "huge", stats=Stats(0, 1, 0, 0, 0)), ada="")
    table.when(ADA, Act("p", OBED, "smart", tags=("big-hinders",))).then_refused("no-card-to-pay")
    table.chance_gives("KS").play(ADA, Act("p", OBED, "sneaky", tags=("big-hinders",)))
    assert table.play(ADA, Discard("p2-1", ("KS",))).events()[-1] == ActionFailed("p3-1", OBED, narrator="gm")


def test_the_invisible_neither_attack_nor_are_attacked_and_toggle_as_they_act():
    assert act("invisibility", toggle_invisibility=True).game.characters[OBED].conditions == ("invisible",)
    act("scales", toggle_invisibility=True).then_refused("lacks-power")
    attack = {"aim": "hurt", "target": GHOUL}
    act("invisibility", "", ("invisible",), **attack).then_refused("cannot-act")
    table = act("invisibility", "", ("invisible",), toggle_invisibility=True, **attack)
    assert table.game.characters[OBED].conditions == ()
    table = open_floor(hero(OBED, ADA, "invisibility", conditions=("invisible",)))
    table.when(KEEPER, Act("p", GHOUL, "smart", aim="hurt", target=OBED)).then_refused("bad-target")


@pytest.mark.parametrize(("target", "tags", "cards"), [(OBED, (), 1), (OBED, ("mental",), 0), (VERA, (), 0)])
def test_knotty_skin_draws_against_a_bodily_attack_on_its_owner(target, tags, cards):
    table = open_floor(hero(OBED, ADA, "rough-knotty-skin"))
    lead(table, KEEPER, GHOUL, "2H", aim="hurt", target=target, tags=tags)
    assert cards_drawn(table.play(ADA, React("p3-1", OBED, "smart"))) == cards


@pytest.mark.parametrize(("effect", "cards"), [("none", 0), ("hit", 1), ("stun", 1)])
def test_thick_fur_draws_when_an_attack_is_narrated_as_landing(effect, cards):
    table = win(open_floor(hero(OBED, ADA, "thick-black-fur")), KEEPER, GHOUL, "2H", aim="hurt", target=OBED)
    assert cards_drawn(table.play(KEEPER, NarrateOutcome(table.prompt, "It swipes.", effect))) == cards


@pytest.mark.parametrize(("attack", "cards"), [({"aim": "kill", "target": GHOUL}, 2), ({}, 0)])
def test_protection_draws_two_after_defending(attack, cards):
    table = lead(open_floor(enemy(GHOUL, "ritual-of-protection")), ADA, OBED, "2C", **attack)
    assert cards_drawn(all_pass(table.play(KEEPER, Oppose("p3-1", "6H")))) == cards


def test_a_made_up_ability_draws_before_and_after():
    table = open_floor(enemy(GHOUL, abilities=(Ability("Howl", before=3, after=1),)))
    table.when(KEEPER, Act("p", GHOUL, "smart", abilities=("Yowl",))).then_refused("lacks-power")
    assert cards_drawn(table.play(KEEPER, Act("p", GHOUL, "smart", abilities=("Howl",)))) == 3
    assert cards_drawn(table.play(KEEPER, PlayCard("p2-1", "2H"))) == 1


@pytest.mark.parametrize("tag", ["charm", "blind"])
def test_the_faceless_are_as_safe_when_nobody_is_named(tag):
    faceless = hero(OBED, ADA, "faceless")
    table = lead(open_floor(faceless), ADA, OBED, "2C")
    table.when(KEEPER, React("p3-1", GHOUL, "smart", tags=(tag,))).then_refused("bad-target")
    table = lead(open_floor(faceless), KEEPER, GHOUL, "6H", tags=(tag,))
    all_pass(table.play(ADA, React("p3-1", OBED, "smart", card="2C")))
    table.when(KEEPER, NarrateOutcome(table.prompt, "He stares.", "stun", OBED)).then_refused("effect-too-strong")
