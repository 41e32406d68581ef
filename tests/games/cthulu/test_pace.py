"""How many commands play takes at a brisk table of three players, and who is still asked."""

import pytest

from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.games.cthulu.model.characters import Stats
from tablelog_domain.games.cthulu.model.state import Play
from tablelog_domain.games.cthulu.model.terms import GM
from tablelog_domain.games.cthulu.rules.actions import Act, ActionsPassed, CardPlayed
from tablelog_domain.games.cthulu.rules.deeds import AcceptDeed, CardsCalledFor, DeedAccepted, ProposeDeed
from tablelog_domain.games.cthulu.rules.free_play import Attempt
from tablelog_domain.games.cthulu.rules.hands import HandOpened
from tablelog_domain.games.cthulu.rules.initiative import ClaimInitiative
from tablelog_domain.games.cthulu.rules.narration import NarrateOutcome, NarrationYielded
from tablelog_domain.games.cthulu.rules.passing import Pass
from tablelog_domain.games.cthulu.rules.reactions import Oppose, RaiseObstacle, React
from tablelog_domain.games.cthulu.rules.rounds import StartRound
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER
from tests.games.cthulu.givens import (
    GHOUL,
    OBED,
    VERA,
    all_pass,
    drew,
    enemy,
    hero,
    in_free_play,
    open_floor,
    round_begun,
)

TOM, ONES = "tom", Stats(1, 1, 1, 1, 1)
EVERYONE = (KEEPER, ADA, BRAM, CLEO)
NAMELESS = enemy(GHOUL, creature="ghoul")


def three_players():
    cast = hero(OBED, ADA, stats=ONES), hero(VERA, BRAM, stats=ONES), hero(TOM, CLEO, stats=ONES)
    table = in_free_play(*cast, enemy(GHOUL, stats=ONES), gm="2H 3H 4H 5H 6H 7H")
    return table.given(HandOpened(CLEO, CLEO), drew(CLEO, "2S 3S 4S")).brisk()


def with_the_usual_orders(table):
    for seat in EVERYONE:
        table.order(seat, "initiative", "discarding").order(seat, "reacting", ask="if-failing")
    return table.order(KEEPER, "reviewing")


def commands(table):
    return table.version - 1


def asked(table):
    return [seat for prompt in table.prompts for seat in prompt.seats]


def test_an_unopposed_deed_takes_two_commands_with_no_standing_order():
    table = three_players().play(ADA, ProposeDeed(OBED, "Read the notice"))
    table.play(KEEPER, AcceptDeed(table.prompt, "No boats."))
    assert (commands(table), table.events(DeedAccepted), asked(table)) == (2, [DeedAccepted(OBED, "No boats.")], [])


def test_an_unopposed_deed_with_a_card_takes_two_commands():
    table = three_players().order(KEEPER, "reacting", "reviewing").order(BRAM, "reacting").order(CLEO, "reacting")
    table.play(ADA, Attempt(OBED, "smart", "Read the notice", card="4C"))
    table.play(ADA, NarrateOutcome(table.prompt, "No boats."))
    assert (commands(table), table.view(ADA).phase, asked(table)) == (2, "free-play", [])


def test_a_climb_against_an_obstacle_takes_four_commands():
    table = with_the_usual_orders(three_players()).chance_gives("9C", "2D", "10D", "QD", "3D")
    table.play(ADA, Attempt(OBED, "forceful", "Climb", card="highest"))
    table.play(KEEPER, RaiseObstacle(table.prompt, "difficult", card="lowest"))
    assert table.game.contest.leader == Play(GM, None, "10D")
    table.play(ADA, Pass(table.prompt)).play(KEEPER, NarrateOutcome(table.prompt, "He falls.", "stun"))
    assert (commands(table), table.game.characters[OBED].conditions, asked(table)) == (4, ("stunned",), [])


def test_a_climb_takes_six_commands_when_no_order_spares_anyone_a_card():
    table = three_players().order(KEEPER, "discarding").chance_gives("9C", "2D", "10D")
    table.play(ADA, Attempt(OBED, "forceful", "Climb", card="highest"))
    table.play(BRAM, Pass(table.prompt, on="action")).play(CLEO, Pass(table.prompt, on="action"))
    table.play(KEEPER, RaiseObstacle(table.prompt, "average", card="highest")).play(ADA, Pass(table.prompt))
    table.play(KEEPER, NarrateOutcome(table.prompt, "He slides back."))
    assert (commands(table), table.view(ADA).phase) == (6, "free-play")


