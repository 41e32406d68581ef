"""What play waits for, what an absent seat answers, and what follows by itself."""

from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.rules import guards, humanity
from tablelog_domain.games.mu.rules.aspects import compels
from tablelog_domain.games.mu.rules.conflict import rounds, stress, taken_out
from tablelog_domain.games.mu.rules.passing import Pass
from tablelog_domain.games.mu.rules.rolls import contests, outcomes
from tablelog_domain.games.mu.rules.sorcery import demons
from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.seats import Seats, seated
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import distinct

BEATEN = "Beaten, and out of the fight."


def _prompt(game: Game, seats: Seats, wait: guards.Wait) -> Prompt:
    runners = [game.characters[character].seat for character in wait.characters] or [None]
    awaited = distinct(seat for runner in runners for seat in ((runner,) if runner else seated(seats, "gm")))
    return Prompt(wait.prompt, guards.WAITING_FOR[wait.step].format(game.characters[wait.about].name), awaited)


def prompts(game: Game, seats: Seats) -> list[Prompt]:
    return [_prompt(game, seats, wait) for wait in guards.waits(game)]


def default_answer(at: Situation[Game], prompt: Prompt) -> Command:
    """A pass where one is allowed, else whatever costs the absent player least for good."""
    match guards.wait_at(at.game, prompt.id).step:
        case "defending":
            return contests.Defend(prompt.id)
        case "taking-hit":
            return stress.TakeHit(prompt.id)
        case "offering-terms":
            return taken_out.OfferTerms(prompt.id, BEATEN)
        case "weighing-terms":
            return taken_out.AcceptTerms(prompt.id)
        case "ruling":
            return taken_out.ImposeTerms(prompt.id, BEATEN)
        case "completing":
            return demons.CompleteDemon.example(at.game)
        case "compelled":
            return compels.AcceptCompel(prompt.id)
        case "crisis":
            return humanity.FaceCrisis(prompt.id)
    return Pass(prompt.id)


def carry_on(turn: Turn[Game]) -> Events:
    yield from outcomes.settle(turn)
    yield from rounds.next_turn(turn)
