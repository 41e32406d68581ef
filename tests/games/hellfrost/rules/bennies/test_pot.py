import pytest
from msgspec.structs import replace

from tablelog_domain.games.hellfrost import RULESET
from tablelog_domain.games.hellfrost.model.characters import Sheet
from tablelog_domain.games.hellfrost.model.options import Options
from tablelog_domain.games.hellfrost.model.terms import GM, RUNE_IDS
from tablelog_domain.games.hellfrost.rules.bennies.pot import (
    AwardStone,
    BennySpent,
    NornsConsulted,
    RedrawBegan,
    RedrawStones,
    StonesDrawn,
    StonesGathered,
    StonesReturned,
)
from tablelog_domain.games.hellfrost.rules.bennies.spending import Reroll, TakeBonus
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.combat.wounds import ClearShaken
from tablelog_domain.games.hellfrost.rules.creation.characters import CreateCharacter
from tablelog_domain.games.hellfrost.rules.effects import ConditionGained, ConditionLost
from tablelog_domain.games.hellfrost.rules.gm.npcs import PrepareNpc
from tablelog_domain.games.hellfrost.rules.rolls.traits import RollTrait
from tablelog_domain.games.hellfrost.rules.runes.powers import InvokeRune
from tablelog_domain.games.hellfrost.rules.scenes import EndScene, StartScene
from tablelog_domain.games.hellfrost.rules.sessions import EndSession, SessionStarted, StartSession
from tablelog_domain.kernel.seats import EVERYONE, GMS
from tablelog_domain.testing import ADA, BRAM, KEEPER, WATCHER, Spec
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, ORC, fight, holds, scene


def test_players_draw_first_and_in_the_open_and_the_gm_after_and_in_secret():
    table = Spec(RULESET).play(ADA, CreateCharacter(Sheet("Asta"))).play(BRAM, CreateCharacter(Sheet("Bjorn")))
    table.chance_gives(*RUNE_IDS[:8]).when(KEEPER, StartSession()).then(
        SessionStarted(1, ""),
        StonesGathered(1, RUNE_IDS),
        StonesDrawn("c2-1", RUNE_IDS[:3], "dealt").shown_to(EVERYONE),
        StonesDrawn("c3-1", RUNE_IDS[3:6], "dealt").shown_to(EVERYONE),
        StonesDrawn(GM, RUNE_IDS[6:8], "dealt").shown_to(GMS),
    )
    assert (table.view(KEEPER).gm_stones, table.view(KEEPER).pot) == (RUNE_IDS[6:8], list(RUNE_IDS[8:]))
    assert [(table.view(seat).gm_stones, table.view(seat).pot) for seat in (ADA, WATCHER)] == [(None, None)] * 2


@pytest.mark.parametrize(("edges", "count"), [((), 3), (("luck",), 4), (("luck", "great-luck"), 5)])
def test_a_hero_made_in_mid_session_draws_at_once_and_so_does_the_gm(edges, count):
    table = Spec(RULESET).play(KEEPER, StartSession()).play(ADA, CreateCharacter(Sheet("Asta", edges=edges)))
    assert [(drawn.holder, len(drawn.stones)) for drawn in table.events(StonesDrawn)] == [("c3-1", count), (GM, 1)]


def test_a_villain_draws_two_once_a_session_on_coming_into_a_scene_and_an_extra_none():
    table = Spec(RULESET).play(KEEPER, PrepareNpc(Sheet("Jarl")))
    table.play(KEEPER, PrepareNpc(Sheet("Orc", wild_card=False))).play(KEEPER, StartSession())
    table.chance_gives("tiw", "var").play(KEEPER, StartScene("Hall", npcs=("c2-1", "c3-1")))
    assert table.happened[-1:] == [StonesDrawn("c2-1", ("tiw", "var"), "dealt").shown_to(GMS)]
    table.play(KEEPER, EndScene()).play(KEEPER, StartScene("Yard", npcs=("c2-1",)))
    assert table.events(StonesDrawn) == []
    table.play(KEEPER, EndScene()).play(KEEPER, EndSession())
    assert (table.game.purses, table.view(KEEPER).pot) == ({}, list(RUNE_IDS))


@pytest.mark.parametrize(("second_set", "plain"), [(False, 2), (True, 0)])
def test_six_players_and_the_gm_empty_the_pot_and_a_villain_gets_plain_bennies(second_set, plain):
    table = Spec(RULESET, Options(second_set=second_set), {KEEPER: "gm", **dict.fromkeys("abcdef", "player")})
    for seat in "abcdef":
        table.play(seat, CreateCharacter(Sheet("Hero")))
    villain = table.play(KEEPER, PrepareNpc(Sheet("Jarl"))).last_id("c")
    table.play(KEEPER, StartSession()).play(KEEPER, StartScene("Hall", npcs=(villain,)))
    assert table.game.purses[villain].count("plain") == plain


