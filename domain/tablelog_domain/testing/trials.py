"""Tries commands against a past state of a playthrough, and keeps nothing."""

from collections import defaultdict
from functools import cache

import msgspec

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.table.context import EntryInputs
from tablelog_domain.simulation.mutation import aimed_at, mutated


def attempt(game, state, seat, command, log=None):
    """What a command would write, or its refusal."""
    try:
        return submitting.submit(
            game.ruleset, state, seat, command, EntryInputs(state.time, bytes(32), "", bytes(32)), log or game.table
        )
    except Refusal as refusal:
        return refusal
    except Exception as crash:
        crash.add_note(f"{seat} sent {command} at version {state.version}")
        raise


def at_rest(game, count):
    """Sampled states in which a seat could send a command: those with no clock entry due."""
    for state in game.sample(count):
        due = submitting.due(game.ruleset, state)
        if due is None or due > state.time:
            yield state


def present(state):
    return [seat.id for seat in state.table.seats.values() if not seat.removed]


@cache
def sent_in(game):
    """The commands that seats sent in a playthrough, with their versions, by type."""
    sent, command_type = defaultdict(list), vocabulary_of(game.ruleset).command_type
    for entry in game.table.log:
        if entry.seat:
            command = msgspec.json.decode(entry.command, type=command_type)
            sent[type(command)].append((entry.version, command))
    return sent


def plausible(game, state, random):
    """Commands that are nearly right: those of other seats, those of other moments, and both with a part changed."""
    prompts = [prompt.id for prompt in game.ruleset.open_prompts(state.branch.game, state.table.seats)] or ["p0-0"]
    offered = defaultdict(list)
    for seat in present(state):
        for action in submitting.actions(game.ruleset, state, seat):
            offered[type(action.command)].append(action.command)
    commands = [random.choice(alike) for alike in offered.values()]
    for sent in sent_in(game).values():
        _, nearest = min(sent, key=lambda pair: abs(pair[0] - state.version))
        commands.append(aimed_at(nearest, random.choice(prompts)))
    words = [*state.table.seats, *list(state.names.every())[-12:], *prompts]
    return commands + [mutated(command, random, words) for command in commands]
