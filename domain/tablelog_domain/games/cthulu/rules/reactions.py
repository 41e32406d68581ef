"""Opposing an action: everyone answers the leading card at once, and the best answer takes the lead."""

from collections.abc import Generator, Iterable
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.cthulu.model.characters import Character
from tablelog_domain.games.cthulu.model.state import Approach, Game, Play
from tablelog_domain.games.cthulu.model.terms import (
    ATTACKS,
    GM,
    Aim,
    Difficulty,
    HandId,
    Stat,
    audience_of,
    holder_name,
)
from tablelog_domain.games.cthulu.rules import actions, approaches, hands, picks
from tablelog_domain.games.cthulu.rules.approaches import AbilityNames, ClaimedDrive, ClaimedOccupation, Tags
from tablelog_domain.games.cthulu.rules.figures import are_foes, beats_the_lead, strength
from tablelog_domain.games.cthulu.rules.guards import hand_of, require_alive
from tablelog_domain.games.cthulu.rules.initiative import MAX_TIES
from tablelog_domain.games.cthulu.rules.passing import SPANS, OppositionPassed, Pass, Span, Step, runners_of
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.cards import Card, card_label
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Answer, Command
from tablelog_domain.kernel.common.characters import require_in_scene, require_own
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, secondary
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import CannotAct, LacksPower, MustAnswer, Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Note, PromptId, distinct, minus, put

OBSTACLE_DRAWS: dict[Difficulty, int] = {"average": 2, "difficult": 4, "very-difficult": 6}
OBSTACLE = ""
"""Stands among the GM's characters for an obstacle, so that only an order for all of them waives it."""


class CardTooLow(Refusal):
    """The card's rank is not above the leading card's."""


class AlreadyDrew(Refusal):
    """A character draws once in an action, and a hand once against each card. An obstacle rules out enemies' draws."""


class NoObstacle(Refusal):
    """An obstacle can be raised once, and only against a player's action that no enemy has opposed."""


class ReactionDeclared(PublicEvent, tag="reaction-declared"):
    """A character steps in against the leading card. Having drawn, its hand must play a card."""

    intent: Note
    approach: Approach

    def apply(self, game: Game) -> Game:
        now, character = game.the_contest, game.characters[self.approach.character]
        drew = put(now.drew, character.hand, character.id)
        return game.with_contest(approaches=(*now.approaches, self.approach), drew=drew)

    def describe(self, names: Names) -> str:
        approach = self.approach
        deed = f"steps in and {approaches.describe_aim(approach, names)}" if approach.target else "reacts"
        claims = approaches.describe_claims(approach)
        return told_of(names, approach.character, f"{deed}, {claims}{actions.quoted(self.intent)}")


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
        return f"{holder_name(names, self.hand)} lays a card face down."


class NarrationWon(PublicEvent, tag="narration-won"):
    """Nobody beats the leading card, so its hand narrates."""

    bookkeeping = True

    prompt: PromptId
    play: Play

    def apply(self, game: Game) -> Game:
        return game.with_contest(
            stage="narrating", prompt=self.prompt, waiting=(self.play.hand,), drew={}, committed=()
        )

    def describe(self, names: Names) -> str:
        return f"{holder_name(names, self.play.hand)} wins the narration with the {card_label(self.play.card)}."


def _spans(game: Game) -> tuple[Span, ...]:
    return tuple(SPANS) if game.round else minus(SPANS, "round")


