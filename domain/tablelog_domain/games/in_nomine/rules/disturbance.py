"""Disturbance: how loud a deed is, what masks it, and who hears."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.in_nomine import legacy
from tablelog_domain.games.in_nomine.model import terms
from tablelog_domain.games.in_nomine.model.characters import Effect, Person
from tablelog_domain.games.in_nomine.model.pending import Cover
from tablelog_domain.games.in_nomine.model.state import Disturbance, Game, Noise, Zone
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.guards import require_in_sight, require_violent
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.live.venue import require_room
from tablelog_domain.games.in_nomine.rules.offering import characters_input, words_input
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, CharacterEvent, quoting
from tablelog_domain.games.in_nomine.rules.songs import zones
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.inputs import Input, choice, deliberate, secondary
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import LacksPower, NoSession, OutOfRange, Refusal
from tablelog_domain.kernel.seats import GMS, only
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import Id, distinct, minus, put

KEEN_EARS = 4
RECENT = 20
MAX_HELD = 50
_SOUNDS: dict[terms.NoiseKind, str] = {
    "song": "a Song",
    "destruction": "destruction",
    "attunement": "an Attunement",
    "summoning": "a summoning",
}
_Severity = Literal["one-hit", "several-hits", "destroyed"]
Severity = Annotated[_Severity, Meta(description="How badly the thing is damaged. More than one Hit is Loud.")]


class UnknownDisturbance(Refusal):
    """That is not one of the latest Disturbances."""


def _noise_in_words(noise: Noise, names: Names) -> str:
    maker = f" by {names[noise.maker]}" if noise.maker else ""
    return f"{noise.level.capitalize()} Disturbance of {_SOUNDS[noise.kind]}{maker} in {names[noise.room]}"


class DisturbanceHeard(AnonymousEvent, tag="disturbance-heard"):
    """A character of this seat's hears a Disturbance: its kind and its place, and nothing more."""

    kind: terms.NoiseKind
    room: terms.RoomId

    def describe(self, names: Names) -> str:
        return f"The Symphony rings with {_SOUNDS[self.kind]}, from {names[self.room]}."


class DisturbanceCaused(AddressedEvent, tag="disturbance-caused"):
    """A Disturbance sounds, or more are found to have heard it. Only the GMs see this."""

    disturbance: Disturbance
    kept: int | None = None
    """How many of the latest the view keeps. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        others = [earlier for earlier in game.disturbances if earlier.id != self.disturbance.id]
        return replace(game, disturbances=(*others, self.disturbance)[-(self.kept or legacy.KEPT_DISTURBANCES) :])

    def describe(self, names: Names) -> str:
        hearers = listed(names[hearer] for hearer in self.disturbance.hearers) or "nobody"
        return f"The {_noise_in_words(self.disturbance.noise, names)} is heard by {hearers}."


class DisturbanceMasked(AddressedEvent, tag="disturbance-masked"):
    """Thunder drowns a Disturbance, or a Celestial shield holds it back. Only the GMs see this."""

    noise: Noise
    zone: terms.EffectId
    held: bool
    """Whether it will sound when the shield falls."""
    kept: int | None = None
    """How many of the latest a shield holds. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        if not self.held:
            return game
        zone = game.zones[self.zone]
        zone = replace(zone, held=(*zone.held, self.noise)[-(self.kept or legacy.KEPT_NOISES) :])
        return replace(game, zones=put(game.zones, self.zone, zone))

    def describe(self, names: Names) -> str:
        return f"{'A shield holds back' if self.held else 'Thunder drowns'} the {_noise_in_words(self.noise, names)}."


def hears(listener: Person, noise: Noise) -> bool:
    """Each level carries one step further (near, room, venue), and high Celestial Forces hear one more."""
    if listener.body.room is None or not listener.is_aware:
        return False
    if noise.level != "raucous" and listener.suffers("celestial-blindness"):
        return False
    close = listener.id == noise.maker or listener.id in noise.near
    distance = 3 if listener.body.room != noise.room else 1 if close else 2
    return distance <= terms.LEVELS.index(noise.level) + (listener.force("celestial") >= KEEN_EARS)


