"""A fight's rounds, and the action cards that order them."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.hellfrost import legacy
from tablelog_domain.games.hellfrost.data.cards import ACTION_DECK, CARD_ODDS, WORTH, card_name
from tablelog_domain.games.hellfrost.model.characters import Character, Effect
from tablelog_domain.games.hellfrost.model.state import Fight, Game, Spare
from tablelog_domain.games.hellfrost.model.terms import JOKERS, ActionCard
from tablelog_domain.games.hellfrost.rules import effects, figures, guards
from tablelog_domain.games.hellfrost.rules.combat import wounds
from tablelog_domain.games.hellfrost.rules.gm import npcs
from tablelog_domain.games.hellfrost.rules.passing import Automatic
from tablelog_domain.games.hellfrost.rules.rolls.dice import RollerSeat
from tablelog_domain.kernel import common
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import require_in_scene
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import deliberate, subset
from tablelog_domain.kernel.odds import Sample
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import RoundOpen
from tablelog_domain.kernel.seats import EVERYONE, GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct, minus, put


def _sample(seat: str | None, card: ActionCard) -> Sample:
    return Sample(seat, CARD_ODDS, "Joker" if card in JOKERS else card[:-1])


class RoundStarted(PublicEvent, tag="round-started"):
    """A round of a fight begins. The first begins the fight."""

    number: int
    """The round's number in its fight, from 1."""
    deck: tuple[ActionCard, ...] | None = None
    """A new fight's cards, in no secret order. Null in later rounds, and in entries from before this was recorded."""

    def apply(self, game: Game) -> Game:
        fight = game.fight or Fight(deck=self.deck or legacy.DECK)
        return replace(game, fight=replace(fight, round=self.number, open=True))

    def describe(self, names: Names) -> str:
        return "A fight breaks out: round 1." if self.number == 1 else f"Round {self.number} begins."


class RoundEnded(PublicEvent, tag="round-ended"):
    """Everyone has had a turn or is on Hold. The cards are discarded."""

    bookkeeping = True

    def apply(self, game: Game) -> Game:
        return game.with_fight(open=False, cards={}, called=(), first_strikes=())

    def describe(self, names: Names) -> str:
        return "The round ends."


class FightEnded(PublicEvent, tag="fight-ended"):
    """The fight is over, and play goes on without turns."""

    def apply(self, game: Game) -> Game:
        return replace(game, fight=None)

    def describe(self, names: Names) -> str:
        return "The fight is over."


class DeckShuffled(AddressedEvent, tag="deck-shuffled"):
    """The discards go back into the deck. Everyone sees that after a Joker; only the GMs when the deck runs out."""

    bookkeeping = True

    held: tuple[ActionCard, ...]
    """The cards that stay on the table."""
    deck: tuple[ActionCard, ...] | None = None
    """The cards now in the deck, in no secret order. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        return game.with_fight(deck=self.deck or legacy.shuffled_deck(self.held))

    def describe(self, names: Names) -> str:
        return "The action deck is shuffled."


class CardDealt(PublicEvent, tag="card-dealt"):
    """A character gets the action card that it acts on this round."""

    character: CharacterId
    seat: RollerSeat
    card: ActionCard

    def apply(self, game: Game) -> Game:
        return game.with_cards_drawn(self.card).with_fight(cards=put(game.the_fight.cards, self.character, self.card))

    def samples(self) -> Iterable[Sample]:
        return (_sample(self.seat, self.card),)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is dealt {card_name(self.card)}{'!' if self.card in JOKERS else '.'}"


class CardShared(PublicEvent, tag="card-shared"):
    """The rest of a group of Extras act on the card that one of them was dealt, one after another."""

    characters: tuple[CharacterId, ...]
    card: ActionCard

    def apply(self, game: Game) -> Game:
        return game.with_fight(cards=game.the_fight.cards | dict.fromkeys(self.characters, self.card))

    def describe(self, names: Names) -> str:
        verb = "act" if self.characters[1:] else "acts"
        return f"{listed(names[each] for each in self.characters)} {verb} on {card_name(self.card)} too."


class AmbushSprung(PublicEvent, tag="ambush-sprung"):
    """A fight begins with some on Hold, and with no card in its first round for those who are taken by surprise."""

    ambushers: tuple[CharacterId, ...]
    """Those who start on Hold."""
    surprised: tuple[CharacterId, ...]
    """Those who have no turn this round."""

    def apply(self, game: Game) -> Game:
        return game.with_fight(holding=self.ambushers, called=self.surprised)

    def describe(self, names: Names) -> str:
        parts = (("Lying in wait, on Hold", self.ambushers), ("Taken by surprise, with no card", self.surprised))
        return " ".join(f"{label}: {listed(names[each] for each in who)}." for label, who in parts if who)


class CardsSetAside(AddressedEvent, tag="cards-set-aside"):
    """The worse cards of one who is Level Headed. Only the GMs see an enemy's, which would give away the Edge."""

    bookkeeping = True

    character: CharacterId
    seat: RollerSeat
    cards: tuple[ActionCard, ...]

    def apply(self, game: Game) -> Game:
        return game.with_cards_drawn(*self.cards)

    def samples(self) -> Iterable[Sample]:
        return [_sample(self.seat, card) for card in self.cards]

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is Level Headed, and sets aside {listed(map(card_name, self.cards))}."


