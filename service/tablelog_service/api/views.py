"""Views to be encoded, with the JSON of what has not changed since the last one already in place."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace

from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.filtering import View, show_view
from tablelog_domain.kernel.seats import Viewer
from tablelog_service.campaigns.cache import CachedCampaign

MOST_BYTES = 2**18
"""Of one table's lists. More than that is encoded afresh each time, and not kept."""


class _LastShown:
    """One table's long lists as they were last encoded. JSON is reused only for an equal value, so none can leak."""

    def __init__(self) -> None:
        self._lists: dict[str, tuple[Sequence[object], list[Raw], int]] = {}

    def encoded(self, field: str, values: Sequence[object]) -> Any:
        before, parts, _ = self._lists.get(field, ((), [], 0))
        if values != before:
            parts = [
                part if value is last else Raw(encode(value))
                for value, last, part in zip(values, before, parts, strict=False)
            ]
            parts += [Raw(encode(value)) for value in values[len(parts) :]]
            self._lists[field] = values, parts, sum(map(len, parts))
            if sum([size for _, _, size in self._lists.values()]) > MOST_BYTES:
                del self._lists[field]
        return parts


@lru_cache(maxsize=256)
def _last_shown(campaign: str, as_gm: bool) -> _LastShown:
    return _LastShown()


def view_for(cached: CachedCampaign, state: Campaign[Any], viewer: Viewer) -> View:
    return with_kept_json(show_view(cached.ruleset, cached.id, state, viewer), viewer)


def with_kept_json(view: View, viewer: Viewer) -> View:
    last = _last_shown(view.id, viewer.sees_as_gm)
    steady = {field: last.encoded(field, getattr(view.game, field)) for field in view.game.steady}
    table = replace(view.table, seats=last.encoded("seats", view.table.seats))
    return replace(view, table=table, game=replace(view.game, **steady))