class Reacting(Step):
    """The other hands oppose the leading card or pass. It is asked again each time a card takes the lead."""

    name, label, pass_label = "reacting", "Oppose the leading card, or pass", "Pass"
    orders, order_label = ("never", "if-failing"), "Opposing a card: pass"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if (contest := game.contest) and contest.stage == "reacting":
            awaits = runners_of(contest.waiting)
            able = [c.id for c in game.cast if c.seat in awaits and (not c.conditions or actions.can_oppose(game, c))]
            yield cls(contest.prompt, awaits, characters=tuple(able))

    def check_pass(self, at: Situation[Game], command: Pass) -> None:
        if hand_of(at) in at.game.the_contest.drew and at.game.hands[hand_of(at)].size:
            raise MustAnswer("You drew cards to react, so you must play one.")

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield OppositionPassed(hand_of(turn), command.on if command.on in _spans(turn.game) else "action")

    def offer_pass(self, at: Situation[Game], command: Pass) -> Actions:
        on = secondary(choice("On", _spans(at.game), lambda on: SPANS[on].capitalize()))
        has_stake = any(self.would_fail(at.game, character.id) for character in _opposers(at))
        yield command.offer(self.pass_label, on=on).as_usual(not has_stake)

    def default(self, at: Situation[Game]) -> Command | None:
        if at.allows(Pass(self.prompt)):
            return None
        if hands.discards_due(at):
            return hands.Discard.lowest(at, self.prompt)
        return Oppose(self.prompt, picks.weakest(at))

    def only_answer(self, at: Situation[Game]) -> Command | None:
        if not picks.has_no_choice(at):
            return None
        if hand_of(at) in at.game.the_contest.drew:
            return self.default(at) or Pass(self.prompt)
        return None if at.game.hands[hand_of(at)].size or at.actions((React, RaiseObstacle)) else Pass(self.prompt)

    def answered_for(self, at: Situation[Game]) -> tuple[str, ...]:
        now, own = at.game.the_contest, tuple([character.id for character in _opposers(at)])
        may_be_hard = at.is_gm and (now.obstacle or (now.action.target not in own and not _enemy_took_part(at.game)))
        return (*own, OBSTACLE) if may_be_hard else own

    def would_fail(self, game: Game, character: str | None) -> bool:
        """Only those who do not lead are asked, so anyone with a stake in the action is losing it."""
        now = game.the_contest
        return not character or character in (*now.participants, *(approach.target for approach in now.approaches))

    def follow(self, turn: Turn[Game]) -> Events:
        committed, held = turn.game.the_contest.committed, turn.game.hands
        plays = [Play(hand, laid.character, laid.card) for hand in committed for laid in held[hand].sealed]
        for play in plays:
            yield from actions.play_card(turn, play)
        if contenders := [play for play in plays if beats_the_lead(turn.game, play.card)]:
            best = yield from _best_of(turn, contenders)
            yield from actions.take_lead(turn, best)
        else:
            yield NarrationWon(turn.fresh_id("p"), turn.game.the_leader)


def _best_of(turn: Turn[Game], contenders: list[Play]) -> Generator[PublicEvent, None, Play]:
    """By rank, then suit, then cards turned up from the decks, and at last by lot."""
    tied = _strongest(turn.game, {play: play.card for play in contenders})
    for _ in range(MAX_TIES):
        if len(tied) > 1:
            flipped = {}
            for play in tied:
                flipped[play] = yield from hands.flip(turn, play.hand, play.character)
            tied = _strongest(turn.game, flipped)
    by_hand = {play.hand: play for play in tied}
    return by_hand[turn.chance.pick(by_hand)] if len(tied) > 1 else tied[0]


def _strongest(game: Game, cards: dict[Play, Card | None]) -> list[Play]:
    strengths = {play: strength(game, card) if card else (0, 0) for play, card in cards.items()}
    return [play for play in strengths if strengths[play] == max(strengths.values())]


def _opposers(at: Situation[Game]) -> list[Character]:
    """This seat's characters that may oppose, those under attack first."""
    able = [c for c in at.game.cast if c.hand == hand_of(at) and actions.can_oppose(at.game, c)]
    return sorted(able, key=lambda character: not approaches.attacks_on(at.game, character.id))


def _enemy_took_part(game: Game) -> bool:
    return any(game.characters[character].hand == GM for character in game.the_contest.participants)


def _require_above_the_lead(game: Game, card: Card) -> None:
    if not beats_the_lead(game, card):
        raise CardTooLow(f"The {card_label(card)} does not beat the {card_label(game.the_leader.card)}.")


