"""Figures that follow from a sheet or a card, and the tables."""

from collections.abc import Iterable

from tablelog_domain.games.cthulu.data.powers import POWERS, Trait
from tablelog_domain.games.cthulu.model.characters import Character
from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.model.terms import TRACK, PowerId
from tablelog_domain.kernel.cards import DECK, Card, rank_of, suit_of

# Rank, then suit: with the ace high, and with the ace low.
_STRENGTHS = [{card: (ace if card[0] == "A" else rank_of(card), suit_of(card)) for card in DECK} for ace in (14, 1)]


def strength(game: Game, card: Card) -> tuple[int, int]:
    return _STRENGTHS[game.options.ace_low][card]


def rank(game: Game, card: Card) -> int:
    return strength(game, card)[0]


def weakest_first(game: Game, cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=_STRENGTHS[game.options.ace_low].__getitem__))


def has_trait(character: Character, trait: Trait) -> bool:
    return any(trait in POWERS[power].traits for power in character.powers)


def charisma_cap(character: Character) -> int:
    if has_trait(character, "no-charisma"):
        return 0
    return TRACK - character.hero.corruption if character.hero else TRACK


def starting_corruption(powers: Iterable[PowerId]) -> int:
    return max(1, sum(POWERS[power].cost for power in set(powers)))


def beats_the_lead(game: Game, card: Card) -> bool:
    return rank(game, card) > rank(game, game.the_leader.card)


def are_foes(game: Game, one: str, other: str) -> bool:
    """The players' characters are one side, and the GM's the other."""
    return (game.characters[one].seat is None) != (game.characters[other].seat is None)
