"""Turns: whose card is up, and how a turn begins and ends."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta

from tablelog_domain.games.hellfrost import legacy
from tablelog_domain.games.hellfrost.data.cards import WORTH
from tablelog_domain.games.hellfrost.model.characters import Character, Effect
from tablelog_domain.games.hellfrost.model.state import CombatTurn, Game
from tablelog_domain.games.hellfrost.model.terms import Until
from tablelog_domain.games.hellfrost.rules import effects, figures, guards, offering
from tablelog_domain.games.hellfrost.rules.bennies import styles
from tablelog_domain.games.hellfrost.rules.combat import rounds, wounds
from tablelog_domain.games.hellfrost.rules.passing import Automatic, Pass, Step
from tablelog_domain.kernel.commands import Actions, Answer, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import IntegerInput, secondary
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.seats import Runner
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, distinct

USUAL_ACTIONS = 1
MAX_ACTIONS = 4
Planned = Annotated[
    int, Meta(ge=1, le=MAX_ACTIONS, description="How many actions the turn holds. Each after the first gives all −2.")
]
PLAN_INPUT = secondary(IntegerInput("Actions (each extra one gives all −2)", 1, MAX_ACTIONS))


class TurnCameUp(PublicEvent, tag="turn-came-up"):
    """A character's card is the highest left. It may take its turn, or hold."""

    bookkeeping = True

    prompt: PromptId
    character: CharacterId
    actions: int | None = None
    """How many actions it has unless it plans more. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        current = CombatTurn(self.character, "up", self.actions or legacy.USUAL_ACTIONS, self.prompt)
        return game.with_fight(turns=(current,), called=(*game.the_fight.called, self.character))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is up."


class TurnDeclared(PublicEvent, tag="turn-declared"):
    """A character is about to begin its turn."""

    prompt: PromptId
    character: CharacterId
    actions: int
    """How many actions it plans. With 0 it does nothing, and the turn ends by itself."""
    watchers: tuple[CharacterId, ...]
    """The foes on Hold, who may interrupt first."""

    def is_bookkeeping(self) -> bool:
        return self.actions == 1

    def apply(self, game: Game) -> Game:
        return game.with_turn(stage="declared", prompt=self.prompt, actions=self.actions, watchers=self.watchers)

    def describe(self, names: Names) -> str:
        plan = {0: "lets the turn go by", 1: "makes ready"}.get(self.actions, f"plans {self.actions} actions")
        return f"{names[self.character]} {plan}."


class TurnBegan(PublicEvent, tag="turn-began"):
    """A character's turn begins."""

    prompt: PromptId
    character: CharacterId
    idle: bool = False
    """Whether the character has chosen to do nothing in it."""

    def is_bookkeeping(self) -> bool:
        return self.idle

    def apply(self, game: Game) -> Game:
        return game.with_turn(stage="acting", prompt=self.prompt, watchers=())

    def describe(self, names: Names) -> str:
        return f"It is {names[self.character]}'s turn."


class TurnEnded(PublicEvent, tag="turn-ended"):
    """A character's turn ends. One that it interrupted goes on."""

    bookkeeping = True

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_fight(turns=game.the_fight.turns[:-1])

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is done."


def _declared(turn: Turn[Game], actions: int) -> TurnDeclared:
    game = turn.game
    actor = game.characters[game.the_turn.character]
    foes = [each for each in game.the_fight.holding if actions and game.characters[each].side != actor.side]
    return TurnDeclared(turn.fresh_id("p"), actor.id, actions, tuple(foes))


def _is_due(game: Game, bearer: Character, effect: Effect, until: Until) -> bool:
    """Whether the effect waits for this moment of the turn in progress."""
    is_time = (effect.not_before or 0) <= game.the_fight.round
    return is_time and (bearer.id, effect.until) == (game.the_turn.character, until)


def begin_turn(turn: Turn[Game]) -> Events:
    actor = turn.game.characters[turn.game.the_turn.character]
    yield TurnBegan(turn.fresh_id("p"), actor.id, idle=not turn.game.the_turn.actions)
    yield from effects.end_effects(turn, lambda bearer, effect: _is_due(turn.game, bearer, effect, "next-turn"))
    if "shaken" in actor.conditions and not figures.acts_at_once(turn.game, actor):
        yield wounds.called_roll("recovery", actor.id, "spirit")


def end_turn(turn: Turn[Game]) -> Events:
    game, actor = turn.game, turn.game.the_turn.character
    yield from effects.end_effects(
        turn, lambda bearer, effect: effect.turn_of == actor or _is_due(game, bearer, effect, "next-turn-end")
    )
    yield TurnEnded(actor)


