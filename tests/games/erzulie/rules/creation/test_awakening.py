from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from tablelog_domain.games.erzulie import RULESET
from tablelog_domain.games.erzulie.data.board import EDGES, VEVES, distance
from tablelog_domain.games.erzulie.rules.creation.awakening import (
    CharacterKept,
    CharactersDealt,
    CharactersDiscarded,
    CharactersDrawn,
    DealCharacters,
    GravePlaced,
    GraveyardLaid,
    KeepCharacter,
    PlaceGrave,
    keepable,
)
from tablelog_domain.games.erzulie.rules.creation.characters import CreateCharacter
from tablelog_domain.games.erzulie.rules.hours import HourBegan
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.politics import VoteOpened
from tablelog_domain.games.erzulie.rules.souls import RaiseSoul
from tablelog_domain.kernel.seats import GMS, only
from tablelog_domain.testing import ADA, BRAM, KEEPER, WATCHER, Spec
from tests.games.erzulie.givens import as_offered, asks, options_of, sheet, table_of, waiting

PAIR = {KEEPER: "gm", ADA: "player", BRAM: "player", WATCHER: "spectator"}
# The Gravedigger's three slips, then Ada's, then Bram's.
G1, G2, G3, A1, A2, A3, B1, B2, B3 = (f"c{version}-1" for version in range(2, 11))


def written():
    table = Spec(RULESET, seats=PAIR)
    for seat in (KEEPER, ADA, BRAM):
        for number in "123":
            table.play(seat, CreateCharacter(sheet(f"{seat.capitalize()} {number}")))
    return table


def dealt():
    table = written().chance_gives(A1, B1, G1, A2, A3, B2)
    return table.play(KEEPER, DealCharacters(table.prompt))


def kept():
    table = dealt()
    return table.play(ADA, KeepCharacter(table.prompt, B1)).play(BRAM, KeepCharacter(table.prompt, A2))


def slips(table, *ids):
    return tuple(table.game.slips[slip] for slip in ids)


def test_everyone_writes_three_and_then_the_gravedigger_deals():
    table = Spec(RULESET, seats=PAIR)
    assert waiting(table) == ("writing", (KEEPER, ADA, BRAM))
    table.when(KEEPER, DealCharacters(table.prompt)).then_refused("not-awaited")
    assert waiting(written()) == ("writing", (KEEPER,))
    written().when(ADA, CreateCharacter(sheet("A fourth"))).then_refused("too-many")
    dealt().when(ADA, CreateCharacter(sheet("Too late"))).then_refused("already-dealt")


def test_each_player_alone_sees_three_draws_and_the_gravedigger_the_three_left_over():
    table = dealt()
    table.then(
        CharactersDealt((ADA, BRAM), 0, 3),
        CharactersDrawn(ADA, slips(table, A1, B1, G1)).shown_to(only(ADA)),
        CharactersDrawn(BRAM, slips(table, A2, A3, B2)).shown_to(only(BRAM)),
        CharactersDiscarded(slips(table, B3, G2, G3)).shown_to(GMS),
        asks(table, "keeping"),
    )
    assert [len(table.view(seat).pile.drawn) for seat in (ADA, KEEPER, WATCHER)] == [3, 0, 0]
    assert [len(table.view(seat).pile.discards) for seat in (ADA, KEEPER, WATCHER)] == [0, 3, 0]


def test_the_pile_is_dealt_again_if_someone_draws_only_their_own():
    table = written().chance_gives(G1, G2, G3, B1, B2, B3).chance_gives(B1, B2, B3, A1, A2, A3)
    table.play(KEEPER, DealCharacters(table.prompt))
    assert table.events(CharactersDealt) == [CharactersDealt((ADA, BRAM), 1, 3)]
    assert table.game.draws == {ADA: (B1, B2, B3), BRAM: (A1, A2, A3)}


def test_with_four_players_one_hand_in_455_has_nothing_to_keep():
    table = table_of(4)
    for seat in table.seats:
        table.play(seat, Pass(table.prompt))
    hands = list(combinations(table.game.slips, 3))
    assert Fraction(sum(not keepable(table.game, "player0", hand) for hand in hands), len(hands)) == Fraction(1, 455)


