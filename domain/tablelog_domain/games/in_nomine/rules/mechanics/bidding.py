"""The back-and-forth of Essence in a contest."""

from typing import Any

from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.pending import Contest
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import Realm, SkillId, Spend
from tablelog_domain.games.in_nomine.rules.acting import Reply
from tablelog_domain.games.in_nomine.rules.mechanics.contests import BidMade, actor_of, parties
from tablelog_domain.games.in_nomine.rules.mechanics.essence import amount_input, amounts, require_essence, spend
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import haste, rating, require_skill, skill_input, use_haste
from tablelog_domain.games.in_nomine.rules.secrecy import private_id
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.events import AddressedEvent, Events, EventWithAudience
from tablelog_domain.kernel.inputs import choice
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import CannotAct, LacksPower, NotAwaited
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import PromptId, SeatId


class Passed(AddressedEvent, tag="passed"):
    """A seat declines a prompt. Only those who saw the prompt see this."""

    bookkeeping = True

    prompt: PromptId
    seat: SeatId

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} passes."


def passed(turn: Turn[Game], prompt: str) -> EventWithAudience[Passed]:
    return Passed(prompt, turn.seat.id).shown_to(turn.prompts[prompt].audience)


def contest_at(game: Game, prompt: str) -> Contest | None:
    return next((contest for contest in game.contests.values() if contest.prompt == prompt), None)


def bidder_in(game: Game, contest: Contest) -> str | None:
    return contest.target if contest.awaiting == "target" else actor_of(game, contest) if contest.awaiting else None


def _bidder(game: Game, contest: Contest) -> Person:
    bidder = bidder_in(game, contest)
    assert bidder is not None
    return game.person(bidder)


def _realms(person: Person, contest: Contest) -> tuple[Realm, ...]:
    """The Forces that a target may resist with."""
    either = contest.song == "ethereal-entropy" and person.sheet.is_celestial
    return ("ethereal", "celestial") if either else (contest.resisted_with,)


def defence(person: Person, contest: Contest, skill: SkillId | None = None, realm: Realm | None = None) -> int:
    """The target's total before Essence, with the best of what the rules leave to it unless it has chosen."""
    if person.is_out and contest.kind in ("task", "attack"):
        return 0
    if contest.weapon:
        return _dodge(person, at_a_distance=contest.weapon in ("ranged-weapon", "thrown"))
    if person.lacks(contest.target_uses):
        return 0
    realm = realm or max(_realms(person, contest), key=person.force)
    if contest.kind == "task":
        return rating(person, realm, skill, haste(person, realm), "sight" in contest.target_uses)
    return rating(person, realm, change=contest.song == "celestial-entropy" and person.sheet.is_celestial)


def _dodge(person: Person, at_a_distance: bool) -> int:
    skills: tuple[SkillId, ...] = ("dodge",) if at_a_distance else ("dodge", "acrobatics")
    skill = None if person.hindrance else max(skills, key=person.multiplier)
    return rating(person, "corporeal", skill, haste(person, "corporeal"), by_sight=True)


def _standing(person: Person, contest: Contest, skill: SkillId | None = None, realm: Realm | None = None) -> int:
    if contest.awaiting == "actor":
        return contest.actor_total
    return defence(person, contest, skill, realm) if contest.target_total is None else contest.target_total


def bid(
    turn: Turn[Game], contest: Contest, essence: int, skill: SkillId | None = None, realm: Realm | None = None
) -> Events:
    side, person = contest.awaiting, _bidder(turn.game, contest)
    assert side is not None
    total = _standing(person, contest, skill, realm) + essence
    if contest.target_total is None and contest.kind in ("task", "attack"):
        yield from use_haste(turn.game, person, contest.resisted_with)
    yield from spend(person, essence)
    reply = private_id(turn, "p", contest.target) if essence and not contest.fixed else None
    named = contest.target if side == "target" else contest.actor
    yield BidMade(contest.id, side, named, essence, total, reply).shown_to(parties(turn.game, contest))


def stand_for_the_senseless(turn: Turn[Game]) -> Events:
    """Nobody waits for the bid of someone who is unconscious or dead."""
    for contest in turn.game.contests.values():
        if (bidder := bidder_in(turn.game, contest)) and turn.game.bodies[bidder].is_out:
            yield from bid(turn, contest, 0)


class Bid(Reply, tag="bid"):
    """Raise your total in a contest with Essence, which is lost whoever wins. Bidding 0, like `pass`, ends it."""

    essence: Spend
    skill: SkillId | None = None
    """A Skill to resist a challenge with, in the first reply. Against an attack the best one is used unasked."""
    realm: Realm | None = None
    """For a celestial's reply to Ethereal Entropy: the Force to resist with. The default is the higher."""

    def check(self, at: Situation[Game]) -> None:
        contest = contest_at(at.game, self.prompt)
        if contest is None:
            raise NotAwaited("That prompt is not for a bid.")
        person, first = _bidder(at.game, contest), contest.target_total is None
        if self.skill and not (first and contest.kind == "task"):
            raise LacksPower("A Skill is named only in the first reply to a challenge.")
        if self.realm and not (first and self.realm in _realms(person, contest)):
            raise LacksPower(f"{person.name} cannot change to {self.realm.capitalize()} Forces here.")
        if self.essence and contest.awaiting == "target" and (faculty := person.lacks(contest.target_uses)):
            raise CannotAct(f"No Essence makes up for {person.name}'s want of {faculty.replace('-', ' ')}.")
        require_skill(person, contest.resisted_with, self.skill)
        require_essence(person, self.essence)

    def decide(self, turn: Turn[Game]) -> Events:
        contest = contest_at(turn.game, self.prompt)
        assert contest is not None
        if not self.essence:
            yield passed(turn, self.prompt)
        yield from bid(turn, contest, self.essence, self.skill, self.realm)

    @classmethod
    def offers_to(cls, at: Situation[Game], prompt: Prompt) -> Actions:
        if (contest := contest_at(at.game, prompt.id)) is None:
            return
        person, first = _bidder(at.game, contest), contest.target_total is None
        hopeless = contest.awaiting == "target" and person.lacks(contest.target_uses)
        allowed = [0] if hopeless else amounts(person)
        inputs: dict[str, Any] = {"essence": amount_input(allowed)}
        if first and contest.kind == "task":
            inputs |= skill_input(person, contest.resisted_with)
        realm = None
        if first and len(realms := _realms(person, contest)) > 1:
            realm, inputs["realm"] = max(realms, key=person.force), choice("Resist with", realms)
        own = _standing(person, contest)
        other = contest.target_total if contest.awaiting == "actor" else contest.actor_total
        opening = allowed[1] if allowed[1:] else 0
        yield cls(prompt.id, opening, realm=realm).offer(f"Bid, at {own} to {other}: {prompt.label}", **inputs)
