"""Passing, and what all of this game's steps share."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta

from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.rules import guards, offering
from tablelog_domain.kernel import steps
from tablelog_domain.kernel.commands import Actions, Command
from tablelog_domain.kernel.common.characters import known, runs
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, secondary
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import NotAwaited, NothingChanges
from tablelog_domain.kernel.seats import Runner, runner_of
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct, minus

Span = Literal["prompt", "scene"]
PassOn = Annotated[
    Span, Meta(description="What to pass on: this prompt, or every chance to spend a stone in this scene's contests.")
]
_SPANS: dict[Span, str] = {"prompt": "This time", "scene": "Ask no more about stones in this scene"}
_SPAN_INPUT = secondary(choice("For how long", _SPANS, _SPANS.__getitem__))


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
        return game.with_turn(watchers=minus(game.the_turn.watchers, *self.characters))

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


class Pass(steps.Pass[Game], tag="pass"):
    """Decline whatever the prompt offers: keep the roll, take the wounds, keep holding, or end the turn."""

    character: CharacterId | None = None
    """Pass for this character only, not for all of yours that are asked."""
    on: PassOn = "prompt"


class Automatic(steps.Step[Game, Pass]):
    """A step that asks nobody, and only carries play on."""

    prompt: str = ""
    awaits: tuple[Runner, ...] = ()


class Step(steps.Step[Game, Pass]):
    """A question for some characters. A GM may answer for a player's, but may not pass for it."""

    gm_may_answer = True
    about_stones: ClassVar[bool] = False
    """Whether it is only a chance to spend a stone, which a character may pass on for the whole scene."""
    phase: ClassVar[str] = ""
    """What the view and the events call it, if it is one case of a wider step. It has its own name for orders."""

    @classmethod
    def of(cls, game: Game, prompt: str, *characters: str) -> Self:
        return cls(prompt, tuple([game.characters[each].seat for each in characters]), characters=characters)

    @classmethod
    def asked(cls, at: Situation[Game], *names: str) -> list[tuple[str, Character]]:
        """Each character that this seat could answer this step for, with the prompt's id."""
        asked = [(step.prompt, known(at, each)) for step in cls.answerable(at, *names) for each in step.characters]
        return [(prompt, each) for prompt, each in asked if at.is_gm or runs(at, each)]

    @classmethod
    def answerer(cls, at: Situation[Game], prompt: str, character: str | None = None) -> Character:
        """Whom an admitted answer is for: the one named, or else the first that this seat could answer for."""
        asked = [known(at, each) for each in cls.at(at, prompt).characters if character in (None, each)]
        able = [each for each in asked if runs(at, each)] or (asked if at.is_gm else [])
        if not able:
            raise NotAwaited("Play does not wait for that character.")
        return able[0]

    def describe(self, game: Game) -> str:
        return f"{listed([game.characters[each].label for each in self.characters])}: {self.label}"

    def answered_for(self, at: Situation[Game]) -> tuple[str, ...]:
        runner = runner_of(at.seat)
        return tuple([each for each, seat in zip(self.characters, self.awaits, strict=True) if seat == runner])

    def waive(self, at: Situation[Game], characters: tuple[str, ...]) -> Command | None:
        return Pass(self.prompt, None if characters == self.answered_for(at) else characters[0])

    def passers(self, at: Situation[Game], command: Pass) -> tuple[str, ...]:
        return tuple([each for each in self.answered_for(at) if command.character in (None, each)])

    def check_pass(self, at: Situation[Game], command: Pass) -> None:
        if not self.passers(at, command):
            raise NotAwaited("Play does not wait for that character.")

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield ChancePassed(self.passers(turn, command), command.on if self.about_stones else "prompt")

    def is_usual_to_pass(self, game: Game) -> bool:
        return self.pass_is_usual

    def offer_pass(self, at: Situation[Game], command: Pass) -> Actions:
        if passers := self.passers(at, command):
            action = command.offer(self.pass_label, **({"on": _SPAN_INPUT} if self.about_stones else {}))
            action = action.under(listed(map(at.name, passers)))
            yield action.as_usual(self.is_usual_to_pass(at.game)).with_warning(self.pass_warning)


class StopPassing(Command, tag="stop-passing"):
    """Take back a pass on the rest of the scene."""

    character: CharacterId

    def check(self, at: Situation[Game]) -> None:
        character = guards.require_control(at, self.character)
        if at.game.scene is None or character.id not in at.game.scene.passing:
            raise NothingChanges(f"{character.label} has not passed in advance.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield PassingStopped(self.character)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if at.game.scene and at.game.scene.passing:
            passing = offering.playable(at, [at.game.characters[each] for each in at.game.scene.passing])
            yield from offering.offer_any(at, passing, cls, "be asked about stones again", False)
