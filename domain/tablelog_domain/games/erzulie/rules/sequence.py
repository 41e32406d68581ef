"""The order of play. Of the steps in one stage, only the first that is found is open."""

from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.rules import hours, politics, recovery, souls
from tablelog_domain.games.erzulie.rules.creation import awakening, characters
from tablelog_domain.games.erzulie.rules.passing import Pass, Step
from tablelog_domain.games.erzulie.rules.traversing import horses, movement
from tablelog_domain.games.erzulie.rules.vignettes import narration, rolls, scenes
from tablelog_domain.kernel import steps
from tablelog_domain.kernel.steps import Steps
from tablelog_domain.kernel.values import distinct

_SETTING_UP = (awakening.Keeping, awakening.Placing)
_VIGNETTE = (
    scenes.Setting,
    scenes.Introducing,
    rolls.Committing,
    rolls.UsingSixes,
    narration.Defending,
    narration.Narrating,
)
_BETWEEN_HOURS = (recovery.Recovering, souls.Raising, politics.Voting)
_INTERRUPTIONS = (hours.AllOut, hours.Calling, souls.Raising)
_ROUND: dict[str, tuple[type[Step], ...]] = {
    "players": (*_INTERRUPTIONS, movement.Moving, movement.Acting),
    "souls": (*_INTERRUPTIONS, souls.MovingSouls, souls.Attacking),
    "horses": (*_INTERRUPTIONS, horses.MovingHorses),
}


class OrderOfPlay(Steps[Game]):
    """Looks only among the steps of the current stage. Trying all twenty in turn made deciding a fifth slower."""

    def open_in(self, game: Game) -> list[steps.Step[Game, Pass]]:
        if game.ending:
            return []
        if not game.dealt_to:
            # The seats at the table decide which of the two has a prompt.
            return [*characters.Writing.find(game), *awakening.Dealing.find(game)]
        stage: tuple[type[Step], ...]
        if game.round:
            stage = _VIGNETTE if game.scene else _ROUND[game.round.part]
        else:
            stage = _BETWEEN_HOURS if game.hour else _SETTING_UP
        for step in stage:
            for found in step.find(game):
                return [found]
        return []


STEPS = OrderOfPlay(
    characters.Writing,
    awakening.Dealing,
    distinct((*_SETTING_UP, *_BETWEEN_HOURS, *_ROUND["players"], *_ROUND["souls"], *_ROUND["horses"], *_VIGNETTE)),
)
