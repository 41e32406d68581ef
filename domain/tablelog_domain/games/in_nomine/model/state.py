"""What the rules need next. A seat's share of the log fills in only the parts that it may know."""

from datetime import datetime
from typing import Any, Literal

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.characters import Being, Body, Character, Person
from tablelog_domain.games.in_nomine.model.options import Options
from tablelog_domain.games.in_nomine.model.pending import (
    BidLimits,
    Contest,
    Inquiry,
    OpenTask,
    Overture,
    Petition,
    Question,
    Riposte,
    Stake,
)
from tablelog_domain.games.in_nomine.model.sheet import Lore
from tablelog_domain.games.in_nomine.model.terms import EffectId, GameTime, Level, NoiseKind, Reach, RoomId, Side, Words
from tablelog_domain.kernel.seats import PrivateAudience, with_gms
from tablelog_domain.kernel.values import CharacterId, Id, Name, Value, minus, put, without

ZoneKind = Literal["corporeal-shields", "ethereal-shields", "celestial-shields", "thunder"]


class Room(Value):
    """A part of the venue."""

    id: RoomId
    name: Name


class GameClock(Value):
    """The clock that durations run on. While it runs, it reads `elapsed` plus the time since `since`."""

    elapsed: GameTime = 0
    since: datetime | None = None
    """When it was last set going, in UTC. Null while it stands still."""


class Noise(Value):
    """A Disturbance, as only the GMs know it."""

    kind: NoiseKind
    level: Level
    room: RoomId
    maker: CharacterId | None
    """Who made it, or null for a GM's own."""
    near: tuple[CharacterId, ...] = ()


class Disturbance(Value):
    """A noise that has sounded."""

    id: Id
    """Its id, for `add-hearers`."""
    noise: Noise
    hearers: tuple[CharacterId, ...]


class Zone(Value):
    """The area of a Song of Shields or of Thunder."""

    effect: EffectId
    """The singer's effect, which it ends with."""
    kind: ZoneKind
    """The Song."""
    singer: CharacterId
    room: RoomId | None
    """Where it is fixed, or null if it moves with the singer."""
    reach: Reach
    inside: tuple[CharacterId, ...]
    """Those who were near the singer, the singer included."""
    held: tuple[Noise, ...] = ()
    """The noises that it holds back."""


class Illusion(Value):
    """An illusion that stands in a room."""

    effect: EffectId
    """The singer's effect, which it ends with."""
    singer: CharacterId
    room: RoomId
    text: Words
    seen_by: tuple[CharacterId, ...]
    """Those who have seen it, whether or not they were taken in."""


class Loan(Value):
    """Who has an Artifact that is not their own, however they came by it."""

    owner: str
    """The id of the `being` whose sheet it is on."""
    artifact: Name
    holder: str
    """The id of the `being` that has it."""
    held_as: Name
    """Its name there, which has a number if the holder had one of that name already."""


class SecretLore(Value):
    entry: Lore
    seats: tuple[str, ...]


