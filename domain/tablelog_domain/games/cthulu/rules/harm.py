"""Stunned, taken out and killed, and the other states that a character can be in."""

from collections.abc import Iterator

from tablelog_domain.games.cthulu.model.characters import Character
from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.model.terms import EFFECTS, TRACK, Aim, Condition, Effect, Tag
from tablelog_domain.games.cthulu.rules import hands
from tablelog_domain.games.cthulu.rules.approaches import attacks_on, power_draws, resisted_tag
from tablelog_domain.games.cthulu.rules.corruption import take_stress
from tablelog_domain.games.cthulu.rules.figures import are_foes, has_trait
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.cards import Card, is_face, is_red
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.turn import Turn
from tablelog_domain.kernel.values import CharacterId

STRESS_INSTEAD_OF_DEATH = 2
_GAINED_AND_LOST: dict[Condition, tuple[str, str]] = {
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
        return told_of(names, self.character, f"{_GAINED_AND_LOST[self.condition][0]}.")


class ConditionLost(PublicEvent, tag="condition-lost"):
    """A character leaves a state, other than by the end of a round or a scene."""

    character: CharacterId
    condition: Condition

    def apply(self, game: Game) -> Game:
        return game.without_conditions(self.character, self.condition)

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, f"{_GAINED_AND_LOST[self.condition][1]}.")


class DeathCheated(PublicEvent, tag="death-cheated"):
    """A hero would be killed, and instead takes stress and is taken out. The events after this one do that."""

    character: CharacterId

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} should have died, but the thing inside will not allow it."


def worst_effect(aim: Aim, tags: tuple[Tag, ...], target: Character, card: Card) -> Effect:
    """The most that an attack can do with a winning card."""
    pain = "pain" in tags
    if not pain and (aim == "hurt" or not is_face(card)):
        return "stun"
    if has_trait(target, "removed-by-red-only") and not is_red(card):
        return "stun"
    warded = has_trait(target, "killed-by-red-only") and not is_red(card)
    return "take-out" if pain or warded or aim == "take-out" or "tickle" in tags else "kill"


def _can_strike(game: Game, winner: Character, victim: Character) -> bool:
    """With no attack declared. Anyone may tell of their own mishap."""
    if winner.id == victim.id:
        return True
    unable = winner.has("taken-out") or winner.has("invisible") or victim.has("invisible")
    return not unable and not resisted_tag(victim, game.the_contest.approach_of(winner.id))


def _threats(game: Game) -> Iterator[tuple[str, Effect]]:
    """Each harm that the action could do, the likeliest first."""
    now = game.the_contest
    if now.leader is None:
        yield now.action.character, "stun"
        return
    winner, card = now.leader.character, now.leader.card
    for attack in (now.approach_of(winner), *now.approaches):
        if attack and attack.target and attack.aim != "other":
            yield attack.target, worst_effect(attack.aim, attack.tags, game.characters[attack.target], card)
    for each in now.participants:
        if winner is None or _can_strike(game, game.characters[winner], game.characters[each]):
            yield each, worst_effect("kill", (), game.characters[each], card) if now.obstacle else "stun"


def allowed_effects(game: Game) -> dict[str, Effect]:
    """The worst that the narrator may do to each character. Past a stun, it takes a declared attack or an obstacle."""
    worst: dict[str, Effect] = {}
    for target, effect in _threats(game):
        worst[target] = max(effect, worst.get(target, effect), key=EFFECTS.index)
    return worst


def _is_attacked(game: Game, victim: str) -> bool:
    """By a declared attack, or by a foe who won. A fall or a mishap is no attack."""
    winner = game.the_contest.leader and game.the_contest.leader.character
    return bool(attacks_on(game, victim) or (winner and are_foes(game, winner, victim)))


def inflict(turn: Turn[Game], victim: str, effect: Effect) -> Events:
    target = turn.game.characters[victim]
    if effect == "kill" and target.as_hero is None:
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
    if _is_attacked(turn.game, victim):
        yield from hands.draw(turn, target.hand, power_draws(turn.game, target, None, "after-hit"))
