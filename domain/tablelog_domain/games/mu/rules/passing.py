"""Passing, and what all of Mu's steps share."""

from typing import Self

from tablelog_domain.games.mu.model.state import Game, Hit
from tablelog_domain.kernel import steps
from tablelog_domain.kernel.agreement import in_the_plural
from tablelog_domain.kernel.commands import Action, Actions, Command
from tablelog_domain.kernel.inputs import Input
from tablelog_domain.kernel.turn import Situation
from tablelog_domain.kernel.values import CharacterId


class Pass(steps.Pass[Game], tag="pass"):
    """Stand on the open roll, or decline what the prompt offers.

    That is your turn, summoning a contacted demon, defining one, naming or weighing terms, or facing a crisis now.
    For a GM it is also a proposed compel, escalating one, or granting claims.
    """

    character: CharacterId | None = None
    """Stand for this character only, and not for all of yours that the roll waits for."""


class Step(steps.Step[Game, Pass]):
    """A GM knows every character's secrets, and so may answer any step."""

    gm_may_answer = True

    about: str
    """The character whose name goes in `label` and `pass_label`."""

    @classmethod
    def asking(cls, game: Game, prompt: str, about: str, *characters: str) -> Self:
        """The step, awaiting whoever runs these characters. With none, it awaits the GMs."""
        runners = tuple([game.characters[character].seat for character in characters])
        return cls(prompt, runners or (None,), about, characters=characters)

    def describe(self, game: Game) -> str:
        return self._naming(game, self.label)

    def _naming(self, game: Game, label: str) -> str:
        found = game.characters[self.about]
        if found.minions and found.minions.plural and label.startswith("{} "):
            label = "{} " + in_the_plural(label.removeprefix("{} "))
        return label.format(found.label)

    def offer(self, at: Situation[Game], command: Command, label: str, /, **inputs: Input) -> Action:
        """An answer to this step, with the character's name in place of `{}` in its label.

        A label that begins with `{}: ` is grouped under that name.
        """
        if label.startswith("{}: "):
            return command.offer(label.removeprefix("{}: "), self.action_kind(at), **inputs).under(at.name(self.about))
        return command.offer(self._naming(at.game, label), self.action_kind(at), **inputs)

    def offer_pass(self, at: Situation[Game], command: Pass) -> Actions:
        yield self.offer(at, command, self.pass_label).as_usual(self.pass_is_usual).with_warning(self.pass_warning)


class HitStep(Step):
    """One stage of the open hit, which has the step's name."""

    @classmethod
    def asked(cls, hit: Hit) -> tuple[str, ...]:
        return (hit.target,)

    @classmethod
    def find(cls, game: Game) -> list[Self]:
        hit = game.hit
        return [cls.asking(game, hit.prompt, hit.target, *cls.asked(hit))] if hit and hit.stage == cls.name else []


class RitualStep(Step):
    """One stage of a new demon's ritual, which has the step's name."""

    @classmethod
    def find(cls, game: Game) -> list[Self]:
        if (ritual := game.ritual) is None or ritual.stage != cls.name:
            return []
        asked = () if ritual.stage == "completing" else (ritual.sorcerer,)
        return [cls.asking(game, ritual.prompt, ritual.demon, *asked)]
