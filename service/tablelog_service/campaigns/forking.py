"""Copies a log into a campaign that is not visible yet. Call it on a thread."""

from collections.abc import Iterator

from tablelog_domain.kernel.engine import spans, submitting
from tablelog_domain.kernel.engine.entry import is_linked
from tablelog_domain.kernel.engine.filtering import with_retractions
from tablelog_domain.kernel.engine.submitting import PreparedEntry
from tablelog_domain.kernel.table.lifecycle import Fork
from tablelog_service.archive.scrubbing import scrubbed
from tablelog_service.archive.serving import require_playable_if_copied
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.campaigns.jobs import pause
from tablelog_service.campaigns.processor import entry_inputs
from tablelog_service.problems import UnreadableLog
from tablelog_service.store.appends import Row
from tablelog_service.store.store import CHUNK_BYTES, CHUNK_ENTRIES, hash_of
from tablelog_service.store.stored_log import StoredLog


def fork(backend: Backend, source: CachedCampaign, target: str, at: int, name: str, scrub: bool) -> PreparedEntry:
    """Gives the entry that is to end the copy."""
    ruleset, log = source.ruleset, backend.log(source.ruleset, source.id)
    state = log.state_at(at)
    retracted = with_retractions(state, source.head.state).table.retracted
    command = Fork(name, scrub, spans.excluding(retracted, state.table.retracted))
    if scrub:
        _copy_scrubbed(backend, source, target, at, retracted)
        state = backend.log(ruleset, target).state_at(at)
    else:
        _copy(backend, source, target, at)
    written = submitting.submit(ruleset, state, None, command, entry_inputs(b""), log)
    require_playable_if_copied(ruleset, written.campaign)
    return written


def _copy(backend: Backend, source: CachedCampaign, target: str, at: int) -> None:
    for first in range(1, at + 1, CHUNK_ENTRIES):
        last = min(at, first + CHUNK_ENTRIES - 1)
        if backend.store.copy(source.id, target, first, last) != last - first + 1:
            raise backend.log(source.ruleset, source.id).gap(f"A version from {first} to {last}")
        pause()


def _copy_scrubbed(backend: Backend, source: CachedCampaign, target: str, at: int, retracted: spans.Spans) -> None:
    size, rows = 0, list[Row]()
    for version, text in scrubbed(_intact(backend.log(source.ruleset, source.id), at), retracted):
        size += len(text) + 1
        rows.append(Row(target, version, text.decode(), size))
        if version == at or len(rows) == CHUNK_ENTRIES or size - rows[0].size > CHUNK_BYTES:
            backend.appends.fill(rows)
            rows = []


def _intact(log: StoredLog, at: int) -> Iterator[tuple[int, str]]:
    """A new chain must not make an altered log look whole."""
    version, last_hash = 0, ""
    for version, text in log.texts(0, at):
        previous, last_hash = last_hash, hash_of(text)
        if not is_linked(text.encode(), last_hash, previous):
            raise UnreadableLog(f"The hash chain is broken at version {version}. Fork at an earlier version.")
        yield version, text
    if version != at:
        raise log.gap(f"Version {version + 1}")
