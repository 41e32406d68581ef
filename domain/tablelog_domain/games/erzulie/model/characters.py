"""Written characters, those that are in play, and the souls."""

from typing import Annotated

from msgspec import Meta

from tablelog_domain.games.erzulie.model import terms
from tablelog_domain.kernel.namesakes import numbered
from tablelog_domain.kernel.values import CharacterId, Name, Phrase, SeatId, Value


class Memory(Value):
    """A kind of situation that moves a character, and the number that brings it into a vignette."""

    situation: Phrase
    number: terms.Face


class Sheet(Value):
    """A character, as written for the pile."""

    name: Name
    gender: terms.Gender
    talents: Annotated[tuple[Name, ...], Meta(min_length=3, max_length=3)]
    """Three things that it is good at, each worth a success in a vignette. One may be named twice."""
    joy: Memory
    """What gladdens it."""
    regret: Memory
    """What it regrets. The number must differ from the joy's."""


class Slip(Value):
    """A written character, with its author."""

    id: CharacterId
    author: SeatId | None
    """The player who wrote it, or null if a GM did."""
    sheet: Sheet


class Pool(Value):
    """Someone's dice."""

    active: int = 0
    """Those that can be rolled."""
    exhausted: int = 0
    """Those that are spent until something restores them."""

    @property
    def size(self) -> int:
        return self.active + self.exhausted


class Character(Value):
    slip: Slip
    seat: str
    place: int
    reserved: terms.Reserved
    number: int | None = None
    rank: terms.Rank = "pawn"
    grave: terms.Square | None = None
    square: terms.Square | None = None
    riding: bool = False
    dice: Pool = Pool()
    wounds: int = 0
    favour: int = 0
    bonus_successes: int = 0

    @property
    def id(self) -> str:
        return self.slip.id

    @property
    def name(self) -> str:
        return numbered(self.slip.sheet.name, self.number)

    @property
    def is_out(self) -> bool:
        return self.wounds >= terms.OUT

    @property
    def the_square(self) -> terms.Square:
        assert self.square is not None
        return self.square


class Soul(Value):
    id: str
    number: int
    name: str
    kind: terms.SoulKind
    square: terms.Square
