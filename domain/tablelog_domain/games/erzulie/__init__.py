"""The Gambit of Erzulie Ga-Rouge: the dead hold an altar from midnight to dawn, and vie for one blessing."""

from tablelog_domain.games.erzulie import view
from tablelog_domain.games.erzulie.data.catalog import CATALOG
from tablelog_domain.games.erzulie.model.options import Options
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import PLAYERS
from tablelog_domain.games.erzulie.rules import (
    dice,
    endings,
    guards,
    hours,
    invariants,
    leaving,
    passing,
    politics,
    prompts,
    recovery,
    seats,
    sixes,
    souls,
    tasks,
)
from tablelog_domain.games.erzulie.rules.creation import awakening, characters, portable
from tablelog_domain.games.erzulie.rules.gm import corrections, pieces
from tablelog_domain.games.erzulie.rules.sequence import STEPS
from tablelog_domain.games.erzulie.rules.traversing import horses, movement, rounds
from tablelog_domain.games.erzulie.rules.vignettes import damage, defence, narration, rolls, scenes
from tablelog_domain.games.erzulie.tracks import TRACKS
from tablelog_domain.kernel import story
from tablelog_domain.kernel.ruleset import Ruleset

# fmt: off
_CHAPTERS = (
    characters, awakening, politics, rounds, movement, souls, horses, scenes, rolls, sixes, narration, defence, damage,
    tasks, dice, hours, recovery, passing, guards, prompts, story, corrections, pieces, leaving, endings, portable,
)
# fmt: on

RULESET = Ruleset(
    id="erzulie",
    title="The Gambit of Erzulie Ga-Rouge",
    summary="The restless dead defend an altar from midnight to dawn, on four chessboards. One earns a blessing.",
    credit="An author whom the published text does not name",
    consent="table",
    chapters=_CHAPTERS,
    catalog=CATALOG,
    options_type=Options,
    state_type=Game,
    view_type=view.GameView,
    initial=Game,
    view=view.view,
    tracks=TRACKS,
    steps=STEPS,
    at_rest=prompts.open_prompt,
    faults=invariants.faults,
    ended=lambda game: game.ending is not None,
    players=PLAYERS,
    answers_for=seats.pieces_of,
    is_minion=seats.is_plain_soul,
    is_onlooker=seats.is_onlooker,
    profile="tablelog_domain.profiles.erzulie",
)
