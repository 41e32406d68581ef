"""When the server answers for a seat, it takes no choice away, gives no secret away, and stops at an empty table."""

import msgspec
from msgspec.structs import replace

from tablelog_domain.kernel.commands import Answer
from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.campaign import Pacing
from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.engine.skipping import SeatSkipped, default_for, skip_for
from tablelog_domain.kernel.inputs import TextInput
from tablelog_domain.kernel.pace import StandingOrder
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import OWNER, seated
from tablelog_domain.kernel.table.absence import SetAway, SetDeadline
from tablelog_domain.kernel.table.context import EntryInputs
from tablelog_domain.kernel.table.rewinds import Redo, Undo
from tablelog_domain.kernel.values import type_of
from tests.conformance.playthroughs import profile_of
from tests.conformance.test_secrecy import shares_of
from tests.conformance.trials import at_rest, attempt, present


def questions(game, count=150):
    """Sampled states, with each open prompt and each seat that it awaits."""
    for state in at_rest(game, count):
        for prompt in game.ruleset.open_prompts(state.branch.game, state.table.seats):
            for seat in set(prompt.seats) & set(present(state)):
                yield state, prompt, seat


def with_pacing(state, **changes):
    return replace(state, table=replace(state.table, pacing=Pacing(**changes)))


def skip_at(ruleset, state, seat, prompt, **pacing):
    """How a seat that is here would be answered for, under some pacing."""
    state = with_pacing(state, **pacing)
    at = submitting.situation(ruleset, state, replace(state.table.seats[seat], away=False))
    return skip_for(ruleset, at, prompt, state.table.pacing)


def test_a_question_is_waived_at_a_brisk_table_only_if_the_seat_has_no_other_answer(ruleset, games):
    for game in games:
        for state, prompt, seat in questions(game):
            if skip := skip_at(ruleset, state, seat, prompt, pace="brisk"):
                brisk = with_pacing(state, pace="brisk")
                assert not isinstance(attempt(game, brisk, seat, skip.answer), Refusal)
                (waiting,) = [w for w in show_view(ruleset, "", state, OWNER).table.waiting_on if w.prompt == prompt.id]
                others = {
                    type_of(action.command)
                    for action in submitting.actions(ruleset, brisk, seat)
                    if action.kind == "awaited" and getattr(action.command, "prompt", prompt.id) == prompt.id
                }
                assert others & set(waiting.answers) <= {type_of(skip.answer)}, (prompt, seat, state.version)


def test_what_a_brisk_table_skips_follows_from_what_everyone_was_shown(ruleset, games):
    for game in games:
        onlooker = seated(game.states[-1].table.seats, "spectator")
        for state, prompt, seat in questions(game) if onlooker else ():
            public = shares_of(game)[onlooker[0]].states[state.version - 1]
            skips = [skip_at(ruleset, known, seat, prompt, pace="brisk") for known in (state, public)]
            assert bool(skips[0]) == bool(skips[1]), (prompt, seat, state.version)


def orders_for(ruleset, seat):
    for ask in ("never", "if-failing"):
        yield tuple(StandingOrder(seat, step.name, ask) for step in ruleset.steps if ask in step.orders)


def test_what_a_standing_order_skips_follows_from_what_its_seat_was_shown(ruleset, games):
    for game in games:
        for state, prompt, seat in questions(game):
            own = shares_of(game)[seat].states[state.version - 1]
            for orders in orders_for(ruleset, seat):
                skips = [skip_at(ruleset, known, seat, prompt, orders=orders) for known in (state, own)]
                assert skips[0] == skips[1], (prompt, seat, state.version)


def test_no_default_or_standing_order_consents_spends_or_speaks_for_a_player(ruleset, games):
    profile, checked = profile_of(ruleset), 0
    for game in games:
        for state, prompt, seat in questions(game):
            at = submitting.situation(ruleset, state, state.table.seats[seat])
            by_order = [skip_at(ruleset, state, seat, prompt, orders=orders) for orders in orders_for(ruleset, seat)]
            for skip in filter(None, (default_for(at, prompt, "away"), *by_order)):
                turn = submitting.start_turn(ruleset, state, at.seat, EntryInputs(state.time, bytes(32), "", b""))
                turn.run(skip.carry_out(turn))
                before, after = profile.points(state.branch.game), profile.points(turn.game)
                assert [key for key in before if after.get(key, before[key]) < before[key]] == [], skip
                assert type_of(skip.answer) not in profile.consents, skip
                assert at.is_gm or words_in(skip.answer, submitting.actions(ruleset, state, seat)) == [], skip
                checked += 1
    assert checked


