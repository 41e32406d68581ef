"""The stored form of one accepted command, and the hash that chains it to all before it."""

import hashlib
from datetime import datetime
from typing import Annotated, Generic, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.kernel.events import E_co, Event, EventWithAudience
from tablelog_domain.kernel.values import Value, Version

EntryKind = Literal["table", "game", "clock", "rewind"]
PLAY: tuple[EntryKind, ...] = ("game", "clock")
"""The kinds that change the game, and that a rewind can undo."""

# Sorted keys, no spaces and the shortest escapes: RFC 8785, for JSON with no floats and only ASCII keys.
canonical = msgspec.json.Encoder(order="sorted").encode
_UNHASHED = b',"hash":""'


class Entry(Value, Generic[E_co], omit_defaults=True):
    version: Version
    kind: EntryKind
    parent: int | None
    """The game or clock entry in force before this one."""
    time: Annotated[datetime, Meta(tz=True)]
    seat: str | None
    command: msgspec.Raw
    """A record for people. It is never decoded, so old commands need not stay readable."""
    events: tuple[EventWithAudience[E_co], ...]
    draws: tuple[tuple[int, int], ...]
    salt: str
    hash: str
    opened: tuple[str, ...] = ()
    """The prompts that began to wait with this entry. Recorded, so that replay needs no rule to say since when."""
    closed: tuple[str, ...] = ()


AnyEntry = Entry[Event]


def link(previous_hash: str, unhashed: bytes) -> str:
    return hashlib.sha256(previous_hash.encode() + unhashed).hexdigest()


def seal(draft: AnyEntry, previous_hash: str) -> tuple[AnyEntry, bytes]:
    """Hash a draft, whose `hash` is empty. Gives the entry and the text that is stored for good."""
    # Only plain values sort after "hash", so its last occurrence is the entry's own.
    before, _, after = canonical(draft).rpartition(_UNHASHED)
    digest = link(previous_hash, before + after)
    return replace(draft, hash=digest), b'%b,"hash":"%b"%b' % (before, digest.encode(), after)


def is_linked(text: bytes, claimed_hash: str, previous_hash: str) -> bool:
    """Whether an entry's canonical text has the hash that it claims."""
    before, found, after = text.rpartition(b',"hash":"%b"' % claimed_hash.encode())
    return bool(found) and link(previous_hash, before + after) == claimed_hash