class SpareDealt(PublicEvent, tag="spare-dealt"):
    """Hoenir's rune gives an extra action card, to keep or to give to a colleague."""

    spare: Spare
    seat: RollerSeat

    def apply(self, game: Game) -> Game:
        return game.with_cards_drawn(self.spare.card).with_fight(spares=(*game.the_fight.spares, self.spare))

    def samples(self) -> Iterable[Sample]:
        return (_sample(self.seat, self.spare.card),)

    def describe(self, names: Names) -> str:
        return f"{names[self.spare.character]} has foreseen this, and draws {card_name(self.spare.card)} besides."


def can_fight(character: Character) -> bool:
    return not (character.ship or character.is_down)


def _restock(game: Game, count: int) -> Events:
    """A crowd that holds nearly the whole deck is dealt from a second one."""
    fight = game.the_fight
    if len(fight.deck) < count:
        held = distinct((*fight.cards.values(), *(spare.card for spare in fight.spares)))
        held = held if len(ACTION_DECK) - len(held) >= count else ()
        yield DeckShuffled(held, minus(ACTION_DECK, *held)).shown_to(GMS)


def _undealt(game: Game) -> list[Character]:
    fight = game.the_fight
    dealt = {*fight.cards, *fight.holding, *fight.called}
    return [game.characters[key] for key in game.the_scene.cast if key not in dealt and can_fight(game.characters[key])]


def deal(turn: Turn[Game]) -> Events:
    """Deal a card to each character that has none, is not on Hold and has had no turn this round."""
    waiting = _undealt(turn.game)
    for each in waiting:
        cards = turn.game.the_fight.cards
        if each.id in cards:
            continue
        if each.group and (dealt := [key for key in cards if turn.game.characters[key].group == each.group]):
            rest = [other.id for other in waiting if other.group == each.group and other.id not in cards]
            yield CardShared(tuple(rest), cards[dealt[0]])
            continue
        count = 1 + figures.edge_level(turn.game, each.id, "level-headed")
        yield from _restock(turn.game, count)
        *worse, best = sorted(turn.chance.take(turn.game.the_fight.deck, count), key=WORTH.__getitem__)
        yield CardDealt(each.id, each.seat, best)
        if worse:
            yield CardsSetAside(each.id, each.seat, tuple(worse)).shown_to(turn.game.audience_for(each.id))


class Dealing(Automatic):
    """One who joins the fight, or gets up, in mid-round is dealt a card at once."""

    name = "dealing"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        return [cls()] if _undealt(game) else ()

    def follow(self, turn: Turn[Game]) -> Events:
        return deal(turn)