def muffled(person: Person, level: terms.Level, cover: Cover) -> terms.Level | None:
    steps = (cover.role is not None and person.sheet.is_celestial) + (cover.artifact is not None)
    index = terms.LEVELS.index(level) - steps
    return terms.LEVELS[index] if index >= 0 else None


def sound(turn: Turn[Game], noise: Noise) -> Events:
    game = turn.game
    for kind in ("thunder", "celestial-shields"):
        if game.zones and (masks := zones.over(game, kind, noise.room, noise.maker)):
            yield DisturbanceMasked(noise, masks[0].effect, held=kind != "thunder", kept=MAX_HELD).shown_to(GMS)
            return
    hearers = tuple([each for each in game.characters if game.bodies[each].room and hears(game.person(each), noise)])
    # The noise is outside every Celestial shield, or it would have been held.
    hearers = tuple([each for each in hearers if not zones.around(game, "celestial-shields", each)])
    yield from _tell(game, Disturbance(turn.fresh_id("d"), noise, hearers), hearers)


def _tell(game: Game, disturbance: Disturbance, hearers: Iterable[str]) -> Events:
    yield DisturbanceCaused(disturbance, RECENT).shown_to(GMS)
    if seats := game.seats_of(*hearers):
        yield DisturbanceHeard(disturbance.noise.kind, disturbance.noise.room).shown_to(only(*seats))


def disturb(turn: Turn[Game], person: Person, kind: terms.NoiseKind, level: terms.Level, cover: Cover) -> Events:
    if person.body.room and (heard_as := muffled(person, level, cover)):
        near = distinct((*cover.near, *turn.game.standing_near(person.id)))
        yield from sound(turn, Noise(kind, heard_as, person.body.room, person.id, near))


def release(turn: Turn[Game], zone: Zone) -> Events:
    """Sound what a fallen shield held back: each a level louder, if there was more than one."""
    for noise in zone.held:
        louder = terms.LEVELS[min(terms.LEVELS.index(noise.level) + (len(zone.held) > 1), len(terms.LEVELS) - 1)]
        yield from sound(turn, replace(noise, level=louder))


def finish(turn: Turn[Game], character: str, effect: Effect, given_up: bool = False) -> Events:
    """End an effect, early or not, and sound whatever noise waited for that."""
    zone, person = turn.game.zones.get(effect.id), turn.game.person(character)
    ending = effects.EffectGivenUp if given_up else effects.EffectEnded
    yield ending(character, effect.id, effect.kind).shown_to(person.audience)
    if zone:
        yield from release(turn, zone)
    if effect.echo:
        yield from disturb(turn, person, "song", effect.echo, Cover(effect.others))


def _tools(person: Person) -> list[str]:
    return [artifact.name for artifact in person.carried if artifact.kind == "corporeal-artifact"]


def require_cover(at: Situation[Game], person: Person, cover: Cover) -> None:
    require_in_sight(at, person, *cover.near)
    if cover.role is not None and all(role.name != cover.role for role in person.sheet.resources.roles):
        raise LacksPower(f"{person.name} has no Role called “{cover.role}”.")
    if cover.artifact is not None and cover.artifact not in _tools(person):
        raise LacksPower(f"{person.name} carries no Corporeal Artifact called “{cover.artifact}”.")


def what_holds(game: Game, person: Person, cover: Cover) -> Cover:
    """As much of a cover as is true now, for one that was claimed earlier or by someone else."""
    company, roles = game.company(person), [role.name for role in person.sheet.resources.roles]
    return Cover(
        tuple([other for other in cover.near if other in company]),
        cover.role if cover.role in roles else None,
        cover.artifact if cover.artifact in _tools(person) else None,
    )


def cover_inputs(at: Situation[Game], person: Person) -> dict[str, Input]:
    inputs: dict[str, Input] = {}
    if company := at.game.company(person):
        inputs["near"] = characters_input(at, "Who is within a few yards", company)
    if roles := [role.name for role in person.sheet.resources.roles]:
        inputs["role"] = choice("Within a Role", (None, *roles), lambda role: role or "No")
    if tools := _tools(person):
        inputs["artifact"] = choice("With an Artifact", (None, *tools), lambda tool: tool or "No")
    return {field: secondary(blank) for field, blank in inputs.items()}


def with_near(cover: Cover, *characters: str) -> Cover:
    return replace(cover, near=distinct((*cover.near, *characters)))


