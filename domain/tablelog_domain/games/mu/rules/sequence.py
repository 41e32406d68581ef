"""The order of play."""

from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.rules import humanity
from tablelog_domain.games.mu.rules.aspects import compels, invokes
from tablelog_domain.games.mu.rules.conflict import rounds, stress, taken_out
from tablelog_domain.games.mu.rules.creation import dictionary
from tablelog_domain.games.mu.rules.rolls import actions, contests
from tablelog_domain.games.mu.rules.sorcery import demons, rites
from tablelog_domain.kernel.steps import Steps

STEPS: Steps[Game] = Steps(
    # One roll, hit, new demon or turn holds up the story at a time.
    (
        contests.Defending,
        invokes.Invoking,
        stress.TakingHit,
        taken_out.OfferingTerms,
        taken_out.WeighingTerms,
        taken_out.Ruling,
        rites.InContact,
        demons.Defining,
        demons.Completing,
        actions.Acting,
        rounds.NextTurn,
    ),
    (compels.Compelled, compels.Escalating),
    dictionary.Confirming,
    humanity.Crisis,
)
