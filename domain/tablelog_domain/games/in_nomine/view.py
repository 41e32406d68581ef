"""What one viewer knows of the game."""

from datetime import datetime
from typing import Literal

from tablelog_domain.games.in_nomine.model.characters import Being, Body, Character, Hindrance, Person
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
from tablelog_domain.games.in_nomine.model.state import Disturbance, Game, GameClock, Illusion, Loan, Room, Zone
from tablelog_domain.games.in_nomine.model.terms import EffectId
from tablelog_domain.games.in_nomine.rules.figures import full_hits, permanent_dissonance, total_dissonance
from tablelog_domain.games.in_nomine.rules.live.effects import deadline
from tablelog_domain.games.in_nomine.rules.mechanics import essence
from tablelog_domain.games.in_nomine.rules.mechanics.bidding import defence
from tablelog_domain.kernel import ruleset
from tablelog_domain.kernel.memo import kept
from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.kernel.values import CharacterId, Name, Value, distinct


class CurrentForces(Value):
    """The three Forces as they stand, after Charm and Harmony."""

    corporeal: int
    """Corporeal Forces now."""
    ethereal: int
    """Ethereal Forces now."""
    celestial: int
    """Celestial Forces now."""


class Deadline(Value):
    """When an effect ends, if the clock runs on."""

    effect: EffectId
    at: datetime
    """The time, in UTC."""


class Dossier(Value):
    """A character's secrets, with the figures that follow from them."""

    character: CharacterId
    being: Being
    body: Body
    forces: CurrentForces
    max_hits: int
    """The most Hits that it can heal to, given any damage from a Geas."""
    max_essence: int
    """The size of its own pool."""
    available_essence: int
    """What it can spend now: its own, and that of the Reliquaries that it carries."""
    dissonance: int
    """All its Dissonance. With more than its sheet's Celestial Forces it Falls."""
    permanent_dissonance: int
    """The part of that which a linked Discord holds."""
    resonances_left: int | None
    """An angel's uses left this session. Null for anyone else."""
    hindrance: Hindrance | None
    """What keeps it from acting, if anything does."""
    deadlines: list[Deadline]
    """When its timed effects end. Empty while the clock stands still."""
    company: list[CharacterId] | None
    """The others that it sees in its room. Null for a Kyriotate's other host, and for the GMs, who see each `room`."""
    near: tuple[CharacterId, ...] = ()
    """Those that it has said it stands near. Empty where `company` is null."""


class ContestView(Value):
    """A contest that this viewer is a party to."""

    contest: Contest
    stake: Stake | None
    """The actor's secrets. Null for the target."""
    limits: BidLimits
    defence: int | None
    """What the target would have if it passed at once. Null for the actor, and once the target has replied."""


class GameView(ruleset.GameView):
    """What one viewer knows of an In Nomine LARP. The GMs know all of it."""

    steady = ("characters", "dossiers", "disturbances")

    options: Options
    phase: Literal["between-sessions", "in-session"]
    """Whether it is downtime or live play."""
    session: int
    """How many game sessions have begun."""
    day: int
    """How many days of downtime have passed."""
    clock: GameClock
    rooms: list[Room]
    lore: list[Lore]
    """The Superiors, Attunements and Distinctions that the table has written, and that this viewer may read."""
    characters: list[Character]
    """Every character's name and player."""
    dossiers: list[Dossier]
    """This seat's own characters, and the other host of its Kyriotate."""
    contests: list[ContestView]
    ripostes: list[Riposte]
    """This seat's chances to strike back."""
    questions: list[Question]
    """What this seat must answer."""
    inquiries: list[Inquiry]
    """The answers that this seat waits for."""
    overtures: list[Overture]
    """What a Kyriotate asks of this seat, or what this seat asks as one."""
    petitions: list[Petition]
    """This seat's requests for a GM's leave."""
    zones: list[Zone]
    """The areas of Shields and Thunder. Empty for all but the GMs."""
    disturbances: tuple[Disturbance, ...]
    """The session's latest noises, with makers and hearers. Empty for all but the GMs."""
    focus: CharacterId | None
    """The character whose actions this GM is offered."""
    secret_lore: list[Name]
    """The entries of `lore` that are not public."""
    tasks: list[OpenTask]
    """This seat's tasks that wait for a difficulty or for Essence."""
    illusions: list[Illusion]
    """The illusions that stand. Empty for all but the GMs."""
    loans: tuple[Loan, ...]
    """Who has whose Artifacts. Empty for all but the GMs."""


