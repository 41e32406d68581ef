"""What the directory and the webhooks say of a seat is what that seat's own view says."""

from itertools import pairwise

from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.seats import viewer_of
from tablelog_service.hosting.summaries import standing_of, summarise


def questions(ruleset, state, seat):
    table = show_view(ruleset, "memory", state, viewer_of(state.table.seats[seat])).table
    asked = {(prompt.prompt, prompt.since) for prompt in table.waiting_on if seat in prompt.seats}
    return asked | ({("next", None)} if seat in table.next_seats else set())


def test_a_seat_is_listed_and_notified_just_when_its_own_view_awaits_it(ruleset, games):
    told = 0
    for game in games:
        for before, after in pairwise(game.states):
            # Every version around a secret prompt, and a sample of the others.
            steps = [step for state in (before, after) for step in state.branch.open_steps(ruleset)]
            if after.version % 16 and all(step.audience == "everyone" for step in steps):
                continue
            summary = summarise(standing_of(ruleset, before), standing_of(ruleset, after))
            for seat in before.table.seats:
                now = questions(ruleset, after, seat)
                is_new = bool(now - questions(ruleset, before, seat)) and not after.table.seats[seat].removed
                assert (seat in summary.waiting, seat in summary.awaited) == (bool(now), is_new), after.version
            told += len(summary.awaited)
        for before, after in pairwise(game.states):
            if ruleset.ended(after.branch.game) and not ruleset.ended(before.branch.game):
                assert summarise(standing_of(ruleset, before), standing_of(ruleset, after)).just_ended
    assert told
