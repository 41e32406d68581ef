"""The order of play."""

from operator import attrgetter

from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.rules import humanity
from tablelog_domain.games.mu.rules.aspects import compels, invokes, proposals
from tablelog_domain.games.mu.rules.conflict import rounds, stress, taken_out
from tablelog_domain.games.mu.rules.creation import dictionary
from tablelog_domain.games.mu.rules.rolls import actions, contests
from tablelog_domain.games.mu.rules.sorcery import demons, rites
from tablelog_domain.kernel.steps import Steps, When

STEPS: Steps[Game] = Steps(
    # One roll, hit, new demon or turn holds up the story at a time.
    (
        When(attrgetter("contest"), contests.Defending, invokes.Invoking),
        When(attrgetter("hit"), stress.TakingHit, taken_out.OfferingTerms, taken_out.WeighingTerms, taken_out.Ruling),
        When(attrgetter("ritual"), rites.InContact, demons.Defining, demons.Completing),
        When(attrgetter("conflict"), actions.Acting, rounds.NextTurn),
    ),
    When(attrgetter("compels"), compels.Compelled, compels.Escalating),
    When(attrgetter("compels"), proposals.Proposed),
    When(attrgetter("claims"), dictionary.Confirming),
    When(attrgetter("crises"), humanity.Crisis),
)
