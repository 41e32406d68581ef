"""A campaign's past, from the cache as far back as that goes. Most undos go no further."""

from collections.abc import Iterable
from typing import Any

from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.folding import Log
from tablelog_service.campaigns.cache import CachedCampaign


class RecentLog:
    def __init__(self, cached: CachedCampaign, stored: Log) -> None:
        self._entries = tuple(cached.recent)
        self._states = tuple(cached.recent_states)
        self._stored = stored

    def entries(self, after: int, upto: int) -> Iterable[AnyEntry]:
        if self._entries and self._entries[0].version <= after + 1:
            return [entry for entry in self._entries if after < entry.version <= upto]
        return self._stored.entries(after, upto)

    def checkpoint(self, upto: int) -> Campaign[Any] | None:
        remembered = (state for state in reversed(self._states) if state.version <= upto)
        return next(remembered, None) or self._stored.checkpoint(upto)
