"""Who goes first: those who want to lay a card face down, and all are shown together."""

from msgspec.structs import replace

from tablelog_domain.games.cthulu.model.state import Game, Initiative
from tablelog_domain.games.cthulu.model.terms import HandId
from tablelog_domain.games.cthulu.rules import guards as phases
from tablelog_domain.games.cthulu.rules import hands
from tablelog_domain.kernel.cards import Card, card_label
from tablelog_domain.kernel.commands import Actions, Answer
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId

MAX_TIES = 10
"""With one shared deck nearly all in hands, a tie could repeat for ever. Lots then settle it."""


def _initiative(game: Game) -> Initiative:
    initiative = game.the_round.initiative
    assert initiative is not None
    return initiative


class InitiativeClaimed(PublicEvent, tag="initiative-claimed"):
    """A character wants to go first."""

    retractable = True
    bookkeeping = True

    character: CharacterId

    def apply(self, game: Game) -> Game:
        now = _initiative(game)
        answered, claimants = (*now.answered, self.character), (*now.claimants, self.character)
        return game.with_round(initiative=replace(now, answered=answered, claimants=claimants))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} tries to go first."


class InitiativeYielded(PublicEvent, tag="initiative-yielded"):
    """Characters let the others go first. They keep their actions."""

    retractable = True
    bookkeeping = True

    characters: tuple[CharacterId, ...]

    def apply(self, game: Game) -> Game:
        now = _initiative(game)
        return game.with_round(initiative=replace(now, answered=now.answered + self.characters))

    def describe(self, names: Names) -> str:
        return f"{listed(names[character] for character in self.characters)} will let the others go first."


class InitiativeShown(PublicEvent, tag="initiative-shown"):
    """A card laid for the initiative is turned over and spent."""

    hand: HandId
    character: CharacterId
    card: Card

    def apply(self, game: Game) -> Game:
        return hands.onto_discards(hands.taken_from(game, self.hand, self.card), self.hand, 1, self.card)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} races to act, with the {card_label(self.card)}."


class InitiativeTied(PublicEvent, tag="initiative-tied"):
    """Some claimants are level, and must lay another card."""

    prompt: PromptId
    ranking: tuple[tuple[CharacterId, ...], ...]
    """The claimants from first to last, with those who are level in one list."""

    def apply(self, game: Game) -> Game:
        initiative = Initiative(ranking=self.ranking, ties=_initiative(game).ties + 1)
        return game.with_round(prompt=self.prompt, initiative=initiative)

    def describe(self, names: Names) -> str:
        first, *rest = (listed(names[character] for character in level) for level in self.ranking if len(level) > 1)
        return f"{first} are neck and neck{''.join(f'; so are {level}' for level in rest)}."


class InitiativeSettled(PublicEvent, tag="initiative-settled"):
    """The order is known. A lone claimant keeps the card, unseen."""

    retractable = True
    bookkeeping = True

    prompt: PromptId
    order: tuple[CharacterId, ...]
    """Who acts first, in turn. Everyone else follows in any order."""

    def apply(self, game: Game) -> Game:
        return hands.unsealed(game).with_round(prompt=self.prompt, initiative=None, order=self.order)

    def describe(self, names: Names) -> str:
        order = ", then ".join(names[character] for character in self.order)
        return f"First to act: {order}." if order else "Anyone may go first."


def settle_initiative(turn: Turn[Game]) -> Events:
    game = turn.game
    if game.round is None or (initiative := game.round.initiative) is None:
        return
    uncontested = phases.is_calm(game) and len({character.hand for character in phases.ready(game)}) < 2
    if phases.up_now(game) and not uncontested:
        return
    if len(initiative.claimants) < 2:
        yield InitiativeSettled(turn.fresh_id("p"), initiative.claimants)
        return
    ranks: dict[str, int] = {}
    for claimant in initiative.claimants:
        yield from _show(turn, claimant, ranks)
    ranking = [
        tuple(claimant for claimant in level if ranks.get(claimant, 0) == rank)
        for level in initiative.ranking or (initiative.claimants,)
        for rank in sorted({ranks.get(claimant, 0) for claimant in level}, reverse=True)
    ]
    if any(len(level) > 1 for level in ranking) and initiative.ties < MAX_TIES:
        yield InitiativeTied(turn.fresh_id("p"), tuple(ranking))
    else:
        by_lot = (turn.chance.take(level, len(level)) if len(level) > 1 else level for level in ranking)
        yield InitiativeSettled(turn.fresh_id("p"), tuple(claimant for level in by_lot for claimant in level))


def _show(turn: Turn[Game], claimant: str, ranks: dict[str, int]) -> Events:
    hand = turn.game.characters[claimant].hand
    shown = [laid.card for laid in turn.game.hands[hand].sealed if laid.character == claimant]
    if shown:
        yield InitiativeShown(hand, claimant, shown[0])
    else:
        yield from hands.flip(turn, hand, shown)
    ranks[claimant] = hands.rank(turn.game, shown[0]) if shown else 0


class ClaimInitiative(Answer, tag="claim-initiative"):
    """Try to go first, or break a tie, with a card laid face down. Only rank counts."""

    character: CharacterId
    card: Card | None = None
    """Leave it out only with no card to lay: one is then turned up from the deck."""

    def check(self, at: Situation[Game]) -> None:
        phases.require_step(at, "initiative")
        phases.require_up(at, self.character)
        if self.card:
            hands.require_held(at, self.card)
        elif at.game.hands[phases.hand_of(at)].free:
            raise hands.WrongCardCount("Lay a card from your hand.")

    def decide(self, turn: Turn[Game]) -> Events:
        hand = phases.hand_of(turn)
        yield InitiativeClaimed(self.character)
        if self.card:
            yield hands.CardSealed(hand, self.character, self.card).shown_to(hands.eyes_on(hand))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if wait := phases.awaiting(at, "initiative"):
            hand = phases.hand_of(at)
            who = [character.id for character in phases.up_now(at.game) if character.hand == hand]
            cards = hands.weakest_first(at.game, at.game.hands[hand].free)
            inputs = {"card": choice("Card", cards, card_label)} if cards else {}
            command = cls(wait.prompt, who[0], cards[0] if cards else None)
            yield command.offer("Claim the initiative", character=choice("Who", who, at.name), **inputs)
