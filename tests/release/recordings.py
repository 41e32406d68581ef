"""The format of the recorded games. It imports no Tablelog code, so the release can load it too."""

import lzma
from functools import cache
from pathlib import Path

import msgspec

FOLDER = Path(__file__).parent / "recorded"
OWNER = "owner"
"""The key of the owner's view, beside the seats' ids."""


class RecordedEntry(msgspec.Struct, omit_defaults=True):
    text: str
    """The entry as the release stored it, which includes its command, events, draws, time and salt."""
    seed: bytes
    """The dice's seed before this entry."""
    views: dict[str, str]
    """The digest of each seat's view after this entry, and of the owner's."""
    entropy: bytes = b""
    """The next seed. Only the table's own entries can need one."""


class RecordedGame(msgspec.Struct):
    name: str
    request: dict
    """The body that created the campaign."""
    entries: list[RecordedEntry]


class Recording(msgspec.Struct):
    event_types: list[str]
    """Every event type that the release had for this system, the table's included."""
    command_types: list[str]
    """Every command type that a seat could send."""
    view_shape: dict
    games: list[RecordedGame]


def recorded_systems():
    return sorted(path.name.removesuffix(".json.xz") for path in FOLDER.glob("*.json.xz"))


@cache
def load(system):
    return msgspec.json.decode(lzma.decompress((FOLDER / f"{system}.json.xz").read_bytes()), type=Recording)


def save(system, recording):
    (FOLDER / f"{system}.json.xz").write_bytes(lzma.compress(msgspec.json.encode(recording), preset=9))
