"""The views and actions that streams send, and the patches between them, each made once for all who need it."""

from dataclasses import dataclass
from weakref import WeakValueDictionary

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace

from tablelog_domain.kernel.engine.displays import Display, display_of, updated
from tablelog_domain.kernel.engine.filtering import View
from tablelog_domain.kernel.seats import Viewer
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.json_patch import PatchOperation, diff

Key = tuple[str, str, Viewer, str | None]
"""All that a display depends on: the campaign's id and hash, the viewer, and the seat whose actions it has."""


@dataclass
class SharedDisplay:
    key: Key
    display: Display
    last_patch: tuple[Key, Raw] | None = None
    """The display that a stream last came from, and the patch from there. A viewer's streams mostly keep in step."""


class Displays:
    """A display is kept for as long as some stream has it as the last that it sent."""

    def __init__(self) -> None:
        self._in_use: WeakValueDictionary[Key, SharedDisplay] = WeakValueDictionary()
        self._last_game_patch: tuple[object, list[PatchOperation]] = None, []

    def at_head(
        self, campaign: CachedCampaign, viewer: Viewer, seat: str | None, last: SharedDisplay | None
    ) -> SharedDisplay:
        key = campaign.id, campaign.head.state.hash, viewer, seat
        shared = self._in_use.get(key)
        if shared is None:
            display = _display(campaign, viewer, seat, last.display if last else None)
            shared = self._in_use[key] = SharedDisplay(key, display)
        return shared

    def patch(self, old: SharedDisplay, new: SharedDisplay) -> Raw:
        """The JSON of the patch between two documents of the form `{"view": …, "actions": […]}`."""
        if old is new:
            return Raw(b"[]")
        if new.last_patch is None or new.last_patch[0] != old.key:
            before, after = old.display.view, new.display.view
            operations = diff(replace(before, game=after.game), after, path="/view")
            operations += self._game_patch(before, after)
            operations += diff(old.display.actions, new.display.actions, path="/actions")
            new.last_patch = old.key, Raw(encode(operations))
        return new.last_patch[1]

    def _game_patch(self, old: View, new: View) -> list[PatchOperation]:
        """Spectators see the same game, as players often do. A patch is reused only for equal views, so none leaks."""
        if old.game is new.game:
            return []
        views = old.hash, new.hash, old.game, new.game
        if views != self._last_game_patch[0]:
            self._last_game_patch = views, diff(old.game, new.game, path="/view/game")
        return self._last_game_patch[1]


def _display(campaign: CachedCampaign, viewer: Viewer, seat: str | None, last: Display | None) -> Display:
    state = campaign.head.state
    if last and (last.viewer, last.seat) == (viewer, seat):
        entries = [entry for entry in campaign.recent if entry.version > last.campaign.version]
        # The cache forgets its recent states when the log turns out to have another history.
        leads_here = any(last.campaign is earlier for earlier in campaign.recent_states)
        if leads_here and last.campaign.version + len(entries) == state.version:
            return updated(campaign.ruleset, last, entries, state)
    return display_of(campaign.ruleset, campaign.id, state, viewer, seat)
