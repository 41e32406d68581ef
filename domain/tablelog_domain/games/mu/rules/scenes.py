"""Scenes, and who is in them."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu import legacy
from tablelog_domain.games.mu.model.bookkeeping import after_reset, out_of_the_scene
from tablelog_domain.games.mu.model.characters import Character
from tablelog_domain.games.mu.model.state import Game, Scene, SceneReset
from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.games.mu.model.wording import names_of
from tablelog_domain.games.mu.rules import guards, humanity
from tablelog_domain.games.mu.rules.aspects import aspects
from tablelog_domain.games.mu.rules.conflict.rounds import Breather, ConflictEnded, stress_cleared
from tablelog_domain.games.mu.rules.fate_points.points import PointsGained
from tablelog_domain.games.mu.rules.figures import fate_cap
from tablelog_domain.kernel import common
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import ActionKind, Actions
from tablelog_domain.kernel.common.characters import known_or_prepared, require_in_scene
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, deliberate, name_input, subset, yes_or_no
from tablelog_domain.kernel.namesakes import next_number
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import CannotAct, NoScene, NothingChanges
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import Name, distinct, minus, without

OFFERED_NPCS = 8


class NpcRevealed(PublicEvent, tag="npc-revealed"):
    """The table first learns of one of the GM's characters, without what is veiled."""

    bookkeeping = True

    character: Character

    def apply(self, game: Game) -> Game:
        return replace(game.adding(self.character), prepared=without(game.prepared, self.character.id))

    def named(self) -> Iterable[tuple[str, str]]:
        return names_of(self.character)

    def describe(self, names: Names) -> str:
        return f"The table learns of {self.character.label}."


class CharactersEntered(common.CharactersEntered, tag="characters-entered"):
    """Characters join the scene. They stand outside a conflict until the GM places them in it."""

    def apply(self, game: Game) -> Game:
        scene = game.the_scene
        return game.with_scene(cast=scene.cast + self.characters, seen=distinct(scene.seen + self.characters))


class CharacterLeft(common.CharacterLeft, tag="character-left"):
    def apply(self, game: Game) -> Game:
        return out_of_the_scene(game, self.character)

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, "leaves the scene.")


def enter(turn: Turn[Game], characters: tuple[str, ...]) -> Events:
    for character in characters:
        if found := turn.game.prepared.get(character):
            # Numbered afresh, since the GM's number would tell of namesakes that are still out of sight.
            yield NpcRevealed(replace(found, number=next_number(found.name, turn.game.characters.values())))
    seen = turn.game.the_scene.seen
    if characters:
        yield CharactersEntered(characters)
    for character in minus(characters, *seen):
        found = turn.game.characters[character]
        if (amount := min(found.fate_per_scene, fate_cap(found) - found.fate_points)) > 0:
            yield PointsGained(character, "fate", amount, "scene")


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
        raise CannotAct(f"{found.label} {why}.")


def available_to_enter(game: Game) -> list[Character]:
    cast = set(game.scene.cast if game.scene else ())
    every = (*game.characters.values(), *game.prepared.values())
    return [character for character in every if character.id not in cast and not why_absent(character)]


MAX_CAST = 128
SceneAspects = Annotated[tuple[Name, ...], Meta(max_length=aspects.MAX_LASTING)]


class SceneStarted(common.SceneStarted, tag="scene-started"):
    def apply(self, game: Game) -> Game:
        return replace(game, scene=Scene(self.title), scenes=game.scenes + 1)


def _resets(game: Game) -> Iterator[SceneReset]:
    for found in game.characters.values():
        reset = SceneReset(
            found.id,
            aspects=tuple([aspect.id for aspect in found.traits.aspects if aspect.temporary]),
            tags=tuple([aspect.id for aspect in found.traits.aspects if aspect.tagger and not aspect.temporary]),
            items=found.kit.dropped,
            conditions=("taken-out",) if found.has("taken-out") else (),
            detached=found.leader is not None,
        )
        if reset != SceneReset(found.id):
            yield reset


