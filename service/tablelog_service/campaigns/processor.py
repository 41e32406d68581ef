"""From a command to a durable entry: lock, decide, commit, and on a lost race catch up and decide again."""

import secrets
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
from tablelog_domain.kernel.values import Value
from tablelog_service import metrics
from tablelog_service.archive.serving import require_playable_if_copied
from tablelog_service.campaigns import automatic
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.cache import CachedCampaign, CampaignCache, Head
from tablelog_service.campaigns.credentials import Credentials
from tablelog_service.campaigns.pasts import Pasts
from tablelog_service.campaigns.quotas import Quotas
from tablelog_service.campaigns.threads import DATABASE_TIMEOUT
from tablelog_service.hosting.summaries import standing_of, summarise
from tablelog_service.problems import KeyReused, Unavailable, VersionMismatch, WrongToken
from tablelog_service.store.appends import Row
from tablelog_service.store.errors import StoreError

CredentialsChange = Callable[[Credentials, PreparedEntry], Credentials]
"""A change to the tokens, stored with the entry."""


class CommandRequest(Value):
    """A command, with the terms that it was sent on."""

    command: Command
    seat: str | None
    token: str | None
    """The hash of the token that sent it, which must still be valid when it lands. None for the API key."""
    retry_key: str | None = None
    expected: tuple[str, ...] | None = None
    """The versions, or their hashes, that If-Match names."""
    change_credentials: CredentialsChange | None = None
    external_id: str | None = None
    """For the seat that the command adds."""


def entry_inputs(seed: bytes) -> EntryInputs:
    entropy = secrets.token_bytes(48)
    return EntryInputs(datetime.now(UTC), seed, entropy[:16].hex(), entropy[16:])


