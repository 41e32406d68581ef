from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.games.cthulu.data.bestiary import BESTIARY
from tablelog_domain.games.cthulu.model.characters import Ability, Character, EnemySheet, Stats
from tablelog_domain.games.cthulu.rules.gm.npcs import (
    BringIn,
    CharactersEntered,
    NpcPrepared,
    NpcRevealed,
    PrepareCreature,
    PrepareNpc,
)
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.values import MAX_NAME
from tablelog_domain.testing import ADA, KEEPER, Spec
from tests.games.cthulu.givens import open_floor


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


def prepared(table, how_many, name=None):
    return [table.play(KEEPER, PrepareCreature("ghoul", name)).last_id("c") for _ in range(how_many)]


def test_namesakes_are_numbered_as_they_enter_which_tells_nothing_of_those_that_wait():
    table = open_floor()
    first, _, third = prepared(table, 3)
    assert table.play(KEEPER, BringIn((third, first))).told(ADA)[-1] == "Enter Ghoul 2 and Ghoul 3."


def test_a_number_does_not_make_a_name_too_long():
    table = open_floor()
    first, second = prepared(table, 2, "x" * MAX_NAME)
    assert table.play(KEEPER, BringIn((first, second))).game.characters[second].name == "x" * (MAX_NAME - 2) + " 2"


def test_the_gm_can_tell_namesakes_apart_while_they_wait():
    table = Spec(RULESET)
    assert [table.names[each] for each in prepared(table, 3)] == ["Ghoul", "Ghoul 2", "Ghoul 3"]
    assert {enemy.name for enemy in table.view(KEEPER).prepared} == {"Ghoul"}
