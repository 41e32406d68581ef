import pytest

from tablelog_domain.games.cthulu.model.characters import Stats
from tablelog_domain.games.cthulu.model.state import Approach, Play
from tablelog_domain.games.cthulu.model.terms import GM
from tablelog_domain.games.cthulu.rules.actions import CardPlayed, LeadTaken
from tablelog_domain.games.cthulu.rules.hands import CardFlipped, CardSealed
from tablelog_domain.games.cthulu.rules.harm import ConditionGained
from tablelog_domain.games.cthulu.rules.narration import NarrateOutcome, UpholdNarration
from tablelog_domain.games.cthulu.rules.passing import OppositionPassed, Pass
from tablelog_domain.games.cthulu.rules.reactions import (
    NarrationWon,
    Oppose,
    OppositionCommitted,
    RaiseObstacle,
    React,
    ReactionDeclared,
)
from tablelog_domain.kernel.seats import only
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.cthulu.givens import (
    GHOUL,
    OBED,
    VERA,
    all_pass,
    cards_drawn,
    drew,
    enemy,
    hero,
    lead,
    open_floor,
    sealed,
)

ONES = Stats(1, 1, 1, 1, 1)


def ghoul_leads(card, *cast, **hands):
    return lead(open_floor(*cast, gm=card, **hands), KEEPER, GHOUL, card)


def test_an_equal_rank_does_not_take_the_narration():
    table = ghoul_leads("9D", ada="9S 7C")
    table.when(ADA, Oppose(table.prompt, "9S")).then_refused("card-too-low")
    table.when(ADA, Oppose(table.prompt, "7C")).then_refused("card-too-low", "The 7♣ does not beat the 9♦.")


def test_an_ace_is_high_unless_the_table_plays_it_low():
    table = ghoul_leads("KD", ada="AS")
    table.when(ADA, Oppose(table.prompt, "AS"))
    table.then(OppositionCommitted(ADA), CardSealed(ADA, OBED, "AS").shown_to(only(ADA)))
    table = ghoul_leads("2D", ada="AS", ace_low=True)
    table.when(ADA, Oppose(table.prompt, "AS")).then_refused("card-too-low")


@pytest.mark.parametrize(("card", "ace_low"), [("AD", False), ("KD", True)])
def test_nobody_is_asked_to_oppose_what_cannot_be_beaten(card, ace_low):
    assert ghoul_leads(card, ace_low=ace_low).events(NarrationWon) == [NarrationWon("p3-2", Play(GM, GHOUL, card))]


@pytest.mark.parametrize(("ada", "bram", "best"), [("JC", "10S", ADA), ("JH", "JS", BRAM), ("JD", "JC", ADA)])
def test_of_several_opposers_the_best_leads_by_rank_then_suit(ada, bram, best):
    table = ghoul_leads("5D", ada=ada, bram=bram)
    table.play(ADA, Oppose("p3-1", ada)).play(BRAM, Oppose("p3-1", bram))
    assert table.game.contest.leader.hand == best
    assert [play.card for play in table.game.contest.pile] == ["5D", ada, bram]


def test_identical_cards_are_settled_by_flips_and_the_original_stays_the_card_to_beat():
    table = ghoul_leads("5D", ada="JH", bram="JH").play(ADA, Oppose("p3-1", "JH"))
    table.chance_gives("7C", "7C", "2S", "AS").play(BRAM, Oppose("p3-1", "JH"))
    assert table.events(CardFlipped | LeadTaken) == [
        CardFlipped(ADA, "7C", OBED),
        CardFlipped(BRAM, "7C", VERA),
        CardFlipped(ADA, "2S", OBED),
        CardFlipped(BRAM, "AS", VERA),
        LeadTaken("p5-1", Play(BRAM, VERA, "JH"), (ADA, GM)),
    ]


def test_the_last_flip_that_is_allowed_still_counts():
    table = ghoul_leads("2H", ada="AS", bram="AS")
    table.play(ADA, Oppose(table.prompt, "AS"))
    level = [f"{rank}C" for rank in (2, 3, 4, 5, 6, 7, 8, 9, 10) for _ in (ADA, BRAM)]
    # Were lots drawn after the tenth flip, they would fall to Ada.
    table.chance_gives(*level, "2D", "KD", ADA).play(BRAM, Oppose(table.prompt, "AS"))
    assert table.game.contest.leader == Play(BRAM, VERA, "AS")


def test_the_actor_may_come_back_but_draws_only_once_and_reacting_costs_no_action():
    table = lead(open_floor(ada="5C KC", bram="9D"), ADA, OBED, "5C")
    table.play(KEEPER, Pass(table.prompt)).play(BRAM, Oppose(table.prompt, "9D"))
    table.when(ADA, React(table.prompt, OBED, "smart")).then_refused("already-drew")
    all_pass(table.play(KEEPER, Pass(table.prompt)).play(ADA, Oppose(table.prompt, "KC")))
    assert table.game.contest.leader == Play(ADA, OBED, "KC")
    assert table.game.round.acted == (OBED,)


@pytest.mark.parametrize(
    ("stat", "cards"), [("enduring", 2), ("charismatic", 2), ("forceful", 1), ("smart", 1), ("sneaky", 1)]
)
def test_the_elder_sign_gives_a_card_to_the_two_stats_beside_the_one_opposed(stat, cards):
    table = ghoul_leads("5D", hero(OBED, ADA, stats=ONES))
    assert cards_drawn(table.play(ADA, React(table.prompt, OBED, stat))) == cards


