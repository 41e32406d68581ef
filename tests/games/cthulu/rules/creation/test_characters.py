from fractions import Fraction
from itertools import combinations

import pytest
from msgspec.structs import replace

from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.games.cthulu.data.catalog import BESTIARY, ESSENCES
from tablelog_domain.games.cthulu.data.powers import POWERS
from tablelog_domain.games.cthulu.model.state import Ability, Character, Drives, Hero, Stats
from tablelog_domain.games.cthulu.rules.creation.characters import SAMPLES, CharacterCreated, CreateCharacter, Sheet
from tablelog_domain.games.cthulu.rules.gm.npcs import (
    BringIn,
    CharactersEntered,
    EnemySheet,
    NpcPrepared,
    NpcRevealed,
    PrepareCreature,
    PrepareNpc,
)
from tablelog_domain.games.cthulu.rules.hands import HandOpened
from tablelog_domain.kernel.cards import DECK, is_face, is_red
from tablelog_domain.kernel.seats import GMS
from tests.games.cthulu.givens import drew, open_floor, session
from tests.support.spec import ADA, CLEO, KEEPER, Spec

SHEET = Sheet("Obed", "Sailor", "deep-one", Stats(1, 1, 2, 2, 3), Drives(revenge=2, curiosity=1), ("gills", "scales"))


def created(**changes):
    (event,) = Spec(RULESET).play(ADA, CreateCharacter(replace(SHEET, **changes))).events()
    return event.character


def test_corruption_starts_at_the_cost_of_the_powers():
    table = Spec(RULESET).when(ADA, CreateCharacter(SHEET))
    hero = Hero("deep-one", "Sailor", SHEET.drives, corruption=4)
    table.then(CharacterCreated(Character("c2-1", "Obed", ADA, SHEET.stats, ("gills", "scales"), hero)))


def test_an_illegal_sheet_is_told_every_rule_that_it_breaks():
    powers = ("giant", "wings", "talons", "talons", "vertical-mouth")
    sheet = replace(SHEET, essence="gug", stats=Stats(3, 3, 2, 1, 1), drives=Drives(revenge=4), powers=powers)
    table = Spec(RULESET).when(ADA, CreateCharacter(sheet)).then_refused("illegal-sheet")
    assert [(fault.pointer, fault.detail) for fault in table.refusal.errors] == [
        ("/sheet/stats", "The stats must be 3, 2, 2, 1 and 1, in any order."),
        ("/sheet/drives", "The drives must total 3, not 4."),
        ("/sheet/drives/revenge", "Revenge may be 2 at most."),
        ("/sheet/powers/0", "Giant needs Huge."),
        ("/sheet/powers/1", "Wings is not a power of the Gug essence."),
        ("/sheet/powers/3", "Talons is taken twice."),
        ("/sheet/powers", "These powers cost 11 corruption, and 9 is the most."),
    ]


def test_a_hero_needs_a_power():
    table = Spec(RULESET).when(ADA, CreateCharacter(replace(SHEET, powers=())))
    table.then_refused("illegal-sheet", "A hero has at least one power.")


@pytest.mark.parametrize("essence", ESSENCES.values(), ids=ESSENCES)
def test_all_of_a_sheets_powers_cost_ten_which_is_one_too_many(essence):
    assert sum(POWERS[power].cost for power in essence.powers) == 10
    table = Spec(RULESET).when(ADA, CreateCharacter(replace(SHEET, essence=essence.id, powers=essence.powers)))
    table.then_refused("illegal-sheet", "These powers cost 10 corruption, and 9 is the most.")


def test_the_suns_refund_leaves_at_least_one_corruption():
    assert created(essence="ghast", powers=("agile", "killed-by-the-sun")).hero.corruption == 2
    assert created(essence="ghast", powers=("swift", "killed-by-the-sun")).hero.corruption == 1


def test_charisma_is_capped_by_the_circles_left_and_lost_with_the_face():
    assert created(powers=("scales", "hopping", "claws-and-teeth", "gills")).stats.charismatic == 2
    assert created(essence="nightgaunt", powers=("faceless",)).stats.charismatic == 0


def test_only_a_player_makes_a_hero():
    Spec(RULESET).when(KEEPER, CreateCharacter(SHEET)).then_refused("wrong-role")


def test_a_latecomer_is_dealt_in_at_once():
    table = session().chance_gives("2S", "3S", "4S").when(CLEO, CreateCharacter(SAMPLES[0]))
    table.then(*table.events(CharacterCreated), HandOpened(CLEO, CLEO), *drew(CLEO, "2S 3S 4S"))


def test_the_bestiary_has_the_printed_stats():
    printed = {  # charismatic, enduring, forceful, smart, sneaky
        "cult-leader": (2, 1, 2, 3, 2),
        "cult-follower": (1, 1, 2, 2, 1),
        "deep-one": (0, 2, 3, 2, 1),
        "ghoul": (1, 2, 3, 2, 3),
        "mi-go": (0, 2, 2, 3, 1),
        "nightgaunt": (0, 1, 2, 1, 4),
        "serpent-person": (1, 2, 2, 3, 2),
        "human": (1, 1, 1, 1, 1),
    }
    stats = {beast.id: beast.stats for beast in BESTIARY.values()}
    assert {k: (s.charismatic, s.enduring, s.forceful, s.smart, s.sneaky) for k, s in stats.items()} == printed


def test_an_enemy_is_the_gms_secret_until_it_enters():
    table = open_floor().when(KEEPER, PrepareCreature("cult-leader", "Father Gaunt", ("ritual-of-pain",)))
    leader = Character("c2-1", "Father Gaunt", None, Stats(3, 2, 1, 2, 2), ("ritual-of-pain",), creature="cult-leader")
    table.then(NpcPrepared(leader).shown_to(GMS))
    assert (table.view(ADA).prepared, table.view(KEEPER).prepared) == ([], [leader])
    table.when(KEEPER, BringIn(("c2-1",))).then(NpcRevealed(leader), CharactersEntered(("c2-1",)))


def test_a_creature_takes_only_its_own_extras():
    table = Spec(RULESET).when(KEEPER, PrepareCreature("ghoul", extras=("ritual-of-pain",)))
    table.then_refused("illegal-sheet", "Pain is not an extra of the Ghoul.")


def test_the_gm_may_invent_an_enemy_with_any_power():
    sheet = EnemySheet("Shoggoth", Stats(0, 1, 8, 8, 0), ("plasticity", "scales"), (Ability("Engulf", before=3),))
    shoggoth = Character("c2-1", "Shoggoth", None, sheet.stats, sheet.powers, abilities=sheet.abilities)
    Spec(RULESET).when(KEEPER, PrepareNpc(sheet)).then(NpcPrepared(shoggoth).shown_to(GMS))


@pytest.mark.parametrize(
    ("cards", "face", "red_face"),
    [(1, (3, 13), (3, 26)), (2, (7, 17), (97, 442)), (3, (47, 85), (346, 1105))],
)
def test_the_odds_of_holding_a_face_card(cards, face, red_face):
    hands = list(combinations(DECK, cards))
    assert Fraction(sum(any(map(is_face, hand)) for hand in hands), len(hands)) == Fraction(*face)
    red = sum(any(is_face(card) and is_red(card) for card in hand) for hand in hands)
    assert Fraction(red, len(hands)) == Fraction(*red_face)
