"""What one viewer knows of the game, with every derived figure worked out."""

from typing import Literal, get_args

from msgspec.structs import replace

from tablelog_domain.games.mu.data.consequences import ABSORBS
from tablelog_domain.games.mu.data.skills import adjective
from tablelog_domain.games.mu.model import state, terms
from tablelog_domain.games.mu.model.character_views import (
    CharacterView,
    Kind,
    SkillView,
    SlotView,
    SorcererView,
    TrackView,
)
from tablelog_domain.games.mu.model.characters import Character, Pools
from tablelog_domain.games.mu.model.options import Options
from tablelog_domain.games.mu.model.purposes import Purpose
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import StressTrack
from tablelog_domain.games.mu.model.traits import NO_TRAITS, Aspect, Traits
from tablelog_domain.games.mu.rules.aspects.invokes import waiting_for
from tablelog_domain.games.mu.rules.conflict import stress
from tablelog_domain.games.mu.rules.conflict.rounds import Place, yet_to_act
from tablelog_domain.games.mu.rules.creation import legality
from tablelog_domain.games.mu.rules.creation.drafts import unspent_of
from tablelog_domain.games.mu.rules.figures import Figure, servants_by_master
from tablelog_domain.games.mu.rules.sequence import STEPS
from tablelog_domain.kernel import ruleset
from tablelog_domain.kernel.memo import kept
from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.kernel.values import CharacterId, Name, Note, Value


def _sorcerer(character: Character) -> SorcererView | None:
    if (it := character.sorcerer) is None:
        return None
    return SorcererView(
        finished=it.finished,
        pools=it.raised_pools,
        crucible=it.crucible,
        told=it.told,
        claims=it.claims,
        package=it.package,
        unspent_points=unspent_of(character),
        first_demon=it.first_demon,
        humanity=it.humanity,
        refresh=it.refresh,
        despair_level=it.despair_level,
        hope=it.hope,
        despair=it.despair,
    )


def _kind(character: Character) -> Kind:
    if character.sorcerer:
        return "sorcerer"
    return "demon" if character.demon else "minions" if character.minions else "npc"


def _skill(figure: Figure, skill: str, pools: Pools | None) -> SkillView:
    rating, sorcerer, matching = figure.ratings[skill], figure.character.sorcerer, figure.pools(skill)
    cap = legality.cap(pools, sorcerer.package, skill) if sorcerer and pools and matching else None
    return SkillView(
        skill, terms.skill_label(skill), rating, adjective(rating), matching, cap, figure.conferred.get(skill)
    )


def _track(figure: Figure, track: StressTrack) -> TrackView:
    return TrackView(figure.capacity(track), figure.traits.marked(track))


def _slots(figure: Figure) -> tuple[SlotView, ...]:
    return tuple([SlotView(each, ABSORBS[each], figure.slots(each), figure.free_slots(each)) for each in ABSORBS])


@kept
def as_seen(character: Character, servants: tuple[Character, ...]) -> CharacterView:
    return _character_view(character, None, servants)


@kept
def unveiled(character: Character, veil: Traits, servants: tuple[Character, ...]) -> CharacterView:
    """As the GMs know it."""
    if character.screened or veil != NO_TRAITS:
        return _character_view(character, veil, servants)
    return replace(as_seen(character, servants), veiled=veil)


def _character_view(character: Character, veil: Traits | None, servants: tuple[Character, ...]) -> CharacterView:
    figure = Figure(character, veil or NO_TRAITS, servants)
    known = veil is not None or not character.screened
    pools = character.sorcerer.raised_pools if character.sorcerer else None
    return CharacterView(
        id=character.id,
        name=character.name,
        seat=character.seat,
        kind=_kind(character),
        screened=character.screened,
        conditions=character.conditions,
        skills=tuple([_skill(figure, skill, pools) for skill, rating in figure.ratings.items() if known or rating]),
        aspects=character.traits.aspects,
        stunts=character.traits.stunts,
        lent_stunts=tuple(figure.lent),
        kit=character.kit,
        weapons=tuple(figure.weapons),
        impairment=figure.impairment,
        health=_track(figure, "health") if known else None,
        resolve=_track(figure, "resolve") if known and not character.minions else None,
        consequences=_slots(figure) if known else None,
        fate_points=character.fate_points,
        sorcerer=_sorcerer(character),
        demon=character.demon,
        minions=character.minions,
        veiled=veil,
        number=character.number,
    )


# fmt: off
Phase = Literal[
    "between-sessions", "between-scenes", "free-play", "between-rounds", "acting", "defending", "invoking",
    "taking-hit", "offering-terms", "weighing-terms", "ruling", "in-contact", "defining", "completing",
]
# fmt: on
_PHASES: dict[str, Phase] = {phase: phase for phase in get_args(Phase)}


class SceneView(Value):
    """The scene under way."""

    title: Name
    number: int
    """Its number in the campaign, from 1."""
    cast: tuple[CharacterId, ...]
    """Who is in it."""
    aspects: tuple[Aspect, ...]


class ConflictView(Value):
    """The conflict under way."""

    rounds: int
    """How many rounds have begun."""
    zones: tuple[terms.ZoneName, ...]
    borders: tuple[state.Border, ...]
    order: tuple[Place, ...]
    """Who takes part and where they stand, from the first to act to the last."""
    up: CharacterId | None
    """Whose turn it is."""
    hurried: bool
    """Whether they have taken a supplemental action, and so roll at -1."""
    yet_to_act: tuple[CharacterId, ...]
    """Those who still have this round's action, in turn."""
    full_defence: tuple[CharacterId, ...]
    """Those who defend at +2 until the round ends."""
    blocks: tuple[state.Guard, ...]
    spin: CharacterId | None
    """Who has spin for the next roll."""
    surprised: tuple[CharacterId, ...]
    """Those whom an ambush caught off guard: their next defence is Mediocre."""
    engaged: tuple[CharacterId, ...]
    """On ground of one zone, the archers who must give ground with `do-aside` before they shoot."""


