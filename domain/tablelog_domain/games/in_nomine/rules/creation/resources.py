"""Using what a sheet owns: Artifacts and Servants."""

from tablelog_domain.games.in_nomine.data.resources import ARTIFACTS, SERVANTS
from tablelog_domain.games.in_nomine.model.characters import ArtifactLocation, Person, Reliquary
from tablelog_domain.games.in_nomine.model.sheet import Servant
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import RoomId
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.creation.lending import artifact_of, whereabouts
from tablelog_domain.games.in_nomine.rules.powers.questions import ask, require_room_for_question
from tablelog_domain.games.in_nomine.rules.powers.resonance import level_of
from tablelog_domain.games.in_nomine.rules.secrecy import CharacterEvent, instruct, quoting
from tablelog_domain.games.in_nomine.rules.songs import zones
from tablelog_domain.kernel.commands import STAND_IN, Actions
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import choice, phrase_input
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.refusals import CannotAct, LacksPower, NothingChanges
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import Name, Phrase, minus


def _servant(person: Person, name: str) -> Servant:
    for servant in person.sheet.resources.servants:
        if servant.name == name:
            return servant
    raise LacksPower(f"{person.name} has no Servant called “{name}”.")


class ArtifactMoved(CharacterEvent, tag="artifact-moved"):
    """A character parts with an Artifact, or has it back."""

    retractable = True

    artifact: Name
    carried: bool
    """Whether the character has it on them now."""
    room: RoomId | None = None
    """Where it is put down, so that others can take it. Null for outside the venue."""

    def apply(self, game: Game) -> Game:
        being = game.being_of(self.character)
        put_down = minus(being.put_down, self.artifact) + (() if self.carried else (self.artifact,))
        places = tuple([place for place in being.put_down_in if place.artifact != self.artifact])
        places += (ArtifactLocation(self.artifact, self.room),) if self.room else ()
        return game.with_being(self.character, put_down=put_down, put_down_in=places)

    def describe(self, names: Names) -> str:
        return sentence(f"{names[self.character]} {'takes up' if self.carried else 'puts down'} {self.artifact}")


class SetCarried(CharacterCommand, tag="set-carried"):
    """Put an Artifact down where you are, or take it up in the room where it lies. Only a carried one works."""

    topic = "Artifacts"
    when = "unhindered"

    artifact: Name
    carried: bool
    """Whether you have it on you."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        if (artifact_of(person, self.artifact) in person.carried) == self.carried:
            raise NothingChanges(f"{person.name} {'carries it already' if self.carried else 'is not carrying it'}.")
        if self.artifact in person.being.held_by_others:
            raise LacksPower(f"Someone else has {self.artifact}.")
        room = next((place.room for place in person.being.put_down_in if place.artifact == self.artifact), None)
        if at.game.in_session and room in at.game.rooms and room != person.body.room:
            raise CannotAct(sentence(f"{person.name} left {self.artifact} in {at.name(room)}"))

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        room = None if self.carried else person.body.room
        yield ArtifactMoved(person.id, self.artifact, self.carried, room).shown_to(person.audience)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        for artifact in person.artifacts:
            away = artifact.name in person.being.put_down
            yield cls(person.id, artifact.name, away).offer(f"{'Take up' if away else 'Put down'} {artifact.name}")


class ArtifactTraced(CharacterEvent, tag="artifact-traced"):
    """An owner senses where an Artifact is that someone else has had, but not who has it."""

    artifact: Name
    room: RoomId | None
    """Where it is, or null if it is not in the venue."""

    def describe(self, names: Names) -> str:
        # An Artifact's name may be plural, so no sentence makes it a subject.
        where = f"in {names[self.room]}" if self.room else "nowhere in the venue"
        return sentence(f"{names[self.character]} senses {self.artifact} {where}")


class TraceArtifact(CharacterCommand, tag="trace-artifact"):
    """Sense where your Artifact is. Unless someone else has it, a GM answers, at your Force of the Artifact's kind."""

    topic = "Artifacts"

    artifact: Name

    def guard(self, at: Situation[Game], person: Person) -> None:
        if artifact_of(person, self.artifact) in person.carried:
            raise NothingChanges(f"{person.name} is carrying it.")
        if artifact_of(person, self.artifact) in person.being.borrowed:
            raise LacksPower(f"Only its owner is attuned to {self.artifact}.")
        require_room_for_question(at.game, person)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        room, carrier = whereabouts(turn.game, person, self.artifact)
        if zones.warded(turn.game, person.id) or zones.screened(turn.game, person.id, carrier):
            yield zones.blocked(person)
            return
        if self.artifact in person.being.held_by_others:
            yield ArtifactTraced(person.id, self.artifact, room).shown_to(person.audience)
            return
        force = person.force(ARTIFACTS[artifact_of(person, self.artifact).kind].realm)
        yield from ask(turn, person, "whereabouts", f"Where can I find {self.artifact}?", level=level_of(force))

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        for artifact in person.being.put_down:
            yield cls(person.id, artifact).offer(f"Sense where to find {artifact}")


