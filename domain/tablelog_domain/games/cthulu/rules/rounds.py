"""Rounds: everyone in the scene acts or passes, once."""

from typing import ClassVar, Self

from msgspec.structs import replace

from tablelog_domain.games.cthulu import legacy
from tablelog_domain.games.cthulu.model.characters import Character
from tablelog_domain.games.cthulu.model.state import Game, Round
from tablelog_domain.games.cthulu.rules import hands
from tablelog_domain.games.cthulu.rules.guards import hand_of, require_no_discards
from tablelog_domain.games.cthulu.rules.passing import OppositionPassed, Pass, Step
from tablelog_domain.kernel import common
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import Actions, Command
from tablelog_domain.kernel.common.characters import require_in_scene, require_own
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, secondary
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import CannotAct, NoScene, RoundOpen
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, distinct

CANNOT_ACT = frozenset(("stunned", "taken-out", "dead"))


class RoundStarted(PublicEvent, tag="round-started"):
    """A round begins, with the question of who goes first."""

    number: int
    """The round's number in its scene, from 1."""
    prompt: PromptId

    def apply(self, game: Game) -> Game:
        assert game.scene is not None
        return replace(game, scene=replace(game.scene, rounds=self.number, free_play=False), round=Round(self.prompt))

    def describe(self, names: Names) -> str:
        return f"Round {self.number} begins."


class RoundEnded(PublicEvent, tag="round-ended"):
    """Everyone has acted or passed."""

    recovered: tuple[CharacterId, ...]
    """Those whose stun is over."""
    shrunk: tuple[CharacterId, ...] | None = None
    """Those who stop being giants. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        for character in self.recovered:
            game = game.without_conditions(character, "stunned")
        for character in legacy.shrunk_at_round_end(game) if self.shrunk is None else self.shrunk:
            game = game.without_conditions(character, "giant")
        return replace(game, round=None)

    def is_bookkeeping(self) -> bool:
        return not (self.recovered or self.shrunk)

    def describe(self, names: Names) -> str:
        changes = ("the stun wears off for", self.recovered), ("the giant's size is gone from", self.shrunk)
        told = [f"{change} {listed(names[character] for character in who)}" for change, who in changes if who]
        return f"The round ends: {'; '.join(told)}." if told else "The round ends."


def yet_to_act(game: Game) -> list[Character]:
    acted = game.the_round.acted
    return [
        character
        for key in (game.scene.cast if game.scene else ())
        if key not in acted and CANNOT_ACT.isdisjoint((character := game.characters[key]).conditions)
    ]


def up_now(game: Game) -> list[Character]:
    """Those whom the round waits for: to claim the initiative, to break a tie, or to act."""
    waiting, initiative = yet_to_act(game), game.the_round.initiative
    if initiative is None:
        for claimant in game.the_round.order:
            if first := [character for character in waiting if character.id == claimant]:
                return first
        return waiting
    tied = [claimant for level in initiative.ranking if len(level) > 1 for claimant in level]
    return [c for c in waiting if c.id not in initiative.answered and (c.id in tied or not tied)]


def require_up(at: Situation[Game], character: str) -> Character:
    """In free play, anyone who can act is up."""
    found = require_own(at, character)
    require_in_scene(at, character)
    for condition in ("dead", "taken-out", "stunned"):
        if condition in found.conditions:
            raise CannotAct(told_of(at.names, found.id, f"is {condition.replace('-', ' ')}."))
    if not at.game.in_free_play and (at.game.round is None or found not in up_now(at.game)):
        raise CannotAct(f"It is not the turn of {found.label}.")
    return found


class CharactersPassed(PublicEvent):
    """Base class for the events that record a pass at a `RoundStep`."""

    retractable = True

    characters: tuple[CharacterId, ...]


class RoundStep(Step):
    """A step that waits for the characters who are up, and that a seat may pass for one of them or for all its own."""

    orders = ("never",)
    passed: ClassVar[type[CharactersPassed]]

    @classmethod
    def for_those_up(cls, game: Game) -> Self:
        up = up_now(game)
        return cls(game.the_round.prompt, distinct([c.seat for c in up]), characters=tuple([c.id for c in up]))

    def own(self, at: Situation[Game], only: str | None = None) -> tuple[str, ...]:
        """The awaited characters that this seat runs."""
        return tuple([c for c in self.characters if at.game.characters[c].hand == hand_of(at) and only in (None, c)])

    def answered_for(self, at: Situation[Game]) -> tuple[str, ...]:
        return self.own(at)

    def waive(self, at: Situation[Game], characters: tuple[str, ...]) -> Command | None:
        return None if characters == self.own(at) else Pass(self.prompt, characters[0])

    def check_pass(self, at: Situation[Game], command: Pass) -> None:
        if command.character:
            require_up(at, command.character)

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield self.passed(self.own(turn, command.character))
        if command.on == "round":
            yield OppositionPassed(hand_of(turn), command.on)

    def offer_pass(self, at: Situation[Game], command: Pass) -> Actions:
        own = self.own(at)
        who = choice("Who", (None, *own), lambda character: at.name(character) if character else "All of mine")
        inputs = {"character": secondary(who) if self.pass_is_usual else who} if own[1:] else {}
        action = command.offer(self.pass_label, **inputs)
        yield action.as_usual(self.pass_is_usual).with_warning(self.pass_warning)


def end_round(turn: Turn[Game]) -> Events:
    game = turn.game
    # One who was stunned after acting has yet to lose an action, and loses next round's.
    lasts_round, acted = game.options.stun_lasts_round, game.the_round.acted
    recovered = tuple(c.id for c in game.cast if c.has("stunned") and (lasts_round or c.id not in acted))
    yield RoundEnded(recovered, shrunk=tuple(c.id for c in game.characters.values() if c.has("giant")))
    yield from hands.restore_hands(turn)


class StartRound(common.StartRound[Game], tag="start-round"):
    """Play another round of the scene. It ends free play."""

    def check(self, at: Situation[Game]) -> None:
        if at.game.scene is None:
            raise NoScene
        if at.game.round:
            raise RoundOpen
        require_no_discards(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        assert turn.game.scene is not None
        yield RoundStarted(turn.game.scene.rounds + 1, turn.fresh_id("p"))
