"""How a game tunes the bots that test it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from random import Random
from typing import Any

from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.simulation.memory import MemoryCampaign


@dataclass(frozen=True, eq=False, kw_only=True)
class Profile:
    players: tuple[int, ...] = ()
    """One game is played for each of these numbers of players. By default two to four, if the game takes them."""
    moves: int = 500
    """In each of those games."""
    weights: Mapping[str, float] = field(default_factory=dict)
    """Multiplies the bots' keenness on a type of command."""
    improvise: Callable[[Command, Random], Command] = lambda command, random: command
    """Varies the forms in a command. If the rules refuse the result, the example is sent."""
    openings: tuple[Callable[[], MemoryCampaign], ...] = ()
    """Each returns a campaign scripted toward something that chance seldom reaches. Bots play on from it."""
    milestone: str | None = "session-ended"
    """The type of event that shows a whole game was played. A game that ends needs none."""
    moves_to_milestone: int = 5_000
    points: Callable[[Any], Mapping[Any, int]] = lambda game: {}
    """What the players have that they may choose to spend, as counts by any key. No default lowers one."""
    consents: tuple[str, ...] = ()
    """The types of command that agree to something. No default is one."""


def profile_of(ruleset: Ruleset[Any]) -> Profile:
    profile = import_module(ruleset.profile).PROFILE if ruleset.profile else Profile()
    if not isinstance(profile, Profile):
        raise TypeError(f"{ruleset.profile}.PROFILE is not a Profile")
    return profile
