"""An evening's play: what is made good at its start, and what is reckoned at its end."""

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.characters import Body, Person
from tablelog_domain.games.in_nomine.model.state import Game, GameClock, Room
from tablelog_domain.games.in_nomine.model.terms import Characters
from tablelog_domain.games.in_nomine.rules.combat import harm
from tablelog_domain.games.in_nomine.rules.live import clock
from tablelog_domain.games.in_nomine.rules.live.venue import RoomAdded
from tablelog_domain.games.in_nomine.rules.secrecy import Unsigned
from tablelog_domain.kernel import common
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import subset
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.refusals import NoSession
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId

FIRST_ROOM = "the main room"
MAX_EXPERIENCE = 999
MAX_GEAS_DAMAGE = 99


class SessionStarted(common.SessionStarted[Game], tag="session-started"):
    """A game session begins. The clock reads 0, resonances and Relics are whole again, and nobody has checked in."""

    def apply(self, game: Game) -> Game:
        fresh = {"attended": False, "need_met": False, "spent": 0, "withheld": 0, "resonated": 0, "relics_used": ()}
        beings = {key: replace(being, **fresh) for key, being in game.beings.items()}
        return replace(game, sessions=self.number, in_session=True, clock=GameClock(), beings=beings)


class StartSession(common.StartSession[Game], tag="start-session"):
    """Begin a game session. The living and dead celestials have full Hits, but for the damage of a Geas."""

    def decide(self, turn: Turn[Game]) -> Events:
        yield SessionStarted(turn.game.sessions + 1, self.title)
        if not turn.game.rooms:
            yield RoomAdded(Room(turn.fresh_id("r"), FIRST_ROOM))
        yield from clock.start(turn)
        for person in turn.game.people:
            if person.sheet.is_celestial or not person.has("dead"):
                hits = harm.full_hits(turn.game, person)
                yield from harm.restore(turn, person.id, hits)
                yield from harm.set_condition(turn.game, person.id, "unconscious", hits == 0)


def _gone_home(body: Body) -> Body:
    return replace(body, room=None, effects=tuple([e for e in body.effects if e.lasting]), auras=(), unseen=0)


class SessionEnded(common.SessionEnded[Game], tag="session-ended"):
    """The session ends. Everyone is checked out; contests, questions and all but lasting effects end, unheard."""

    def apply(self, game: Game) -> Game:
        return replace(
            game,
            in_session=False,
            bodies={character: _gone_home(body) for character, body in game.bodies.items()},
            seen={},
            contests={},
            stakes={},
            ripostes={},
            questions={},
            inquiries={},
            overtures={prompt: o for prompt, o in game.overtures.items() if o.kind == "invitation"},
            zones={},
            disturbances=(),
        )


class ExperienceGained(Unsigned, tag="experience-gained"):
    """A character that checked in has played the session. A Discord made from Dissonance can now be bought off."""

    character: CharacterId
    amount: int
    """1 for taking part, and 1 more for adding to everyone's fun."""
    experience: int
    """Its unspent points now."""

    def apply(self, game: Game) -> Game:
        return game.with_being(self.character, experience=self.experience, unserved=())

    def describe(self, names: Names) -> str:
        earned = f"{counted(self.amount, 'point')} of" if self.amount else "no"
        return f"{names[self.character]} earns {earned} experience."


class NeedUnmet(Unsigned, tag="need-unmet"):
    """A session ends with a Need unmet."""

    character: CharacterId
    withheld: int
    """The Essence spent in the session, which this downtime does not bring back."""

    def apply(self, game: Game) -> Game:
        return game.with_being(self.character, withheld=self.withheld)

    def describe(self, names: Names) -> str:
        loss = f", so {self.withheld} spent Essence will not return" if self.withheld else ""
        return f"{names[self.character]}'s Need goes unmet{loss}."


class GeasUnmet(Unsigned, tag="geas-unmet"):
    """A session ends with a Geas undone, which costs a Hit."""

    character: CharacterId
    damage: int
    """All the Hits that cannot heal until it is done."""

    def apply(self, game: Game) -> Game:
        return game.with_being(self.character, geas_damage=self.damage)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]}'s Geas is still undone, and holds {counted(self.damage, 'Hit')} from healing."


class EndSession(common.EndSession[Game], tag="end-session"):
    """End the session. Each character that checked in earns a point of experience, and answers for its Discords."""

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
        yield SessionEnded()
        for person in turn.game.souls:
            if person.being.attended:
                yield from self._reckon(turn, person)

    def _reckon(self, turn: Turn[Game], person: Person) -> Events:
        being, sheet = person.being, person.sheet
        earned = any(host not in self.idle for host in being.hosts) + any(
            host in self.outstanding for host in being.hosts
        )
        yield ExperienceGained(person.id, earned, min(MAX_EXPERIENCE, being.experience + earned)).shown_to(person.eyes)
        if sheet.discord("need") and not being.need_met:
            yield NeedUnmet(person.id, min(being.spent, sheet.forces.total - being.essence)).shown_to(person.eyes)
        if sheet.discord("geas") and not being.geas_done:
            yield GeasUnmet(person.id, min(MAX_GEAS_DAMAGE, being.geas_damage + 1)).shown_to(person.eyes)
            for host in being.hosts:
                yield from harm.wound(turn, host, 1)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        came = [person.id for person in at.game.people if person.being.attended]
        idle, best = subset("Who did not take part", came, at.name), subset("Who added to the fun", came, at.name)
        yield cls().offer("End the session", **({"idle": idle, "outstanding": best} if came else {}))
