"""What else the GM can put right by fiat."""

from typing import Literal

from msgspec.structs import replace

from tablelog_domain.games.mu.model.bookkeeping import out_of_the_game
from tablelog_domain.games.mu.model.options import Options
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import Standing
from tablelog_domain.games.mu.rules import conditions, guards
from tablelog_domain.games.mu.rules.sorcery.demons import power_of, require_demon
from tablelog_domain.games.mu.rules.sorcery.rites import new_standing
from tablelog_domain.kernel import common
from tablelog_domain.kernel.commands import STAND_IN, Actions, Correction
from tablelog_domain.kernel.common.characters import known, known_or_prepared, require_in_scene
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import BadTarget, CannotAct, NoContest, NothingChanges
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, without


class SetCondition(common.SetCondition, tag="set-condition"):
    """Take a character out for the scene, or put it back on its feet. The other conditions follow Humanity."""

    condition: Literal["taken-out"]
    """The state to set."""

    def check(self, at: Situation[Game]) -> None:
        found = require_in_scene(at, self.character) if self.value else known(at, self.character)
        guards.require_settled(at.game)
        if found.has(self.condition) == self.value:
            raise NothingChanges(f"{found.label} is not taken out.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield conditions.changed(self.character, self.condition, self.value)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        fallen = [found for found in at.game.characters.values() if found.has("taken-out")]
        for value, label, among in (
            (True, "Take someone out", at.game.cast),
            (False, "Put someone back on their feet", fallen),
        ):
            if who := [found.id for found in among]:
                yield cls(STAND_IN, who[0], "taken-out", value).offer(label, character=choice("Who", who, at.name))


class SetStanding(Correction, tag="set-standing"):
    """Say how a demon stands: to rule on a rite's effect, or to bind it to one of the GM's characters."""

    character: CharacterId
    standing: Standing
    master: CharacterId | None = None
    """Whom it is bound to. For `bound` only."""

    def check(self, at: Situation[Game]) -> None:
        require_demon(known(at, self.character))
        guards.require_settled(at.game)
        if (self.standing == "bound") != (self.master is not None):
            raise BadTarget("A bound demon has a master, and no other has.")
        if self.master and (power_of(at.game, master := known(at, self.master)) or master.minions):
            raise BadTarget(f"{master.label} cannot be a demon's master.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield new_standing(self.character, self.standing, self.master)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        everyone = at.game.characters.values()
        if demons := [found.id for found in everyone if found.demon]:
            demon, standing = choice("Demon", demons, at.name), choice("It is", ("summoned", "contacted", "banished"))
            command = cls(STAND_IN, demons[0], "summoned")
            yield command.offer("Set a demon loose, or out of the world", character=demon, standing=standing)
            if masters := [found.id for found in everyone if not (power_of(at.game, found) or found.minions)]:
                command = cls(STAND_IN, demons[0], "bound", masters[0])
                yield command.offer("Set a demon's master", character=demon, master=choice("Master", masters, at.name))


class CharacterHandedOver(common.HandedToPlayerOrGm[Game], tag="character-handed-over"):
    """Another seat runs a character from now on."""


class HandOver(common.HandOver[Game], tag="hand-over"):
    """Give a character to another seat. A screened one goes to a player only once its sheet is revealed."""

    def check(self, at: Situation[Game]) -> None:
        self.require_change_of_seat(at)
        if at.game.characters[self.character].screened:
            raise CannotAct(f"Reveal the sheet of {at.name(self.character)} first.")
        guards.require_settled(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield CharacterHandedOver.of(self.character, turn.seats[self.seat])


class NpcScrapped(common.NpcScrapped, tag="npc-scrapped"):
    def apply(self, game: Game) -> Game:
        return replace(game, prepared=without(game.prepared, self.character), veils=without(game.veils, self.character))


class RetireCharacter(common.RetireCharacter, tag="retire-character"):
    def check(self, at: Situation[Game]) -> None:
        known_or_prepared(at, self.character)
        guards.require_settled(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        if self.character in turn.game.prepared:
            yield NpcScrapped(self.character).shown_to(GMS)
        else:
            yield conditions.retired(turn.game, self.character)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return cls.offer_among([*at.game.characters, *at.game.prepared], at.name)


class ContestCancelled(PublicEvent, tag="contest-cancelled"):
    """The open roll is called off, or else the open hit, or else the new demon. Spent points stay spent."""

    prompt: PromptId
    """The new id of the prompt that play goes back to, if there is one."""

    def apply(self, game: Game) -> Game:
        if game.contest is None and game.hit is None:
            return replace(out_of_the_game(game, game.the_ritual.demon), ritual=None)
        game = replace(game, contest=None, hit=None, ritual=game.ritual and replace(game.ritual, prompt=self.prompt))
        return game.with_conflict(prompt=self.prompt) if game.conflict else game

    def describe(self, names: Names) -> str:
        return "The contest is called off."


class CancelContest(common.CancelContest[Game], tag="cancel-contest"):
    """Call off the open roll, which may be made again; or the open hit; or a new demon whose sheet is not written."""

    def check(self, at: Situation[Game]) -> None:
        if guards.is_settled(at.game):
            raise NoContest("No roll, hit or ritual is open.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield ContestCancelled(turn.fresh_id("p"))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls(STAND_IN).offer(f"Cancel the {'roll' if at.game.contest else 'hit' if at.game.hit else 'new demon'}")


class OptionsSet(common.OptionsSet[Game], tag="options-set"):
    options: Options


class SetOptions(common.SetOptions[Game], tag="set-options"):
    options: Options

    def decide(self, turn: Turn[Game]) -> Events:
        yield OptionsSet(self.options)
