"""Game sessions, scenes and rounds."""

from msgspec.structs import replace

from tablelog_domain.games.cthulu.model.state import Character, Game, Round, Scene
from tablelog_domain.games.cthulu.model.terms import Condition
from tablelog_domain.games.cthulu.rules import guards as phases
from tablelog_domain.games.cthulu.rules import hands
from tablelog_domain.games.cthulu.rules.gm import npcs as enemies
from tablelog_domain.kernel import common
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.common.characters import known_or_prepared
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import name_input, subset
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import NoScene, Refusal, RoundOpen
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, distinct, minus


class DiscardsPending(Refusal):
    """Someone has yet to discard down to their limit."""


def _cleared(character: Character, *conditions: Condition) -> Character:
    return (
        replace(character, conditions=minus(character.conditions, *conditions)) if character.conditions else character
    )


def _require_no_discards(game: Game) -> None:
    if game.discarding:
        raise DiscardsPending


class SessionStarted(common.SessionStarted[Game], tag="session-started"):
    pass


class SessionEnded(common.SessionEnded[Game], tag="session-ended"):
    def apply(self, game: Game) -> Game:
        return replace(game, in_session=False, discarding=None)


class SceneStarted(common.SceneStarted, tag="scene-started"):
    def apply(self, game: Game) -> Game:
        return replace(game, scene=Scene(self.title))


class SceneEnded(common.SceneEnded, tag="scene-ended"):
    """The scene closes. The stunned and the taken out recover, and dead enemies leave the game."""

    def apply(self, game: Game) -> Game:
        characters = {
            character.id: _cleared(character, "stunned", "taken-out", "giant")
            for character in game.characters.values()
            if character.hero or not character.has("dead")
        }
        return replace(game, characters=characters, scene=None, round=None)


class RoundStarted(PublicEvent, tag="round-started"):
    """A round begins, with the question of who goes first."""

    number: int
    """The round's number in its scene, from 1."""
    prompt: PromptId

    def apply(self, game: Game) -> Game:
        assert game.scene is not None
        return replace(game, scene=replace(game.scene, rounds=self.number), round=Round(self.prompt))

    def describe(self, names: Names) -> str:
        return f"Round {self.number} begins."


class RoundEnded(PublicEvent, tag="round-ended"):
    """Everyone has acted or passed. Giants shrink."""

    bookkeeping = True

    recovered: tuple[CharacterId, ...]
    """Those whose stun is over."""

    def apply(self, game: Game) -> Game:
        characters = {
            key: _cleared(character, "giant", "stunned") if key in self.recovered else _cleared(character, "giant")
            for key, character in game.characters.items()
        }
        return replace(game, characters=characters, round=None)

    def describe(self, names: Names) -> str:
        recovered = listed(names[character] for character in self.recovered)
        return f"The round ends, and the stun wears off for {recovered}." if recovered else "The round ends."


def end_round(turn: Turn[Game]) -> Events:
    game = turn.game
    if game.round is None or game.contest or phases.ready(game):
        return
    # One who was stunned after acting has yet to lose an action, and loses next round's.
    lasts_round, acted = game.options.stun_lasts_round, game.round.acted
    stunned = [character.id for character in game.cast if character.has("stunned")]
    yield RoundEnded(tuple(character for character in stunned if lasts_round or character not in acted))
    yield from hands.restore_hands(turn)


class StartSession(common.StartSession[Game], tag="start-session"):
    """Begin a game session. Each player with a hero draws 3 cards; the GM draws 3, and one more for each of them."""

    def decide(self, turn: Turn[Game]) -> Events:
        yield SessionStarted(turn.game.sessions + 1, self.title)


class EndSession(common.EndSession[Game], tag="end-session"):
    """End the game session, between scenes. The cards are gathered in."""

    def check(self, at: Situation[Game]) -> None:
        common.require_between_scenes(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield SessionEnded()
        yield hands.CardsGathered()


def _living_heroes(game: Game) -> tuple[str, ...]:
    return tuple(
        character.id for character in game.characters.values() if character.heroism and not character.has("dead")
    )


class StartScene(common.StartScene, tag="start-scene"):
    """Open a scene and its first round."""

    def check(self, at: Situation[Game]) -> None:
        common.require_between_scenes(at.game)
        _require_no_discards(at.game)
        for character in (self.characters or ()) + self.npcs:
            phases.require_alive(known_or_prepared(at, character))

    def decide(self, turn: Turn[Game]) -> Events:
        yield SceneStarted(self.title)
        heroes = _living_heroes(turn.game) if self.characters is None else self.characters
        yield from enemies.enter(turn, distinct(heroes + self.npcs))
        if turn.game.options.deal_each_scene:
            yield hands.CardsGathered()
        yield RoundStarted(1, turn.fresh_id("p"))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if at.game.scene is None:
            heroes = _living_heroes(at.game)
            foes = minus((character.id for character in enemies.offstage(at.game)), *heroes)
            yield cls("A dark street", heroes).offer(
                "Start a scene",
                title=name_input("Title"),
                characters=subset("Heroes", heroes, at.name),
                npcs=subset("Enemies", foes, at.name, most=enemies.OFFERED_AT_ONCE),
            )


class EndScene(common.EndScene[Game], tag="end-scene"):
    """Close the scene, even in mid-round. Every hand returns to its limit."""

    def check(self, at: Situation[Game]) -> None:
        if at.game.scene is None:
            raise NoScene
        phases.require_calm(at.game)
        _require_no_discards(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield SceneEnded()
        yield from hands.restore_hands(turn)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls().offer("End the scene", "correction" if at.game.round else "open")


class StartRound(common.StartRound[Game], tag="start-round"):
    """Play another round of the scene."""

    def check(self, at: Situation[Game]) -> None:
        if at.game.scene is None:
            raise NoScene
        if at.game.round:
            raise RoundOpen
        _require_no_discards(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        assert turn.game.scene is not None
        yield RoundStarted(turn.game.scene.rounds + 1, turn.fresh_id("p"))
