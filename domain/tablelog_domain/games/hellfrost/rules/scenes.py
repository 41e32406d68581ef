"""Scenes: who is there, in what light, and aboard which ship."""

from collections.abc import Iterable
from functools import partial
from typing import get_args

from msgspec.structs import replace

from tablelog_domain.games.hellfrost.model.state import Game, Scene, Surroundings
from tablelog_domain.games.hellfrost.model.terms import MAX_FATIGUE, GroundName, LightName
from tablelog_domain.games.hellfrost.rules import effects, guards
from tablelog_domain.games.hellfrost.rules.combat import rounds
from tablelog_domain.games.hellfrost.rules.gm import npcs
from tablelog_domain.kernel import common
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import known, require_in_scene
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, choice, deliberate, name_input, secondary, subset, yes_or_no
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import BadTarget, CannotAct, NothingChanges
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct, minus, without

_SURROUNDINGS: dict[str, Input] = {
    "surroundings__light": choice("Light", get_args(LightName)),
    "surroundings__ground": choice("Ground", get_args(GroundName)),
    "surroundings__no_running": yes_or_no("The ground forbids running"),
}


class SceneStarted(common.SceneStarted, tag="scene-started"):
    surroundings: Surroundings = Surroundings()

    def apply(self, game: Game) -> Game:
        return replace(game, scene=Scene(self.title, self.surroundings))


class SceneEnded(common.SceneEnded, tag="scene-ended"):
    """The scene closes. Enemies that are dead, and enemy Extras that are down, leave the game."""

    gone: tuple[CharacterId, ...] = ()
    """Those enemies."""

    def apply(self, game: Game) -> Game:
        game = replace(game, scene=None)
        for character in self.gone:
            game = game.without_character(character)
        return game


class CharactersEntered(common.CharactersEntered, tag="characters-entered"):
    """Characters join the scene. In a fight they are dealt in at once, and a villain draws its two stones."""

    def apply(self, game: Game) -> Game:
        return game.with_scene(cast=game.the_scene.cast + self.characters)


class CharacterLeft(common.CharacterLeft, tag="character-left"):
    def apply(self, game: Game) -> Game:
        scene, gone = game.the_scene, self.character
        game = game.with_scene(cast=minus(scene.cast, gone), passing=minus(scene.passing, gone))
        if (fight := game.fight) is None:
            return game
        return game.with_fight(
            cards=without(fight.cards, gone),
            spares=tuple([spare for spare in fight.spares if spare.character != gone]),
            holding=minus(fight.holding, gone),
            turns=tuple([each for each in fight.turns if each.character != gone]),
        )


def _enter(turn: Turn[Game], named: tuple[str, ...]) -> Events:
    characters = npcs.with_groups(turn.game, named, _absent(turn.game))
    for character in characters:
        if character not in turn.game.characters:
            yield npcs.reveal(turn.game, character)
    if characters:
        yield CharactersEntered(characters)


def leave(turn: Turn[Game], gone: str) -> Events:
    yield from effects.end_effects(turn, lambda bearer, effect: gone in (bearer.id, effect.other, effect.turn_of))
    yield CharacterLeft(gone)


def _absent(game: Game) -> list[str]:
    cast = game.scene.cast if game.scene else ()
    met = [each.id for each in game.characters.values() if each.id not in cast and "dead" not in each.conditions]
    return met + npcs.prepared(game)


def _require_absent(at: Situation[Game], characters: tuple[str, ...]) -> None:
    absent = _absent(at.game)
    for character in npcs.with_groups(at.game, characters, absent):
        if character not in absent:
            found = known(at, character)
            if "dead" in found.conditions:
                raise CannotAct(f"{found.label} is dead.")
            raise NothingChanges(f"{found.label} is in the scene already.")


def _newcomers(at: Situation[Game], label: str, among: Iterable[str], least: int) -> Input:
    def hint(each: str) -> str | None:
        return None if each in at.game.characters else "Hidden until now"

    return deliberate(subset(label, among, partial(npcs.label_of, at.game), least, most=128, hint=hint))


def _living_heroes(game: Game) -> tuple[str, ...]:
    return tuple([each.id for each in game.characters.values() if each.side == "heroes" and not each.is_gone])


class StartScene(common.StartScene, tag="start-scene"):
    """Open a scene. `start-round` begins a fight in it. In `npcs`, a group's id stands for its members."""

    surroundings: Surroundings = Surroundings()

    def check(self, at: Situation[Game]) -> None:
        common.require_between_scenes(at.game)
        _require_absent(at, (self.characters or ()) + self.npcs)

    def decide(self, turn: Turn[Game]) -> Events:
        yield SceneStarted(self.title, self.surroundings)
        heroes = _living_heroes(turn.game) if self.characters is None else self.characters
        yield from _enter(turn, heroes + self.npcs)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if at.game.scene is None:
            heroes = _living_heroes(at.game)
            yield (
                cls("A snowbound road", heroes)
                .offer(
                    "Start a scene",
                    title=name_input("Title"),
                    characters=subset("Heroes", heroes, at.name),
                    npcs=_newcomers(at, "Enemies", minus(_absent(at.game), *heroes), least=0),
                    **{field: secondary(blank) for field, blank in _SURROUNDINGS.items()},
                )
                .as_usual()
            )