class CommandProcessor:
    def __init__(self, backend: Backend, cache: CampaignCache, most_bytes: int) -> None:
        self._backend = backend
        self._cache = cache
        self._quotas = Quotas(backend, most_bytes)
        self._pasts = Pasts(backend)

    async def refresh(self, cached: CachedCampaign) -> None:
        """Before a read, which goes on even if the disk has no room for an entry that is due."""
        try:
            await self.catch_up(cached)
        except StoreError as error:
            if not error.disk_full:
                raise

    async def catch_up(self, cached: CachedCampaign) -> None:
        """Take in what other nodes wrote, and write what time alone has made due."""
        behind = await self._cache.is_behind(cached)
        if behind or automatic.is_due(cached):
            seen = cached.head
            async with cached.lock:
                # What was missing may have been this node's own entry, on its way back from the database.
                if behind and (cached.head is seen or await self._cache.is_behind(cached)):
                    await self._cache.catch_up(cached)
                await self._write_due_entries(cached)

    async def send(self, cached: CachedCampaign, request: CommandRequest) -> AnyEntry:
        async with cached.lock:
            deadline = time.monotonic() + DATABASE_TIMEOUT
            while time.monotonic() < deadline:
                if entry := await self._try(cached, request):
                    if entry.kind != "game":  # A move holds the answers that it sets off.
                        with suppress(Unavailable, StoreError):  # The command has landed, whatever happens here.
                            await self._write_due_entries(cached)
                    return entry
        raise Unavailable("Other servers kept this campaign busy. Nothing was written: send the command again.")

    async def _try(self, cached: CachedCampaign, request: CommandRequest) -> AnyEntry | None:
        """An accepted command costs one write and no read: a stale cache or a repeated key just loses the append."""
        await self._write_due_entries(cached)
        try:
            written = await self._decide(cached, request)
        except Refusal as refusal:
            if await self._cache.is_behind(cached):
                await self._cache.catch_up(cached)
                return None
            if not isinstance(refusal, WrongToken) and (earlier := await self._earlier_entry(cached, request)):
                return earlier
            raise
        credentials = cached.head.credentials
        if written.seed is not credentials.seed:
            credentials = replace(credentials, seed=written.seed)
        if request.change_credentials:
            credentials = request.change_credentials(credentials, written)
        if await self._commit(cached, written, credentials, request.retry_key, request.external_id):
            return written.entry
        _require_token(cached, request)
        return await self._earlier_entry(cached, request)

    async def _decide(self, cached: CachedCampaign, request: CommandRequest) -> PreparedEntry:
        head, command = cached.head, request.command
        _require_token(cached, request)
        require_expected(cached, request.expected)
        arguments = (cached.ruleset, head.state, request.seat, command, entry_inputs(head.credentials.seed))
        if isinstance(command, TableCommand) and command.looks_back:
            past = self._pasts.take(cached)
            written = await self._backend.loads.run(cached.id, submitting.submit, *arguments, past)
            self._pasts.keep(cached, past)
            if written.entry.kind == "rewind":
                await self._backend.loads.run(cached.id, require_playable_if_copied, cached.ruleset, written.campaign)
        else:
            written = submitting.submit(*arguments)
        await self._quotas.require_room(cached, command, written)
        return written

    async def _earlier_entry(self, cached: CachedCampaign, request: CommandRequest) -> AnyEntry | None:
        """The entry that an earlier request with the same Idempotency-Key wrote, if there is one."""
        if request.retry_key is None:
            return None
        text = await self._backend.quick.run(self._backend.store.retried, cached.id, request.retry_key)
        if text is None:
            return None
        entry = vocabulary_of(cached.ruleset).read_entry(text)
        if not _was_sent(entry, request.command):
            raise KeyReused(f"That Idempotency-Key was used for another command, at version {entry.version}.")
        if entry.version > cached.head.state.version:
            await self._cache.catch_up(cached)
        return entry

    async def _write_due_entries(self, cached: CachedCampaign) -> None:
        while automatic.is_due(cached):
            credentials, room = cached.head.credentials, self._quotas.room(cached)
            if written := automatic.prepare(cached, entry_inputs(credentials.seed), room):
                await self._commit(cached, written, credentials)

    async def _commit(
        self,
        cached: CachedCampaign,
        written: PreparedEntry,
        credentials: Credentials,
        retry_key: str | None = None,
        external_id: str | None = None,
    ) -> bool:
        """False if another entry got there first. The cache has then caught up."""
        head, size = cached.head, cached.head.size + len(written.text) + 1
        changed = None if credentials is head.credentials else credentials.encoded()
        text, wake_at = written.text.decode(), automatic.wake_change(cached.ruleset, head.state, written.campaign)
        standing = standing_of(cached.ruleset, written.campaign)
        summary = summarise(head.standing or standing_of(cached.ruleset, head.state), standing, [external_id])
        row = Row(cached.id, written.entry.version, text, size, retry_key, changed, head.state.hash, wake_at, summary)
        outcome = await self._backend.commits.submit(row)
        if outcome == "unknown":
            raise Unavailable  # If it did land, the cache is merely stale, as after another node's write.
        if outcome == "lost":
            metrics.LOST_APPENDS.inc()
            await self._cache.catch_up(cached)
            return False
        self._cache.advance(cached, Head(written.campaign, credentials, size, standing), [written.entry])
        self._cache.keep_snapshot(cached)
        return True


def _was_sent(entry: AnyEntry, command: Command) -> bool:
    """Compared as values, so that a retry still matches after a release adds a field."""
    try:
        return msgspec.json.decode(entry.command, type=type(command)) == command
    except msgspec.ValidationError:
        return False


def require_expected(cached: CachedCampaign, expected: tuple[str, ...] | None) -> None:
    state = cached.head.state
    if expected is not None and str(state.version) not in expected and state.hash not in expected:
        raise VersionMismatch(f"The campaign is at version {state.version}.")


def _require_token(cached: CachedCampaign, request: CommandRequest) -> None:
    if request.token is not None and request.token not in cached.head.credentials.grants:
        raise WrongToken
