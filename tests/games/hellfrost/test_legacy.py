"""A corrected rule changes what happens next, and never what a stored campaign was."""

import pytest

from tablelog_domain.games.hellfrost import RULESET
from tablelog_domain.games.hellfrost.data.cards import ACTION_DECK
from tablelog_domain.games.hellfrost.model.characters import OwnEdge
from tablelog_domain.games.hellfrost.model.options import Options
from tablelog_domain.games.hellfrost.model.terms import JOKERS, RUNE_IDS
from tablelog_domain.games.hellfrost.rules import invariants, sessions
from tablelog_domain.games.hellfrost.rules.combat import rounds, turns
from tablelog_domain.games.hellfrost.rules.combat.holding import Hold, HoldEnded, StopHolding
from tablelog_domain.games.hellfrost.rules.combat.rounds import RoundStarted, StartRound
from tablelog_domain.games.hellfrost.rules.combat.turns import TurnCameUp
from tablelog_domain.games.hellfrost.rules.creation import own_edges
from tablelog_domain.games.hellfrost.rules.creation.characters import CreateCharacter
from tablelog_domain.games.hellfrost.rules.creation.own_edges import AddEdge, EdgeAdded
from tablelog_domain.games.hellfrost.rules.gm.corrections import CharacterHandedOver, HandOver
from tablelog_domain.games.hellfrost.rules.runes import trade
from tablelog_domain.games.hellfrost.rules.runes.trade import OfferWare, WareOffered
from tablelog_domain.games.hellfrost.rules.scenes import StartScene
from tablelog_domain.games.hellfrost.rules.sessions import StartSession
from tablelog_domain.kernel.seats import OWNER
from tablelog_domain.kernel.values import minus
from tablelog_domain.testing import ADA, KEEPER
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, PLAIN, Table, scene
from tests.release import recordings
from tests.release.replaying import StoredGame, folding_failures


def only_spades(monkeypatch):
    monkeypatch.setattr(rounds, "ACTION_DECK", (*(card for card in ACTION_DECK if card.endswith("S")), *JOKERS))


def no_dargar(monkeypatch):
    for module in (sessions, invariants):
        monkeypatch.setattr(module, "RUNE_IDS", minus(RUNE_IDS, "dargar"))


def two_actions_a_turn(monkeypatch):
    monkeypatch.setattr(turns, "USUAL_ACTIONS", 2)


def names_mind_their_case(monkeypatch):
    for module in (trade, own_edges):
        monkeypatch.setattr(module, "same_name", str.__eq__)


def change_the_rules(monkeypatch):
    for change in (only_spades, no_dargar, two_actions_a_turn, names_mind_their_case):
        change(monkeypatch)


def views_of(log):
    game, views = RULESET.initial(Options()), []
    for event in log:
        game = event.data.apply(game)
        views.append((RULESET.view(game, OWNER), game.fight and game.fight.deck))
    return views


def a_short_campaign():
    table = Table(Options()).play(KEEPER, StartSession()).play(ADA, CreateCharacter(PLAIN))
    table.play(KEEPER, StartScene("The ford"))
    for name in ("Rope", "rope"):
        table.play(KEEPER, OfferWare(name, 5)).play(KEEPER, AddEdge(OwnEdge(name)))
    return table.play(KEEPER, StartRound())


def figures_of(table):
    view = table.view(None)
    stones, cards = len(view.pot) + len(view.gm_stones) + 3, len(table.game.fight.deck) + 1
    return stones, cards, view.fight.turn.actions, len(view.scene.wares), len(view.own_edges)


def test_a_campaign_of_the_release_keeps_every_view_when_rules_change(monkeypatch):
    change_the_rules(monkeypatch)
    longest = max(recordings.load("hellfrost").games, key=lambda game: len(game.entries))
    assert folding_failures([StoredGame("hellfrost", longest)]) == []


def test_a_campaign_of_today_keeps_every_view_and_new_play_follows_the_changed_rules(monkeypatch):
    table = a_short_campaign()
    views = views_of(table.log)
    assert figures_of(table) == (24, 54, 1, 1, 1)
    change_the_rules(monkeypatch)
    assert views_of(table.log) == views
    changed = a_short_campaign()
    assert figures_of(changed) == (23, 15, 2, 2, 2)
    monkeypatch.undo()
    assert views_of(changed.log)[-1][0] == changed.view(None)


def test_a_fight_records_its_deck_once_and_each_turn_its_actions():
    table = scene().round_of(ASTA)
    assert table.events(TurnCameUp) == [TurnCameUp(table.prompt, ASTA, 1)]
    table.until("between-rounds").round_of(ASTA)
    assert table.all(RoundStarted) == [RoundStarted(1, ACTION_DECK), RoundStarted(2)]


def test_coming_off_hold_records_the_place_in_the_order():
    table = scene().round_of(ASTA, BJORN).answer(Hold).turn_of(BJORN).does(StopHolding(ASTA))
    table.then(HoldEnded(ASTA, 1, turns_before=1))


@pytest.mark.parametrize(
    ("character", "seat", "to_gm", "afresh"), [(JARL, ADA, False, True), (ASTA, KEEPER, True, False)]
)
def test_a_hand_over_records_the_side_and_who_draws_afresh(character, seat, to_gm, afresh):
    table = scene().play(KEEPER, HandOver("A change of heart.", character, seat))
    assert table.events(CharacterHandedOver) == [CharacterHandedOver(character, seat, to_gm, "heroes", afresh)]


def test_a_ware_and_an_edge_record_what_they_replace():
    table = a_short_campaign()
    first, second = table.all(WareOffered)
    assert (first.replaces, second.replaces) == ((), (first.ware.id,))
    assert [added.replaces for added in table.all(EdgeAdded)] == [(), ("Rope",)]
