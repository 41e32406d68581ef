"""Heroes of Cthulu, by Patrick Gamblin: cards decide who narrates, and every power brings the end nearer."""

from tablelog_domain.games.cthulu import view
from tablelog_domain.games.cthulu.data.catalog import CATALOG
from tablelog_domain.games.cthulu.model.options import Options
from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.rules import actions as contest
from tablelog_domain.games.cthulu.rules import (
    approaches,
    corruption,
    hands,
    harm,
    initiative,
    invariants,
    narration,
    passing,
    reactions,
    scenes,
)
from tablelog_domain.games.cthulu.rules import guards as phases
from tablelog_domain.games.cthulu.rules import sequence as flow
from tablelog_domain.games.cthulu.rules.creation import characters as creation
from tablelog_domain.games.cthulu.rules.gm import corrections
from tablelog_domain.games.cthulu.rules.gm import npcs as enemies
from tablelog_domain.kernel import story
from tablelog_domain.kernel.ruleset import Ruleset

# fmt: off
_CHAPTERS = (
    creation, scenes, initiative, contest, approaches, reactions, passing, narration, hands, harm, corruption,
    enemies, phases, story, corrections,
)
# fmt: on

RULESET = Ruleset(
    id="cthulu",
    title="Heroes of Cthulu",
    summary="Tainted heroes fight the Mythos with its own powers. The highest card narrates.",
    credit="Patrick Gamblin",
    consent="table",
    chapters=_CHAPTERS,
    catalog=CATALOG,
    options_type=Options,
    state_type=Game,
    view_type=view.GameView,
    initial=Game,
    view=view.view,
    prompts=flow.prompts,
    default_answer=flow.default_answer,
    carry_on=flow.carry_on,
    faults=invariants.faults,
)
