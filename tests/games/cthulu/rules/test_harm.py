from fractions import Fraction
from itertools import combinations

import pytest

from tablelog_domain.games.cthulu.rules.actions import Act
from tablelog_domain.games.cthulu.rules.corruption import StressTaken
from tablelog_domain.games.cthulu.rules.harm import ConditionGained, DeathCheated, allowed_effects
from tablelog_domain.games.cthulu.rules.narration import ActionEnded, NarrateOutcome, UpholdNarration
from tablelog_domain.games.cthulu.rules.passing import Pass
from tablelog_domain.games.cthulu.rules.reactions import Oppose, OppositionCommitted, RaiseObstacle, React
from tablelog_domain.kernel.cards import DECK, is_face, is_red
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.cthulu.givens import (
    GHOUL,
    OBED,
    VERA,
    all_pass,
    cards_drawn,
    enemy,
    hero,
    lead,
    open_floor,
    sealed,
    win,
)


@pytest.mark.parametrize(
    ("aim", "tag", "card", "armour", "worst"),
    [
        ("kill", None, "JC", None, "kill"),
        ("kill", None, "10H", None, "stun"),
        ("kill", None, "AH", None, "stun"),
        ("take-out", None, "KS", None, "take-out"),
        ("hurt", None, "KH", None, "stun"),
        ("kill", None, "QD", "scales", "kill"),
        ("kill", None, "QS", "scales", "stun"),
        ("take-out", None, "9H", "scales", "stun"),
        ("take-out", None, "KC", "black-rubbery-skin", "stun"),
        ("kill", None, "QH", "ritual-of-protection", "kill"),
        ("kill", None, "QS", "ritual-of-protection", "take-out"),
        ("kill", "tickle", "QH", None, "take-out"),
        ("take-out", "pain", "7C", None, "take-out"),
        ("kill", "pain", "KC", None, "take-out"),
        ("take-out", "pain", "7C", "scales", "stun"),
        ("take-out", "pain", "7D", "scales", "take-out"),
    ],
)
def test_the_worst_that_a_winning_card_can_do(aim, tag, card, armour, worst):
    attacker, victim = enemy(GHOUL, "ritual-of-pain", "tickling-attack"), enemy("victim", *filter(None, [armour]))
    table = open_floor(attacker, victim, gm=card)
    win(table, KEEPER, GHOUL, card, aim=aim, target="victim", tags=tuple(filter(None, [tag])))
    assert allowed_effects(table.game) == {"victim": worst, GHOUL: "stun"}


def test_a_face_card_kills_an_enemy():
    table = win(open_floor(ada="QS"), ADA, OBED, "QS", aim="kill", target=GHOUL)
    table.play(ADA, NarrateOutcome(table.prompt, "It comes apart.", "kill"))
    table.when(KEEPER, UpholdNarration(table.prompt)).then(ConditionGained(GHOUL, "dead"), ActionEnded("p7-1"))
    table.when(BRAM, Act("p7-1", VERA, "smart", aim="hurt", target=GHOUL)).then_refused("bad-target")


def test_it_is_the_final_card_that_must_be_a_face_card():
    table = lead(open_floor(ada="KS", bram="AD"), ADA, OBED, "KS", aim="kill", target=GHOUL)
    table.play(KEEPER, Pass("p3-1")).play(BRAM, Oppose("p3-1", "AD"))
    table.when(BRAM, NarrateOutcome(table.prompt, "Dead.", "kill"))
    table.then_refused("effect-too-strong", "With this aim and this card, the most is to stun Ghoul.")


def test_a_winning_reaction_may_do_more_than_stun_the_actor_only_if_it_said_so():
    for aim, effects in (("other", {OBED: "stun", GHOUL: "stun"}), ("kill", {GHOUL: "kill", OBED: "stun"})):
        table = lead(open_floor(ada="KS"), KEEPER, GHOUL, "2H", aim="hurt", target=OBED)
        table.play(ADA, React("p3-1", OBED, "smart", aim=aim)).play(ADA, Oppose("p3-1", "KS")).play(BRAM, Pass("p3-1"))
        assert allowed_effects(all_pass(table).game) == effects


