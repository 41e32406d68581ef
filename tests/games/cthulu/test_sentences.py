from tablelog_domain.games.cthulu.rules.actions import Act
from tablelog_domain.games.cthulu.rules.corruption import DrawOnStress
from tablelog_domain.games.cthulu.rules.gm.npcs import BringIn, PrepareCreature
from tablelog_domain.games.cthulu.rules.initiative import InitiativeTied
from tablelog_domain.kernel.values import MAX_NAME
from tests.games.cthulu.givens import GHOUL, OBED, VERA, open_floor, session
from tests.support.spec import ADA, BRAM, KEEPER


def test_every_claim_that_draws_a_card_is_told_to_the_table():
    table = open_floor()
    claims = {"drive": "revenge", "occupation": True, "tags": ("claw", "water")}
    table.play(ADA, Act("p", OBED, "sneaky", aim="kill", target=GHOUL, **claims))
    assert table.told(BRAM)[0] == (
        "Obed tries to kill Ghoul, being Sneaky, driven by revenge and helped by their trade"
        " (with claws; in or from the water)."
    )


def test_an_action_that_is_aimed_at_a_friend_is_not_told_as_an_attack():
    table = open_floor().play(ADA, Act("p", OBED, "smart", "Bind her arm", target=VERA))
    assert table.told(BRAM)[0] == "Obed turns to Vera, being Smart: “Bind her arm”"


def test_stress_that_is_taken_for_cards_says_so():
    table = session().play(ADA, DrawOnStress(OBED))
    assert table.told(BRAM)[0] == "Obed digs deep for more cards, and takes 1 stress."


def test_several_ties_make_one_sentence():
    tied = InitiativeTied("p", (("A", "B"), ("C",), ("D", "E"), ("F", "G")))
    told = tied.describe({name: name for name in "ABCDEFG"})
    assert told == "A and B are neck and neck; so are D and E; so are F and G."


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