class Game(Value):
    options: Options
    sessions: int = 0
    in_session: bool = False
    day: int = 0
    clock: GameClock = GameClock()
    rooms: dict[str, Room] = {}
    lore: dict[str, Lore] = {}
    characters: dict[str, Character] = {}

    bodies: dict[str, Body] = {}
    beings: dict[str, Being] = {}
    seen: dict[str, str] = {}
    """The room that each visible character is seen in. A seat knows it truly only for the rooms that it is in."""
    contests: dict[str, Contest] = {}
    stakes: dict[str, Stake] = {}
    ripostes: dict[str, Riposte] = {}
    questions: dict[str, Question] = {}
    inquiries: dict[str, Inquiry] = {}
    overtures: dict[str, Overture] = {}
    petitions: dict[str, Petition] = {}

    dormant: dict[str, str] = {}
    """The being of each character that hosts a Kyriotate."""
    zones: dict[str, Zone] = {}
    disturbances: tuple[Disturbance, ...] = ()
    focus: dict[str, str] = {}
    """The character whose actions each GM is offered."""
    tasks: dict[str, OpenTask] = {}
    secret_lore: dict[str, SecretLore] = {}
    presences: dict[str, str] = {}
    """The real target of each attack on `unseen`."""
    limits: dict[str, BidLimits] = {}
    beside: dict[str, tuple[str, ...]] = {}
    """Whom each character has said that it stands near."""
    illusions: dict[str, Illusion] = {}
    loans: tuple[Loan, ...] = ()

    def actor_of(self, contest: Contest) -> str | None:
        """Who acts. A seat's own share of the log knows it only if the seat may."""
        stake = self.stakes.get(contest.id)
        return stake.character if stake else contest.actor

    def target_of(self, contest: Contest) -> str:
        """Who resists. In the share of a seat that may not know, it is `unseen`."""
        return self.presences.get(contest.id, contest.target)

    def limit_of(self, contest: Contest, side: Side) -> int | None:
        limits = self.limits.get(contest.id)
        return None if limits is None else limits.actor if side == "actor" else limits.target

    def contests_of(self, character: str) -> list[Contest]:
        return [each for each in self.contests.values() if character in (self.target_of(each), self.actor_of(each))]

    def lore_for(self, seat: str | None) -> dict[str, Lore]:
        """The entries that a seat has read. None stands for the GMs."""
        secrets = [self.secret_lore[name] for name in sorted(self.secret_lore)]
        return self.lore | {each.entry.name: each.entry for each in secrets if seat is None or seat in each.seats}

    def entry(self, name: str) -> Lore:
        return self.lore.get(name) or self.secret_lore[name].entry

    def standing_near(self, character: str) -> tuple[str, ...]:
        """Those who have said that they are near someone, or were said by them to be."""
        others = [other for other, group in self.beside.items() if character in group]
        return (*self.beside.get(character, ()), *others)

    def apart(self, character: str) -> "Game":
        """Nobody stands near someone who has gone from their sight."""
        if not self.beside:
            return self
        groups = {key: minus(group, character) for key, group in self.beside.items()}
        return replace(self, beside={key: group for key, group in groups.items() if group})

    def person(self, character: str) -> Person:
        public, body = self.characters[character], self.bodies[character]
        being = self.beings[body.being]
        seats = self.seats_of(*being.hosts) if len(being.hosts) != 1 else (public.seat,) if public.seat else ()
        return Person(public, body, being, seats, character, being.sheet)

    @property
    def people(self) -> list[Person]:
        return [self.person(character) for character in self.characters]

    @property
    def one_per_being(self) -> list[Person]:
        """Each being once, through its first host."""
        return [self.person(being.hosts[0]) for being in self.beings.values() if being.hosts]

    def run_by(self, seat: str | None) -> list[str]:
        return [character.id for character in self.characters.values() if character.seat == seat]

    def seats_of(self, *characters: str) -> tuple[str, ...]:
        return tuple([seat for character in characters if (seat := self.characters[character].seat)])

    def players_of(self, *characters: str) -> PrivateAudience:
        """The GMs and whoever runs these very characters, without a Kyriotate's other half."""
        return with_gms(*self.seats_of(*characters))

    def seen_in(self, room: str | None) -> list[str]:
        return [character for character, where in self.seen.items() if where == room]

    def company(self, person: Person) -> list[str]:
        """The others that someone can see."""
        room, own = person.body.room, person.id
        return [character for character, where in self.seen.items() if where == room and character != own]

    def present_in(self, room: str | None) -> list[str]:
        """Everyone in a room, the invisible too."""
        return [character for character, body in self.bodies.items() if body.room == room]

    def with_body(self, character: str, **changes: Any) -> "Game":
        return replace(self, bodies=put(self.bodies, character, replace(self.bodies[character], **changes)))

    def being_of(self, character: str) -> Being:
        return self.beings[self.bodies[character].being]

    def with_being(self, character: str, **changes: Any) -> "Game":
        being = self.being_of(character)
        return replace(self, beings=put(self.beings, being.id, replace(being, **changes)))

    def with_effect(self, character: str, effect: str, **changes: Any) -> "Game":
        effects = [replace(old, **changes) if old.id == effect else old for old in self.bodies[character].effects]
        return self.with_body(character, effects=tuple(effects))

    def without_effects(self, character: str, *gone: str) -> "Game":
        """A zone or an illusion ends with its effect."""
        kept = tuple([effect for effect in self.bodies[character].effects if effect.id not in gone])
        game = self.with_body(character, effects=kept)
        if self.zones or self.illusions:
            return replace(game, zones=without(self.zones, *gone), illusions=without(self.illusions, *gone))
        return game
