"""A client that applies a stream's patches, with a library of its own, has the view and actions that it would fetch."""

import json
from functools import cache
from random import Random

import jsonpatch
import msgspec

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.seats import OWNER, seated, viewer_of
from tablelog_domain.kernel.table.absence import SetDeadline
from tablelog_domain.kernel.table.lifecycle import NewCampaign, NewSeat
from tablelog_domain.simulation.bots import PLAYERS
from tablelog_domain.simulation.memory import MemoryCampaign
from tablelog_service.api.request import Caller
from tablelog_service.api.updates import StreamUpdates
from tablelog_service.campaigns.cache import CachedCampaign, Head
from tablelog_service.live.displays import Displays
from tests.conformance.playthroughs import DEADLINE, SEED, Playthrough, profile_of
from tests.conformance.test_secrecy import Share

RESTLESS = {"table": 0.7, "undo": 6, "retract": 1, "set-deadline": 0, "reveal-dice": 0.2}
STRETCH = 10_000 if SEED else 5
"""How many entries from the middle of each long game. A longer hunt takes them all."""


@cache
def restless_game(ruleset):
    """The table chats, rewinds, retracts, changes its pace and misses deadlines between its moves."""
    profile = profile_of(ruleset)
    seats = NewSeat("Keeper", "gm"), *(NewSeat(name, "player") for name in PLAYERS[: profile.players[0]])
    table = MemoryCampaign(ruleset, NewCampaign("Restless", seats, consent="gm", seed=f"{SEED}restless"))
    table.send(seated(table.state.table.seats, "gm")[0], SetDeadline(DEADLINE))
    return Playthrough(table, Random(f"restless{SEED}"), profile, 60, RESTLESS)


def heads(ruleset, log, states):
    """A cached campaign, as it takes in one entry after another."""
    cached = CachedCampaign("campaign", ruleset, Head(states[0], None, 0))
    for entry, state in zip(log, states, strict=True):
        cached.recent_states.append(cached.head.state)
        cached.head = Head(state, None, 0)
        cached.recent.append(entry)
        yield cached


def as_text(value):
    return msgspec.json.encode(value, order="sorted")


class Client:
    def __init__(self, displays):
        self._stream = StreamUpdates(displays, ["changes"])
        self.document = None

    def follow(self, cached, viewer):
        update = json.loads(msgspec.json.encode(self._stream.update_for(cached, cached.recent[-1], Caller(viewer, ""))))
        del update["entry"]
        assert set(update) == ({"changes"} if self.document else {"view", "actions"})
        if self.document:
            jsonpatch.apply_patch(self.document, update["changes"], in_place=True)
        self.document = self.document or update
        return update


def check_every_viewer(ruleset, log, states):
    """Each has a second stream that lags, and so comes from other versions."""
    displays, clients, random = Displays(), {}, Random(0)
    for cached in heads(ruleset, log, states):
        state = cached.head.state
        for viewer in (OWNER, *(viewer_of(seat) for seat in state.table.seats.values() if not seat.removed)):
            actions = submitting.actions(ruleset, state, viewer.seat) if viewer.seat else []
            fetched = as_text({"view": show_view(ruleset, cached.id, state, viewer), "actions": actions})
            for name in ("prompt", "lagging")[: 1 + (random.random() < 0.2)]:
                client = clients.setdefault((viewer.seat, name), Client(displays))
                client.follow(cached, viewer)
                assert as_text(client.document) == fetched, (viewer, name, state.version)


def test_patches_give_the_fetched_view_and_actions_after_every_entry_rewinds_included(ruleset):
    game = restless_game(ruleset)
    assert {entry.kind for entry in game.table.log} >= {"game", "table", "rewind"}
    check_every_viewer(ruleset, game.table.log, game.states)


def test_so_they_do_deep_in_play(ruleset, games):
    for game in games:
        first = max(0, (len(game.states) - STRETCH) // 2)
        check_every_viewer(ruleset, game.table.log[first : first + STRETCH], game.states[first : first + STRETCH])


def test_a_patch_follows_from_what_the_viewer_was_shown_whoever_else_is_watching(ruleset):
    game = restless_game(ruleset)
    gm, player = (game.states[0].table.seats[seated(game.states[0].table.seats, role)[0]] for role in ("gm", "player"))
    share, displays = Share(game, player.id), Displays()
    in_company, alone, others = Client(displays), Client(Displays()), [Client(displays), Client(displays)]
    wholes, parts = heads(ruleset, game.table.log, game.states), heads(ruleset, share.log, share.states)
    for whole, part in zip(wholes, parts, strict=True):
        others[0].follow(whole, viewer_of(gm))
        assert in_company.follow(whole, viewer_of(player)) == alone.follow(part, viewer_of(player))
        others[1].follow(whole, OWNER)
