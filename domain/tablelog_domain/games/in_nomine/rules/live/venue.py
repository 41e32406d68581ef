"""The venue's rooms, and checking in to them."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.in_nomine import legacy
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.state import Game, Room
from tablelog_domain.games.in_nomine.model.terms import Near, RoomId
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.guards import require_in_sight
from tablelog_domain.games.in_nomine.rules.offering import characters_input, room_input
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, CharacterEvent
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, Actions, Command, Correction
from tablelog_domain.kernel.events import Events, EventWithAudience, PublicEvent
from tablelog_domain.kernel.inputs import deliberate, name_input
from tablelog_domain.kernel.prose import Names, listed, sentence
from tablelog_domain.kernel.refusals import CannotAct, ContestOpen, NothingChanges, Refusal, TooMany
from tablelog_domain.kernel.seats import only
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, distinct, put, without

MAX_ROOMS = 64


class UnknownRoom(Refusal):
    """The venue has no such room."""


def require_room(at: Situation[Game], room: str | None) -> None:
    if room is not None and room not in at.game.rooms:
        raise UnknownRoom(f"The venue has no room “{room}”.")


class RoomAdded(PublicEvent, tag="room-added"):
    """The venue gains a room."""

    retractable = True

    room: Room

    def apply(self, game: Game) -> Game:
        return replace(game, rooms=put(game.rooms, self.room.id, self.room))

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.room.id, self.room.name),)

    def describe(self, names: Names) -> str:
        return sentence(f"The venue gains a room: {self.room.name}")


class AddRoom(Command, tag="add-room"):
    """Add a room for characters to check in to. A Disturbance is placed by its room."""

    senders = GM_ONLY

    name: Name

    def check(self, at: Situation[Game]) -> None:
        if len(at.game.rooms) >= MAX_ROOMS:
            raise TooMany(f"A venue has at most {MAX_ROOMS} rooms.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield RoomAdded(Room(turn.fresh_id("r"), self.name))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls(STAND_IN).offer("Add a room", name=name_input("Name"))


class RoomRemoved(PublicEvent, tag="room-removed"):
    """A room is no longer part of the venue."""

    room: RoomId

    def apply(self, game: Game) -> Game:
        return replace(game, rooms=without(game.rooms, self.room))

    def describe(self, names: Names) -> str:
        return sentence(f"The venue loses a room: {names[self.room]}")


class RemoveRoom(Correction, tag="remove-room"):
    """Close a room. Whoever is in it is checked out."""

    room: RoomId

    def check(self, at: Situation[Game]) -> None:
        require_room(at, self.room)

    def decide(self, turn: Turn[Game]) -> Events:
        yield RoomRemoved(self.room)
        for character in turn.game.present_in(self.room):
            yield from move(turn, character, None)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if rooms := list(at.game.rooms):
            yield cls(STAND_IN, rooms[0]).offer("Remove a room", room=room_input(at, rooms))


class _Move(CharacterEvent):
    room: RoomId | None
    """Where it is now, or null for out of the venue."""
    attended: bool | None = None
    """Whether it now counts as having come to this session. Null in entries written before this was recorded."""
    seen: bool = False
    """Whether `character-appeared` follows, and tells where it is."""

    @classmethod
    def of(cls, person: Person, room: str | None) -> EventWithAudience[Self]:
        seen = room not in (None, person.body.room) and not person.effect("invisible")
        return cls(person.id, room, person.being.attended or room is not None, seen).shown_to(person.audience)

    def apply(self, game: Game) -> Game:
        game, being = game.with_body(self.character, room=self.room), game.being_of(self.character)
        if self.character in game.beside:
            game = replace(game, beside=without(game.beside, self.character))
        attended = legacy.attended_after_move(being, self.room) if self.attended is None else self.attended
        return game if attended == being.attended else game.with_being(self.character, attended=attended)


class RoomEntered(_Move, tag="room-entered"):
    """A character checks in to a room, or out of the venue."""

    def is_bookkeeping(self) -> bool:
        return self.seen

    def describe(self, names: Names) -> str:
        return sentence(f"{names[self.character]} {f'enters {names[self.room]}' if self.room else 'leaves the venue'}")


class CharacterMoved(_Move, tag="character-moved"):
    """A character is put elsewhere: by a teleport, an escape or a GM."""

    anonymous = True

    def describe(self, names: Names) -> str:
        where = "elsewhere" if self.seen else f"in {names[self.room]}" if self.room else "outside the venue"
        return sentence(f"{names[self.character]} is suddenly {where}")


class RoomSeen(AnonymousEvent, tag="room-seen"):
    """A player learns who is to be seen in the room that their character is in."""

    bookkeeping = True

    room: RoomId
    company: tuple[CharacterId, ...]

    def apply(self, game: Game) -> Game:
        elsewhere = {who: room for who, room in game.seen.items() if room != self.room and who not in self.company}
        return replace(game, seen=elsewhere | dict.fromkeys(self.company, self.room))

    def describe(self, names: Names) -> str:
        company = listed(names[who] for who in self.company) or "Nobody else"
        return sentence(f"{company} {'are' if self.company[1:] else 'is'} in {names[self.room]}")


def show_room(game: Game, character: str) -> Events:
    if (room := game.bodies[character].room) and (seat := game.characters[character].seat):
        yield RoomSeen(room, tuple(game.seen_in(room))).shown_to(only(seat))


def move(turn: Turn[Game], character: str, room: str | None) -> Events:
    yield CharacterMoved.of(turn.game.person(character), room)
    yield from show_room(turn.game, character)


def is_fighting(game: Game, character: str) -> bool:
    return any(contest.kind == "attack" for contest in game.contests_of(character))


class EnterRoom(CharacterCommand, tag="enter-room"):
    """Check in to a room, or out of the venue. A character acts, hears and is a target only while in one."""

    when = "session"

    room: RoomId | None
    """The room, or null to leave."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_room(at, self.room)
        if self.room == person.body.room:
            raise NothingChanges(f"{person.name} is there already.")
        # The unconscious and the dead can be carried, so only these two stop a move.
        if person.hindrance in ("frozen", "stunned"):
            raise CannotAct(f"{person.name} is {person.hindrance}.")
        if is_fighting(at.game, person.id):
            raise ContestOpen(f"{person.name} is in a fight, and only flight or an Ofanite's speed escapes one.")

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        yield RoomEntered.of(person, self.room)
        yield from show_room(turn.game, person.id)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if rooms := [room for room in (*at.game.rooms, None) if room != person.body.room]:
            label = "Go elsewhere" if person.body.room else "Check in"
            yield cls(person.id, rooms[0]).offer(label, room=deliberate(room_input(at, rooms)))


class StoodNear(CharacterEvent, tag="stood-near"):
    """A character says whom it stands near. They are not told, so the invisible can listen in."""

    retractable = True

    near: Near

    def apply(self, game: Game) -> Game:
        others = without(game.beside, self.character)
        return replace(game, beside=put(others, self.character, self.near) if self.near else others)

    def describe(self, names: Names) -> str:
        place = f"near {listed(names[other] for other in self.near)}" if self.near else "apart"
        return sentence(f"{names[self.character]} stands {place}")


class StandNear(CharacterCommand, tag="stand-near"):
    """Say whom you are within a few yards of. Until one of you leaves, each is `near` the other's noises and Songs."""

    when = "present"
    interrupts = False

    near: Near

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_in_sight(at, person, *self.near)
        if not self.near and person.id not in at.game.beside:
            raise NothingChanges(f"{person.name} has not claimed to stand near anyone.")

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        yield StoodNear(person.id, distinct(self.near)).shown_to(turn.game.players_of(person.id))

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if company := at.game.company(person):
            near = characters_input(at, "Who is within a few yards", company, least=1)
            yield cls(person.id, (company[0],)).offer("Stand near someone", near=near)
        if person.id in at.game.beside:
            yield cls(person.id, ()).offer("Stand apart")
