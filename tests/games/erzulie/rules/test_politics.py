import pytest

from tablelog_domain.games.erzulie.model.state import FavourTally, Vote
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.politics import (
    CastVote,
    Promotion,
    RanksAssigned,
    VoteCast,
    VotesCounted,
    VoteSealed,
    most_hounsis,
)
from tablelog_domain.games.erzulie.rules.traversing.rounds import RoundStarted
from tablelog_domain.kernel.engine.skipping import SkipSeat
from tablelog_domain.kernel.seats import only
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER, WATCHER
from tests.games.erzulie.givens import ANAIS, BASILE, CORA, as_offered, asks, table_of, voting, waiting


def vote(table, ada, bram, cleo):
    return table.play(ADA, CastVote("p", ada)).play(BRAM, CastVote("p", bram)).play(CLEO, CastVote("p", cleo))


def test_a_vote_is_sealed_even_from_the_gravedigger():
    table = voting().when(ADA, CastVote("p", CORA))
    table.then(VoteCast(ANAIS, None), VoteSealed(ANAIS, CORA).shown_to(only(ADA)))
    assert [table.view(seat).ballot.votes for seat in (ADA, CLEO, KEEPER, WATCHER)] == [[Vote(ANAIS, CORA)], [], [], []]
    table.when(ADA, CastVote("p", BASILE)).then_refused("not-awaited")


def test_favour_must_be_given_and_to_someone_else():
    voting().when(ADA, CastVote("p", ANAIS)).then_refused("bad-target")
    voting().when(ADA, Pass("p")).then_refused("must-answer")


def test_an_absent_players_favour_goes_by_lot():
    table = voting().chance_gives(CORA).play(KEEPER, SkipSeat("p", ADA))
    assert table.happened[2] == VoteSealed(ANAIS, CORA).shown_to(only(ADA))


def test_a_woman_leads_as_queen_with_a_success_for_each_token_the_chip_included():
    table = vote(voting().chance_gives(ANAIS), CORA, ANAIS, ANAIS)
    tallies = (FavourTally(ANAIS, 3), FavourTally(BASILE, 0), FavourTally(CORA, 1))
    assert table.events()[2:] == [
        VotesCounted((Vote(ANAIS, CORA), Vote(BASILE, ANAIS), Vote(CORA, ANAIS)), ANAIS, tallies),
        RanksAssigned(Promotion(ANAIS, "queen", 3), (Promotion(CORA, "queens-bishop"),), demoted=()),
        RoundStarted(1, (ANAIS, BASILE, CORA)),
        asks(table, "moving"),
    ]
    assert [character.favour for character in table.view(ADA).characters] == [3, 0, 1]


def test_a_tie_goes_by_lot_and_last_hours_ranks_are_gone():
    table = voting(ranks={CORA: "queen"}).chance_gives(ANAIS, BASILE)
    vote(table, BASILE, ANAIS, BASILE)
    assert table.events(RanksAssigned) == [
        RanksAssigned(Promotion(BASILE, "king", by_lot=True), (Promotion(ANAIS, "kings-rook"),), demoted=(CORA,))
    ]
    assert [character.piece for character in table.view(ADA).characters] == ["rook", "king", "pawn"]


def test_open_voting_goes_in_turn_from_the_gravediggers_right():
    table = voting(openly=True)
    table.when(ADA, CastVote("p", CORA)).then_refused("not-awaited")
    table.when(CLEO, CastVote("p", ANAIS)).then(VoteCast(CORA, ANAIS), asks(table, "voting"))
    assert waiting(table) == ("voting", (BRAM,))
    assert table.view(WATCHER).ballot.votes == [Vote(CORA, ANAIS)]


def test_the_most_hounsis_for_each_number_of_players():
    assert [most_hounsis(players) for players in range(2, 9)] == [1, 1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    ("targets", "hounsis"), [((1, 0, 0, 0, 0, 0, 0), 1), ((1, 0, 0, 0, 0, 0, 2), 2), ((1, 0, 0, 0, 2, 3, 4), 3)]
)
def test_a_further_hounsis_needs_at_least_one_token(targets, hounsis):
    table = as_offered(table_of(7), until="voting")
    cast = list(table.game.characters)
    table.chance_gives(cast[0])
    for number, target in enumerate(targets):
        table.play(f"player{number}", CastVote(table.prompt, cast[target]))
    (ranks,) = table.events(RanksAssigned)
    assert (ranks.houngan.character, len(ranks.hounsis)) == (cast[0], hounsis)
