"""What one viewer knows of the game."""

from typing import Any, Literal, cast

from msgspec.structs import astuple

from tablelog_domain.games.hellfrost.model.characters import Character, Loan, OwnEdge, Sheet
from tablelog_domain.games.hellfrost.model.contests import Deed, Modifier, Verdict
from tablelog_domain.games.hellfrost.model.options import Options
from tablelog_domain.games.hellfrost.model.state import Game, Spare, Surroundings, Ware
from tablelog_domain.games.hellfrost.model.terms import GM, ActionCard, ContestStep, RuneId, Stone
from tablelog_domain.games.hellfrost.rules import figures, guards
from tablelog_domain.games.hellfrost.rules.combat import turns
from tablelog_domain.games.hellfrost.rules.figures import Figures
from tablelog_domain.games.hellfrost.rules.gm import npcs
from tablelog_domain.games.hellfrost.rules.passing import Step
from tablelog_domain.games.hellfrost.rules.rolls import contests
from tablelog_domain.games.hellfrost.rules.sequence import STEPS
from tablelog_domain.kernel import ruleset
from tablelog_domain.kernel.memo import kept
from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.kernel.values import CharacterId, Name, PromptId, Value

TurnStep = Literal["foreseeing", "up", "interrupting", "acting", "ordering"]
Phase = Literal["between-sessions", "between-scenes", "free-play", "between-rounds", TurnStep, ContestStep]


class CharacterView(Character):
    """A hero, an ally or an enemy. What this viewer may not know of an enemy is null."""

    card: ActionCard | None = None
    """Its action card this round, if it has one."""
    on_hold: bool = False
    """Whether it has put off its turn."""
    sheet: Sheet | None = None
    figures: Figures | None = None
    stones: tuple[Stone, ...] | None = None
    """Its own stones. An enemy may also spend the GM's."""
    lent: tuple[Loan, ...] | None = None
    """The Edges that Tiw's rune has lent it."""


class SceneView(Value):
    """The scene under way."""

    title: Name
    surroundings: Surroundings
    cast: tuple[CharacterId, ...]
    """Who is in it."""
    wares: tuple[Ware, ...]
    """What is on sale."""
    passing: tuple[CharacterId, ...]
    """Those who have passed on spending stones for the rest of the scene."""


class TurnView(Value):
    """The turn in progress."""

    character: CharacterId
    begun: bool
    """False while the character may still hold, or be interrupted before it starts."""
    actions: int
    """How many actions were planned."""
    actions_left: int
    """How many are still to take."""
    moved: bool
    """Whether the turn's one move is made."""
    ran: bool
    """Whether that was a run."""


class FightView(Value):
    """The fight under way."""

    round: int
    """The round's number, from 1."""
    turn: TurnView | None
    order: list[CharacterId]
    """Those who are still to act this round, in turn. Those on Hold are not listed."""
    spares: tuple[Spare, ...]
    """Extra cards that are not yet kept or given."""


class RollView(Value):
    """The best try at the current roll."""

    total: int
    """The dice and all that is added to them."""
    modifiers: tuple[Modifier, ...]
    """What is added to every try."""
    critical: bool
    """Whether both dice show 1."""


class ContestView(Value):
    """The deed that is being settled."""

    deed: Deed
    resisting: bool
    """Whether the current roll is the target's."""
    total: int | None
    """The actor's total, or the damage, once it is rolled and if it is public."""
    roll: RollView | None
    """Null before the current roll is made, and for an enemy's unless the viewer is a GM."""
    runes: tuple[RuneId, ...]
    """The runes that have been spent on the current roll."""
    verdicts: tuple[Verdict, ...]
    """How it goes for the actor, as it stands."""
    wounds: int
    """The wounds that damage threatens, while they may be Soaked."""
    pending: list[Deed]
    """The contests that come after this one, in order."""
    prompt: PromptId | None
    """The prompt that it last stopped at, if any."""


