from tablelog_domain.games.hellfrost.model.characters import Sheet
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.gm.npcs import PrepareNpc
from tests.games.hellfrost.givens import ASTA, scene
from tests.support.spec import ADA, KEEPER


def test_an_enemy_needs_no_requirements_and_is_unknown_until_it_enters():
    table = scene().play(KEEPER, PrepareNpc(Sheet("Wight", edges=("improved-block",))))
    wight = table.last_id("c")
    assert (table.told(ADA), table.view(ADA).prepared) == ([], [])
    table.round_of(ASTA).turn_of(ASTA).tries(Attack(ASTA, wight)).then_refused("unknown-character")
    assert [each.sheet is None for each in table.view(ADA).characters] == [False, False, True, True]
