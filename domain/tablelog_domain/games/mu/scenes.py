"""Game sessions and scenes."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu import aspects, cast, phases, points
from tablelog_domain.games.mu.characters import Character
from tablelog_domain.games.mu.compels import CompelOpen
from tablelog_domain.games.mu.conflicts import Breather, ConflictEnded, StressCleared
from tablelog_domain.games.mu.state import Game, Scene
from tablelog_domain.games.mu.traits import Aspect
from tablelog_domain.kernel import common
from tablelog_domain.kernel.commands import ActionKind, Actions
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import name_input, subset, yes_or_no
from tablelog_domain.kernel.refusals import NoScene
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import Name, distinct, minus

MAX_CAST = 128
SceneAspects = Annotated[tuple[Name, ...], Meta(max_length=aspects.MAX_LASTING)]


class SessionStarted(common.SessionStarted[Game], tag="session-started"):
    pass


class SessionEnded(common.SessionEnded[Game], tag="session-ended"):
    pass


class SceneStarted(common.SceneStarted, tag="scene-started"):
    def apply(self, game: Game) -> Game:
        return replace(game, scene=Scene(self.title), scenes=game.scenes + 1)


def _after_the_scene(found: Character) -> Character:
    kept = [replace(a, free_tag=False, tagger=None) if a.tagger else a for a in found.traits.aspects if not a.temporary]
    return replace(
        found,
        traits=replace(found.traits, aspects=tuple(kept)),
        kit=replace(found.kit, dropped=()),
        minions=found.minions and replace(found.minions, leader=None),
        conditions=minus(found.conditions, "taken-out"),
    )


class SceneEnded(common.SceneEnded, tag="scene-ended"):
    """The scene closes. Temporary aspects and held free tags end; the taken out and what was dropped come back."""

    def apply(self, game: Game) -> Game:
        characters = {key: _after_the_scene(found) for key, found in game.characters.items()}
        return replace(game, characters=characters, scene=None)


class StartSession(common.StartSession[Game], tag="start-session"):
    """Begin a game session. Every sorcerer refreshes."""

    def decide(self, turn: Turn[Game]) -> Events:
        yield SessionStarted(turn.game.sessions + 1, self.title)
        yield from points.refreshes(turn.game, phases.sorcerers(turn.game))


class EndSession(common.EndSession[Game], tag="end-session"):
    """End the game session, between scenes. Doom is kept for the next."""

    def check(self, at: Situation[Game]) -> None:
        common.require_between_scenes(at.game)
        if at.game.compels:
            raise CompelOpen

    def decide(self, turn: Turn[Game]) -> Events:
        yield SessionEnded()


class StartScene(common.StartScene, tag="start-scene"):
    """Open a scene. Bound demons come with their masters, and the GM's named characters each gain a fate point."""

    aspects: SceneAspects = ()
    """The scene's own aspects."""

    def check(self, at: Situation[Game]) -> None:
        common.require_between_scenes(at.game)
        for character in (self.characters or ()) + self.npcs:
            cast.require_available(at, character)

    def decide(self, turn: Turn[Game]) -> Events:
        yield SceneStarted(self.title)
        for name in self.aspects:
            yield aspects.placed(None, Aspect(turn.fresh_id("a"), name))
        available = cast.offstage(turn.game)
        everyone = tuple(found.id for found in available if found.sorcerer)
        named = (everyone if self.characters is None else self.characters) + self.npcs
        yield from cast.enter(turn, distinct((*named, *(found.id for found in available if found.master in named))))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if at.game.scene is None:
            available = cast.offstage(at.game)
            sorcerers = tuple(found.id for found in available if found.sorcerer)
            others = [found.id for found in available if not (found.sorcerer or found.master)]
            yield cls("The red waste", sorcerers[:MAX_CAST]).offer(
                "Start a scene",
                title=name_input("Title"),
                characters=subset("Sorcerers", sorcerers, at.name, most=MAX_CAST),
                npcs=subset("Others", others, at.name, most=cast.OFFERED_NPCS),
            )


class EndScene(common.EndScene[Game], tag="end-scene"):
    """Close the scene, and any conflict in it. Mild consequences from earlier scenes heal."""

    breather: Breather = True

    def check(self, at: Situation[Game]) -> None:
        if at.game.scene is None:
            raise NoScene
        phases.require_calm(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        if turn.game.conflict:
            yield ConflictEnded()
        if self.breather:
            yield StressCleared()
        for each in aspects.consequences(turn.game):
            if each.aspect.severity == "mild" and each.aspect.scene != turn.game.scenes:
                yield aspects.removed(each)
        yield SceneEnded()

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        kind: ActionKind | None = "correction" if at.game.conflict else None
        yield cls().offer("End the scene", kind, breather=yes_or_no("With a breather, clearing stress"))
