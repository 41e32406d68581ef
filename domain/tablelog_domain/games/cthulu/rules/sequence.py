"""What play waits for, what an absent seat answers, and what follows by itself."""

from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.model.terms import GM
from tablelog_domain.games.cthulu.rules import actions as contest
from tablelog_domain.games.cthulu.rules import corruption, hands, initiative, narration, reactions, scenes
from tablelog_domain.games.cthulu.rules import guards as phases
from tablelog_domain.games.cthulu.rules.passing import Pass
from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.seats import Seats, seated
from tablelog_domain.kernel.turn import Situation, Turn

SILENCE = "The moment passes, and nothing comes of it."


def prompts(game: Game, seats: Seats) -> list[Prompt]:
    wait = phases.wait_of(game)
    if wait is None:
        return []
    awaited = [seat for hand in wait.hands for seat in (seated(seats, "gm") if hand == GM else (hand,))]
    return [Prompt(wait.prompt, phases.WAITING_FOR[wait.step], tuple(awaited))]


def default_answer(at: Situation[Game], prompt: Prompt) -> Command:
    """A pass where one is allowed, else the lowest card."""
    game, hand, wait = at.game, phases.hand_of(at), phases.wait_of(at.game)
    assert wait is not None
    cards = hands.weakest_first(game, game.hands[hand].free)
    if at.allows(Pass(prompt.id)):
        return Pass(prompt.id)
    match wait.step:
        case "initiative":
            tied = next(character for character in phases.up_now(game) if character.hand == hand)
            return initiative.ClaimInitiative(prompt.id, tied.id, cards[0] if cards else None)
        case "narrating":
            return narration.NarrateOutcome(prompt.id, SILENCE)
        case "reviewing":
            return narration.UpholdNarration(prompt.id)
    if due := hands.discards_due(game, hand):
        return hands.Discard(prompt.id, cards[:due])
    return contest.PlayCard(prompt.id, cards[0]) if wait.step == "playing" else reactions.Oppose(prompt.id, cards[0])


def carry_on(turn: Turn[Game]) -> Events:
    yield from contest.fail_without_cards(turn)
    yield from reactions.settle_reactions(turn)
    yield from initiative.settle_initiative(turn)
    yield from corruption.lose_the_corrupted(turn)
    yield from hands.deal_in(turn)
    yield from scenes.end_round(turn)
    yield from hands.finish_discarding(turn)
