"""Pace, standing orders, absence and deadlines, on a toy game: the GM calls on characters, who may each try harder."""

import sys
from datetime import timedelta

import pytest
from msgspec.structs import replace

from tablelog_domain.kernel import steps
from tablelog_domain.kernel.commands import GM_ONLY, Answer, Command
from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.skipping import PromptWaived, SeatSkipped
from tablelog_domain.kernel.events import AddressedEvent, PublicEvent
from tablelog_domain.kernel.house_rules import HouseRules
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.ruleset import GameView, Ruleset
from tablelog_domain.kernel.seats import EVERYONE, only, runner_of
from tablelog_domain.kernel.table.absence import AwaySet, SetAway, SetDeadline
from tablelog_domain.kernel.table.chat import Say
from tablelog_domain.kernel.table.consent import RevealDice
from tablelog_domain.kernel.table.lifecycle import Close, Fork
from tablelog_domain.kernel.table.pacing import MAX_ORDERS, SetPace, SetStandingOrder
from tablelog_domain.kernel.table.rewinds import Redo, Undo
from tablelog_domain.kernel.table.seating import AddSeat, RemoveSeat
from tablelog_domain.kernel.values import Value, minus
from tablelog_domain.simulation.memory import START
from tests.support.tables import ADA, BRAM, KEEPER, WATCHER, data, new_campaign, shown

RUNNERS = {"ace": ADA, "bee": BRAM, "orc": None, "king": None} | {f"extra{n}": None for n in range(MAX_ORDERS + 1)}


class Game(Value):
    options: HouseRules
    prompt: str = ""
    called: tuple[str, ...] = ()
    failing: tuple[str, ...] = ()
    hopeless: bool = False
    endless: bool = False
    secret: bool = False


class Called(AddressedEvent):
    retractable = anonymous = True

    game: Game

    def apply(self, game):
        return self.game

    def named(self):
        return [(each, each.title()) for each in RUNNERS]

    def describe(self, names):
        return "Called."


class Stood(PublicEvent):
    retractable = True

    characters: tuple[str, ...]

    def apply(self, game):
        return replace(game, called=minus(game.called, *self.characters))

    def describe(self, names):
        return "Stood."


class Call(Command):
    senders = GM_ONLY

    called: tuple[str, ...]
    failing: tuple[str, ...] = ()
    hopeless: bool = False
    endless: bool = False
    secret: bool = False

    def decide(self, turn):
        game = Game(
            HouseRules(), turn.fresh_id("p"), self.called, self.failing, self.hopeless, self.endless, self.secret
        )
        yield Called(game).shown_to(EVERYONE)

    @classmethod
    def offers(cls, at):
        return iter(())


class TryHarder(Answer):
    answers = ("trying",)

    @classmethod
    def offers(cls, at):
        return iter(())


class Pass(steps.Pass):
    characters: tuple[str, ...] = ()


class Trying(steps.Step):
    name, label, pass_label, orders, order_label = "trying", "try", "Stand", ("never", "if-failing"), "Trying"

    @classmethod
    def find(cls, game):
        if game.called or game.endless:
            audience = only(ADA) if game.secret else EVERYONE
            yield cls(
                game.prompt, tuple(RUNNERS[each] for each in game.called), characters=game.called, audience=audience
            )

    def answered_for(self, at):
        return tuple(each for each in self.characters if RUNNERS[each] == runner_of(at.seat))

    def on_pass(self, turn, command):
        yield Stood(command.characters or self.answered_for(turn))

    def only_answer(self, at):
        return Pass(self.prompt) if at.game.hopeless else None

    def would_fail(self, game, character):
        return character in game.failing

    def waive(self, at, characters):
        return Pass(self.prompt, characters)

    def follow(self, turn):
        return Call(("ace",), endless=True).decide(turn)


RULESET = Ruleset(
    *("toy", "", "", "", "gm", (sys.modules[__name__],), Value(), HouseRules, Game, GameView, Game),
    view=lambda game, viewer: GameView(),
    steps=steps.Steps(Trying),
    answers_for=lambda game, seat: [each for each, runner in RUNNERS.items() if runner == runner_of(seat)],
    is_minion=lambda game, character: character == "orc",
)


@pytest.fixture
def table():
    return new_campaign(ruleset=RULESET)


def called(table):
    return table.state.branch.game.called


def waiting(table, seat=KEEPER):
    (only_prompt,) = table.view(seat).table.waiting_on
    return only_prompt


def after(seconds):
    return START + timedelta(seconds=seconds)


def test_a_prompt_says_what_answers_it_and_since_when_and_with_none_the_gm_is_next(table):
    assert table.view(ADA).table.next_seats == (KEEPER,)
    table.wait(5)
    table.send(KEEPER, Call(("ace", "bee")))
    table.wait(7)
    table.send(ADA, Pass("p2-1"))
    prompt = waiting(table)
    assert (prompt.seats, prompt.step, prompt.answers) == ((BRAM,), "trying", ("try-harder", "pass"))
    assert (prompt.since, prompt.deadline, table.view(ADA).table.next_seats) == (after(5), None, ())


