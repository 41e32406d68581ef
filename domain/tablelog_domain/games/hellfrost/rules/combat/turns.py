"""Turns: whose card is up, and how a turn begins and ends."""

from typing import Annotated

from msgspec import Meta

from tablelog_domain.games.hellfrost.data.cards import WORTH
from tablelog_domain.games.hellfrost.data.runes import stone_name
from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.state import Game, Go
from tablelog_domain.games.hellfrost.model.terms import RuneId
from tablelog_domain.games.hellfrost.rules import effects, figures, guards, offering
from tablelog_domain.games.hellfrost.rules.combat import rounds, wounds
from tablelog_domain.kernel.commands import Actions, Answer
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import IntegerInput
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, distinct, minus

MAX_ACTIONS = 4
Planned = Annotated[
    int, Meta(ge=1, le=MAX_ACTIONS, description="How many actions the turn holds. Each after the first gives all −2.")
]
PLAN_INPUT = IntegerInput("Actions (each extra one gives all −2)", 1, MAX_ACTIONS)


class TurnCameUp(PublicEvent, tag="turn-came-up"):
    """A character's card is the highest left. It may take its turn, or hold."""

    bookkeeping = True

    prompt: PromptId
    character: CharacterId

    def apply(self, game: Game) -> Game:
        go = Go(self.character, "up", self.prompt)
        return game.with_fight(turns=(go,), called=(*game.the_fight.called, self.character))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is up."


class TurnDeclared(PublicEvent, tag="turn-declared"):
    """A character is about to begin its turn."""

    bookkeeping = True

    prompt: PromptId
    character: CharacterId
    actions: int
    """How many actions it plans. With 0 it does nothing, and the turn ends by itself."""
    watchers: tuple[CharacterId, ...]
    """The foes on Hold, who may interrupt first."""

    def apply(self, game: Game) -> Game:
        return game.with_go(stage="declared", prompt=self.prompt, actions=self.actions, watchers=self.watchers)

    def describe(self, names: Names) -> str:
        plan = {0: "lets the turn go by", 1: "makes ready"}.get(self.actions, f"plans {self.actions} actions")
        return f"{names[self.character]} {plan}."


class TurnBegan(PublicEvent, tag="turn-began"):
    """A character's turn begins."""

    prompt: PromptId
    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_go(stage="acting", prompt=self.prompt, watchers=())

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


class HoldEnded(PublicEvent, tag="hold-ended"):
    """A character comes off Hold."""

    character: CharacterId
    actions: int
    """How many actions it plans."""
    interrupts: CharacterId | None = None
    """Whose turn it cuts into. If null, it acts when the turn in progress is over."""
    rune: RuneId | None = None
    """Rigr, if that rune won it the moment."""
    simultaneous: bool = False
    """Whether the two tied. The other then acts as if untouched by this turn."""

    def apply(self, game: Game) -> Game:
        if self.simultaneous and self.interrupts:
            game = game.with_go(wounds_then=game.characters[self.interrupts].wounds)
        fight, go = game.the_fight, Go(self.character, "queued", actions=self.actions, foreseen=self.rune is not None)
        turns = (*fight.turns, go) if self.interrupts else (go, *fight.turns)
        called = distinct((*fight.called, self.character))
        return game.with_fight(turns=turns, holding=minus(fight.holding, self.character), called=called)

    def describe(self, names: Names) -> str:
        if self.interrupts is None:
            return f"{names[self.character]} comes off Hold, to act next."
        how = f" has seen it coming, by {stone_name(self.rune)}, and" if self.rune else ""
        when = "at the same instant as" if self.simultaneous else "before"
        return f"{names[self.character]}{how} acts {when} {names[self.interrupts]}."


def _declared(turn: Turn[Game], actions: int) -> TurnDeclared:
    game = turn.game
    actor = game.characters[game.the_go.character]
    foes = [each for each in game.the_fight.holding if actions and game.characters[each].side != actor.side]
    return TurnDeclared(turn.fresh_id("p"), actor.id, actions, tuple(foes))


def let_go_by(turn: Turn[Game]) -> Events:
    yield _declared(turn, 0)


def _begin(turn: Turn[Game], actor: Character) -> Events:
    yield TurnBegan(turn.fresh_id("p"), actor.id)
    yield from effects.end_effects(turn, lambda bearer, effect: bearer.id == actor.id and effect.until == "next-turn")
    if "shaken" in actor.conditions and not figures.acts_at_once(turn.game, actor):
        yield wounds.called_roll("recovery", actor.id, "spirit")


def end_turn(turn: Turn[Game]) -> Events:
    actor = turn.game.the_go.character
    yield from effects.end_effects(
        turn, lambda bearer, effect: effect.turn_of == actor or (bearer.id, effect.until) == (actor, "next-turn-end")
    )
    yield TurnEnded(actor)


def _advance_turn(turn: Turn[Game], go: Go) -> Events:
    game, actor = turn.game, turn.game.characters[go.character]
    puppet = guards.master_of(actor) is not None
    if actor.is_down and not figures.acts_at_once(game, actor):
        yield from end_turn(turn)
    elif go.stage == "queued" or (go.stage == "up" and puppet):
        yield _declared(turn, go.actions)
    elif go.stage == "declared" and not guards.watchers(game):
        yield from _begin(turn, actor)
    elif go.stage == "acting" and (not go.actions or (puppet and (go.spent or "shaken" in actor.conditions))):
        yield from end_turn(turn)


def waiting_their_turn(game: Game) -> list[str]:
    """Those whose card has yet to come up, the highest first."""
    fight = game.the_fight
    left = [each for each in fight.cards if each not in fight.called and each not in fight.holding]
    able = [each for each in left if not game.characters[each].is_down]
    return sorted(able, key=lambda each: -WORTH[fight.cards[each]])


def advance_fight(turn: Turn[Game]) -> Events:
    """One step, or nothing if play must wait."""
    game, fight = turn.game, turn.game.the_fight
    if not fight.open or fight.spares:
        return
    yield from rounds.deal(turn)
    holders = [game.characters[each] for each in fight.holding if not game.characters[each].is_down]
    if puppets := [each for each in holders if guards.master_of(each)]:
        yield HoldEnded(puppets[0].id, 1)
    elif game.go:
        yield from _advance_turn(turn, game.go)
    elif left := waiting_their_turn(turn.game):
        yield TurnCameUp(turn.fresh_id("p"), left[0])
    elif not holders:  # Those on Hold may still act, until the GM starts the next round.
        yield from rounds.end_round(turn)


class TakeTurn(Answer, tag="take-turn"):
    """Begin the turn of the character who is up. Foes on Hold may interrupt; the Shaken first roll to recover."""

    actions: Planned = 1

    def check(self, at: Situation[Game]) -> None:
        guards.answering(at, "up")

    def decide(self, turn: Turn[Game]) -> Events:
        yield _declared(turn, self.actions)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for prompt, character in guards.awaiting(at, "up"):
            yield offering.offer_for(at, character, cls(prompt), "take the turn", actions=PLAN_INPUT)
