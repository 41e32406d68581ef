"""Whether an imported log can be served. Anyone can compute hashes, so one that folds may still be no game.

A forged entry can break a game's code in any way at all, so every exception counts.
"""

from datetime import MAXYEAR, MINYEAR, UTC, datetime
from typing import Any

import msgspec

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import OWNER, seated, viewer_of
from tablelog_domain.kernel.table.context import EntryInputs
from tablelog_domain.kernel.table.lifecycle import Import
from tablelog_domain.kernel.table.seating import MAX_SEATS, MAX_SEATS_EVER
from tablelog_service.problems import BrokenArchive


def unshowable(ruleset: Ruleset[Any], entry: AnyEntry, state: Campaign[Any]) -> str | None:
    """Why an entry, or the view after it, could not be shown. Trying every seat's view would take too long."""
    seats = state.table.seats
    if entry.seat is not None and entry.seat not in seats:
        return "it was sent by a seat that the log does not have"
    if not MINYEAR < entry.time.year < MAXYEAR:
        return "its time is out of range"
    try:
        for event in entry.events:
            event.data.describe(state.names)
            event.data.heading()
            for sample in event.data.samples():
                dict(sample.distribution.ways)[sample.outcome]
    except Exception as error:
        return f"an event speaks of something that the log does not have ({type(error).__name__})"
    try:
        for viewer in (OWNER, viewer_of(seats[entry.seat])) if entry.seat else (OWNER,):
            show_view(ruleset, "", state, viewer)
    except Exception as error:
        return f"the game cannot be shown after it ({type(error).__name__})"
    return None


def unplayable(ruleset: Ruleset[Any], state: Campaign[Any]) -> str | None:
    """Why play could not go on from a state. It does what a server would do first, and keeps none of it."""
    seats = state.table.seats
    present = seated(seats, "gm", "player", "spectator")
    if not seated(seats, "gm") or len(present) > MAX_SEATS or len(seats) > MAX_SEATS_EVER:
        return "the table that it ends with has no GM, or too many seats"
    inputs = EntryInputs(datetime.now(UTC), bytes(32), "", bytes(32))
    try:
        written = submitting.submit(ruleset, state, None, Import(), inputs)
        if submitting.is_due(ruleset, written.campaign, inputs.now):
            written = submitting.tick(ruleset, written.campaign, inputs)
        vocabulary_of(ruleset).read_entry(written.text)
        state = written.campaign
        msgspec.msgpack.encode(state)
        for seat in present:
            msgspec.json.encode(show_view(ruleset, "", state, viewer_of(seats[seat])))
            msgspec.json.encode(submitting.actions(ruleset, state, seat))
    except Exception as error:
        return f"the game that it ends with cannot be played ({type(error).__name__})"
    return None


def require_playable_if_copied(ruleset: Ruleset[Any], state: Campaign[Any]) -> None:
    """For a rewind or a fork, which plays on from a version that the import only checked for showing."""
    if state.table.copied and (cause := unplayable(ruleset, state)):
        raise BrokenArchive(f"The log cannot go on from that version: {cause}.")
