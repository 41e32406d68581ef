"""The chain of oppositions: everyone answers the leading card at once, and the best answer takes the lead."""

from itertools import count

from msgspec.structs import replace

from tablelog_domain.games.cthulu.model.state import Approach, Character, Game, Play
from tablelog_domain.games.cthulu.model.terms import ATTACKS, GM, Aim, Difficulty, HandId, Stat
from tablelog_domain.games.cthulu.rules import actions as contest
from tablelog_domain.games.cthulu.rules import approaches, hands
from tablelog_domain.games.cthulu.rules import guards as phases
from tablelog_domain.games.cthulu.rules.approaches import AbilityNames, ClaimedDrive, ClaimedOccupation, Tags
from tablelog_domain.games.cthulu.rules.initiative import MAX_TIES
from tablelog_domain.kernel.cards import Card, card_label
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Answer
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, note_input
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import CannotAct, LacksPower, Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Note, PromptId, distinct, minus, put

OBSTACLE_DRAWS: dict[Difficulty, int] = {"average": 2, "difficult": 4, "very-difficult": 6}


class CardTooLow(Refusal):
    """The card's rank is not above the leading card's."""


class AlreadyDrew(Refusal):
    """A character draws once in an action, and a hand draws once against each leading card."""


class NoObstacle(Refusal):
    """An obstacle is for a player's action that no enemy has opposed, once."""


class ReactionDeclared(PublicEvent, tag="reaction-declared"):
    """A character steps in against the leading card. Having drawn, its hand must play a card."""

    intent: Note
    approach: Approach

    def apply(self, game: Game) -> Game:
        now, character = game.the_contest, game.characters[self.approach.character]
        bound = put(now.bound, character.hand, character.id)
        return game.with_contest(approaches=(*now.approaches, self.approach), bound=bound)

    def describe(self, names: Names) -> str:
        approach = self.approach
        deed = f"strikes back at {names[approach.target]}" if approach.target else "reacts"
        return f"{names[approach.character]} {deed}, {approaches.manner(approach)}{contest.quoted(self.intent)}"


class ObstacleRaised(PublicEvent, tag="obstacle-raised"):
    """The GM rules that the action is hard or dangerous in itself, and draws for it."""

    difficulty: Difficulty

    def apply(self, game: Game) -> Game:
        return game.with_contest(obstacle=self.difficulty)

    def describe(self, names: Names) -> str:
        return f"It will not be so easy: the task is {self.difficulty.replace('-', ' ').replace('average', 'risky')}."


class OppositionCommitted(PublicEvent, tag="opposition-committed"):
    """A hand lays a card face down against the leading one."""

    retractable = True
    bookkeeping = True

    hand: HandId

    def apply(self, game: Game) -> Game:
        now = game.the_contest
        return game.with_contest(waiting=minus(now.waiting, self.hand), committed=(*now.committed, self.hand))

    def describe(self, names: Names) -> str:
        return f"{hands.holder(names, self.hand)} lays a card face down."


class NarrationWon(PublicEvent, tag="narration-won"):
    """Nobody beats the leading card, so its hand narrates."""

    bookkeeping = True

    prompt: PromptId
    play: Play

    def apply(self, game: Game) -> Game:
        return game.with_contest(
            stage="narrating", prompt=self.prompt, waiting=(self.play.hand,), bound={}, committed=()
        )

    def describe(self, names: Names) -> str:
        return f"{hands.holder(names, self.play.hand)} wins the narration with the {card_label(self.play.card)}."


def leading(game: Game) -> Play:
    leader = game.the_contest.leader
    assert leader is not None
    return leader


def beats_the_lead(game: Game, card: Card) -> bool:
    return hands.rank(game, card) > hands.rank(game, leading(game).card)


