from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.games.cthulu.model.options import Options
from tablelog_domain.games.cthulu.model.terms import GM
from tablelog_domain.games.cthulu.rules.actions import Act
from tablelog_domain.games.cthulu.rules.corruption import DrawOnStress, StressTaken
from tablelog_domain.games.cthulu.rules.creation.characters import CharacterCreated
from tablelog_domain.games.cthulu.rules.hands import (
    CardFlipped,
    CardsDiscarded,
    CardSealed,
    CardsGathered,
    CardsGivenUp,
    DeckReshuffled,
    Discard,
    DiscardsCalled,
    DiscardsDone,
)
from tablelog_domain.games.cthulu.rules.harm import ConditionGained
from tablelog_domain.games.cthulu.rules.initiative import (
    ClaimInitiative,
    InitiativeClaimed,
    InitiativeSettled,
    InitiativeShown,
    InitiativeTied,
    InitiativeYielded,
)
from tablelog_domain.games.cthulu.rules.passing import ActionsPassed, Pass
from tablelog_domain.games.cthulu.rules.scenes import (
    EndScene,
    EndSession,
    RoundEnded,
    StartRound,
    StartScene,
    StartSession,
)
from tablelog_domain.kernel.cards import DECK
from tablelog_domain.kernel.engine.deciding import SeatSkipped, SkipSeat
from tablelog_domain.kernel.seats import EVERYONE, only
from tests.games.cthulu.givens import GHOUL, OBED, VERA, all_pass, drew, enemy, hero, open_floor, round_begun, session
from tests.support.spec import ADA, BRAM, KEEPER, WATCHER, Spec


def dealt(**options):
    table = Spec(RULESET, Options(**options))
    return table.given(CharacterCreated(hero(OBED, ADA)), CharacterCreated(hero(VERA, BRAM))).play(
        KEEPER, StartSession()
    )


def test_players_are_dealt_three_and_the_gm_one_more_for_each_from_a_deck_apiece():
    view = dealt().view(WATCHER)
    assert [(hand.id, hand.size) for hand in view.hands] == [(GM, 5), (ADA, 3), (BRAM, 3)]
    assert [(deck.id, deck.stock) for deck in view.decks] == [(GM, 47), (ADA, 49), (BRAM, 49)]


def test_a_table_may_share_one_deck():
    assert [(deck.id, deck.stock) for deck in dealt(shared_deck=True).view(WATCHER).decks] == [("shared", 41)]


def test_a_hand_is_hidden_from_everyone_else_and_from_the_gm():
    table = dealt()
    seen = {seat: [h.id for h in table.view(seat).hands if h.cards] for seat in (KEEPER, ADA, WATCHER, None)}
    assert seen == {KEEPER: [GM], ADA: [ADA], WATCHER: [], None: [GM, ADA, BRAM]}


def test_hands_last_the_session_unless_each_scene_is_dealt_afresh():
    assert session().play(KEEPER, StartScene("Fog")).view(ADA).hands[1].cards == ("2C", "3C", "4C")
    table = session(deal_each_scene=True).play(KEEPER, StartScene("Fog"))
    assert table.events(CardsGathered)
    assert [(deck.stock, deck.discards) for deck in table.view(ADA).decks] == [(47, 0), (49, 0), (49, 0)]


def test_an_empty_deck_takes_back_its_discards_and_then_draws_short():
    table = session(ada=" ".join(DECK[1:])).given(CardFlipped(ADA, "2C"))
    table.when(ADA, DrawOnStress(OBED)).then(
        StressTaken(OBED, 1, for_cards=True), DeckReshuffled(ADA), *drew(ADA, "2C")
    )
    table.when(ADA, DrawOnStress(OBED)).then(StressTaken(OBED, 1, for_cards=True))


def test_initiative_cards_stay_sealed_until_all_are_in_and_the_highest_goes_first():
    table = round_begun(ada="9C", bram="KD")
    table.when(ADA, ClaimInitiative("p", OBED, "9C"))
    table.then(InitiativeClaimed(OBED), CardSealed(ADA, OBED, "9C").shown_to(only(ADA)))
    table.play(BRAM, ClaimInitiative("p", VERA, "KD")).when(KEEPER, Pass("p"))
    table.then(
        InitiativeYielded((GHOUL,)),
        InitiativeShown(ADA, OBED, "9C"),
        InitiativeShown(BRAM, VERA, "KD"),
        InitiativeSettled("p4-1", (VERA, OBED)),
    )
    table.when(ADA, Act("p4-1", OBED, "smart")).then_refused("not-awaited")
    assert table.play(BRAM, Pass("p4-1")).view(ADA).round.up == (OBED,)


def test_a_lone_claimant_goes_first_and_keeps_the_card():
    table = round_begun().play(ADA, ClaimInitiative("p", OBED, "2C")).play(BRAM, Pass("p"))
    table.when(KEEPER, Pass("p")).then(InitiativeYielded((GHOUL,)), InitiativeSettled("p4-1", (OBED,)))
    assert table.game.hands[ADA].free == ("2C", "3C", "4C")


