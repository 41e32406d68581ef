"""What one stream sends with each entry."""

from collections.abc import Collection
from typing import Any

import msgspec

from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.filtering import show_entry
from tablelog_service.api.request import Caller
from tablelog_service.api.shapes import Update
from tablelog_service.api.views import with_kept_json
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.live.displays import Displays, SharedDisplay


class StreamUpdates:
    def __init__(self, displays: Displays, include: Collection[str]) -> None:
        self._displays = displays
        self._include = include
        self._sent: SharedDisplay | None = None

    def update_for(self, campaign: CachedCampaign, entry: AnyEntry, caller: Caller) -> Update:
        """Each must be sent, and in order, since a patch builds on the one before."""
        state, include, last = campaign.head.state, self._include, self._sent
        shown, is_newest = show_entry(entry, caller.viewer, state), entry.version == state.version
        patching = "changes" in include
        if not (include and (is_newest or (patching and last is None))):
            return Update(shown, changes=[] if patching else None)

        seat = caller.acting_seat if patching or "actions" in include else None
        self._sent = self._displays.at_head(campaign, caller.viewer, seat, last)
        display = self._sent.display
        table = display.view.table if "table" in include else None
        if patching and last:
            encoded: Any = self._displays.patch(last, self._sent)
            return Update(shown, table=table, changes=encoded)
        view = with_kept_json(display.view, caller.viewer) if patching or "view" in include else None
        return Update(shown, view, display.actions if patching or "actions" in include else None, table)


class _LastMessage:
    """A viewer's streams send equal updates, one after another. Bytes are reused only for an equal one."""

    def __init__(self) -> None:
        self._made_from: tuple[Update, bool] | None = None
        self._message = b""

    def __call__(self, update: Update, with_hash: bool) -> bytes:
        if (update, with_hash) != self._made_from:
            self._made_from, self._message = (update, with_hash), _message(update, with_hash)
        return self._message


message_for = _LastMessage()


def _message(update: Update, with_hash: bool) -> bytes:
    """Litestar's `ServerSentEventMessage` takes a millisecond to search a large view for line breaks. JSON has none."""
    entry, data = update.entry, msgspec.json.encode(update).decode()
    for separator in "\x85\u2028\u2029":  # These end no line of a stream, but some clients' line readers think so.
        data = data.replace(separator, f"\\u{ord(separator):04x}")
    event_id = f"{entry.version}-{entry.hash}" if with_hash else entry.version
    return f"id: {event_id}\ndata: {data}\n\n".encode()
