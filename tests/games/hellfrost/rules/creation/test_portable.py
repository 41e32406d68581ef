from msgspec.structs import replace

from tablelog_domain.games.hellfrost import RULESET
from tablelog_domain.games.hellfrost.model.characters import OwnEdge, Sheet
from tablelog_domain.games.hellfrost.rules.creation.characters import CreateCharacter
from tablelog_domain.games.hellfrost.rules.creation.own_edges import AddEdge
from tablelog_domain.games.hellfrost.rules.creation.portable import ImportCharacter, PortableSheet
from tablelog_domain.games.hellfrost.rules.gm.corrections import SetCondition
from tablelog_domain.kernel.seats import OWNER, viewer_of
from tablelog_domain.testing import ADA, BRAM, KEEPER, Spec

WALL = OwnEdge("Shield Wall", summary="+1 Parry.")
GREAT_WALL = OwnEdge("Great Wall", requires="Shield Wall", improved=True)


def with_edges(*edges):
    table = Spec(RULESET)
    for edge in edges:
        table.play(KEEPER, AddEdge(edge))
    return table


def veteran():
    home = with_edges(WALL, GREAT_WALL, OwnEdge("Unused"))
    home.play(KEEPER, CreateCharacter(Sheet("Gudrun", rank="veteran", own_edges=("great wall",), money=70)))
    hero = home.last_id("c")
    home.play(KEEPER, SetCondition("An axe.", hero, "injured-for-good", True))
    return ImportCharacter.sheet_of(home.game, hero, OWNER)


def test_a_hero_brings_its_edges_those_that_they_require_and_its_lasting_injury():
    table = Spec(RULESET).play(KEEPER, ImportCharacter(veteran(), ADA))
    (hero,) = table.view(BRAM).characters
    assert (hero.seat, hero.sheet, hero.conditions) == (ADA, veteran().character, ("injured-for-good",))
    assert table.game.own_edges == (WALL, GREAT_WALL)


def test_an_edge_that_the_table_has_is_not_added_again():
    edges = replace(WALL, name="shield wall"), GREAT_WALL
    assert with_edges(*edges).play(KEEPER, ImportCharacter(veteran())).game.own_edges == edges


def test_an_edge_whose_name_means_another_here_is_numbered_once_with_those_that_require_it():
    theirs = replace(WALL, summary="+2 Armour."), GREAT_WALL
    table = with_edges(*theirs).play(KEEPER, ImportCharacter(veteran())).play(KEEPER, ImportCharacter(veteran()))
    new = replace(WALL, name="Shield Wall 2"), replace(GREAT_WALL, name="Great Wall 2", requires="Shield Wall 2")
    assert table.game.own_edges == theirs + new
    assert [sheet.own_edges for sheet in table.game.sheets.values()] == [("Great Wall 2",)] * 2


def test_edges_that_no_table_could_have_are_refused():
    edges = OwnEdge("Block"), OwnEdge("Echo", requires="Echo")
    sheet = PortableSheet("hellfrost", 1, Sheet("Gudrun", own_edges=("Lost",)), own_edges=edges)
    table = Spec(RULESET).when(KEEPER, ImportCharacter(sheet)).then_refused("illegal-sheet")
    assert [fault.pointer for fault in table.refusal.errors] == [
        "/sheet/own_edges/0/name",
        "/sheet/own_edges/1/requires",
        "/sheet/character/own_edges/0",
    ]


def test_a_table_with_no_room_for_its_edges_says_so():
    full = with_edges(*(OwnEdge(f"Knack {number}") for number in range(63)))
    full.when(KEEPER, ImportCharacter(veteran())).then_refused("too-many")


def test_an_enemy_arrives_unseen_and_only_a_gm_gets_its_sheet():
    sheet = PortableSheet("hellfrost", 1, Sheet("Jarl", edges=("fleet-footed",)), "enemies")
    table = Spec(RULESET).play(KEEPER, ImportCharacter(sheet))
    seen = [ImportCharacter.sheet_of(table.game, "c2-1", viewer_of(table.seats[seat])) for seat in (KEEPER, ADA)]
    assert (table.told(ADA), seen) == ([], [sheet, None])
