"""The French deck of 52 cards."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar, get_args

from msgspec import Meta

from tablelog_domain.kernel.odds import Distribution, Sample

# fmt: off
CardCode = Literal[
    "2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C", "10C", "JC", "QC", "KC", "AC",
    "2D", "3D", "4D", "5D", "6D", "7D", "8D", "9D", "10D", "JD", "QD", "KD", "AD",
    "2H", "3H", "4H", "5H", "6H", "7H", "8H", "9H", "10H", "JH", "QH", "KH", "AH",
    "2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S", "10S", "JS", "QS", "KS", "AS",
]
# fmt: on
Card = Annotated[CardCode, Meta(description="A playing card: its rank, then C, D, H or S for its suit.")]
C = TypeVar("C", bound=str)

DECK: tuple[Card, ...] = get_args(CardCode)
RANKS = {rank: value for value, rank in enumerate(("2", "3", "4", "5", "6", "7", "8", "9", "10", *"JQKA"), start=2)}
SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
RANK_ODDS = Distribution("card rank", tuple((rank, 4) for rank in RANKS))


def rank_of(card: Card) -> int:
    """From 2 up to 14 for an ace."""
    return RANKS[card[:-1]]


def suit_of(card: Card) -> int:
    """Clubs are lowest, then diamonds, hearts and spades."""
    return "CDHS".index(card[-1])


def is_face(card: Card) -> bool:
    return card[0] in "JQK"


def is_red(card: Card) -> bool:
    return card[-1] in "DH"


def without_cards(deck: Iterable[C], cards: Iterable[C]) -> tuple[C, ...]:
    """As `minus`, in half the time for a whole deck."""
    gone = set(cards)
    return tuple([card for card in deck if card not in gone])


def card_label(card: Card) -> str:
    return card[:-1] + SUITS[card[-1]]


def card_sample(seat: str | None, card: Card) -> Sample:
    return Sample(seat, RANK_ODDS, card[:-1])
