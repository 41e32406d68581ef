"""The order of play. Of the steps in the tuple, only the first that is found is open."""

from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.rules import endings, hours, politics, recovery, souls
from tablelog_domain.games.erzulie.rules.creation import awakening, characters
from tablelog_domain.games.erzulie.rules.traversing import horses, movement
from tablelog_domain.games.erzulie.rules.vignettes import narration, rolls, scenes
from tablelog_domain.kernel.steps import Steps

STEPS = Steps[Game](
    (
        endings.Ended,
        characters.Writing,
        awakening.Keeping,
        awakening.Placing,
        hours.AllOut,
        # A vignette, a call for the hour, a missing soul or a vote interrupts the round.
        scenes.Setting,
        scenes.Introducing,
        rolls.Committing,
        rolls.UsingSixes,
        narration.Defending,
        narration.Narrating,
        hours.Calling,
        recovery.Recovering,
        souls.Raising,
        politics.Voting,
        movement.Moving,
        movement.Acting,
        souls.MovingSouls,
        souls.Attacking,
        horses.MovingHorses,
    ),
    # Open beside `Writing`: the seats at the table decide which of the two has a prompt.
    awakening.Dealing,
)
