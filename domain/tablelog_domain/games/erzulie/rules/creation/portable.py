"""Taking a written character to another night. Rank, dice and wounds belong to the night, and stay behind."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from tablelog_domain.games.erzulie.data import samples
from tablelog_domain.games.erzulie.model.characters import Sheet, Slip
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.rules import guards
from tablelog_domain.games.erzulie.rules.creation import characters
from tablelog_domain.games.erzulie.rules.creation.awakening import CharactersDiscarded
from tablelog_domain.games.erzulie.rules.creation.legality import faults_of
from tablelog_domain.kernel import common
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import Fault, TooMany
from tablelog_domain.kernel.seats import GMS, Runner, Viewer
from tablelog_domain.kernel.turn import Situation, Turn

MAX_DISCARDS = 64
_EXAMPLE = replace(samples.example(4), name="Amédée Toussaint")


class PortableSheet(common.PortableSheet):
    system: Literal["erzulie"]
    character: Sheet


class DiscardAdded(PublicEvent, tag="discard-added"):
    """The Gravedigger gains a character for vignettes, unseen."""

    retractable = True

    discard_count: int
    """How many discards there are now."""

    def apply(self, game: Game) -> Game:
        return replace(game, discard_count=self.discard_count)

    def describe(self, names: Names) -> str:
        return "The Gravedigger slips a stranger in among the discards."


def _known_slip(game: Game, character: str, viewer: Viewer) -> Slip | None:
    if kept := game.characters.get(character):
        return kept.slip
    slip = game.slips.get(character)
    if slip is None or viewer.role == "owner" or character in game.met:
        return slip
    if viewer.role == "gm":
        return slip if slip.author is None or character in game.discards else None
    return (
        slip if viewer.seat and (slip.author == viewer.seat or character in game.draws.get(viewer.seat, ())) else None
    )


class ImportCharacter(common.ImportCharacter[Game], tag="import-character"):
    """Bring in a character from any campaign of this game.

    Before the deal it goes on the pile, as one of the three that `seat`, or the GMs, write. After the deal it joins the
    Gravedigger's discards.
    """

    sheet: PortableSheet

    @classmethod
    def sheet_of(cls, game: Game, character: str, viewer: Viewer) -> PortableSheet | None:
        slip = _known_slip(game, character, viewer)
        return PortableSheet("erzulie", 1, slip.sheet) if slip else None

    @classmethod
    def example(cls) -> PortableSheet:
        return PortableSheet("erzulie", 1, _EXAMPLE)

    def require_room(self, at: Situation[Game], runner: Runner) -> None:
        guards.require_unended(at.game)
        if runner or not at.game.dealt_to:
            characters.require_room(at, runner)
        elif at.game.discard_count >= MAX_DISCARDS:
            raise TooMany(f"The Gravedigger holds {MAX_DISCARDS} discards at most.")

    def faults(self, at: Situation[Game], runner: Runner) -> Iterator[Fault]:
        return faults_of(self.sheet.character, "/sheet/character")

    def decide(self, turn: Turn[Game]) -> Events:
        if turn.game.dealt_to:
            yield DiscardAdded(turn.game.discard_count + 1)
            yield CharactersDiscarded((Slip(turn.fresh_id("c"), None, self.sheet.character),)).shown_to(GMS)
        else:
            yield from characters.write(turn, self.sheet.character, self.runner(turn))
