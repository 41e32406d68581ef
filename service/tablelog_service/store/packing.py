"""A snapshot's bytes: the state, deflated, and after it any full pages of names, each deflated by itself."""

import zlib
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.ruleset import Ruleset

# Every later snapshot of a campaign has the same pages, and doing them again would make long logs quadratic.
_deflated = lru_cache(maxsize=128)(zlib.compress)
_inflated = lru_cache(maxsize=128)(zlib.decompress)


def pack(state: Campaign[Any]) -> bytes:
    pages = [_deflated(page) for page in state.names.pages]
    rest = zlib.compress(msgspec.msgpack.encode(_with_pages(state, ())), level=1)
    return rest + msgspec.msgpack.encode(pages) if pages else rest


def unpack(ruleset: Ruleset[Any], packed: bytes) -> Campaign[Any] | None:
    """None if it is corrupt."""
    stream = zlib.decompressobj()
    try:
        state = vocabulary_of(ruleset).read_snapshot(stream.decompress(packed))
        pages = msgspec.msgpack.decode(stream.unused_data, type=list[bytes]) if stream.unused_data else []
        return _with_pages(state, tuple([_inflated(page) for page in pages])) if stream.eof else None
    except (zlib.error, ValueError, TypeError):
        return None


def _with_pages(state: Campaign[Any], pages: tuple[bytes, ...]) -> Campaign[Any]:
    return replace(state, names=replace(state.names, pages=pages))
