"""Scenes, and what wears off when one ends."""

from functools import partial

from msgspec.structs import replace

from tablelog_domain.games.cthulu import legacy
from tablelog_domain.games.cthulu.model.characters import Recovery
from tablelog_domain.games.cthulu.model.state import Game, Scene
from tablelog_domain.games.cthulu.model.terms import Condition
from tablelog_domain.games.cthulu.rules import hands, hints
from tablelog_domain.games.cthulu.rules.free_play import FreePlayStarted
from tablelog_domain.games.cthulu.rules.gm import npcs
from tablelog_domain.games.cthulu.rules.guards import require_alive, require_no_contest, require_no_discards
from tablelog_domain.games.cthulu.rules.rounds import RoundStarted
from tablelog_domain.kernel import common
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.common.characters import known_or_prepared
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import Input, deliberate, name_input, subset
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import NoScene
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct, minus, without

ENDS_WITH_SCENE: tuple[Condition, ...] = ("stunned", "taken-out", "giant")


class SceneStarted(common.SceneStarted, tag="scene-started"):
    def apply(self, game: Game) -> Game:
        return replace(game, scene=Scene(self.title))


class SceneEnded(common.SceneEnded, tag="scene-ended"):
    """The scene closes, with any round that is under way."""

    recovered: tuple[Recovery, ...] | None = None
    """Whose conditions end, such as being stunned or taken out. Null in entries written before this was recorded."""
    departed: tuple[CharacterId, ...] | None = None
    """Those who leave the game: its dead enemies. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        for recovery in legacy.recovered_at_scene_end(game) if self.recovered is None else self.recovered:
            game = game.without_conditions(recovery.character, *recovery.conditions)
        departed = legacy.departed_at_scene_end(game) if self.departed is None else self.departed
        return replace(game, characters=without(game.characters, *departed), scene=None, round=None)

    def describe(self, names: Names) -> str:
        recovered = listed(names[recovery.character] for recovery in self.recovered or ())
        return f"The scene closes, and there is time for {recovered} to recover." if recovered else "The scene closes."


def _living_heroes(game: Game) -> tuple[str, ...]:
    return tuple(c.id for c in game.characters.values() if c.as_hero and not c.has("dead"))


class StartScene(common.StartScene, tag="start-scene"):
    """Open a scene and its first round."""

    free_play: bool = False
    """Whether to open it with no round and no initiative, so that anyone may `attempt` something."""

    def check(self, at: Situation[Game]) -> None:
        common.require_between_scenes(at.game)
        require_no_discards(at.game)
        for character in (self.characters or ()) + self.npcs:
            require_alive(known_or_prepared(at, character))

    def decide(self, turn: Turn[Game]) -> Events:
        yield SceneStarted(self.title)
        heroes = _living_heroes(turn.game) if self.characters is None else self.characters
        yield from npcs.enter(turn, distinct(heroes + self.npcs))
        if turn.game.options.deal_each_scene:
            yield hands.CardsGathered()
        yield FreePlayStarted() if self.free_play else RoundStarted(1, turn.fresh_id("p"))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if at.game.scene is None:
            heroes = _living_heroes(at.game)
            foes = minus((character.id for character in npcs.not_in_scene(at.game)), *heroes)
            hint = partial(hints.about_entering, at.game)
            inputs: dict[str, Input] = {
                "title": name_input("Title"),
                "characters": subset("Heroes", heroes, at.name),
                "npcs": deliberate(subset("Enemies", foes, at.name, most=npcs.OFFERED_AT_ONCE, hint=hint)),
            }
            for free_play, label in ((False, "Start a scene"), (True, "Open a scene in free play")):
                yield cls("A dark street", heroes, free_play=free_play).offer(label, **inputs).as_usual()


class EndScene(common.EndScene[Game], tag="end-scene"):
    """Close the scene, even in mid-round. Characters recover, and every hand returns to its limit."""

    def check(self, at: Situation[Game]) -> None:
        if at.game.scene is None:
            raise NoScene
        require_no_contest(at.game)
        require_no_discards(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        everyone = turn.game.characters
        departed = tuple(c.id for c in everyone.values() if c.has("dead") and not c.hero)
        ending = {c.id: tuple(filter(c.has, ENDS_WITH_SCENE)) for c in without(everyone, *departed).values()}
        yield SceneEnded(tuple(Recovery(who, ended) for who, ended in ending.items() if ended), departed)
        yield from hands.restore_hands(turn)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for action in super().offers(at):
            yield replace(action, kind="correction") if at.game.round else action
