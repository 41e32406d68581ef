"""A campaign's past for the commands that look back, from memory as far as that goes."""

from cachetools import TTLCache

from tablelog_domain.kernel.engine.folding import Past
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.cache import CachedCampaign

_KEPT = 16
_KEPT_SECONDS = 60


def recent_past(backend: Backend, cached: CachedCampaign, earlier: Past | None = None) -> Past:
    """It knows the cached entries and states. Most undos go no further."""
    state = cached.head.state
    past = earlier or Past(cached.ruleset, backend.log(cached.ruleset, cached.id), state.version)
    past.version = state.version
    for entry in cached.recent:
        past.remember_entry(entry)
    for each in (*cached.recent_states, state):
        past.remember_branch(each.branch)
    return past


class Pasts:
    """Those that were used last, so that a run of undos reads and folds each entry once."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._kept: TTLCache[str, tuple[str, Past]] = TTLCache(_KEPT, _KEPT_SECONDS)

    def take(self, cached: CachedCampaign) -> Past:
        """For one thread's use, until it is given back."""
        seen, past = self._kept.pop(cached.id, ("", None))
        # After a failover or a restore, the same versions can be other entries.
        is_same_log = any(state.hash == seen for state in cached.recent_states) or cached.head.state.hash == seen
        return recent_past(self._backend, cached, past if is_same_log else None)

    def keep(self, cached: CachedCampaign, past: Past) -> None:
        self._kept[cached.id] = cached.head.state.hash, past
