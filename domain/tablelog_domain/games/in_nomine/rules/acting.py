"""The base class of the commands that one character performs."""

from typing import ClassVar, Literal, get_args

from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules.gm.petitions import WordedRequest, ask_leave
from tablelog_domain.games.in_nomine.rules.guards import When, require_ready, why_not_ready
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.offering import filed
from tablelog_domain.kernel.commands import Actions, Command
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId

Topic = Literal["Tasks", "Songs", "Powers", "Artifacts", "Harm", "Flaws", "Downtime"]


class CharacterCommand(Command):
    """Something that one character does. A GM may send it for any character."""

    when: ClassVar[When] = "able"
    interrupts: ClassVar[bool] = True
    """Whether it breaks off an invocation."""
    topic: ClassVar[Topic | None] = None
    """The heading that its actions are offered under. The commonest have none, and so are always in sight."""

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
        ready = at.once(_ready_people)[cls.when]
        if not at.is_gm:
            has_several = len(at.once(_people)) > 1
            for person in ready:
                for action in cls.offers_for(at, person):
                    yield filed(action, person.name if has_several else None, cls.topic)
            return
        # Every action of the character in focus; failing that, one example, so that each type is listed.
        focus = at.game.focus.get(at.seat.id)
        for person in ready:
            allowed = (action for action in cls.offers_for(at, person) if at.allows(action.command))
            if first := next(allowed, None):
                for action in (first, *allowed) if person.id == focus else (first,):
                    yield filed(action, f"For {person.name}", cls.topic, fiat=person.character.seat is not None)
                return


def _people(at: Situation[Game]) -> list[Person]:
    """Those whom a seat may act for. For a GM the one in focus comes first, and then the GMs' own."""
    if not at.is_gm:
        return [at.game.person(character) for character in at.game.run_by(at.seat.id)]
    focus = at.game.focus.get(at.seat.id)
    return sorted(at.game.people, key=lambda person: (person.id != focus, person.character.seat is not None))


def _ready_people(at: Situation[Game]) -> dict[When, list[Person]]:
    people = at.once(_people)
    return {when: [each for each in people if not why_not_ready(at.game, each, when)] for when in get_args(When)}