class SceneEnded(common.SceneEnded, tag="scene-ended"):
    """The scene closes, and its own aspects go with it."""

    resets: tuple[SceneReset, ...] | None = None
    """What changes for each character that is affected. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        resets = legacy.resets(self.resets, game)
        changed = {reset.character: after_reset(game.characters[reset.character], reset) for reset in resets}
        return replace(game, characters=game.characters | changed, scene=None)


def _entrants_input(at: Situation[Game], label: str, who: list[str], least: int = 0) -> Input:
    unmet = dict.fromkeys(at.game.prepared, "The table has not met them yet")
    return deliberate(subset(label, who, at.name, least, OFFERED_NPCS, hint=unmet.get))


class StartScene(common.StartScene, tag="start-scene"):
    """Open a scene. Bound demons come with their masters, and the GM's named characters each gain a fate point."""

    aspects: SceneAspects = ()
    """The scene's own aspects."""

    def check(self, at: Situation[Game]) -> None:
        common.require_between_scenes(at.game)
        for character in (self.characters or ()) + self.npcs:
            require_available(at, character)

    def decide(self, turn: Turn[Game]) -> Events:
        yield SceneStarted(self.title)
        for name in self.aspects:
            yield aspects.placed(None, Aspect(turn.fresh_id("a"), name))
        available = available_to_enter(turn.game)
        everyone = tuple(found.id for found in available if found.sorcerer)
        named = (everyone if self.characters is None else self.characters) + self.npcs
        yield from enter(turn, distinct((*named, *(found.id for found in available if found.master in named))))
        yield from humanity.reopen_crises(turn)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if at.game.scene is None:
            available = available_to_enter(at.game)
            sorcerers = tuple(found.id for found in available if found.sorcerer)
            others = [found.id for found in available if not (found.sorcerer or found.master)]
            action = cls("The red waste", sorcerers[:MAX_CAST]).offer(
                "Start a scene",
                title=name_input("Title"),
                characters=subset("Sorcerers", sorcerers, at.name, most=MAX_CAST),
                npcs=_entrants_input(at, "Others", others),
            )
            yield action.as_usual()


class EndScene(common.EndScene[Game], tag="end-scene"):
    """Close the scene, and any conflict in it. Mild consequences from earlier scenes heal.

    Temporary aspects and held free tags end. Those who were taken out recover, and dropped items are picked up.
    """

    breather: Breather = True

    def check(self, at: Situation[Game]) -> None:
        if at.game.scene is None:
            raise NoScene
        guards.require_settled(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        if turn.game.conflict:
            yield ConflictEnded()
        if self.breather:
            yield stress_cleared(turn.game)
        for each in aspects.consequences(turn.game):
            if each.aspect.severity == "mild" and each.aspect.scene != turn.game.scenes:
                yield aspects.removed(each)
        yield SceneEnded(tuple(_resets(turn.game)))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        kind: ActionKind | None = "correction" if at.game.conflict else None
        action = cls().offer("End the scene", kind, breather=yes_or_no("With a breather, clearing stress"))
        yield action.with_warning("Its temporary aspects and free tags end with it.")


class BringIn(common.BringIn, tag="bring-in"):
    def check(self, at: Situation[Game]) -> None:
        if at.game.scene is None:
            raise NoScene
        guards.require_settled(at.game)
        for character in self.characters:
            require_available(at, character)
            if character in at.game.scene.cast:
                raise NothingChanges(f"{at.name(character)} is in the scene already.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield from enter(turn, distinct(self.characters))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if waiting := [character.id for character in available_to_enter(at.game)]:
            who = _entrants_input(at, "Who", waiting, least=1)
            yield cls((waiting[0],)).offer("Bring into the scene", characters=who)


class Dismiss(common.Dismiss[Game], tag="dismiss"):
    def check(self, at: Situation[Game]) -> None:
        require_in_scene(at, self.character)
        guards.require_settled(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield CharacterLeft(self.character)
