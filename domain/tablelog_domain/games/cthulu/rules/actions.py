"""Taking an action: declaring it, drawing for it and playing its card."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.cthulu import legacy
from tablelog_domain.games.cthulu.model.characters import Character
from tablelog_domain.games.cthulu.model.state import Approach, Contest, Game, Play
from tablelog_domain.games.cthulu.model.terms import ATTACKS, GM, Aim, HandId, Stat
from tablelog_domain.games.cthulu.rules import approaches, hands, picks, rounds
from tablelog_domain.games.cthulu.rules.approaches import AbilityNames, ClaimedDrive, ClaimedOccupation, Tags
from tablelog_domain.games.cthulu.rules.figures import beats_the_lead, has_trait
from tablelog_domain.games.cthulu.rules.guards import hand_of
from tablelog_domain.games.cthulu.rules.harm import ConditionGained, ConditionLost, worst_effect
from tablelog_domain.games.cthulu.rules.passing import Step, runners_of
from tablelog_domain.kernel.agreement import agreeing, told_of
from tablelog_domain.kernel.cards import Card, card_label
from tablelog_domain.kernel.commands import Actions, Answer, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, choice, deliberate
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import LacksPower, Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Note, PromptId, distinct


class CardOwed(Refusal):
    """A card must first be discarded, because the action claimed `big-hinders`."""


class ActionsPassed(rounds.CharactersPassed, tag="actions-passed"):
    """Characters give up their actions this round. They may still react."""

    def apply(self, game: Game) -> Game:
        return game.with_round(acted=game.the_round.acted + self.characters)

    def describe(self, names: Names) -> str:
        verb = "hold" if self.characters[1:] else agreeing(names, self.characters[0], "holds")
        return f"{listed(names[character] for character in self.characters)} {verb} back."


class ActionDeclared(PublicEvent, tag="action-declared"):
    """A character attempts something, and a contest for its narration opens."""

    prompt: PromptId
    intent: Note
    approach: Approach

    def apply(self, game: Game) -> Game:
        actor = game.characters[self.approach.character]
        return game.with_action(Contest(self.prompt, self.intent, (self.approach,), waiting=(actor.hand,)))

    def describe(self, names: Names) -> str:
        approach = self.approach
        move = agreeing(names, approach.character, "makes a move")
        deed = approaches.describe_aim(approach, names) if approach.target else move
        return f"{names[approach.character]} {deed}, {approaches.describe_claims(approach)}{quoted(self.intent)}"


def quoted(intent: str) -> str:
    return f": “{intent}”" if intent.strip() else "."


class CardPlayed(PublicEvent, tag="card-played"):
    """A card is put face up into the contest."""

    hand: HandId
    character: CharacterId | None
    """Who plays it, or null for the GM's obstacle."""
    card: Card

    def apply(self, game: Game) -> Game:
        pile = (*game.the_contest.pile, Play(self.hand, self.character, self.card))
        return game.without_card(self.hand, self.card).with_contest(pile=pile)

    def describe(self, names: Names) -> str:
        plays = f"plays the {card_label(self.card)}."
        return told_of(names, self.character, plays) if self.character else f"The obstacle {plays}"


class LeadTaken(PublicEvent, tag="lead-taken"):
    """A card becomes the one to beat, and the others may oppose it."""

    bookkeeping = True

    prompt: PromptId
    play: Play
    hands: tuple[HandId, ...]
    """The hands that are asked whether they oppose. None are if the card cannot be beaten."""

    def apply(self, game: Game) -> Game:
        return game.with_contest(
            stage="reacting", prompt=self.prompt, leader=self.play, waiting=self.hands, drew={}, committed=()
        )

    def describe(self, names: Names) -> str:
        return f"The {card_label(self.play.card)} is the card to beat."


