"""Who is in the scene, and what is tidied away when someone leaves it or the game."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablelog_domain.games.mu import phases
from tablelog_domain.games.mu.characters import Character
from tablelog_domain.games.mu.points import PointsGained
from tablelog_domain.games.mu.state import Conflict, Game
from tablelog_domain.games.mu.terms import Condition
from tablelog_domain.kernel import common
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.common.characters import known_or_prepared
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import subset
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import CannotAct, NoScene, NothingChanges
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct, minus, without

OFFERED_NPCS = 8

_GAINED: dict[Condition, str] = {
    "taken-out": "{} is taken out.",
    "mark-of-doom": "The Mark of Doom falls on {}.",
    "in-crisis": "{} sinks into a crisis of despair.",
}
_LOST: dict[Condition, str] = {
    "taken-out": "{} is back on their feet.",
    "mark-of-doom": "The Mark of Doom lifts from {}.",
    "in-crisis": "{} is pulled back from despair.",
}


def _out_of_the_conflict(conflict: Conflict, character: str) -> Conflict:
    return replace(
        conflict,
        order=minus(conflict.order, character),
        places=without(conflict.places, character),
        queue=minus(conflict.queue, character),
        held=minus(conflict.held, character),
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
    """Those of its demons that were bound go free."""
    game = out_of_the_scene(game, character)
    for other in game.characters.values():
        if other.master == character:
            game = game.with_demon(other.id, master=None, standing="summoned")
        elif other.demon and other.demon.caller == character:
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


class ConditionGained(PublicEvent, tag="condition-gained"):
    """A character falls into a state. One who is taken out or in crisis leaves the scene."""

    character: CharacterId
    condition: Condition

    def apply(self, game: Game) -> Game:
        conditions = (*game.characters[self.character].conditions, self.condition)
        game = game.with_character(self.character, conditions=conditions)
        return game if self.condition == "mark-of-doom" else out_of_the_scene(game, self.character)

    def describe(self, names: Names) -> str:
        return _GAINED[self.condition].format(names[self.character])


class ConditionLost(PublicEvent, tag="condition-lost"):
    """A character comes out of a state."""

    character: CharacterId
    condition: Condition

    def apply(self, game: Game) -> Game:
        conditions = minus(game.characters[self.character].conditions, self.condition)
        game = game.with_character(self.character, conditions=conditions)
        return replace(game, crises=without(game.crises, self.character)) if self.condition == "in-crisis" else game

    def describe(self, names: Names) -> str:
        return _LOST[self.condition].format(names[self.character])


class CharacterRetired(common.CharacterRetired, tag="character-retired"):
    """A character leaves the game for good. Demons that were bound to it go free."""

    def apply(self, game: Game) -> Game:
        return out_of_the_game(game, self.character)


class NpcRevealed(PublicEvent, tag="npc-revealed"):
    """The table first learns of one of the GM's characters, without what is veiled."""

    bookkeeping = True

    character: Character

    def apply(self, game: Game) -> Game:
        return replace(game.adding(self.character), prepared=without(game.prepared, self.character.id))

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.character.id, self.character.name),)

    def describe(self, names: Names) -> str:
        return f"The table learns of {self.character.name}."


class CharactersEntered(common.CharactersEntered, tag="characters-entered"):
    """Characters join the scene. They stand outside a conflict until the GM places them in it."""

    def apply(self, game: Game) -> Game:
        scene = game.the_scene
        return game.with_scene(cast=scene.cast + self.characters, seen=distinct(scene.seen + self.characters))


class CharacterLeft(common.CharacterLeft, tag="character-left"):
    def apply(self, game: Game) -> Game:
        return out_of_the_scene(game, self.character)


def enter(turn: Turn[Game], characters: tuple[str, ...]) -> Events:
    for character in characters:
        if character in turn.game.prepared:
            yield NpcRevealed(turn.game.prepared[character])
    seen = turn.game.the_scene.seen
    if characters:
        yield CharactersEntered(characters)
    for character in minus(characters, *seen):
        found = turn.game.characters[character]
        if (amount := min(found.fate_per_scene, found.fate_cap - found.fate_points)) > 0:
            yield PointsGained(character, "fate", amount)


def why_absent(character: Character) -> str | None:
    """What keeps a character out of every scene, if anything does."""
    if character.sorcerer and not character.sorcerer.finished:
        return "is not finished"
    if character.demon and character.demon.standing in ("contacted", "banished"):
        return "is not in this world"
    if character.has("in-crisis"):
        return "is in a crisis of despair"
    return "is taken out" if character.has("taken-out") else None


def require_available(at: Situation[Game], character: str) -> None:
    found = known_or_prepared(at, character)
    if why := why_absent(found):
        raise CannotAct(f"{found.name} {why}.")


def offstage(game: Game) -> list[Character]:
    cast = set(game.scene.cast if game.scene else ())
    every = (*game.characters.values(), *game.prepared.values())
    return [character for character in every if character.id not in cast and not why_absent(character)]


class BringIn(common.BringIn, tag="bring-in"):
    def check(self, at: Situation[Game]) -> None:
        if at.game.scene is None:
            raise NoScene
        phases.require_calm(at.game)
        for character in self.characters:
            require_available(at, character)
            if character in at.game.scene.cast:
                raise NothingChanges(f"{at.name(character)} is in the scene already.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield from enter(turn, distinct(self.characters))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if waiting := [character.id for character in offstage(at.game)]:
            who = subset("Who", waiting, at.name, least=1, most=OFFERED_NPCS)
            yield cls((waiting[0],)).offer("Bring into the scene", characters=who)


class Dismiss(common.Dismiss[Game], tag="dismiss"):
    def check(self, at: Situation[Game]) -> None:
        phases.in_scene(at, self.character)
        phases.require_calm(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield CharacterLeft(self.character)