class SideView(Value):
    """One side of the open roll."""

    character: CharacterId
    total: terms.Total | None
    """Null until the dice are rolled."""
    adjective: str | None
    """The total's word on the ladder."""
    workings: state.Workings | None
    """Null until it chooses a skill, and for a screened character unless this viewer is a GM."""


class ContestView(Value):
    """The open roll."""

    purpose: Purpose
    intent: Note
    sides: tuple[SideView, ...]
    """The actor, then whoever resists. A rite's demon is listed once it has added an aspect to its Power."""
    difficulty: int | None
    """The rung to reach. With two sides, it is a block's strength or a demon's Power, and the higher one counts."""
    shifts: int | None
    """The actor's total less the opposition, as things stand. Null until the dice are rolled."""
    waiting: tuple[CharacterId, ...]
    """Those who have not passed since the roll last changed."""
    spin: CharacterId | None
    """Who may use spin on it."""


class HitView(Value):
    """The hit that waits for an answer."""

    attacker: CharacterId
    target: CharacterId
    track: StressTrack
    stress: int | None
    """What consequences have not absorbed. Null if this viewer may not know."""
    takes_out: bool | None
    """Whether that is, or was, too much for the track. Null if this viewer may not know."""
    terms: state.Terms | None
    """What the target has offered, while the attacker weighs it."""


class GameView(ruleset.GameView):
    """What one viewer knows of a game of Dictionary of Mu."""

    steady = ("characters", "prepared", "dictionary", "tales")

    options: Options
    phase: Phase
    """Where play stands. Compels, claims and crises wait beside it."""
    session: int
    """How many game sessions have begun."""
    doom: int
    """The GM's Doom."""
    characters: list[CharacterView]
    """The sorcerers, and all others that the table has met."""
    prepared: list[CharacterView]
    """The characters that wait out of sight. Empty for all but the GMs."""
    scene: SceneView | None
    conflict: ConflictView | None
    contest: ContestView | None
    hit: HitView | None
    ritual: state.Ritual | None
    compels: list[state.OpenCompel]
    """The open compels, at most one a character."""
    dictionary: tuple[state.DictionaryEntry, ...]
    """The Dictionary, by title."""
    tales: list[state.ToldTale]
    """The sorcerers' stories, for each phase that was told in words."""


def _phase(game: Game) -> Phase:
    if (steps := STEPS.find(game)) and steps[0].name in _PHASES:
        return _PHASES[steps[0].name]
    if game.scene:
        return "between-rounds" if game.conflict else "free-play"
    return "between-scenes" if game.in_session else "between-sessions"


def _conflict(game: Game) -> ConflictView | None:
    if (now := game.conflict) is None:
        return None
    order = tuple([Place(character, now.places[character]) for character in now.order])
    hurried = now.hurried and now.up is not None
    return ConflictView(
        now.rounds,
        now.zones,
        now.borders,
        order,
        now.up,
        hurried,
        yet_to_act(game),
        now.full_defence,
        now.guards,
        now.spin,
        now.surprised,
        now.engaged,
    )


def _side(game: Game, character: str, viewer: Viewer) -> SideView:
    total, seen = game.the_contest.totals.get(character), viewer.sees_as_gm or not game.characters[character].screened
    workings = game.the_contest.workings.get(character) if seen else None
    return SideView(character, total, None if total is None else adjective(total), workings)


def _contest(game: Game, viewer: Viewer) -> ContestView | None:
    if (now := game.contest) is None:
        return None
    raised = [now.resisting] if now.resisting and now.resisting in now.totals else []
    sides = tuple([_side(game, character, viewer) for character in (*now.sides, *raised)])
    shifts, waiting = (now.shifts, waiting_for(game)) if now.totals else (None, ())
    return ContestView(now.purpose, now.intent, sides, now.difficulty, shifts, waiting, now.spin)


def _hit(game: Game, viewer: Viewer) -> HitView | None:
    if (now := game.hit) is None:
        return None
    if game.characters[now.target].screened and not viewer.sees_as_gm:
        return HitView(now.attacker, now.target, now.track, None, now.taken_out or None, now.terms)
    takes_out = now.taken_out or stress.boxes_after(game) is None
    return HitView(now.attacker, now.target, now.track, now.left, takes_out, now.terms)


def view(game: Game, viewer: Viewer) -> GameView:
    servants, as_gm, scene = servants_by_master(game), viewer.sees_as_gm, game.scene
    return GameView(
        options=game.options,
        phase=_phase(game),
        session=game.sessions,
        doom=game.doom,
        characters=[
            unveiled(found, game.veil(key), servants.get(key, ())) if as_gm else as_seen(found, servants.get(key, ()))
            for key, found in game.characters.items()
        ],
        prepared=[unveiled(found, game.veil(key), ()) for key, found in game.prepared.items() if as_gm],
        scene=SceneView(scene.title, game.scenes, scene.cast, scene.aspects) if scene else None,
        conflict=_conflict(game),
        contest=_contest(game, viewer),
        hit=_hit(game, viewer),
        ritual=game.ritual,
        compels=list(game.compels.values()),
        dictionary=game.dictionary,
        tales=[tale for tale in game.tales if tale.character in game.characters],
    )
