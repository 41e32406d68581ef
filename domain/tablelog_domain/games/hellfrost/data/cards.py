"""The action deck, and how its cards rank."""

from tablelog_domain.games.hellfrost.model.terms import JOKERS, ActionCard
from tablelog_domain.kernel.cards import DECK, RANKS, card_label, rank_of, suit_of
from tablelog_domain.kernel.odds import Distribution

ACTION_DECK: tuple[ActionCard, ...] = (*DECK, *JOKERS)
CARD_ODDS = Distribution("action card", (*((rank, 4) for rank in RANKS), ("Joker", len(JOKERS))))
_LOW_TO_HIGH: tuple[ActionCard, ...] = (*sorted(DECK, key=lambda card: (rank_of(card), suit_of(card))), *JOKERS[::-1])
WORTH: dict[ActionCard, int] = {card: worth for worth, card in enumerate(_LOW_TO_HIGH)}
_NAMES: dict[ActionCard, str] = {"red-joker": "red Joker", "black-joker": "black Joker"}
_NAMES |= {card: card_label(card) for card in DECK}


def card_name(card: ActionCard) -> str:
    return f"the {_NAMES[card]}"
