import pytest
from msgspec.structs import replace

from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.games.cthulu.data.essences import ESSENCES
from tablelog_domain.games.cthulu.data.powers import POWERS
from tablelog_domain.games.cthulu.data.samples import SAMPLES
from tablelog_domain.games.cthulu.model.characters import Character, Drives, Hero, Sheet, Stats
from tablelog_domain.games.cthulu.rules.creation.characters import CharacterCreated, CreateCharacter
from tablelog_domain.games.cthulu.rules.hands import HandOpened
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER, Spec
from tests.games.cthulu.givens import drew, session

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


def test_a_latecomer_is_dealt_in_at_once_and_the_gm_draws_one_more():
    table = session().chance_gives("2S", "3S", "4S", "AH").when(CLEO, CreateCharacter(SAMPLES[0]))
    table.then(
        *table.events(CharacterCreated),
        HandOpened(CLEO, CLEO, 3, gm_limit=6),
        *drew(CLEO, "2S 3S 4S"),
        *drew("gm", "AH"),
    )


@pytest.mark.parametrize(
    ("essence", "powers", "told"),
    [
        ("deep-one", "scales hopping claws-and-teeth gills", "; corruption 8 lowers Charismatic from 3 to 2."),
        ("nightgaunt", "faceless", "; having no face lowers Charismatic from 3 to 0."),
    ],
)
def test_a_new_sheet_is_told_when_its_charisma_is_lowered(essence, powers, told):
    table = Spec(RULESET).play(ADA, CreateCharacter(replace(SHEET, essence=essence, powers=tuple(powers.split()))))
    assert table.events()[0].charismatic_asked == 3
    assert table.told(ADA)[0].endswith(told)


def test_a_namesake_keeps_the_name_and_gains_a_number():
    table = Spec(RULESET).play(ADA, CreateCharacter(SHEET)).play(BRAM, CreateCharacter(SHEET))
    assert [(hero.name, hero.number) for hero in table.view(ADA).characters] == [("Obed", None), ("Obed", 2)]
    assert table.names["c3-1"] == "Obed 2"