def test_only_a_brisk_table_is_spared_a_question_with_one_answer():
    careful, brisk = new_campaign(ruleset=RULESET), new_campaign(ruleset=RULESET, pace="brisk")
    assert data(brisk.send(KEEPER, Call(("ace",), hopeless=True)))[1:] == [
        PromptWaived("p2-1", ADA, "no-choice"),
        Stood(("ace",)),
    ]
    careful.send(KEEPER, Call(("ace",), hopeless=True))
    assert called(careful) == ("ace",)
    careful.send(KEEPER, SetPace("brisk"))
    assert (called(careful), careful.log[-1].kind, careful.view(ADA).table.pace) == ((), "clock", "brisk")


def test_a_hidden_question_is_always_asked_since_its_speed_would_tell_on_it():
    table = new_campaign(ruleset=RULESET, pace="brisk")
    table.send(KEEPER, Call(("ace",), hopeless=True, secret=True))
    assert called(table) == ("ace",)


def test_a_standing_order_is_private_and_can_be_withdrawn(table):
    table.send(ADA, SetStandingOrder("trying"))
    version = table.send(KEEPER, Call(("ace", "bee"))).version
    assert called(table) == ("bee",)
    assert [len(table.view(seat).table.standing_orders) for seat in (ADA, BRAM, KEEPER, None)] == [1, 0, 0, 1]
    assert [len(shown(table, seat, version).events) for seat in (ADA, KEEPER)] == [3, 2]
    assert (shown(table, KEEPER, version - 1).events, shown(table, KEEPER, version - 1).seat) == ([], None)
    table.send(ADA, SetStandingOrder("trying", None))
    table.send(KEEPER, Call(("ace",)))
    assert called(table) == ("ace",)


def test_an_answer_that_the_server_gives_does_not_tell_who_set_it_off(table):
    table.send(ADA, SetStandingOrder("trying"))
    version = table.send(KEEPER, Call(("ace",))).version
    assert [shown(table, seat, version).seat for seat in (ADA, None)] == [None, KEEPER]


def test_an_order_can_ask_only_if_failing_and_the_narrowest_order_counts(table):
    table.send(ADA, SetStandingOrder("trying", "if-failing"))
    table.send(KEEPER, SetStandingOrder("trying", minions=True))
    table.send(KEEPER, Call(("ace", "orc", "king")))
    assert called(table) == ("king",)
    table.send(KEEPER, SetStandingOrder("trying"))
    table.send(KEEPER, SetStandingOrder("trying", "always", "orc"))
    table.send(KEEPER, Call(("ace", "orc", "king"), failing=("ace",)))
    assert called(table) == ("ace", "orc")


def test_the_gms_are_asked_while_one_of_them_wants_to_be(table):
    (added,) = data(table.send(None, AddSeat("Second", "gm")))
    table.send(KEEPER, SetAway(True))
    table.send(KEEPER, Call(("king",)))
    assert called(table) == ("king",)
    table.send(added.seat, SetStandingOrder("trying"))
    assert called(table) == ()


@pytest.mark.parametrize(
    ("seat", "command", "code", "cause"),
    [
        (
            ADA,
            SetStandingOrder("dancing"),
            "unknown-step",
            "No step “dancing” takes standing orders. These do: trying.",
        ),
        (ADA, SetStandingOrder("trying", None), "nothing-changes", "no such standing order"),
        (ADA, SetStandingOrder("trying", character="bee"), "unknown-character", "no character “bee”"),
        (ADA, SetStandingOrder("trying", character="ace", minions=True), "bad-target", "not both"),
        (ADA, SetAway(True, BRAM), "wrong-role", "Only a GM"),
        (ADA, SetAway(False), "nothing-changes", "Ada is here already"),
        (ADA, SetAway(True, until=START), "out-of-range", "in the future"),
        (ADA, SetAway(True, until=after(367 * 86_400)), "out-of-range", "within 366 days"),
        (KEEPER, SetAway(True, WATCHER), "unknown-seat", "Watcher is not a GM or a player"),
        (KEEPER, SetPace("careful"), "nothing-changes", "careful already"),
        (ADA, SetDeadline(60), "wrong-role", "Only a GM"),
    ],
)
def test_a_refusal_names_its_cause(table, seat, command, code, cause):
    with pytest.raises(Refusal) as refusal:
        table.send(seat, command)
    assert refusal.value.code == code
    assert cause in refusal.value.detail


