"""Times deciding and folding on the games in `tests/release`: python -m benchmarks.domain_timer release|today SYSTEM

It runs once with the release's source on its path and once with today's, and talks in lines of JSON. First it says
which entries it can decide. Then each line that it reads is a list of some, and it answers with their CPU seconds.
"""

# The release's modules are not today's, so they have no place in the import order.

import gc
import sys
from collections.abc import Callable, Iterator
from time import process_time
from typing import Any

import msgspec

import tablelog_domain
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.systems import SYSTEMS
from tests.release import recordings

if sys.argv[1] == "release":
    from tablelog_domain.kernel.history import Replay
    from tablelog_domain.kernel.history import step as apply_entry
    from tablelog_domain.kernel.play import Moment as EntryInputs
    from tablelog_domain.kernel.play import due, submit, tick
    from tablelog_domain.kernel.vocabulary import vocabulary_of
else:
    from tablelog_domain.kernel.engine.folding import Replay, apply_entry
    from tablelog_domain.kernel.engine.submitting import EntryInputs, due, submit, tick
    from tablelog_domain.kernel.engine.vocabulary import vocabulary_of

Calls = list[tuple[Callable[..., Any], tuple[Any, ...]]]


class Log(list):
    def entries(self, after: int, upto: int) -> list[Any]:
        return self[after:upto]


def work_of(system: str) -> Iterator[tuple[str, Calls]]:
    """For each game or clock entry: deciding it, folding what that writes, and folding what the release stored."""
    ruleset = SYSTEMS[system]
    vocabulary = vocabulary_of(ruleset)
    for game in recordings.load(system).games:
        log = Log(vocabulary.read_entry(kept.text) for kept in game.entries)
        replay = Replay(ruleset, log)
        states = [replay.take(entry) for entry in log]
        for before, stored, kept in zip(states, log[1:], game.entries[1:], strict=False):
            inputs = EntryInputs(stored.time, kept.seed, stored.salt, kept.entropy)
            if stored.kind == "game":
                command = msgspec.json.decode(stored.command, type=vocabulary.command_type)
                decide, arguments = submit, (ruleset, before, stored.seat, command, inputs)
            elif stored.kind == "clock" and (when := due(ruleset, before)) and when <= stored.time:
                decide, arguments = tick, (ruleset, before, inputs)
            else:
                continue
            try:
                written = vocabulary.read_entry(decide(*arguments).text)
            except Refusal:
                continue  # A rule has been corrected. Neither side is then timed on this entry.
            calls = [(decide, arguments), (apply_entry, (before, written)), (apply_entry, (before, stored))]
            yield f"{game.name}:{stored.version}", calls


def cpu_seconds(calls: Calls) -> float:
    began = process_time()
    for function, arguments in calls:
        function(*arguments)
    return process_time() - began


def say(value: object) -> None:
    print(msgspec.json.encode(value).decode(), flush=True)


if __name__ == "__main__":
    work = dict(work_of(sys.argv[2]))
    gc.freeze()
    say({"source": tablelog_domain.__file__, "entries": list(work)})
    for line in sys.stdin:
        batch = [work[entry] for entry in msgspec.json.decode(line)]
        say([cpu_seconds(calls) for calls in zip(*batch, strict=True)])
