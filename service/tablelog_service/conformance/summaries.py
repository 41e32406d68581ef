"""What the directory and the webhooks say of a seat is what that seat's own view says."""

from itertools import pairwise
from typing import Any

from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import viewer_of
from tablelog_domain.testing.assertions import assert_same, require_some
from tablelog_domain.testing.playthroughs import State, Subject
from tablelog_service.hosting.summaries import standing_of, summarise


def _questions(ruleset: Ruleset[Any], state: State, seat: str) -> set[object]:
    table = show_view(ruleset, "memory", state, viewer_of(state.table.seats[seat])).table
    asked: set[object] = {(prompt.prompt, prompt.since) for prompt in table.waiting_on if seat in prompt.seats}
    return asked | ({"next"} if seat in table.next_seats else set())


def check_awaited(subject: Subject) -> None:
    """The directory lists a seat as awaited, and a webhook tells it, just when its own view says so."""
    ruleset, told = subject.ruleset, 0
    for game in subject.games:
        for before, after in pairwise(game.states):
            ends = ruleset.ended(after.branch.game) and not ruleset.ended(before.branch.game)
            # Every version around a secret prompt, and a sample of the others.
            steps = [step for state in (before, after) for step in state.branch.open_steps(ruleset)]
            if after.version % 16 and not ends and all(step.audience == "everyone" for step in steps):
                continue
            summary = summarise(standing_of(ruleset, before), standing_of(ruleset, after))
            assert summary.just_ended or not ends, f"{game.at(after)}, the ending is not announced"
            for seat in before.table.seats:
                now = _questions(ruleset, after, seat)
                is_new = bool(now - _questions(ruleset, before, seat)) and not after.table.seats[seat].removed
                found = {"listed": seat in summary.waiting, "told": seat in summary.awaited}
                assert_same(found, {"listed": bool(now), "told": is_new}, game.at(after, seat))
            told += len(summary.awaited)
    require_some(told, "no seat was ever told")
