import pytest

from tablelog_domain.games.erzulie.model.characters import Pool
from tablelog_domain.games.erzulie.rules.dice import DiceRestored, DieGained, DieRemoved, DieStolen
from tablelog_domain.games.erzulie.rules.sixes import SixUsed, UseSix
from tablelog_domain.games.erzulie.rules.vignettes.rolls import PoolRolled
from tablelog_domain.testing import ADA, KEEPER
from tests.games.erzulie.givens import ANAIS, BASILE, JOY, asks, dice, options_of, rolled, waiting


@pytest.mark.parametrize(
    ("boon", "effect", "pool", "successes"),
    [
        ("extra-success", [], Pool(0, 1), 2),
        ("restore-die", [DiceRestored(ANAIS, 1, "six")], Pool(1, 0), 1),
        ("draw-die", [DieGained(ANAIS, False, "six")], Pool(0, 2), 1),
        ("strip-die", [DieStolen(ANAIS, None, False, "six")], Pool(0, 2), 1),
    ],
)
def test_a_natural_six_is_a_success_and_also_buys_one_boon(boon, effect, pool, successes):
    table = rolled(ada=(6,))
    table.when(ADA, UseSix(table.prompt, boon)).then(
        SixUsed(ANAIS, boon, successes - 1), *effect, asks(table, "narrating")
    )
    assert (table.game.pool(ANAIS), table.game.scene.player.successes) == (pool, successes)


def test_a_bloodied_character_succeeds_only_through_the_boon_and_a_modified_six_buys_none():
    assert rolled(ada=(6,), tracks=[(ANAIS, "wounds", 3)]).events(PoolRolled)[0].successes == 0
    assert waiting(rolled(ada=(6,), tracks=[(ANAIS, "wounds", 3)])) == ("using-sixes", (ADA,))
    assert waiting(rolled(ada=(5,), mood=JOY)) == ("narrating", (ADA,))


def test_both_sides_use_their_sixes_the_initiator_first_and_an_empty_source_bars_a_boon():
    table = rolled((6,), (6, 6), initiator=KEEPER, tracks=dice(BASILE, 9))
    assert options_of(table, KEEPER, UseSix, "boon") == ["extra-success", "restore-die"]
    table.when(KEEPER, UseSix(table.prompt, "strip-die")).then_refused("no-such-die")
    table.play(KEEPER, UseSix(table.prompt, "restore-die")).play(KEEPER, UseSix(table.prompt, "restore-die"))
    assert options_of(table, ADA, UseSix, "boon") == ["extra-success", "restore-die"]


def test_the_gravedigger_can_strip_any_exhausted_die_but_the_protected_one():
    table = rolled((1, 1), (6, 6), tracks=dice(ANAIS, 2))
    table.play(KEEPER, UseSix(table.prompt, "strip-die"))
    assert table.events(DieStolen) == [DieStolen(None, ANAIS, False, "six")]
    table.when(KEEPER, UseSix(table.prompt, "strip-die")).then_refused("no-such-die")


def test_by_a_house_rule_one_who_confronts_the_story_may_remove_a_communal_die():
    table = rolled(ada=(6,), sixes_remove_dice=True)
    table.when(ADA, UseSix(table.prompt, "remove-die"))
    table.then(SixUsed(ANAIS, "remove-die", 0), DieRemoved(ANAIS), asks(table, "narrating"))
    assert (table.view(ADA).communal, table.view(ADA).removed_dice) == (7, 1)


@pytest.mark.parametrize(
    ("seat", "position"),
    [
        (ADA, {"ada": (6,)}),
        (ADA, {"ada": (6,), "initiator": KEEPER, "sixes_remove_dice": True}),
        (KEEPER, {"keeper": (6,), "sixes_remove_dice": True}),
    ],
)
def test_nobody_else_removes_a_die(seat, position):
    table = rolled(**position)
    table.when(seat, UseSix(table.prompt, "remove-die")).then_refused("cannot-act")
