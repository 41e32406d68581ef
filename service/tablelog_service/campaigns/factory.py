"""New campaigns: created, forked or imported. Each stays hidden until it is whole."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import IO, Any

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.submitting import PreparedEntry
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import OWNER, viewer_of
from tablelog_domain.kernel.table.lifecycle import Fork, Import, NewCampaign
from tablelog_domain.kernel.values import Value
from tablelog_service.archive.checking import CheckedArchive
from tablelog_service.archive.serving import require_playable_if_copied
from tablelog_service.campaigns.automatic import wake_change
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.cache import CachedCampaign, Head
from tablelog_service.campaigns.credentials import Credentials, Grant, new_token
from tablelog_service.campaigns.processor import entry_inputs
from tablelog_service.store.appends import Row
from tablelog_service.store.errors import StoreError
from tablelog_service.store.store import CHUNK_BYTES, CHUNK_ENTRIES
from tablelog_service.store.stored_log import SNAPSHOT_EVERY


class CreatedCampaign(Value):
    cached: CachedCampaign
    tokens: dict[str | None, str]
    """By seat, with the owner's under None. They are shown once, and stored only as hashes."""


class CampaignFactory:
    """Every method blocks: call it on a thread."""

    def __init__(self, backend: Backend, systems: Mapping[str, Ruleset[Any]]) -> None:
        self._systems = systems
        self._backend = backend
        self._store = backend.store

    def create(self, ruleset: Ruleset[Any], request: NewCampaign[Any]) -> CreatedCampaign:
        written = submitting.create(ruleset, request, entry_inputs(b""))
        with self._reserved(ruleset) as campaign:
            return self._publish(campaign, ruleset, written, 0)

    def fork(self, source: CachedCampaign, at: int, name: str) -> CreatedCampaign:
        log = self._backend.log(source.ruleset, source.id)
        written = submitting.submit(source.ruleset, log.state_at(at), None, Fork(name), entry_inputs(b""))
        require_playable_if_copied(source.ruleset, written.campaign)
        with self._reserved(source.ruleset) as campaign:
            for first in range(1, at + 1, CHUNK_ENTRIES):
                last = min(at, first + CHUNK_ENTRIES - 1)
                if self._store.copy(source.id, campaign, first, last) != last - first + 1:
                    raise log.gap(f"A version from {first} to {last}")
                self._backend.throttle()
            return self._publish(campaign, source.ruleset, written, self._store.size_at(campaign, at))

    def import_archive(self, file: IO[bytes], most_bytes: int) -> CreatedCampaign:
        with CheckedArchive(file, self._systems, most_bytes) as archive, self._reserved(archive.ruleset) as campaign:
            ruleset = archive.ruleset
            log = self._backend.log(ruleset, campaign)
            size, rows = 0, list[Row]()
            for text, state in archive.check():
                size += len(text) + 1
                rows.append(Row(campaign, state.version, text.decode(), size))
                if len(rows) == CHUNK_ENTRIES or size - rows[0].size > CHUNK_BYTES:
                    self._backend.appends.fill(rows)
                    rows = []
                if state.version % SNAPSHOT_EVERY == 0:
                    log.keep_snapshot(state)
                if state.version % 4 == 0:
                    self._backend.throttle()
            self._backend.appends.fill(rows)
            written = submitting.submit(ruleset, state, None, Import(), entry_inputs(b""))
            return self._publish(campaign, ruleset, written, size)

    @contextmanager
    def _reserved(self, ruleset: Ruleset[Any]) -> Iterator[str]:
        campaign = secrets.token_hex(10)
        try:
            self._store.reserve(campaign, ruleset.id)
            yield campaign
        except BaseException:
            with suppress(StoreError):  # The sweep finds what is left.
                self._store.erase(campaign)
            raise

    def _publish(self, campaign: str, ruleset: Ruleset[Any], written: PreparedEntry, size: int) -> CreatedCampaign:
        state = written.campaign
        viewers = [OWNER, *(viewer_of(seat) for seat in state.table.seats.values() if not seat.removed)]
        tokens, credentials = {viewer.seat: new_token() for viewer in viewers}, Credentials(written.seed)
        for viewer in viewers:
            credentials = credentials.with_token(tokens[viewer.seat], Grant(viewer))
        size += len(written.text) + 1
        text, wake_at = written.text.decode(), wake_change(ruleset, None, state)
        self._backend.appends.fill([Row(campaign, state.version, text, size, None, credentials.encoded(), "", wake_at)])
        self._store.publish(campaign, state.table.name)
        return CreatedCampaign(CachedCampaign(campaign, ruleset, Head(state, credentials, size)), tokens)
