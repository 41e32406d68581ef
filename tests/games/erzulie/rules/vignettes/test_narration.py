import pytest

from tablelog_domain.games.erzulie.rules.dice import DieDestroyed, DieExhausted, DieGained
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.vignettes.damage import (
    CharacterWounded,
    ConditionGained,
    HorseLost,
    WoundsHealed,
)
from tablelog_domain.games.erzulie.rules.vignettes.defence import (
    AttackBlocked,
    Block,
    BlowTaken,
    HarmPrevented,
    PreventHarm,
    SoulDestroyed,
)
from tablelog_domain.games.erzulie.rules.vignettes.narration import NarrateSuccess, NarrationEnded, SuccessNarrated
from tablelog_domain.games.erzulie.rules.vignettes.scenes import SceneEnded
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.erzulie.givens import ANAIS, BASILE, D1, all_pass, asks, dice, options_of, rolled, waiting


def narrate(table, seat, aim="story", talent=None):
    return table.when(seat, NarrateSuccess(table.prompt, "So.", aim, talent))


def struck(aim, **position):
    """The soul has aimed its first success at Anais."""
    return narrate(rolled(initiator=KEEPER, **position), KEEPER, aim, "Boxing")


def test_the_sides_alternate_from_the_initiator_and_leftovers_run_on():
    table, order = rolled((4, 4), (1,), tracks=dice(ANAIS, 2)), []
    while table.game.scene:
        (seat,) = waiting(table)[1]
        order.append(seat)
        narrate(table, seat, talent=options_of(table, seat, NarrateSuccess, "talent")[0])
    assert order == [ADA, KEEPER, ADA, KEEPER, ADA, KEEPER, ADA, ADA]
    table.then(SuccessNarrated(ANAIS, "talent", "Sailing", "So.", "story"), SceneEnded("spent"), asks(table, "moving"))
    assert waiting(table) == ("moving", (BRAM,))


def test_a_talent_counts_only_when_it_is_named_and_only_as_often_as_it_was_chosen():
    table = rolled()
    narrate(table, ADA).then_refused(
        "no-such-success", "You have no such success left. Name “Singing”, “Lying” or “Sailing”."
    )
    narrate(table, ADA, talent=" singing")
    table.then(SuccessNarrated(ANAIS, "talent", "Singing", "So.", "story"), asks(table, "narrating"))
    table.play(KEEPER, Pass(table.prompt))
    narrate(table, ADA, talent="Singing").then_refused("no-such-success")


def test_a_queen_spends_her_own_successes_last_and_keeps_the_rest_for_the_hour():
    table = rolled((4,), ranks={ANAIS: "queen"}, tracks=[(ANAIS, "bonus-successes", 2), (ANAIS, "favour", 2)])
    assert narrate(table, ADA).events(SuccessNarrated)[0].source == "plain"
    table.play(KEEPER, Pass(table.prompt))
    assert narrate(table, ADA).events(SuccessNarrated)[0].source == "bonus"
    table.when(ADA, Pass(table.prompt)).then(NarrationEnded(ANAIS), SceneEnded("spent"), asks(table, "moving"))
    queen = table.view(ADA).characters[0]
    assert (queen.bonus_successes, queen.favour) == (1, 2)


@pytest.mark.parametrize(("by", "price"), [(None, DieExhausted), ("exhaust", DieExhausted), ("destroy", DieDestroyed)])
def test_harm_is_prevented_with_a_die_and_never_with_a_success(by, price):
    table = narrate(rolled(), ADA, "harm", "Lying")
    table.when(KEEPER, Block(table.prompt, "No.", "Boxing")).then_refused("not-awaited")
    table.when(KEEPER, PreventHarm(table.prompt, by))
    table.then(HarmPrevented(None), price(None, "prevention"), asks(table, "narrating"))
    assert waiting(table) == ("narrating", (KEEPER,))


def test_one_wound_destroys_a_soul_which_ends_the_scene_and_earns_an_active_die():
    table = narrate(rolled(), ADA, "harm", "Lying")
    table.when(KEEPER, Pass(table.prompt)).then(
        BlowTaken(None, "harm"),
        SoulDestroyed(D1, ANAIS, 1),
        DieGained(ANAIS, True, "kill"),
        SceneEnded("soul-destroyed"),
        asks(table, "raising"),
    )