def test_the_elder_sign_looks_at_the_leading_card_not_the_first():
    table = ghoul_leads("5D", hero(VERA, BRAM, stats=ONES), ada="9C")
    table.play(BRAM, Pass("p3-1")).play(ADA, React("p3-1", OBED, "smart")).play(ADA, Oppose("p3-1", "9C"))
    assert cards_drawn(table.play(BRAM, React(table.prompt, VERA, "sneaky"))) == 2


def test_whoever_drew_to_react_must_play_even_a_losing_card():
    table = ghoul_leads("QD").play(BRAM, Pass("p3-1")).play(ADA, React("p3-1", OBED, "smart"))
    table.when(ADA, Pass("p3-1")).then_refused("must-answer")
    table.when(ADA, Oppose("p3-1", "2C")).then(
        OppositionCommitted(ADA),
        CardSealed(ADA, OBED, "2C").shown_to(only(ADA)),
        CardPlayed(ADA, OBED, "2C"),
        NarrationWon("p6-1", Play(GM, GHOUL, "QD")),
    )


@pytest.mark.parametrize(("difficulty", "cards"), [("average", 2), ("difficult", 4), ("very-difficult", 6)])
def test_an_obstacle_draws_into_the_gms_hand_once_and_the_gm_may_keep_the_cards(difficulty, cards):
    table = lead(open_floor(), ADA, OBED, "4C").play(KEEPER, RaiseObstacle("p3-1", difficulty))
    assert table.game.hands[GM].size == 5 + cards
    table.when(KEEPER, RaiseObstacle("p3-1", difficulty)).then_refused("no-obstacle")
    table.when(KEEPER, Pass("p3-1")).then(OppositionPassed(GM, "card"))


def test_an_obstacle_opposes_with_no_character():
    table = lead(open_floor(), ADA, OBED, "4C").play(KEEPER, RaiseObstacle("p3-1", "average"))
    table.play(KEEPER, Oppose("p3-1", "6H")).play(BRAM, Pass("p3-1"))
    assert table.game.contest.leader == Play(GM, None, "6H")


def the_ghoul_outplays_obed(*cast):
    table = lead(open_floor(*cast, bram="KD"), ADA, OBED, "2C")
    return table.play(KEEPER, Oppose("p3-1", "6H", GHOUL)).play(BRAM, Pass("p3-1"))


def test_helping_a_friend_attacks_the_foe_whose_card_leads():
    table = the_ghoul_outplays_obed()
    table.when(BRAM, React(table.prompt, VERA, "smart", aim="kill"))
    table.then(ReactionDeclared("", Approach(VERA, "smart", aim="kill", target=GHOUL)))
    assert table.told(ADA) == ["Vera steps in and tries to kill Ghoul, being Smart."]
    all_pass(table.play(BRAM, Oppose(table.prompt, "KD")).play(ADA, Pass(table.prompt)))
    table.play(BRAM, NarrateOutcome(table.prompt, "She breaks its neck.", "kill"))
    assert table.play(KEEPER, UpholdNarration(table.prompt)).events()[0] == ConditionGained(GHOUL, "dead")


@pytest.mark.parametrize("target", [OBED, "cultist"])
def test_a_reaction_may_name_anyone_in_the_scene(target):
    table = the_ghoul_outplays_obed(enemy("cultist"))
    table.when(BRAM, React(table.prompt, VERA, "smart", aim="hurt", target=VERA)).then_refused("bad-target")
    table.when(BRAM, React(table.prompt, VERA, "smart", aim="hurt", target=target))
    table.then(ReactionDeclared("", Approach(VERA, "smart", aim="hurt", target=target)))


def test_a_reaction_is_aimed_at_a_foe_who_acts_even_while_a_friend_leads():
    table = ghoul_leads("2H").play(ADA, Oppose("p3-1", "4C")).play(BRAM, Pass("p3-1"))
    table.when(BRAM, React(table.prompt, VERA, "smart", aim="hurt"))
    table.then(ReactionDeclared("", Approach(VERA, "smart", aim="hurt", target=GHOUL)))


def test_after_an_obstacle_an_enemy_opposes_from_the_hand_and_draws_nothing():
    table = lead(open_floor(enemy(GHOUL, stats=Stats(2, 3, 2, 3, 1))), ADA, OBED, "2C", aim="kill", target=GHOUL)
    assert table.play(KEEPER, RaiseObstacle("p3-1", "average")).actions(KEEPER, React) == []
    table.when(KEEPER, React("p3-1", GHOUL, "forceful")).then_refused("already-drew")
    table.when(KEEPER, Oppose("p3-1", "6H", GHOUL)).then(OppositionCommitted(GM), sealed(GM, GHOUL, "6H"))


def test_while_a_friend_leads_a_reaction_is_aimed_at_the_foe_whom_the_friend_is_up_against():
    attacking = lead(open_floor(), ADA, OBED, "2C", aim="kill", target=GHOUL)
    leading_again = the_ghoul_outplays_obed().given(drew(ADA, "9C"))
    all_pass(leading_again.play(ADA, Oppose(leading_again.prompt, "9C")))
    for table in (attacking, leading_again):
        assert [action.command.target for action in table.actions(BRAM, React)] == [None, GHOUL]
        table.when(BRAM, React(table.prompt, VERA, "smart", aim="hurt"))
        table.then(ReactionDeclared("", Approach(VERA, "smart", aim="hurt", target=GHOUL)))
