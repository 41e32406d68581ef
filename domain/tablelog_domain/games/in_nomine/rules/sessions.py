"""A game session: what its start resets, and what its end awards and takes away."""

from typing import Literal, get_args

from msgspec.structs import replace

from tablelog_domain.games.in_nomine import legacy
from tablelog_domain.games.in_nomine.model.characters import GeasShare, Person
from tablelog_domain.games.in_nomine.model.pending import SummonsRequest, TeleportRequest
from tablelog_domain.games.in_nomine.model.state import Game, GameClock, Room
from tablelog_domain.games.in_nomine.model.terms import Characters, DiscordId, EffectId
from tablelog_domain.games.in_nomine.rules.combat import harm
from tablelog_domain.games.in_nomine.rules.figures import full_hits
from tablelog_domain.games.in_nomine.rules.live import clock
from tablelog_domain.games.in_nomine.rules.live.venue import RoomAdded
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, CharacterEvent, audience_of
from tablelog_domain.kernel import common
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import subset
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.refusals import NoSession
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import PromptId, minus, put, without

FIRST_ROOM = "the main room"
MAX_EXPERIENCE = 999
MAX_GEAS_DAMAGE = 99
CounterName = Literal["attended", "need_met", "needs_met", "spent", "withheld", "resonated", "relics_used"]
RESET_EACH_SESSION: tuple[CounterName, ...] = get_args(CounterName)


class SessionStarted(common.SessionStarted[Game], tag="session-started"):
    """A game session begins, and the game clock reads 0."""

    outcomes_follow: bool = False
    """Whether `counters-reset` events follow. False in older entries, where every counter is reset."""

    def apply(self, game: Game) -> Game:
        game = replace(super().apply(game), clock=GameClock())
        return game if self.outcomes_follow else legacy.reset_counters(game)


class CountersReset(CharacterEvent, AnonymousEvent, tag="counters-reset"):
    """What a character used up or did in the last session no longer counts."""

    bookkeeping = True

    being: str
    """The id of its `being`. For one that sleeps while the character hosts a Kyriotate, only the GMs are told."""
    counters: tuple[CounterName, ...]
    """The fields of that `being` which are 0, false or empty again."""

    def apply(self, game: Game) -> Game:
        being = game.beings[self.being]
        emptied = {counter: type(getattr(being, counter))() for counter in self.counters}
        return replace(game, beings=put(game.beings, being.id, replace(being, **emptied)))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} starts the session afresh."


def _reset_counters(game: Game) -> Events:
    beings = [(person.id, person.being, person.audience) for person in game.one_per_being]
    beings += [(character, game.beings[being], GMS) for character, being in game.dormant.items()]
    for character, being, audience in beings:
        if counters := tuple([counter for counter in RESET_EACH_SESSION if getattr(being, counter)]):
            yield CountersReset(character, being.id, counters).shown_to(audience)


class StartSession(common.StartSession[Game], tag="start-session"):
    """Begin a session. Resonances and Relics refill. The living, and dead celestials, heal all but Geas damage."""

    def decide(self, turn: Turn[Game]) -> Events:
        yield SessionStarted(turn.game.sessions + 1, self.title, outcomes_follow=True)
        yield from _reset_counters(turn.game)
        if not turn.game.rooms:
            yield RoomAdded(Room(turn.fresh_id("r"), FIRST_ROOM))
        yield from clock.start(turn)
        for person in turn.game.people:
            if person.sheet.is_celestial or not person.has("dead"):
                hits = full_hits(turn.game, person)
                yield from harm.restore(turn, person.id, hits)
                yield from harm.set_condition(turn.game, person.id, "unconscious", hits == 0)


class SessionEnded(common.SessionEnded[Game], tag="session-ended"):
    """The session ends. Everyone is checked out, and open contests end with no result."""

    outcomes_follow: bool = False
    """Whether `effects-lapsed` and `prompt-lapsed` events follow. False in older entries, where all lapses but
    `lasting` effects and a Kyriotate's invitations."""

    def apply(self, game: Game) -> Game:
        bodies = {key: replace(body, room=None, auras=(), unseen=0) for key, body in game.bodies.items()}
        game = replace(game, in_session=False, bodies=bodies, seen={}, disturbances=())
        game = replace(game, contests={}, stakes={}, ripostes={}, presences={}, limits={}, beside={}, tasks={})
        return game if self.outcomes_follow else legacy.lapse_with_the_session(game)


class EffectsLapsed(CharacterEvent, AnonymousEvent, tag="effects-lapsed"):
    """Effects end with the session. They make no Disturbance."""

    bookkeeping = True

    effects: tuple[EffectId, ...]

    def apply(self, game: Game) -> Game:
        return game.without_effects(self.character, *self.effects)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} sheds {counted(len(self.effects), 'effect')} as the session ends."


