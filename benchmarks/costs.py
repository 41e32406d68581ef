"""What the domain's own work takes, with no server around it: the floor under a row's figure."""

from collections.abc import Callable, Sequence
from time import perf_counter

import msgspec

from benchmarks.figures import number
from benchmarks.recording import Recording, new_table
from tablelog_domain.kernel.engine.filtering import show_entry
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of


def of_a_command(games: Sequence[Recording]) -> str:
    """The tables take turns, as they do on the server."""
    tables = [new_table(game.system, game.creation) for game in games]
    read = msgspec.json.Decoder(vocabulary_of(tables[0].ruleset).command_type).decode
    deciding = showing = commands = 0
    for index in range(max(len(game.moves) for game in games)):
        for table, game in zip(tables, games, strict=True):
            for seat, body in game.moves[index : index + 1]:
                began = perf_counter()
                entry = table.send(seat, read(body))
                decided = perf_counter()
                show_entry(entry, table.viewer(seat), table.state), table.view(seat)
                deciding, showing = deciding + decided - began, showing + perf_counter() - decided
                commands += 1
    return f"alone, deciding takes {number(deciding / commands * 1e6)} and the view {number(showing / commands * 1e6)}"


def microseconds(work: Callable[[], object], count: int) -> float:
    """For each of `count` items, in the fastest of three runs."""
    seconds = []
    for _ in range(3):
        began = perf_counter()
        work()
        seconds.append(perf_counter() - began)
    return min(seconds) / count * 1e6
