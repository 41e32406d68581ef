"""Seats change roles in mid-play, and bots play on. Nobody is stranded, and nobody learns what they were not shown."""

from copy import copy
from functools import cache
from random import Random

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.filtering import show_entry, show_view
from tablelog_domain.kernel.engine.folding import Replay
from tablelog_domain.kernel.engine.skipping import SkipSeat
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import seated, viewer_of
from tablelog_domain.kernel.story import Narrate
from tablelog_domain.kernel.table.seating import AddSeat, ChangeRole
from tablelog_domain.kernel.turn import ROLE_NAMES
from tablelog_domain.kernel.values import minus
from tablelog_domain.simulation.bots import Bots, fill
from tablelog_domain.simulation.memory import CHECKPOINT_EVERY
from tests.conformance.playthroughs import ABSENT, SEED, WEIGHTS, playthroughs_of
from tests.conformance.test_secrecy import Share
from tests.conformance.trials import at_rest, attempt, present

SEQUELS = 25 if SEED else 4
"""A hunt with a seed of its own goes further."""
MOVES = 36
CHANGE_EVERY = 6


class Sequel:
    """A playthrough up to some version, and then more play, in which roles keep changing."""

    def __init__(self, game, random):
        self.ruleset, self.table = game.ruleset, copy(game.table)
        table, self.start = self.table, random.randint(1, len(game.states))
        table.state, table.log, table.texts = game.states[self.start - 1], table.log[: self.start], []
        table._checkpoints, table.now = table._checkpoints[: self.start // CHECKPOINT_EVERY], table.state.time
        table.wait(0)
        bots = Bots(table, random, WEIGHTS | ABSENT | {"correction": 0.3, "skip-seat": 30})
        for move in range(MOVES):
            if move % CHANGE_EVERY == 0:
                self._change_a_role(random)
            if not self.ruleset.ended(table.state.branch.game) and (chosen := bots.choose()):
                bots.send(chosen[0], fill(chosen[1], random))
        replay = Replay(self.ruleset, table)
        self.states = [replay.take(entry) for entry in table.log]

    def _change_a_role(self, random):
        """Most often that of a seat which play waits for."""
        state = self.table.state
        seats, prompts = state.table.seats, self.ruleset.open_prompts(state.branch.game, state.table.seats)
        free = [seat for seat in present(state) if (seat,) != seated(seats, "gm")]
        seat = random.choice(free + [seat for prompt in prompts for seat in prompt.seats if seat in free] * 4)
        self.table.send(None, ChangeRole(seat, random.choice(minus(ROLE_NAMES, seats[seat].role))))

    def sample(self, count):
        return self.states[self.start :: max(1, MOVES // count)]


@cache
def sequels_of(ruleset):
    random, games = Random(f"roles{SEED}"), playthroughs_of(ruleset)
    return [Sequel(games[-index % len(games)], random) for index in range(SEQUELS)]


def test_in_every_role_that_it_takes_a_seat_knows_only_what_that_role_was_shown(ruleset):
    for game in sequels_of(ruleset):
        states = game.sample(12)
        for viewer in {viewer_of(state.table.seats[seat]) for state in states for seat in present(state)}:
            share = Share(game, viewer.seat, viewer)
            for whole in game.states[: game.start : 20] + states:
                entry, part = game.table.log[whole.version - 1], share.states[whole.version - 1]
                assert show_view(ruleset, "", whole, viewer) == show_view(ruleset, "", part, viewer)
                assert show_entry(entry, viewer, game.states[-1]) == show_entry(entry, viewer, share.states[-1])
                if viewer in [viewer_of(whole.table.seats[seat]) for seat in present(whole)]:
                    offered = [submitting.actions(ruleset, known, viewer.seat) for known in (whole, part)]
                    assert offered[0] == offered[1], (viewer, whole.version)


def test_every_offered_action_is_still_accepted_and_breaks_nothing(ruleset):
    for game in sequels_of(ruleset):
        for state in at_rest(game, 6):
            for seat in present(state):
                for action in submitting.actions(ruleset, state, seat):
                    outcome = attempt(game, state, seat, action.command)
                    assert not isinstance(outcome, Refusal), (action.label, seat, state.version)
                    assert not list(ruleset.faults(outcome.campaign.branch.game)), action.command


def can_go_on(ruleset, state):
    if ruleset.ended(state.branch.game) or ruleset.open_prompts(state.branch.game, state.table.seats):
        return True
    moves = (action for seat in present(state) for action in submitting.actions(ruleset, state, seat))
    return any(move.kind == "open" and not isinstance(move.command, Narrate) for move in moves)


def test_an_awaited_seat_can_answer_or_any_gm_can_skip_it_and_play_goes_on(ruleset):
    former_players = 0
    for game in sequels_of(ruleset):
        for state in at_rest(game, MOVES):
            seats, prompts = state.table.seats, ruleset.open_prompts(state.branch.game, state.table.seats)
            for prompt, seat in ((each, seat) for each in prompts for seat in each.seats):
                has_left = submitting.situation(ruleset, state, seats[seat]).for_awaited(seat, prompt.id).seat.removed
                former_players += has_left and not seats[seat].removed
                assert has_left or any(each.kind == "awaited" for each in submitting.actions(ruleset, state, seat))
                for gm in minus(seated(seats, "gm"), None if has_left else seat):
                    outcome = attempt(game, state, gm, SkipSeat(prompt.id, seat))
                    assert not isinstance(outcome, Refusal), (prompt, seat, state.version)
                    assert outcome.campaign.branch.game != state.branch.game, (prompt, seat, state.version)
            if not can_go_on(ruleset, state):  # As at a table that was created with too few players.
                assert len(seated(seats, "player")) < ruleset.players.start
                assert can_go_on(ruleset, attempt(game, state, None, AddSeat("Newcomer", "player")).campaign)
    assert former_players
