"""Seeded games that bots play in memory. The same seed and commands give the same game over HTTP."""

import functools
import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

import msgspec

import tablelog_domain
from benchmarks.figures import BenchmarkError, progress
from tablelog_domain.kernel.commands import Action
from tablelog_domain.kernel.common import RetireCharacter
from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.simulation.bots import PLAY_ONLY, Bots, fill
from tablelog_domain.simulation.memory import MemoryCampaign
from tablelog_domain.systems import SYSTEMS
from tablelog_domain.testing.profile import profile_of

CACHE = Path(tempfile.gettempdir()) / f"tablelog-benchmarks-{os.getuid()}"
PLAYERS = {"in-nomine": 39}
USUAL_PLAYERS = 4
# A running clock would make the game depend on how fast it is sent.
OPTIONS = {"in-nomine": {"clock": "manual"}}
SNAPSHOT_EVERY = 100
"""As docs/architecture.md gives it."""
Move = tuple[str, bytes]
"""A seat, and the JSON that it sends."""


class Recording(msgspec.Struct, frozen=True):
    system: str
    seed: str
    creation: bytes
    moves: list[Move]
    texts: list[bytes]
    """The log that they write: one entry for the creation, and one for each move."""
    stamp: str


@functools.cache
def stamp() -> str:
    """A digest of the domain's source."""
    sources = sorted(Path(tablelog_domain.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]


def recorded(system: str, seed: str, moves: int, cache: Path, cast: int | None = None) -> Recording:
    """A game of that many moves, or fewer if it ends. With `cast`, the GM retires characters beyond that number.

    Bots are slow, so their moves are kept for as long as the rules accept them.
    """
    players = PLAYERS.get(system, USUAL_PLAYERS)
    seats = [{"name": "Keeper", "role": "gm"}, *({"name": f"Player {n + 1}", "role": "player"} for n in range(players))]
    # With `consent` at gm, a GM's undo is one command.
    request = {"name": "Benchmark", "seats": seats, "options": OPTIONS.get(system, {}), "consent": "gm", "seed": seed}
    creation = msgspec.json.encode(request)
    weights = {**PLAY_ONLY, "narrate": 0.1, **profile_of(SYSTEMS[system]).weights}
    recipe = hashlib.sha256(msgspec.json.encode((creation, weights, moves, cast))).hexdigest()[:12]
    path = cache / f"{system}-{seed}-{recipe}.msgpack"

    kept = msgspec.msgpack.decode(path.read_bytes(), type=Recording) if path.exists() else None
    if kept and kept.stamp == stamp():
        return kept
    if kept and (table := _still_legal(kept)):
        played = kept.moves
    else:
        progress(f"Recording {moves:,} moves of {system}")
        played = _play(new_table(system, creation), Random(seed), weights, moves, cast)
        table = replayed(system, creation, played)
    if not played or table.state.version != len(played) + 1:
        raise BenchmarkError(f"{len(played)} moves of {system} wrote {table.state.version - 1} entries.")
    recording = Recording(system, seed, creation, played, table.texts, stamp())
    cache.mkdir(mode=0o700, exist_ok=True)
    unfinished = path.with_suffix(f".{os.getpid()}")
    unfinished.write_bytes(msgspec.msgpack.encode(recording))
    unfinished.replace(path)
    return recording


def new_table(system: str, creation: bytes) -> MemoryCampaign:
    ruleset = SYSTEMS[system]
    return MemoryCampaign(ruleset, msgspec.json.decode(creation, type=vocabulary_of(ruleset).creation_type))


def replayed(system: str, creation: bytes, moves: list[Move]) -> MemoryCampaign:
    table = new_table(system, creation)
    read = msgspec.json.Decoder(vocabulary_of(table.ruleset).command_type).decode
    for seat, body in moves:
        table.wait(7.123456)  # Stored times then have as many digits as a server's.
        table.send(seat, read(body))
    return table


def _still_legal(kept: Recording) -> MemoryCampaign | None:
    try:
        return replayed(kept.system, kept.creation, kept.moves)
    except (Refusal, msgspec.ValidationError):
        return None


def still_accepted(game: Recording) -> Recording:
    """The game up to the first move that today's rules refuse, with the log that they write."""
    table = new_table(game.system, game.creation)
    read = msgspec.json.Decoder(vocabulary_of(table.ruleset).command_type).decode
    accepted = []
    with suppress(Refusal):
        for seat, body in game.moves:
            table.send(seat, read(body))
            accepted.append((seat, body))
    return Recording(game.system, game.seed, game.creation, accepted, table.texts, stamp())


def _retirement(table: MemoryCampaign, cast: int) -> tuple[str, Action] | None:
    gm = next(iter(table.state.table.seats.values()))
    retiring = [kind for kind in table.ruleset.commands if issubclass(kind, RetireCharacter)]
    for action in submitting.situation(table.ruleset, table.state, gm).actions(retiring):
        if len(action.inputs["/character"].options) > cast:
            return gm.id, action
    return None


def _play(table: MemoryCampaign, random: Random, weights: dict[str, float], most: int, cast: int | None) -> list[Move]:
    bots, moves = Bots(table, random, weights), []
    while len(moves) < most and not table.ruleset.ended(table.state.branch.game):
        crowded = cast and _retirement(table, cast)
        if not (chosen := crowded or bots.choose()):
            break
        seat, command = chosen[0], fill(chosen[1], random)
        bots.send(seat, command)
        moves.append((seat, msgspec.json.encode(command)))
    return moves
