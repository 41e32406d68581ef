"""Defending, aiming and lying prone."""

from collections.abc import Iterable
from typing import ClassVar, Self

from tablelog_domain.games.hellfrost.model.contests import Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import DeedKind
from tablelog_domain.games.hellfrost.rules import effects, guards, offering
from tablelog_domain.games.hellfrost.rules.passing import Automatic
from tablelog_domain.games.hellfrost.rules.rolls import contests
from tablelog_domain.kernel.commands import Actions, Command
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.refusals import CannotAct, NothingChanges
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId


def _require_whole_turn(at: Situation[Game], character: str, still: bool) -> None:
    actor = guards.require_action(at, character)
    guards.require_fight(at.game)
    current = at.game.the_turn
    if current.taken or current.ran or (still and current.moved):
        raise CannotAct(f"That takes the whole turn, and {actor.label} has used some of it.")


class Defend(Command, tag="defend"):
    """In a fight, spend the turn's actions on +2 Parry until the next turn. The character may move, but not run."""

    answers = ("up", "acting")

    character: CharacterId

    def check(self, at: Situation[Game]) -> None:
        _require_whole_turn(at, self.character, still=False)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from contests.declare(turn, Deed("defend", self.character))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield from offering.offer_any(at, offering.actors(at) if at.game.fight else (), cls, "defend, for +2 Parry")


class TakeAim(Command, tag="take-aim"):
    """In a fight, spend the whole turn standing still, for +2 to shoot or throw at one target in the next.

    Moving spoils it, and it does not add to Marksman.
    """

    answers = ("up", "acting")

    character: CharacterId
    target: CharacterId

    def check(self, at: Situation[Game]) -> None:
        _require_whole_turn(at, self.character, still=True)
        guards.require_target(at, self.character, self.target, conscious=True)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from contests.declare(turn, Deed("aim", self.character, (self.target,)))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield from offering.offer_against(at, offering.actors(at) if at.game.fight else [], cls, "take aim")


class Readying(Automatic):
    """Defending and aiming need no roll."""

    name = "readying"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        return [cls()] if game.contest.deed.kind in ("defend", "aim") else ()

    def follow(self, turn: Turn[Game]) -> Events:
        deed = turn.game.contest.deed
        yield contests.ContestClosed()
        yield contests.ActionSpent(deed.actor, 0, whole_turn=True, still=deed.kind == "aim")
        if deed.kind == "aim":
            yield from effects.impose(turn, deed.actor, "aiming", "next-turn-end", other=deed.target)
        else:
            yield from effects.impose(turn, deed.actor, "defending", "next-turn")


def change_posture(turn: Turn[Game], deed: Deed) -> Events:
    if deed.kind == "go-prone":
        yield from effects.gain(turn, deed.actor, "prone")
        return
    yield from effects.lose(turn, deed.actor, "prone")
    if turn.game.fight:
        yield from effects.impose(turn, deed.actor, "risen", "turn-end")


class Posture(Command):
    answers = ("up", "acting", "finishing")
    kind: ClassVar[DeedKind]

    character: CharacterId

    def require_posture(self, at: Situation[Game], prone: bool) -> None:
        character = guards.require_ready(at, self.character, allow_shaken=True)
        if at.game.fight:
            guards.require_turn(at.game, character, at.is_brisk)
        if character.has("prone") != prone:
            raise NothingChanges(f"{character.label} is {'not' if prone else 'already'} prone.")

    def deed(self) -> Deed:
        return Deed(self.kind, self.character)

    def decide(self, turn: Turn[Game]) -> Events:
        is_up = turn.game.fight and turn.game.the_turn.stage == "up"
        return (contests.declare if is_up else change_posture)(turn, self.deed())


class GoProne(Posture, tag="go-prone"):
    """Drop flat, for no action: medium cover against shots, but −2 Parry and Fighting, and a crawl of 2 inches."""

    kind = "go-prone"

    def check(self, at: Situation[Game]) -> None:
        self.require_posture(at, prone=False)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield from offering.offer_any(at, offering.actors(at, allow_shaken=True), cls, "drop prone", False)


class StandUp(Posture, tag="stand-up"):
    """Get up, for no action. It costs 2 inches of this turn's move."""

    kind = "stand-up"

    def check(self, at: Situation[Game]) -> None:
        self.require_posture(at, prone=True)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        prone = [each for each in offering.actors(at, allow_shaken=True) if each.has("prone")]
        yield from offering.offer_any(at, prone, cls, "get up", False)
