"""Characters that the GMs run."""

from tablelog_domain.games.in_nomine.data.samples import PASSER_BY
from tablelog_domain.games.in_nomine.model.sheet import Sheet
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import RoomId
from tablelog_domain.games.in_nomine.rules.creation import legality
from tablelog_domain.games.in_nomine.rules.creation.characters import create, require_room_for_character
from tablelog_domain.games.in_nomine.rules.creation.choices import sheet_choices
from tablelog_domain.games.in_nomine.rules.live.venue import RoomEntered, require_room
from tablelog_domain.games.in_nomine.rules.offering import room_input
from tablelog_domain.games.in_nomine.rules.powers.lore import lore_known
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import new_sheet
from tablelog_domain.kernel.refusals import NoSession, refuse_sheet
from tablelog_domain.kernel.turn import Situation, Turn


def is_extra(game: Game, character: str) -> bool:
    """An ordinary mortal whom the GMs run."""
    body = game.bodies.get(character)
    return (
        body is not None
        and game.characters[character].seat is None
        and game.beings[body.being].sheet.nature == "mortal"
    )


class CreateNpc(Command, tag="create-npc"):
    """Make a character for the GMs to run, with any Forces and no budget. Its name is public like any other."""

    senders = GM_ONLY

    sheet: Sheet
    room: RoomId | None = None
    """A room to check it in to at once, during a session."""

    def check(self, at: Situation[Game]) -> None:
        require_room_for_character(at.game)
        refuse_sheet(legality.shape_faults(lore_known(at), self.sheet))
        require_room(at, self.room)
        if self.room and not at.game.in_session:
            raise NoSession

    def choices(self, at: Situation[Game]) -> Choices:
        return sheet_choices(at, lore_known(at), self.sheet)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from create(turn, self.sheet, None)
        if self.room:
            yield RoomEntered.of(turn.game.person(next(reversed(turn.game.characters))), self.room)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        where = {"room": room_input(at, (None, *at.game.rooms))} if at.is_brisk and at.game.in_session else {}
        yield cls(PASSER_BY).offer("Create a character for the GMs", sheet=new_sheet("Sheet", "name"), **where)