def test_a_player_keeps_a_draw_that_someone_else_wrote_and_the_rest_are_discarded():
    table = dealt()
    assert options_of(table, ADA, KeepCharacter, "character") == [B1, G1]
    table.when(ADA, KeepCharacter(table.prompt, A1)).then_refused("own-character")
    table.when(ADA, KeepCharacter(table.prompt, B2)).then_refused("unknown-character")
    table.when(ADA, Pass(table.prompt)).then_refused("must-answer")
    table.when(ADA, KeepCharacter(table.prompt, B1, "bishop")).then(
        CharacterKept(ADA, table.game.slips[B1], "bishop", 2), CharactersDiscarded(slips(table, A1, G1)).shown_to(GMS)
    )


def test_turn_order_is_seat_order_whoever_keeps_first():
    table = dealt()
    table.play(BRAM, KeepCharacter(table.prompt, A2)).play(ADA, KeepCharacter(table.prompt, B1))
    assert [character.seat for character in table.view(WATCHER).characters] == [ADA, BRAM]


@pytest.mark.parametrize("square", ["h8", "a1", "i1", "c3"])
def test_a_grave_is_not_on_the_altar_a_veve_a_gate_or_another_character(square):
    table = kept()
    table.play(BRAM, PlaceGrave(table.prompt, "c3"))
    assert len(options_of(table, ADA, PlaceGrave)) == 256 - 4 - 4 - 8 - 1
    table.when(ADA, PlaceGrave(table.prompt, square)).then_refused("illegal-square")


def test_the_last_grave_brings_midnight():
    table = kept()
    table.play(BRAM, PlaceGrave(table.prompt, "a2")).when(ADA, PlaceGrave(table.prompt, "g7")).then(
        GravePlaced(B1, "g7"),
        GraveyardLaid(("b1", "o16", "o1", "a15"), 1, 2, 8),
        HourBegan(1, 0, lapsed=()),
        VoteOpened(False),
        asks(table, "raising"),
    )


@pytest.mark.parametrize("players", range(2, 9))
def test_dice_horses_and_souls_follow_the_number_of_players(players):
    game = as_offered(table_of(players), until="voting").view(None)
    assert [character.dice.active for character in game.characters] == [1] * players
    assert (game.gravedigger.active, game.communal) == (players, 2 * players + 4)
    assert game.pile.discard_count == 2 * players + 3
    herds = Counter(veve for horse in game.board.horses for veve in VEVES if distance(horse, veve) <= 2)
    assert herds.total() == 2 * players
    assert max(herds.values()) - min(herds[veve] for veve in VEVES) <= 1
    at_each_edge = [sum(soul.square in edge for soul in game.board.souls) for edge in EDGES]
    assert sum(at_each_edge) == players
    assert max(at_each_edge) - min(at_each_edge) <= 1


def test_at_midnight_no_edge_gets_a_second_soul_while_another_has_none():
    table = kept()
    table.play(BRAM, PlaceGrave(table.prompt, "a2")).play(ADA, PlaceGrave(table.prompt, "g7"))
    first = table.prompt
    table.play(KEEPER, RaiseSoul(first, "h1")).when(KEEPER, RaiseSoul(first, "a8")).then_refused("stale")
    table.when(KEEPER, RaiseSoul(table.prompt, "i1"))
    table.then_refused("illegal-square", "This soul must come in at h16, i16, a8, a9, p8 or p9.")
    assert waiting(table.play(KEEPER, RaiseSoul(table.prompt, "a8"))) == ("voting", (ADA, BRAM))


def test_a_character_with_the_name_of_one_that_everyone_knows_gets_a_number():
    table = table_of(2)
    for seat in table.seats:
        for name in ("Marie", "marie", "Marie "):
            table.play(seat, CreateCharacter(sheet(name)))
    as_offered(table, until="placing")
    (kept,) = table.events(CharacterKept)
    assert (kept.number, table.names[kept.character.id]) == (2, f"{kept.character.sheet.name} 2")
    assert sorted(each.number or 1 for each in table.view(KEEPER).characters) == [1, 2]
