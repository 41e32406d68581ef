from tablelog_domain.kernel.house_rules import house_rules_of
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.steps import Steps
from tablelog_hunch import events, rules, state

RULESET = Ruleset(
    id="hunch",
    title="Hunch",
    summary="Guess the die.",
    credit="Tablelog",
    consent="gm",
    chapters=(events, rules),
    catalog=state.Catalog(house_rules_of(state.Options)),
    options_type=state.Options,
    state_type=state.Game,
    view_type=state.GameView,
    initial=state.Game,
    view=state.view,
    steps=Steps(rules.Guessing),
    ended=state.ended,
    faults=lambda game: [f"{seat} has guessed and is awaited" for seat in game.waiting if seat in game.guesses],
    picture="tablelog_hunch.picture",
    profile="tablelog_hunch.profile",
)