def test_a_plain_benny_is_spent_like_any_other_and_never_enters_the_pot():
    table = scene(gm=" ".join(RUNE_IDS)).given(ConditionGained(ASTA, "shaken"))
    table.when(KEEPER, AwardStone(ASTA)).then(StonesDrawn(ASTA, ("plain",), "earned").shown_to(EVERYONE))
    table.when(ADA, ClearShaken(ASTA, "plain")).then(
        BennySpent(ASTA, "clear-shaken", "plain"),
        StonesReturned(ASTA, ("plain",)).shown_to(EVERYONE),
        ConditionLost(ASTA, "shaken"),
    )
    assert table.game.pot == ()


def test_a_spent_stone_can_be_earned_again():
    table = scene("tiw").given(ConditionGained(ASTA, "shaken")).does(ClearShaken(ASTA, "tiw"))
    assert table.dice("tiw").play(KEEPER, AwardStone(BJORN)).of(BJORN).stones == ("tiw",)
    table.when(KEEPER, AwardStone(ORC)).then_refused("cannot-act")


def test_the_invariant_notices_a_stone_in_two_places_or_none():
    game = scene("tiw").game
    for pot in ((*game.pot, "tiw"), game.pot[1:]):
        assert list(RULESET.faults(replace(game, pot=pot))) == ["the stones are not each in one place"]


def test_an_extra_spends_the_gms_stones_only_as_plain_bennies():
    table = fight(gm="norns ertha", first=ORC, style=3)
    table.tries(InvokeRune(ORC, "ertha")).then_refused("power-barred")
    table.dice(2).does(Attack(ORC, ASTA))
    table.when(KEEPER, TakeBonus(table.prompt, "norns")).then_refused("power-barred")
    table.dice(1).answer(Reroll, "norns")
    assert (table.events(NornsConsulted), table.view(KEEPER).gm_stones) == ([], ("ertha",))


def test_a_villain_spends_its_own_stones_or_the_gms_and_no_other_villains():
    table = fight(gm="ertha", first=JARL).given(holds(JARL, "sigel"))
    table.does(InvokeRune(JARL, "ertha")).dice(2, 1).does(RollTrait(JARL, "notice")).settle().turn_of(ORC)
    table.dice(2).does(RollTrait(ORC, "notice"))
    table.when(KEEPER, Reroll(table.prompt, "sigel")).then_refused("stone-not-held")


@pytest.mark.parametrize(("face", "stones"), [(4, ()), (5, ("norns",)), (6, ("norns",))])
def test_the_norns_d6_does_not_ace(face, stones):
    table = scene("norns").given(ConditionGained(ASTA, "shaken")).dice(face).does(ClearShaken(ASTA, "norns"))
    assert (table.events(NornsConsulted), table.of(ASTA).stones) == (
        [NornsConsulted(ASTA, ADA, face, face > 4)],
        stones,
    )


def test_the_norns_keep_a_stone_that_gave_its_bonus():
    table = scene("norns").dice(2, 1).does(RollTrait(ASTA, "notice")).dice(2, 1).answer(TakeBonus, "norns")
    assert (table.all(NornsConsulted), table.of(ASTA).stones) == ([], ())


@pytest.mark.parametrize(("strict", "consulted"), [(False, 1), (True, 0)])
def test_the_strict_limit_stops_the_norns_off_turn(strict, consulted):
    table = fight("norns", first=JARL, strict_own_turn=strict).given(ConditionGained(ASTA, "shaken"))
    assert len(table.does(ClearShaken(ASTA, "norns")).events(NornsConsulted)) == consulted


def test_nauthiz_puts_the_stones_back_first_so_the_same_may_be_drawn():
    table = scene("nauthiz var eira")
    table.when(ADA, RedrawStones(ASTA, ("var", "var"))).then_refused("stone-not-held")
    table.dice("var", "nauthiz").when(ADA, RedrawStones(ASTA, ("var",))).then(
        RedrawBegan(ASTA, ("var",)),
        StonesReturned(ASTA, ("nauthiz", "var")).shown_to(EVERYONE),
        StonesDrawn(ASTA, ("var", "nauthiz"), "redrawn").shown_to(EVERYONE),
    )