def _deal_spares(turn: Turn[Game]) -> Events:
    for each in turn.game.cast:
        for effect in each.effects:
            if effect.kind == "foresight":
                yield effects.EffectEnded(each.id, effect)
                if can_fight(each):
                    yield from _restock(turn.game, 1)
                    card = turn.chance.pick(turn.game.the_fight.deck)
                    yield SpareDealt(Spare(turn.fresh_id("p"), each.id, card), each.seat)


def end_round(turn: Turn[Game]) -> Events:
    number = turn.game.the_fight.round
    yield from effects.end_effects(turn, lambda _, effect: (effect.last_round or number + 1) <= number)
    yield RoundEnded()
    if any(joker not in turn.game.the_fight.deck for joker in JOKERS):
        yield DeckShuffled((), ACTION_DECK).shown_to(EVERYONE)


class StartRound(common.StartRound[Game], tag="start-round"):
    """Begin a fight, or its next round. Cards are dealt, and those who are bleeding out roll Vigor."""

    ambushers: common.Cast = ()
    """For a fight's first round: those who lie in wait, and so start on Hold."""
    surprised: common.Cast = ()
    """For a fight's first round: those who failed to Notice them, and so get no card. An ambusher never is."""

    def check(self, at: Situation[Game]) -> None:
        guards.require_scene(at.game)
        guards.require_no_contest(at.game)
        if guards.open_question(at.steps):
            raise RoundOpen("The round is not over.")
        if at.game.fight and (self.ambushers or self.surprised):
            raise RoundOpen("Only a fight's first round can be an ambush.")
        for each in self._with_groups(at.game, self.ambushers):
            guards.require_able(at.game, require_in_scene(at, each))
        for each in self._with_groups(at.game, self.surprised):
            require_in_scene(at, each)

    @staticmethod
    def _with_groups(game: Game, named: tuple[str, ...]) -> tuple[str, ...]:
        return npcs.with_groups(game, named, game.the_scene.cast) if named else ()

    def decide(self, turn: Turn[Game]) -> Events:
        fight = turn.game.fight
        if fight and fight.open:
            yield from end_round(turn)
        yield RoundStarted(fight.round + 1) if fight else RoundStarted(1, ACTION_DECK)
        if self.ambushers or self.surprised:
            ambushers = self._with_groups(turn.game, self.ambushers)
            yield AmbushSprung(ambushers, minus(self._with_groups(turn.game, self.surprised), *ambushers))
        yield from deal(turn)
        yield from _deal_spares(turn)
        for each in reversed(turn.game.cast):
            if "bleeding-out" in each.conditions and not each.is_gone:
                yield wounds.called_roll("bleeding", each.id, "vigor")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls().offer("Start the next round" if at.game.fight else "Start a fight").as_usual()
        if not at.game.fight and (able := [each.id for each in at.game.cast if not guards.why_unable(at.game, each)]):
            ambushers, surprised = (
                deliberate(subset("Lying in wait", able, at.name, 1, 128)),
                subset("Surprised", able, at.name, 0, 128),
            )
            yield cls((able[0],)).offer("Start a fight with an ambush", ambushers=ambushers, surprised=surprised)


def _outlasts_a_fight(effect: Effect) -> bool:
    return effect.kind == "grappled" or (effect.kind == "spell" and effect.last_round is None)


def end_fight(turn: Turn[Game]) -> Events:
    yield from effects.end_effects(turn, lambda _, effect: not _outlasts_a_fight(effect))
    yield FightEnded()


class EndFight(Command, tag="end-fight"):
    """End the fight, even in mid-round. Every effect ends with it, but a grapple or a spell for the scene."""

    senders = GM_ONLY

    def check(self, at: Situation[Game]) -> None:
        guards.require_fight(at.game)
        guards.require_no_contest(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from end_fight(turn)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        action = cls().offer("End the fight", guards.open_unless_waiting(at))
        yield action.with_warning("Turns stop, and the runes' powers end.")