def words_in(answer, actions):
    """What an answer has in the fields that its seat is offered as free text."""
    fields = msgspec.to_builtins(answer)
    alike = [action for action in actions if type(action.command) is type(answer)]
    texts = {
        pointer[1:] for action in alike for pointer, blank in action.inputs.items() if isinstance(blank, TextInput)
    }
    return [fields[name] for name in texts if fields.get(name)]


def test_a_prompt_lists_every_type_that_is_offered_as_its_answer(ruleset, games):
    for game in games:
        for state, prompt, seat in questions(game, 40):
            (waiting,) = [w for w in show_view(ruleset, "", state, OWNER).table.waiting_on if w.prompt == prompt.id]
            offered = [a.command for a in submitting.actions(ruleset, state, seat) if a.kind == "awaited"]
            answers = {type_of(each) for each in offered if isinstance(each, Answer) and each.prompt == prompt.id}
            assert answers <= set(waiting.answers), (prompt, state.version)
            assert set(map(type_of, offered)) & set(waiting.answers), (prompt, state.version)
            assert waiting.since <= state.time


def test_no_prompt_waits_for_a_seat_that_is_away_while_another_is_here(ruleset, games):
    skipped = set()
    for game in games:
        skipped |= {e.data.cause for entry in game.table.log for e in entry.events if isinstance(e.data, SeatSkipped)}
        for state in at_rest(game, 400):
            seats = state.table.seats
            playing = seated(ruleset.taking_part(state.branch.game, seats), "gm", "player")
            here = [seat for seat in playing if not seats[seat].away]
            for prompt in ruleset.open_prompts(state.branch.game, seats) if here else ():
                away = [seat for seat in prompt.seats if seats[seat].away]
                gm_is_here = any(seats[seat].role == "gm" for seat in here)
                assert [seat for seat in away if not (seats[seat].role == "gm" and gm_is_here)] == [], state.version
    assert {"away", "deadline"} <= skipped


def ticks(ruleset, state, most):
    """The states that the server reaches by itself, however long nobody comes."""
    states = []
    while (time := submitting.wake_at(ruleset, state)) and len(states) <= most:
        state = submitting.tick(ruleset, state, EntryInputs(max(time, state.time), bytes(32), "", b"")).campaign
        states.append(state)
    return states


def test_a_table_whose_seats_are_all_away_stops_and_so_does_one_where_nobody_answers(ruleset, games):
    for game in games:
        for state in at_rest(game, 6):
            gm = seated(state.table.seats, "gm")[0]
            state = attempt(game, state, gm, SetDeadline(60)).campaign
            assert len(ticks(ruleset, state, 20)) <= 13
            for seat in seated(state.table.seats, "gm", "player"):
                if not state.table.seats[seat].away:
                    state = attempt(game, state, gm, SetAway(True, seat)).campaign
            assert ticks(ruleset, state, 0) == []


def test_an_undo_takes_back_a_move_with_the_answers_that_followed_and_a_redo_restores_them(ruleset, games):
    tried = 0
    for game in games:
        for entry, state in zip(game.table.log, game.states, strict=True):
            automatic = any(isinstance(e.data, SeatSkipped) and e.data.cause != "gm" for e in entry.events)
            if automatic and state.branch.played and not state.table.proposals and tried < 25:
                gm = seated(state.table.seats, "gm")[0]
                state = replace(state, table=replace(state.table, consent="gm"))
                undone = attempt(game, state, gm, Undo())
                assert undone.campaign.branch == game.states[state.branch.played - 2].branch
                redone = attempt(game, undone.campaign, gm, Redo(), EndingWith(game, undone.entry))
                assert redone.campaign.branch == state.branch
                tried += 1
    assert tried


class EndingWith:
    """A playthrough's log as it would be had another entry been written."""

    def __init__(self, game, entry):
        self._log = [*game.table.log[: entry.version - 1], entry]
        self.checkpoint = game.table.checkpoint

    def entries(self, after, upto):
        return self._log[after:upto]
