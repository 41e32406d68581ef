"""Heroes of Cthulu, by Patrick Gamblin: cards decide who narrates, and every power brings the end nearer."""

from tablelog_domain.games.cthulu import view
from tablelog_domain.games.cthulu.data.catalog import CATALOG
from tablelog_domain.games.cthulu.model.options import Options
from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.rules import (
    actions,
    approaches,
    corruption,
    deeds,
    free_play,
    guards,
    hands,
    harm,
    initiative,
    invariants,
    narration,
    passing,
    powers,
    reactions,
    rounds,
    scenes,
    sessions,
)
from tablelog_domain.games.cthulu.rules.creation import characters, portable
from tablelog_domain.games.cthulu.rules.gm import corrections, npcs
from tablelog_domain.games.cthulu.rules.sequence import STEPS, answers_for, carry_on, next_to_move
from tablelog_domain.games.cthulu.tracks import TRACKS
from tablelog_domain.kernel import story
from tablelog_domain.kernel.ruleset import Ruleset

# Actions are offered in this order.
# fmt: off
_CHAPTERS = (
    characters, sessions, scenes, rounds, initiative, actions, approaches, reactions, passing, narration, hands, harm,
    free_play, deeds, powers, corruption, npcs, guards, story, corrections, portable,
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
    tracks=TRACKS,
    steps=STEPS,
    carry_on=carry_on,
    next_to_move=next_to_move,
    answers_for=answers_for,
    is_minion=npcs.is_minion,
    faults=invariants.faults,
    profile="tablelog_domain.profiles.cthulu",
)