def test_a_seats_orders_are_bounded(table):
    for number in range(MAX_ORDERS):
        table.send(KEEPER, SetStandingOrder("trying", character=f"extra{number}"))
    with pytest.raises(Refusal, match="at most 100 standing orders"):
        table.send(KEEPER, SetStandingOrder("trying"))


def test_an_away_seat_is_answered_for_at_once_until_it_is_back(table):
    table.send(KEEPER, Call(("ace",)))
    table.send(KEEPER, SetAway(True, ADA, after(100)))
    assert data(table.log[-1]) == [SeatSkipped("p2-1", ADA, "away"), Stood(("ace",))]
    assert data(table.send(KEEPER, Call(("ace",))))[1:] == [SeatSkipped("p5-1", ADA, "away"), Stood(("ace",))]
    table.wait(100)
    assert (table.log[-1].kind, data(table.log[-1])) == ("table", [AwaySet(ADA, False, None)])
    table.send(KEEPER, Call(("ace",)))
    assert called(table) == ("ace",)


def test_a_removed_seat_is_answered_for_only_at_a_brisk_table(table):
    table.send(KEEPER, Call(("ace",)))
    table.send(None, RemoveSeat(ADA))
    assert called(table) == ("ace",)
    table.send(KEEPER, SetPace("brisk"))
    assert data(table.log[-1])[0] == SeatSkipped("p2-1", ADA, "removed")


def test_a_deadline_sends_every_overdue_default_once(table):
    table.send(KEEPER, Call(("ace", "bee")))
    table.wait(50)
    table.send(KEEPER, SetDeadline(60))
    table.wait(59)
    table.send(ADA, Say("Still thinking"))
    assert (waiting(table).since, waiting(table).deadline) == (START, after(110))
    table.wait(1)
    assert [event for event in data(table.log[-1]) if isinstance(event, SeatSkipped)] == [
        SeatSkipped("p2-1", ADA, "deadline"),
        SeatSkipped("p2-1", BRAM, "deadline"),
    ]
    assert submitting.wake_at(RULESET, table.state) is None


def test_a_proposal_is_never_answered_for_anyone(table):
    table.send(KEEPER, SetDeadline(1))
    table.send(ADA, SetAway(True))
    table.send(KEEPER, RevealDice())
    table.wait(100)
    prompt = waiting(table)
    assert (prompt.seats, prompt.answers, prompt.since, prompt.deadline) == (
        (ADA, BRAM),
        ("approve", "deny"),
        START,
        None,
    )


def test_an_empty_table_stops_and_its_deadline_starts_again_when_someone_is_back(table):
    table.send(KEEPER, SetDeadline(60))
    for seat in (KEEPER, BRAM, ADA):
        table.send(seat, SetAway(True))
    table.send(KEEPER, Call(("ace",)))
    table.wait(1_000)
    assert (called(table), waiting(table).deadline) == (("ace",), None)
    table.send(ADA, SetAway(False))
    assert waiting(table).deadline == after(1_060)


def test_deadlines_wait_for_a_move_once_twelve_have_passed_in_a_row(table):
    table.send(KEEPER, SetDeadline(1))
    version = table.send(KEEPER, Call(("ace",), endless=True)).version
    for _ in range(30):
        table.wait(1)
    assert (table.state.version - version, waiting(table).deadline) == (12, None)
    table.send(ADA, Pass(waiting(table).prompt))
    assert waiting(table).deadline == after(31)


def test_no_order_makes_a_game_play_itself_for_ever(table):
    table.send(ADA, SetStandingOrder("trying"))
    entry = table.send(KEEPER, Call(("ace",), endless=True))
    assert (len(entry.events), table.log[-1], called(table)) == (901, entry, ("ace",))


def test_an_undo_steps_over_defaults_and_gives_the_time_again(table):
    table.send(KEEPER, SetDeadline(60))
    table.send(KEEPER, Call(("ace", "bee")))
    table.send(ADA, Pass("p3-1"))
    table.wait(60)
    assert called(table) == ()
    table.send(KEEPER, Undo())
    assert (called(table), waiting(table).deadline) == (("ace", "bee"), after(120))
    table.send(KEEPER, Redo())
    assert called(table) == ()


def test_a_move_that_spared_someone_a_question_can_still_be_undone_without_asking():
    table = new_campaign("table", ruleset=RULESET, pace="brisk")
    table.send(KEEPER, Call(("ace",), hopeless=True))
    assert table.send(KEEPER, Undo()).kind == "rewind"


@pytest.mark.parametrize("command", [Fork("A copy"), Close()])
def test_a_copy_and_a_closed_campaign_do_not_play_on_by_themselves(table, command):
    table.send(KEEPER, SetDeadline(60))
    table.send(KEEPER, Call(("ace",)))
    assert submitting.wake_at(RULESET, table.state) == after(60)
    table.send(None, command)
    assert submitting.wake_at(RULESET, table.state) is None
