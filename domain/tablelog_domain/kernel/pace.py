"""How much a table wants to be asked."""

from typing import Annotated, Literal

from msgspec import Meta

from tablelog_domain.kernel.values import CharacterId, SeatId, Value

PaceName = Literal["careful", "brisk"]
Pace = Annotated[
    PaceName,
    Meta(description="`careful` asks every question in turn. `brisk` asks none that has only one possible answer."),
]
AskName = Literal["always", "if-failing", "never"]
Ask = Annotated[AskName, Meta(description="When to be asked: always, only if the character would fail, or never.")]
StepName = Annotated[str, Meta(min_length=1, max_length=64, description="A step, as in `table.waiting_on`.")]


class StandingOrder(Value):
    """A seat's wish not to be asked at a step. One for a character beats one for minions, which beats one for all."""

    seat: SeatId
    step: StepName
    ask: Ask
    character: CharacterId | None = None
    """The one character that it is for, or null."""
    minions: bool = False
    """Whether it is only for nameless characters: minions and Extras."""

    @property
    def scope(self) -> tuple[str, str, str | None, bool]:
        return self.seat, self.step, self.character, self.minions
