"""The limit on a log's size, and each seat's part of it.

The first three quarters of the room are anyone's. In the last, a seat may write no more than it leaves for the others.
"""

from bisect import bisect_right
from collections import Counter
from functools import partial

import msgspec

from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.engine.submitting import PreparedEntry
from tablelog_domain.kernel.table.lifecycle import Close
from tablelog_domain.kernel.table.seating import RemoveSeat, ReplaceToken
from tablelog_domain.kernel.values import type_of
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.cache import CachedCampaign, Usage
from tablelog_service.problems import CampaignFull

HEADROOM = 2**18
"""What a full campaign keeps free, for replacing tokens, removing seats, closing it and the archive's first line."""
_LESS_HEADROOM: dict[type[Command], int] = {ReplaceToken: HEADROOM // 4, RemoveSeat: HEADROOM // 8}
TOKEN_BYTES = 2**13
"""What a seat may spend on replacing its tokens, whatever else it has written."""


class _Sent(msgspec.Struct):
    seat: str | None
    command: msgspec.Raw


_read_sent = msgspec.json.Decoder(_Sent).decode
_REPLACES_TOKEN = b'"type":"%b"' % type_of(ReplaceToken).encode()


class Quotas:
    def __init__(self, backend: Backend, most_bytes: int) -> None:
        self._backend = backend
        self._most_bytes = most_bytes
        self._counted_from = (most_bytes - HEADROOM) * 3 // 4

    def room(self, cached: CachedCampaign) -> int:
        """The bytes that are left for play."""
        return self._most_bytes - HEADROOM - cached.head.size

    async def require_room(self, cached: CachedCampaign, command: Command, written: PreparedEntry) -> None:
        """Call it under the campaign's lock."""
        seat, size = written.entry.seat, len(written.text) + 1
        size_after, headroom = cached.head.size + size, _LESS_HEADROOM.get(type(command), HEADROOM)
        if size_after <= self._counted_from or isinstance(command, Close):
            return
        if size_after + headroom > self._most_bytes:
            raise CampaignFull("The campaign's log has reached its size limit. It can be read, closed and exported.")
        if seat is None or isinstance(command, RemoveSeat):
            return
        usage = cached.usage = await self._backend.loads.run(cached.id, self._usage, cached)
        if isinstance(command, ReplaceToken) and usage.for_tokens.get(seat, 0) + size <= TOKEN_BYTES:
            return
        if usage.written.get(seat, 0) + size > self.room(cached) - size:
            raise CampaignFull("The campaign's log is nearly full, and what is left is kept for the other seats.")

    def _usage(self, cached: CachedCampaign) -> Usage:
        """It is counted from the log, so every node agrees, and an ordinary campaign pays nothing for it."""
        known, head, log = cached.usage, cached.head.state, self._backend.log(cached.ruleset, cached.id)
        if not (known.hash and log.has_entry(known.version, known.hash)):
            size_at = partial(self._backend.store.size_at, cached.id)
            known = Usage(bisect_right(range(1, head.version + 1), self._counted_from, key=size_at))
        written, for_tokens = Counter(known.written), Counter(known.for_tokens)
        for _, text in log.texts(known.version, head.version):
            sent, size = _read_sent(text), len(text.encode()) + 1
            written[sent.seat] += size
            if _REPLACES_TOKEN in bytes(sent.command):
                for_tokens[sent.seat] += size
        return Usage(head.version, head.hash, written, for_tokens)
