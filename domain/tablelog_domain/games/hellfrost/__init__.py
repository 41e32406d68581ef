"""Rune-Bennies for Hellfrost, on as much of Savage Worlds as the 24 runes touch."""

from tablelog_domain.games.hellfrost import legacy, view
from tablelog_domain.games.hellfrost.data.catalog import CATALOG
from tablelog_domain.games.hellfrost.model.options import Options
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.rules import (
    effects,
    fatigue,
    guards,
    invariants,
    passing,
    scenes,
    sessions,
    spells,
)
from tablelog_domain.games.hellfrost.rules.bennies import pot, spending
from tablelog_domain.games.hellfrost.rules.combat import (
    attacks,
    damage,
    foresight,
    healing,
    holding,
    manoeuvres,
    movement,
    openings,
    plans,
    rounds,
    stances,
    turns,
    wounds,
)
from tablelog_domain.games.hellfrost.rules.creation import characters, own_edges, portable
from tablelog_domain.games.hellfrost.rules.gm import corrections, npcs
from tablelog_domain.games.hellfrost.rules.rolls import circumstances, contests, rolling, traits
from tablelog_domain.games.hellfrost.rules.runes import powers, puppets, trade
from tablelog_domain.games.hellfrost.rules.sequence import STEPS
from tablelog_domain.games.hellfrost.tracks import TRACKS
from tablelog_domain.kernel import story
from tablelog_domain.kernel.common.characters import own_or_any_for_gm
from tablelog_domain.kernel.ruleset import Ruleset

# Actions are offered in this order.
# fmt: off
_CHAPTERS = (
    turns, holding, circumstances, spending, attacks, openings, manoeuvres, puppets, movement, traits, healing, wounds,
    passing, powers, pot, trade, rounds, foresight, damage, sessions, scenes, characters, npcs, own_edges, contests,
    rolling, effects, guards, stances, fatigue, spells, plans, story, corrections, portable,
)
# fmt: on

RULESET = Ruleset(
    id="hellfrost",
    title="Hellfrost Rune-Bennies",
    summary="Savage Worlds with bennies drawn as rune stones, each the favour of one of 24 gods.",
    credit="From a discussion between Philippe Depriester and Wiggy; builds on Savage Worlds",
    consent="gm",
    chapters=_CHAPTERS,
    catalog=CATALOG,
    options_type=Options,
    state_type=Game,
    view_type=view.GameView,
    initial=legacy.new_game,
    view=view.view,
    tracks=TRACKS,
    carry_on=pot.deal_in,
    steps=STEPS,
    faults=invariants.faults,
    next_to_move=turns.next_to_move,
    answers_for=own_or_any_for_gm,
    is_minion=lambda game, character: not game.characters[character].wild_card,
    profile="tablelog_domain.profiles.hellfrost",
)
