"""What play waits for."""

from typing import ClassVar, Generic, TypeVar

from tablelog_domain.kernel.seats import EVERYONE, Audience, Runner, Seat, Seats, seats_of
from tablelog_domain.kernel.values import Value

G = TypeVar("G")


class Prompt(Value):
    id: str
    label: str
    seats: tuple[str, ...]
    """Those who have yet to answer. A player who has left, or taken another role, stays here until skipped."""
    audience: Audience = EVERYONE
    """Who may know that it is open."""


class _StepDetails(Value, kw_only=True):
    """Keyword-only, so that a game's step can add required fields of its own."""

    characters: tuple[str, ...] = ()
    """The characters that the awaited seats answer for."""
    audience: Audience = EVERYONE
    """Who may know that it is open."""


class OpenStep(_StepDetails, Generic[G]):
    """What guards may know of a step that is open. Games subclass `steps.Step`, which adds what a step does."""

    name: ClassVar[str]
    """What commands call it in their `answers`."""
    label: ClassVar[str] = ""
    gm_may_answer: ClassVar[bool] = False
    """Whether a GM may answer in place of the player who is awaited."""

    prompt: str
    awaits: tuple[Runner, ...]
    """Who has yet to answer. With nobody, the step asks nothing and play goes on."""

    def describe(self, game: G) -> str:
        """The prompt's label."""
        return self.label

    def awaited_seats(self, game: G, seats: Seats) -> tuple[str, ...]:
        return seats_of(self.awaits, seats)

    def waits_for(self, seat: Seat, game: G, seats: Seats) -> bool:
        if seat.id not in self.awaits:
            return seat.id in self.awaited_seats(game, seats)
        # What it was asked as a player is no longer its to answer.
        return seat.role == "player" or (seat.role == "gm" and None in self.awaits)

    def admits_unawaited(self, seat: Seat) -> bool:
        """Whether a seat may answer although the step does not wait for it."""
        return self.gm_may_answer and seat.role == "gm"

    def as_prompt(self, game: G, seats: Seats) -> Prompt | None:
        awaited = self.awaited_seats(game, seats)
        return Prompt(self.prompt, self.describe(game), awaited, self.audience) if awaited else None
