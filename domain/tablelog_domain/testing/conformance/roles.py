"""Seats change roles in mid-play, and bots play on. Nobody is stranded, and nobody learns what they were not shown."""

from functools import cache
from random import Random

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.filtering import show_entry, show_view
from tablelog_domain.kernel.engine.skipping import SkipSeat
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.seats import seated, viewer_of
from tablelog_domain.kernel.table.seating import AddSeat, ChangeRole
from tablelog_domain.kernel.turn import ROLE_NAMES
from tablelog_domain.kernel.values import minus
from tablelog_domain.simulation.bots import Bots, fill
from tablelog_domain.testing.assertions import assert_same, require_some
from tablelog_domain.testing.playthroughs import ABSENT, WEIGHTS, Playthrough, State, Subject
from tablelog_domain.testing.shares import Share
from tablelog_domain.testing.trials import accepted, assert_invariants, at_rest, can_go_on, offers_at, present

USUAL_SEQUELS = 4
MOST_SEQUELS = 25
MOVES = 36
CHANGE_EVERY = 6


class Sequel(Playthrough):
    """A playthrough up to some version, and then more play, in which roles keep changing."""

    def __init__(self, game: Playthrough, random: Random) -> None:
        self.start = random.randint(1, len(game.states))
        super().__init__(f"{game.name}, with new roles", game.table.back_at(game.states[self.start - 1]))
        bots = Bots(self.table, random, {**WEIGHTS, **ABSENT, "correction": 0.3, "skip-seat": 30})
        for move in range(MOVES):
            if move % CHANGE_EVERY == 0:
                self._change_a_role(random)
            if not self.ruleset.ended(self.table.state.branch.game) and (chosen := bots.choose()):
                self.send(bots, *chosen, fill(chosen[1], random))

    def _change_a_role(self, random: Random) -> None:
        """Most often that of a seat which play waits for."""
        state = self.table.state
        seats, prompts = state.table.seats, self.ruleset.open_prompts(state.branch.game, state.table.seats)
        free = [seat for seat in present(state) if (seat,) != seated(seats, "gm")]
        seat = random.choice(free + [seat for prompt in prompts for seat in prompt.seats if seat in free] * 4)
        self.table.send(None, ChangeRole(seat, random.choice(minus(ROLE_NAMES, seats[seat].role))))

    def sample(self, count: int) -> list[State]:
        return self.states[self.start :: max(1, MOVES // count)]


@cache
def _sequels_of(subject: Subject) -> list[Sequel]:
    """More than the usual few if play seldom waits for a player, as in a short game that is often over."""
    random, games, sequels = Random(f"roles{subject.salt}"), subject.games, list[Sequel]()
    for index in range(MOST_SEQUELS):
        if index >= USUAL_SEQUELS and not subject.thorough and any(map(_awaits_a_former_player, sequels)):
            break
        sequels.append(Sequel(games[-index % len(games)], random))
    return sequels


def _has_left(game: Playthrough, state: State, seat: str, prompt: Prompt) -> bool:
    """Whether an awaited seat is gone, or no longer has the role in which it was asked."""
    return submitting.situation(game.ruleset, state, state.table.seats[seat]).for_awaited(seat, prompt.id).seat.removed


def _awaits_a_former_player(game: Sequel) -> bool:
    return any(
        _has_left(game, state, seat, prompt) and not state.table.seats[seat].removed
        for state in at_rest(game, MOVES)
        for prompt in game.ruleset.open_prompts(state.branch.game, state.table.seats)
        for seat in prompt.seats
    )


def check_secrecy(subject: Subject) -> None:
    """In every role that it takes, a seat knows only what that role was shown."""
    ruleset = subject.ruleset
    for game in _sequels_of(subject):
        states = game.sample(12)
        viewers = {viewer_of(state.table.seats[seat]): seat for state in states for seat in present(state)}
        for viewer, seat in viewers.items():
            share = Share(game, viewer)
            for whole in game.states[: game.start : 20] + states:
                entry, part = game.table.log[whole.version - 1], share.like(whole)
                what = f"{game.at(whole, seat)}, a secret shows in"
                shown, due = (show_view(ruleset, "", known, viewer) for known in (whole, part))
                assert_same(shown, due, f"{what} the view")
                told, tellable = (show_entry(entry, viewer, log.states[-1]) for log in (game, share))
                assert_same(told, tellable, f"{what} the entry")
                if viewer in [viewer_of(whole.table.seats[each]) for each in present(whole)]:
                    offered, allowed = (submitting.actions(ruleset, known, seat) for known in (whole, part))
                    assert_same(offered, allowed, f"{what} the actions")


def check_offers(subject: Subject) -> None:
    """After a change of roles, every offered action is still accepted and breaks nothing."""
    for game in _sequels_of(subject):
        for state in at_rest(game, 6):
            for seat, actions in offers_at(game, state).items():
                for action in actions:
                    assert_invariants(game, accepted(game, state, seat, action.command).campaign, action.command)


def check_no_dead_end(subject: Subject) -> None:
    """After a change of roles, an awaited seat can answer or any GM can skip it, and play goes on."""
    ruleset = subject.ruleset
    for game in _sequels_of(subject):
        for state in at_rest(game, MOVES):
            seats, prompts = state.table.seats, ruleset.open_prompts(state.branch.game, state.table.seats)
            for prompt, seat in ((each, seat) for each in prompts for seat in each.seats):
                what = f"{game.at(state, seat)}, “{prompt.label}”"
                has_left = _has_left(game, state, seat, prompt)
                if not has_left:
                    kinds = {action.kind for action in submitting.actions(ruleset, state, seat)}
                    assert "awaited" in kinds, f"{what} has no answer"
                for gm in minus(seated(seats, "gm"), "" if has_left else seat):
                    after = accepted(game, state, gm, SkipSeat(prompt.id, seat)).campaign
                    assert after.branch.game != state.branch.game, f"{what} is still there after a skip"
            if not can_go_on(game, state):  # As at a table that was created with too few players.
                stuck = f"{game.at(state)}, the game has not ended, and no seat has a move"
                assert len(seated(seats, "player")) < ruleset.players.start, stuck
                assert can_go_on(game, accepted(game, state, None, AddSeat("Newcomer", "player")).campaign), stuck
    require_some(any(map(_awaits_a_former_player, _sequels_of(subject))), "no awaited player changed roles")
