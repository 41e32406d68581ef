"""From a command to a durable entry: lock, decide, commit, and on a lost race catch up and decide again."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace

from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.submitting import PreparedEntry
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.table.context import EntryInputs, TableCommand
from tablelog_domain.kernel.table.lifecycle import Close
from tablelog_domain.kernel.table.seating import ReplaceToken
from tablelog_domain.kernel.values import Value
from tablelog_service import metrics
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.keyring import Keyring
from tablelog_service.campaigns.noise import fresh_noise
from tablelog_service.campaigns.recent_log import RecentLog
from tablelog_service.campaigns.rooms import Head, Room, Rooms
from tablelog_service.campaigns.threads import PATIENCE
from tablelog_service.problems import CampaignFull, KeyReused, Unavailable, VersionMismatch, WrongToken
from tablelog_service.store.appends import Row
from tablelog_service.store.database import StoreError

HEADROOM = 2**18
"""What a full campaign keeps free, for closing it, replacing tokens and the archive's first line."""
Rekey = Callable[[Keyring, PreparedEntry], Keyring]
"""A change to the tokens, stored with the entry."""


class Order(Value):
    """A command, with the terms that it was sent on."""

    command: Command
    seat: str | None
    token: str | None
    """The hash of the token that sent it, which must still be valid when it lands. None for the API key."""
    retry_key: str | None = None
    expected: tuple[str, ...] | None = None
    """The versions that If-Match names."""
    rekey: Rekey | None = None


def entry_inputs(seed: bytes) -> EntryInputs:
    noise = fresh_noise()
    return EntryInputs(datetime.now(UTC), seed, noise[:16].hex(), noise[16:])


def is_due(room: Room) -> bool:
    due = submitting.due(room.ruleset, room.head.state)
    return due is not None and due <= max(datetime.now(UTC), room.head.state.time)


class CommandPath:
    def __init__(self, backend: Backend, rooms: Rooms, most_bytes: int) -> None:
        self._backend = backend
        self._rooms = rooms
        self._most_bytes = most_bytes

    async def freshen(self, room: Room) -> Head:
        """The campaign as of now: with what other nodes wrote, and what time alone has done."""
        behind = await self._rooms.is_behind(room)
        if behind or is_due(room):
            seen = room.head
            async with room.lock:
                # What was missing may have been this node's own entry, on its way back from the database.
                if behind and (room.head is seen or await self._rooms.is_behind(room)):
                    await self._rooms.catch_up(room)
                await self._keep_time(room)
        return room.head

    async def send(self, room: Room, order: Order) -> AnyEntry:
        async with room.lock:
            deadline = time.monotonic() + PATIENCE
            while time.monotonic() < deadline:
                if entry := await self._try(room, order):
                    await self._follow_up(room)
                    return entry
        raise Unavailable("Other servers kept this campaign busy. Nothing was written: send the command again.")

    async def _try(self, room: Room, order: Order) -> AnyEntry | None:
        """An accepted command costs one write and no read: a stale cache or a repeated key just loses the append."""
        await self._keep_time(room)
        try:
            written = await self._decide(room, order)
        except Refusal as refusal:
            if await self._rooms.is_behind(room):
                await self._rooms.catch_up(room)
                return None
            if not isinstance(refusal, WrongToken) and (first := await self._first_try(room, order)):
                return first
            raise
        keyring = (
            room.head.keyring
            if written.seed is room.head.keyring.seed
            else replace(room.head.keyring, seed=written.seed)
        )
        if await self._commit(
            room, written, order.rekey(keyring, written) if order.rekey else keyring, order.retry_key
        ):
            return written.entry
        _require_token(room, order)
        return await self._first_try(room, order)

    async def _decide(self, room: Room, order: Order) -> PreparedEntry:
        head, command = room.head, order.command
        _require_token(room, order)
        if order.expected is not None and str(head.state.version) not in order.expected:
            raise VersionMismatch(f"The campaign is at version {head.state.version}.")
        arguments = (room.ruleset, head.state, order.seat, command, entry_inputs(head.keyring.seed))
        if isinstance(command, TableCommand) and command.looks_back:
            log = RecentLog(room, self._backend.log(room.ruleset, room.id))
            written = await self._backend.loads.run(submitting.submit, *arguments, log)
        else:
            written = submitting.submit(*arguments)
        room_left = self._most_bytes - head.size - len(written.text)
        if room_left < (HEADROOM // 4 if isinstance(command, ReplaceToken) else HEADROOM) and not isinstance(
            command, Close
        ):
            raise CampaignFull
        return written

    async def _first_try(self, room: Room, order: Order) -> AnyEntry | None:
        if order.retry_key is None:
            return None
        text = await self._backend.quick.run(self._backend.store.retried, room.id, order.retry_key)
        if text is None:
            return None
        entry = vocabulary_of(room.ruleset).read_entry(text)
        # Compared as values, so that a retry still matches after a release adds a field.
        if msgspec.json.decode(entry.command, type=vocabulary_of(room.ruleset).command_type) != order.command:
            raise KeyReused(f"That Idempotency-Key was used for another command, at version {entry.version}.")
        if entry.version > room.head.state.version:
            await self._rooms.catch_up(room)
        return entry

    async def _keep_time(self, room: Room) -> None:
        while is_due(room):
            head = room.head
            await self._commit(
                room, submitting.tick(room.ruleset, head.state, entry_inputs(head.keyring.seed)), head.keyring
            )

    async def _follow_up(self, room: Room) -> None:
        """A rewind's pause of the clock. The command has landed whatever happens here, and any read would do it too."""
        if room.ruleset.clock and room.head.state.table.interrupted:
            with suppress(Unavailable, StoreError):
                await self._keep_time(room)

    async def _commit(self, room: Room, written: PreparedEntry, keyring: Keyring, retry_key: str | None = None) -> bool:
        size = room.head.size + len(written.text) + 1
        new_keys = None if keyring is room.head.keyring else keyring.encoded()
        row = Row(room.id, written.entry.version, written.text.decode(), size, retry_key, new_keys)
        outcome = await self._backend.commits.submit(row)
        if outcome == "unknown":
            # The room may now be behind the database, as after any other node's write, and is checked likewise.
            raise Unavailable
        if outcome == "lost":
            metrics.LOST_APPENDS.inc()
            await self._rooms.catch_up(room)
            return False
        self._rooms.advance(room, Head(written.campaign, keyring, size), [written.entry])
        self._rooms.keep_snapshot(room)
        return True


def _require_token(room: Room, order: Order) -> None:
    if order.token is not None and order.token not in room.head.keyring.holders:
        raise WrongToken
