from msgspec.structs import replace

from tablelog_domain.games.in_nomine import RULESET
from tablelog_domain.games.in_nomine.model.sheet import Lore, Servant
from tablelog_domain.games.in_nomine.rules.creation.characters import CreateCharacter
from tablelog_domain.games.in_nomine.rules.creation.portable import ImportCharacter
from tablelog_domain.games.in_nomine.rules.downtime import RaiseForce
from tablelog_domain.games.in_nomine.rules.gm.corrections import SetTrack
from tablelog_domain.games.in_nomine.rules.powers.attunements import BestowDistinction
from tablelog_domain.games.in_nomine.rules.powers.lore import WriteLore
from tablelog_domain.kernel.seats import viewer_of
from tablelog_domain.testing import ADA, BRAM, KEEPER, WATCHER, Spec
from tests.games.in_nomine.givens import sheet

DEBT = Lore("Read the Debt", "choir-attunement", "You see what they owe.")
KNIGHT = Lore("Knight of Favours", "distinction", "Doors open.")
PRINCE = Lore("The Broker", "superior", "Keeps the books.")
UNA = replace(sheet("lilim", (2, 3, 4), name="Una", attunements=(DEBT.name,)), superior=PRINCE.name)


def at_home():
    table = Spec(RULESET)
    for entry in (DEBT, KNIGHT, PRINCE, Lore("Unused", "distinction", "Nobody has it.")):
        table.play(KEEPER, WriteLore(entry, secret=entry == KNIGHT))
    una = table.play(ADA, CreateCharacter(UNA)).last_id("c")
    table.play(KEEPER, SetTrack("A long year.", una, "experience", 13)).play(ADA, RaiseForce(una, "ethereal"))
    table.play(KEEPER, SetTrack("A bad year.", una, "dissonance", 5)).play(KEEPER, BestowDistinction(una, KNIGHT.name))
    return table, una


def exported(seat=ADA):
    table, una = at_home()
    return ImportCharacter.sheet_of(table.game, una, viewer_of(table.seats[seat]))


def test_only_its_player_and_the_gms_get_a_sheet():
    assert exported(ADA) == exported(KEEPER)
    assert (exported(ADA).lore, exported(BRAM), exported(WATCHER)) == ((DEBT, KNIGHT, PRINCE), None, None)


def test_a_demon_arrives_as_it_left_and_the_table_learns_only_its_name():
    home, una = at_home()
    table = Spec(RULESET).play(KEEPER, ImportCharacter(exported(), BRAM))
    (dossier,) = table.view(BRAM).dossiers
    assert dossier.being == replace(home.game.being_of(una), id="b2-1", hosts=("c2-1",))
    assert (dossier.being.experience, dossier.being.conditions) == (3, ("fallen",))
    assert table.view(BRAM).lore == [KNIGHT, DEBT]
    assert (table.told(ADA), table.view(ADA).lore) == (["Una joins the story, played by Bram."], [])


def test_lore_whose_name_means_something_else_here_is_numbered_once_but_the_tables_superior_stands():
    theirs = replace(DEBT, kind="distinction"), KNIGHT, replace(PRINCE, text="Burns the books.")
    table = Spec(RULESET)
    for entry in theirs:
        table.play(KEEPER, WriteLore(entry))
    for seat in (ADA, BRAM):
        table.play(KEEPER, ImportCharacter(exported(), seat))
        assert table.view(seat).dossiers[0].being.lore == ("Read the Debt 2", KNIGHT.name)
    assert table.view(KEEPER).lore == [*theirs, replace(DEBT, name="Read the Debt 2")]


def test_a_sheet_that_names_what_it_does_not_bring_is_refused():
    broken = replace(exported(), lore=(), unserved=("greedy",), geases_done=("Find it",))
    table = Spec(RULESET).when(KEEPER, ImportCharacter(broken)).then_refused("illegal-sheet")
    assert [fault.pointer for fault in table.refusal.errors] == [
        "/sheet/character/resources/attunements/0",
        "/sheet/distinctions/0",
        "/sheet/unserved/0",
        "/sheet/geases_done/0",
    ]


def test_a_servant_travels_without_the_character_that_played_it():
    table, una = at_home()
    master = sheet("lilim", (2, 3, 4), servants=(Servant("Una", "human", una),))
    key = table.play(KEEPER, CreateCharacter(master, BRAM)).last_id("c")
    portable = ImportCharacter.sheet_of(table.game, key, viewer_of(table.seats[BRAM]))
    assert portable.character.resources.servants == (Servant("Una", "human"),)
