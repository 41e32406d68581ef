"""Taking an action: declaring it, drawing for it and playing its card."""

from collections import defaultdict

from msgspec.structs import replace

from tablelog_domain.games.cthulu.model.state import Approach, Character, Contest, Game, Play
from tablelog_domain.games.cthulu.model.terms import ATTACKS, GM, Aim, HandId, Stat, Tag
from tablelog_domain.games.cthulu.rules import approaches, hands
from tablelog_domain.games.cthulu.rules import guards as phases
from tablelog_domain.games.cthulu.rules.approaches import AbilityNames, ClaimedDrive, ClaimedOccupation, Tags
from tablelog_domain.games.cthulu.rules.harm import ConditionGained, ConditionLost
from tablelog_domain.kernel.cards import Card, card_label
from tablelog_domain.kernel.commands import Actions, Answer
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, note_input
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import LacksPower, Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Note, PromptId, distinct

_VERBS: dict[Aim, str] = {
    "other": "turns to",
    "hurt": "attacks",
    "take-out": "tries to take out",
    "kill": "tries to kill",
}


class CardOwed(Refusal):
    """A card must first be discarded, to pay for the character's bulk."""


class ActionDeclared(PublicEvent, tag="action-declared"):
    """A character attempts something, and a contest for its narration opens."""

    prompt: PromptId
    intent: Note
    approach: Approach

    def apply(self, game: Game) -> Game:
        actor = game.characters[self.approach.character]
        game = game.with_round(acted=(*game.the_round.acted, actor.id), begun=True)
        return replace(game, contest=Contest(self.prompt, self.intent, (self.approach,), waiting=(actor.hand,)))

    def describe(self, names: Names) -> str:
        approach = self.approach
        deed = f"{_VERBS[approach.aim]} {names[approach.target]}" if approach.target else "makes a move"
        return f"{names[approach.character]} {deed}, {approaches.manner(approach)}{quoted(self.intent)}"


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
        return hands.taken_from(game, self.hand, self.card).with_contest(pile=pile)

    def describe(self, names: Names) -> str:
        who = names[self.character] if self.character else "The obstacle"
        return f"{who} plays the {card_label(self.card)}."


class LeadTaken(PublicEvent, tag="lead-taken"):
    """A card becomes the one to beat, and the others may oppose it."""

    bookkeeping = True

    prompt: PromptId
    play: Play
    hands: tuple[HandId, ...]
    """The hands that are asked whether they oppose. None are if the card cannot be beaten."""

    def apply(self, game: Game) -> Game:
        return game.with_contest(
            stage="reacting", prompt=self.prompt, leader=self.play, waiting=self.hands, bound={}, committed=()
        )

    def describe(self, names: Names) -> str:
        return f"The {card_label(self.play.card)} is the card to beat."


class ActionFailed(PublicEvent, tag="action-failed"):
    """The actor has no card to play, so the action fails and the GM narrates."""

    prompt: PromptId
    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_contest(stage="narrating", prompt=self.prompt, waiting=(GM,))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} has no card left, and fails."


def can_oppose(game: Game, character: Character) -> bool:
    """One who is taken out may only answer an attack on them."""
    return not character.has("dead") and (
        not character.has("taken-out") or bool(approaches.attacks_on(game, character.id))
    )


def play_card(turn: Turn[Game], play: Play) -> Events:
    yield CardPlayed(play.hand, play.character, play.card)
    if play.character:
        game = turn.game
        approach = game.the_contest.approach_of(play.character)
        yield from hands.draw(
            turn, play.hand, approaches.power_draws(game, game.characters[play.character], approach, "after")
        )


def take_lead(turn: Turn[Game], play: Play) -> Events:
    game, contest = turn.game, turn.game.the_contest
    able = [character.hand for character in game.cast if can_oppose(game, character)]
    if game.characters[contest.action.character].hand != GM:
        able.append(GM)  # The GM can always raise an obstacle.
    silent = (play.hand, *contest.passing, *game.the_round.passing)
    unbeatable = play.card[0] == ("K" if game.options.ace_low else "A")
    asked = () if unbeatable else distinct(hand for hand in able if hand not in silent)
    yield LeadTaken(turn.fresh_id("p"), play, asked)


