"""The areas of Shields and Thunder. They are secret, so a command is never refused for one: it is sent, and fails."""

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.data.songs import song_name
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.state import Game, Zone, ZoneKind
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent
from tablelog_domain.kernel.events import AddressedEvent, EventWithAudience
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.values import CharacterId, put

_EXTENTS = {"near": "those close by", "room": "the whole room", "venue": "the whole venue"}


class ZoneRaised(AnonymousEvent, tag="zone-raised"):
    """A Song of Shields or of Thunder covers an area. Only the GMs see this."""

    bookkeeping = True

    zone: Zone

    def apply(self, game: Game) -> Game:
        return replace(game, zones=put(game.zones, self.zone.effect, self.zone))

    def describe(self, names: Names) -> str:
        return f"{names[self.zone.singer]}'s Song of {song_name(self.zone.kind)} covers {_EXTENTS[self.zone.reach]}."


class PowerBlocked(AddressedEvent, tag="power-blocked"):
    """A shield stops a resonance, an Attunement or a Song. A Song's Essence is still spent."""

    character: CharacterId
    """Who tried."""
    target: CharacterId | None

    def describe(self, names: Names) -> str:
        aim = f" from reaching {names[self.target]}" if self.target else ""
        return f"A shield stops {names[self.character]}'s power{aim}."


def covers(game: Game, zone: Zone, room: str | None, character: str | None) -> bool:
    centre = zone.room or game.bodies[zone.singer].room
    if room is None or centre is None:
        return False
    return zone.reach == "venue" or (room == centre and (zone.reach == "room" or character in zone.inside))


def over(game: Game, kind: ZoneKind, room: str | None, character: str | None) -> list[Zone]:
    return [zone for zone in game.zones.values() if zone.kind == kind and covers(game, zone, room, character)]


def around(game: Game, kind: ZoneKind, character: str) -> list[Zone]:
    return over(game, kind, game.bodies[character].room, character)


def warded(game: Game, *characters: str | None) -> bool:
    """Whether an Ethereal shield covers any of them."""
    return any(around(game, "ethereal-shields", character) for character in characters if character)


def screened(game: Game, one: str, other: str | None) -> bool:
    """Whether a Celestial shield stands between two characters."""
    return other is not None and around(game, "celestial-shields", one) != around(game, "celestial-shields", other)


def blocked(person: Person, target: str | None = None) -> EventWithAudience[PowerBlocked]:
    return PowerBlocked(person.id, target).shown_to(person.audience)
