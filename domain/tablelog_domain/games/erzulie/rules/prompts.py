"""Announces each new prompt in the log, which gives it its id."""

from typing import cast

from msgspec.structs import replace

from tablelog_domain.games.erzulie.model import terms
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.rules.sequence import STEPS
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.turn import Turn
from tablelog_domain.kernel.values import PromptId


class PromptOpened(PublicEvent, tag="prompt-opened"):
    """Play waits for something new. `table.waiting_on` says from whom."""

    retractable = True
    bookkeeping = True

    prompt: PromptId
    phase: terms.Step
    """What it waits for."""

    def apply(self, game: Game) -> Game:
        return replace(game, prompt=self.prompt, asked=self.phase)

    def describe(self, names: Names) -> str:
        label = STEPS[self.phase].label
        return f"Next: {label[0].lower()}{label[1:]}."


def open_prompt(turn: Turn[Game]) -> Events:
    for step in turn.steps:
        if turn.game.dealt_to and step.name != turn.game.asked:
            yield PromptOpened(turn.fresh_id("p"), cast(terms.Step, step.name))
