"""What play waits for, what an absent seat answers, and what follows by itself."""

from collections.abc import Callable

from tablelog_domain.games.erzulie.model.state import DEALING_PROMPT, WRITING_PROMPT, Game
from tablelog_domain.games.erzulie.model.terms import GM, Step
from tablelog_domain.games.erzulie.rules import guards, hours, politics, souls
from tablelog_domain.games.erzulie.rules.creation import awakening, characters
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.traversing import rounds
from tablelog_domain.games.erzulie.rules.vignettes import narration, rolls
from tablelog_domain.games.erzulie.rules.vignettes.scenes import end_scene
from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.seats import Seats, seated
from tablelog_domain.kernel.turn import Situation, Turn

# What happens at a step that has nobody left to ask.
_SETTLE: dict[Step, Callable[[Turn[Game]], Events]] = {
    "placing": awakening.strike_midnight,
    "voting": politics.count_votes,
    "moving": rounds.stir_souls,
    "acting": rounds.end_turn,
    "moving-souls": rounds.stir_horses,
    "attacking": rounds.end_turn,
    "moving-horses": rounds.next_round,
    "committing": rolls.commit_nothing_or_roll,
    "narrating": end_scene,
    "defending": narration.take_blow,
    "calling": hours.settle_call,
    "recovering": hours.finish_turning,
}
# The steps at which an absent seat does not pass, and sends what is offered as it stands.
_AS_OFFERED: dict[Step | None, type[Command]] = {
    "keeping": awakening.KeepCharacter,
    "placing": awakening.PlaceGrave,
    "raising": souls.RaiseSoul,
    "committing": rolls.CommitDice,
    "using-sixes": rolls.UseSix,
}


def prompts(game: Game, seats: Seats) -> list[Prompt]:
    if wait := guards.wait_of(game):
        # The Gravedigger sets the scene for an author who has left the table.
        to_gms = wait.seats == (GM,) or (wait.step == "setting" and seats[wait.seats[0]].removed)
        return [Prompt(game.prompt, guards.WAITING_FOR[wait.step], seated(seats, "gm") if to_gms else wait.seats)]
    if game.ending:
        return []
    if writers := characters.writers(game, seats):
        return [Prompt(WRITING_PROMPT, guards.WAITING_FOR["writing"], writers)]
    return [Prompt(DEALING_PROMPT, "Deal the pile", seated(seats, "gm"))] if awakening.can_deal(game, seats) else []


def default_answer(at: Situation[Game], prompt: Prompt) -> Command:
    """A pass, but favour is given by lot and is spent in full, and what cannot be declined is kept modest."""
    step = at.game.asked
    if prompt.id == DEALING_PROMPT:
        return awakening.DealCharacters(prompt.id)
    if step == "voting":
        return politics.CastVote(prompt.id)
    if step == "recovering":
        return hours.SpendFavour(prompt.id)
    return next(_AS_OFFERED[step].offers(at)).command if step in _AS_OFFERED else Pass(prompt.id)


def carry_on(turn: Turn[Game]) -> Events:
    while wait := guards.wait_of(turn.game):
        if hours.all_are_out(turn.game):
            yield from hours.turn_hour(turn)
        elif not wait.seats:
            yield from _SETTLE[wait.step](turn)
        else:
            if wait.step != turn.game.asked:
                yield guards.PromptOpened(turn.fresh_id("p"), wait.step)
            return
