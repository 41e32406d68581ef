"""When the server answers for a seat, it takes no choice away, gives no secret away, and stops at an empty table."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from tablelog_domain.kernel.commands import Action, Answer, Command
from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.campaign import Pacing
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.engine.skipping import SeatSkipped, Skip, default_for, skip_for
from tablelog_domain.kernel.inputs import TextInput
from tablelog_domain.kernel.pace import AskName, StandingOrder
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import OWNER, seated
from tablelog_domain.kernel.table.absence import SetAway, SetDeadline
from tablelog_domain.kernel.table.context import EntryInputs
from tablelog_domain.kernel.table.rewinds import Redo, Undo
from tablelog_domain.kernel.values import type_of
from tablelog_domain.testing.assertions import assert_none, assert_same, require_some
from tablelog_domain.testing.playthroughs import Playthrough, State, Subject
from tablelog_domain.testing.shares import shares_of
from tablelog_domain.testing.trials import (
    accepted,
    at_rest,
    present,
)

_ASKS: tuple[AskName, ...] = ("never", "if-failing")


def _questions(game: Playthrough, count: int = 150) -> Iterator[tuple[State, Prompt, str]]:
    """Sampled states, with each open prompt and each seat that it awaits."""
    for state in at_rest(game, count):
        for prompt in game.ruleset.open_prompts(state.branch.game, state.table.seats):
            yield from ((state, prompt, seat) for seat in present(state) if seat in prompt.seats)


def _with_pacing(state: State, pacing: Pacing) -> State:
    return replace(state, table=replace(state.table, pacing=pacing))


def _skip_at(ruleset: Ruleset[Any], state: State, seat: str, prompt: Prompt, pacing: Pacing) -> Skip | None:
    """How a seat that is here would be answered for, under some pacing."""
    at = submitting.situation(ruleset, _with_pacing(state, pacing), replace(state.table.seats[seat], away=False))
    return skip_for(ruleset, at, prompt, pacing)


def _listed_answers(ruleset: Ruleset[Any], state: State, prompt: Prompt) -> set[str]:
    (waiting,) = [each for each in show_view(ruleset, "", state, OWNER).table.waiting_on if each.prompt == prompt.id]
    assert waiting.since <= state.time, f"“{prompt.label}” opened in the future, at version {state.version}"
    return set(waiting.answers)


def check_only_answers(subject: Subject) -> None:
    """A brisk table skips a question only if the seat has no other answer."""
    ruleset = subject.ruleset
    for game in subject.games:
        for state, prompt, seat in _questions(game):
            if skip := _skip_at(ruleset, state, seat, prompt, Pacing("brisk")):
                brisk = _with_pacing(state, Pacing("brisk"))
                accepted(game, brisk, seat, skip.answer)
                offered = {
                    type_of(action.command)
                    for action in submitting.actions(ruleset, brisk, seat)
                    if action.kind == "awaited" and getattr(action.command, "prompt", prompt.id) == prompt.id
                }
                others = offered & _listed_answers(ruleset, state, prompt) - {type_of(skip.answer)}
                assert_none(sorted(others), f"{game.at(state, seat)}, “{prompt.label}” is skipped, but has answers")


def check_brisk_secrecy(subject: Subject) -> None:
    """What a brisk table skips follows from what everyone was shown."""
    for game in subject.games:
        onlooker = seated(game.states[-1].table.seats, "spectator")
        for state, prompt, seat in _questions(game) if onlooker else ():
            public = shares_of(game)[onlooker[0]].like(state)
            skip, due = (_skip_at(game.ruleset, known, seat, prompt, Pacing("brisk")) for known in (state, public))
            assert bool(skip) == bool(due), f"{game.at(state, seat)}, a secret decides if “{prompt.label}” is asked"


def _orders_for(ruleset: Ruleset[Any], seat: str) -> Iterator[Pacing]:
    for ask in _ASKS:
        yield Pacing(orders=tuple(StandingOrder(seat, step.name, ask) for step in ruleset.steps if ask in step.orders))


def check_order_secrecy(subject: Subject) -> None:
    """What a standing order skips follows from what its seat was shown."""
    for game in subject.games:
        for state, prompt, seat in _questions(game):
            own = shares_of(game)[seat].like(state)
            for orders in _orders_for(game.ruleset, seat):
                skip, due = (_skip_at(game.ruleset, known, seat, prompt, orders) for known in (state, own))
                assert_same(skip, due, f"{game.at(state, seat)}, an order on “{prompt.label}” acts on a secret")


def check_defaults(subject: Subject) -> None:
    """No default or standing order consents, spends a point or speaks for a player."""
    ruleset, profile, checked = subject.ruleset, subject.profile, 0
    for game in subject.games:
        for state, prompt, seat in _questions(game):
            at = submitting.situation(ruleset, state, state.table.seats[seat])
            actions = [] if at.is_gm else submitting.actions(ruleset, state, seat)
            by_order = [_skip_at(ruleset, state, seat, prompt, orders) for orders in _orders_for(ruleset, seat)]
            for skip in filter(None, (default_for(at, prompt, "away"), *by_order)):
                turn = submitting.start_turn(ruleset, state, at.seat, EntryInputs(state.time, bytes(32), "", b""))
                turn.run(skip.carry_out(turn))
                before, after = profile.points(state.branch.game), profile.points(turn.game)
                what = f"{game.at(state, seat)}, the server's answer {skip.answer}"
                assert_none((key for key in before if after.get(key, before[key]) < before[key]), f"{what} spends")
                assert type_of(skip.answer) not in profile.consents, f"{what} consents"
                assert_none(_words_in(skip.answer, actions), f"{what} says")
                checked += 1
    require_some(checked, "play never waited for a seat")


def _words_in(answer: Command, actions: list[Action]) -> list[str]:
    """What an answer has in the fields that its seat is offered as free text."""
    fields = msgspec.to_builtins(answer)
    alike = [action for action in actions if type(action.command) is type(answer)]
    texts = {
        pointer[1:] for action in alike for pointer, blank in action.inputs.items() if isinstance(blank, TextInput)
    }
    return [fields[name] for name in texts if fields.get(name)]


def check_listed_answers(subject: Subject) -> None:
    """A prompt lists every type of command that is offered as its answer."""
    for game in subject.games:
        for state, prompt, seat in _questions(game, 40):
            listed, what = _listed_answers(game.ruleset, state, prompt), f"{game.at(state, seat)}, “{prompt.label}”"
            offered = [each.command for each in submitting.actions(game.ruleset, state, seat) if each.kind == "awaited"]
            answers = {type_of(each) for each in offered if isinstance(each, Answer) and each.prompt == prompt.id}
            assert_none(sorted(answers - listed), f"{what} does not list")
            assert set(map(type_of, offered)) & listed, f"{what} lists no answer that is offered"


def check_absence(subject: Subject) -> None:
    """No prompt waits for a seat that is away while another is here."""
    ruleset, skipped = subject.ruleset, set[str]()
    for game in subject.games:
        skipped |= {e.data.cause for entry in game.table.log for e in entry.events if isinstance(e.data, SeatSkipped)}
        for state in at_rest(game, 400):
            seats = state.table.seats
            playing = seated(ruleset.taking_part(state.branch.game, seats), "gm", "player")
            here = [seat for seat in playing if not seats[seat].away]
            gm_is_here = any(seats[seat].role == "gm" for seat in here)
            for prompt in ruleset.open_prompts(state.branch.game, seats) if here else ():
                for seat in (seat for seat in prompt.seats if seats[seat].away):
                    is_covered = gm_is_here and seats[seat].role == "gm"
                    assert is_covered, f"{game.at(state, seat)}, “{prompt.label}” waits for a seat that is away"
    require_some({"away", "deadline"} <= skipped, "no seat was skipped for being away, or none for a deadline")


def _ticks(ruleset: Ruleset[Any], state: State, most: int) -> int:
    """How many entries the server writes by itself, however long nobody comes. It counts to one past `most`."""
    count = 0
    while (time := submitting.wake_at(ruleset, state)) and count <= most:
        state = submitting.tick(ruleset, state, EntryInputs(max(time, state.time), bytes(32), "", b"")).campaign
        count += 1
    return count


def check_empty_table(subject: Subject) -> None:
    """A table whose seats are all away stops, and so does one where nobody answers."""
    for game in subject.games:
        for state in at_rest(game, 6):
            gm, where = seated(state.table.seats, "gm")[0], game.at(state)
            state = accepted(game, state, gm, SetDeadline(60)).campaign
            assert _ticks(game.ruleset, state, 13) <= 13, f"{where}, deadlines make the game play itself"
            for seat in seated(state.table.seats, "gm", "player"):
                if not state.table.seats[seat].away:
                    state = accepted(game, state, gm, SetAway(True, seat)).campaign
            assert not _ticks(game.ruleset, state, 0), f"{where}, the game plays on with everyone away"


def check_undo(subject: Subject) -> None:
    """An undo takes back a move with the server's answers that followed it, and a redo restores them."""
    tried = 0
    for game in subject.games:
        for entry, state in zip(game.table.log, game.states, strict=True):
            automatic = any(isinstance(e.data, SeatSkipped) and e.data.cause != "gm" for e in entry.events)
            if automatic and state.branch.played and not state.table.proposals and tried < 25:
                gm, before = seated(state.table.seats, "gm")[0], game.states[state.branch.played - 2]
                state = replace(state, table=replace(state.table, consent="gm"))
                undone = accepted(game, state, gm, Undo())
                assert_same(undone.campaign.branch, before.branch, f"{game.at(state)}, after an undo")
                redone = accepted(game, undone.campaign, gm, Redo(), _EndingWith(game, undone.entry))
                assert_same(redone.campaign.branch, state.branch, f"{game.at(state)}, after a redo")
                tried += 1
    require_some(tried, "the server never answered for a seat")


class _EndingWith:
    """A playthrough's log as it would be had another entry been written."""

    def __init__(self, game: Playthrough, entry: AnyEntry) -> None:
        self._log = [*game.table.log[: entry.version - 1], entry]
        self._table = game.table

    def entries(self, after: int, upto: int) -> list[AnyEntry]:
        return self._log[after:upto]

    def checkpoint(self, upto: int) -> State | None:
        return self._table.checkpoint(upto)
