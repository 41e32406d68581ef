from fractions import Fraction

import pytest

from tablelog_domain.games.erzulie.model.characters import Pool
from tablelog_domain.games.erzulie.model.state import Modifier, Talent
from tablelog_domain.games.erzulie.rules.dice import succeeds
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.vignettes.damage import ConditionGained
from tablelog_domain.games.erzulie.rules.vignettes.rolls import (
    CommitDice,
    PoolCommitted,
    PoolRolled,
    TalentsReadied,
)
from tablelog_domain.testing import ADA, KEEPER
from tests.games.erzulie.givens import (
    ANAIS,
    BASILE,
    D1,
    D2,
    FIGURES_JOY,
    FIGURES_REGRET,
    JOY,
    NO_MOOD,
    REGRET,
    asks,
    dice,
    rolled,
    set_up,
)

HER_TALENTS = (Talent("Singing", 1), Talent("Lying", 1), Talent("Sailing", 1))


def test_the_chance_of_a_success_at_each_modifier():
    chances = [Fraction(sum(succeeds(face, modifier) for face in range(1, 7)), 6) for modifier in range(-3, 3)]
    assert chances == [0, Fraction(1, 6), Fraction(1, 3), Fraction(1, 2), Fraction(2, 3), Fraction(5, 6)]


def test_the_player_commits_and_then_the_gravedigger_and_only_then_do_they_roll():
    table = set_up(tracks=dice(ANAIS, 3))
    table.when(KEEPER, CommitDice(table.prompt)).then_refused("not-awaited")
    table.when(ADA, CommitDice(table.prompt, 4)).then_refused("out-of-range", "You have 3 active dice.")
    table.when(ADA, Pass(table.prompt)).then_refused("must-answer")
    table.when(ADA, CommitDice(table.prompt, 2)).then(PoolCommitted(ANAIS, 2), asks(table, "committing"))
    table.chance_gives(3, 4, 5).when(KEEPER, CommitDice(table.prompt)).then(
        PoolCommitted(None, 1),
        PoolRolled(ANAIS, ADA, (3, 4), 2, (), 1, 0),
        TalentsReadied(ANAIS, HER_TALENTS, 0),
        PoolRolled(None, None, (5,), 1, (), 1, 0),
        TalentsReadied(None, (Talent("Boxing", 2), Talent("Cooking", 1)), 0),
        asks(table, "narrating"),
    )
    assert (table.game.pool(ANAIS), table.game.pool(None)) == (Pool(1, 2), Pool(1, 1))


def test_a_side_with_no_active_die_defends_with_its_talents_alone():
    table = rolled(ada=(), initiator=KEEPER, tracks=dice(ANAIS, 0, 1))
    assert [roll.character for roll in table.events(PoolRolled)] == [None]
    assert table.view(ADA).scene.player.successes_left == 3
    assert [roll.character for roll in rolled(keeper=(), tracks=dice(None, 0)).events(PoolRolled)] == [ANAIS]


def test_a_horse_adds_a_die_that_belongs_to_no_pool():
    table = rolled(ada=(2, 5), riders=[ANAIS])
    assert table.events(PoolRolled)[0] == PoolRolled(ANAIS, ADA, (2, 5), 1, (), 1, 0)
    assert table.game.pool(ANAIS) == Pool(0, 1)


@pytest.mark.parametrize(
    ("rank", "initiator", "mood", "wounds", "hers", "its"),
    [
        ("pawn", ADA, JOY, 0, {"joy": 1}, {}),
        ("pawn", ADA, REGRET, 2, {"regret": -1, "wounds": -2}, {}),
        ("pawn", ADA, FIGURES_JOY, 1, {"wounds": -1}, {"joy": 1}),
        ("pawn", ADA, FIGURES_REGRET, 0, {}, {"regret": -1}),
        ("kings-rook", KEEPER, NO_MOOD, 0, {"rank": 1}, {}),
        ("kings-rook", ADA, NO_MOOD, 0, {}, {}),
        ("queens-knight", ADA, JOY, 0, {"joy": 1, "rank": 1}, {}),
        ("queens-knight", KEEPER, NO_MOOD, 0, {}, {}),
        ("kings-knight", ADA, FIGURES_JOY, 0, {}, {}),
        ("kings-knight", ADA, JOY, 0, {"joy": 1}, {}),
        ("queens-rook", ADA, REGRET, 0, {}, {}),
        ("queens-rook", ADA, FIGURES_REGRET, 0, {}, {"regret": -1}),
    ],
)
def test_what_modifies_each_sides_dice(rank, initiator, mood, wounds, hers, its):
    position = {"ranks": {ANAIS: rank}, "initiator": initiator, "mood": mood, "tracks": [(ANAIS, "wounds", wounds)]}
    for roll, expected in zip(rolled((4,), (3,), **position).events(PoolRolled), (hers, its), strict=True):
        assert roll.modifiers == tuple(Modifier(*modifier) for modifier in expected.items())
        assert roll.successes == (roll.faces[0] + sum(expected.values()) >= 4)
    assert set_up(**position).view(ADA).scene.player.modifier == sum(hers.values())


def test_a_king_on_the_board_aids_the_others_and_not_himself():
    assert rolled(ranks={BASILE: "king"}).events(TalentsReadied)[0] == TalentsReadied(ANAIS, HER_TALENTS, 1)
    assert rolled(ranks={ANAIS: "king"}).events(TalentsReadied)[0] == TalentsReadied(ANAIS, HER_TALENTS, 0)
    table = set_up(ranks={BASILE: "king"}).given(ConditionGained(BASILE, "out"))
    table.play(ADA, CommitDice(table.prompt)).play(KEEPER, CommitDice(table.prompt))
    assert table.events(TalentsReadied)[0] == TalentsReadied(ANAIS, HER_TALENTS, 0)


@pytest.mark.parametrize(
    ("souls", "worth", "aid"),
    [
        ({D1: "vengeful-bishop"}, 2, 0),
        ({D1: "bokor-queen"}, 3, 0),
        ({D1: "bokor-king"}, 1, 0),
        ({D2: "bokor-king"}, 1, 1),
        ({D1: "vengeful-rook", D2: "bokor-king"}, 2, 1),
        ({D1: "bokor-queen", D2: "bokor-king"}, 3, 0),
    ],
)
def test_a_stronger_soul_gets_more_from_its_figures_talents(souls, worth, aid):
    talents = (Talent("Boxing", 2 * worth), Talent("Cooking", worth))
    assert rolled(souls=souls).events(TalentsReadied)[1] == TalentsReadied(None, talents, aid)


def test_the_story_tells_where_a_success_with_no_die_behind_it_comes_from():
    assert rolled(ada=(2,), ranks={BASILE: "king"}, souls={D2: "bokor-king"}).told(ADA)[1:5] == [
        "Anais rolls 2: no success.",
        "Anais has 1 success from the King's aid, and can call on Singing, Lying and Sailing.",
        "The Gravedigger rolls 1: no success.",
        "The Gravedigger has 1 success from the Bokor king's aid, and can call on Boxing (2 times) and Cooking.",
    ]
