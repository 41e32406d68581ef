"""Passing: on a chance to spend a stone, on an interrupt, or on the rest of a turn."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.rules import guards, offering
from tablelog_domain.games.hellfrost.rules.combat import rounds, turns
from tablelog_domain.games.hellfrost.rules.rolls.circumstances import CircumstancesGiven
from tablelog_domain.kernel.commands import Actions, Answer, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, choice
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import NotAwaited, NothingChanges
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct, minus

Span = Literal["prompt", "scene"]
PassOn = Annotated[
    Span, Meta(description="What to pass on: this prompt, or every chance to spend a stone in this scene's contests.")
]
_SPANS: dict[Span, str] = {"prompt": "This time", "scene": "Ask no more about stones in this scene"}
_LABELS: dict[guards.Step, str] = {
    "foreseeing": "keep the extra card",
    "up": "do nothing this turn",
    "interrupting": "keep holding",
    "acting": "end the turn",
    "ordering": "give no order",
    "circumstances": "let the circumstances stand",
    "striking": "make no free attack",
    "guarding": "face the roll",
    "preparing": "roll",
    "weighing": "keep the roll",
    "rethrowing": "keep the dice",
    "bracing": "take the damage",
    "soaking": "do not Soak",
}
_ABOUT_STONES = ("guarding", "preparing", "weighing", "rethrowing", "bracing", "soaking")


class ChancePassed(PublicEvent, tag="chance-passed"):
    """Characters let a prompt go by."""

    bookkeeping = True

    characters: tuple[CharacterId, ...]
    on: PassOn

    def apply(self, game: Game) -> Game:
        if self.on == "scene":
            game = game.with_scene(passing=distinct(game.the_scene.passing + self.characters))
        if game.contests:
            return game.with_contest(asked=minus(game.contest.asked, *self.characters))
        return game.with_go(watchers=minus(game.the_go.watchers, *self.characters))

    def describe(self, names: Names) -> str:
        verb = "pass" if self.characters[1:] else "passes"
        span = " for the rest of the scene" if self.on == "scene" else ""
        return f"{listed(names[each] for each in self.characters)} {verb}{span}."


class PassingStopped(PublicEvent, tag="passing-stopped"):
    """A character that passed for the scene will be asked about stones again."""

    retractable = True
    bookkeeping = True

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_scene(passing=minus(game.the_scene.passing, self.character))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is ready to spend stones again."


def _passers(at: Situation[Game], character: str | None) -> tuple[str, ...]:
    wait = guards.wait_of(at.game)
    assert wait is not None
    if wait.step == "circumstances":
        return wait.characters if at.is_gm else ()
    own = [each for each in wait.characters if guards.is_own(at, at.game.characters[each])]
    return tuple([each for each in own if character in (None, each)])


class Pass(Answer, tag="pass"):
    """Decline whatever the prompt offers: keep the roll, take the wounds, keep holding, or end the turn."""

    character: CharacterId | None = None
    """Pass for this character only, not for all of yours that are asked."""
    on: PassOn = "prompt"

    def check(self, at: Situation[Game]) -> None:
        at.require_awaited(self.prompt)
        if not _passers(at, self.character):
            raise NotAwaited("Play does not wait for that character.")

    def decide(self, turn: Turn[Game]) -> Events:
        game, wait = turn.game, guards.wait_of(turn.game)
        assert wait is not None
        match wait.step:
            case "foreseeing":
                yield rounds.give_spare(game, wait.characters[0])
            case "up":
                yield from turns.let_go_by(turn)
            case "acting" | "ordering":
                yield from turns.end_turn(turn)
            case "circumstances":
                yield CircumstancesGiven(game.contest.deed.circumstances)
            case step:
                yield ChancePassed(_passers(turn, self.character), self.on if step in _ABOUT_STONES else "prompt")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if (wait := guards.wait_of(at.game)) and (passers := _passers(at, None)):
            inputs: dict[str, Input] = {}
            if wait.step in _ABOUT_STONES:
                inputs["on"] = choice("For how long", get_args(Span), _SPANS.__getitem__)
            yield cls(wait.prompt).offer(f"{listed(map(at.name, passers))}: {_LABELS[wait.step]}", **inputs)


class StopPassing(Command, tag="stop-passing"):
    """Take back a pass on the rest of the scene."""

    character: CharacterId

    def check(self, at: Situation[Game]) -> None:
        character = guards.own(at, self.character)
        if at.game.scene is None or character.id not in at.game.scene.passing:
            raise NothingChanges(f"{character.name} has not passed in advance.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield PassingStopped(self.character)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if at.game.scene and at.game.scene.passing:
            passing = offering.mine(at, [at.game.characters[each] for each in at.game.scene.passing])
            yield from offering.offer_any(at, passing, cls, "be asked about stones again", False)
