"""How much a run does."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Effort:
    examples: int = 6
    """Random requests for each operation, and scenarios of the stateful phase."""
    offers: float = 0
    """The share of random commands that are sent at a moment when their type is offered."""
    views: int = 1
    """Moments at which every viewer's view is compared with what the rules give."""
    moments: int = 1
    """For each command type."""
    mutants: int = 2
    """At each moment."""
    checks: float = 0.2
    """The share of the mutants that is sent to `checks` first."""
    moves: int = 0
    """Played after each accepted command."""
    archives: int = 2
    """Damaged ones to import."""
    boundaries: float = 0.1
    """The share of the boundary cases that is sent."""
    command_boundaries: bool = False
    """Whether the commands' are among them. A game has up to tens of thousands, which are slow even to generate."""

    @classmethod
    def of(cls, level: int) -> "Effort":
        if not level:
            return cls()
        return cls(
            examples=20 * level,
            offers=0.5,
            views=5 * level,
            moments=level,
            mutants=8,
            checks=0.5,
            moves=3,
            archives=20 * level,
            boundaries=1,
            command_boundaries=level > 1,
        )
