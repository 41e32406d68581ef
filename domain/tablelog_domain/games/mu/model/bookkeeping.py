"""Changes to the state that several events share. None of them decides an outcome."""

from msgspec.structs import replace

from tablelog_domain.games.mu.model.characters import Character
from tablelog_domain.games.mu.model.state import Conflict, DictionaryEntry, Game, SceneReset, Workings
from tablelog_domain.games.mu.model.terms import Point
from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.kernel.values import minus, put, without


def entries_without(game: Game, entry: str) -> list[DictionaryEntry]:
    return [other for other in game.dictionary if other.id != entry]


def aspects_on(game: Game, bearer: str | None, veiled: bool = False) -> tuple[Aspect, ...]:
    if bearer is None:
        return game.the_scene.aspects
    return (game.veil(bearer) if veiled else game.characters[bearer].traits).aspects


def with_aspects(game: Game, bearer: str | None, aspects: tuple[Aspect, ...], veiled: bool = False) -> Game:
    return game.with_traits(bearer, veiled, aspects=aspects) if bearer else game.with_scene(aspects=aspects)


def with_free_tag(game: Game, bearer: str | None, aspect: str, tagger: str | None) -> Game:
    """Gives an aspect's free tag to `tagger`. None uses it up."""
    changed = [
        replace(a, free_tag=bool(tagger), tagger=tagger) if a.id == aspect else a for a in aspects_on(game, bearer)
    ]
    return with_aspects(game, bearer, tuple(changed))


def points_held(game: Game, character: str, point: Point) -> int:
    found = game.characters[character]
    if found.sorcerer is None:
        return found.fate_points if point == "fate" else 0
    return {"hope": found.sorcerer.hope, "despair": found.sorcerer.despair, "fate": 0}[point]


def with_points(game: Game, character: str, point: Point, amount: int) -> Game:
    value = points_held(game, character, point) + amount
    if point == "fate":
        return game.with_character(character, fate_points=value)
    return game.with_sorcerer(character, **{point: value})


def after_action(game: Game, character: str, ends_block: bool) -> Game:
    """A character's turn is over."""
    if (conflict := game.conflict) is None:
        return game
    guards = tuple([guard for guard in conflict.guards if not (ends_block and guard.character == character)])
    engaged = conflict.engaged and minus(conflict.engaged, character)
    return game.with_conflict(queue=minus(conflict.queue, character), up=None, guards=guards, engaged=engaged)


def with_roll(game: Game, character: str, workings: Workings, total: int) -> Game:
    contest = game.the_contest
    return game.with_contest(
        workings=put(contest.workings, character, workings), totals=put(contest.totals, character, total)
    )


def _out_of_the_conflict(conflict: Conflict, character: str) -> Conflict:
    return replace(
        conflict,
        order=minus(conflict.order, character),
        places=without(conflict.places, character),
        queue=minus(conflict.queue, character),
        held=minus(conflict.held, character),
        surprised=minus(conflict.surprised, character),
        engaged=minus(conflict.engaged, character),
        full_defence=minus(conflict.full_defence, character),
        guards=tuple(guard for guard in conflict.guards if character not in (guard.character, guard.ward)),
        up=None if conflict.up == character else conflict.up,
        spin=None if conflict.spin == character else conflict.spin,
    )


def out_of_the_scene(game: Game, character: str) -> Game:
    if game.scene is None:
        return game
    for other in game.cast:
        if other.leader and character in (other.id, other.leader):
            game = game.with_minions(other.id, leader=None)
    game = game.with_scene(cast=minus(game.the_scene.cast, character))
    return replace(game, conflict=_out_of_the_conflict(game.conflict, character)) if game.conflict else game


def out_of_the_game(game: Game, character: str) -> Game:
    game = out_of_the_scene(game, character)
    for other in game.characters.values():
        if other.demon and other.demon.caller == character:
            game = game.with_demon(other.id, caller=None)
    return replace(
        game,
        scene=game.scene and replace(game.scene, seen=minus(game.scene.seen, character)),
        characters=without(game.characters, character),
        veils=without(game.veils, character),
        compels=without(game.compels, character),
        claims=without(game.claims, character),
        crises=without(game.crises, character),
    )


def after_reset(found: Character, reset: SceneReset) -> Character:
    kept = [aspect for aspect in found.traits.aspects if aspect.id not in reset.aspects]
    aspects = tuple([replace(a, free_tag=False, tagger=None) if a.id in reset.tags else a for a in kept])
    return replace(
        found,
        traits=replace(found.traits, aspects=aspects),
        kit=replace(found.kit, dropped=minus(found.kit.dropped, *reset.items)),
        minions=replace(found.minions, leader=None) if found.minions and reset.detached else found.minions,
        conditions=minus(found.conditions, *reset.conditions),
    )
