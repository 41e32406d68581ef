"""The back-and-forth of Essence in a contest."""

from collections.abc import Iterator
from typing import Self

from tablelog_domain.games.in_nomine.data.skills import AT_A_DISTANCE
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.own import AnySkill
from tablelog_domain.games.in_nomine.model.pending import Contest
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import UNSEEN, OwnSkillName, Realm, SkillId, Spend, UpTo
from tablelog_domain.games.in_nomine.rules.combat.attacks import close_riposte
from tablelog_domain.games.in_nomine.rules.figures import haste, rating
from tablelog_domain.games.in_nomine.rules.mechanics.contests import PRESENCE, BidMade, headline, parties
from tablelog_domain.games.in_nomine.rules.mechanics.essence import amounts, require_essence, spend
from tablelog_domain.games.in_nomine.rules.mechanics.limits import limit_input, set_limit
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import require_skill, skill_input, use_haste
from tablelog_domain.games.in_nomine.rules.offering import amount_input, offer_answers
from tablelog_domain.games.in_nomine.rules.passing import Pass, Step
from tablelog_domain.games.in_nomine.rules.secrecy import private_id, seat_and_gms
from tablelog_domain.kernel.commands import Actions, Answer
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import choice, deliberate, secondary
from tablelog_domain.kernel.refusals import CannotAct, LacksPower
from tablelog_domain.kernel.turn import Situation, Turn


def _realms(person: Person, contest: Contest) -> tuple[Realm, ...]:
    """The Forces that a target may resist with."""
    either = contest.song == "ethereal-entropy" and person.sheet.is_celestial
    return ("ethereal", "celestial") if either else (contest.resisted_with,)


def defence(person: Person, contest: Contest, skill: AnySkill | None = None, realm: Realm | None = None) -> int:
    """The target's total before Essence, with the best of what the rules leave to it unless it has chosen."""
    if person.is_out and contest.kind in ("task", "attack"):
        return 0
    if contest.weapon:
        return _dodge(person, at_a_distance=contest.weapon in AT_A_DISTANCE)
    if person.lacks(contest.target_uses):
        return 0
    realm = realm or max(_realms(person, contest), key=person.force)
    if contest.kind == "task":
        return rating(person, realm, skill, haste(person, realm), "sight" in contest.target_uses)
    return rating(person, realm, change=contest.song == "celestial-entropy" and person.sheet.is_celestial)


def _dodge(person: Person, at_a_distance: bool) -> int:
    skills: list[AnySkill] = ["dodge"] if at_a_distance else ["dodge", "acrobatics"]
    skills += [each for each in person.own_skills if each.dodges]
    skill = None if person.hindrance else max(skills, key=person.multiplier)
    return rating(person, "corporeal", skill, haste(person, "corporeal"), by_sight=True)


def _current_total(person: Person, contest: Contest, skill: AnySkill | None = None, realm: Realm | None = None) -> int:
    if contest.awaiting == "actor":
        return contest.actor_total
    return defence(person, contest, skill, realm) if contest.target_total is None else contest.target_total


class Bidding(Step):
    """One side of a contest may raise its total. Nobody waits for one who is out cold, or has set a limit."""

    name = "bidding"
    pass_label = "Bid no more"
    orders = ("if-failing", "never")
    order_label = "Bidding Essence in a contest"

    contest: Contest
    bidder: str

    @classmethod
    def find(cls, game: Game) -> Iterator[Self]:
        for contest in game.contests.values():
            bidder = game.target_of(contest) if contest.awaiting == "target" else game.actor_of(contest)
            if bidder and bidder != UNSEEN and contest.awaiting:
                seat, body = game.characters[bidder].seat, game.bodies.get(bidder)
                unasked = (body and body.is_out) or (
                    game.limits and game.limit_of(contest, contest.awaiting) is not None
                )
                awaits = () if unasked else (seat,)
                yield cls(contest.prompt, awaits, contest, bidder, characters=(bidder,), audience=seat_and_gms(seat))

    def describe(self, game: Game) -> str:
        actor = self.bidder if self.contest.awaiting == "actor" else self.contest.actor
        target = game.characters.get(self.contest.target if self.contest.awaiting == "actor" else self.bidder)
        return headline(self.contest, actor and game.characters[actor].label, target.label if target else PRESENCE)

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield self.passed(turn)
        yield from self.bid(turn, 0)

    def offer_pass(self, at: Situation[Game], command: Pass) -> Actions:
        person, acts = at.game.person(self.bidder), self.contest.awaiting == "actor"
        if not self.would_fail(at.game, self.bidder):
            result = "dodge the blow" if self.contest.kind == "attack" and not acts else "win"
            yield command.offer(f"Bid nothing, and {result}").as_usual()
        elif self.contest.kind == "attack":
            yield command.offer(f"Bid nothing, and {'miss' if acts else 'take the blow'}")
        else:
            is_level = self.needed(person) == 1 and not self.is_hopeless(person)
            yield command.offer(f"Bid nothing, and {'tie' if is_level else 'lose'}")

    def would_fail(self, game: Game, character: str | None) -> bool:
        person = game.person(self.bidder)
        return self.is_hopeless(person) or self.needed(person) > 0

    def follow(self, turn: Turn[Game]) -> Events:
        return self.bid(turn, self.within_limit(turn.game), by_limit=True)

    def is_hopeless(self, person: Person) -> bool:
        return self.contest.awaiting == "target" and person.lacks(self.contest.target_uses) is not None

    def needed(self, person: Person, skill: AnySkill | None = None, realm: Realm | None = None) -> int:
        """The Essence that would win. A tie is enough to dodge a blow."""
        contest, acts = self.contest, self.contest.awaiting == "actor"
        other = (contest.target_total or 0) if acts else contest.actor_total
        return other - _current_total(person, contest, skill, realm) + (acts or contest.kind != "attack")

    def within_limit(self, game: Game, skill: AnySkill | None = None, realm: Realm | None = None) -> int:
        """What the server bids for this side: the least that wins, or else a tie for the coin, or else nothing."""
        contest, side, person = self.contest, self.contest.awaiting, game.person(self.bidder)
        limit = game.limit_of(contest, side) if side else None
        if not limit or person.is_out or self.is_hopeless(person) or (needed := self.needed(person, skill, realm)) <= 0:
            return 0
        left = limit - (contest.actor_bid if side == "actor" else contest.target_bid)
        ties = amounts(person, needed - 1, left) if contest.kind != "attack" else []
        return next(iter(amounts(person, needed, left) or ties), 0)

    def bid(
        self,
        turn: Turn[Game],
        essence: int,
        skill: AnySkill | None = None,
        realm: Realm | None = None,
        by_limit: bool = False,
    ) -> Events:
        contest, side, person = self.contest, self.contest.awaiting, turn.game.person(self.bidder)
        assert side is not None
        total = _current_total(person, contest, skill, realm) + essence
        if contest.target_total is None and contest.kind in ("task", "attack"):
            yield from use_haste(turn.game, person, contest.resisted_with)
        yield from spend(person, essence, by_limit)
        reply = private_id(turn, "p", contest.target) if essence and not contest.fixed else None
        named = contest.target if side == "target" else contest.actor
        yield BidMade(contest.id, side, named, essence, total, reply).shown_to(parties(turn.game, contest))


