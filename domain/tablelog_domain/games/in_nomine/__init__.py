"""The In Nomine LARP rules, by Patrick O'Duffy: angels and demons pass for people, and every miracle makes a noise."""

from tablelog_domain.games.in_nomine import (
    acting,
    answers,
    belongings,
    bidding,
    clock,
    combat,
    contests,
    corrections,
    creation,
    discretion,
    dissonance,
    disturbance,
    downtime,
    effects,
    essence,
    flow,
    harm,
    invariants,
    kyriotates,
    lore,
    petitions,
    questions,
    resonance,
    senses,
    sessions,
    singing,
    song_effects,
    tasks,
    upkeep,
    venue,
    view,
    zones,
)
from tablelog_domain.games.in_nomine.catalog import CATALOG
from tablelog_domain.games.in_nomine.options import Options
from tablelog_domain.games.in_nomine.state import Game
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
