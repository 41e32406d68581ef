"""Rune-Bennies for Hellfrost, on as much of Savage Worlds as the 24 runes touch."""

from tablelog_domain.games.hellfrost import view
from tablelog_domain.games.hellfrost.data.catalog import CATALOG
from tablelog_domain.games.hellfrost.model.options import Options
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.rules import effects, invariants, passing, scenes
from tablelog_domain.games.hellfrost.rules import guards as phases
from tablelog_domain.games.hellfrost.rules.bennies import pot, spending
from tablelog_domain.games.hellfrost.rules.combat import attacks, damage, manoeuvres, movement, rounds, turns, wounds
from tablelog_domain.games.hellfrost.rules.creation import characters as creation
from tablelog_domain.games.hellfrost.rules.gm import corrections
from tablelog_domain.games.hellfrost.rules.rolls import circumstances, contests, rolling
from tablelog_domain.games.hellfrost.rules.rolls import procedure as flow
from tablelog_domain.games.hellfrost.rules.rolls import traits as deeds
from tablelog_domain.games.hellfrost.rules.runes import powers, puppets, trade
from tablelog_domain.kernel import story
from tablelog_domain.kernel.ruleset import Ruleset

# fmt: off
_CHAPTERS = (
    turns, circumstances, spending, attacks, manoeuvres, puppets, movement, deeds, wounds, passing, powers, pot, trade,
    rounds, damage, scenes, creation, contests, rolling, effects, phases, story, corrections,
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
    initial=Game,
    view=view.view,
    prompts=flow.prompts,
    default_answer=flow.default_answer,
    carry_on=flow.carry_on,
    faults=invariants.faults,
)
