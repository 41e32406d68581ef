"""The log alone rebuilds every state."""

import hashlib
import json
import re
from random import Random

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
from tablelog_domain.simulation.bots import Bots, new_table
from tests.conformance.playthroughs import profile_of
from tests.conformance.trials import at_rest, attempt, present


def forbidden(*_):
    raise AssertionError("replay must not decide or draw")


def test_replay_of_the_stored_text_with_rules_and_chance_disabled_equals_live_state(ruleset, games, monkeypatch):
    vocabulary = vocabulary_of(ruleset)
    monkeypatch.setattr(Chance, "_draw", forbidden)
    for command in vocabulary.commands:
        monkeypatch.setattr(command, "decide", forbidden)
        monkeypatch.setattr(command, "check", forbidden)
    for game in games:
        replay = Replay(ruleset, game.table)
        states = {state.version: state for state in (replay.take(vocabulary.read_entry(t)) for t in game.table.texts)}
        for version, live in game.live.items():
            assert states[version] == live


def test_a_snapshot_plus_the_tail_equals_a_full_replay(ruleset, games):
    for game in games:
        for state in game.sample(30):
            snapshot = vocabulary_of(ruleset).read_snapshot(msgspec.msgpack.encode(state))
            later = game.states[min(state.version + 20, len(game.states) - 1)]
            assert snapshot == state
            assert state_at(ruleset, game.table, later.version, snapshot) == later


def test_the_invariants_hold_after_every_entry(ruleset, games):
    for game in games:
        for state in game.states:
            assert not list(ruleset.faults(state.branch.game)), state.version


def test_stored_text_is_canonical_json_and_its_hashes_chain(games):
    def canonical(value):
        return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()

    def no_floats(number):
        raise AssertionError(number)

    for game in games:
        previous = ""
        for text in game.table.texts:
            entry = json.loads(text, parse_float=no_floats)
            assert canonical(entry) == text
            claimed = entry.pop("hash")
            assert claimed == hashlib.sha256(previous.encode() + canonical(entry)).hexdigest()
            previous = claimed


def test_the_same_seed_and_commands_give_the_same_log(ruleset):
    def played():
        bots = Bots(new_table(ruleset, profile_of(ruleset).players[0], "twice"), Random(3))
        for _ in range(80):
            bots.move()
        return bots.table.texts

    assert played() == played()


def test_every_event_is_told_in_a_sentence_with_no_raw_id(games):
    for game in games:
        for entry in game.table.log:
            for event in entry.events:
                text = event.data.describe(game.states[-1].names)
                assert re.fullmatch(r"[^a-z ].*[.!?…”]", text, re.DOTALL), text
                assert not re.search(r"\b[a-z]+\d+-\d+\b|\bNone\b|  | \.|[^.]\.\.$", text), text
                for sample in event.data.samples():
                    assert sample.outcome in dict(sample.distribution.ways)


def test_a_rewind_gives_back_exactly_the_game_of_that_version(ruleset, games):
    random = Random(4)
    for game in games:
        for state in at_rest(game, 8):
            if state.head is None or state.table.proposals:
                continue
            to = random.randint(1, state.head - 1)
            after = attempt(game, state, present(state)[0], Rewind(to)).campaign
            for seat in present(state)[1:]:
                if after.table.proposals and state.table.seats[seat].role != "spectator":
                    after = _approved(game, state, after, seat)
            assert after.branch == game.states[to - 1].branch
            assert after.table.seats == state.table.seats


def _approved(game, before, proposed, seat):
    # The playthrough's log has other entries after `before`; the proposal and approvals change no game.
    pending = msgspec.structs.replace(before, table=proposed.table)
    return attempt(game, pending, seat, Approve(proposed.table.proposals[0].prompt)).campaign


def test_a_fork_at_any_version_shows_the_same_game_and_can_be_played_on(ruleset, games):
    for game in games:
        for state in at_rest(game, 10):
            fork = attempt(game, state_at(ruleset, game.table, state.version), None, Fork("Elsewhere")).campaign
            assert show_view(ruleset, "", fork, OWNER).game == show_view(ruleset, "", state, OWNER).game
            for seat in present(state):
                playable = [
                    [a for a in submitting.actions(ruleset, c, seat) if a.kind != "table"] for c in (fork, state)
                ]
                assert playable[0] == playable[1]
