"""The order of play. There are no turns, so every step is open beside the others, any number of times."""

from operator import attrgetter

from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules.combat.attacks import StrikingBack
from tablelog_domain.games.in_nomine.rules.gm.petitions import Permitting
from tablelog_domain.games.in_nomine.rules.mechanics.bidding import Bidding
from tablelog_domain.games.in_nomine.rules.mechanics.difficulties import Judging, Striving
from tablelog_domain.games.in_nomine.rules.mechanics.settling import Settling
from tablelog_domain.games.in_nomine.rules.powers.kyriotates import Consenting
from tablelog_domain.games.in_nomine.rules.powers.questions import Answering
from tablelog_domain.kernel.seats import Runner
from tablelog_domain.kernel.steps import Steps, When

STEPS = Steps[Game](
    When(attrgetter("contests"), Bidding),
    When(lambda game: game.ripostes or game.contests, Settling),
    When(attrgetter("ripostes"), StrikingBack),
    When(attrgetter("questions"), Answering),
    When(attrgetter("overtures"), Consenting),
    When(attrgetter("petitions"), Permitting),
    When(attrgetter("tasks"), Steps(Judging, Striving)),
)


def next_to_move(game: Game) -> tuple[Runner, ...]:
    """In a session everyone plays at once, so it waits for nobody. Downtime waits for a GM to end it."""
    return () if game.in_session else (None,)