def test_a_tie_on_rank_is_played_again_by_the_tied_alone_whatever_the_suits():
    table = round_begun(ada="9S 2C", bram="9C 3D", gm="KH")
    table.play(ADA, ClaimInitiative("p", OBED, "9S")).play(BRAM, ClaimInitiative("p", VERA, "9C"))
    table.play(KEEPER, ClaimInitiative("p", GHOUL, "KH"))
    assert table.events(InitiativeTied) == [InitiativeTied("p4-1", ((GHOUL,), (OBED, VERA)))]
    assert table.prompts[0].seats == (ADA, BRAM)
    table.when(ADA, Pass("p4-1")).then_refused("must-answer")
    table.play(ADA, ClaimInitiative("p4-1", OBED, "2C")).play(BRAM, ClaimInitiative("p4-1", VERA, "3D"))
    assert table.game.round.order == (GHOUL, VERA, OBED)


def test_an_empty_hand_flips_its_initiative_from_the_deck():
    table = round_begun(ada="").play(KEEPER, Pass("p")).play(BRAM, ClaimInitiative("p", VERA, "4D"))
    table.chance_gives("JS").when(ADA, ClaimInitiative("p", OBED))
    table.then(
        InitiativeClaimed(OBED),
        InitiativeShown(BRAM, VERA, "4D"),
        CardFlipped(ADA, "JS"),
        InitiativeSettled("p4-1", (OBED, VERA)),
    )
    round_begun().when(ADA, ClaimInitiative("p", OBED)).then_refused("wrong-card-count")


def test_one_card_cannot_be_laid_for_two_enemies():
    table = round_begun(enemy("cultist")).play(KEEPER, ClaimInitiative("p", GHOUL, "2H"))
    table.when(KEEPER, ClaimInitiative("p", "cultist", "2H")).then_refused("card-not-held")


def test_every_enemy_has_an_action_of_its_own():
    table = open_floor(enemy("cultist")).play(ADA, Pass("p")).play(BRAM, Pass("p")).play(KEEPER, Pass("p", GHOUL))
    assert table.view(ADA).round.up == ("cultist",)


def test_a_rounds_end_refills_short_hands_and_asks_full_ones_to_discard_in_secret():
    table = open_floor(ada="2C 3C", bram="2D 3D 4D 5D 6D").play(ADA, Pass("p")).play(BRAM, Pass("p"))
    table.chance_gives("AS").when(KEEPER, Pass("p"))
    table.then(ActionsPassed((GHOUL,)), RoundEnded(()), *drew(ADA, "AS"), DiscardsCalled("p4-1", (BRAM,)))
    table.when(KEEPER, StartRound()).then_refused("discards-pending")
    table.when(BRAM, Discard("p4-1", ("2D", "2D"))).then_refused("wrong-card-count")
    table.when(BRAM, Discard("p4-1", ("5D", "6D")))
    table.then(CardsDiscarded(BRAM, 2), CardsGivenUp(BRAM, ("5D", "6D")).shown_to(only(BRAM)), DiscardsDone())


def test_a_skipped_seat_discards_its_lowest_cards_and_the_gm_does_not_see_them():
    table = all_pass(open_floor(bram="KD 3D AD 2S 9C"))
    prompt = table.prompt
    table.when(KEEPER, SkipSeat(prompt, BRAM)).then(
        SeatSkipped(prompt, BRAM).shown_to(EVERYONE),
        CardsDiscarded(BRAM, 2),
        CardsGivenUp(BRAM, ("2S", "3D")).shown_to(only(BRAM)),
        DiscardsDone(),
    )


def test_a_stun_costs_this_rounds_action_if_it_is_still_to_come():
    table = open_floor().given(ConditionGained(OBED, "stunned"))
    assert table.prompts[0].seats == (BRAM, KEEPER)
    assert all_pass(table).events(RoundEnded) == [RoundEnded((OBED,))]


def test_a_stun_after_acting_costs_the_next_rounds_action_unless_it_lasts_the_round():
    for lasts_round, up in ((False, (VERA, GHOUL)), (True, (OBED, VERA, GHOUL))):
        table = open_floor(stun_lasts_round=lasts_round).play(ADA, Pass("p")).given(ConditionGained(OBED, "stunned"))
        assert all_pass(table).play(KEEPER, StartRound()).view(ADA).round.up == up


def test_a_scenes_end_revives_the_fallen_and_clears_away_dead_enemies():
    table = open_floor().given(ConditionGained(OBED, "taken-out"), ConditionGained(GHOUL, "dead"))
    table.when(KEEPER, EndSession()).then_refused("scene-open")
    characters = table.play(KEEPER, EndScene()).view(ADA).characters
    assert [(character.id, character.conditions) for character in characters] == [(OBED, ()), (VERA, ())]


def test_a_late_answer_misses():
    all_pass(round_begun()).when(ADA, Pass("p")).then_refused("stale")
