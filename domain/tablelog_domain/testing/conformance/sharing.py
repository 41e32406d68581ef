"""Shares and retractions give nothing away, in a game that is full of talk."""

from functools import cache
from random import Random

import msgspec
from msgspec.structs import replace

from tablelog_domain.kernel.engine import spans, submitting
from tablelog_domain.kernel.engine.filtering import is_shown, show_entry, show_view
from tablelog_domain.kernel.engine.folding import Log
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import EVERYONE, PUBLIC, seated
from tablelog_domain.kernel.table.chat import Say
from tablelog_domain.kernel.table.retracting import Retract
from tablelog_domain.kernel.table.words import RETRACTED, Words, is_whisper
from tablelog_domain.simulation.bots import new_table
from tablelog_domain.testing.assertions import assert_none, assert_same
from tablelog_domain.testing.playthroughs import UNPACED, Playthrough, State, Subject
from tablelog_domain.testing.shares import keeping, shares_of
from tablelog_domain.testing.trials import (
    attempt,
    present,
    said,
)

TALKATIVE = UNPACED | {"say": 60, "narrate": 2, "retract": 25}


@cache
def _talkative_game(subject: Subject) -> Playthrough:
    table = new_table(subject.ruleset, max(subject.table_sizes[0], 2), f"{subject.salt}talk")
    gm, player = seated(table.state.table.seats, "gm", "player")[:2]
    for to in (None, (gm,)):
        table.send(player, Retract(table.send(player, Say("555-0100", to)).version))
    random = Random(f"{subject.ruleset.id}{subject.salt}:talk")
    return Playthrough("talkative", table).play(random, subject.profile, 120, TALKATIVE)


def check_retracted_words(subject: Subject) -> None:
    """Nobody is shown words that were taken back."""
    game = _talkative_game(subject)
    state = game.table.state
    retracted = [entry for entry in game.table.log if spans.holds(state.table.retracted, entry.version)]
    assert {is_whisper(entry.events[0]) for entry in retracted} == {True, False}, "A retraction was lost"
    for entry in retracted:
        words, what = entry.events[0].data, f"{game.at(game.states[entry.version - 1])}, retracted words"
        assert isinstance(words, Words), f"{what} are no words"
        for viewer in (PUBLIC, *map(game.table.viewer, (None, *state.table.seats))):
            shown = show_entry(entry, viewer, state)
            assert words.text.encode() not in msgspec.json.encode(shown), f"{what} are shown"
            for event in shown.events:
                assert event.retracted == isinstance(event.data, Words), f"{what} are marked wrongly"
                assert not isinstance(event.data, Words) or event.data.text == RETRACTED, f"{what} have no stand-in"


def check_offers_to_retract(subject: Subject) -> None:
    """Entries, and the offers to retract them, follow from what the seat was shown."""
    game = _talkative_game(subject)
    for seat, share in shares_of(game).items():
        for entry, whole in zip(game.table.log, game.states, strict=True):
            shown, due = (show_entry(entry, share.viewer, log.states[-1]) for log in (game, share))
            assert_same(shown, due, f"{game.at(whole, seat)}, the entry tells what no shown event did")
        for whole in game.sample(15):
            if seat in present(whole):
                offered, allowed = (submitting.actions(game.ruleset, each, seat) for each in (whole, share.like(whole)))
                assert_same(offered, allowed, f"{game.at(whole, seat)}, the actions tell what no shown event did")


def check_retracting(subject: Subject) -> None:
    """What comes of a retraction follows from what the seat was shown."""
    game = _talkative_game(subject)

    def outcome(state: State, seat: str, version: int, log: Log) -> object:
        result = attempt(game, state, seat, Retract(version), log)
        return said(result) if isinstance(result, Refusal) else result.entry.events

    whole = game.states[-1]
    for seat in present(whole):
        share = shares_of(game)[seat]
        for version in range(1, whole.version + 2):
            given, due = outcome(whole, seat, version, game.table), outcome(share.states[-1], seat, version, share)
            assert_same(given, due, f"{game.at(whole, seat)}, retracting version {version} tells a secret")


def check_no_whispers(subject: Subject) -> None:
    """A share without whispers is shown a game in which nobody whispered."""
    game = _talkative_game(subject)
    quiet = keeping(game, lambda event: not is_whisper(event))
    for seat in seated(game.table.state.table.seats, "gm", "player"):
        viewer = game.table.viewer(seat)
        for entry, cut, state in zip(game.table.log, quiet.log, game.states, strict=True):
            shown = show_entry(entry, replace(viewer, whispers=False), game.states[-1])
            assert_same(shown, show_entry(cut, viewer, quiet.states[-1]), f"{game.at(state, seat)}, a whisper shows")


def check_the_public(subject: Subject) -> None:
    """The public is shown what a spectator is, and that follows from the public events."""
    ruleset = subject.ruleset
    for game in subject.games:
        public = keeping(game, lambda event: event.audience == EVERYONE)
        events = (event for entry in game.table.log for event in entry.events)
        assert_none((e for e in events if is_shown(e, PUBLIC) != (e.audience == EVERYONE)), "Wrongly shown or hidden")
        for whole in game.sample(40):
            view, due = (show_view(ruleset, "", state, PUBLIC) for state in (whole, public.like(whole)))
            assert_same(view, due, f"{game.at(whole)}, the public's view tells what no public event did")
            for spectator in seated(whole.table.seats, "spectator"):
                theirs = replace(show_view(ruleset, "", whole, game.table.viewer(spectator)), you=None)
                assert_same(theirs, view, f"{game.at(whole, spectator)}, the view is not the public's")
