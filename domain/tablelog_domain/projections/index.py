"""An inverted index of one viewer's events, so that a filter reads only the entries that may match.

It only proposes versions. Each is then shown and matched afresh, so the index decides nothing that is answered.
"""

import sys
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_

from msgspec.structs import replace

from tablelog_domain.kernel.engine.filtering import ShownEntry, View
from tablelog_domain.kernel.values import Value, type_of
from tablelog_domain.projections.filters import EventFilter, searchable
from tablelog_domain.projections.protocol import Projection

BLOCK = 512
MAX_WORDS = 8_192
"""In a block. The entries that would take it further are read by every search."""
_ALL = 2**BLOCK - 1


class _Block(Value):
    """Some consecutive entries. Each integer is a set of them: bit `n` stands for version `first + n`."""

    first: int
    tags: dict[str, int] = {}
    """By type, seat and character."""
    words: dict[str, int] = {}
    unindexed: int = 0
    vocabulary: str = ""
    """Once the block is full, all its words as one text, which a search can pass over at once."""

    def containing(self, parts: list[str]) -> int:
        """The entries that have each of these within some word."""
        found = 0 if self.vocabulary and not all(part in self.vocabulary for part in parts) else _ALL
        for part in parts:
            found = found and found & reduce(or_, [each for word, each in self.words.items() if part in word], 0)
        return found | self.unindexed

    def candidates(self, wanted: EventFilter) -> int:
        found = reduce(or_, [self.tags.get(f"type {kind}", 0) for kind in wanted.types]) if wanted.types else _ALL
        if wanted.seat:
            found &= self.tags.get(f"seat {wanted.seat}", 0)
        if wanted.character:
            found &= self.tags.get(f"about {wanted.character}", 0)
        return found and found & self.containing(" ".join(wanted.terms).split())


class Index(Value):
    full: tuple[_Block, ...] = ()
    newest: _Block = _Block(1)

    def knows(self, character: str) -> bool:
        tag = f"about {character}"
        return any(tag in block.tags for block in (self.newest, *self.full))

    def candidates(self, wanted: EventFilter, first: int, last: int, backward: bool = False) -> Iterator[int]:
        """Every version from `first` to `last` that matches, and perhaps some that do not."""
        blocks = (*self.full, self.newest)[(first - 1) // BLOCK : (last - 1) // BLOCK + 1]
        for block in reversed(blocks) if backward else blocks:
            found = block.candidates(wanted)
            while found:
                bit = 1 << (found.bit_length() - 1) if backward else found & -found
                found ^= bit
                if first <= (version := block.first + bit.bit_length() - 1) <= last:
                    yield version


class Indexer(Projection[Index, Index]):
    def initial(self) -> Index:
        return Index()

    def evolve(self, state: Index, entry: ShownEntry) -> Index:
        block = _with_entry(state.newest, entry) if entry.events else state.newest
        if entry.version % BLOCK:
            return Index(state.full, block)
        return Index((*state.full, replace(block, vocabulary=" ".join(block.words))), _Block(entry.version + 1))

    def render(self, state: Index, view: View) -> Index:
        return state


def _with_entry(block: _Block, entry: ShownEntry) -> _Block:
    bit = 1 << (entry.version - block.first)
    tags = [f"type {type_of(event.data)}" for event in entry.events]
    tags += [f"about {character}" for event in entry.events for character in event.about]
    tags += [f"seat {entry.seat}"] if entry.seat else []
    block = replace(block, tags=_marked(block.tags, tags, bit))
    words = _marked(block.words, searchable(" ".join(event.text for event in entry.events)).split(), bit)
    return replace(block, words=words) if len(words) <= MAX_WORDS else replace(block, unindexed=block.unindexed | bit)


def _marked(sets: dict[str, int], keys: Iterable[str], bit: int) -> dict[str, int]:
    # Interned, since most blocks hold the same words.
    return sets | {sys.intern(key): sets.get(key, 0) | bit for key in keys}