class ForcedTurn(Automatic):
    """A turn goes on by itself where there is no choice: for the fallen or a puppet, off Hold, or as planned."""

    name = "forced-turn"

    ends: bool = False
    """Whether the turn is over. If not, it is declared as it stands."""

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        current = game.the_turn
        actor = game.characters[current.character]
        puppet = guards.master_of(actor) is not None
        if actor.is_down and not figures.acts_at_once(game, actor):
            return [cls(ends=True)]
        if current.stage == "queued" or (current.stage == "up" and (puppet or current.planned)):
            return [cls()]
        nothing_left = not current.actions or (puppet and (current.spent or actor.has("shaken")))
        return [cls(ends=True)] if current.stage == "acting" and nothing_left else ()

    def follow(self, turn: Turn[Game]) -> Events:
        yield from end_turn(turn) if self.ends else [_declared(turn, turn.game.the_turn.actions)]


def waiting_their_turn(game: Game) -> list[str]:
    """Those whose card has yet to come up, the highest first."""
    fight = game.the_fight
    left = [each for each in fight.cards if each not in fight.called and each not in fight.holding]
    able = [each for each in left if not game.characters[each].is_down]
    return sorted(able, key=lambda each: -WORTH[fight.cards[each]])


class NextCard(Automatic):
    """With no turn in progress, the highest card left comes up. After the last, the round ends."""

    name = "next-card"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        return [cls()] if game.the_fight.open and not game.current_turn else ()

    def follow(self, turn: Turn[Game]) -> Events:
        game = turn.game
        if left := waiting_their_turn(game):
            yield TurnCameUp(turn.fresh_id("p"), left[0], USUAL_ACTIONS)
        # Those on Hold may still act, until the GM starts the next round.
        elif all(game.characters[each].is_down for each in game.the_fight.holding):
            yield from rounds.end_round(turn)


class Up(Step):
    """A character's card has come up. It takes its turn, or goes on Hold."""

    name = "up"
    label = "take the turn, or hold"
    pass_label = "do nothing this turn"
    pass_warning = "The turn is lost. Going on Hold would keep it."
    orders = ("never",)
    order_label = "Taking a turn at all"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        current = game.the_turn
        return [cls.of(game, current.prompt, current.character)]

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield _declared(turn, 0)


class TakeTurn(Answer, tag="take-turn"):
    """Begin the turn of the character who is up. Foes on Hold may interrupt; the Shaken first roll to recover."""

    answers = ("up",)

    actions: Planned = 1

    def decide(self, turn: Turn[Game]) -> Events:
        yield _declared(turn, self.actions)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for prompt, character in Up.asked(at):
            action = offering.offer_for(at, character, cls(prompt), "take the turn", actions=PLAN_INPUT)
            # At a brisk table a deed takes the turn, unless the character must first recover.
            yield action.as_usual(action.kind == "awaited" and (not at.is_brisk or character.has("shaken")))


class Acting(Step):
    """A character's turn has begun. It acts and moves until it passes."""

    name = "acting"
    label = "act, then end the turn"
    pass_label = "end the turn"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        current = game.the_turn
        return [cls.of(game, current.prompt, current.character)]

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        return end_turn(turn)


class Finishing(Acting):
    """A turn has no action left. Its character may yet move, or invoke a rune."""

    name = "finishing"
    phase = "acting"
    label = "finish the turn"
    pass_is_usual = True
    orders = ("never",)
    order_label = "Moving or invoking a rune after the turn's last action"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        current = game.the_turn
        actor = game.characters[current.character]
        if not guards.why_unable(game, actor):
            # An enemy's Edges are secret, so its second attack does not keep it from this step.
            two_fisted = actor.side == "heroes" and _might_attack_again(game, actor)
            if current.has_action or two_fisted or actor.under("free-trick"):
                return ()
        return [cls(current.prompt, ())] if current.ends else [cls.of(game, current.prompt, actor.id)]

    def follow(self, turn: Turn[Game]) -> Events:
        return end_turn(turn)

    def only_answer(self, at: Situation[Game]) -> Command | None:
        game, current, actor = at.game, at.game.the_turn, at.game.characters[self.characters[0]]
        marksman = current.shot and actor.side == "heroes" and figures.has_edge(game, actor.id, "marksman")
        could_move = actor.has("prone") or not (current.moved or current.still or marksman or actor.is_held)
        is_spent = not (could_move or _might_attack_again(game, actor) or styles.could_use_this_turn(game, actor))
        return Pass(self.prompt) if is_spent else None


def _might_attack_again(game: Game, actor: Character) -> bool:
    """As far as the players know."""
    second = len(game.the_turn.weapons) == 1 and not game.the_turn.spent
    return second and (actor.side == "enemies" or figures.has_edge(game, actor.id, "two-fisted"))


def next_to_move(game: Game) -> tuple[Runner, ...]:
    """The GM; and those on Hold, in a round that is open only for them."""
    holding = game.fight.holding if game.fight and game.fight.open else ()
    return distinct((None, *[game.characters[each].seat for each in holding]))
