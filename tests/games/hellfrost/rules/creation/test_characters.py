import pytest

from tablelog_domain.games.hellfrost.model.characters import Sheet, SheetHindrance
from tablelog_domain.games.hellfrost.rules.bennies.pot import StonesDrawn
from tablelog_domain.games.hellfrost.rules.creation.characters import CharacterCreated, CreateCharacter, PaceBonusSet
from tablelog_domain.games.hellfrost.rules.gm.corrections import HandOver, SetSheet
from tablelog_domain.testing import ADA, KEEPER
from tests.games.hellfrost.givens import JARL, scene


def made(**sheet):
    table = scene().play(ADA, CreateCharacter(Sheet(**{"name": "Gudrun"} | sheet)))
    return table, table.events(CharacterCreated)[0].character.id


def test_fleet_footed_adds_two_to_pace_while_it_is_on_the_sheet():
    table, hero = made(edges=("fleet-footed",))
    assert (table.events(PaceBonusSet), table.of(hero).figures.pace) == ([PaceBonusSet(hero, 2)], 8)
    assert table.play(KEEPER, SetSheet("A slip.", hero, Sheet("Gudrun"))).of(hero).figures.pace == 6


def test_an_enemys_pace_is_secret_until_it_changes_sides():
    table = scene().play(KEEPER, SetSheet("A slip.", JARL, Sheet("Jarl", edges=("fleet-footed",))))
    assert table.told(ADA) == []
    assert "Edges add 2 to the Pace of Jarl." in table.play(KEEPER, HandOver("Bought.", JARL, ADA)).told(ADA)


@pytest.mark.parametrize(
    ("name", "figures"), [("Loyal", (3, 6, 6, 5)), ("bad luck", (2, 6, 6, 5)), ("Obese", (3, 5, 4, 6))]
)
def test_the_catalogs_hindrances_are_applied_and_the_rest_only_listed(name, figures):
    table, hero = made(hindrances=(SheetHindrance(name),))
    now = table.of(hero).figures
    assert (len(table.events(StonesDrawn)[0].stones), now.pace, now.running_die, now.toughness) == figures


def test_an_edge_that_the_server_would_apply_is_not_taken_as_a_mere_name():
    table = scene().when(ADA, CreateCharacter(Sheet("Gudrun", other_edges=("Noble", "luck"))))
    table.then_refused("illegal-sheet", "Choose Luck among the Edges instead, to have it work.")


def test_a_namesake_is_numbered_and_keeps_its_name():
    table, hero = made(name="asta")
    assert (table.of(hero).name, table.of(hero).number, table.names[hero]) == ("asta", 2, "asta 2")
