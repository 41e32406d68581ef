"""The order of play."""

from operator import attrgetter

from tablelog_domain.games.hellfrost.model.state import Game, TurnStage
from tablelog_domain.games.hellfrost.rules import effects
from tablelog_domain.games.hellfrost.rules.bennies import spending
from tablelog_domain.games.hellfrost.rules.combat import (
    attacks,
    damage,
    foresight,
    holding,
    movement,
    openings,
    plans,
    rounds,
    stances,
    turns,
    wounds,
)
from tablelog_domain.games.hellfrost.rules.rolls import circumstances, contests, procedure
from tablelog_domain.games.hellfrost.rules.runes import puppets
from tablelog_domain.kernel.steps import Member, Steps, When


def _at_stage(stage: TurnStage, *steps: Member[Game]) -> When[Game]:
    return When(lambda game: game.fight and game.fight.turns[-1].stage == stage, *steps)


# fmt: off
_CONTEST = When[Game](
    attrgetter("contests"),
    # The question that it has stopped at, or else its next stage.
    When(
        lambda game: game.contests[-1].step,
        contests.Resuming, circumstances.GivingCircumstances, openings.Striking, openings.FirstStriking,
        spending.Rethrowing,
        # The contests of a group may each have reached a different one of these.
        Steps(procedure.Guarding, damage.Bracing, wounds.Soaking, procedure.Preparing, procedure.Weighing),
    ),
    attacks.TargetGone, openings.Opening, damage.Damaging, movement.Moving, stances.Readying, procedure.Rolling,
)
_FIGHT = Steps[Game](
    # What a round settles by itself, before anyone is asked about a turn.
    When(
        lambda game: game.fight and game.fight.open and not game.fight.spares,
        rounds.Dealing, When(attrgetter("fight.holding"), puppets.PuppetOffHold),
        When(attrgetter("fight.turns"), turns.ForcedTurn, plans.CarryingOut),
    ),
    (
        When(attrgetter("fight.spares"), foresight.Foreseeing),
        When(
            attrgetter("fight.turns"),
            _at_stage("up", turns.Up),
            _at_stage("declared", holding.Interrupting),
            _at_stage("acting", puppets.Ordering, turns.Finishing, turns.Acting),
        ),
        turns.NextCard,
    ),
)
# fmt: on
STEPS = Steps[Game]((_CONTEST, When(attrgetter("fight"), _FIGHT), effects.MomentEnding))
