"""Shares and retractions give nothing away, in a game that is full of talk."""

from functools import cache
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tablelog_domain.kernel.engine import spans, submitting
from tablelog_domain.kernel.engine.filtering import is_shown, show_entry, show_view
from tablelog_domain.kernel.engine.folding import Replay
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import EVERYONE, PUBLIC, seated
from tablelog_domain.kernel.table.chat import Say
from tablelog_domain.kernel.table.retracting import Retract
from tablelog_domain.kernel.table.words import RETRACTED, Words, is_whisper
from tablelog_domain.simulation.bots import new_table
from tests.conformance.playthroughs import SEED, UNPACED, Playthrough, profile_of
from tests.conformance.test_secrecy import shares_of
from tests.conformance.trials import attempt, present

TALKATIVE = UNPACED | {"say": 60, "narrate": 2, "retract": 25}


@cache
def talkative_game(ruleset):
    profile = profile_of(ruleset)
    table = new_table(ruleset, max(profile.players[0], 2), f"{SEED}talk")
    gm, player = seated(table.state.table.seats, "gm", "player")[:2]
    for to in (None, (gm,)):
        table.send(player, Retract(table.send(player, Say("555-0100", to)).version))
    return Playthrough(table, Random(f"{ruleset.id}{SEED}:talk"), profile, 120, TALKATIVE)


@pytest.fixture
def game(ruleset):
    return talkative_game(ruleset)


def test_nobody_is_shown_retracted_words(game):
    state = game.table.state
    retracted = [entry for entry in game.table.log if spans.holds(state.table.retracted, entry.version)]
    assert {is_whisper(entry.events[0]) for entry in retracted} == {True, False}
    for entry in retracted:
        for viewer in (PUBLIC, *map(game.table.viewer, (None, *state.table.seats))):
            shown = show_entry(entry, viewer, state)
            assert entry.events[0].data.text.encode() not in msgspec.json.encode(shown)
            assert all(event.data.text == RETRACTED for event in shown.events if event.retracted)
            assert [event.retracted for event in shown.events] == [isinstance(e.data, Words) for e in shown.events]


def test_entries_and_offers_to_retract_follow_from_what_the_seat_was_shown(ruleset, game):
    for seat, share in shares_of(game).items():
        for entry in game.table.log:
            whole, part = game.states[-1], share.states[-1]
            assert show_entry(entry, share.viewer, whole) == show_entry(entry, share.viewer, part)
        for whole in game.sample(15):
            if seat in present(whole):
                part = share.states[whole.version - 1]
                assert submitting.actions(ruleset, whole, seat) == submitting.actions(ruleset, part, seat)


def test_what_comes_of_a_retraction_follows_from_what_the_seat_was_shown(game):
    def outcome(state, seat, version, log):
        result = attempt(game, state, seat, Retract(version), log)
        return (result.code, result.detail) if isinstance(result, Refusal) else result.entry.events

    whole = game.states[-1]
    for seat in present(whole):
        share = shares_of(game)[seat]
        for version in range(1, whole.version + 2):
            assert outcome(whole, seat, version, game.table) == outcome(share.states[-1], seat, version, share)


class Cut:
    """A log with only some of its events."""

    def __init__(self, game, keeps):
        self.log = [replace(entry, events=tuple(filter(keeps, entry.events))) for entry in game.table.log]
        self.states = list(map(Replay(game.ruleset, self).take, self.log))

    def entries(self, after, upto):
        return self.log[after:upto]


def test_a_share_without_whispers_is_shown_a_game_in_which_nobody_whispered(ruleset, game):
    quiet = Cut(game, lambda event: not is_whisper(event))
    for seat in seated(game.table.state.table.seats, "gm", "player"):
        viewer = game.table.viewer(seat)
        for entry, cut in zip(game.table.log, quiet.log, strict=True):
            shown = show_entry(entry, replace(viewer, whispers=False), game.states[-1])
            assert shown == show_entry(cut, viewer, quiet.states[-1])


def test_the_public_is_shown_what_a_spectator_is_and_that_follows_from_public_events(ruleset, games):
    for game in games:
        public = Cut(game, lambda event: event.audience == EVERYONE)
        assert all(is_shown(e, PUBLIC) == (e.audience == EVERYONE) for entry in game.table.log for e in entry.events)
        for whole in game.sample(40):
            view = show_view(ruleset, "", whole, PUBLIC)
            assert view == show_view(ruleset, "", public.states[whole.version - 1], PUBLIC)
            for spectator in seated(whole.table.seats, "spectator"):
                assert view == replace(show_view(ruleset, "", whole, game.table.viewer(spectator)), you=None)
