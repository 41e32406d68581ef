"""Real campaigns in mid-play: the bots' in-memory games, imported into a server and forked at chosen versions."""

import json
from dataclasses import dataclass
from functools import cache

import msgspec

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import seated
from tablelog_domain.kernel.values import type_of
from tablelog_domain.testing.trials import attempt
from tablelog_service.archive.format import archive_lines
from tests.conformance.playthroughs import Playthrough, playthroughs_of
from tests.support.client import ok


@dataclass(frozen=True)
class EntryInputs:
    """A version of a bots' game, at which a seat may send a command."""

    game: Playthrough
    version: int
    seat: str
    command: dict


def archive_of(game):
    state = game.table.state
    return b"".join(archive_lines(game.ruleset.id, state.table.name, state.version, state.hash, game.table.texts))


def accepts(game, state, seat, command):
    try:
        decoded = msgspec.convert(command, vocabulary_of(game.ruleset).command_type)
    except msgspec.ValidationError:
        return False
    return not isinstance(attempt(game, state, seat, decoded), Refusal)


def _resting(ruleset):
    """Every state that a command could meet, the earliest first: a short log is quick to fork."""
    states = [(game, state) for game in playthroughs_of(ruleset) for state in game.states]
    for game, state in sorted(states, key=lambda found: found[1].version):
        due = submitting.due(ruleset, state)
        if due is None or due > state.time:
            yield game, state


@cache
def moments_of(ruleset):
    """By command type: where the bots sent one or, for the few that they never did, where one was offered."""
    found = {type_of(command): [] for command in vocabulary_of(ruleset).commands}
    for game, state in _resting(ruleset):
        for entry in game.table.log[state.version : state.version + 1]:
            if entry.seat:
                command = json.loads(bytes(entry.command))
                found[command["type"]].append(EntryInputs(game, state.version, entry.seat, command))
    missing = {kind for kind, moments in found.items() if not moments}
    for game, state in _resting(ruleset):
        if not missing:
            break
        for seat in seated(state.table.seats, "gm", "player"):
            for action in submitting.actions(ruleset, state, seat):
                if (kind := type_of(action.command)) in missing:
                    missing.remove(kind)
                    found[kind].append(EntryInputs(game, state.version, seat, as_json(action.command)))
    return found


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def entry_inputs(ruleset, command, anywhere=True):
    """Searches the bots' games for one at which some seat may send exactly this: first where they sent its like."""
    likely = ((moment.game, moment.game.states[moment.version - 1]) for moment in moments_of(ruleset)[command["type"]])
    for candidates in (likely, _resting(ruleset) if anywhere else ()):
        for game, state in candidates:
            for seat in seated(state.table.seats, "gm", "player"):
                if accepts(game, state, seat, command):
                    return EntryInputs(game, state.version, seat, command)
    return None


class Stage:
    """Puts moments on a server."""

    def __init__(self, api):
        self.api = api
        self.imported = {}

    def whole(self, game):
        if game not in self.imported:
            self.imported[game] = self.api.restore(archive_of(game))
        return self.imported[game]

    def fork(self, game, version):
        campaign = self.whole(game).fork(at=version)
        clock = game.ruleset.clock
        if clock and clock.running(game.states[version - 1].branch.game):
            _restart_clock(campaign, game.ruleset)
        return campaign


@cache
def _clock_starters(ruleset):
    running = ruleset.clock.running
    return {
        json.loads(bytes(entry.command))["type"]
        for game in playthroughs_of(ruleset)
        for before, entry, after in zip(game.states, game.table.log[1:], game.states[1:], strict=False)
        if entry.kind == "game" and running(after.branch.game) and not running(before.branch.game)
    }


def _restart_clock(campaign, ruleset):
    """A fork pauses the game's clock."""
    for seat in campaign.seats.values():
        for action in seat.actions():
            if action["command"]["type"] in _clock_starters(ruleset):
                ok(seat.post(action["command"]))
                return
