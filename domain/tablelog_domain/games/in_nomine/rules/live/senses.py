"""What those in a room perceive of each other: who is there, Auras, and the invisible."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.characters import Body, Person
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import RoomId, Spend
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.mechanics.essence import amounts, require_essence, spend
from tablelog_domain.games.in_nomine.rules.offering import amount_input
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, CharacterEvent
from tablelog_domain.games.in_nomine.rules.songs import illusions, zones
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import deliberate
from tablelog_domain.kernel.prose import Names, counted, listed, sentence
from tablelog_domain.kernel.refusals import OutOfRange
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, put, without

AURA_SIGHT = 3

SightingCause = Literal["move", "song"]


class _Sighting(CharacterEvent, AnonymousEvent):
    room: RoomId
    cause: SightingCause | None = None
    """Whether it changes rooms, or invisibility begins or ends. Null in entries written before this was recorded."""

    def is_bookkeeping(self) -> bool:
        return self.cause is None


class CharacterAppeared(_Sighting, tag="character-appeared"):
    """Those in a room see someone there, whether they walked in or not."""

    def apply(self, game: Game) -> Game:
        return replace(game, seen=put(without(game.seen, self.character), self.character, self.room))

    def describe(self, names: Names) -> str:
        verb = "appears out of nowhere in" if self.cause == "song" else "enters"
        return sentence(f"{names[self.character]} {verb} {names[self.room]}")


class CharacterDisappeared(_Sighting, tag="character-disappeared"):
    """Those in a room no longer see someone there, whether they walked out or not."""

    def apply(self, game: Game) -> Game:
        return replace(game.apart(self.character), seen=without(game.seen, self.character))

    def describe(self, names: Names) -> str:
        verb = "vanishes from" if self.cause == "song" else "leaves"
        return sentence(f"{names[self.character]} {verb} {names[self.room]}")


class SensesChanged(CharacterEvent, AnonymousEvent, tag="senses-changed"):
    """What a character perceives in the room, beyond plain sight, changes."""

    auras: tuple[CharacterId, ...]
    """Those whose Aura it perceives."""
    unseen: int
    """How many invisible presences it senses."""

    def apply(self, game: Game) -> Game:
        return game.with_body(self.character, auras=self.auras, unseen=self.unseen)

    def describe(self, names: Names) -> str:
        sensed = [f"an Aura about {names[other]}" for other in self.auras]
        sensed += [counted(self.unseen, "unseen presence")] if self.unseen else []
        return sentence(f"{names[self.character]} senses {listed(sensed) or 'nothing strange any more'}")


def _invisibility(body: Body) -> int | None:
    """The Ethereal Forces that must be exceeded to sense someone invisible."""
    for effect in body.effects:
        if effect.kind == "invisible":
            return effect.power
    return None


def _sightings(game: Game, before: Game) -> Iterator[CharacterAppeared | CharacterDisappeared]:
    for character, body in game.bodies.items():
        was, now = game.seen.get(character), body.room if not body.effects or _invisibility(body) is None else None
        if was != now:
            stayed = character in before.bodies and before.bodies[character].room == body.room
            cause: SightingCause = "song" if stayed else "move"
            if was:
                yield CharacterDisappeared(character, was, cause)
            if now:
                yield CharacterAppeared(character, now, cause)


def _perceptions(game: Game) -> Iterator[SensesChanged]:
    auras: dict[str | None, list[str]] = {}
    veils: dict[str | None, list[tuple[str, int]]] = {}
    for character, body in game.bodies.items():
        if body.room is None:
            continue
        if body.effects and (veil := _invisibility(body)) is not None:
            veils.setdefault(body.room, []).append((character, veil))
        elif game.beings[body.being].sheet.discord("aura") and game.person(character).suffers("aura"):
            auras.setdefault(body.room, []).append(character)
    for character, body in game.bodies.items():
        sees_auras = body.room in auras and game.beings[body.being].sheet.forces.celestial >= AURA_SIGHT
        if sees_auras or body.room in veils or body.auras or body.unseen:
            person = game.person(character)
            perceived = _auras(game, person, auras.get(body.room, []))
            unseen = len(_sensed(person, veils[body.room])) if body.room in veils else 0
            if perceived != body.auras or unseen != body.unseen:
                yield SensesChanged(character, perceived, unseen)


def _auras(game: Game, person: Person, bearers: list[str]) -> tuple[str, ...]:
    if not person.is_aware or person.force("celestial") < AURA_SIGHT:
        return ()
    own = person.id
    return tuple([other for other in bearers if other != own and not (game.zones and zones.screened(game, own, other))])


def _sensed(person: Person, veils: list[tuple[str, int]], essence: int = 0) -> list[str]:
    sight = person.force("ethereal") + essence
    return [] if person.is_out else [other for other, veil in veils if other != person.id and sight > veil]


def sensed_by(game: Game, person: Person, essence: int = 0) -> list[str]:
    """The invisible whose presence someone senses."""
    here = game.present_in(person.body.room)
    veils = [(other, veil) for other in here if (veil := _invisibility(game.bodies[other])) is not None]
    return _sensed(person, veils, essence)


def update_senses(game: Game, before: Game) -> Events:
    """Bring what everyone sees and senses up to date, whatever has changed it."""
    for sighting in _sightings(game, before):
        yield sighting.shown_to(game.players_of(*game.present_in(sighting.room)))
    for perception in _perceptions(game):
        yield perception.shown_to(game.person(perception.character).audience)


def at_rest(turn: Turn[Game]) -> Events:
    # Rooms, effects, zones and sheets all change through a body, and most commands touch none.
    if turn.game.bodies is not turn.before.bodies:
        yield from update_senses(turn.game, turn.before)
        yield from illusions.show_newcomers(turn)


class RoomSearched(CharacterEvent, tag="room-searched"):
    """A character strains to sense the invisible."""

    unseen: int
    """How many presences it senses for a moment."""

    def describe(self, names: Names) -> str:
        found = counted(self.unseen, "unseen presence") if self.unseen else "nobody"
        return f"{names[self.character]} searches the air, and senses {found}."


class SearchRoom(CharacterCommand, tag="search-room"):
    """Add Essence to Ethereal Forces for one look for the invisible. Without Essence, the view tells already."""

    topic = "Tasks"

    essence: Spend

    def guard(self, at: Situation[Game], person: Person) -> None:
        if not self.essence:
            raise OutOfRange("A search takes at least 1 Essence. What is sensed without it is in the view.")
        require_essence(person, self.essence)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        yield from spend(person, self.essence)
        yield RoomSearched(person.id, len(sensed_by(turn.game, person, self.essence))).shown_to(person.audience)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if allowed := amounts(person, 1):
            yield cls(person.id, allowed[0]).offer(
                "Search for the invisible", essence=deliberate(amount_input(allowed))
            )
