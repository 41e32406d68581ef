"""What a natural 6 buys, in a vignette or a task."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.erzulie import legacy
from tablelog_domain.games.erzulie.data.boons import BOONS
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import MAX_DICE, Boon, Holder, other
from tablelog_domain.games.erzulie.rules import guards, tasks
from tablelog_domain.games.erzulie.rules.dice import (
    DiceRestored,
    DieGained,
    DieRemoved,
    DieStolen,
    NoSuchDie,
    losable,
    who,
)
from tablelog_domain.games.erzulie.rules.passing import Step
from tablelog_domain.games.erzulie.rules.vignettes.rolls import SideEvent, holder_of, opponent_of
from tablelog_domain.kernel.commands import Actions, Answer, Command
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import choice
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.refusals import CannotAct, OutOfRange
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import distinct


class SixUsed(SideEvent, tag="six-used"):
    """A natural 6 buys a boon. If that is a die, the next event moves it."""

    retractable = True

    boon: Boon
    successes: int | None = None
    """How many successes it adds. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        bought = legacy.successes_bought(self.boon) if self.successes is None else self.successes
        if task := game.task:
            return replace(
                game, task=replace(task, sixes=task.sixes - 1, successes=task.successes + bought), asked=None
            )
        effort = game.the_scene.effort(self.side)
        return game.with_effort(self.side, sixes=effort.sixes - 1, successes=effort.successes + bought)

    def is_bookkeeping(self) -> bool:
        return self.boon != "extra-success"

    def describe(self, names: Names) -> str:
        deed = "turns a natural 6 into another success" if self.boon == "extra-success" else "uses a natural 6"
        return f"{who(names, self.character)} {deed}."


class UsingSixes(Step):
    """Each natural 6 buys a boon. The side that started the vignette uses all of its own first."""

    name, label = "using-sixes", "Use a natural 6"
    orders, order_label = ("never",), "Using a natural 6 for anything but a success"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if task := game.task:
            yield cls.for_characters(game, [game.characters[task.character]] if task.sixes else [])
        elif (scene := game.scene) and (scene.player.sixes or scene.gravedigger.sixes):
            first = scene.initiator
            yield cls.for_side(game, first if scene.effort(first).sixes else other(first))

    def default(self, at: Situation[Game]) -> Command:
        return UseSix(self.prompt)

    def only_answer(self, at: Situation[Game]) -> Command | None:
        return UseSix(self.prompt) if _boons(at, self.prompt) == ["extra-success"] else None

    def waive(self, at: Situation[Game], characters: tuple[str, ...]) -> Command:
        return UseSix(self.prompt)

    def follow(self, turn: Turn[Game]) -> Events:
        return tasks.end_task(turn.game)


def _roller(at: Situation[Game]) -> Holder:
    return at.game.task.character if at.game.task else holder_of(at)


def _sixes(at: Situation[Game]) -> int:
    return (at.game.task or at.game.the_scene.effort(guards.side_of(at))).sixes


def _boons(at: Situation[Game], prompt: str, count: int = 1) -> list[Boon]:
    return [boon for boon in BOONS if at.allows(UseSix(prompt, boon, count))]


def _about(game: Game, boon: Boon) -> str:
    return BOONS["draw-die" if boon == "strip-die" and game.task else boon].summary


def _confronts_the_story(at: Situation[Game]) -> bool:
    """The text does not say when a character does. Here, it is whenever the character chose to act."""
    return not at.is_gm and (at.game.task is not None or at.game.the_scene.initiator == "player")


class UseSix(Answer, tag="use-six"):
    """Choose what a natural 6 buys. The side that started the vignette chooses first."""

    answers = ("using-sixes",)

    boon: Boon = "extra-success"
    """In a task the only opponent is the story, so `strip-die` takes a communal die."""
    count: Annotated[int, Meta(ge=1, le=MAX_DICE + 1)] = 1
    """How many of your natural 6s to use in this way."""

    def _takes_communal_die(self, game: Game) -> bool:
        return self.boon in ("draw-die", "remove-die") or (self.boon == "strip-die" and game.task is not None)

    def check(self, at: Situation[Game]) -> None:
        game = at.game
        if self.count > _sixes(at):
            raise OutOfRange(f"You have {counted(_sixes(at), 'natural 6')} to use.")
        if self.boon == "remove-die" and not game.options.sixes_remove_dice:
            raise CannotAct("A 6 removes a die only with the option `sixes_remove_dice`.")
        if self.boon == "remove-die" and not _confronts_the_story(at):
            raise CannotAct("A 6 removes a die only in a task, or in a vignette that its character started.")
        if self._takes_communal_die(game):
            self._require(game.communal, "The communal pool has {}.")
        elif self.boon == "restore-die":
            self._require(game.pool(_roller(at)).exhausted, "You have {} to restore.")
        elif self.boon == "strip-die":
            self._require(losable(game, opponent_of(at)), "Your opponent has {} that can be taken.")

    def _require(self, dice: int, refusal: str) -> None:
        if dice < self.count:
            raise NoSuchDie(refusal.format(f"only {counted(dice, 'die', 'dice')}" if dice else "no die"))

    def decide(self, turn: Turn[Game]) -> Events:
        for _ in range(self.count):
            yield from self._use_one(turn)

    def _use_one(self, turn: Turn[Game]) -> Events:
        holder = _roller(turn)
        yield SixUsed(holder, self.boon, int(self.boon == "extra-success"))
        if self.boon == "restore-die":
            yield DiceRestored(holder, 1, "six")
        elif self.boon == "remove-die":
            yield DieRemoved(holder)
        elif self._takes_communal_die(turn.game):
            yield DieGained(holder, False, "six")
        elif self.boon == "strip-die":
            yield DieStolen(holder, opponent_of(turn), False, "six")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in UsingSixes.answerable(at):
            for count in distinct((1, _sixes(at) if at.is_brisk else 1)):
                boons = _boons(at, step.prompt, count)
                boon = choice("To", boons, lambda boon: BOONS[boon].name, hint=partial(_about, at.game))
                label = "Use a natural 6" if count == 1 else f"Use your {count} natural 6s alike"
                yield cls(step.prompt, count=count).offer(label, boon=boon)
