"""Stunned, taken out and killed, and the other states that a character can be in."""

from tablelog_domain.games.cthulu.model.state import Approach, Character, Game
from tablelog_domain.games.cthulu.model.terms import TRACK, Condition, Effect
from tablelog_domain.games.cthulu.rules import guards as phases
from tablelog_domain.games.cthulu.rules import hands
from tablelog_domain.games.cthulu.rules.approaches import power_draws
from tablelog_domain.games.cthulu.rules.corruption import take_stress
from tablelog_domain.kernel.cards import Card, is_face, is_red
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import CannotAct, LacksPower, NothingChanges
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, minus

STRESS_INSTEAD_OF_DEATH = 2
_TOLD: dict[Condition, tuple[str, str]] = {
    "stunned": ("is stunned", "is no longer stunned"),
    "taken-out": ("is taken out", "is back on their feet"),
    "dead": ("is dead", "lives again"),
    "invisible": ("fades from sight", "can be seen again"),
    "giant": ("swells to the size of a house", "shrinks back"),
    "wings-bound": ("cannot use their wings", "can use their wings again"),
}


class ConditionGained(PublicEvent, tag="condition-gained"):
    """A character is stunned, taken out or killed, or enters another state."""

    character: CharacterId
    condition: Condition

    def apply(self, game: Game) -> Game:
        conditions = (*game.characters[self.character].conditions, self.condition)
        return game.with_character(self.character, conditions=conditions)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} {_TOLD[self.condition][0]}."


class ConditionLost(PublicEvent, tag="condition-lost"):
    """A character leaves a state, other than by the end of a round or a scene."""

    character: CharacterId
    condition: Condition

    def apply(self, game: Game) -> Game:
        conditions = minus(game.characters[self.character].conditions, self.condition)
        return game.with_character(self.character, conditions=conditions)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} {_TOLD[self.condition][1]}."


class DeathCheated(PublicEvent, tag="death-cheated"):
    """A hero's taint turns a killing blow into stress and being taken out."""

    character: CharacterId

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} should have died, but the thing inside will not allow it."


class SunlightFell(PublicEvent, tag="sunlight-fell"):
    """Direct sunlight reaches one who cannot bear it."""

    character: CharacterId

    def describe(self, names: Names) -> str:
        return f"Sunlight finds {names[self.character]}."


def worst_effect(attack: Approach, target: Character, card: Card) -> Effect:
    """The most that an attack can do with a winning card."""
    pain = "pain" in attack.tags
    if not pain and (attack.aim == "hurt" or not is_face(card)):
        return "stun"
    if phases.has_trait(target, "removed-by-red-only") and not is_red(card):
        return "stun"
    warded = phases.has_trait(target, "killed-by-red-only") and not is_red(card)
    return "take-out" if pain or warded or attack.aim == "take-out" or "tickle" in attack.tags else "kill"


def suffer(turn: Turn[Game], victim: str, effect: Effect) -> Events:
    target = turn.game.characters[victim]
    if effect == "kill" and target.heroism is None:
        yield ConditionGained(victim, "dead")
        return
    if effect == "kill":
        yield DeathCheated(victim)
        if turn.game.hero(victim).corruption < TRACK:
            yield from take_stress(turn, victim, STRESS_INSTEAD_OF_DEATH)
    if effect != "hit" and not target.has("taken-out"):
        condition: Condition = "stunned" if effect == "stun" else "taken-out"
        if not target.has(condition):
            yield ConditionGained(victim, condition)
    yield from hands.draw(turn, target.hand, power_draws(turn.game, target, None, "after-hit"))


class GrowGiant(Command, tag="grow-giant"):
    """Before anyone acts in a round, grow to the size of a house until it ends. It costs a hero 1 stress."""

    character: CharacterId

    def check(self, at: Situation[Game]) -> None:
        character = phases.own(at, self.character)
        if not phases.has_trait(character, "grows"):
            raise LacksPower(f"{character.name} lacks the power Giant.")
        phases.require_in_scene(at.game, character)
        if at.game.round is None or at.game.round.begun:
            raise CannotAct("Growing is done at the start of a round, before anyone acts.")
        if character.has("dead") or character.has("taken-out"):
            raise CannotAct(f"{character.name} is in no state to grow.")
        if character.has("giant"):
            raise NothingChanges(f"{character.name} is a giant already.")

    def decide(self, turn: Turn[Game]) -> Events:
        if turn.game.characters[self.character].heroism:
            yield from take_stress(turn, self.character, 1)
        yield ConditionGained(self.character, "giant")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for character in phases.owned(at):
            if phases.has_trait(character, "grows"):
                yield cls(character.id).offer(f"{character.name}: grow giant")


class ExposeToSunlight(Command, tag="expose-to-sunlight"):
    """Direct sunlight falls on one who is Killed by the Sun. This kills even a hero."""

    senders = GM_ONLY
    action_kind = "correction"

    character: CharacterId

    def check(self, at: Situation[Game]) -> None:
        character = known(at, self.character)
        if not phases.has_trait(character, "dies-in-sunlight"):
            raise NothingChanges(f"Sunlight does not harm {character.name}.")
        phases.require_alive(character)
        phases.require_calm(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield SunlightFell(self.character)
        yield ConditionGained(self.character, "dead")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for character in at.game.characters.values():
            if phases.has_trait(character, "dies-in-sunlight"):
                yield cls(character.id).offer(f"Expose {character.name} to sunlight")