def test_a_kill_earns_nothing_from_an_empty_pool():
    table = narrate(rolled(keeper=(), tracks=dice(None, 0) + dice(BASILE, 11)), ADA, "harm", "Lying")
    assert table.events()[2:4] == [SoulDestroyed(D1, ANAIS, 1), SceneEnded("soul-destroyed")]


def test_the_protected_die_cannot_be_given_up_so_the_wound_lands_unasked():
    table = struck("harm")
    assert table.events()[1:] == [BlowTaken(ANAIS, "harm"), CharacterWounded(ANAIS, 1), asks(table, "narrating")]
    table = struck("harm", tracks=dice(ANAIS, 2))
    table.when(ADA, PreventHarm(table.prompt, "destroy")).then_refused("no-such-die")
    assert options_of(struck("harm", tracks=dice(ANAIS, 1, 1)), ADA, PreventHarm, "by") == ["destroy"]


@pytest.mark.parametrize(("before", "health"), [(0, "battered"), (1, "bruised"), (2, "bloodied"), (3, "out")])
def test_each_wound_is_one_health_state(before, health):
    assert struck("harm", tracks=[(ANAIS, "wounds", before)]).view(ADA).characters[0].health == health


def test_going_out_ends_the_scene_and_sits_out_the_rounds():
    table = struck("harm", tracks=[(ANAIS, "wounds", 3)])
    assert table.events()[2:] == [
        ConditionGained(ANAIS, "out", 4, horse_left=False),
        SceneEnded("character-out"),
        asks(table, "moving-souls"),
    ]
    assert table.view(ADA).characters[0].square is None
    assert all_pass(table, "moving-souls").view(ADA).round.to_move == (BASILE,)


def test_the_horse_goes_only_when_a_wound_gets_through():
    position = {"ada": (1, 1), "riders": [ANAIS], "tracks": dice(ANAIS, 2)}
    table = struck("harm", **position)
    assert table.play(ADA, PreventHarm(table.prompt)).game.characters[ANAIS].riding
    table = struck("harm", **position)
    table.when(ADA, Pass(table.prompt))
    table.then(BlowTaken(ANAIS, "harm"), CharacterWounded(ANAIS, 1), HorseLost(ANAIS), asks(table, "narrating"))
    assert (table.game.characters[ANAIS].riding, table.game.horses) == (False, ())


def test_an_attack_on_dice_is_blocked_with_a_success_and_never_with_a_die():
    table = struck("dice", tracks=dice(ANAIS, 2))
    table.when(ADA, PreventHarm(table.prompt)).then_refused("not-awaited")
    table.when(ADA, Block(table.prompt, "Not that.", "Lying"))
    table.then(AttackBlocked(ANAIS, "talent", "Lying", "Not that."), asks(table, "narrating"))
    assert options_of(table, ADA, NarrateSuccess, "talent") == ["Singing", "Sailing"]


@pytest.mark.parametrize(("pool", "loss"), [((2, 1), DieExhausted), ((1, 1), DieDestroyed)])
def test_unblocked_it_exhausts_an_active_die_or_else_destroys_an_exhausted_one(pool, loss):
    table = struck("dice", tracks=dice(ANAIS, *pool))
    table.when(ADA, Pass(table.prompt)).then(BlowTaken(ANAIS, "dice"), loss(ANAIS, "attack"), asks(table, "narrating"))


def test_an_exhausted_protected_die_is_beyond_attack():
    struck("dice").then_refused("no-such-die")


def test_one_who_narrates_no_more_may_still_block():
    table = rolled()
    table.play(ADA, NarrateSuccess(table.prompt, "So.", "story", "Lying")).play(KEEPER, Pass(table.prompt))
    assert waiting(narrate(table, ADA, "dice", "Singing")) == ("defending", (KEEPER,))
    assert waiting(table.play(KEEPER, Block(table.prompt, "No.", "Boxing"))) == ("narrating", (ADA,))


@pytest.mark.parametrize(("option", "healed"), [(False, []), (True, [WoundsHealed(ANAIS, 0)])])
def test_wounds_outlast_the_scene_unless_the_table_says_otherwise(option, healed):
    assert all_pass(struck("harm", wounds_last_a_scene=option), "narrating").events(WoundsHealed) == healed
