import pytest

from tablelog_domain.games.cthulu.model.characters import Stats
from tablelog_domain.games.cthulu.model.state import Approach, Play
from tablelog_domain.games.cthulu.model.terms import GM
from tablelog_domain.games.cthulu.rules.actions import Act, ActionDeclared, ActionFailed, CardPlayed, LeadTaken
from tablelog_domain.games.cthulu.rules.hands import CardsGivenUp
from tablelog_domain.games.cthulu.rules.passing import OppositionPassed
from tablelog_domain.games.cthulu.rules.reactions import (
    ObstacleRaised,
    OppositionCommitted,
    RaiseObstacle,
    React,
    ReactionDeclared,
)
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.cthulu.givens import GHOUL, OBED, drew, hero, lead, open_floor, sealed


@pytest.mark.parametrize(("pick", "card"), [("highest", "AS"), ("highest-face", "QS"), ("lowest", "2C"), ("3C", "3C")])
def test_an_action_plays_its_card_from_the_hand_as_it_is_after_the_draw(pick, card):
    table = open_floor(hero(OBED, ADA, stats=Stats(2, 0, 0, 0, 0))).chance_gives("QS", "AS")
    table.play(ADA, Act("p", OBED, "smart", card=pick))
    assert table.events(CardPlayed) == [CardPlayed(ADA, OBED, card)]


def test_with_no_face_card_the_highest_is_played():
    open_floor().when(ADA, Act("p", OBED, "smart", card="highest-face")).then(
        ActionDeclared("p2-1", "", Approach(OBED, "smart")),
        CardPlayed(ADA, OBED, "4C"),
        LeadTaken("p2-2", Play(ADA, OBED, "4C"), (BRAM, GM)),
    )


def test_a_card_that_is_named_must_be_held_before_the_draw():
    open_floor().when(ADA, Act("p", OBED, "smart", card="AS")).then_refused("card-not-held")
    table = lead(open_floor(), ADA, OBED, "4C")
    table.when(KEEPER, React("p3-1", GHOUL, "smart", card="AS")).then_refused("card-not-held")
    table.when(KEEPER, RaiseObstacle("p3-1", "average", "AS")).then_refused("card-not-held")
    table.when(KEEPER, RaiseObstacle("p3-1", "average", "4H")).then_refused("card-too-low")


def test_bulk_is_paid_with_the_lowest_other_card_or_with_the_only_one():
    act = Act("p", OBED, "smart", tags=("big-hinders",), card="2C")
    table = open_floor(hero(OBED, ADA, "huge")).play(ADA, act)
    assert table.events(CardsGivenUp | CardPlayed) == [CardsGivenUp(ADA, ("3C",)), CardPlayed(ADA, OBED, "2C")]
    table = open_floor(hero(OBED, ADA, "huge"), ada="2C").play(ADA, act)
    assert table.events()[-2:] == [CardsGivenUp(ADA, ("2C",)), ActionFailed("p2-2", OBED, narrator=GM)]


@pytest.mark.parametrize(
    ("led", "pick", "card"), [("4C", "lowest", "5H"), ("4C", "highest", "6H"), ("KC", "highest", "2H")]
)
def test_a_reaction_picks_among_the_cards_that_win_and_wastes_none_on_a_loss(led, pick, card):
    table = lead(open_floor(ada=led), ADA, OBED, led).when(KEEPER, React("p3-1", GHOUL, "smart", card=pick))
    table.then(ReactionDeclared("", Approach(GHOUL, "smart")), OppositionCommitted(GM), sealed(GM, GHOUL, card))


def test_an_obstacle_that_cannot_win_keeps_its_cards():
    table = lead(open_floor(ada="KC"), ADA, OBED, "KC").chance_gives("2S", "KS")
    table.when(KEEPER, RaiseObstacle("p3-1", "average", "highest"))
    table.then(ObstacleRaised("average"), *drew(GM, "2S KS"), OppositionPassed(GM, "card"))


def test_only_a_brisk_table_is_offered_the_card_with_the_action():
    assert "/card" not in open_floor().actions(ADA, Act)[0].inputs
    options = open_floor().brisk().actions(ADA, Act)[0].inputs["/card"].options
    assert [option.value for option in options] == [None, "highest", "highest-face", "lowest", "2C", "3C", "4C"]
