"""Guards that many commands share."""

from typing import Literal

from tablelog_domain.games.in_nomine.model.characters import Effect, Person
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import DiscordId, caption
from tablelog_domain.kernel.common.characters import known, require_own_or_gm
from tablelog_domain.kernel.refusals import BadTarget, CannotAct, LacksPower, NoSession, Refusal, SessionOpen
from tablelog_domain.kernel.turn import Situation

When = Literal["always", "unhindered", "downtime", "session", "present", "able"]
"""When a command may be sent. `present` also needs a room, and `able` a character that can act.

`unhindered` is any time, but in a session only for a character that can act.
"""


class NotCheckedIn(Refusal):
    """That character is in no room of the venue."""


class UnknownEffect(Refusal):
    """The character has no effect of that id that allows that."""


class NeedsText(Refusal):
    """That needs a few words in `text`, or other words than it was given."""


class NotCelestial(Refusal):
    """Only an angel or a demon can do or suffer that."""


def require_control(at: Situation[Game], character: str) -> Person:
    """A character that this seat may act for: its own, or for a GM any."""
    return at.game.person(require_own_or_gm(at, character).id)


def why_not_ready(game: Game, person: Person, when: When) -> Refusal | None:
    if when == "always" or (when == "unhindered" and not game.in_session):
        return None
    if when == "downtime":
        return SessionOpen("That is done in downtime, between sessions.") if game.in_session else None
    if not game.in_session:
        return NoSession()
    if when in ("present", "able") and person.body.room is None:
        return NotCheckedIn(f"{person.name} has not checked in to a room.")
    if when in ("unhindered", "able") and (hindrance := person.hindrance):
        return CannotAct(f"{person.name} is {hindrance}.")
    return None


def require_ready(at: Situation[Game], character: str, when: When) -> Person:
    person = require_control(at, character)
    if refusal := why_not_ready(at.game, person, when):
        raise refusal
    return person


def require_in_sight(at: Situation[Game], person: Person, *others: str) -> None:
    for other in others:
        name = known(at, other).label
        if other == person.id:
            raise BadTarget(f"That must be someone other than {name}.")
        if at.game.seen.get(other) != person.body.room:
            raise BadTarget(f"{person.name} does not see {name} in the room.")


def require_violent(person: Person) -> None:
    will = person.force("celestial")
    if any(effect.kind == "subdued" and effect.power >= will for effect in person.body.effects):
        raise CannotAct(f"{person.name} is too subdued for violence.")


def effect_of(person: Person, effect: str) -> Effect:
    for found in person.body.effects:
        if found.id == effect:
            return found
    raise UnknownEffect(f"{person.name} is under no effect “{effect}”.")


def require_celestial(person: Person) -> None:
    if not person.sheet.is_celestial:
        raise NotCelestial(f"{person.name} is neither an angel nor a demon.")


def require_discord(person: Person, kind: DiscordId, which: str = "") -> None:
    if not person.sheet.discords_of(kind, which):
        raise LacksPower(f"{person.name} does not have the Discord {caption(kind)}{f' ({which})' if which else ''}.")
