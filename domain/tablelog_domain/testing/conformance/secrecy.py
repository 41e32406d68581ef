"""A seat's view, actions, sentences and refusals follow from the events that it was shown, and nothing else.

Each seat gets a second campaign, folded from a log with every other event cut out. If the two never differ for that
seat, no change to what it may not know could make them.
"""

from functools import cache
from random import Random

from msgspec.structs import replace

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.filtering import is_shown, show_entry, show_view, visible_seat
from tablelog_domain.kernel.engine.folding import Replay
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import viewer_of
from tablelog_domain.kernel.table.context import TableCommand
from tests.conformance.trials import at_rest, plausible, present


class Share:
    """One seat's share of a log."""

    def __init__(self, game, seat, viewer=None):
        self.viewer = viewer or viewer_of(game.states[-1].table.seats[seat])
        self.log = [self._cut(entry) for entry in game.table.log]
        replay = Replay(game.ruleset, self)
        self.states = []
        for entry in self.log:
            try:
                self.states.append(replay.take(entry))
            except Exception as crash:
                crash.add_note(f"{self.viewer} cannot fold its share of version {entry.version}: {entry.events}")
                raise

    def _cut(self, entry):
        seen = [event for event in entry.events if is_shown(event, self.viewer)]
        seat = entry.seat if entry.seat == self.viewer.seat else visible_seat(entry, self.viewer)
        return replace(entry, events=tuple(seen), seat=seat)

    def entries(self, after, upto):
        return self.log[after:upto]


@cache
def shares_of(game):
    return {seat: Share(game, seat) for seat in game.states[-1].table.seats}


def test_a_view_at_every_version_follows_from_what_the_seat_was_shown(ruleset, games):
    for game in games:
        for share in shares_of(game).values():
            for whole, part in zip(game.states, share.states, strict=True):
                assert show_view(ruleset, "", whole, share.viewer) == show_view(ruleset, "", part, share.viewer)


def test_a_sentence_names_only_what_the_seat_was_told_of(games):
    for game in games:
        for share in shares_of(game).values():
            for entry, whole, part in zip(game.table.log, game.states, share.states, strict=True):
                assert show_entry(entry, share.viewer, whole) == show_entry(entry, share.viewer, part)
                later = show_entry(entry, share.viewer, game.states[-1])
                assert later == show_entry(entry, share.viewer, share.states[-1])


def test_actions_follow_from_what_the_seat_was_shown(ruleset, games):
    for game in games:
        for whole in game.sample(50):
            for seat in present(whole):
                part = shares_of(game)[seat].states[whole.version - 1]
                assert submitting.actions(ruleset, whole, seat) == submitting.actions(ruleset, part, seat), (
                    seat,
                    whole.version,
                )


def test_refusals_follow_from_what_the_seat_was_shown(ruleset, games):
    def verdict(state, seat, command):
        try:
            submitting.situation(ruleset, state, state.table.seats[seat]).admit(command)
        except Refusal as refusal:
            return refusal.code, refusal.detail, refusal.errors
        return None

    random = Random(5)
    for game in games:
        for whole in at_rest(game, 25):
            commands = [c for c in plausible(game, whole, random) if not isinstance(c, TableCommand)]
            for seat in present(whole):
                part = shares_of(game)[seat].states[whole.version - 1]
                for command in commands:
                    assert verdict(whole, seat, command) == verdict(part, seat, command), (seat, command)
