"""Artifacts that change hands: lent, found or stolen. One stays on its owner's sheet, and works for whoever has it."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.characters import Being, Person, Reliquary
from tablelog_domain.games.in_nomine.model.sheet import Artifact
from tablelog_domain.games.in_nomine.model.state import Game, Loan
from tablelog_domain.games.in_nomine.model.terms import REALMS, Realm, UpTo, Words
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.creation.characters import show_sheet, with_sheet
from tablelog_domain.games.in_nomine.rules.guards import require_control, require_in_sight
from tablelog_domain.games.in_nomine.rules.mechanics.contests import new_stake, open_contest, require_room_for_contest
from tablelog_domain.games.in_nomine.rules.mechanics.limits import limit_input
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import Task, task_inputs
from tablelog_domain.games.in_nomine.rules.offering import character_input, words_input
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, CharacterEvent, quoting
from tablelog_domain.kernel.commands import STAND_IN, Actions, Correction
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import choice, deliberate, phrase_input, secondary
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.refusals import BadTarget, CannotAct, LacksPower, NothingChanges
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import MAX_NAME, CharacterId, Name, Phrase, distinct, minus

ArtifactTransfer = Literal["given", "found", "stolen", "returned"]
_HOW = Meta(description="Whether it is handed over, picked up, taken from someone, or put back by a GM.")


def artifact_of(person: Person, name: str) -> Artifact:
    for artifact in person.artifacts:
        if artifact.name == name:
            return artifact
    raise LacksPower(f"{person.name} has no Artifact called “{name}”.")


def called(artifacts: list[Artifact], words: str) -> Artifact | None:
    """The Artifact that someone means who has not read the sheet that it is on. With no words, the first."""
    wanted = words.strip().casefold()
    exact = [artifact for artifact in artifacts if artifact.name.casefold() == wanted]
    return next(iter(exact or [artifact for artifact in artifacts if wanted in artifact.name.casefold()]), None)


class ArtifactLost(CharacterEvent, AnonymousEvent, tag="artifact-lost"):
    """An Artifact leaves a character for someone else. `sheet-shown` follows."""

    artifact: Name
    how: Annotated[ArtifactTransfer, _HOW]
    to: CharacterId | None
    """Who has it now, or null if the character does not see."""

    def describe(self, names: Names) -> str:
        name = names[self.character]
        if self.how == "given" and self.to:
            return sentence(f"{name} hands {self.artifact} to {names[self.to]}")
        if self.how == "found":
            return f"{name} feels someone take {self.artifact} away."
        return sentence(f"{name} loses {self.artifact}" + (f" to {names[self.to]}" if self.to else ""))


class ArtifactGained(CharacterEvent, AnonymousEvent, tag="artifact-gained"):
    """An Artifact comes to a character. `sheet-shown` follows."""

    artifact: Name
    how: Annotated[ArtifactTransfer, _HOW]

    def describe(self, names: Names) -> str:
        verb = {"given": "receives", "found": "picks up", "stolen": "makes off with", "returned": "regains"}[self.how]
        return sentence(f"{names[self.character]} {verb} {self.artifact}")


class NothingTaken(CharacterEvent, AnonymousEvent, tag="nothing-taken"):
    """A character reaches for an Artifact that is not there."""

    artifact: Words

    def describe(self, names: Names) -> str:
        return quoting(
            f"{names[self.character]} comes away with no {'such ' if self.artifact else ''}Artifact", self.artifact
        )


class LoanChanged(AnonymousEvent, tag="loan-changed"):
    """An Artifact has another holder. Only the GMs see this."""

    bookkeeping = True

    loan: Loan
    """If its `holder` is its `owner`, the loan is over."""

    def apply(self, game: Game) -> Game:
        loan = self.loan
        others = [each for each in game.loans if (each.owner, each.artifact) != (loan.owner, loan.artifact)]
        return replace(game, loans=tuple(others if loan.holder == loan.owner else (*others, loan)))

    def describe(self, names: Names) -> str:
        return f"The GMs note who has {self.loan.artifact}."


def _holder(game: Game, owner: Person, name: str) -> tuple[Being, str] | None:
    """Who has someone's Artifact, and under what name. None if they have left the game with it."""
    loans = [loan for loan in game.loans if (loan.owner, loan.artifact) == (owner.being.id, name)]
    return next(((game.beings[loan.holder], loan.held_as) for loan in loans if loan.holder in game.beings), None)


