"""The log alone rebuilds every state."""

import hashlib
import json
import re
from contextlib import ExitStack
from random import Random
from typing import Any, NoReturn
from unittest.mock import patch

import msgspec

from tablelog_domain.kernel.chance import Chance
from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.engine.folding import Replay, state_at
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.seats import OWNER
from tablelog_domain.kernel.table.consent import Approve
from tablelog_domain.kernel.table.lifecycle import Fork
from tablelog_domain.kernel.table.rewinds import Rewind
from tablelog_domain.simulation.bots import Bots, fill, new_table
from tablelog_domain.testing.assertions import assert_same
from tablelog_domain.testing.playthroughs import Playthrough, State, Subject
from tablelog_domain.testing.trials import (
    accepted,
    assert_invariants,
    at_rest,
    present,
)


def _forbidden(*_: object) -> NoReturn:
    raise AssertionError("A replay ran a rule or drew a die")


def check_without_rules(subject: Subject) -> None:
    """With rules and chance turned off, a replay of the stored text gives the states that play did."""
    vocabulary, games = vocabulary_of(subject.ruleset), subject.games
    with ExitStack() as patches:
        patches.enter_context(patch.object(Chance, "_draw", _forbidden))
        for command in vocabulary.commands:
            patches.enter_context(patch.multiple(command, decide=_forbidden, check=_forbidden))
        for game in games:
            states = list(map(Replay(game.ruleset, game.table).take, map(vocabulary.read_entry, game.table.texts)))
            for version, live in game.live.items():
                assert_same(states[version - 1], live, f"{game.at(live)}, the replay differs from play")


def check_snapshots(subject: Subject) -> None:
    """A snapshot, and the entries after it, give the same state as a full replay."""
    for game in subject.games:
        for state in game.sample(30):
            snapshot = vocabulary_of(game.ruleset).read_snapshot(msgspec.msgpack.encode(state))
            later = game.states[min(state.version + 20, len(game.states) - 1)]
            assert_same(snapshot, state, f"{game.at(state)}, the state does not fit its own annotations")
            resumed = state_at(game.ruleset, game.table, later.version, snapshot)
            assert_same(resumed, later, f"{game.at(later)}, a replay from a snapshot differs")


def check_invariants(subject: Subject) -> None:
    """The game's own invariants hold after every entry."""
    for game in subject.games:
        for state in game.states:
            assert_invariants(game, state)


def check_stored_text(subject: Subject) -> None:
    """The stored text is canonical JSON with no fractions, and its hashes chain."""

    def canonical(value: object) -> bytes:
        return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()

    def no_floats(number: str) -> NoReturn:
        raise AssertionError(f"An entry holds {number}, and may hold only whole numbers")

    for game in subject.games:
        previous = ""
        for text, state in zip(game.table.texts, game.states, strict=True):
            entry = json.loads(text, parse_float=no_floats)
            assert canonical(entry) == text, f"{game.at(state)}, the text is not canonical"
            claimed = entry.pop("hash")
            previous = hashlib.sha256(previous.encode() + canonical(entry)).hexdigest()
            assert claimed == previous, f"{game.at(state)}, the hash is wrong"


def check_repeatable(subject: Subject) -> None:
    """The same seed and commands give the same log, so no rule has chance or a clock of its own."""

    def played() -> list[Any]:
        table = new_table(subject.ruleset, subject.table_sizes[0], "twice")
        game, bots = Playthrough("twice", table), Bots(table, Random(3))
        for _ in range(80):
            if chosen := bots.choose():
                game.send(bots, *chosen, fill(chosen[1], bots.random))
        return [json.loads(text) for text in table.texts]

    assert_same(played(), played(), "The same game, played twice, has two logs")


def check_sentences(subject: Subject) -> None:
    """Every event is told in a whole sentence with no raw id, and reports only possible outcomes."""
    for game in subject.games:
        for entry, state in zip(game.table.log, game.states, strict=True):
            for event in entry.events:
                text = event.data.describe(game.states[-1].names)
                what = f"{game.at(state)}, {type(event.data).__name__}"
                assert re.fullmatch(r"[^a-z ].*[.!?…”]", text, re.DOTALL), f"{what} is not a sentence: {text!r}"
                slip = re.search(r"\b[a-z]+\d+-\d+\b|\bNone\b|  | \.|[^.]\.\.$", text)
                assert not slip, f"{what} has {slip[0]!r} in its sentence: {text!r}"
                for sample in event.data.samples():
                    ways = dict(sample.distribution.ways)
                    assert sample.outcome in ways, f"{what} reports the impossible outcome {sample.outcome}"


def check_rewinds(subject: Subject) -> None:
    """A rewind gives back exactly the game of that version."""
    random = Random(4)
    for game in subject.games:
        for state in at_rest(game, 8):
            if state.head is None or state.table.proposals:
                continue
            to = random.randint(1, state.head - 1)
            after = accepted(game, state, present(state)[0], Rewind(to)).campaign
            for seat in present(state)[1:]:
                if after.table.proposals and state.table.seats[seat].role != "spectator":
                    after = _approved(game, state, after, seat)
            what = f"{game.at(state)}, after a rewind to {to}"
            assert_same((after.branch, after.table.seats), (game.states[to - 1].branch, state.table.seats), what)


def _approved(game: Playthrough, before: State, proposed: State, seat: str) -> State:
    # The playthrough's log has other entries after `before`; the proposal and approvals change no game.
    pending = msgspec.structs.replace(before, table=proposed.table)
    return accepted(game, pending, seat, Approve(proposed.table.proposals[0].prompt)).campaign


def check_forks(subject: Subject) -> None:
    """A fork at any version shows the same game, and can be played on."""
    ruleset = subject.ruleset
    for game in subject.games:
        for state in at_rest(game, 10):
            fork = accepted(game, state_at(ruleset, game.table, state.version), None, Fork("Elsewhere")).campaign
            there, here = (show_view(ruleset, "", each, OWNER).game for each in (fork, state))
            assert_same(there, here, f"{game.at(state)}, a fork shows another game")
            for seat in present(state):
                offered, due = (
                    [action for action in submitting.actions(ruleset, each, seat) if action.kind != "table"]
                    for each in (fork, state)
                )
                assert_same(offered, due, f"{game.at(state, seat)}, a fork offers other actions")
