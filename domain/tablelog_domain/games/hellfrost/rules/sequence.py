"""The order of play."""

from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.rules import effects
from tablelog_domain.games.hellfrost.rules.bennies import spending
from tablelog_domain.games.hellfrost.rules.combat import (
    attacks,
    damage,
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
from tablelog_domain.kernel.steps import Steps, When

# fmt: off
STEPS: Steps[Game] = Steps(
    # A contest comes before all else: the question that it has stopped at, or else its next stage.
    (
        When(
            lambda game: game.contests and game.contests[-1].step,
            contests.Resuming, circumstances.GivingCircumstances, openings.Striking, openings.FirstStriking,
            spending.Rethrowing,
            # The contests of a group may each have reached a different one of these.
            Steps(procedure.Guarding, damage.Bracing, wounds.Soaking, procedure.Preparing, procedure.Weighing),
        ),
        When(
            lambda game: game.contests,
            attacks.TargetGone, openings.Opening, damage.Damaging, movement.Moving, stances.Readying,
            procedure.Rolling,
        ),
    ),
    # What a round settles by itself, before anyone is asked about a turn.
    When(lambda game: game.turns_go_on, rounds.Dealing, puppets.PuppetOffHold, turns.ForcedTurn, plans.CarryingOut),
    When(
        lambda game: game.fight and not game.contests,
        rounds.Foreseeing, turns.Up, holding.Interrupting, puppets.Ordering, turns.Finishing, turns.Acting,
        turns.NextCard,
    ),
    effects.MomentEnding,
)
# fmt: on