class GameView(ruleset.GameView):
    """What one viewer knows of a game of Hellfrost."""

    steady = ("characters",)

    options: Options
    phase: Phase
    """Where play stands. `free-play` is a scene with no fight and no open contest."""
    awaited: tuple[CharacterId, ...]
    """The characters that the open prompts are about."""
    session: int
    """How many game sessions have begun."""
    characters: list[CharacterView]
    """The heroes, their allies, and the enemies that the table has met."""
    prepared: list[npcs.PreparedEnemy]
    """The enemies that wait out of sight. Empty for all but the GMs."""
    gm_stones: tuple[Stone, ...] | None
    """The pool that any enemy may spend from. Null for all but the GMs."""
    pot: list[Stone] | None
    """What is left to draw. Null for all but the GMs, since it would tell what they hold."""
    own_edges: tuple[OwnEdge, ...]
    """The table's own Edges."""
    scene: SceneView | None
    fight: FightView | None
    contest: ContestView | None
    group_contests: list[ContestView]
    """When several roll or are damaged at once, each one's contest that is still open. `contest` is one of them."""


def _idle_phase(game: Game) -> Phase:
    if game.scene:
        return "between-rounds" if game.fight else "free-play"
    return "between-scenes" if game.in_session else "between-sessions"


def _extended(each: Character, *fields: object) -> CharacterView:
    every: tuple[Any, ...] = astuple(each) + fields
    return CharacterView(*every)


def _character(game: Game, each: Character, viewer: Viewer) -> CharacterView:
    key, fight = each.id, game.fight
    card, on_hold = (fight.cards.get(key), key in fight.holding) if fight else (None, False)
    if each.side != "heroes" and not viewer.sees_as_gm:
        return _public(each, card, on_hold)
    sheet, stones = game.sheets[key], game.purses.get(key, ())
    if key in game.loans or (fight and game.turn_of(key)):
        return _extended(each, card, on_hold, sheet, figures.figures(game, each), stones, game.loans.get(key, ()))
    return _from_sheet(each, card, on_hold, sheet, stones, game.pace_bonuses.get(key, 0))


@kept
def _public(each: Character, card: ActionCard | None, on_hold: bool) -> CharacterView:
    return _extended(each, card, on_hold)


@kept
def _from_sheet(
    each: Character, card: ActionCard | None, on_hold: bool, sheet: Sheet, stones: tuple[Stone, ...], pace: int
) -> CharacterView:
    """With no turn in progress and no Edge on loan, a character's figures follow from its sheet alone."""
    alone = Game(Options(), sheets={each.id: sheet}, pace_bonuses={each.id: pace})
    return _extended(each, card, on_hold, sheet, figures.figures(alone, each), stones, ())


def _fight(game: Game) -> FightView | None:
    if (fight := game.fight) is None:
        return None
    turn = None
    if current := game.current_turn:
        left = current.actions - current.taken if current.has_action else 0
        turn = TurnView(current.character, current.stage == "acting", current.actions, left, current.moved, current.ran)
    order = [each.character for each in reversed(fight.turns[:-1])] + turns.waiting_their_turn(game)
    return FightView(fight.round, turn, order, fight.spares)


def _contest(game: Game, viewer: Viewer) -> ContestView:
    now, best_try = game.contest, game.best_try
    roller = now.deed.target if now.resisting else now.deed.character
    shown = now.rolled and viewer.sees(game.audience_for(roller))
    roll = RollView(best_try.total, best_try.modifiers, best_try.critical) if shown else None
    pending = [contest.deed for contest in reversed(game.contests[:-1])]
    prompt = now.prompt or None
    return ContestView(now.deed, now.resisting, now.total, roll, now.runes, now.verdicts, now.wounds, pending, prompt)


def _prepared(game: Game) -> list[npcs.PreparedEnemy]:
    return [npcs.PreparedEnemy(each, game.sheets[each], *astuple(game.musters[each])) for each in npcs.prepared(game)]


def view(game: Game, viewer: Viewer) -> GameView:
    steps, scene, gm = STEPS.find(game), game.scene, viewer.sees_as_gm
    step = guards.open_question(steps)
    return GameView(
        options=game.options,
        phase=cast(Phase, step.phase or step.name) if isinstance(step, Step) else _idle_phase(game),
        awaited=guards.asked_about(steps),
        session=game.sessions,
        characters=[_character(game, each, viewer) for each in game.characters.values()],
        prepared=_prepared(game) if gm else [],
        gm_stones=game.purses.get(GM, ()) if gm else None,
        pot=sorted(game.pot) if gm else None,
        own_edges=game.own_edges,
        scene=SceneView(scene.title, scene.surroundings, scene.cast, scene.wares, scene.passing) if scene else None,
        fight=_fight(game),
        contest=_contest(game, viewer) if game.contests else None,
        group_contests=[_contest(each, viewer) for each in contests.side_by_side(game)] if game.in_group else [],
    )
