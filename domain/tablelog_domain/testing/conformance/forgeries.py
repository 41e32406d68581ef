"""Anyone can compute an archive's hashes. A forged number may break its own game, but must not stall the server."""

import json
import sys
from contextlib import contextmanager, suppress

from tablelog_domain.kernel.engine import folding, submitting
from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.seats import OWNER, seated
from tablelog_domain.kernel.table.context import EntryInputs

HUGE = 2**53 - 1
MOST_LINES = 3_000_000
"""Of Python, for one trial. The largest honest one runs a small part of that."""


class Endless(BaseException):
    pass


@contextmanager
def counting_lines():
    left, before = MOST_LINES, sys.gettrace()

    def count(*_):
        nonlocal left
        if (left := left - 1) < 0:
            raise Endless
        return count

    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(before)


@contextmanager
def any_failure_but_size():
    try:
        yield
    except MemoryError:
        raise Endless from None
    except Exception:
        return


def integers(value, path):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        further = (*path, key) if isinstance(key, str) else path
        yield from [(value, key, further)] if type(inner) is int else integers(inner, further)


def take_in(ruleset, before, text):
    entry = vocabulary_of(ruleset).read_entry(text)
    state = folding.apply_entry(before, entry)
    for event in entry.events:
        event.data.describe(state.names), list(event.data.samples())
    show_view(ruleset, "", state, OWNER)
    for seat in seated(state.table.seats, "gm", "player")[:3]:
        for action in submitting.actions(ruleset, state, seat):
            if action.kind == "awaited":
                with any_failure_but_size():
                    submitting.submit(
                        ruleset, state, seat, action.command, EntryInputs(state.time, bytes(32), "", bytes(32))
                    )


def test_no_integer_in_an_event_can_be_made_to_cost_endless_time_or_memory(ruleset, games):
    tried, endless = set(), set()
    for game in games:
        for before, text in zip(game.states, game.table.texts[1:], strict=False):
            entry = json.loads(text)
            for event in entry["events"]:
                for holder, key, path in integers(event["data"], (event["data"]["type"],)):
                    if path not in tried:
                        tried.add(path)
                        endless.add(path)
                        honest, holder[key] = holder[key], HUGE
                        with suppress(Endless):
                            with any_failure_but_size(), counting_lines():
                                take_in(ruleset, before, json.dumps(entry))
                            endless.remove(path)
                        holder[key] = honest
    assert ("dice-rolled", "rolled", "sides") in tried
    assert endless == set()
