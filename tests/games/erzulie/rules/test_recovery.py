from collections import Counter

import pytest

from tablelog_domain.games.erzulie.model.characters import Pool
from tablelog_domain.games.erzulie.model.state import Lapse
from tablelog_domain.games.erzulie.rules.dice import DiceRestored
from tablelog_domain.games.erzulie.rules.hours import CallAnswered, HourBegan, HourTurned
from tablelog_domain.games.erzulie.rules.politics import VoteOpened
from tablelog_domain.games.erzulie.rules.recovery import FavourSpent, RecoveryRolled, SpendFavour, VevesRestored
from tablelog_domain.games.erzulie.rules.traversing.movement import BurnRolled
from tablelog_domain.games.erzulie.rules.vignettes.damage import WoundsHealed
from tablelog_domain.kernel.engine.skipping import SkipSeat
from tablelog_domain.kernel.events import Heading
from tablelog_domain.testing import ADA, KEEPER
from tests.games.erzulie.givens import (
    ANAIS,
    BASILE,
    SPENT,
    asks,
    dice,
    night,
    turned,
    waiting,
)

BY_A_VEVE = """
       a b
    2  . A
    1  # .
"""


BURNT = BurnRolled(ANAIS, ADA, "veve", "a1", 6, 0, True)


def test_the_turning_heals_buys_rolls_restores_and_resets_in_that_order():
    tracks = [*dice(ANAIS, 0, 4), *dice(None, 0, 2), (ANAIS, "wounds", 2), (ANAIS, "favour", 3), (None, "gambit", 7)]
    table = turned(night(BY_A_VEVE, tracks=[*tracks, (BASILE, "favour", 1)]).given(BURNT))
    table.then(CallAnswered(BASILE, True), HourTurned(1, False, (ANAIS, BASILE)), asks(table, "recovering"))
    assert waiting(table) == ("recovering", (ADA,))
    table.chance_gives(3, 4, 1).when(ADA, SpendFavour(table.prompt)).then(
        FavourSpent(ANAIS, 3),
        WoundsHealed(ANAIS, 0),
        DiceRestored(ANAIS, 1, "hour"),
        RecoveryRolled(ANAIS, ADA, (3, 4, 1), 0, 1, 1, beside_veve=False),
        DiceRestored(None, 2, "hour"),
        VevesRestored(("a1",)),
        HourBegan(2, 1, lapsed=(Lapse(BASILE, 1, 0),)),
        VoteOpened(False),
        asks(table, "voting"),
    )
    game = table.view(ADA)
    assert [(c.square, c.dice, c.favour) for c in game.characters] == [("b2", Pool(2, 1), 0), ("n13", Pool(1), 0)]
    assert table.events(HourBegan)[0].heading() == Heading("session", "One o'clock")


def test_favour_is_spent_as_the_player_likes_within_what_there_is():
    table = turned(night(tracks=[*dice(ANAIS, 0, 2), (ANAIS, "wounds", 1), (ANAIS, "favour", 2)]))
    assert [action.label for action in table.actions(ADA, SpendFavour)] == [
        "Heal 1 wound and restore dice",
        "Restore dice",
    ]
    for heal, bought in ((2, 0), (0, 3), (1, 2)):
        table.when(ADA, SpendFavour(table.prompt, heal, bought)).then_refused("out-of-range")
    table.play(ADA, SpendFavour(table.prompt, dice=2))
    assert table.events()[:2] == [FavourSpent(ANAIS, 2), DiceRestored(ANAIS, 2, "hour")]


@pytest.mark.parametrize(
    ("drawing", "wounds", "recovered"), [("", 0, 3), (BY_A_VEVE, 0, 4), ("", 1, 2), ("", 3, 0), (BY_A_VEVE, 3, 1)]
)
def test_in_how_many_ways_of_six_a_die_recovers_and_that_it_is_lost_in_one(drawing, wounds, recovered):
    ways = Counter()
    for face in range(1, 7):
        table = night(drawing, tracks=[*dice(ANAIS, 0, 2), (ANAIS, "wounds", wounds)]).chance_gives(1, face)
        (roll,) = turned(table).events(RecoveryRolled)
        ways.update(recovered=roll.recovered, lost=roll.lost)
    assert (ways["recovered"], ways["lost"]) == (recovered, 1)


def test_the_protected_die_survives_a_one():
    assert turned(night(tracks=SPENT).chance_gives(1)).game.pool(ANAIS) == Pool(0, 1)


def test_an_absent_player_spends_no_favour():
    table = turned(night(tracks=[*SPENT, (ANAIS, "wounds", 1), (ANAIS, "favour", 2)]))
    table.play(KEEPER, SkipSeat(table.prompt, ADA))
    assert table.events((FavourSpent, WoundsHealed, DiceRestored)) == [FavourSpent(ANAIS, 0)]


def test_a_recovery_roll_says_what_modified_it():
    table = turned(night(BY_A_VEVE, tracks=[*dice(ANAIS, 0, 2), (ANAIS, "wounds", 1)]).chance_gives(4, 1))
    told = "Anais rests, rolls 4 and 1 (−1 for wounds) beside a Vévé, and recovers a die, losing a die on a 1."
    assert told in table.told(ADA)
