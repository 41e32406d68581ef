"""New campaigns: created, forked or imported. Each stays hidden until it is whole."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import IO, Any

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.submitting import PreparedEntry
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import OWNER, viewer_of
from tablelog_domain.kernel.table.lifecycle import Import, NewCampaign
from tablelog_domain.kernel.values import Value
from tablelog_service.archive.checking import CheckedArchive
from tablelog_service.campaigns import forking
from tablelog_service.campaigns.attempts import Attempt, ClaimLost
from tablelog_service.campaigns.automatic import wake_change
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.cache import CachedCampaign, Head
from tablelog_service.campaigns.credentials import Credentials, Grant, decode_credentials
from tablelog_service.campaigns.jobs import pause
from tablelog_service.campaigns.processor import entry_inputs
from tablelog_service.hosting.labels import NO_LABELS, Labels
from tablelog_service.hosting.summaries import standing_of, summarise
from tablelog_service.store.appends import Row
from tablelog_service.store.errors import StoreError
from tablelog_service.store.retries import Claim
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

    def create(
        self, ruleset: Ruleset[Any], request: NewCampaign[Any], attempt: Attempt, labels: Labels = NO_LABELS
    ) -> CreatedCampaign:
        written = submitting.create(ruleset, request, entry_inputs(b""))
        with self._reserved(ruleset) as campaign:
            return self._publish(campaign, ruleset, written, 0, attempt, labels)

    def fork(self, source: CachedCampaign, at: int, name: str, scrub: bool, attempt: Attempt) -> CreatedCampaign:
        ruleset = source.ruleset
        with self._reserved(ruleset) as campaign:
            written = forking.fork(self._backend, source, campaign, at, name, scrub)
            return self._publish(campaign, ruleset, written, self._store.size_at(campaign, at), attempt)

    def import_archive(self, file: IO[bytes], most_bytes: int, attempt: Attempt) -> CreatedCampaign:
        archive = CheckedArchive(file, self._systems, most_bytes, pause)
        with archive, self._reserved(archive.ruleset) as campaign:
            ruleset = archive.ruleset
            size, rows, snapshots = 0, list[Row](), list[Campaign[Any]]()
            for text, state in archive.check():
                size += len(text) + 1
                rows.append(Row(campaign, state.version, text.decode(), size))
                if state.version % SNAPSHOT_EVERY == 0:
                    snapshots.append(state)
                if len(rows) == CHUNK_ENTRIES or size - rows[0].size > CHUNK_BYTES:
                    self._fill(ruleset, campaign, rows, snapshots)
                    rows, snapshots = [], []
            self._fill(ruleset, campaign, rows, snapshots)
            written = submitting.submit(ruleset, state, None, Import(), entry_inputs(b""))
            return self._publish(campaign, ruleset, written, size, attempt)

    def _fill(self, ruleset: Ruleset[Any], campaign: str, rows: list[Row], snapshots: list[Campaign[Any]]) -> None:
        self._backend.appends.fill(rows)
        for state in snapshots:
            pause()
            self._backend.log(ruleset, campaign).keep_snapshot(state)

    def recall(self, claim: Claim, version: int, attempt: Attempt) -> CreatedCampaign:
        """For a retry: the campaign as it was when it was made. Its head may be stale, so it is not for the cache."""
        ruleset = self._systems[claim.system]
        state = self._backend.log(ruleset, claim.campaign).state_at(version)
        head = Head(state, decode_credentials(claim.credentials or ""), self._store.size_at(claim.campaign, version))
        tokens = {seat: attempt.token(seat) for seat in (None, *state.table.seats)}
        return CreatedCampaign(CachedCampaign(claim.campaign, ruleset, head), tokens)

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

    def _publish(
        self,
        campaign: str,
        ruleset: Ruleset[Any],
        written: PreparedEntry,
        size: int,
        attempt: Attempt,
        labels: Labels = NO_LABELS,
    ) -> CreatedCampaign:
        state = written.campaign
        viewers = [OWNER, *(viewer_of(seat) for seat in state.table.seats.values() if not seat.removed)]
        tokens, credentials = {viewer.seat: attempt.token(viewer.seat) for viewer in viewers}, Credentials(written.seed)
        for viewer in viewers:
            credentials = credentials.with_token(tokens[viewer.seat], Grant(viewer))
        size += len(written.text) + 1
        text, wake_at = written.text.decode(), wake_change(ruleset, None, state)
        summary = summarise(None, standing_of(ruleset, state), labels.external_ids)
        row = Row(campaign, state.version, text, size, attempt.retry_key, credentials.encoded(), "", wake_at, summary)
        self._backend.appends.fill([row])
        if attempt.claim(self._backend.retries, campaign) != attempt:
            raise ClaimLost
        self._store.publish(campaign, state.table.name, labels.metadata)
        return CreatedCampaign(CachedCampaign(campaign, ruleset, Head(state, credentials, size)), tokens)
