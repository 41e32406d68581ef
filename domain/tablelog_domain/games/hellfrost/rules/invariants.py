"""What must hold after every entry."""

from collections.abc import Iterator

from tablelog_domain.games.hellfrost.model.state import Fight, Game
from tablelog_domain.games.hellfrost.model.terms import GM, MAX_FATIGUE, MAX_WOUNDS, RUNE_IDS


def faults(game: Game) -> Iterator[str]:
    held = [stone for purse in game.purses.values() for stone in purse if stone != "plain"]
    if sorted([*game.pot, *held]) != sorted(RUNE_IDS * game.sets):
        yield "the stones are not each in one place"
    for holder in game.purses:
        if holder != GM and not (holder in game.characters and game.characters[holder].wild_card):
            yield f"{holder} holds stones, and is no Wild Card"
    cast = game.scene.cast if game.scene else ()
    for each in game.characters.values():
        if not 0 <= each.wounds <= (MAX_WOUNDS if each.wild_card or each.ship else 0):
            yield f"{each.label} has {each.wounds} wounds"
        if not 0 <= each.fatigue <= MAX_FATIGUE:
            yield f"{each.label} has Fatigue {each.fatigue}"
        if len(set(each.conditions)) != len(each.conditions):
            yield f"{each.label} has a condition twice"
        if any(not {each.id, effect.other or each.id} <= set(cast) for effect in each.effects):
            yield f"an effect on {each.label} reaches beyond the scene"
    for borrower, loans in game.loans.items():
        if {loan.effect for loan in loans} - {effect.id for effect in game.characters[borrower].effects}:
            yield f"{borrower} keeps an Edge that was only lent"
    if game.fight:
        yield from _of_the_fight(game.fight, cast)


def _of_the_fight(fight: Fight, cast: tuple[str, ...]) -> Iterator[str]:
    placed = [*fight.holding, *(each.character for each in fight.turns)]
    if len(set(placed)) != len(placed):
        yield "someone has two turns"
    if not {*placed, *fight.cards} <= set(cast):
        yield "someone fights from outside the scene"
    if len(set(fight.deck)) != len(fight.deck):
        yield "the deck has a card twice"
