"""Tricks, taunts, intimidation, grapples and escapes."""

from typing import Literal

from msgspec.structs import replace

from tablelog_domain.games.hellfrost.model.contests import Circumstances, Contest, Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import DeedKind, Trait
from tablelog_domain.games.hellfrost.rules import effects, figures, guards, offering
from tablelog_domain.games.hellfrost.rules.combat import attacks
from tablelog_domain.games.hellfrost.rules.rolls import circumstances, contests
from tablelog_domain.games.hellfrost.rules.rolls.traits import INTENT_INPUT, Intent
from tablelog_domain.kernel.commands import Actions, Command
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import Input, choice
from tablelog_domain.kernel.refusals import BadTarget, NothingChanges
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId


class Manoeuvre(Command):
    answers = ("up", "acting")

    character: CharacterId
    target: CharacterId
    intent: Intent = ""
    circumstances: Circumstances = Circumstances()

    def deed(self) -> Deed:
        raise NotImplementedError

    def _deed(self, kind: DeedKind, trait: Trait, against: Trait | None) -> Deed:
        return Deed(kind, self.character, (self.target,), trait, "", against, self.intent, self.circumstances)

    def _is_free(self, game: Game) -> bool:
        return figures.is_trickery(self.deed()) and game.characters[self.character].under("free-trick") is not None

    def check(self, at: Situation[Game]) -> None:
        guards.require_ready(at, self.character)
        if not self._is_free(at.game):
            guards.require_action(at, self.character)
        target = guards.require_target(at, self.character, self.target, conscious=True)
        if figures.is_trickery(self.deed()) and target.under("unflappable"):
            raise BadTarget(f"{target.label} is proof against tricks and taunts for now.")
        circumstances.require_valid(at, self.circumstances)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from contests.declare(turn, replace(self.deed(), free=self._is_free(turn.game)))

    @classmethod
    def offered_as(cls, at: Situation[Game], label: str, **inputs: Input) -> Actions:
        actors = offering.actors(at)
        tricksters = [each for each in at.game.cast if each.under("free-trick") and each not in actors]
        actors += offering.playable(at, tricksters)
        if actors:
            inputs |= {"intent": INTENT_INPUT} | circumstances.inputs_for(at, cls(actors[0].id, "").deed())
            yield from offering.offer_against(at, actors, cls, label, **inputs)


class Trick(Manoeuvre, tag="trick"):
    """An opposed roll of Agility or Smarts. The target is at −2 Parry until their next turn; a raise also Shakes."""

    trait: Literal["agility", "smarts"] = "agility"
    """What both roll."""

    def deed(self) -> Deed:
        return self._deed("trick", self.trait, self.trait)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return cls.offered_as(at, "play a trick", trait=choice("With", ("agility", "smarts")))


class Taunt(Manoeuvre, tag="taunt"):
    """Taunt against Smarts, for +2 on the next action against the target. A raise also Shakes."""

    def deed(self) -> Deed:
        return self._deed("taunt", "taunt", "smarts")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return cls.offered_as(at, "taunt")


class Intimidate(Manoeuvre, tag="intimidate"):
    """Intimidation against Spirit, for +2 on the next action against the target. A raise also Shakes."""

    def deed(self) -> Deed:
        return self._deed("intimidate", "intimidation", "spirit")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return cls.offered_as(at, "intimidate")


class Grapple(Manoeuvre, tag="grapple"):
    """In a fight, a Fighting roll to hold the target, who then cannot move. A raise also Shakes."""

    def deed(self) -> Deed:
        return self._deed("grapple", "fighting", None)

    def check(self, at: Situation[Game]) -> None:
        super().check(at)
        guards.require_fight(at.game)
        attacks.require_not_daunted(at.game, self.deed())

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if at.game.fight:
            yield from cls.offered_as(at, "grapple")


def settle_manoeuvre(turn: Turn[Game], contest: Contest) -> Events:
    deed, verdict = contest.deed, contest.verdicts[0]
    yield from contests.spend_action(turn.game, deed)
    if verdict.outcome != "success":
        return
    if deed.kind == "trick":
        yield from effects.impose(turn, deed.target, "tricked", "next-turn")
    elif deed.kind == "grapple":
        yield from effects.impose(turn, deed.target, "grappled", "used", other=deed.actor)
    else:
        yield from effects.impose(turn, deed.actor, "advantage", "used", other=deed.target)
    if verdict.raises:
        yield from effects.gain(turn, deed.target, "shaken")


class Escape(Command, tag="escape"):
    """Break a grapple with an opposed roll, or else an entanglement with a roll against 4. A raise keeps the action."""

    answers = ("up", "acting")

    character: CharacterId
    trait: Literal["strength", "agility"] = "strength"
    """What is rolled, by the holder too."""
    circumstances: Circumstances = Circumstances()

    def check(self, at: Situation[Game]) -> None:
        character = guards.require_action(at, self.character)
        if not character.is_held:
            raise NothingChanges(f"Nothing holds {character.label}.")
        circumstances.require_valid(at, self.circumstances)

    def decide(self, turn: Turn[Game]) -> Events:
        deed = Deed("escape", self.character, trait=self.trait, circumstances=self.circumstances)
        if (hold := turn.game.characters[self.character].under("grappled")) and hold.other:
            deed = replace(deed, targets=(hold.other,), against=self.trait)
        yield from contests.declare(turn, deed)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if held := [each for each in offering.actors(at) if each.is_held]:
            inputs = circumstances.inputs_for(at, Deed("escape", None, against="strength"))
            trait = choice("With", ("strength", "agility"))
            yield from offering.offer_any(at, held, cls, "try to escape", trait=trait, **inputs)


def settle_escape(turn: Turn[Game], contest: Contest) -> Events:
    deed, verdict = contest.deed, contest.verdicts[0]
    if not verdict.raises:
        yield from contests.spend_action(turn.game, deed)
    if verdict.outcome != "success":
        return
    if hold := turn.game.characters[deed.actor].under("grappled"):
        yield effects.EffectEnded(deed.actor, hold)
    else:
        yield from effects.lose(turn, deed.actor, "entangled")
