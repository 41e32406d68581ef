from tablelog_domain.games.hellfrost import RULESET
from tablelog_domain.games.hellfrost.model.characters import Sheet
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.combat.rounds import CardShared, StartRound
from tablelog_domain.games.hellfrost.rules.gm.corrections import SetSheet
from tablelog_domain.games.hellfrost.rules.gm.npcs import NpcPrepared, PrepareNpc
from tablelog_domain.games.hellfrost.rules.scenes import BringIn, StartScene
from tablelog_domain.games.hellfrost.rules.sessions import StartSession
from tablelog_domain.kernel.table.rewinds import Rewind
from tablelog_domain.testing import ADA, KEEPER
from tests.games.hellfrost.givens import ASTA, scene
from tests.support import tables


def test_an_enemy_needs_no_requirements_and_is_unknown_until_it_enters():
    table = scene().play(KEEPER, PrepareNpc(Sheet("Wight", edges=("improved-block",))))
    wight = table.last_id("c")
    assert (table.told(ADA), table.view(ADA).prepared) == ([], [])
    table.round_of(ASTA).turn_of(ASTA).tries(Attack(ASTA, wight)).then_refused("unknown-character")
    assert [each.sheet is None for each in table.view(ADA).characters] == [False, False, True, True]


def band(count=3):
    table = scene().play(KEEPER, PrepareNpc(Sheet("Goblin", wild_card=False), count))
    return table, [each.character for each in table.events(NpcPrepared)], table.last_id("g")


def test_a_group_is_made_at_once_numbered_and_dealt_one_card():
    table, goblins, group = band()
    assert table.play(KEEPER, BringIn((group,))).told(ADA)[-1] == "Enter Goblin 1, Goblin 2 and Goblin 3."
    table.dice("2C", "3C", "4C", "5C", "AS").play(KEEPER, StartRound())
    assert table.events(CardShared) == [CardShared(tuple(goblins[1:]), "AS")]
    assert [table.awaited[0], *table.view(ADA).fight.order[:2]] == goblins


def test_numbers_do_not_betray_the_hidden_and_a_latecomer_shares_the_card():
    table, goblins, _ = band()
    assert table.play(KEEPER, BringIn((goblins[2],))).told(ADA)[-1] == "Enter Goblin 1."
    table.dice("2C", "3C", "4C", "5C", "AS").play(KEEPER, StartRound()).play(KEEPER, BringIn((goblins[0],)))
    assert table.told(ADA)[-2:] == ["Enter Goblin 2.", "Goblin 2 acts on the A♠ too."]


def test_a_group_is_of_extras():
    scene().when(KEEPER, PrepareNpc(Sheet("Troll"), 2)).then_refused("illegal-sheet")


def test_an_enemy_that_is_renamed_after_its_reveal_was_undone_has_its_new_name_only_for_the_gms():
    table, gm = tables.new_campaign(ruleset=RULESET), tables.KEEPER
    table.send(gm, PrepareNpc(Sheet("Beggar")))
    before = table.send(gm, StartSession()).version
    met = table.send(gm, StartScene("The ford", npcs=("c2-1",))).version
    table.send(gm, Rewind(before))
    table.send(gm, SetSheet("A better idea.", "c2-1", Sheet("The king")))
    assert tables.shown(table, tables.ADA, met).events[-1].text == "Enter Beggar."
    offered = repr([(action.label, action.inputs) for action in table.actions(gm) if action.kind != "table"])
    assert ("The king" in offered, "Beggar" in offered) == (True, False)
