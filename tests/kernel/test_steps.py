"""The step engine, on a toy game: a player knocks, the GM opens, and a bell may ring beside both."""

import sys

import pytest
from msgspec.structs import replace

from tablelog_domain.kernel import steps
from tablelog_domain.kernel.commands import Answer
from tablelog_domain.kernel.engine.skipping import SeatSkipped, SkipSeat
from tablelog_domain.kernel.events import PublicEvent
from tablelog_domain.kernel.house_rules import HouseRules
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.ruleset import GameView, Ruleset
from tablelog_domain.kernel.seats import EVERYONE, with_gms
from tablelog_domain.kernel.steps import Step, Steps, When
from tablelog_domain.kernel.values import Value, minus
from tablelog_domain.testing.spec import ADA, BRAM, CLEO, KEEPER, Spec


class Game(Value):
    options: HouseRules
    knocking: tuple[str, ...] | None = None
    opening: bool = False
    bell: str | None = None


class Knocked(PublicEvent):
    seat: str
    loudly: bool

    def apply(self, game):
        return replace(game, knocking=minus(game.knocking, self.seat))


class KnockingEnded(PublicEvent):
    def apply(self, game):
        return replace(game, knocking=None)


class Opened(PublicEvent):
    def apply(self, game):
        return replace(game, opening=False)


class Pass(steps.Pass): ...


class Knock(Answer):
    answers = ("knocking",)

    def decide(self, turn):
        yield Knocked(turn.game.knocking[0] if turn.is_gm else turn.seat.id, True)

    @classmethod
    def offers(cls, at):
        for step in Knocking.answerable(at):
            yield cls(step.prompt).offer("Knock", step.action_kind(at))


class Open(Answer):
    answers = ("opening",)

    def decide(self, turn):
        yield Opened()

    @classmethod
    def offers(cls, at):
        for step in Opening.answerable(at):
            yield cls(step.prompt).offer("Open")


class Knocking(Step):
    name, label, pass_label, gm_may_answer = "knocking", "Knock", "Tap", True

    @classmethod
    def find(cls, game):
        if game.knocking is not None:
            yield cls("door", game.knocking)

    def on_pass(self, turn, command):
        yield Knocked(turn.seat.id, False)

    def follow(self, turn):
        yield KnockingEnded()


class Opening(Step):
    name, label = "opening", "Open the door"

    @classmethod
    def find(cls, game):
        if game.opening:
            yield cls("latch", (None,))

    def default(self, at):
        return Open(self.prompt)


class Ringing(Step):
    name, label = "ringing", "Answer the bell"

    @classmethod
    def find(cls, game):
        if game.bell:
            yield cls("bell", (game.bell,), audience=with_gms(game.bell))


def ruleset_with(order):
    return Ruleset(
        "door", "", "", "", "gm", (sys.modules[__name__],), Value(), HouseRules, Game, GameView, Game, None, steps=order
    )


RULESET = ruleset_with(Steps((Knocking, Opening), Ringing))


@pytest.fixture
def table():
    spec = Spec(RULESET, seats={KEEPER: "gm", "helper": "gm", ADA: "player", BRAM: "player", CLEO: "player"})
    spec.game = Game(HouseRules(), (ADA, BRAM), True, CLEO)
    return spec


def test_steps_are_open_side_by_side_but_only_the_first_of_a_tuple(table):
    assert table.prompts == [
        Prompt("door", "Knock", (ADA, BRAM)),
        Prompt("bell", "Answer the bell", (CLEO,), with_gms(CLEO)),
    ]


def test_steps_under_a_condition_are_open_only_while_it_holds_and_only_the_first_of_them(table):
    order = Steps(When(lambda game: game.bell, Knocking, Opening), Ringing)
    assert [step.name for step in order] == ["knocking", "opening", "ringing"]
    assert [step.name for step in order.find(table.game)] == ["knocking", "ringing"]
    assert order.find(replace(table.game, bell=None)) == []


def test_a_step_that_awaits_nobody_is_followed_and_the_next_asks_every_gm(table):
    table.when(ADA, Knock("door")).then(Knocked(ADA, True))
    table.when(BRAM, Pass("door")).then(Knocked(BRAM, False), KnockingEnded())
    assert table.prompts[0] == Prompt("latch", "Open the door", (KEEPER, "helper"))


@pytest.mark.parametrize(
    ("seat", "command", "code"),
    [
        (CLEO, Knock("door"), "not-awaited"),
        (CLEO, Pass("door"), "not-awaited"),
        (CLEO, Knock("bell"), "not-awaited"),
        (CLEO, Pass("bell"), "not-awaited"),
        (ADA, Pass("bell"), "stale"),
        (KEEPER, Open("latch"), "stale"),
    ],
)
def test_only_an_awaited_seat_answers_and_only_with_what_answers_the_step(table, seat, command, code):
    table.when(seat, command).then_refused(code)


def test_a_gm_may_answer_for_a_player_where_the_step_allows_it(table):
    assert [action.kind for seat in (ADA, KEEPER) for action in table.actions(seat, Knock)] == ["awaited", "correction"]
    assert table.actions(CLEO) == []
    table.when(KEEPER, Knock("door")).then(Knocked(ADA, True))


def test_a_skipped_seat_passes_unless_the_step_has_another_default(table):
    table.when(KEEPER, SkipSeat("door", BRAM)).then(SeatSkipped("door", BRAM).shown_to(EVERYONE), Knocked(BRAM, False))
    table.play(ADA, Knock("door"))
    table.when(KEEPER, SkipSeat("latch", "helper")).then(SeatSkipped("latch", "helper").shown_to(EVERYONE), Opened())


def test_a_command_that_answers_an_unknown_step_stops_the_game_from_loading():
    with pytest.raises(TypeError, match="Open answers “opening”, which is not a step of door"):
        ruleset_with(Steps(Knocking))


def test_two_steps_cannot_share_a_name():
    with pytest.raises(TypeError, match="Two steps are named “ringing”"):
        Steps(Ringing, (Knocking, Ringing))


def test_steps_that_lead_in_a_circle_fail_the_command_and_do_not_hang(table):
    class Echoing(Step):
        name = "echoing"

        @classmethod
        def find(cls, game):
            yield cls("", ())

        def follow(self, turn):
            yield Opened()

    table.ruleset = ruleset_with(Steps(Knocking, Opening, Echoing))
    with pytest.raises(RuntimeError, match="never came to rest"):
        table.when(ADA, Knock("door"))
