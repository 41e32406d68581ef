"""Tries commands against a past state of a playthrough, and keeps nothing."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from random import Random
from unittest.mock import patch

import msgspec

from tablelog_domain.kernel import chance
from tablelog_domain.kernel.commands import Action, Command
from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.folding import Log
from tablelog_domain.kernel.engine.submitting import PreparedEntry
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.refusals import Fault, Refusal
from tablelog_domain.kernel.story import Narrate
from tablelog_domain.kernel.table.context import EntryInputs
from tablelog_domain.simulation.mutation import aimed_at, mutated
from tablelog_domain.testing.assertions import assert_none
from tablelog_domain.testing.playthroughs import Playthrough, State

Offers = dict[str, list[Action]]
"""The actions of each seat that is present."""


def attempt(
    game: Playthrough, state: State, seat: str | None, command: Command, log: Log | None = None
) -> PreparedEntry | Refusal:
    """What a command would write, or its refusal."""
    try:
        return submitting.submit(
            game.ruleset, state, seat, command, EntryInputs(state.time, bytes(32), "", bytes(32)), log or game.table
        )
    except Refusal as refusal:
        return refusal
    except Exception as crash:
        crash.add_note(f"{game.at(state, seat)}, who sent {command}")
        raise


def accepted(
    game: Playthrough, state: State, seat: str | None, command: Command, log: Log | None = None
) -> PreparedEntry:
    """What a command writes that must not be refused."""
    outcome = attempt(game, state, seat, command, log)
    if isinstance(outcome, Refusal):
        raise AssertionError(f"{game.at(state, seat)}, {command} is refused as {outcome.code}: {outcome.detail}")
    return outcome


def assert_invariants(game: Playthrough, state: State, after: object = "the entry") -> None:
    if faults := list(game.ruleset.faults(state.branch.game)):
        assert_none(faults, f"{game.at(state)}, {after} breaks the game's invariants")


def said(outcome: object) -> tuple[str, str, tuple[Fault, ...]] | None:
    """All that a refusal tells its sender."""
    return (outcome.code, outcome.detail, tuple(outcome.errors)) if isinstance(outcome, Refusal) else None


def as_sent(command: Command) -> Command:
    return msgspec.json.decode(msgspec.json.encode(command), type=type(command))


def at_rest(game: Playthrough, count: int) -> Iterator[State]:
    """Sampled states in which a seat could send a command: those with no clock entry due."""
    for state in game.sample(count):
        due = submitting.due(game.ruleset, state)
        if due is None or due > state.time:
            yield state


def present(state: State) -> list[str]:
    return [seat.id for seat in state.table.seats.values() if not seat.removed]


def offers_at(game: Playthrough, state: State) -> Offers:
    return {seat: submitting.actions(game.ruleset, state, seat) for seat in present(state)}


@cache
def moments_of(game: Playthrough) -> list[tuple[State, Offers]]:
    """The states that the costliest checks share, so that their actions are listed once."""
    return [(state, offers_at(game, state)) for state in at_rest(game, 25)]


@cache
def sent_in(game: Playthrough) -> dict[type[Command], list[tuple[int, Command]]]:
    """The commands that seats sent in a playthrough, with their versions, by type."""
    sent, decoder = defaultdict(list), msgspec.json.Decoder(vocabulary_of(game.ruleset).command_type)
    for entry in game.table.log:
        if entry.seat:
            command = decoder.decode(entry.command)
            sent[type(command)].append((entry.version, command))
    return sent


def plausible(game: Playthrough, state: State, offers: Offers, random: Random) -> list[Command]:
    """Commands that are nearly right: those of other seats, those of other moments, and both with a part changed."""
    prompts = [prompt.id for prompt in game.ruleset.open_prompts(state.branch.game, state.table.seats)] or ["p0-0"]
    offered = defaultdict(list)
    for actions in offers.values():
        for action in actions:
            offered[type(action.command)].append(action.command)
    commands = [random.choice(alike) for alike in offered.values()]
    for sent in sent_in(game).values():
        _, nearest = min(sent, key=lambda pair: abs(pair[0] - state.version))
        commands.append(aimed_at(nearest, random.choice(prompts)))
    words = [*state.table.seats, *list(state.names.every())[-12:], *prompts]
    return commands + [mutated(command, random, words) for command in commands]


def can_go_on(game: Playthrough, state: State) -> bool:
    """Whether the game is over, or waits for an answer, or has a move that is more than talk."""
    ruleset = game.ruleset
    if ruleset.ended(state.branch.game) or ruleset.open_prompts(state.branch.game, state.table.seats):
        return True
    moves = (action for seat in present(state) for action in submitting.actions(ruleset, state, seat))
    return any(move.kind == "open" and not isinstance(move.command, Narrate) for move in moves)


@contextmanager
def watching_draws() -> Iterator[list[int]]:
    """Gives a list, which gains the outcome of every draw."""
    draws, outcome_of = list[int](), chance.outcome_of

    def draw(seed: bytes, version: int, index: int, outcomes: int) -> int:
        draws.append(outcome_of(seed, version, index, outcomes))
        return draws[-1]

    with patch.object(chance, "outcome_of", draw):
        yield draws
