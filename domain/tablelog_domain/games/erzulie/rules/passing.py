"""Declining what a prompt asks, and the base of this game's steps."""

from collections.abc import Sequence
from typing import Self

from tablelog_domain.games.erzulie.model.characters import Character
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import Side
from tablelog_domain.kernel import steps
from tablelog_domain.kernel.refusals import MustAnswer


class Pass(steps.Pass[Game], tag="pass"):
    """Decline the prompt: stay put, end a turn, narrate no more, take a blow, abstain, or let chance write for you."""

    refusal = MustAnswer


class Step(steps.Step[Game, Pass]):
    @classmethod
    def for_characters(cls, game: Game, awaited: Sequence[Character]) -> Self:
        """This step, awaiting the players of some characters."""
        return cls(game.prompt, tuple([c.seat for c in awaited]), characters=tuple([c.id for c in awaited]))

    @classmethod
    def for_gravedigger(cls, game: Game, awaited: bool = True, soul: str | None = None) -> Self:
        return cls(game.prompt, (None,) if awaited else (), characters=(soul,) if soul else ())

    @classmethod
    def for_side(cls, game: Game, side: Side | None) -> Self:
        """This step, awaiting one side of the vignette, or nobody."""
        if side == "player":
            return cls.for_characters(game, [game.characters[game.the_scene.character]])
        return cls.for_gravedigger(game, side is not None, game.the_scene.soul)