def settle_reactions(turn: Turn[Game]) -> Events:
    while (now := turn.game.contest) and now.stage == "reacting" and not now.waiting:
        plays = [
            Play(hand, laid.character, laid.card) for hand in now.committed for laid in turn.game.hands[hand].sealed
        ]
        for play in plays:
            yield from contest.play_card(turn, play)
        contenders = [play for play in plays if beats_the_lead(turn.game, play.card)]
        if contenders:
            yield from _narrow_to_the_best(turn, contenders)
            yield from contest.take_lead(turn, contenders[0])
        else:
            yield NarrationWon(turn.fresh_id("p"), leading(turn.game))


def _narrow_to_the_best(turn: Turn[Game], contenders: list[Play]) -> Events:
    """Leave one contender: by rank, then suit, then cards turned up from the decks."""
    strengths = {play.hand: hands.strength(turn.game, play.card) for play in contenders}
    for flips in count():
        contenders[:] = [play for play in contenders if strengths[play.hand] == max(strengths.values())]
        if len(contenders) == 1:
            return
        if flips == MAX_TIES:
            break
        strengths = {}
        for play in contenders:
            flipped: list[Card] = []
            yield from hands.flip(turn, play.hand, flipped)
            strengths[play.hand] = hands.strength(turn.game, flipped[0]) if flipped else (0, 0)
    lucky = turn.chance.pick(play.hand for play in contenders)
    contenders[:] = [play for play in contenders if play.hand == lucky]


def _opposers(at: Situation[Game]) -> list[Character]:
    """This seat's characters that may oppose, those under attack first."""
    able = [c for c in at.game.cast if c.hand == phases.hand_of(at) and contest.can_oppose(at.game, c)]
    return sorted(able, key=lambda character: not approaches.attacks_on(at.game, character.id))


def _require_opposer(at: Situation[Game], character: str) -> Character:
    found = phases.own(at, character)
    phases.require_in_scene(at.game, found)
    phases.require_alive(found)
    if not contest.can_oppose(at.game, found):
        raise CannotAct(f"{found.name} is taken out, and can only answer an attack on them.")
    return found


class React(Answer, tag="react"):
    """Step in against the leading card and draw, as for an action. You must then `oppose`, even with a losing card.

    A stat next to the leading card's on the Elder Sign draws one more. It does not use up the character's action.
    """

    character: CharacterId
    stat: Stat | None = None
    """Needed, except by one who is taken out and draws for armour alone."""
    intent: Note = ""
    """What the character tries to do."""
    aim: Aim = "other"
    """Any aim but `other` strikes back at the actor."""
    drive: ClaimedDrive = None
    occupation: ClaimedOccupation = False
    tags: Tags = ()
    abilities: AbilityNames = ()

    def approach(self, game: Game) -> Approach:
        target = None if self.aim == "other" else game.the_contest.action.character
        tags, abilities = distinct(self.tags), distinct(self.abilities)
        return Approach(self.character, self.stat, self.drive, self.occupation, tags, abilities, self.aim, target)

    def check(self, at: Situation[Game]) -> None:
        phases.require_step(at, "reacting")
        character, approach = _require_opposer(at, self.character), self.approach(at.game)
        if at.game.the_contest.approach_of(character.id):
            raise AlreadyDrew(f"{character.name} has drawn for this action. Oppose from your hand.")
        if character.hand in at.game.the_contest.bound:
            raise AlreadyDrew("You have drawn against this card. Now play one.")
        if not character.has("taken-out") and self.stat is None:
            raise CannotAct(f"Choose the stat that {character.name} reacts with.")
        if character.has("taken-out") and approach != Approach(character.id, None):
            raise CannotAct(f"{character.name} is taken out, and has only armour and the cards in hand.")
        if character.has("taken-out") and not approaches.cards_earned(at.game, approach):
            raise LacksPower(f"{character.name} has no armour that draws against this. Oppose from your hand.")
        approaches.require_legal(at, approach, character.has("invisible"))

    def decide(self, turn: Turn[Game]) -> Events:
        yield ReactionDeclared(self.intent, self.approach(turn.game))
        yield from approaches.draw_for(turn, self.approach(turn.game))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if not (wait := phases.awaiting(at, "reacting")):
            return
        intent = note_input("What do you try?")
        barred = approaches.immunities(at.game.characters[at.game.the_contest.action.character])
        for character in _opposers(at):
            if character.has("taken-out"):
                yield cls(wait.prompt, character.id).offer(f"{character.name}: rely on armour")
                continue
            react = cls(wait.prompt, character.id, approaches.best_stat(character))
            if at.allows(react):
                yield react.offer(
                    f"{character.name}: react", intent=intent, **approaches.claims(at.game, character, False)
                )
                yield replace(react, aim=ATTACKS[0]).offer(
                    f"{character.name}: strike back",
                    aim=choice("Aim", ATTACKS),
                    intent=intent,
                    **approaches.claims(at.game, character, True, barred),
                )


