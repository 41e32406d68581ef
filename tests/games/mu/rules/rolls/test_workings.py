import pytest

from tablelog_domain.games.mu.model.state import Modifier
from tablelog_domain.games.mu.model.stunts import BonusStunt
from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.rolls.contests import Roll
from tablelog_domain.testing import ADA
from tests.games.mu.givens import KORTO, RAIDER, demon, fight, korto, oppose, scene, unopposed


@pytest.mark.parametrize(
    ("second", "added"),
    [
        ({"complement": "sense"}, [Modifier("secondary", "Sense", 1)]),
        ({"complement": "cool"}, []),
        ({"complement": "blood"}, []),
        ({"restriction": "Blood"}, [Modifier("secondary", "Blood", -1)]),
        ({"restriction": "sense"}, []),
    ],
)
def test_a_second_skill_helps_if_it_is_higher_and_limits_if_it_is_lower(second, added):
    sheet = korto(thews=2, cool=2, sense=3, blood=1)
    expected = (Modifier("skill", "Thews", 2), *added)
    assert unopposed(scene(sheet), Roll(KORTO, "thews", **second)).game.contest.workings[KORTO].modifiers == expected
    assert oppose(fight(sheet), Attack(KORTO, RAIDER, **second)).game.contest.workings[KORTO].modifiers == expected
    table = oppose(fight(sheet, first=RAIDER), Attack(RAIDER, KORTO), skill="thews", **second)
    assert table.game.contest.workings[KORTO].modifiers == expected


def test_a_second_skill_must_be_one_that_the_character_has():
    scene().when(ADA, Roll(KORTO, "thews", complement="Juggling")).then_refused("unknown-skill")


def test_two_bonus_stunts_of_one_name_add_two():
    whisper = BonusStunt("Whisper", "guile", "lying", user=True)
    table = unopposed(scene(demon(whisper, whisper)), Roll(KORTO, "guile", stunt="Whisper"))
    assert table.game.contest.workings[KORTO].modifiers[1:] == (Modifier("stunt", "Whisper", 2),)
