"""The base class of the commands that one character performs."""

from typing import ClassVar

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules.gm.petitions import WordedRequest, ask_leave
from tablelog_domain.games.in_nomine.rules.guards import When, require_ready, why_not_ready
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.offering import on_behalf
from tablelog_domain.kernel.commands import Actions, Command
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId


class CharacterCommand(Command):
    """Something that one character does. A GM may send it for any character."""

    when: ClassVar[When] = "able"
    interrupts: ClassVar[bool] = True
    """Whether it breaks off an invocation."""

    character: CharacterId

    def guard(self, at: Situation[Game], person: Person) -> None:
        """The command's own guards."""

    def request(self, turn: Turn[Game], person: Person) -> WordedRequest | None:
        """What a player must ask a GM to allow, if anything. `perform` then waits for the GM's `accept`."""
        return None

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        raise NotImplementedError

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        raise NotImplementedError

    def check(self, at: Situation[Game]) -> None:
        self.guard(at, require_ready(at, self.character, self.when))

    def decide(self, turn: Turn[Game]) -> Events:
        if self.interrupts and turn.game.bodies[self.character].effects:
            yield from effects.interrupt(turn.game, self.character)
        person = turn.game.person(self.character)
        request = None if turn.is_gm else self.request(turn, person)
        yield from ask_leave(turn, *request) if request else self.perform(turn, person)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        game = at.game
        if not at.is_gm:
            own = game.run_by(at.seat.id)
            for character in own:
                for action in cls._open_to(at, character):
                    yield replace(action, label=f"{at.name(character)}: {action.label}") if own[1:] else action
            return
        # Every action of the character in focus; failing that, one example, so that each type is listed.
        focus = game.focus.get(at.seat.id)
        for each in sorted(game.characters.values(), key=lambda c: (c.id != focus, c.seat is not None)):
            allowed = (action for action in cls._open_to(at, each.id) if at.allows(action.command))
            if first := next(allowed, None):
                for action in (first, *allowed) if each.id == focus else (first,):
                    yield on_behalf(action, each.label, fiat=each.seat is not None)
                return

    @classmethod
    def _open_to(cls, at: Situation[Game], character: str) -> Actions:
        person = at.game.person(character)
        return iter(()) if why_not_ready(at.game, person, cls.when) else cls.offers_for(at, person)
