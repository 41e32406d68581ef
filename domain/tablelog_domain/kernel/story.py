"""Free narration: a chapter that any game may list as its own."""

from tablelog_domain.kernel.commands import STAND_IN, Actions, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import text_input
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import SeatId, Text


class Narrated(PublicEvent, tag="narrated"):
    """A seat adds to the story, with no effect on the rules."""

    retractable = True

    seat: SeatId
    text: Text

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} narrates: “{self.text}”"


class Narrate(Command, tag="narrate"):
    """Add to the story, for everyone. Unlike `say`, it is play: it is in the chronicle and can be undone."""

    text: Text

    def decide(self, turn: Turn[object]) -> Events:
        yield Narrated(turn.seat.id, self.text)

    @classmethod
    def offers(cls, at: Situation[object]) -> Actions:
        yield cls(STAND_IN).offer("Narrate", text=text_input("What happens"))
