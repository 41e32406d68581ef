"""Who goes first: those who want to lay a card face down, and all are shown together."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.cthulu.model.state import Game, Initiative
from tablelog_domain.games.cthulu.model.terms import HandId, audience_of
from tablelog_domain.games.cthulu.rules import corruption, hands, picks, rounds
from tablelog_domain.games.cthulu.rules.figures import rank
from tablelog_domain.games.cthulu.rules.guards import hand_of
from tablelog_domain.games.cthulu.rules.passing import Pass
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.cards import Card, card_label
from tablelog_domain.kernel.commands import Actions, Answer, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate, secondary
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import MustAnswer
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId

MAX_TIES = 10
"""With one shared deck nearly all in hands, a tie could repeat for ever. Lots then settle it."""


class InitiativeClaimed(PublicEvent, tag="initiative-claimed"):
    """A character wants to go first."""

    retractable = True
    bookkeeping = True

    character: CharacterId

    def apply(self, game: Game) -> Game:
        now = game.the_initiative
        answered, claimants = (*now.answered, self.character), (*now.claimants, self.character)
        return game.with_round(initiative=replace(now, answered=answered, claimants=claimants))

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, "tries to go first.")


class InitiativeYielded(rounds.CharactersPassed, tag="initiative-yielded"):
    """Characters let the others go first. They keep their actions."""

    bookkeeping = True

    def apply(self, game: Game) -> Game:
        now = game.the_initiative
        return game.with_round(initiative=replace(now, answered=now.answered + self.characters))

    def describe(self, names: Names) -> str:
        return f"{listed(names[character] for character in self.characters)} will let the others go first."


class InitiativeShown(PublicEvent, tag="initiative-shown"):
    """A card laid for the initiative is turned over and spent."""

    hand: HandId
    character: CharacterId
    card: Card

    def apply(self, game: Game) -> Game:
        return game.without_card(self.hand, self.card).with_discards(self.hand, 1, self.card)

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, f"races to act, with the {card_label(self.card)}.")


class InitiativeTied(PublicEvent, tag="initiative-tied"):
    """Some claimants showed the same rank, and must lay another card."""

    prompt: PromptId
    ranking: tuple[tuple[CharacterId, ...], ...]
    """The claimants from first to last, with those who are tied in one list."""

    def apply(self, game: Game) -> Game:
        initiative = Initiative(ranking=self.ranking, ties=game.the_initiative.ties + 1)
        return game.with_round(prompt=self.prompt, initiative=initiative)

    def describe(self, names: Names) -> str:
        first, *rest = (listed(names[character] for character in level) for level in self.ranking if len(level) > 1)
        return f"{first} are neck and neck{''.join(f'; so are {level}' for level in rest)}."


class InitiativeSettled(PublicEvent, tag="initiative-settled"):
    """The order is known. A lone claimant keeps the card, unseen."""

    retractable = True

    prompt: PromptId
    order: tuple[CharacterId, ...]
    """Who acts first, in turn. Everyone else follows in any order."""

    def apply(self, game: Game) -> Game:
        return game.with_cards_unsealed().with_round(prompt=self.prompt, initiative=None, order=self.order)

    def is_bookkeeping(self) -> bool:
        return not self.order

    def describe(self, names: Names) -> str:
        order = ", then ".join(names[character] for character in self.order)
        return f"First to act: {order}." if order else "Anyone may go first."


def skip_uncontested(turn: Turn[Game]) -> Events:
    """The initiative goes to nobody when all have yielded it, or when one hand runs all who can act."""
    game = turn.game
    if game.round and game.round.initiative:
        able, answered = rounds.yet_to_act(game), game.round.initiative.answered
        if len({character.seat for character in able}) < 2 or all(character.id in answered for character in able):
            yield InitiativeSettled(turn.fresh_id("p"), ())


class ClaimingInitiative(rounds.RoundStep):
    """Each character with an action claims the initiative or yields it. After a tie, only the tied are asked."""

    name, label = "initiative", "Claim the initiative, or let the others go first"
    pass_label, passed = "Let the others go first", InitiativeYielded
    pass_is_usual = True
    order_label = "Claiming the initiative: let the others go first"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if game.round and game.round.initiative:
            yield cls.for_those_up(game)

    def check_pass(self, at: Situation[Game], command: Pass) -> None:
        if at.game.the_initiative.ranking:
            raise MustAnswer("You are tied for the initiative, so you must lay another card.")
        super().check_pass(at, command)

    def default(self, at: Situation[Game]) -> Command | None:
        return self.lowest_claim(at) if at.game.the_initiative.ranking else None

    def only_answer(self, at: Situation[Game]) -> Command | None:
        return self.default(at) if len(self.own(at)) == 1 and picks.has_no_choice(at) else None

    def lowest_claim(self, at: Situation[Game]) -> Command:
        return ClaimInitiative(self.prompt, self.own(at)[0], *hands.free_cards(at)[:1])

    def follow(self, turn: Turn[Game]) -> Events:
        yield from self._settle(turn)
        # These were put off while cards were on the table.
        yield from corruption.lose_the_corrupted(turn)
        yield from hands.deal_in(turn)

    def _settle(self, turn: Turn[Game]) -> Events:
        initiative = turn.game.the_initiative
        if len(initiative.claimants) < 2:
            yield InitiativeSettled(turn.fresh_id("p"), initiative.claimants)
            return
        ranks: dict[str, int] = {}
        for claimant in initiative.claimants:
            hand = turn.game.characters[claimant].hand
            if card := next((laid.card for laid in turn.game.hands[hand].sealed if laid.character == claimant), None):
                yield InitiativeShown(hand, claimant, card)
            else:
                card = yield from hands.flip(turn, hand, claimant)
            ranks[claimant] = rank(turn.game, card) if card else 0
        ranking = [
            tuple(claimant for claimant in level if ranks.get(claimant, 0) == shown)
            for level in initiative.ranking or (initiative.claimants,)
            for shown in sorted({ranks.get(claimant, 0) for claimant in level}, reverse=True)
        ]
        if any(len(level) > 1 for level in ranking) and initiative.ties < MAX_TIES:
            yield InitiativeTied(turn.fresh_id("p"), tuple(ranking))
        else:
            by_lot = (turn.chance.take(level, len(level)) if len(level) > 1 else level for level in ranking)
            yield InitiativeSettled(turn.fresh_id("p"), tuple(claimant for level in by_lot for claimant in level))


class ClaimInitiative(Answer, tag="claim-initiative"):
    """Try to go first, or break a tie, with a card laid face down. Only rank counts."""

    answers = ("initiative",)

    character: CharacterId
    card: Card | None = None
    """Leave it out only with no card to lay: one is then turned up from the deck."""

    def check(self, at: Situation[Game]) -> None:
        rounds.require_up(at, self.character)
        if self.card:
            hands.require_held(at, self.card)
        elif at.game.hands[hand_of(at)].free:
            raise hands.WrongCardCount("Lay a card from your hand.")

    def decide(self, turn: Turn[Game]) -> Events:
        hand = hand_of(turn)
        yield InitiativeClaimed(self.character)
        if self.card:
            yield hands.CardSealed(hand, self.character, self.card).shown_to(audience_of(hand))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in ClaimingInitiative.answerable(at):
            cards, who = hands.free_cards(at), choice("Who", step.own(at), at.name)
            inputs = {"card": deliberate(choice("Card", cards, card_label))} if cards else {}
            character = who if who.options[1:] else secondary(who)
            yield step.lowest_claim(at).offer("Claim the initiative", character=character, **inputs)