def _commit(hand: str, character: str | None, card: Card) -> Events:
    yield OppositionCommitted(hand)
    yield hands.CardSealed(hand, character, card).shown_to(audience_of(hand))


def _require_opposer(at: Situation[Game], character: str) -> Character:
    found = require_own(at, character)
    require_in_scene(at, found.id)
    require_alive(found)
    if not actions.can_oppose(at.game, found):
        raise CannotAct(told_of(at.names, found.id, "is taken out, and can only answer an attack on them."))
    return found


def _opponent(game: Game, character: str) -> str:
    """Whom a reaction is against if it names nobody."""
    now = game.the_contest
    involved = (now.action.character, game.the_leader.character, now.action.target, *now.participants)
    return next((each for each in involved if each and are_foes(game, each, character)), now.action.character)


class React(Answer, tag="react"):
    """Step in against the leading card and draw, as for an action. You must then `oppose`, even with a losing card.

    A stat next to the leading card's on the Elder Sign draws one more. It does not use up the character's action.
    With `card`, this command opposes too.
    """

    answers = ("reacting",)

    character: CharacterId
    stat: Stat | None = None
    """Needed, except by one who is taken out and draws for armour alone."""
    intent: Note = ""
    """What the character tries to do."""
    aim: Aim = "other"
    drive: ClaimedDrive = None
    occupation: ClaimedOccupation = False
    tags: Tags = ()
    abilities: AbilityNames = ()
    target: CharacterId | None = None
    """Whom it is aimed at. Left out of an attack, the first foe among these: the actor, the one whose card leads, the
    action's target, and the others who took part. With no foe, the actor."""
    card: picks.Pick = None

    def approach(self, game: Game) -> Approach:
        target = self.target or (None if self.aim == "other" else _opponent(game, self.character))
        tags, abilities = distinct(self.tags), distinct(self.abilities)
        return Approach(self.character, self.stat, self.drive, self.occupation, tags, abilities, self.aim, target)

    def check(self, at: Situation[Game]) -> None:
        character, approach = _require_opposer(at, self.character), self.approach(at.game)
        if at.game.the_contest.approach_of(character.id):
            raise AlreadyDrew(told_of(at.names, character.id, "has drawn for this action. Oppose from your hand."))
        if character.hand in at.game.the_contest.drew:
            raise AlreadyDrew("You have drawn against this card. Now play one.")
        if character.hand == GM and at.game.the_contest.obstacle:
            raise AlreadyDrew("You have drawn for the obstacle, so an enemy can only oppose from your hand.")
        if not character.has("taken-out") and self.stat is None:
            raise CannotAct(f"Choose the stat that {told_of(at.names, character.id, 'reacts')} with.")
        if character.has("taken-out") and approach != Approach(character.id, None):
            raise CannotAct(told_of(at.names, character.id, "is taken out, with only armour and the cards in hand."))
        if character.has("taken-out") and not approaches.cards_earned(at.game, approach):
            raise LacksPower(
                told_of(at.names, character.id, "has no armour that draws against this. Oppose from your hand.")
            )
        approaches.require_legal(at, approach, character.has("invisible"))
        if approach.target is None:
            approaches.require_not_immune(at.game.characters[_opponent(at.game, character.id)], approach)
        picks.require_held(at, self.card)

    def decide(self, turn: Turn[Game]) -> Events:
        yield ReactionDeclared(self.intent, self.approach(turn.game))
        yield from approaches.draw_for(turn, self.approach(turn.game))
        if self.card:
            yield from picks.pay_for_bulk(turn, self.card)
            if card := picks.picked(turn, self.card):
                yield from _commit(hand_of(turn), self.character, card)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Reacting.answerable(at):
            for character in _opposers(at):
                if character.has("taken-out"):
                    yield (
                        cls(step.prompt, character.id)
                        .offer("rely on armour", **picks.inputs(at))
                        .under(character.label)
                    )
                elif at.allows(react := cls(step.prompt, character.id, approaches.best_stat(character))):
                    claims = approaches.claim_inputs(at, character, attacking=False)
                    yield react.offer("react", **claims).under(character.label)
                    for label, target, inputs in approaches.attacks(at, character, _opponent(at.game, character.id)):
                        attack = replace(react, aim=ATTACKS[0], target=target)
                        yield attack.offer(f"react and {label}", **inputs).under(character.label)