class EndScene(common.EndScene[Game], tag="end-scene"):
    """Close the scene and any fight. Effects end, the Shaken recover, the fallen wake unless bleeding or worn out."""

    def check(self, at: Situation[Game]) -> None:
        guards.require_scene(at.game)
        guards.require_no_contest(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        if turn.game.fight:
            yield rounds.FightEnded()
        for each in turn.game.cast:
            for effect in each.effects:
                yield effects.EffectEnded(each.id, effect, moot=each.is_gone)
            if not each.is_gone:
                yield from effects.lose(turn, each.id, "shaken", "berserk", "entangled", "injured-briefly", "prone")
                if "bleeding-out" not in each.conditions and each.fatigue < MAX_FATIGUE:
                    yield from effects.lose(turn, each.id, "incapacitated")
        yield SceneEnded(tuple([each.id for each in turn.game.cast if each.side == "enemies" and each.is_gone]))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for action in super().offers(at):
            yield replace(action, kind=guards.open_unless_waiting(at))


class BringIn(common.BringIn, tag="bring-in"):
    """Bring heroes or enemies into the scene under way. A group's id stands for its members."""

    def check(self, at: Situation[Game]) -> None:
        guards.require_scene(at.game)
        _require_absent(at, self.characters)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from _enter(turn, self.characters)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if waiting := _absent(at.game):
            who = _newcomers(at, "Who", waiting, least=1)
            yield cls((waiting[0],)).offer("Bring into the scene", guards.open_unless_waiting(at), characters=who)


class Dismiss(common.Dismiss[Game], tag="dismiss"):
    def check(self, at: Situation[Game]) -> None:
        require_in_scene(at, self.character)
        guards.require_no_contest(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from leave(turn, self.character)


class SurroundingsSet(PublicEvent, tag="surroundings-set"):
    """The scene's light or ground changes."""

    retractable = True

    surroundings: Surroundings

    def apply(self, game: Game) -> Game:
        return game.with_scene(surroundings=self.surroundings)

    def describe(self, names: Names) -> str:
        now = self.surroundings
        slow = " and unfit for running" if now.no_running else ""
        return f"It is {now.light.replace('-', ' ')}, and the ground is {now.ground}{slow}."


class SetSurroundings(Command, tag="set-surroundings"):
    """Change the scene's light and ground, which hold for every roll that does not give its own."""

    senders = GM_ONLY

    surroundings: Surroundings

    def check(self, at: Situation[Game]) -> None:
        guards.require_scene(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield SurroundingsSet(self.surroundings)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if at.game.scene:
            yield cls(at.game.scene.surroundings).offer("Change the light or the ground", **_SURROUNDINGS)


class CrewSet(PublicEvent, tag="crew-set"):
    """Who travels on a ship, from now on."""

    retractable = True

    ship: CharacterId
    crew: tuple[CharacterId, ...]

    def apply(self, game: Game) -> Game:
        for each in game.characters.values():
            if each.id in self.crew or each.aboard == self.ship:
                game = game.with_character(each.id, aboard=self.ship if each.id in self.crew else None)
        return game

    def describe(self, names: Names) -> str:
        return f"{names[self.ship]} carries {listed(names[each] for each in self.crew) or 'nobody'}."


class SetCrew(Command, tag="set-crew"):
    """Say who travels on a ship. Only they can Soak its wounds, with Neorthe's rune."""

    senders = GM_ONLY

    ship: CharacterId
    crew: common.Cast

    def check(self, at: Situation[Game]) -> None:
        guards.require_no_contest(at.game)
        if not known(at, self.ship).ship:
            raise BadTarget(f"{at.name(self.ship)} is not a ship.")
        for each in self.crew:
            if known(at, each).ship:
                raise BadTarget(f"{at.name(each)} is a ship itself.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield CrewSet(self.ship, distinct(self.crew))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        everyone = at.game.characters.values()
        if ships := [each.id for each in everyone if each.ship]:
            crew = subset("Aboard", [each.id for each in everyone if not each.ship], at.name, most=128)
            action = cls(ships[0], ()).offer("Say who is aboard a ship", ship=choice("Ship", ships, at.name), crew=crew)
            yield action.with_warning("Whoever is not ticked leaves the ship.")
