"""What an offer says beside a target, an aim or an effect, to help a person choose."""

from tablelog_domain.games.cthulu.model.characters import Character
from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.model.terms import Aim, Effect
from tablelog_domain.games.cthulu.rules.figures import are_foes, has_trait

AIMS: dict[Aim, str] = {"hurt": "Any card stuns", "take-out": "Needs J, Q or K", "kill": "Needs J, Q or K"}


def about_target(game: Game, attacker: Character, target: Character) -> str:
    facts = ["Enemy" if are_foes(game, attacker.id, target.id) else "On your side"]
    facts += [condition.replace("-", " ") for condition in target.conditions]
    if has_trait(target, "removed-by-red-only"):
        facts.append("only a red card does more than stun")
    elif has_trait(target, "killed-by-red-only"):
        facts.append("only a red card kills")
    return "; ".join(facts)


def about_effect(target: Character, effect: Effect) -> str:
    return {
        "none": "Unharmed",
        "hit": "It lands, no more",
        "stun": "Loses an action",
        "take-out": "Out for the scene",
        "kill": "Out, with 2 stress" if target.as_hero else "Dead for good",
    }[effect]


def about_entering(game: Game, character: str) -> str | None:
    return "Hidden until now" if character in game.prepared else None
