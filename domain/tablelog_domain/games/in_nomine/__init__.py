"""The In Nomine LARP rules, by Patrick O'Duffy: angels and demons pass for people, and every miracle makes a noise."""

from tablelog_domain.games.in_nomine import view
from tablelog_domain.games.in_nomine.data.catalog import CATALOG
from tablelog_domain.games.in_nomine.model.options import Options
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules import accepting as answers
from tablelog_domain.games.in_nomine.rules import acting, dissonance, disturbance, downtime, invariants, sessions
from tablelog_domain.games.in_nomine.rules import resources as belongings
from tablelog_domain.games.in_nomine.rules import secrecy as discretion
from tablelog_domain.games.in_nomine.rules import sequence as flow
from tablelog_domain.games.in_nomine.rules.combat import attacks as combat
from tablelog_domain.games.in_nomine.rules.combat import harm
from tablelog_domain.games.in_nomine.rules.creation import characters as creation
from tablelog_domain.games.in_nomine.rules.gm import corrections, petitions
from tablelog_domain.games.in_nomine.rules.live import clock, effects, senses, venue
from tablelog_domain.games.in_nomine.rules.mechanics import bidding, contests, essence, tasks
from tablelog_domain.games.in_nomine.rules.powers import attunements as lore
from tablelog_domain.games.in_nomine.rules.powers import kyriotates, questions, resonance
from tablelog_domain.games.in_nomine.rules.songs import ongoing as upkeep
from tablelog_domain.games.in_nomine.rules.songs import outcomes as song_effects
from tablelog_domain.games.in_nomine.rules.songs import singing, zones
from tablelog_domain.kernel import story
from tablelog_domain.kernel.ruleset import Clock, Ruleset

# fmt: off
_CHAPTERS = (
    bidding, combat, questions, answers, venue, tasks, singing, song_effects, upkeep, resonance, kyriotates, lore,
    belongings, harm, senses, disturbance, dissonance, downtime, creation, sessions, clock, acting, contests, effects,
    essence, petitions, zones, discretion, story, corrections,
)
# fmt: on

RULESET = Ruleset(
    id="in-nomine",
    title="In Nomine LARP",
    summary="Angels and demons mingle with mortals in a live game with no turns: Essence bids, Songs and Disturbance.",
    credit="Patrick O'Duffy. An unofficial companion to In Nomine, which is Steve Jackson Games'",
    consent="gm",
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
    clock=Clock(clock.due, flow.tick, clock.running, flow.pause, clock.start),
)
