"""A frontend that knows no rules can play by `actions` alone."""

from random import Random

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.skipping import SkipSeat
from tablelog_domain.kernel.engine.submitting import PreparedEntry
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.inputs import ChoiceInput, IntegerInput, SubsetInput
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import seated
from tablelog_domain.kernel.table.pacing import SetStandingOrder
from tablelog_domain.kernel.values import minus, type_of
from tablelog_domain.simulation.bots import Bots, fill, new_table
from tablelog_domain.testing.assertions import assert_none, assert_same, require_some
from tablelog_domain.testing.playthroughs import Playthrough, Subject, refused_offer
from tablelog_domain.testing.trials import (
    accepted,
    as_sent,
    assert_invariants,
    at_rest,
    attempt,
    can_go_on,
    moments_of,
    plausible,
    present,
    sent_in,
    watching_draws,
)


def _assert_sound(game: Playthrough, written: PreparedEntry, command: object) -> None:
    assert_invariants(game, written.campaign, command)
    stored = vocabulary_of(game.ruleset).read_entry(written.text).events
    assert_same(stored, written.entry.events, f"{game.at(written.campaign)}, events change when they are stored")


def check_bots_play(subject: Subject) -> None:
    """Bots play by the offered actions alone, with no refusal and no crash."""
    assert any(entry.kind == "game" for game in subject.games for entry in game.table.log), "They never made a move"


def check_offers(subject: Subject) -> None:
    """Every offered action is accepted as it stands, and with any values that its inputs allow."""
    random = Random(1)
    for game in subject.games:
        for state, offers in moments_of(game):
            for seat, actions in offers.items():
                for action in actions:
                    commands = [as_sent(action.command), *([fill(action, random)] if action.inputs else [])]
                    for command in commands:
                        outcome = attempt(game, state, seat, command)
                        if isinstance(outcome, Refusal):
                            raise AssertionError(f"{game.at(state, seat)}, {refused_offer(action, command, outcome)}")
                        if command is commands[-1]:
                            _assert_sound(game, outcome, command)


def check_inputs(subject: Subject) -> None:
    """Every input allows some value."""
    for game in subject.games:
        for state, offers in moments_of(game):
            for seat, actions in offers.items():
                for action in actions:
                    for pointer, blank in action.inputs.items():
                        no_choice = isinstance(blank, ChoiceInput) and not blank.options
                        no_range = isinstance(blank, IntegerInput | SubsetInput) and blank.min > blank.max
                        if no_choice or no_range:
                            raise AssertionError(f"{game.at(state, seat)}, nothing fits {pointer} of “{action.label}”")


def check_near_misses(subject: Subject) -> None:
    """A command that is nearly right is refused before any draw, or is of an offered type and breaks nothing."""
    random, refused, known = Random(2), 0, set(vocabulary_of(subject.ruleset).refusals)
    for game in subject.games:
        for state, offers in moments_of(game):
            commands = plausible(game, state, offers, random)
            with watching_draws() as draws:
                for seat, actions in offers.items():
                    offered, where = {type(action.command) for action in actions}, game.at(state, seat)
                    if not any(
                        state.table.seats[seat].role in step.ordered_by for step in game.ruleset.steps if step.orders
                    ):
                        offered.add(SetStandingOrder)  # The table takes one that could never apply, and offers none.
                    for command in commands:
                        draws.clear()
                        outcome = attempt(game, state, seat, command)
                        if isinstance(outcome, Refusal):
                            assert not draws, f"{where}, {command} is refused after a draw"
                            assert outcome.detail, f"{where}, {command} is refused with no reason"
                            assert type(outcome) in known, f"{where}, no chapter defines {type(outcome).__name__}"
                            refused += 1
                        else:
                            assert type(command) in offered, f"{where}, {command} is accepted but was not offered"
                            _assert_sound(game, outcome, command)
    require_some(refused, "no command was refused")


def check_no_dead_end(subject: Subject) -> None:
    """Until the game ends, every awaited seat has an answer, and with no prompt open some seat has a move."""
    for game in subject.games:
        for state in (*at_rest(game, 80), *([] if submitting.due(game.ruleset, game.states[-1]) else game.states[-1:])):
            if game.ruleset.ended(state.branch.game):
                continue
            for prompt in game.ruleset.open_prompts(state.branch.game, state.table.seats):
                assert prompt.seats, f"{game.at(state)}, “{prompt.label}” waits for nobody"
                for seat in (seat for seat in present(state) if seat in prompt.seats):
                    kinds = {action.kind for action in submitting.actions(game.ruleset, state, seat)}
                    assert "awaited" in kinds, f"{game.at(state, seat)}, “{prompt.label}” has no answer"
            assert can_go_on(game, state), f"{game.at(state)}, the game has not ended, and no seat has a move"


def check_skipping(subject: Subject) -> None:
    """A GM can skip every awaited seat."""
    for game in subject.games:
        for state in at_rest(game, 120):
            for prompt in game.ruleset.open_prompts(state.branch.game, state.table.seats):
                for seat in prompt.seats:
                    for gm in minus(seated(state.table.seats, "gm"), seat):
                        skip = SkipSeat(prompt.id, seat)
                        _assert_sound(game, accepted(game, state, gm, skip), skip)


def check_every_type(subject: Subject) -> None:
    """The bots reach every type of command and event, so that the other checks see them all."""
    ruleset, games = subject.ruleset, subject.games
    sent = {command for game in games for command in sent_in(game)}
    happened = {type(event.data) for game in games for entry in game.table.log for event in entry.events}
    missed = [type_of(kind) for kind in (*ruleset.commands, *ruleset.events) if kind not in sent | happened]
    assert_none(missed, "These need a weight or an opening in the game's profile, as they were never reached")


def check_whole_game(subject: Subject) -> None:
    """Random play gets from an empty campaign through a whole game."""
    ruleset, profile, restart_at = subject.ruleset, subject.profile, 0
    for move in range(profile.moves_to_milestone):
        if move == restart_at:
            seed = f"whole{subject.salt}{move or ''}"
            table = new_table(ruleset, subject.table_sizes[0], seed)
            game, bots = Playthrough("whole", table), Bots(table, Random(seed))
        chosen = bots.choose()
        assert chosen, f"{game.at(table.state)}, no seat has a move"
        game.send(bots, *chosen, fill(chosen[1], bots.random))
        reached = profile.milestone in [type_of(event.data) for event in table.log[-1].events]
        if ruleset.ended(table.state.branch.game) or (reached and len(table.log) > 100):
            return
        if reached:  # Too soon to count. If the next is long in coming, a new table is quicker than a crowded one.
            restart_at = move + 500
    milestone = f" and no {profile.milestone}, the profile's milestone," if profile.milestone else ""
    raise AssertionError(f"There was no ending{milestone} in {profile.moves_to_milestone:,} moves")