class ActionFailed(PublicEvent, tag="action-failed"):
    """The actor has no card to play, so the action fails."""

    prompt: PromptId
    character: CharacterId
    narrator: HandId | None = None
    """The hand that narrates the failure. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        narrator = self.narrator or legacy.narrator_after_failure()
        return game.with_contest(stage="narrating", prompt=self.prompt, waiting=(narrator,))

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, f"has no card left, and {agreeing(names, self.character, 'fails')}.")


def can_oppose(game: Game, character: Character) -> bool:
    """One who is taken out may only answer an attack on them."""
    return "dead" not in character.conditions and (
        "taken-out" not in character.conditions or bool(approaches.attacks_on(game, character.id))
    )


def play_card(turn: Turn[Game], play: Play) -> Events:
    yield CardPlayed(play.hand, play.character, play.card)
    if play.character:
        character, approach = turn.game.characters[play.character], turn.game.the_contest.approach_of(play.character)
        yield from hands.draw(turn, play.hand, approaches.power_draws(turn.game, character, approach, "after"))


def _is_unbeatable(game: Game, card: Card) -> bool:
    return card[0] == ("K" if game.options.ace_low else "A")


def card_input(game: Game, cards: Iterable[Card], character: str | None) -> Input:
    """Each card, with what it would do for the character who plays it."""
    attack = game.the_contest.approach_of(character)

    def promise(card: Card) -> str | None:
        if game.the_contest.leader and not beats_the_lead(game, card):
            return "Too low"
        facts = ["unbeatable"] if _is_unbeatable(game, card) else []
        if attack and attack.target and attack.aim != "other":
            worst = worst_effect(attack.aim, attack.tags, game.characters[attack.target], card)
            facts.append(f"can {worst.replace('-', ' ')}")
        return ", ".join(facts).capitalize() or None

    return deliberate(choice("Card", cards, card_label, hint=promise))


def take_lead(turn: Turn[Game], play: Play) -> Events:
    game, contest = turn.game, turn.game.the_contest
    able = [character.hand for character in game.cast if can_oppose(game, character)]
    if game.characters[contest.action.character].hand != GM:
        able.append(GM)  # The GM can always raise an obstacle.
    not_asked = (play.hand, *contest.passing, *(game.round.passing if game.round else ()))
    asked = () if _is_unbeatable(game, play.card) else distinct(hand for hand in able if hand not in not_asked)
    yield LeadTaken(turn.fresh_id("p"), play, asked)


def _lead_with(turn: Turn[Game], card: Card) -> Events:
    play = Play(hand_of(turn), turn.game.the_contest.action.character, card)
    yield from play_card(turn, play)
    yield from take_lead(turn, play)


def require_nothing_owed(at: Situation[Game]) -> None:
    if hand_of(at) in at.game.the_contest.owing:
        raise CardOwed("First discard a card, for the character's bulk.")


class Acting(rounds.RoundStep):
    """The winners of the initiative act in turn, then the rest in any order. The round ends when nobody is left."""

    name, label = "acting", "Take an action, or pass"
    pass_label, passed = "Pass this round", ActionsPassed
    pass_warning = "It gives up the round's action. Reacting is still allowed."
    order_label = "Taking an action in a round: pass"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if game.round and not game.round.initiative and not game.contest:
            yield cls.for_those_up(game)

    def follow(self, turn: Turn[Game]) -> Events:
        return rounds.end_round(turn)


class Act(Answer, tag="act"):
    """Attempt something: draw for the stat, the drive, the occupation and any powers. Then `play-card`.

    With `card`, this command plays it too.
    """

    answers = ("acting",)

    character: CharacterId
    stat: Stat
    intent: Note = ""
    """What the character tries to do."""
    aim: Aim = "other"
    target: CharacterId | None = None
    """Whom it is aimed at. An attack needs one."""
    drive: ClaimedDrive = None
    occupation: ClaimedOccupation = False
    tags: Tags = ()
    abilities: AbilityNames = ()
    toggle_invisibility: bool = False
    """Whether the character first fades from sight, or back into it. Needs the power Invisibility."""
    card: picks.Pick = None

    def approach(self) -> Approach:
        tags, abilities = distinct(self.tags), distinct(self.abilities)
        return Approach(self.character, self.stat, self.drive, self.occupation, tags, abilities, self.aim, self.target)

    def check(self, at: Situation[Game]) -> None:
        actor = rounds.require_up(at, self.character)
        if self.toggle_invisibility and not (actor.has("invisible") or has_trait(actor, "vanishes")):
            raise LacksPower(told_of(at.names, actor.id, "lacks the power Invisibility."))
        approaches.require_legal(at, self.approach(), actor.has("invisible") != self.toggle_invisibility)
        picks.require_held(at, self.card)

    def decide(self, turn: Turn[Game]) -> Events:
        if self.toggle_invisibility:
            invisible = turn.game.characters[self.character].has("invisible")
            yield (ConditionLost if invisible else ConditionGained)(self.character, "invisible")
        yield ActionDeclared(turn.fresh_id("p"), self.intent, self.approach())
        yield from approaches.draw_for(turn, self.approach())
        if self.card:
            yield from picks.pay_for_bulk(turn, self.card)
            if card := picks.picked(turn, self.card):
                yield from _lead_with(turn, card)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Acting.answerable(at):
            for actor in map(at.game.characters.__getitem__, step.own(at)):
                yield from cls(step.prompt, actor.id, approaches.best_stat(actor)).variants(at, actor)

    def variants(self, at: Situation[Game], actor: Character) -> Actions:
        invisible = actor.has("invisible")
        peaceful = approaches.claim_inputs(at, actor, attacking=False)
        yield self.offer("act", **peaceful).under(actor.label).as_usual(at.game.in_free_play and not at.is_gm)
        if invisible or has_trait(actor, "vanishes"):
            label = f"{'appear' if invisible else 'vanish'} and act"
            yield replace(self, toggle_invisibility=True).offer(label, **peaceful).under(actor.label)

        for label, target, inputs in approaches.attacks(at, actor):
            attack = replace(self, aim=ATTACKS[0], target=target, toggle_invisibility=invisible)
            yield attack.offer("appear and " * invisible + label, **inputs).under(actor.label)


class Playing(Step):
    """The actor pays any card that is owed, and plays one. With none to play, the action fails."""

    name, label = "playing", "Play a card for the action"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if (contest := game.contest) and contest.stage == "playing":
            able = [hand for hand in contest.waiting if game.hands[hand].size]
            yield cls(contest.prompt, runners_of(able), characters=(contest.action.character,))

    def default(self, at: Situation[Game]) -> Command:
        if hands.discards_due(at):
            return hands.Discard.lowest(at, self.prompt)
        return PlayCard(self.prompt, picks.weakest(at))

    def only_answer(self, at: Situation[Game]) -> Command | None:
        return self.default(at) if picks.has_no_choice(at) else None

    def follow(self, turn: Turn[Game]) -> Events:
        yield ActionFailed(turn.fresh_id("p"), turn.game.the_contest.action.character, narrator=GM)


class PlayCard(Answer, tag="play-card"):
    """Play the card for your action. The other cards that you drew stay in your hand."""

    answers = ("playing",)

    card: Card

    def check(self, at: Situation[Game]) -> None:
        require_nothing_owed(at)
        hands.require_held(at, self.card)

    def decide(self, turn: Turn[Game]) -> Events:
        return _lead_with(turn, self.card)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Playing.answerable(at):
            cards = hands.free_cards(at)
            card = card_input(at.game, cards, at.game.the_contest.action.character)
            yield cls(step.prompt, cards[-1]).offer("Play a card", card=card)
