"""Dictionary of Mu, Fate edition: sorcerers spend Hope and Despair, and every Despair comes back as Doom."""

from tablelog_domain.games.mu import view
from tablelog_domain.games.mu.data.catalog import CATALOG
from tablelog_domain.games.mu.model.options import Options
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.rules import conditions, guards, humanity, invariants, passing, scenes, sequence, sessions
from tablelog_domain.games.mu.rules.aspects import aspects, compels, invokes, proposals, spin
from tablelog_domain.games.mu.rules.conflict import (
    ambush,
    attacks,
    gear,
    maneuvers,
    rounds,
    sprints,
    stress,
    taken_out,
    zones,
)
from tablelog_domain.games.mu.rules.creation import characters, dictionary, drafts, portable
from tablelog_domain.games.mu.rules.fate_points import doom, paying, points
from tablelog_domain.games.mu.rules.gm import corrections, npcs
from tablelog_domain.games.mu.rules.gm import tracks as set_tracks
from tablelog_domain.games.mu.rules.rolls import actions, contests, outcomes, workings
from tablelog_domain.games.mu.rules.sorcery import demons, recasting, rites, veils
from tablelog_domain.games.mu.tracks import TRACKS
from tablelog_domain.kernel import story
from tablelog_domain.kernel.common.characters import own_or_any_for_gm
from tablelog_domain.kernel.ruleset import Ruleset

# fmt: off
_CHAPTERS = (
    drafts, characters, sessions, scenes, conditions, actions, attacks, contests, invokes, spin, outcomes, maneuvers,
    zones, sprints, ambush, workings, paying, proposals,
    rounds, stress, taken_out, compels, rites, demons, recasting, passing, humanity, points, doom, aspects, npcs, veils,
    dictionary, gear, guards, story, set_tracks, corrections, portable,
)
# fmt: on

RULESET = Ruleset(
    id="mu",
    title="Dictionary of Mu, Fate edition",
    summary="Sorcerers of a dying world bind demons and spend Hope and Despair. Every Despair comes back as Doom.",
    credit="An unsigned Fate conversion, built on Spirit of the Century and Sorcerer",
    consent="gm",
    chapters=_CHAPTERS,
    catalog=CATALOG,
    options_type=Options,
    state_type=Game,
    view_type=view.GameView,
    initial=Game,
    view=view.view,
    tracks=TRACKS,
    steps=sequence.STEPS,
    faults=invariants.faults,
    answers_for=own_or_any_for_gm,
    is_minion=lambda game, character: game.characters[character].minions is not None,
    profile="tablelog_domain.profiles.mu",
)
