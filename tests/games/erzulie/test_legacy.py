"""A corrected rule changes what happens next, and never what a stored campaign was."""

import pytest
from msgspec.structs import replace

from tablelog_domain.games.erzulie import RULESET
from tablelog_domain.games.erzulie.model.state import FavourTally, Lapse, Vote
from tablelog_domain.games.erzulie.rules import hours
from tablelog_domain.games.erzulie.rules.hours import AnswerCall, CallHour, DawnBroke, HourBegan, HourTurned
from tablelog_domain.games.erzulie.rules.leaving import CharacterRetired
from tablelog_domain.games.erzulie.rules.politics import Promotion, RanksAssigned, VotesCounted
from tablelog_domain.games.erzulie.rules.sixes import SixUsed
from tablelog_domain.games.erzulie.rules.traversing.rounds import HorsesStirred
from tablelog_domain.games.erzulie.rules.vignettes.damage import ConditionGained
from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.engine.folding import Replay
from tablelog_domain.kernel.seats import OWNER
from tablelog_domain.profiles.erzulie import the_last_vote
from tablelog_domain.testing import ADA, BRAM
from tests.games.erzulie.givens import ANAIS, BASILE, CORA, dice, night, rolled
from tests.release import recordings
from tests.release.replaying import StoredGame, folding_failures


def let_favour_carry_over(monkeypatch):
    monkeypatch.setattr(hours, "unspent", lambda game: ())


def favour_after_the_hour():
    table = night(tracks=[*dice(ANAIS, 0, 1), (BASILE, "favour", 2)]).play(ADA, CallHour())
    return table.play(BRAM, AnswerCall(table.prompt)).game.characters[BASILE].favour


def loses_favour(game):
    began = (entry for entry in game.log if any(isinstance(each.data, HourBegan) for each in entry.events))
    return any(c.favour for entry in began for c in game.states[entry.version - 2].branch.game.characters.values())


def test_the_next_hour_follows_a_corrected_rule(monkeypatch):
    assert favour_after_the_hour() == 0
    let_favour_carry_over(monkeypatch)
    assert favour_after_the_hour() == 2


def test_a_campaign_stored_by_the_release_keeps_every_view(monkeypatch):
    let_favour_carry_over(monkeypatch)
    shortest_first = sorted(recordings.load("erzulie").games, key=lambda game: len(game.entries))
    game = next(filter(loses_favour, (StoredGame("erzulie", recorded) for recorded in shortest_first)))
    assert folding_failures([game]) == []


def test_a_campaign_played_today_keeps_every_view(monkeypatch):
    table = the_last_vote()

    def views():
        replay = Replay(RULESET, table)
        return [show_view(RULESET, "night", replay.take(entry), OWNER) for entry in table.log]

    assert any(getattr(event.data, "lapsed", None) for entry in table.log for event in entry.events)
    before = views()
    let_favour_carry_over(monkeypatch)
    assert views() == before


def hers(game):
    return game.characters[ANAIS]


VOTES = (Vote(ANAIS, CORA), Vote(BASILE, ANAIS))


@pytest.mark.parametrize(
    ("event", "outcome", "read", "as_released", "as_recorded"),
    [
        (HourBegan(2, 1), {"lapsed": (Lapse(ANAIS, 1, 0),)}, lambda game: hers(game).favour, 0, 2),
        (DawnBroke(), {"lapsed": ()}, lambda game: hers(game).bonus_successes, 0, 2),
        (HourTurned(1, False), {"recovering": (CORA,)}, lambda game: game.recovering, (ANAIS, BASILE, CORA), (CORA,)),
        (VotesCounted(VOTES, ANAIS), {"tallies": (FavourTally(ANAIS, 5),)}, lambda game: hers(game).favour, 2, 5),
        (RanksAssigned(Promotion(BASILE, "king"), ()), {"demoted": ()}, lambda game: hers(game).rank, "pawn", "queen"),
        (HorsesStirred(2), {"characters": (CORA,)}, lambda game: len(game.round.horse_steps), 3, 1),
        (ConditionGained(ANAIS, "out"), {"wounds": 5}, lambda game: hers(game).wounds, 4, 5),
        (ConditionGained(ANAIS, "out"), {"horse_left": False}, lambda game: game.horses, ("l14",), ()),
        (CharacterRetired(ANAIS, 0), {"horse_left": False}, lambda game: game.horses, ("l14",), ()),
    ],
)
def test_a_reducer_copies_a_recorded_outcome_and_otherwise_does_as_released(
    event, outcome, read, as_released, as_recorded
):
    tracks = [(ANAIS, "favour", 3), (ANAIS, "bonus-successes", 2)]
    game = night(players=3, ranks={ANAIS: "queen"}, riders=[ANAIS], tracks=tracks).game
    assert (read(event.apply(game)), read(replace(event, **outcome).apply(game))) == (as_released, as_recorded)


@pytest.mark.parametrize(
    ("boon", "recorded", "added"), [("extra-success", None, 1), ("draw-die", None, 0), ("extra-success", 2, 2)]
)
def test_a_six_adds_the_successes_that_it_records(boon, recorded, added):
    game = rolled(ada=(6,)).game
    assert SixUsed(ANAIS, boon, recorded).apply(game).scene.player.successes == game.scene.player.successes + added
