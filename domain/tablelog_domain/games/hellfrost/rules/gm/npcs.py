"""Enemies: the GM prepares them in secret, and the table meets them in a scene."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablelog_domain.games.hellfrost.data import samples
from tablelog_domain.games.hellfrost.model.characters import Character, Sheet
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.rules.creation.legality import faults_of
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import FormInput
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import TooMany, refuse_sheet
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Value, put

MAX_ENEMIES = 64


def prepared(game: Game) -> list[str]:
    """The enemies that only the GMs know of."""
    return [each for each in game.sheets if each not in game.characters]


class PreparedEnemy(Value):
    """An enemy that the table has not met."""

    id: CharacterId
    sheet: Sheet


class NpcPrepared(AddressedEvent, tag="npc-prepared"):
    """The GM readies an enemy. Only the GMs see this, or ever see its sheet."""

    retractable = True
    bookkeeping = True

    character: CharacterId
    sheet: Sheet

    def apply(self, game: Game) -> Game:
        return game.with_sheet(self.character, self.sheet)

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.character, self.sheet.name),)

    def describe(self, names: Names) -> str:
        return f"{self.sheet.name} waits out of sight."


class NpcRevealed(PublicEvent, tag="npc-revealed"):
    """The table meets a prepared enemy, and learns its name, its size and whether it is a Wild Card or a ship."""

    bookkeeping = True

    character: Character

    def apply(self, game: Game) -> Game:
        return replace(game, characters=put(game.characters, self.character.id, self.character))

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.character.id, self.character.name),)

    def describe(self, names: Names) -> str:
        return f"{self.character.name} is revealed."


class PrepareNpc(Command, tag="prepare-npc"):
    """Ready a Wild Card villain, an Extra or an enemy ship, in secret. Its Edges need meet no requirements."""

    senders = GM_ONLY

    sheet: Sheet

    def check(self, at: Situation[Game]) -> None:
        game = at.game
        if len(game.sheets) - sum(each.side == "heroes" for each in game.characters.values()) >= MAX_ENEMIES:
            raise TooMany(f"A campaign holds {MAX_ENEMIES} enemies at most. Retire some first.")
        refuse_sheet(faults_of(self.sheet, game.own_edges, earned=False))

    def decide(self, turn: Turn[Game]) -> Events:
        yield NpcPrepared(turn.fresh_id("c"), self.sheet).shown_to(GMS)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for sort, sheet in samples.ENEMIES.items():
            yield cls(sheet).offer(f"Prepare an enemy: {sort}", sheet=FormInput("Sheet"))
