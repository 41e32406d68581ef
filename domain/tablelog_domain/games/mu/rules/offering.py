"""Inputs that several commands' offers share."""

from collections.abc import Iterable

from tablelog_domain.games.mu.data.skills import rung
from tablelog_domain.games.mu.model.characters import Character
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import skill_label
from tablelog_domain.games.mu.rules.fate_points.paying import are_foes
from tablelog_domain.games.mu.rules.figures import Figure
from tablelog_domain.kernel.inputs import ChoiceInput, Input, choice, deliberate, secondary, yes_or_no
from tablelog_domain.kernel.prose import signed
from tablelog_domain.kernel.turn import Situation

MOST_OFFERED = 8


def split_for_offers(game: Game, candidates: list[Character]) -> tuple[list[str], list[str]]:
    """Splits characters into the few who get an offer each, those in the scene first, and the rest, who share one."""
    cast = game.scene.cast if game.scene else ()
    ranked = sorted((found.id for found in candidates), key=lambda character: character not in cast)
    return ranked[:MOST_OFFERED], ranked[MOST_OFFERED:]


def foes_first(game: Game, actor: str, others: Iterable[str]) -> list[str]:
    return sorted(others, key=lambda other: not are_foes(game, actor, other))


def target_input(at: Situation[Game], label: str, actor: str, others: Iterable[str]) -> ChoiceInput:
    return deliberate(choice(label, others, at.name, hint=lambda other: _side_and_state(at.game, actor, other)))


def _side_and_state(game: Game, actor: str, other: str) -> str:
    """Only what the whole table knows: a screened character's stress is among its veiled traits."""
    found = game.characters[other]
    notes = ["Oneself" if other == actor else "Foe" if are_foes(game, actor, other) else "Ally"]
    if found.minions:
        notes.append(f"{found.minions.count} standing")
    elif marked := len(found.traits.health) + len(found.traits.resolve):
        notes.append(f"{marked} of their boxes marked")
    return ", ".join(notes)


DIFFICULTY_INPUT = choice("Difficulty, if nobody resists", range(-2, 9), rung)


def skill_input(figure: Figure, skills: Iterable[str] | None = None) -> ChoiceInput:
    """Best first."""
    ranked = sorted(figure.ratings if skills is None else skills, key=lambda skill: -figure.ratings[skill])
    return choice("Skill", ranked, lambda skill: f"{skill_label(skill)} ({signed(figure.ratings[skill])})")


def best_skill(figure: Figure, skills: Iterable[str] | None = None) -> str:
    return max(figure.ratings if skills is None else skills, key=figure.ratings.__getitem__)


DELICATE_INPUT = secondary(yes_or_no("Sneaking or fine work"))


def delicate_input(figure: Figure) -> dict[str, Input]:
    return {"delicate": DELICATE_INPUT} if figure.impairment else {}
