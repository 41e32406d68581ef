"""The Choirs of angels and the Bands of demons."""

from typing import Literal

from tablelog_domain.games.in_nomine.model.terms import DiscordId, Nature, Order, caption
from tablelog_domain.kernel.values import Name, Phrase, Value

Resonance = Literal["reading", "guarding", "motion", "possession", "contest"]
_RESONANCES: dict[Resonance, str] = {
    "reading": "Its resonance puts a question to someone, answered at a level from 1 to 6 by the base book's chart.",
    "guarding": "It attunes to people and things at will, and its resonance finds them.",
    "motion": "Its resonance speeds one task, asks the way of a GM, or escapes.",
    "possession": "Two players share it, each in a host. Its resonance takes another host.",
    "contest": "Its resonance sets Celestial against Celestial, and a GM says what follows.",
}


class OrderEntry(Value):
    """A Choir of angels or a Band of demons."""

    id: Order
    name: Name
    summary: Phrase
    nature: Nature
    resonance: Resonance
    """How its resonance is played."""
    linked_discord: DiscordId | None
    """The Discord that gives it a permanent point of Dissonance."""


def _order(order: Order, resonance: Resonance, linked: DiscordId | None) -> OrderEntry:
    nature: Nature = "demon" if resonance == "contest" else "angel"
    return OrderEntry(order, caption(order), _RESONANCES[resonance], nature, resonance, linked)


_ORDERS = (
    _order("seraph", "reading", "paranoia"),
    _order("cherub", "guarding", "fear"),
    _order("ofanite", "motion", "vulnerable"),
    _order("elohite", "reading", "angry"),
    _order("malakite", "reading", "cowardly"),
    _order("kyriotate", "possession", None),
    _order("mercurian", "reading", "berserk"),
    _order("balseraph", "contest", "paranoia"),
    _order("djinn", "contest", "fear"),
    _order("calabite", "contest", "vulnerable"),
    _order("habbalite", "contest", "angry"),
    _order("lilim", "contest", "aura"),
    _order("shedite", "contest", None),
    _order("impudite", "contest", "berserk"),
)
ORDERS: dict[Order, OrderEntry] = {order.id: order for order in _ORDERS}
