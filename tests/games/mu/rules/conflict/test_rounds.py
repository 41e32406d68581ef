from tablelog_domain.games.mu.model.state import Border
from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.conflict.rounds import (
    ActionHeld,
    FullDefence,
    FullDefenceDeclared,
    Ground,
    Hold,
    Place,
    RoundEnded,
    RoundStarted,
    StartConflict,
    StartRound,
    TurnStarted,
)
from tablelog_domain.games.mu.rules.conflict.zones import PlaceCharacter
from tablelog_domain.games.mu.rules.passing import Pass
from tablelog_domain.games.mu.rules.rolls.actions import TurnPassed
from tablelog_domain.games.mu.rules.rolls.contests import Defend
from tablelog_domain.games.mu.rules.scenes import BringIn, Dismiss
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.mu.givens import (
    ISHTAL,
    KORTO,
    RAIDER,
    fight,
    korto,
    npc,
    oppose,
    scene,
    sorcerer,
    stand,
    totals,
    turn_of,
)


def test_the_order_is_by_sense_then_cool_then_lot():
    table = scene(korto(sense=1), sorcerer(ISHTAL, BRAM, sense=1), npc(sense=1, cool=1), npc("scout", sense=2))
    table.chance_gives(ISHTAL).play(KEEPER, StartConflict())
    assert table.game.conflict.order == ("scout", RAIDER, ISHTAL, KORTO)
    assert table.events()[-1] == TurnStarted("p2-1", "scout")


def test_ground_that_does_not_fit_together_is_told_every_fault():
    ground = Ground(("Pit", "Pit"), (Border(("Pit", "Moon")),), (Place("nobody", "Moon"),))
    table = scene().when(KEEPER, StartConflict(ground=ground)).then_refused("illegal-ground")
    pointers = ["/ground/zones/1", "/ground/borders/0/zones", "/ground/places/0/zone", "/ground/places/0/character"]
    assert [fault.pointer for fault in table.refusal.errors] == pointers


def test_characters_act_in_turn_and_the_round_ends_with_the_last():
    scene().when(ADA, Attack(KORTO, RAIDER)).then_refused("no-conflict")
    table = fight().when(BRAM, Attack(ISHTAL, RAIDER)).then_refused("not-your-turn")
    table.when(KEEPER, StartRound()).then_refused("round-open")
    turn_of(table, RAIDER).when(KEEPER, Attack(RAIDER, KORTO, prompt="turn")).then_refused("stale")
    table.when(KEEPER, Pass(table.prompt)).then(TurnPassed(RAIDER, ends_block=True), RoundEnded(()))
    assert table.play(KEEPER, StartRound()).game.conflict.up == KORTO


def test_an_action_is_held_once_a_round():
    table = fight().when(ADA, Hold(KORTO, ISHTAL)).then(ActionHeld(KORTO, ISHTAL), TurnStarted("p2-1", ISHTAL))
    assert table.view(ADA).conflict.yet_to_act == (ISHTAL, KORTO, RAIDER)
    turn_of(table, KORTO).when(ADA, Hold(KORTO)).then_refused("cannot-act")


def test_a_newcomer_stands_outside_until_placed_and_then_acts_last():
    table = fight().play(KEEPER, Dismiss(ISHTAL)).play(KEEPER, BringIn((ISHTAL,)))
    table.when(ADA, Attack(KORTO, ISHTAL)).then_refused("bad-target")
    assert table.play(KEEPER, PlaceCharacter(ISHTAL, "Wall")).game.conflict.queue == (KORTO, RAIDER, ISHTAL)


def test_full_defence_adds_two_for_the_round_and_costs_the_action_that_is_not_yet_taken():
    table = oppose(fight(), Attack(KORTO, ISHTAL), full=True)
    assert totals(table) == {KORTO: 0, ISHTAL: 2}
    assert stand(table).game.conflict.up == RAIDER
    table.play(KEEPER, Attack(RAIDER, KORTO)).when(ADA, Defend(table.prompt, full=True)).then_refused("cannot-act")
    table = turn_of(fight().play(ADA, FullDefence(KORTO)), RAIDER)
    assert totals(oppose(table, Attack(RAIDER, KORTO)))[KORTO] == 2
    assert stand(table).game.conflict.full_defence == ()


def test_a_round_records_who_acts_in_it_and_whose_full_defence_ends_with_it():
    table = fight().when(ADA, FullDefence(KORTO))
    table.then(FullDefenceDeclared(KORTO, ends_block=True), TurnStarted(table.last_id("p"), ISHTAL))
    assert turn_of(table, RAIDER).play(KEEPER, Pass(table.prompt)).events(RoundEnded) == [RoundEnded((KORTO,))]
    assert table.play(KEEPER, StartRound()).events(RoundStarted) == [RoundStarted(2, (KORTO, ISHTAL, RAIDER))]