class Bid(Answer, tag="bid"):
    """Raise your total in a contest with Essence, which is lost whoever wins. Bidding 0, like `pass`, ends it."""

    answers = ("bidding",)

    essence: Spend
    skill: SkillId | None = None
    """A Skill to resist a challenge with, in the first reply. Against an attack the best one is used unasked."""
    realm: Realm | None = None
    """For a celestial's reply to Ethereal Entropy: the Force to resist with. The default is the higher."""
    up_to: UpTo | None = None
    """Leave the rest of the bidding to the server, up to this much in all. With `essence` 0 it makes this bid too."""
    strike_back: bool = True
    """In reply to an attack: false also passes on the chance to strike back."""
    own_skill: OwnSkillName | None = None

    def check(self, at: Situation[Game]) -> None:
        step = Bidding.at(at, self.prompt)
        contest, person, first = step.contest, at.game.person(step.bidder), step.contest.target_total is None
        if (self.skill or self.own_skill) and not (first and contest.kind == "task"):
            raise LacksPower("A Skill is named only in the first reply to a challenge.")
        if self.realm and not (first and self.realm in _realms(person, contest)):
            raise LacksPower(f"{person.name} cannot change to {self.realm.capitalize()} Forces here.")
        if self.essence and contest.awaiting == "target" and (faculty := person.lacks(contest.target_uses)):
            raise CannotAct(f"No Essence makes up for {person.name}'s want of {faculty.replace('-', ' ')}.")
        require_skill(person, contest.resisted_with, self.skill, self.own_skill)
        require_essence(person, self.essence)

    def decide(self, turn: Turn[Game]) -> Events:
        step = Bidding.at(turn, self.prompt)
        assert step.contest.awaiting is not None
        yield from set_limit(turn.game, step.contest, step.contest.awaiting, self.up_to)
        skill = require_skill(turn.game.person(step.bidder), step.contest.resisted_with, self.skill, self.own_skill)
        essence = self.essence or step.within_limit(turn.game, skill, self.realm)
        if not essence:
            yield step.passed(turn)
        if not self.strike_back and step.contest.kind == "attack":
            yield from close_riposte(turn.game, step.bidder)
        yield from step.bid(turn, essence, skill, self.realm)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return offer_answers(at, Bidding.answerable(at), lambda step: cls._offer(at, step))

    @classmethod
    def _offer(cls, at: Situation[Game], step: Bidding) -> Actions:
        game = at.game
        contest, person, first = step.contest, game.person(step.bidder), step.contest.target_total is None
        allowed = [0] if step.is_hopeless(person) else amounts(person)
        needed = step.needed(person)
        aim = "dodge" if contest.kind == "attack" and contest.awaiting == "target" else "lead"
        label = f"Essence ({needed} to {aim})" if needed > 0 and not step.is_hopeless(person) else "Essence"
        inputs = {"essence": deliberate(amount_input(allowed, label)), **limit_input(at, person)}
        if (
            at.is_brisk
            and contest.kind == "attack"
            and any(each.character == person.id for each in game.ripostes.values())
        ):
            inputs["strike_back"] = secondary(choice("Then ask me whether I strike back", (True, False)))
        if first and contest.kind == "task":
            inputs |= skill_input(person, contest.resisted_with)
        realm = None
        if first and len(realms := _realms(person, contest)) > 1:
            realm, inputs["realm"] = max(realms, key=person.force), choice("Resist with", realms)
        own = _current_total(person, contest)
        other = contest.target_total if contest.awaiting == "actor" else contest.actor_total
        opening = allowed[1] if allowed[1:] else 0
        yield cls(step.prompt, opening, realm=realm).offer(f"Bid, at {own} to {other}", **inputs)
