"""The In Nomine LARP rules, by Patrick O'Duffy: angels and demons pass for people, and every miracle makes a noise."""

from tablelog_domain.games.in_nomine import view
from tablelog_domain.games.in_nomine.data.catalog import CATALOG
from tablelog_domain.games.in_nomine.model.options import Options
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules import (
    accepting,
    dissonance,
    disturbance,
    downtime,
    guards,
    passing,
    secrecy,
    sessions,
)
from tablelog_domain.games.in_nomine.rules.combat import attacks, harm
from tablelog_domain.games.in_nomine.rules.creation import characters, lending, portable, resources
from tablelog_domain.games.in_nomine.rules.gm import corrections, focus, npcs, petitions
from tablelog_domain.games.in_nomine.rules.invariants import faults
from tablelog_domain.games.in_nomine.rules.live import clock, effects, senses, venue
from tablelog_domain.games.in_nomine.rules.mechanics import bidding, contests, difficulties, essence, limits, tasks
from tablelog_domain.games.in_nomine.rules.powers import attunements, kyriotates, lore, questions, resonance
from tablelog_domain.games.in_nomine.rules.sequence import STEPS, next_to_move
from tablelog_domain.games.in_nomine.rules.songs import illusions, ongoing, outcomes, repertoire, singing, zones
from tablelog_domain.games.in_nomine.tracks import TRACKS
from tablelog_domain.kernel import story
from tablelog_domain.kernel.common.characters import own_or_any_for_gm
from tablelog_domain.kernel.ruleset import Clock, Ruleset

# Actions are listed in this order.
# fmt: off
_CHAPTERS = (
    bidding, attacks, questions, accepting, passing, venue, tasks, difficulties, singing, outcomes, ongoing, illusions,
    resonance, kyriotates, lore, attunements, resources, lending, harm, senses, disturbance, dissonance, downtime,
    characters, npcs, sessions, clock, guards, focus, contests, limits, effects, essence, petitions, zones, secrecy,
    repertoire, story, corrections, portable,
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
    tracks=TRACKS,
    steps=STEPS,
    at_rest=senses.at_rest,
    next_to_move=next_to_move,
    answers_for=own_or_any_for_gm,
    is_minion=npcs.is_extra,
    faults=faults,
    clock=Clock(clock.due, clock.expire, clock.running, clock.pause, clock.start),
    profile="tablelog_domain.profiles.in_nomine",
)
