"""Characters that the GMs run."""

from tablelog_domain.games.in_nomine.data.samples import PASSER_BY
from tablelog_domain.games.in_nomine.model.sheet import Sheet
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules.creation import legality
from tablelog_domain.games.in_nomine.rules.creation.characters import create, require_room_for_character
from tablelog_domain.games.in_nomine.rules.powers.lore import lore_known
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import FormInput
from tablelog_domain.kernel.refusals import refuse_sheet
from tablelog_domain.kernel.turn import Situation, Turn


class CreateNpc(Command, tag="create-npc"):
    """Make a character for the GMs to run, with any Forces and no budget. Its name is public like any other."""

    senders = GM_ONLY

    sheet: Sheet

    def check(self, at: Situation[Game]) -> None:
        require_room_for_character(at.game)
        refuse_sheet(legality.shape_faults(lore_known(at), self.sheet))

    def decide(self, turn: Turn[Game]) -> Events:
        yield from create(turn, self.sheet, None)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls(PASSER_BY).offer("Create a character for the GMs", sheet=FormInput("Sheet"))
