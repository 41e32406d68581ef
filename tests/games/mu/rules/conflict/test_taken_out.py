import pytest

from tablelog_domain.games.mu.model.state import Terms
from tablelog_domain.games.mu.rules.conditions import CharacterRetired, ConditionGained
from tablelog_domain.games.mu.rules.conflict.rounds import TurnStarted
from tablelog_domain.games.mu.rules.conflict.stress import HitLanded, TakeHit, TermsDemanded
from tablelog_domain.games.mu.rules.conflict.taken_out import (
    AcceptTerms,
    Concede,
    DefeatSettled,
    ImposeTerms,
    OfferTerms,
    RefuseTerms,
    TermsOffered,
    TermsRefused,
)
from tablelog_domain.games.mu.rules.scenes import BringIn, EndScene, StartScene
from tests.games.mu.givens import ISHTAL, KORTO, RAIDER, fight, hit
from tests.support.spec import ADA, KEEPER


def terms_offered():
    table = hit(4)
    return table.play(ADA, TakeHit(table.prompt)).play(ADA, OfferTerms(table.prompt, "Left for dead"))


def test_one_who_is_taken_out_names_the_terms_and_is_gone_for_the_scene():
    table = terms_offered()
    table.when(ADA, AcceptTerms(table.prompt)).then_refused("not-awaited")
    table.when(KEEPER, AcceptTerms(table.prompt))
    table.then(DefeatSettled(KORTO, Terms("Left for dead")), TurnStarted("p8-1", ISHTAL))
    table.when(KEEPER, BringIn((KORTO,))).then_refused("cannot-act")
    assert KORTO in table.play(KEEPER, EndScene()).play(KEEPER, StartScene("Dawn")).game.scene.cast


def test_the_gm_decides_after_terms_are_refused():
    table = terms_offered()
    table.play(KEEPER, RefuseTerms(table.prompt)).when(KEEPER, ImposeTerms(table.prompt, "Beheaded", dies=True))
    table.then(
        DefeatSettled(KORTO, Terms("Beheaded", True), True),
        CharacterRetired(KORTO, freed=()),
        TurnStarted("p9-1", ISHTAL),
    )


def test_an_accepted_concession_loses_the_fight_and_pays_nothing():
    table = hit(4)
    table.play(ADA, Concede(table.prompt, "I yield")).when(KEEPER, AcceptTerms(table.prompt))
    table.then(
        DefeatSettled(KORTO, Terms("I yield")),
        ConditionGained(KORTO, "taken-out", leaves_scene=True),
        TurnStarted("p7-1", ISHTAL),
    )


def test_a_refused_concession_leaves_the_hit_to_take():
    table = hit(4)
    table.play(ADA, Concede(table.prompt, "I yield")).play(KEEPER, RefuseTerms(table.prompt))
    table.when(ADA, Concede(table.prompt, "Please")).then_refused("cannot-act")
    assert (table.view(ADA).phase, table.view(ADA).hit.stress) == ("taking-hit", 4)


@pytest.mark.parametrize(("taken_out", "next_step"), [(False, "taking-hit"), (True, "ruling")])
def test_a_refusal_of_terms_records_where_play_goes(taken_out, next_step):
    table = fight().given(HitLanded("hit", RAIDER, KORTO, "health"), [TermsDemanded("hit", KORTO)] * taken_out)
    table.given(TermsOffered("terms", KORTO, Terms("I yield"), not taken_out))
    table.when(KEEPER, RefuseTerms("terms")).then(TermsRefused("p2-1", RAIDER, next_step))
