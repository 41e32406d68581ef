"""Finds, in the games that bots play in memory, a moment for each type of command."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.seats import seated
from tablelog_domain.kernel.values import type_of
from tablelog_domain.testing.playthroughs import Playthrough, Subject
from tablelog_service.archive.format import archive_lines
from tablelog_service.fuzz.client import Json


@dataclass(frozen=True)
class Moment:
    """A version of a bots' game, at which a seat may send a command."""

    game: Playthrough
    version: int
    seat: str
    command: Json

    @property
    def state(self) -> Campaign[Any]:
        return self.game.states[self.version - 1]


def as_json(value: object) -> Any:
    return json.loads(msgspec.json.encode(value))


def archive_of(game: Playthrough) -> bytes:
    state = game.table.state
    return b"".join(archive_lines(game.ruleset.id, state.table.name, state.version, state.hash, game.table.texts))


def resting_states(subject: Subject) -> Iterator[tuple[Playthrough, Campaign[Any]]]:
    """Every state that a command could meet, the earliest first: a short log is quick to fork."""
    states = [(game, state) for game in subject.games for state in game.states]
    for game, state in sorted(states, key=lambda found: found[1].version):
        due = submitting.due(subject.ruleset, state)
        if due is None or due > state.time:
            yield game, state


@cache
def moments_of(subject: Subject) -> dict[str, list[Moment]]:
    """By command type: where the bots sent one or, for the few that they never did, where one was offered."""
    found: dict[str, list[Moment]] = {type_of(command): [] for command in vocabulary_of(subject.ruleset).commands}
    for game, state in resting_states(subject):
        for entry in game.table.log[state.version : state.version + 1]:
            if entry.seat:
                command = json.loads(bytes(entry.command))
                found[command["type"]].append(Moment(game, state.version, entry.seat, command))
    missing = {kind for kind, moments in found.items() if not moments}
    for game, state in resting_states(subject):
        if not missing:
            break
        for seat in seated(state.table.seats, "gm", "player"):
            for action in submitting.actions(subject.ruleset, state, seat):
                if (kind := type_of(action.command)) in missing:
                    missing.remove(kind)
                    found[kind].append(Moment(game, state.version, seat, as_json(action.command)))
    return found


def clock_starters(subject: Subject, moment: Moment) -> tuple[str, ...]:
    """A fork pauses a game's clock. If it ran at that moment, these are the types of command that start it again."""
    clock = subject.ruleset.clock
    return _clock_starters(subject) if clock and clock.running(moment.state.branch.game) else ()


@cache
def _clock_starters(subject: Subject) -> tuple[str, ...]:
    assert subject.ruleset.clock is not None
    running = subject.ruleset.clock.running
    starters = {
        json.loads(bytes(entry.command))["type"]
        for game in subject.games
        for before, entry, after in zip(game.states, game.table.log[1:], game.states[1:], strict=False)
        if entry.kind == "game" and running(after.branch.game) and not running(before.branch.game)
    }
    return tuple(sorted(starters))