def test_a_round_of_four_attacks_that_are_all_defended_takes_fifteen_commands():
    table = with_the_usual_orders(three_players()).play(KEEPER, StartRound())
    table.chance_gives("8H").play(KEEPER, Act(table.prompt, GHOUL, "smart", aim="kill", target=OBED, card="highest"))
    table.chance_gives("9C").play(ADA, React(table.prompt, OBED, "smart", card="lowest"))
    table.play(KEEPER, Pass(table.prompt)).play(ADA, NarrateOutcome(table.prompt, "He ducks."))

    table.chance_gives("5C").play(ADA, Act(table.prompt, OBED, "smart", aim="hurt", target=GHOUL, card="highest"))
    table.play(KEEPER, Oppose(table.prompt, "7H")).play(ADA, Pass(table.prompt))
    table.play(KEEPER, NarrateOutcome(table.prompt, "It skips aside."))
    for seat, who, card, effect in ((BRAM, VERA, "10D", "stun"), (CLEO, TOM, "KS", "kill")):
        table.chance_gives(card).play(seat, Act(table.prompt, who, "smart", aim="kill", target=GHOUL, card="highest"))
        table.play(KEEPER, React(table.prompt, GHOUL, "smart", card="2H" if seat == BRAM else "3H"))
        table.play(seat, NarrateOutcome(table.prompt, "It lands.", effect))
    assert (commands(table), table.view(ADA).phase) == (15, "between-rounds")
    assert table.game.characters[GHOUL].has("dead")


def test_a_minion_is_not_asked_about_and_a_named_enemy_is():
    table = open_floor(NAMELESS).order(KEEPER, "acting", "reacting", minions=True)
    table.play(ADA, Act("p", OBED, "smart", aim="hurt", target=GHOUL, card="2C"))
    assert asked(table) == [BRAM]
    table = open_floor(NAMELESS, enemy("deacon")).order(KEEPER, "acting", "reacting", minions=True)
    assert table.play(BRAM, Pass("p")).events(ActionsPassed) == [ActionsPassed((VERA,)), ActionsPassed((GHOUL,))]
    assert asked(table.play(ADA, Act("p", OBED, "smart", aim="hurt", target=GHOUL, card="2C"))) == [BRAM, KEEPER]


def test_an_order_for_minions_does_not_waive_an_obstacle():
    table = open_floor(NAMELESS).order(KEEPER, "reacting", minions=True)
    assert asked(table.play(ADA, Act("p", OBED, "smart", card="2C"))) == [BRAM, KEEPER]


@pytest.mark.parametrize(("target", "seats"), [(OBED, [ADA]), (VERA, [BRAM])])
def test_if_failing_asks_only_those_with_a_stake(target, seats):
    table = open_floor().order(ADA, "reacting", ask="if-failing").order(BRAM, "reacting", ask="if-failing")
    assert asked(table.play(KEEPER, Act("p", GHOUL, "smart", aim="hurt", target=target, card="6H"))) == seats


def test_orders_leave_the_narration_to_the_gm_and_never_let_a_deed_happen():
    table = open_floor(ada="AS").order(ADA, "narrating").play(ADA, Act("p", OBED, "smart", card="AS"))
    assert (len(table.events(NarrationYielded)), asked(table)) == (1, [KEEPER])
    table = in_free_play().order(KEEPER, "ruling").play(ADA, ProposeDeed(OBED, "Climb"))
    assert table.events()[-1] == CardsCalledFor("p2-2", OBED)


def test_a_gms_only_card_plays_itself_but_a_hero_may_yet_draw_on_stress():
    table = open_floor(gm="9H").brisk().play(KEEPER, Act("p", GHOUL, "smart"))
    assert table.events(CardPlayed) == [CardPlayed(GM, GHOUL, "9H")]
    table = open_floor(ada="9C").brisk().play(ADA, Act("p", OBED, "smart"))
    assert (table.view(ADA).phase, asked(table)) == ("playing", [ADA])


def test_a_hand_that_is_seen_to_be_empty_is_not_asked_but_a_weak_one_is():
    for cards, seats in (("9H", [BRAM]), ("9H 2H", [BRAM, KEEPER])):
        table = open_floor(gm=cards, ada="KC").brisk().play(KEEPER, Act("p", GHOUL, "smart", card="9H"))
        assert asked(table.play(BRAM, Pass(table.prompt)).play(ADA, Oppose(table.prompt, "KC"))) == seats


def test_a_gms_last_card_breaks_a_tie_by_itself():
    table = round_begun(gm="9H 2H", ada="9C 3C").brisk().play(BRAM, Pass("p"))
    table.play(ADA, ClaimInitiative("p", OBED, "9C")).play(KEEPER, ClaimInitiative("p", GHOUL, "9H"))
    assert asked(table) == [ADA]


def test_free_play_waits_for_anyone_who_can_act_and_otherwise_the_gm_moves():
    assert RULESET.next_to_move(in_free_play(hero(VERA, BRAM, conditions=("stunned",))).game) == (None, ADA)
    assert RULESET.next_to_move(all_pass(open_floor()).game) == (None,)
