"""What lets one command declare several deeds."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import MAX_DICE
from tablelog_domain.kernel.events import PublicEvent
from tablelog_domain.kernel.inputs import Input, choice
from tablelog_domain.kernel.turn import Situation

EndTurn = Annotated[bool, Meta(description="Whether to do nothing more this turn, and so not be asked.")]
EarlyDice = Annotated[
    Annotated[int, Meta(ge=1, le=MAX_DICE)] | None,
    Meta(description="How many active dice you will roll in the vignette. Leave it out to be asked."),
]


def after(at: Situation[Game], events: Iterable[PublicEvent]) -> Situation[Game]:
    """Where a deed with no chance in it would leave things, so that the next can be checked before either is done."""
    game = at.game
    for event in events:
        game = event.apply(game)
    return Situation(at.flow, game, at.seat, at.seats, at.names, at.is_brisk)


def early_dice_input(at: Situation[Game], holder: str | None) -> dict[str, Input]:
    active = at.game.pool(holder).active
    if not at.is_brisk or active < 2:
        return {}
    return {"dice": choice("Dice to roll", (None, *range(1, active + 1)), lambda dice: str(dice or "Decide later"))}
