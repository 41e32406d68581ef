"""A client that applies a stream's patches, with a library of its own, has the view and actions that it would fetch."""

import json
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

import jsonpatch
import msgspec

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import OWNER, Viewer, seated, viewer_of
from tablelog_domain.kernel.table.absence import SetDeadline
from tablelog_domain.kernel.table.lifecycle import NewCampaign, NewSeat
from tablelog_domain.simulation.bots import PLAYERS
from tablelog_domain.simulation.memory import MemoryCampaign
from tablelog_domain.testing.assertions import assert_same, require_some
from tablelog_domain.testing.playthroughs import (
    DEADLINE,
    Playthrough,
    State,
    Subject,
)
from tablelog_domain.testing.shares import Share
from tablelog_service.api.request import Caller
from tablelog_service.api.updates import StreamUpdates
from tablelog_service.campaigns.cache import CachedCampaign, Head
from tablelog_service.campaigns.credentials import Credentials
from tablelog_service.live.displays import Displays

RESTLESS = {"table": 0.7, "undo": 6, "retract": 1, "set-deadline": 0, "reveal-dice": 0.2}
STRETCH = 5
"""How many entries from the middle of each long game. A thorough run takes them all."""


@cache
def _restless_game(subject: Subject) -> Playthrough:
    """The table chats, rewinds, retracts, changes its pace and misses deadlines between its moves."""
    seats = NewSeat("Keeper", "gm"), *(NewSeat(name, "player") for name in PLAYERS[: subject.table_sizes[0]])
    request = NewCampaign[Any]("Restless", seats, consent="gm", seed=f"{subject.salt}restless")
    table = MemoryCampaign(subject.ruleset, request)
    table.send(seated(table.state.table.seats, "gm")[0], SetDeadline(DEADLINE))
    return Playthrough("restless", table).play(Random(f"restless{subject.salt}"), subject.profile, 60, RESTLESS)


def _heads(ruleset: Ruleset[Any], log: list[AnyEntry], states: list[State]) -> Iterator[CachedCampaign]:
    """A cached campaign, as it takes in one entry after another."""
    cached = CachedCampaign("campaign", ruleset, Head(states[0], Credentials(b""), 0))
    for entry, state in zip(log, states, strict=True):
        cached.recent_states.append(cached.head.state)
        cached.head = Head(state, cached.head.credentials, 0)
        cached.recent.append(entry)
        yield cached


def _as_text(value: object) -> bytes:
    return msgspec.json.encode(value, order="sorted")


class _Client:
    def __init__(self, displays: Displays) -> None:
        self._stream = StreamUpdates(displays, ["changes"])
        self.document: object = None

    def follow(self, cached: CachedCampaign, viewer: Viewer) -> object:
        update = json.loads(msgspec.json.encode(self._stream.update_for(cached, cached.recent[-1], Caller(viewer, ""))))
        del update["entry"]
        assert_same(set(update), {"changes"} if self.document else {"view", "actions"}, "The fields of a message")
        if self.document:
            jsonpatch.apply_patch(self.document, update["changes"], in_place=True)
        self.document = self.document or update
        return update


def _follow_as_every_viewer(game: Playthrough, part: slice) -> None:
    """Each has a second stream that lags, and so comes from other versions."""
    ruleset, displays, random = game.ruleset, Displays(), Random(0)
    clients: dict[object, _Client] = {}
    for cached in _heads(ruleset, game.table.log[part], game.states[part]):
        state = cached.head.state
        for viewer in (OWNER, *(viewer_of(seat) for seat in state.table.seats.values() if not seat.removed)):
            actions = submitting.actions(ruleset, state, viewer.seat) if viewer.seat else []
            fetched = _as_text({"view": show_view(ruleset, cached.id, state, viewer), "actions": actions})
            for name in ("prompt", "lagging")[: 1 + (random.random() < 0.2)]:
                client = clients.setdefault((viewer.seat, name), _Client(displays))
                client.follow(cached, viewer)
                if _as_text(client.document) != fetched:
                    what = f"{game.at(state, viewer.seat)}, a stream's patches differ from what is fetched"
                    assert_same(client.document, json.loads(fetched), what)
                    raise AssertionError(what)  # Python takes 1 and true to be equal.


def check_restless(subject: Subject) -> None:
    """A stream's patches give the fetched view and actions after every entry, rewinds included."""
    game = _restless_game(subject)
    _follow_as_every_viewer(game, slice(None))
    require_some({entry.kind for entry in game.table.log} >= {"game", "table", "rewind"}, "play was never rewound")


def check_deep_in_play(subject: Subject) -> None:
    """A stream's patches give the fetched view and actions in the middle of a long game."""
    for game in subject.games:
        first = max(0, (len(game.states) - STRETCH) // 2)
        _follow_as_every_viewer(game, slice(None) if subject.thorough else slice(first, first + STRETCH))


def check_secrecy(subject: Subject) -> None:
    """A patch follows from what the viewer was shown, whoever else is watching."""
    ruleset, game = subject.ruleset, _restless_game(subject)
    seats = game.states[0].table.seats
    gm, player = (viewer_of(seats[seat]) for seat in seated(seats, "gm", "player")[:2])
    share, displays = Share(game, player), Displays()
    in_company, alone, others = _Client(displays), _Client(Displays()), [_Client(displays), _Client(displays)]
    wholes, parts = _heads(ruleset, game.table.log, game.states), _heads(ruleset, share.log, share.states)
    for whole, part in zip(wholes, parts, strict=True):
        others[0].follow(whole, gm)
        what = f"{game.at(whole.head.state, player.seat)}, a patch tells what no shown event did"
        assert_same(in_company.follow(whole, player), alone.follow(part, player), what)
        others[1].follow(whole, OWNER)