def fail_without_cards(turn: Turn[Game]) -> Events:
    contest = turn.game.contest
    if contest and contest.stage == "playing" and not turn.game.hands[contest.waiting[0]].size:
        yield ActionFailed(turn.fresh_id("p"), contest.action.character)


def require_nothing_owed(at: Situation[Game]) -> None:
    if phases.hand_of(at) in at.game.the_contest.owing:
        raise CardOwed("First discard a card, for the character's bulk.")


class Act(Answer, tag="act"):
    """Attempt something: draw for the stat, the drive, the occupation and any powers. Then `play-card`."""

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

    def approach(self) -> Approach:
        tags, abilities = distinct(self.tags), distinct(self.abilities)
        return Approach(self.character, self.stat, self.drive, self.occupation, tags, abilities, self.aim, self.target)

    def check(self, at: Situation[Game]) -> None:
        phases.require_step(at, "acting")
        actor = phases.require_up(at, self.character)
        if self.toggle_invisibility and not (actor.has("invisible") or phases.has_trait(actor, "vanishes")):
            raise LacksPower(f"{actor.name} lacks the power Invisibility.")
        approaches.require_legal(at, self.approach(), actor.has("invisible") != self.toggle_invisibility)

    def decide(self, turn: Turn[Game]) -> Events:
        if self.toggle_invisibility:
            unseen = turn.game.characters[self.character].has("invisible")
            yield (ConditionLost if unseen else ConditionGained)(self.character, "invisible")
        yield ActionDeclared(turn.fresh_id("p"), self.intent, self.approach())
        yield from approaches.draw_for(turn, self.approach())

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if wait := phases.awaiting(at, "acting"):
            for actor in phases.up_now(at.game):
                if actor.hand == phases.hand_of(at):
                    yield from cls(wait.prompt, actor.id, approaches.best_stat(actor))._ways(at, actor)

    def _ways(self, at: Situation[Game], actor: Character) -> Actions:
        unseen, intent = actor.has("invisible"), note_input("What do you try?")
        peaceful = approaches.claims(at.game, actor, attacking=False)
        yield self.offer(f"{actor.name}: act", intent=intent, **peaceful)
        if unseen or phases.has_trait(actor, "vanishes"):
            label = f"{actor.name}: {'appear' if unseen else 'vanish'} and act"
            yield replace(self, toggle_invisibility=True).offer(label, intent=intent, **peaceful)

        # The tags on offer depend on the target, so targets with other immunities make another action.
        targets: dict[tuple[Tag, ...], list[str]] = defaultdict(list)
        for target in sorted(at.game.cast, key=lambda character: character.hand == actor.hand):
            if approaches.can_be_attacked(target, actor.id):
                targets[approaches.immunities(target)].append(target.id)
        for barred, group in targets.items():
            label = f"{actor.name}: {'appear and ' * unseen}attack{' the faceless' * bool(barred)}"
            yield replace(self, aim=ATTACKS[0], target=group[0], toggle_invisibility=unseen).offer(
                label,
                target=choice("Target", group, at.name),
                aim=choice("Aim", ATTACKS),
                intent=intent,
                **approaches.claims(at.game, actor, attacking=True, barred=barred),
            )


class PlayCard(Answer, tag="play-card"):
    """Play the card for your action. The other cards that you drew stay in your hand."""

    card: Card

    def check(self, at: Situation[Game]) -> None:
        phases.require_step(at, "playing")
        require_nothing_owed(at)
        hands.require_held(at, self.card)

    def decide(self, turn: Turn[Game]) -> Events:
        play = Play(phases.hand_of(turn), turn.game.the_contest.action.character, self.card)
        yield from play_card(turn, play)
        yield from take_lead(turn, play)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if wait := phases.awaiting(at, "playing"):
            cards = hands.weakest_first(at.game, at.game.hands[phases.hand_of(at)].cards)
            yield cls(wait.prompt, cards[-1]).offer("Play a card", card=choice("Card", cards, card_label))
