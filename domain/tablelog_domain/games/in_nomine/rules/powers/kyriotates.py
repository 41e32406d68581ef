"""A Kyriotate: two players, two hosts and one sheet. To everyone else they stay two characters."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.data.samples import PASSER_BY
from tablelog_domain.games.in_nomine.data.songs import MINUTE
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.pending import Overture
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import Spend
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.creation.characters import new_being, show_sheet
from tablelog_domain.games.in_nomine.rules.figures import resonance_of
from tablelog_domain.games.in_nomine.rules.guards import require_in_sight, why_not_ready
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.mechanics.contests import new_stake, open_contest, require_room_for_contest
from tablelog_domain.games.in_nomine.rules.mechanics.essence import amounts, available, require_essence, spend
from tablelog_domain.games.in_nomine.rules.offering import amount_input, character_input
from tablelog_domain.games.in_nomine.rules.passing import Pass, Step
from tablelog_domain.games.in_nomine.rules.powers.resonance import require_resonance, require_use, use_resonance
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, CharacterEvent, audience_of, seat_and_gms
from tablelog_domain.games.in_nomine.rules.songs import zones
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import BadTarget, CannotAct, NothingChanges, TooMany
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, minus, put, without

BRIEF_POSSESSION = 3 * MINUTE
_OVERTURES = {
    "invitation": "Share a Kyriotate, as its second host",
    "consent": "Let your other half try a possession",
    "takeover": "Stay as a host of the Kyriotate that has possessed you",
}


def in_words(overture: Overture, names: Names) -> str:
    asker, asked = names[overture.kyriotate], names[overture.character]
    if overture.target:
        return f"{asker} asks {asked} to agree to possessing {names[overture.target]}"
    if overture.kind == "invitation":
        return f"The Kyriotate in {asker} asks {asked} to be its second host"
    return f"The Kyriotate in {asker} has possessed {asked}, and offers to stay"


class OvertureMade(AddressedEvent, tag="overture-made"):
    """A Kyriotate shows itself to a player, and asks something of them. They answer with `accept` or `pass`."""

    overture: Overture

    def apply(self, game: Game) -> Game:
        return replace(game, overtures=put(game.overtures, self.overture.prompt, self.overture))

    def describe(self, names: Names) -> str:
        return f"{in_words(self.overture, names)}."


class OvertureAnswered(AddressedEvent, tag="overture-answered"):
    """A Kyriotate has its answer."""

    prompt: PromptId
    character: CharacterId
    """Who was asked."""
    accepted: bool
    """Whether they agree."""
    lapsed: bool = False
    """Whether things have changed since, so that nothing comes of it."""

    def apply(self, game: Game) -> Game:
        return replace(game, overtures=without(game.overtures, self.prompt))

    def describe(self, names: Names) -> str:
        late = ", but the moment has passed" if self.lapsed else ""
        return f"{names[self.character]} {'agrees' if self.accepted else 'declines'}{late}."


class HostTaken(CharacterEvent, AnonymousEvent, tag="host-taken"):
    """A character becomes a Kyriotate's host. Its own sheet sleeps, unseen by the other player, until it is left."""

    def apply(self, game: Game) -> Game:
        dormant = put(game.dormant, self.character, game.bodies[self.character].being)
        return replace(game.with_being(self.character, hosts=()), dormant=dormant)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} becomes the Kyriotate's host."


class HostLeft(CharacterEvent, AnonymousEvent, tag="host-left"):
    """A Kyriotate leaves a host, which has its own sheet again, or a plain mortal's if it never had one."""

    def describe(self, names: Names) -> str:
        return f"The Kyriotate leaves {names[self.character]}, who comes to in deep confusion."


def _propose(turn: Turn[Game], kind: str, asker: Person, asked: str, **plan: object) -> Events:
    seat = turn.game.characters[asked].seat
    overture = Overture(turn.fresh_id("p"), "invitation", asker.id, asker.character.seat, asked, seat)
    yield OvertureMade(replace(overture, kind=kind, **plan)).shown_to(audience_of(overture.asker, seat))


def _require_no_overture(game: Game, person: Person) -> None:
    if any((o.kyriotate, o.asker) == (person.id, person.character.seat) for o in game.overtures.values()):
        raise TooMany(f"{person.name} is still waiting for an answer.")


def price_of(overture: Overture) -> str:
    if overture.target:
        return "It spends a use of your resonance" + (f", and {overture.essence} Essence." if overture.essence else ".")
    return "You play the Kyriotate from now on, and your own sheet sleeps."


def offer_to_stay(turn: Turn[Game], kyriotate: str, target: str) -> Events:
    """After a possession is won, its target's player chooses between joining and a few minutes of it."""
    yield from _propose(turn, "takeover", turn.game.person(kyriotate), target)


def require_acceptable(at: Situation[Game], overture: Overture) -> None:
    asked = known(at, overture.character)
    if asked.seat != overture.seat:
        raise CannotAct(f"{asked.label} has changed hands.")
    person = at.game.person(asked.id)
    if overture.kind != "consent" and (resonance_of(person) == "possession" or person.has("dead")):
        raise CannotAct(f"{asked.label} cannot be a host: it is dead, or a Kyriotate.")


