"""The order of play. Once the pile is dealt, only the first step that is found is open."""

from operator import attrgetter

from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.rules import hours, politics, recovery, sixes, souls
from tablelog_domain.games.erzulie.rules.creation import awakening, characters
from tablelog_domain.games.erzulie.rules.traversing import horses, movement
from tablelog_domain.games.erzulie.rules.vignettes import defence, narration, rolls, scenes
from tablelog_domain.kernel.steps import Steps, When

STEPS = Steps[Game](
    # The seats at the table decide which of these two has a prompt.
    When(lambda game: not game.dealt_to, Steps(characters.Writing, awakening.Dealing)),
    (
        When(
            lambda game: game.scene or game.task,
            scenes.Setting,
            scenes.Introducing,
            rolls.Committing,
            sixes.UsingSixes,
            defence.Defending,
            narration.Narrating,
        ),
        When(
            lambda game: game.hour and not game.ending,
            When(lambda game: game.recovering is not None, recovery.Recovering),
            hours.AllOut,
            When(attrgetter("call"), hours.Calling),
            souls.Raising,
            When(lambda game: game.round and game.round.part == "players", movement.Moving, movement.Acting),
            When(attrgetter("round"), souls.MovingSouls, souls.Attacking, horses.MovingHorses),
            politics.Voting,
        ),
        When(lambda game: game.dealt_to and not game.ending, awakening.Keeping, awakening.Placing),
    ),
)
