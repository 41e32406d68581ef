"""Choosing a card before the draw, so that one command declares, draws and plays."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeGuard

from msgspec import Meta

from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.rules import hands
from tablelog_domain.games.cthulu.rules.corruption import DrawOnStress
from tablelog_domain.games.cthulu.rules.figures import beats_the_lead
from tablelog_domain.games.cthulu.rules.guards import hand_of
from tablelog_domain.kernel.cards import DECK, Card, CardCode, card_label, is_face
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import Input, choice
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import minus

CardPick = Literal[CardCode, "highest", "highest-face", "lowest"]
Pick = Annotated[
    CardPick | None,
    Meta(
        description="The card to play straight after the draw: one that you hold now, or your `highest`, your "
        "`highest-face` (with none, the highest) or your `lowest`. Against a leading card these choose among the "
        "cards that beat it. A card owed for bulk is paid with your lowest other one. Null: choose after the draw."
    ),
]
_LABELS: dict[CardPick | None, str] = {
    None: "Choose after the draw",
    "highest": "My highest",
    "highest-face": "My highest face card",
    "lowest": "My lowest that will do",
}


def is_card(pick: Pick) -> TypeGuard[Card]:
    return pick not in _LABELS


def require_held(at: Situation[Game], pick: Pick) -> None:
    if is_card(pick):
        hands.require_held(at, pick)


def pay_for_bulk(turn: Turn[Game], pick: Pick) -> Events:
    held = hands.free_cards(turn)
    if held and hands.discards_due(turn):
        spare = minus(held, pick) if is_card(pick) else held
        yield from hands.discard(hand_of(turn), (spare or held)[:1])


def picked(at: Situation[Game], pick: Pick) -> Card | None:
    """The card that a pick comes to. If none beats the lead it is the lowest, and with an empty hand None."""
    held = hands.free_cards(at)
    if is_card(pick) and pick in held:
        return pick
    useful = [card for card in held if at.game.the_contest.leader is None or beats_the_lead(at.game, card)]
    if not useful:
        return held[0] if held else None
    faces = [card for card in useful if pick == "highest-face" and is_face(card)]
    return useful[0] if pick == "lowest" else (faces or useful)[-1]


def inputs(at: Situation[Game], cards: Iterable[Card] | None = None) -> dict[str, Input]:
    """Offered only at a brisk table. `cards` are those that may be named, if not the whole hand."""
    if not at.is_brisk:
        return {}
    labels = _LABELS | {card: card_label(card) for card in (hands.free_cards(at) if cards is None else cards)}
    return {"card": choice("Card to play", labels, labels.__getitem__)}


def has_no_choice(at: Situation[Game]) -> bool:
    """Whether everyone can see that this seat holds one card at most, and cannot draw on stress for more."""
    return at.game.hands[hand_of(at)].size < 2 and not at.actions((DrawOnStress,))


def weakest(at: Situation[Game]) -> Card:
    """Where the hand is hidden it only matters that there is an answer, so any card will do."""
    return (hands.free_cards(at) or DECK)[0]
