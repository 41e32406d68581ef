"""Taking turns to narrate successes."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.erzulie.model.state import Game, Scene
from tablelog_domain.games.erzulie.model.terms import Aim, Holder, Side, other
from tablelog_domain.games.erzulie.rules import figures, guards
from tablelog_domain.games.erzulie.rules.dice import (
    NoSuchDie,
    NoSuchSuccess,
    losable,
    who,
)
from tablelog_domain.games.erzulie.rules.figures import folded
from tablelog_domain.games.erzulie.rules.passing import Pass, Step
from tablelog_domain.games.erzulie.rules.vignettes.rolls import SideEvent, holder_of, opponent_of
from tablelog_domain.games.erzulie.rules.vignettes.scenes import end_scene
from tablelog_domain.kernel.commands import STAND_IN, Actions, Answer
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import ChoiceInput, Input, choice, deliberate, secondary, text_input, yes_or_no
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import Name, Text

Source = Literal["plain", "talent", "bonus"]
TalentName = Annotated[
    Name | None,
    Meta(description="The talent that gives the success. With none: a plain success, or failing that a Queen's own."),
]
_AIMS: dict[Aim, str] = {"harm": "Harm your opponent", "dice": "Attack their dice", "story": "Only turn the story"}


def _sources(at: Situation[Game]) -> dict[str | None, str]:
    """What this side can spend, by the `talent` that a command would name, with a label."""
    side = guards.side_of(at)
    effort, bonus = at.game.the_scene.effort(side), figures.bonus_successes(at.game, side)
    found: dict[str | None, str] = {}
    if effort.successes or bonus:
        found[None] = f"A success ({effort.successes} left)" if effort.successes else f"The Queen's own ({bonus} left)"
    return found | {each.name: f"{each.name} ({each.successes} left)" for each in effort.talents if each.successes}


def source_of(at: Situation[Game], talent: str | None) -> tuple[Source, str | None]:
    sources = _sources(at)
    if talent is None and None in sources:
        return "plain" if at.game.the_scene.effort(guards.side_of(at)).successes else "bonus", None
    for name in filter(None, sources):
        if talent is not None and folded(name) == folded(talent):
            return "talent", name
    left = listed((f"“{name}”" if name else "no talent" for name in sources), "or")
    raise NoSuchSuccess(f"You have no such success left. Name {left}.")


def source_input(at: Situation[Game]) -> tuple[str | None, ChoiceInput]:
    sources = _sources(at)
    return next(iter(sources)), choice("With", sources, sources.__getitem__)


class SuccessSpent(SideEvent):
    retractable = True

    source: Source
    """`plain`: from a die, a natural 6 or a king's aid. `talent`: from a talent. `bonus`: one of a Queen's own."""
    talent: Name | None
    """The talent, if the source is one."""
    text: Text

    def spend(self, game: Game) -> Game:
        effort = game.the_scene.effort(self.side)
        if self.source == "plain":
            return game.with_effort(self.side, successes=effort.successes - 1)
        if self.source == "bonus":
            queen = game.characters[game.the_scene.character]
            return game.with_character(queen.id, bonus_successes=queen.bonus_successes - 1)
        talents = (replace(each, successes=each.successes - (each.name == self.talent)) for each in effort.talents)
        return game.with_effort(self.side, talents=tuple(talents))

    def sentence(self, names: Names, deed: str) -> str:
        means = {"plain": "", "talent": f", with {self.talent}", "bonus": ", with a Queen's grace"}[self.source]
        return f"{who(names, self.character)} {deed}{means}: “{self.text}”"


class SuccessNarrated(SuccessSpent, tag="success-narrated"):
    """A side spends a success to push the vignette its way. An attack then waits for the other side's answer."""

    aim: Aim

    def apply(self, game: Game) -> Game:
        return self.spend(game).with_scene(last_narrator=self.side, blow=None if self.aim == "story" else self.aim)

    def describe(self, names: Names) -> str:
        deeds = {"story": "turns the tale", "harm": "strikes to wound", "dice": "strikes at the other's power"}
        return self.sentence(names, deeds[self.aim])


class NarrationEnded(SideEvent, tag="narration-ended"):
    """A side narrates no more in this vignette. It may still block with the successes that it has."""

    retractable = True

    def apply(self, game: Game) -> Game:
        return game.with_effort(self.side, finished=True)

    def describe(self, names: Names) -> str:
        return f"{who(names, self.character)} presses no further."


def has_die_to_lose(game: Game, holder: Holder) -> bool:
    return bool(game.pool(holder).active or losable(game, holder))


def next_side(scene: Scene) -> Side:
    return other(scene.last_narrator) if scene.last_narrator else scene.initiator


class Narrating(Step):
    """The sides take turns to spend their successes. When neither can or will, the vignette ends."""

    name, label, pass_label = "narrating", "Narrate a success", "Narrate no more"
    pass_warning = "The successes that you have left can then only block."
    orders, order_label = ("never",), "Narrating successes"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if scene := game.scene:
            first = next_side(scene)
            willing = [side for side in (first, other(first)) if not scene.effort(side).finished]
            yield cls.for_side(game, next((side for side in willing if figures.successes_left(game, side)), None))

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield NarrationEnded(holder_of(turn))

    def follow(self, turn: Turn[Game]) -> Events:
        return end_scene(turn)


def narration_inputs(at: Situation[Game]) -> tuple[str | None, dict[str, Input]]:
    """The first source of a success, and the blanks of a narration."""
    first, sources = source_input(at)
    aims = [aim for aim in _AIMS if aim != "dice" or has_die_to_lose(at.game, opponent_of(at))]
    harm = f"{'A wound' if at.is_gm else 'Destroys it'}, unless a die is paid"
    hints = {"harm": harm, "dice": "Costs them one, unless blocked"}
    aim = deliberate(choice("To", aims, _AIMS.__getitem__, hint=hints.get))
    return first, {"text": text_input("What happens"), "aim": aim, "talent": sources}


class NarrateSuccess(Answer, tag="narrate-success"):
    """Spend one success, and tell how it turns the vignette your way. The sides take turns."""

    answers = ("narrating",)

    text: Text
    aim: Aim = "harm"
    talent: TalentName = None
    last: bool = False
    """Whether to narrate no more after this, and so not be asked. You may still block."""

    def check(self, at: Situation[Game]) -> None:
        source_of(at, self.talent)
        if self.aim == "dice" and not has_die_to_lose(at.game, opponent_of(at)):
            raise NoSuchDie("Your opponent has no die that an attack could exhaust or destroy.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield SuccessNarrated(holder_of(turn), *source_of(turn, self.talent), self.text, self.aim)
        if self.last:
            yield NarrationEnded(holder_of(turn))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Narrating.answerable(at):
            first, inputs = narration_inputs(at)
            if at.is_brisk and figures.successes_left(at.game, guards.side_of(at)) > 1:
                inputs["last"] = secondary(yes_or_no("Then narrate no more"))
            yield cls(step.prompt, STAND_IN, "story", first).offer("Narrate a success", None, **inputs)