def _still_stands(game: Game, overture: Overture) -> bool:
    if overture.kyriotate not in game.characters:
        return False
    asker = game.person(overture.kyriotate)
    if resonance_of(asker) != "possession":
        return False
    if overture.kind != "consent":
        return overture.kind == "takeover" or len(asker.being.hosts) == 1
    able = not why_not_ready(game, asker, "able") and asker.resonances_left > 0 and available(asker) >= overture.essence
    in_reach = overture.target in game.company(asker) and overture.target not in asker.being.hosts
    return able and in_reach and overture.character in asker.being.hosts


def respond(turn: Turn[Game], overture: Overture, accepted: bool) -> Events:
    stands = _still_stands(turn.game, overture)
    answered = OvertureAnswered(overture.prompt, overture.character, accepted, accepted and not stands)
    yield answered.shown_to(audience_of(overture.asker, overture.seat))
    if not stands or overture.character not in turn.game.characters:
        return
    asker = turn.game.person(overture.kyriotate)
    if accepted and overture.target:
        yield from _attempt(turn, asker, overture.target, overture.essence)
    elif accepted:
        yield from _move_in(turn, asker, overture.character, leaving=overture.kind == "takeover")
    elif overture.kind == "takeover":
        text = f"Do as {asker.name} directs. Then you are yourself again."
        yield from effects.afflict(turn, overture.character, "possessed", text, BRIEF_POSSESSION)


def _attempt(turn: Turn[Game], asker: Person, target: str, essence: int) -> Events:
    if zones.warded(turn.game, asker.id, target):
        yield zones.blocked(asker, target)
        return
    yield use_resonance(asker)
    yield from spend(asker, essence)
    total = asker.force("celestial") + essence
    yield from open_contest(turn, "possession", new_stake(asker.id), target, "celestial", total, actor_bid=essence)


def _move_in(turn: Turn[Game], asker: Person, host: str, leaving: bool) -> Events:
    hosts = (*minus(asker.being.hosts, asker.id if leaving else None), host)
    yield HostTaken(host).shown_to(turn.game.players_of(host))
    if leaving:
        yield HostLeft(asker.id).shown_to(asker.audience)
        own = turn.game.beings.get(turn.game.dormant.get(asker.id, ""))
        own = own or new_being(turn, replace(PASSER_BY, name=asker.character.name), asker.id)
        attended = own.attended or asker.body.room is not None
        yield from show_sheet(turn, asker.id, replace(own, hosts=(asker.id,), attended=attended))
    attended = asker.being.attended or turn.game.bodies[host].room is not None
    yield from show_sheet(turn, host, replace(asker.being, hosts=hosts, attended=attended))


class Consenting(Step):
    """A player is asked to agree to what a Kyriotate proposes."""

    name = "answering-overture"
    pass_label = "Refuse"
    orders = ("never",)
    order_label = "Agreeing to what a Kyriotate proposes"

    overture: Overture

    @classmethod
    def find(cls, game: Game) -> Iterator[Self]:
        for each in game.overtures.values():
            asked = (each.character,) if each.character in game.characters else ()
            yield cls(each.prompt, (each.seat,), each, characters=asked, audience=seat_and_gms(each.seat))

    def describe(self, game: Game) -> str:
        return _OVERTURES[self.overture.kind]

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        return respond(turn, self.overture, accepted=False)


class InviteHost(CharacterCommand, tag="invite-host"):
    """As a Kyriotate with one host, ask another player to share your sheet, with their character as its second."""

    topic = "Powers"
    when = "always"

    target: CharacterId

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_resonance(person, "possession")
        if len(person.being.hosts) > 1:
            raise NothingChanges(f"{person.name}'s Kyriotate has two hosts already.")
        if known(at, self.target).seat == person.character.seat:
            raise BadTarget("The second host must be another player's character.")
        _require_no_overture(at.game, person)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        yield from _propose(turn, "invitation", person, self.target)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if resonance_of(person) != "possession":
            return
        if others := [other.id for other in at.game.characters.values() if other.seat != person.character.seat]:
            action = cls(person.id, others[0]).offer("Invite a second host", target=character_input(at, "Whom", others))
            yield action.with_warning("They learn that you are a Kyriotate.")


class Possess(CharacterCommand, tag="possess"):
    """As a Kyriotate, ask your other half to agree to a possession. It then costs a use, and is a Celestial contest.

    If it is won, the target's player may take your place in the Kyriotate, or be possessed for three minutes.
    """

    topic = "Powers"

    target: CharacterId
    essence: Spend = 0
    """The opening bid."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_resonance(person, "possession")
        if len(person.being.hosts) < 2:
            raise CannotAct("A Kyriotate needs both its players first. Send invite-host.")
        require_in_sight(at, person, self.target)
        if self.target in person.being.hosts:
            raise BadTarget(f"{at.name(self.target)} is a host already.")
        require_use(person)
        require_essence(person, self.essence)
        require_room_for_contest(at.game, person)
        _require_no_overture(at.game, person)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        (other_half,) = minus(person.being.hosts, person.id)
        yield from _propose(turn, "consent", person, other_half, target=self.target, essence=self.essence)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if resonance_of(person) == "possession" and (others := minus(at.game.company(person), *person.being.hosts)):
            inputs = {"target": character_input(at, "Whom", others), "essence": amount_input(amounts(person))}
            yield cls(person.id, others[0]).offer("Possess someone, if your other half agrees", **inputs)