def whereabouts(game: Game, owner: Person, name: str) -> tuple[str | None, str | None]:
    """The room of an Artifact that someone else has had, and who carries it."""
    if name in owner.being.held_by_others and (held := _holder(game, owner, name)):
        holder, held_as = held
        if held_as in holder.put_down:
            return next((place.room for place in holder.put_down_in if place.artifact == held_as), None), None
        if holder.hosts:
            return game.bodies[holder.hosts[0]].room, holder.hosts[0]
    return None, None


def _unused_name(person: Person, name: str) -> str:
    taken = [artifact.name for artifact in person.artifacts]
    numbered = (f"{name[: MAX_NAME - 6]} {number}" for number in range(2, len(taken) + 2))
    return next(each for each in (name, *numbered) if each not in taken)


def _without(being: Being, artifact: Artifact) -> Being:
    name = artifact.name
    if artifact in being.borrowed:
        return with_sheet(replace(being, borrowed=minus(being.borrowed, artifact)), being.sheet)
    places = tuple([place for place in being.put_down_in if place.artifact != name])
    return replace(
        being,
        put_down=distinct((*being.put_down, name)),
        held_by_others=(*being.held_by_others, name),
        put_down_in=places,
    )


def _with(being: Being, name: str, last_holder: Being, held_as: str) -> Being:
    """A being that now carries an Artifact, with the Essence that was left in it."""
    essence = [Reliquary(name, each.essence) for each in last_holder.reliquaries if each.name == held_as]
    return replace(
        being,
        put_down=minus(being.put_down, name),
        held_by_others=minus(being.held_by_others, name),
        reliquaries=(*(each for each in being.reliquaries if each.name != name), *essence),
        relics_used=minus(being.relics_used, name) + ((name,) if held_as in last_holder.relics_used else ()),
    )


def _pass_on(turn: Turn[Game], giver: Person, artifact: Artifact, taker: Person, how: ArtifactTransfer) -> Events:
    held_as, being = artifact.name, taker.being
    loans = (each for each in turn.game.loans if (each.holder, each.held_as) == (giver.being.id, held_as))
    own = Loan(giver.being.id, held_as, giver.being.id, held_as)
    loan = next(loans, own) if artifact in giver.being.borrowed else own
    if loan.owner == being.id and loan.artifact in being.held_by_others:
        name = loan.artifact
    else:
        name = _unused_name(taker, loan.artifact)
        being = replace(being, borrowed=(*being.borrowed, replace(artifact, name=name)))
    seen = how == "given" or (how == "stolen" and taker.id in turn.game.company(giver) and not giver.is_out)
    yield ArtifactLost(giver.id, held_as, how, taker.id if seen else None).shown_to(giver.audience)
    yield from show_sheet(turn, giver.id, _without(giver.being, artifact))
    yield ArtifactGained(taker.id, name, how).shown_to(taker.audience)
    yield from show_sheet(turn, taker.id, _with(being, name, giver.being, held_as))
    yield LoanChanged(replace(loan, holder=being.id, held_as=name)).shown_to(GMS)


def steal(turn: Turn[Game], thief: str, victim: str, words: str) -> Events:
    taker, giver = turn.game.person(thief), turn.game.person(victim)
    if thief not in giver.being.hosts and (artifact := called(giver.carried, words)):
        yield from _pass_on(turn, giver, artifact, taker, "stolen")
    else:
        yield NothingTaken(thief, words).shown_to(taker.audience)


def _require_other(at: Situation[Game], person: Person, target: str) -> None:
    require_in_sight(at, person, target)
    if target in person.being.hosts:
        raise BadTarget("A Kyriotate's hosts share their Artifacts.")


def _others(game: Game, person: Person) -> tuple[str, ...]:
    return minus(game.company(person), *person.being.hosts)


