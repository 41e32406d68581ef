"""A frontend that knows no rules can play by `actions` alone."""

from random import Random

import msgspec

from tablelog_domain.kernel import chance
from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.skipping import SkipSeat
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.inputs import ChoiceInput, IntegerInput, SubsetInput
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import seated
from tablelog_domain.kernel.story import Narrate
from tablelog_domain.kernel.values import type_of
from tablelog_domain.simulation.bots import Bots, fill, new_table
from tests.conformance.playthroughs import SEED, profile_of
from tests.conformance.trials import at_rest, attempt, plausible, present, sent_in


def assert_sound(game, written):
    assert not list(game.ruleset.faults(written.campaign.branch.game)), bytes(written.entry.command)
    assert vocabulary_of(game.ruleset).read_entry(written.text).events == written.entry.events


def test_every_offered_action_is_accepted_as_it_stands_and_with_any_allowed_inputs(games):
    random = Random(1)
    for game in games:
        for state in at_rest(game, 25):
            for seat in present(state):
                for action in submitting.actions(game.ruleset, state, seat):
                    as_sent = msgspec.json.decode(msgspec.json.encode(action.command), type=type(action.command))
                    for command in (as_sent, fill(action, random)) if action.inputs else (as_sent,):
                        outcome = attempt(game, state, seat, command)
                        assert not isinstance(outcome, Refusal), f"{action.label}: {command} at {state.version}"
                    assert_sound(game, outcome)


def test_every_input_allows_something(games):
    for game in games:
        for state in at_rest(game, 25):
            for seat in present(state):
                for action in submitting.actions(game.ruleset, state, seat):
                    for pointer, blank in action.inputs.items():
                        where = f"{action.label} {pointer}"
                        assert not isinstance(blank, ChoiceInput) or blank.options, where
                        assert not isinstance(blank, IntegerInput | SubsetInput) or blank.min <= blank.max, where


def test_a_near_miss_is_refused_before_any_draw_or_is_of_an_offered_type_and_breaks_nothing(games, monkeypatch):
    random, draws, outcome_of = Random(2), [], chance.outcome_of
    monkeypatch.setattr(chance, "outcome_of", lambda *draw: draws.append(draw) or outcome_of(*draw))
    refused = 0
    for game in games:
        for state in at_rest(game, 25):
            commands = plausible(game, state, random)
            for seat in present(state):
                offered = {type(action.command) for action in submitting.actions(game.ruleset, state, seat)}
                for command in commands:
                    draws.clear()
                    outcome = attempt(game, state, seat, command)
                    if isinstance(outcome, Refusal):
                        assert not draws, command
                        assert outcome.detail
                        assert type(outcome) in vocabulary_of(game.ruleset).refusals
                        refused += 1
                    else:
                        assert type(command) in offered, f"{seat} may send {command} at {state.version}, unoffered"
                        assert_sound(game, outcome)
    assert refused


def test_there_is_no_dead_end(games):
    for game in games:
        for state in at_rest(game, 80):
            if game.ruleset.ended(state.branch.game):
                continue
            prompts = list(game.ruleset.open_prompts(state.branch.game, state.table.seats))
            offered = {seat: submitting.actions(game.ruleset, state, seat) for seat in present(state)}
            for prompt in prompts:
                assert prompt.seats, f"{prompt.label} waits for nobody at {state.version}"
                for seat in set(prompt.seats) & set(offered):
                    assert any(action.kind == "awaited" for action in offered[seat]), (prompt, seat, state.version)
            moves = [a for actions in offered.values() for a in actions if a.kind == "open"]
            assert prompts or any(not isinstance(action.command, Narrate) for action in moves), state.version


def test_a_gm_can_skip_every_awaited_seat(games):
    for game in games:
        for state in at_rest(game, 120):
            for prompt in game.ruleset.open_prompts(state.branch.game, state.table.seats):
                for seat in prompt.seats:
                    for gm in set(seated(state.table.seats, "gm")) - {seat}:
                        outcome = attempt(game, state, gm, SkipSeat(prompt.id, seat))
                        assert not isinstance(outcome, Refusal), (prompt, seat, state.version)
                        assert_sound(game, outcome)


def test_every_command_and_event_type_is_reached(ruleset, games):
    sent = {command for game in games for command in sent_in(game)}
    happened = {type(event.data) for game in games for entry in game.table.log for event in entry.events}
    assert [type_of(command) for command in ruleset.commands if command not in sent] == []
    assert [type_of(event) for event in ruleset.events if event not in happened] == []


def test_random_play_gets_from_an_empty_campaign_through_a_whole_game(ruleset):
    profile = profile_of(ruleset)
    table = new_table(ruleset, profile.players[0], f"whole{SEED}")
    bots = Bots(table, Random(f"whole{SEED}"))
    for _ in range(profile.moves_to_milestone):
        assert bots.move()
        reached = profile.milestone in [type_of(event.data) for event in table.log[-1].events]
        if ruleset.ended(table.state.branch.game) or (reached and len(table.log) > 100):
            return
    raise AssertionError(f"no {profile.milestone or 'ending'} after {profile.moves_to_milestone} moves")
