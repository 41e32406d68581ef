"""What must hold after every entry."""

from collections.abc import Iterator

from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.model.terms import TRACK
from tablelog_domain.games.cthulu.rules.figures import charisma_cap
from tablelog_domain.kernel.cards import DECK


def faults(game: Game) -> Iterator[str]:
    pile = game.contest.pile if game.contest else ()
    for name, deck in game.decks.items():
        held = [card for hand in game.hands.values() if hand.deck == name for card in hand.cards]
        played = [play.card for play in pile if game.hands[play.hand].deck == name]
        if sorted([*deck.stock, *deck.discards, *held, *played]) != sorted(DECK):
            yield f"the cards of deck {name} are not each in one place"
        if (deck.stock_size, deck.discard_size) != (len(deck.stock), len(deck.discards)):
            yield f"the public counts of deck {name} are wrong"
    for name, hand in game.hands.items():
        if hand.size != len(hand.cards) or any(laid.card not in hand.cards for laid in hand.sealed):
            yield f"hand {name} does not hold what it seems to"
    for character in game.characters.values():
        if character.stats.charismatic > charisma_cap(character):
            yield f"{character.label} is more charismatic than corruption allows"
        if character.hero and not (0 <= character.hero.stress < TRACK and 1 <= character.hero.corruption <= TRACK):
            yield f"{character.label} is off a track"
        if len(set(character.conditions)) != len(character.conditions):
            yield f"{character.label} has a condition twice"