class GiveArtifact(CharacterCommand, tag="give-artifact"):
    """Lend an Artifact to someone in sight, or hand one back. It works for them until they part with it."""

    topic = "Artifacts"

    artifact: Name
    target: CharacterId

    def guard(self, at: Situation[Game], person: Person) -> None:
        if artifact_of(person, self.artifact) not in person.carried:
            raise LacksPower(f"{person.name} is not carrying {self.artifact}.")
        _require_other(at, person, self.target)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        return _pass_on(turn, person, artifact_of(person, self.artifact), turn.game.person(self.target), "given")

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if (names := [artifact.name for artifact in person.carried]) and (others := _others(at.game, person)):
            inputs = {
                "artifact": deliberate(choice("Which", names, str)),
                "target": character_input(at, "To whom", others),
            }
            yield cls(person.id, names[0], others[0]).offer("Hand over an Artifact", **inputs)


class TakeArtifact(CharacterCommand, tag="take-artifact"):
    """Pick up an Artifact that someone else put down in this room. Whether one is there is secret until you try."""

    topic = "Artifacts"

    artifact: Phrase
    """Its name, or part of it, in any case."""

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        for other in turn.game.one_per_being:
            here = [
                artifact_of(other, place.artifact)
                for place in other.being.put_down_in
                if place.room == person.body.room
            ]
            if other.being.id != person.being.id and (artifact := called(here, self.artifact)):
                yield from _pass_on(turn, other, artifact, person, "found")
                return
        yield NothingTaken(person.id, self.artifact).shown_to(person.audience)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        yield cls(person.id, STAND_IN).offer("Pick up an Artifact that you find", artifact=phrase_input("What it is"))


class StealArtifact(Task, tag="steal-artifact"):
    """Take an Artifact from someone, by stealth or by force. It is bid for like a `challenge`, and yours if you win."""

    topic = "Artifacts"

    target: CharacterId
    artifact: Words = ""
    """Its name, or part of it, in any case. If empty, the first that they carry."""
    resisted_with: Realm | None = None
    """The target's Force, if it is not the same kind as yours."""
    up_to: UpTo | None = None

    def guard(self, at: Situation[Game], person: Person) -> None:
        _require_other(at, person, self.target)
        require_room_for_contest(at.game, person)
        super().guard(at, person)

    def compare(self, turn: Turn[Game], person: Person, total: int) -> Events:
        stake, against = new_stake(person.id, takes=self.artifact), self.resisted_with or self.realm
        opening: dict[str, Any] = {"actor_bid": self.essence, "intent": self.intent or "To take something"}
        return open_contest(turn, "task", stake, self.target, against, total, self.up_to, **opening)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if others := _others(at.game, person):
            yield cls(person.id, others[0], "", "corporeal", realm="corporeal").offer(
                "Steal an Artifact",
                target=character_input(at, "From whom", others),
                artifact=words_input("Which, if you know"),
                resisted_with=secondary(choice("They resist with", REALMS)),
                **task_inputs(person, "corporeal"),
                **limit_input(at, person),
            )


class ReturnArtifact(Correction, tag="return-artifact"):
    """Put an Artifact back in its owner's hands, whoever has it."""

    character: CharacterId
    """Its owner."""
    artifact: Name

    def check(self, at: Situation[Game]) -> None:
        owner = require_control(at, self.character)
        if self.artifact not in owner.being.held_by_others:
            raise NothingChanges(f"Nobody has an Artifact of {owner.name}'s called “{self.artifact}”.")
        if (held := _holder(at.game, owner, self.artifact)) and not held[0].hosts:
            raise CannotAct("Whoever has it is a Kyriotate's host for now.")

    def decide(self, turn: Turn[Game]) -> Events:
        owner = turn.game.person(self.character)
        if held := _holder(turn.game, owner, self.artifact):
            holder = turn.game.person(held[0].hosts[0])
            yield from _pass_on(turn, holder, artifact_of(holder, held[1]), owner, "returned")
            return
        yield ArtifactGained(owner.id, self.artifact, "returned").shown_to(owner.audience)
        yield from show_sheet(turn, owner.id, _with(owner.being, self.artifact, owner.being, self.artifact))
        yield LoanChanged(Loan(owner.being.id, self.artifact, owner.being.id, self.artifact)).shown_to(GMS)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for being in at.game.beings.values():
            for name in being.held_by_others if being.hosts else ():
                yield cls(STAND_IN, being.hosts[0], name).offer(f"Return {name} to {at.name(being.hosts[0])}")