class RaiseObstacle(Answer, tag="raise-obstacle"):
    """Rule that a player's action is hard in itself: draw 2, 4 or 6 cards. Then `oppose`, or `pass` and keep them.

    With `card`, this command opposes too, or passes if no card beats the lead.
    """

    senders = GM_ONLY
    answers = ("reacting",)

    difficulty: Difficulty
    card: picks.Pick = None

    def check(self, at: Situation[Game]) -> None:
        if at.game.the_contest.obstacle or _enemy_took_part(at.game):
            raise NoObstacle
        if picks.is_card(self.card):
            hands.require_held(at, self.card)
            _require_above_the_lead(at.game, self.card)

    def decide(self, turn: Turn[Game]) -> Events:
        yield ObstacleRaised(self.difficulty)
        yield from hands.draw(turn, GM, OBSTACLE_DRAWS[self.difficulty])
        if self.card:
            card = picks.picked(turn, self.card)
            if card and beats_the_lead(turn.game, card):
                yield from _commit(GM, None, card)
            else:
                yield OppositionPassed(GM, "card")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Reacting.answerable(at):
            card = picks.inputs(at, (card for card in hands.free_cards(at) if beats_the_lead(at.game, card)))
            difficulty = choice("How hard", OBSTACLE_DRAWS, hint=lambda how: f"Draw {OBSTACLE_DRAWS[how]} cards")
            yield cls(step.prompt, "average").offer("Raise an obstacle", difficulty=difficulty, **card)


class Oppose(Answer, tag="oppose"):
    """Lay a card of higher rank face down. When all have answered, the best takes the lead."""

    answers = ("reacting",)

    card: Card
    character: CharacterId | None = None
    """Who opposes. Left out: the one who drew, else the GM's obstacle, else one of yours, the attacked first."""

    def _opposer(self, at: Situation[Game]) -> str | None:
        now, hand = at.game.the_contest, hand_of(at)
        if hand in now.drew:
            if self.character not in (None, now.drew[hand]):
                raise AlreadyDrew(f"{at.name(now.drew[hand])} drew, and must play the card.")
            return now.drew[hand]
        if self.character:
            return _require_opposer(at, self.character).id
        if at.is_gm and now.obstacle:
            return None
        if able := _opposers(at):
            return able[0].id
        raise CannotAct("No enemy can oppose. Raise an obstacle first.")

    def check(self, at: Situation[Game]) -> None:
        actions.require_nothing_owed(at)
        self._opposer(at)
        hands.require_held(at, self.card)
        if hand_of(at) not in at.game.the_contest.drew:
            _require_above_the_lead(at.game, self.card)

    def decide(self, turn: Turn[Game]) -> Events:
        return _commit(hand_of(turn), self._opposer(turn), self.card)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Reacting.answerable(at):
            now, held = at.game.the_contest, hands.free_cards(at)
            higher = [card for card in held if beats_the_lead(at.game, card)]
            who: list[str | None] = [None] if at.is_gm and now.obstacle else []
            if hand_of(at) in now.drew and held:
                card = actions.card_input(at.game, held, now.drew[hand_of(at)])
                yield cls(step.prompt, (higher or held)[0]).offer("Play a card for the reaction", card=card)
            elif higher and (who := who + [character.id for character in _opposers(at)]):
                opposer = choice("Who", who, lambda character: at.name(character) if character else "The obstacle")
                yield cls(step.prompt, higher[0], who[0]).offer(
                    "Oppose with a higher card",
                    card=actions.card_input(at.game, higher, None if who[1:] else who[0]),
                    character=opposer if who[1:] else secondary(opposer),
                )