class ReliquaryTapped(CharacterEvent, tag="reliquary-tapped"):
    """A character draws Essence from a Reliquary into its own pool."""

    retractable = True

    reliquary: Reliquary
    essence: int
    """Its own Essence now."""

    def apply(self, game: Game) -> Game:
        before = game.being_of(self.character).reliquaries
        after = tuple([self.reliquary if old.name == self.reliquary.name else old for old in before])
        return game.with_being(self.character, essence=self.essence, reliquaries=after)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} draws on {self.reliquary.name}, and has {self.essence} Essence."


def _drawable(person: Person, name: str) -> int:
    held = sum(reliquary.essence for reliquary in person.being.reliquaries if reliquary.name == name)
    return min(held, person.sheet.forces.total - person.being.essence)


class TapReliquary(CharacterCommand, tag="tap-reliquary"):
    """Refill your own Essence from a Reliquary, which refills daily. Spending uses it anyway once yours is gone."""

    topic = "Artifacts"
    when = "unhindered"

    artifact: Name

    def guard(self, at: Situation[Game], person: Person) -> None:
        if (artifact := artifact_of(person, self.artifact)).kind != "reliquary" or artifact not in person.carried:
            raise LacksPower(f"{person.name} carries no Reliquary called “{self.artifact}”.")
        if not _drawable(person, self.artifact):
            raise NothingChanges(f"It is empty, or {person.name} is full.")

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        drawn = _drawable(person, self.artifact)
        (held,) = (reliquary.essence for reliquary in person.being.reliquaries if reliquary.name == self.artifact)
        left = Reliquary(self.artifact, held - drawn)
        yield ReliquaryTapped(person.id, left, person.being.essence + drawn).shown_to(person.audience)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        for reliquary in person.being.reliquaries:
            action = cls(person.id, reliquary.name).offer(f"Refill your Essence from {reliquary.name}")
            yield action.with_warning("What you draw comes back to the Reliquary at only 1 a day.")


class ServantOrdered(CharacterEvent, tag="servant-ordered"):
    """A character gives its Servant an order."""

    servant: Name
    text: Phrase

    def describe(self, names: Names) -> str:
        return quoting(f"{names[self.character]} orders {self.servant}", self.text)


class OrderServant(CharacterCommand, tag="order-servant"):
    """Give a Servant an order. Its player is told in private; for one that nobody plays, a GM says how it fares."""

    topic = "Powers"

    servant: Name
    text: Phrase

    def guard(self, at: Situation[Game], person: Person) -> None:
        _servant(person, self.servant)
        require_room_for_question(at.game, person)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        servant = _servant(person, self.servant)
        yield ServantOrdered(person.id, servant.name, self.text).shown_to(person.audience)
        if servant.character in turn.game.characters:
            loyal = SERVANTS[servant.kind].loyal
            duty = "Obey, unless it is against your principles" if loyal else "Obey, unless you have good reason not to"
            order = quoting(f"{duty}. {person.name} orders", self.text)
            yield from instruct(turn.game, servant.character, order)
        else:
            yield from ask(turn, person, "order", f"{servant.name}: {self.text}")

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if servants := [servant.name for servant in person.sheet.resources.servants]:
            whom, order = choice("Whom", servants, str), phrase_input("The order")
            yield cls(person.id, servants[0], STAND_IN).offer("Order a Servant", servant=whom, text=order)
