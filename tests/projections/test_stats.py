from collections import Counter

from tablelog_domain.games.cthulu.data.samples import SAMPLES
from tablelog_domain.games.cthulu.rules.creation.characters import CreateCharacter
from tablelog_domain.games.cthulu.rules.sessions import StartSession
from tablelog_domain.kernel.table.rewinds import Undo
from tablelog_domain.kernel.table.rolls import RollDice
from tablelog_service.history.queries import stats
from tests.support.tables import ADA, BRAM, KEEPER, data, new_campaign, runner


def totals(table, viewer):
    seats = stats(runner(table, viewer)).seats
    return {(seat.name, tally.name): (tally.total, tally.undone) for seat in seats for tally in seat.tallies}


def test_each_face_is_counted_beside_its_odds():
    table = new_campaign()
    faces = Counter(die.faces[0] for die in data(table.send(ADA, RollDice("60d6")))[0].rolled)
    (tally,) = stats(runner(table, BRAM)).seats[1].tallies
    assert (tally.name, tally.total, tally.out_of) == ("d6", 60, 6)
    assert [(o.outcome, o.count, o.ways) for o in tally.outcomes] == [(str(n), faces[n], 1) for n in range(1, 7)]


def test_only_what_the_viewer_saw_counts_and_undone_draws_still_do():
    table = new_campaign("gm")
    table.send(ADA, CreateCharacter(SAMPLES[0]))
    table.send(KEEPER, StartSession())
    table.send(KEEPER, Undo())
    table.send(ADA, RollDice("4dF", "blind"))
    assert totals(table, BRAM) == {}
    assert totals(table, ADA) == {("Ada", "card rank"): (3, 3)}
    assert totals(table, KEEPER) == {("Keeper", "card rank"): (4, 4), ("Ada", "dF"): (4, 0)}
