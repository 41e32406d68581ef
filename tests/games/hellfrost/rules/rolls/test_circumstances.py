import pytest

from tablelog_domain.games.hellfrost.model.contests import Circumstances
from tablelog_domain.games.hellfrost.rules.bennies.spending import TakeBonus
from tablelog_domain.games.hellfrost.rules.rolls.circumstances import CircumstancesGiven, GiveCircumstances
from tablelog_domain.games.hellfrost.rules.rolls.traits import RollTrait
from tablelog_domain.testing import ADA
from tests.games.hellfrost.givens import ASTA, scene


@pytest.mark.parametrize(
    ("about", "denies", "stands"), [((), (), ("rock",)), ((), ("rock",), ()), (("cold",), (), ("cold",))]
)
def test_what_a_player_says_a_roll_is_about_stands_unless_the_gm_says_otherwise(about, denies, stands):
    table = scene("ertha", players_give_circumstances=False)
    table.does(RollTrait(ASTA, "climbing", circumstances=Circumstances(about=("rock",))))
    table.answer(GiveCircumstances, Circumstances(modifier=-2, about=about), denies)
    assert table.events(CircumstancesGiven) == [CircumstancesGiven(Circumstances(modifier=-2, about=stands))]
    assert bool(table.actions(ADA, TakeBonus)) == ("rock" in stands)


def test_the_circumstances_are_told_by_their_values():
    given = CircumstancesGiven(Circumstances(modifier=-2, damage_modifier=1, cover="light", light="dim"))
    assert (
        given.describe({}) == "The GM gives the circumstances: light cover, dim light, −2 to the roll and +1 to damage."
    )
    assert (given.is_bookkeeping(), CircumstancesGiven(Circumstances()).is_bookkeeping()) == (False, True)