def _dossier(game: Game, person: Person, own: bool) -> Dossier:
    sheet, timed = person.sheet, ((effect.id, deadline(game.clock, effect.ends)) for effect in person.body.effects)
    return Dossier(
        character=person.id,
        being=person.being,
        body=person.body,
        forces=CurrentForces(person.force("corporeal"), person.force("ethereal"), person.force("celestial")),
        max_hits=full_hits(game, person),
        max_essence=sheet.forces.total,
        available_essence=essence.available(person),
        dissonance=total_dissonance(person),
        permanent_dissonance=permanent_dissonance(sheet),
        resonances_left=person.resonances_left if sheet.nature == "angel" else None,
        hindrance=person.hindrance,
        deadlines=[Deadline(effect, at) for effect, at in timed if at],
        company=game.company(person) if own else None,
        near=game.beside.get(person.id, ()) if own else (),
    )


@kept
def _dossier_for_gms(character: Character, body: Body, being: Being, options: Options, clock: GameClock) -> Dossier:
    """The GMs need no `company`, so theirs depends on these arguments alone."""
    return _dossier(
        Game(options, clock=clock), Person(character, body, being, (), character.id, being.sheet), own=False
    )


def _dossiers(game: Game, own: list[str], all_seeing: bool) -> list[Dossier]:
    if all_seeing:
        people = ((character, game.bodies[key]) for key, character in game.characters.items())
        return [_dossier_for_gms(c, body, game.beings[body.being], game.options, game.clock) for c, body in people]
    known = distinct([host for character in own for host in game.being_of(character).hosts])
    return [_dossier(game, game.person(character), character in own) for character in known]


def view(game: Game, viewer: Viewer) -> GameView:
    seat, all_seeing = viewer.seat, viewer.sees_as_gm
    own = [] if all_seeing else game.run_by(seat)
    contests = []
    for contest in game.contests.values():
        acts = all_seeing or game.actor_of(contest) in own
        resists = all_seeing or game.target_of(contest) in own
        if acts or resists:
            limits = BidLimits(
                game.limit_of(contest, "actor") if acts else None, game.limit_of(contest, "target") if resists else None
            )
            is_unanswered = resists and contest.target_total is None
            unaided = defence(game.person(game.target_of(contest)), contest) if is_unanswered else None
            contests.append(ContestView(contest, game.stakes[contest.id] if acts else None, limits, unaided))
    focus = game.focus.get(seat or "") if viewer.sees_as_gm else None
    lore = game.lore_for(None if all_seeing else seat or "") if game.secret_lore else game.lore
    return GameView(
        options=game.options,
        phase="in-session" if game.in_session else "between-sessions",
        session=game.sessions,
        day=game.day,
        clock=game.clock,
        rooms=list(game.rooms.values()),
        lore=list(lore.values()),
        characters=list(game.characters.values()),
        dossiers=_dossiers(game, own, all_seeing),
        contests=contests,
        ripostes=[riposte for riposte in game.ripostes.values() if all_seeing or riposte.character in own],
        questions=[question for question in game.questions.values() if all_seeing or question.seat == seat],
        inquiries=[inquiry for inquiry in game.inquiries.values() if all_seeing or inquiry.seat == seat],
        overtures=[each for each in game.overtures.values() if all_seeing or seat in (each.asker, each.seat)],
        petitions=[petition for petition in game.petitions.values() if all_seeing or petition.seat == seat],
        zones=list(game.zones.values()) if all_seeing else [],
        disturbances=game.disturbances if all_seeing else (),
        focus=focus if focus in game.characters else None,
        secret_lore=[name for name in lore if name in game.secret_lore],
        tasks=[task for task in game.tasks.values() if all_seeing or task.character in own],
        illusions=list(game.illusions.values()) if all_seeing else [],
        loans=game.loans if all_seeing else (),
    )