class PromptLapsed(AnonymousEvent, tag="prompt-lapsed"):
    """A question, an overture, or a request to teleport or summon is dropped unanswered as the session ends."""

    bookkeeping = True

    prompt: PromptId

    def apply(self, game: Game) -> Game:
        questions, inquiries = without(game.questions, self.prompt), without(game.inquiries, self.prompt)
        overtures, petitions = without(game.overtures, self.prompt), without(game.petitions, self.prompt)
        return replace(game, questions=questions, inquiries=inquiries, overtures=overtures, petitions=petitions)

    def describe(self, names: Names) -> str:
        return "The session ends before an answer comes."


def _lapse(game: Game) -> Events:
    for person in game.people:
        if over := tuple([effect.id for effect in person.body.effects if not effect.lasting]):
            yield EffectsLapsed(person.id, over).shown_to(person.audience)
    for prompt, question in game.questions.items():
        yield PromptLapsed(prompt).shown_to(audience_of(question.seat, game.inquiries[prompt].seat))
    for prompt, overture in game.overtures.items():
        if overture.kind != "invitation":
            yield PromptLapsed(prompt).shown_to(audience_of(overture.asker, overture.seat))
    for prompt, petition in game.petitions.items():
        if isinstance(petition.request, TeleportRequest | SummonsRequest):
            yield PromptLapsed(prompt).shown_to(audience_of(petition.seat))


class ExperienceGained(CharacterEvent, AnonymousEvent, tag="experience-gained"):
    """A character that checked in has played the session."""

    amount: int
    """1 for taking part, and 1 more for adding to everyone's fun."""
    experience: int
    """Its unspent points now."""
    served: tuple[DiscordId, ...] | None = None
    """The Discords made from Dissonance that it may now buy off. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        being = game.being_of(self.character)
        served = legacy.served_discords(being) if self.served is None else self.served
        return game.with_being(self.character, experience=self.experience, unserved=minus(being.unserved, *served))

    def describe(self, names: Names) -> str:
        earned = f"{counted(self.amount, 'point')} of" if self.amount else "no"
        return f"{names[self.character]} earns {earned} experience."


class NeedUnmet(CharacterEvent, AnonymousEvent, tag="need-unmet"):
    """A session ends with a Need unmet."""

    withheld: int
    """The Essence spent in the session, which this downtime does not bring back."""

    def apply(self, game: Game) -> Game:
        return game.with_being(self.character, withheld=self.withheld)

    def describe(self, names: Names) -> str:
        loss = f", so {self.withheld} spent Essence will not return" if self.withheld else ""
        return f"{names[self.character]}'s Need goes unmet{loss}."


class GeasUnmet(CharacterEvent, AnonymousEvent, tag="geas-unmet"):
    """A session ends with a Geas undone, which costs a Hit."""

    damage: int
    """All the Hits that cannot heal until it is done."""
    shares: tuple[GeasShare, ...] = ()
    """Which Geas did how many of them. Empty in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        return game.with_being(self.character, geas_damage=self.damage, geas_shares=self.shares)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]}'s Geas is still undone, and holds {counted(self.damage, 'Hit')} from healing."


class EndSession(common.EndSession[Game], tag="end-session"):
    """End the session. Each character that checked in earns a point of experience. An unmet Need or Geas costs."""

    idle: Characters = ()
    """Those who stayed on the sidelines, and do not earn that point."""
    outstanding: Characters = ()
    """Those who added to everyone's fun, and earn one more."""

    def check(self, at: Situation[Game]) -> None:
        if not at.game.in_session:
            raise NoSession
        for character in (*self.idle, *self.outstanding):
            known(at, character)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from clock.stop(turn, turn.now)
        yield SessionEnded(outcomes_follow=True)
        yield from _lapse(turn.game)
        for person in turn.game.one_per_being:
            if person.being.attended:
                yield from self._award_and_penalise(turn, person)

    def _award_and_penalise(self, turn: Turn[Game], person: Person) -> Events:
        being, sheet = person.being, person.sheet
        took_part = any(host not in self.idle for host in being.hosts)
        earned = took_part + any(host in self.outstanding for host in being.hosts)
        experience = min(MAX_EXPERIENCE, being.experience + earned)
        yield ExperienceGained(person.id, earned, experience, being.unserved).shown_to(person.audience)
        if person.unfulfilled("need"):
            yield NeedUnmet(person.id, min(being.spent, sheet.forces.total - being.essence)).shown_to(person.audience)
        if undone := [geas.particular for geas in person.unfulfilled("geas")]:
            damage = min(MAX_GEAS_DAMAGE, being.geas_damage + len(undone))
            shares = tuple([GeasShare(geas, min(damage, being.damage_by(geas) + 1)) for geas in undone])
            yield GeasUnmet(person.id, damage, shares).shown_to(person.audience)
            for host in being.hosts:
                yield from harm.wound(turn, host, len(undone), "geas")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        came = [person.id for person in at.game.people if person.being.attended]
        idle, best = subset("Who did not take part", came, at.name), subset("Who added to the fun", came, at.name)
        action = cls().offer("End the session", **({"idle": idle, "outstanding": best} if came else {}))
        yield action.with_warning("It ends for everyone, with whatever lasts a session.")