@pytest.mark.parametrize(("before", "falls"), [((), [ConditionGained(OBED, "taken-out")]), (("taken-out",), [])])
def test_a_hero_who_is_killed_takes_two_stress_instead_each_time(before, falls):
    table = win(open_floor(hero(OBED, ADA, conditions=before), gm="KH"), KEEPER, GHOUL, "KH", aim="kill", target=OBED)
    table.play(KEEPER, NarrateOutcome(table.prompt, "It tears his throat.", "kill"))
    assert table.events()[1:] == [DeathCheated(OBED), StressTaken(OBED, 2), *falls, ActionEnded("p6-2")]


def test_stuns_do_not_pile_up_and_the_stunned_still_react():
    table = lead(open_floor(hero(OBED, ADA, conditions=("stunned",))), KEEPER, GHOUL, "6H", aim="hurt", target=OBED)
    assert table.actions(ADA, React)
    all_pass(table).play(KEEPER, NarrateOutcome(table.prompt, "Again.", "stun"))
    assert table.events()[1:] == [ActionEnded(table.last_id("p", 2))]


def test_one_who_is_taken_out_answers_only_an_attack_and_only_with_hand_and_armour():
    fallen = hero(OBED, ADA, "rough-knotty-skin", "agile", conditions=("taken-out",))
    assert lead(open_floor(fallen), KEEPER, GHOUL, "2H").prompts[0].seats == (BRAM,)
    table = lead(open_floor(fallen), KEEPER, GHOUL, "2H", aim="kill", target=OBED)
    table.when(ADA, React("p3-1", OBED, "enduring")).then_refused("cannot-act")
    table.when(ADA, React("p3-1", OBED, tags=("fighting",))).then_refused("cannot-act")
    assert cards_drawn(table.play(ADA, React("p3-1", OBED))) == 1
    table.when(ADA, Oppose("p3-1", "4C")).then(OppositionCommitted(ADA), sealed(ADA, OBED, "4C"))


def test_one_who_is_taken_out_with_no_armour_has_nothing_to_draw_and_may_still_oppose():
    table = lead(open_floor(hero(OBED, ADA, conditions=("taken-out",))), KEEPER, GHOUL, "2H", aim="kill", target=OBED)
    assert table.actions(ADA, React) == []
    table.when(ADA, React("p3-1", OBED)).then_refused("lacks-power")
    table.when(ADA, Oppose("p3-1", "4C")).then(OppositionCommitted(ADA), sealed(ADA, OBED, "4C"))


@pytest.mark.parametrize(
    ("cards", "face", "red_face"),
    [(1, (3, 13), (3, 26)), (2, (7, 17), (97, 442)), (3, (47, 85), (346, 1105))],
)
def test_the_odds_of_holding_a_face_card(cards, face, red_face):
    hands = list(combinations(DECK, cards))
    assert Fraction(sum(any(map(is_face, hand)) for hand in hands), len(hands)) == Fraction(*face)
    red = sum(any(is_face(card) and is_red(card) for card in hand) for hand in hands)
    assert Fraction(red, len(hands)) == Fraction(*red_face)


def a_lost_climb(card, *cast):
    table = lead(open_floor(*cast, gm=card), ADA, OBED, "2C").play(BRAM, Pass("p3-1"))
    return all_pass(table.play(KEEPER, RaiseObstacle("p3-1", "very-difficult")).play(KEEPER, Oppose("p3-1", card)))


def test_a_dangerous_climb_can_stun_the_climber_and_no_bystander():
    table = a_lost_climb("9H")
    table.when(KEEPER, NarrateOutcome(table.prompt, "He falls.", "take-out")).then_refused("effect-too-strong")
    table.when(KEEPER, NarrateOutcome(table.prompt, "On her.", "stun", VERA)).then_refused("effect-too-strong")
    table.play(KEEPER, NarrateOutcome(table.prompt, "He falls.", "stun"))
    assert table.events()[1:] == [ConditionGained(OBED, "stunned"), ActionEnded(table.last_id("p", 2))]


@pytest.mark.parametrize(("card", "armour", "worst"), [("QS", (), "kill"), ("QS", ("scales",), "stun")])
def test_danger_kills_with_a_face_card_and_armour_holds_against_it(card, armour, worst):
    assert allowed_effects(a_lost_climb(card, hero(OBED, ADA, *armour)).game) == {OBED: worst}


