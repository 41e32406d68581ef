from tablelog_domain.games.cthulu.rules.actions import Act
from tablelog_domain.games.cthulu.rules.corruption import DrawOnStress
from tablelog_domain.games.cthulu.rules.initiative import InitiativeTied
from tests.games.cthulu.givens import GHOUL, OBED, VERA, open_floor, session
from tests.support.spec import ADA, BRAM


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
