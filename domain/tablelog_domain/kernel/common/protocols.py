"""What the common commands, events and guards need of a game's state."""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

from tablelog_domain.kernel.house_rules import HouseRules
from tablelog_domain.kernel.seats import Runner, Seat


class Character(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def seat(self) -> Runner: ...


class Scene(Protocol):
    @property
    def cast(self) -> Sequence[str]: ...


C_co = TypeVar("C_co", bound=Character, covariant=True)
G_co = TypeVar("G_co", covariant=True)


class Seen(Protocol[G_co]):
    """A `Situation` that is only read, and so fits any protocol that its game fits."""

    @property
    def game(self) -> G_co: ...
    @property
    def seat(self) -> Seat: ...


class WithOptions(Protocol):
    @property
    def options(self) -> HouseRules: ...


class WithSessions(Protocol):
    @property
    def sessions(self) -> int: ...
    @property
    def in_session(self) -> bool: ...


class WithCharacters(Protocol[C_co]):
    @property
    def characters(self) -> Mapping[str, C_co]: ...


class WithPrepared(WithCharacters[C_co], Protocol):
    @property
    def prepared(self) -> Mapping[str, C_co]: ...


class WithScene(WithCharacters[C_co], WithSessions, Protocol):
    @property
    def scene(self) -> Scene | None: ...


OptionsGame = TypeVar("OptionsGame", bound=WithOptions)
SessionsGame = TypeVar("SessionsGame", bound=WithSessions)
CharactersGame = TypeVar("CharactersGame", bound=WithCharacters[Character])
SceneGame = TypeVar("SceneGame", bound=WithScene[Character])