class NoisyCommand(CharacterCommand, kw_only=True):
    """A character's command that may cause a Disturbance."""

    near: terms.Near = ()
    role: terms.RoleName | None = None
    artifact: terms.ToolName | None = None

    @property
    def cover(self) -> Cover:
        return Cover(distinct(self.near), self.role, self.artifact)

    def check(self, at: Situation[Game]) -> None:
        super().check(at)
        if self.near or self.role is not None or self.artifact is not None:
            require_cover(at, at.game.person(self.character), self.cover)


class ObjectDamaged(CharacterEvent, tag="object-damaged"):
    """A character damages a thing or an animal."""

    severity: Severity
    text: terms.Words

    def describe(self, names: Names) -> str:
        verb = {"one-hit": "damages", "several-hits": "batters", "destroyed": "destroys"}[self.severity]
        return quoting(f"{names[self.character]} {verb} something", self.text)


class DamageObject(NoisyCommand, tag="damage-object"):
    """Damage or destroy a thing or an animal. When a celestial does, it is a Disturbance."""

    topic = "Harm"

    severity: Severity = "one-hit"
    text: terms.Words = ""
    """What is damaged."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_violent(person)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        yield ObjectDamaged(person.id, self.severity, self.text).shown_to(person.audience)
        if person.sheet.is_celestial:
            level: terms.Level = "audible" if self.severity == "one-hit" else "loud"
            yield from disturb(turn, person, "destruction", level, self.cover)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        action = cls(person.id).offer(
            "Damage a thing",
            text=words_input("What"),
            severity=deliberate(choice("How badly", get_args(_Severity))),
            **cover_inputs(at, person),
        )
        yield action.with_warning("It makes a Disturbance." if person.sheet.is_celestial else None)


class CauseDisturbance(Command, tag="cause-disturbance"):
    """Sound a Disturbance that no character's command made."""

    senders = GM_ONLY

    room: terms.RoomId
    level: terms.Level
    kind: terms.NoiseKind = "song"
    near: terms.Characters = ()
    """Who is within a few yards of it. Those in other rooms are passed over."""

    def check(self, at: Situation[Game]) -> None:
        if not at.game.in_session:
            raise NoSession
        require_room(at, self.room)
        for character in self.near:
            known(at, character)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from sound(turn, Noise(self.kind, self.level, self.room, None, distinct(self.near)))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if rooms := list(at.game.rooms):
            yield cls(rooms[0], "audible").offer(
                "Cause a Disturbance",
                room=deliberate(choice("Where", rooms, at.name)),
                level=deliberate(choice("How loud", terms.LEVELS)),
                kind=choice("What kind", get_args(terms.NoiseName)),
                near=secondary(characters_input(at, "Who is within a few yards", at.game.characters)),
            )


class AddHearers(Command, tag="add-hearers"):
    """Tell more characters of a recent Disturbance: those who stood near and were not named, say."""

    senders = GM_ONLY
    action_kind = "correction"

    disturbance: Id
    """One of the view's `disturbances`."""
    characters: terms.Characters
    """Who hears it. Any who already has is not told again."""

    def _found(self, game: Game) -> Disturbance | None:
        return next((recent for recent in game.disturbances if recent.id == self.disturbance), None)

    def check(self, at: Situation[Game]) -> None:
        if self._found(at.game) is None:
            raise UnknownDisturbance(f"“{self.disturbance}” is not one of the latest {RECENT} Disturbances.")
        if not [known(at, character) for character in self.characters]:
            raise OutOfRange("Name at least one hearer.")

    def decide(self, turn: Turn[Game]) -> Events:
        found = self._found(turn.game)
        assert found is not None
        added = minus(distinct(self.characters), *found.hearers)
        earlier = [hearer for hearer in found.hearers if hearer in turn.game.characters]
        yield from _tell(turn.game, replace(found, hearers=(*earlier, *added)), added)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        recent = {each.id: _noise_in_words(each.noise, at.names) for each in reversed(at.game.disturbances)}
        if recent and (everyone := list(at.game.characters)):
            yield cls(next(iter(recent)), (everyone[0],)).offer(
                "Add hearers to a Disturbance",
                disturbance=deliberate(choice("Which", recent, recent.__getitem__)),
                characters=characters_input(at, "Who", everyone, least=1),
            )