def test_one_who_opposes_from_the_hand_may_stun_whoever_took_part():
    table = lead(open_floor(bram="KD"), ADA, OBED, "2C").play(KEEPER, Oppose("p3-1", "6H")).play(BRAM, Pass("p3-1"))
    all_pass(table.play(BRAM, Oppose(table.prompt, "KD")))
    assert allowed_effects(table.game) == {OBED: "stun", GHOUL: "stun", VERA: "stun"}


def test_nobody_stuns_the_invisible_by_narration():
    table = lead(open_floor(hero(OBED, ADA, "invisibility", conditions=("invisible",))), ADA, OBED, "2C")
    all_pass(table.play(KEEPER, Oppose("p3-1", "6H")).play(BRAM, Pass("p3-1")))
    assert allowed_effects(table.game) == {GHOUL: "stun"}


def test_of_two_attacks_on_one_target_the_worse_counts():
    table = lead(open_floor(bram="KD"), ADA, OBED, "2C", aim="hurt", target=GHOUL).play(KEEPER, Pass("p3-1"))
    table.play(BRAM, React("p3-1", VERA, "smart", aim="kill", target=GHOUL)).play(BRAM, Oppose("p3-1", "KD"))
    assert allowed_effects(all_pass(table).game)[GHOUL] == "kill"


def test_an_obstacle_harms_the_invisible_and_does_not_let_them_attack_or_be_attacked():
    unseen = hero(OBED, ADA, "invisibility", conditions=("invisible",))
    assert allowed_effects(a_lost_climb("KH", unseen).game) == {OBED: "kill"}
    for answers, effects in ((False, {GHOUL: "kill"}), (True, {OBED: "kill"})):
        table = lead(open_floor(unseen, ada="2C KC", gm="QH"), ADA, OBED, "2C").play(BRAM, Pass("p3-1", on="action"))
        table.play(KEEPER, RaiseObstacle("p3-1", "average")).play(KEEPER, Oppose("p3-1", "QH", GHOUL))
        if answers:
            table.play(ADA, Oppose(table.prompt, "KC"))
        assert allowed_effects(all_pass(table).game) == effects


def a_won_defence(*cast):
    table = lead(open_floor(*cast), KEEPER, GHOUL, "2H", aim="kill", target=OBED)
    return all_pass(all_pass(table.play(ADA, Oppose("p3-1", "4C"))))


def test_one_who_is_taken_out_only_softens_the_blow():
    table = a_won_defence(hero(OBED, ADA, conditions=("taken-out",)))
    table.when(ADA, NarrateOutcome(table.prompt, "He kicks out.", "stun", GHOUL)).then_refused("effect-too-strong")
    assert allowed_effects(table.game) == {OBED: "stun"}


@pytest.mark.parametrize(("named", "stunned"), [(None, OBED), (GHOUL, GHOUL)])
def test_a_defenders_effect_is_that_of_the_attack_unless_it_names_the_attacker(named, stunned):
    table = a_won_defence()
    table.play(ADA, NarrateOutcome(table.prompt, "A glancing blow.", "stun", named))
    assert table.play(KEEPER, UpholdNarration(table.prompt)).events()[0] == ConditionGained(stunned, "stunned")


def test_thick_fur_draws_for_a_foes_blow_and_not_for_a_fall_or_a_mishap():
    furry = hero(OBED, ADA, "thick-black-fur")
    fall = a_lost_climb("9H", furry)
    fall.play(KEEPER, NarrateOutcome(fall.prompt, "He falls.", "stun"))
    assert fall.events()[1:] == [ConditionGained(OBED, "stunned"), ActionEnded(fall.last_id("p", 2))]
    mishap = win(open_floor(furry), ADA, OBED, "2C")
    mishap.play(ADA, NarrateOutcome(mishap.prompt, "He trips.", "hit", OBED))
    mishap.when(KEEPER, UpholdNarration(mishap.prompt)).then(ActionEnded(mishap.last_id("p")))
    blow = all_pass(all_pass(lead(open_floor(furry), ADA, OBED, "2C").play(KEEPER, Oppose("p3-1", "6H"))))
    assert cards_drawn(blow.play(KEEPER, NarrateOutcome(blow.prompt, "It swipes.", "hit", OBED))) == 1
