"""Anyone can compute an archive's hashes. A forged number may break its own game, but must not stall the server."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tablelog_domain.kernel.engine import folding, submitting
from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import OWNER, seated
from tablelog_domain.kernel.table.context import EntryInputs
from tablelog_domain.testing.assertions import assert_none, require_some
from tablelog_domain.testing.playthroughs import State, Subject

HUGE = 2**53 - 1
MOST_LINES = 3_000_000
"""Of Python, for one trial. The largest honest one runs a small part of that."""


class Endless(BaseException):
    pass


@contextmanager
def counting_lines() -> Iterator[None]:
    left, before = MOST_LINES, sys.gettrace()

    def count(*_: object) -> Any:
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
def any_failure_but_size() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise Endless from None
    except Exception:
        return


def integers(value: Any, path: tuple[str, ...]) -> Iterator[tuple[Any, Any, tuple[str, ...]]]:
    """Each with what holds it, its key there, and the names of the fields that lead to it."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        further = (*path, key) if isinstance(key, str) else path
        yield from [(value, key, further)] if type(inner) is int else integers(inner, further)


def take_in(ruleset: Ruleset[Any], before: State, text: str) -> None:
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


def check_huge_numbers(subject: Subject) -> None:
    """No number in a forged event can be made to cost endless time or memory."""
    tried, endless = set(), set()
    for game in subject.games:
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
                                take_in(subject.ruleset, before, json.dumps(entry))
                            endless.remove(path)
                        holder[key] = honest
    assert_none(sorted(map(".".join, endless)), f"Work never ends with {HUGE} in")
    require_some(("dice-rolled", "rolled", "sides") in tried, "the bots never rolled the table's dice")
