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
    TermsLeftToGm,
    TermsOffered,
    TermsRefused,
)
from tablelog_domain.games.mu.rules.passing import Pass
from tablelog_domain.games.mu.rules.scenes import BringIn, EndScene, StartScene
from tablelog_domain.testing import ADA, KEEPER
from tests.games.mu.givens import ISHTAL, KORTO, RAIDER, fight, hit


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


def test_a_victim_whose_terms_are_refused_offers_again():
    table = terms_offered()
    table.play(KEEPER, RefuseTerms(table.prompt))
    assert [action.kind for action in table.actions(KEEPER, ImposeTerms)] == ["correction"]
    table.when(ADA, OfferTerms(table.prompt, "Chained")).then(TermsOffered("p9-1", KORTO, Terms("Chained"), False))
    table.when(KEEPER, AcceptTerms("p9-1")).then(DefeatSettled(KORTO, Terms("Chained")), TurnStarted("p10-1", ISHTAL))


def test_the_gm_imposes_nothing_before_the_victim_has_spoken_or_passed():
    table = hit(4)
    table.play(ADA, TakeHit(table.prompt)).when(KEEPER, ImposeTerms(table.prompt, "Dead")).then_refused("not-awaited")
    table.when(ADA, Pass(table.prompt)).then(TermsLeftToGm("p7-1", KORTO))
    table.when(KEEPER, ImposeTerms("p7-1", "Robbed"))
    table.then(DefeatSettled(KORTO, Terms("Robbed"), True), TurnStarted("p8-1", ISHTAL))


def test_an_attacker_who_gives_no_answer_accepts_nothing():
    table = terms_offered()
    table.when(KEEPER, Pass(table.prompt)).then(TermsLeftToGm("p8-1", RAIDER))
    table = hit(4)
    table.play(ADA, Concede(table.prompt, "I yield")).when(KEEPER, Pass(table.prompt))
    table.then(TermsRefused("p7-1", RAIDER, "taking-hit"))


def test_the_gm_may_cut_a_haggle_short():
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


@pytest.mark.parametrize(("taken_out", "next_step"), [(False, "taking-hit"), (True, "offering-terms")])
def test_a_refusal_of_terms_records_where_play_goes(taken_out, next_step):
    table = fight().given(HitLanded("hit", RAIDER, KORTO, "health"), [TermsDemanded("hit", KORTO)] * taken_out)
    table.given(TermsOffered("terms", KORTO, Terms("I yield"), not taken_out))
    table.when(KEEPER, RefuseTerms("terms")).then(TermsRefused("p2-1", RAIDER, next_step))


def test_an_absent_gm_is_given_no_words():
    table = hit(4).away(KEEPER)
    table.play(ADA, TakeHit(table.prompt)).play(ADA, Pass(table.prompt))
    assert "Korto is beaten, and out of the fight." in table.told(ADA)
