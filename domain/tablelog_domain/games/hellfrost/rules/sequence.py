"""The order of play."""

from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.rules import effects
from tablelog_domain.games.hellfrost.rules.bennies import spending
from tablelog_domain.games.hellfrost.rules.combat import attacks, damage, holding, movement, rounds, turns, wounds
from tablelog_domain.games.hellfrost.rules.rolls import circumstances, procedure
from tablelog_domain.games.hellfrost.rules.runes import puppets
from tablelog_domain.kernel.steps import Steps

# fmt: off
STEPS: Steps[Game] = Steps(
    # What a fight settles by itself, before anyone is asked about a turn.
    rounds.Dealing, puppets.PuppetOffHold, turns.ForcedTurn,
    (
        # The current contest comes first: the question that it has stopped at, or else its next stage.
        circumstances.GivingCircumstances, attacks.Striking, procedure.Guarding, procedure.Preparing,
        procedure.Weighing, spending.Rethrowing, damage.Bracing, wounds.Soaking,
        attacks.TargetGone, attacks.Opening, damage.Damaging, movement.Moving, procedure.Rolling,
        # Then the round.
        rounds.Foreseeing, turns.Up, holding.Interrupting, puppets.Ordering, turns.Acting, turns.NextCard,
        effects.MomentEnding,
    ),
)
# fmt: on
