"""Which character's actions a GM is offered."""

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules.offering import character_input
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import NothingChanges
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, SeatId, put


class FocusSet(AddressedEvent, tag="focus-set"):
    """A GM picks the character whose actions it is offered. Only the GMs see this."""

    retractable = True
    bookkeeping = True

    seat: SeatId
    character: CharacterId

    def apply(self, game: Game) -> Game:
        return replace(game, focus=put(game.focus, self.seat, self.character))

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} turns to {names[self.character]}."


class SetFocus(Command, tag="set-focus"):
    """Be offered every action of one character: a GM's own, or a player's whose phone has died.

    It changes only what `actions` lists. A GM may always send any character's command.
    """

    senders = GM_ONLY

    character: CharacterId

    def check(self, at: Situation[Game]) -> None:
        if known(at, self.character).id == at.game.focus.get(at.seat.id):
            raise NothingChanges(f"You are acting for {at.name(self.character)} already.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield FocusSet(turn.seat.id, self.character).shown_to(GMS)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if others := [character for character in at.game.characters if character != at.game.focus.get(at.seat.id)]:
            yield cls(others[0]).offer("Act for a character", character=character_input(at, "Who", others))
