"""What must hold after every entry."""

from collections.abc import Iterator

from tablelog_domain.games.mu.model.characters import Character
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import MAX_POINTS
from tablelog_domain.games.mu.model.traits import Traits
from tablelog_domain.games.mu.rules.figures import fate_cap
from tablelog_domain.games.mu.rules.scenes import why_absent


def _character_faults(game: Game, found: Character) -> Iterator[str]:
    if (sorcerer := found.sorcerer) and sorcerer.finished:
        if not -1 <= sorcerer.humanity < sorcerer.refresh:
            yield "has Humanity out of range"
        if not (0 <= sorcerer.hope <= MAX_POINTS and 0 <= sorcerer.despair <= MAX_POINTS):
            yield "has Hope or Despair out of range"
        if found.has("mark-of-doom") != (sorcerer.humanity <= 0):
            yield "bears the Mark of Doom at the wrong Humanity"
        if (sorcerer.humanity < 0) != found.has("in-crisis") or (found.id in game.crises and sorcerer.humanity >= 0):
            yield "is in crisis at the wrong Humanity"
    if not 0 <= found.fate_points <= fate_cap(found):
        yield "has fate points out of range"
    if found.demon and (found.demon.standing == "bound") != (found.master in game.characters):
        yield "is bound to nobody"
    if found.screened and (found.seat or found.traits.health or found.traits.resolve):
        yield "is screened, and yet in a player's sight"
    if not found.screened and (veil := game.veil(found.id)) != Traits(aspects=veil.aspects):
        yield "rolls in the open with something veiled"
    if len(set(found.conditions)) != len(found.conditions):
        yield "has a condition twice"


def faults(game: Game) -> Iterator[str]:
    if game.doom_gained != game.despair_spent:
        yield f"{game.despair_spent} Despair was spent, and {game.doom_gained} Doom gained"
    if game.doom < 0:
        yield "Doom is overspent"
    for found in game.characters.values():
        yield from (f"{found.label} {fault}" for fault in _character_faults(game, found))
    yield from (f"{found.label} is in the scene, yet {why}" for found in game.cast if (why := why_absent(found)))
    if game.veils.keys() - game.characters.keys() - game.prepared.keys():
        yield "a veil outlives its character"
    if conflict := game.conflict:
        order = set(conflict.order)
        if not set(conflict.queue) <= order == conflict.places.keys() <= set(game.the_scene.cast):
            yield "the conflict's order, places and scene disagree"
    if (contest := game.contest) and any(contest.workings[side].total != n for side, n in contest.totals.items()):
        yield "a total is not the sum of its workings"
