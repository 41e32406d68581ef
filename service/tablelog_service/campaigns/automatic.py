"""The entries that the server writes by itself. One that cannot be made stalls only itself, never the table."""

from datetime import UTC, datetime
from typing import Any

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.submitting import PreparedEntry
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.table.context import EntryInputs
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.logs import log
from tablelog_service.store.wakeups import NEVER, due_at


def is_stalled(cached: CachedCampaign) -> bool:
    return cached.stalled_at is cached.head


def is_due(cached: CachedCampaign) -> bool:
    try:
        return not is_stalled(cached) and submitting.is_due(cached.ruleset, cached.head.state, datetime.now(UTC))
    except Exception as error:
        _failed(cached, error)
        return False


def due(cached: CachedCampaign) -> datetime | None:
    """When the next one is to be written, the game clock's included."""
    if is_due(cached):
        return datetime.now(UTC)
    return None if is_stalled(cached) else submitting.due(cached.ruleset, cached.head.state)


def prepare(cached: CachedCampaign, inputs: EntryInputs, room: int) -> PreparedEntry | None:
    """The entry that is due, unless the rules fail or it is longer than the log has room for."""
    try:
        written = submitting.tick(cached.ruleset, cached.head.state, inputs)
    except Exception as error:
        _failed(cached, error)
        return None
    if len(written.text) > room:
        cached.stalled_at = cached.head
        log.warning("campaign-full", campaign=cached.id)
        return None
    return written


def _failed(cached: CachedCampaign, error: Exception) -> None:
    cached.stalled_at = cached.head
    log.error("automatic-entry-failed", campaign=cached.id, exc_info=error)


def wake_at(ruleset: Ruleset[Any], state: Campaign[Any]) -> datetime | None:
    try:
        return submitting.wake_at(ruleset, state)
    except Exception:  # It must not refuse a command. Waking the campaign meets the same fault, and logs it.
        return state.time


def wake_change(ruleset: Ruleset[Any], before: Campaign[Any] | None, after: Campaign[Any]) -> int | None:
    """The `wake_at` to store with an entry. None, which costs nothing, if there was no wake-up and is none."""
    if time := wake_at(ruleset, after):
        return due_at(time)
    return NEVER if before and wake_at(ruleset, before) else None
