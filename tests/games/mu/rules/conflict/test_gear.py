from tablelog_domain.games.mu.data.arms import WEAPONS
from tablelog_domain.games.mu.model.arms import Gear, Kit, Weapon
from tablelog_domain.games.mu.rules.conflict.gear import Equip, GearChanged
from tablelog_domain.testing import ADA, KEEPER
from tests.games.mu.givens import KORTO, fight, scene


def test_a_player_keeps_a_weapon_of_the_tables_making_but_does_not_invent_one():
    lance = Gear(other_weapons=(Weapon("Lance", stress=3),))
    table = scene().when(ADA, Equip(KORTO, lance)).then_refused("illegal-sheet")
    table.when(KEEPER, Equip(KORTO, lance)).then(GearChanged(KORTO, Kit(lance.other_weapons)))
    table.when(ADA, Equip(KORTO, Gear(("bow",), other_weapons=lance.other_weapons)))
    table.then(GearChanged(KORTO, Kit((WEAPONS["bow"], *lance.other_weapons))))
    fight().when(ADA, Equip(KORTO, Gear(armour="metal"))).then_refused("conflict-open")