class RaiseObstacle(Answer, tag="raise-obstacle"):
    """Rule that a player's action is hard in itself: draw 2, 4 or 6 cards. Then `oppose`, or `pass` and keep them."""

    senders = GM_ONLY

    difficulty: Difficulty

    def check(self, at: Situation[Game]) -> None:
        phases.require_step(at, "reacting")
        now = at.game.the_contest
        involved = [at.game.characters[approach.character].hand for approach in now.approaches]
        if now.obstacle or GM in involved or any(play.hand == GM for play in now.pile):
            raise NoObstacle

    def decide(self, turn: Turn[Game]) -> Events:
        yield ObstacleRaised(self.difficulty)
        yield from hands.draw(turn, GM, OBSTACLE_DRAWS[self.difficulty])

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if wait := phases.awaiting(at, "reacting"):
            yield cls(wait.prompt, "average").offer("Raise an obstacle", difficulty=choice("How hard", OBSTACLE_DRAWS))


class Oppose(Answer, tag="oppose"):
    """Lay a card of higher rank face down. When all have answered, the best takes the lead."""

    card: Card
    character: CharacterId | None = None
    """Who opposes. Left out: the one who drew, else the GM's obstacle, else yours that is attacked, or any."""

    def _opposer(self, at: Situation[Game]) -> str | None:
        now, hand = at.game.the_contest, phases.hand_of(at)
        if hand in now.bound:
            if self.character not in (None, now.bound[hand]):
                raise AlreadyDrew(f"{at.name(now.bound[hand])} drew, and must play the card.")
            return now.bound[hand]
        if self.character:
            return _require_opposer(at, self.character).id
        if at.is_gm and now.obstacle:
            return None
        if able := _opposers(at):
            return able[0].id
        raise CannotAct("No enemy can oppose. Raise an obstacle first.")

    def check(self, at: Situation[Game]) -> None:
        phases.require_step(at, "reacting")
        contest.require_nothing_owed(at)
        self._opposer(at)
        hands.require_held(at, self.card)
        if phases.hand_of(at) not in at.game.the_contest.bound and not beats_the_lead(at.game, self.card):
            raise CardTooLow(f"The {card_label(self.card)} does not beat the {card_label(leading(at.game).card)}.")

    def decide(self, turn: Turn[Game]) -> Events:
        hand, opposer = phases.hand_of(turn), self._opposer(turn)
        yield OppositionCommitted(hand)
        yield hands.CardSealed(hand, opposer, self.card).shown_to(hands.eyes_on(hand))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if not (wait := phases.awaiting(at, "reacting")):
            return
        hand, now = phases.hand_of(at), at.game.the_contest
        held = hands.weakest_first(at.game, at.game.hands[hand].cards)
        higher = [card for card in held if beats_the_lead(at.game, card)]
        if hand in now.bound and held:
            command = cls(wait.prompt, (higher or held)[0])
            yield command.offer("Play a card for the reaction", card=choice("Card", held, card_label))
        elif higher:
            who: list[str | None] = [None] if at.is_gm and now.obstacle else []
            who += [character.id for character in _opposers(at)]
            if who:
                yield cls(wait.prompt, higher[0], who[0]).offer(
                    "Oppose with a higher card",
                    card=choice("Card", higher, card_label),
                    character=choice("Who", who, lambda character: at.name(character) if character else "The obstacle"),
                )
