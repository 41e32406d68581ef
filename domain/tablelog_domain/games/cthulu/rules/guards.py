"""Where play stands and whose hands it waits for, with the guards that most commands share."""

from typing import Literal

from tablelog_domain.games.cthulu.data.powers import POWERS, Trait
from tablelog_domain.games.cthulu.model.state import Character, Game, Round
from tablelog_domain.games.cthulu.model.terms import GM
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.refusals import (
    CannotAct,
    ContestOpen,
    NoScene,
    NotAwaited,
    NotInScene,
    NotYourCharacter,
)
from tablelog_domain.kernel.turn import Situation
from tablelog_domain.kernel.values import Value, distinct

Step = Literal["initiative", "acting", "playing", "reacting", "narrating", "reviewing", "discarding"]
HAND_SIZE = 3
_HELPLESS = frozenset(("stunned", "taken-out", "dead"))
WAITING_FOR: dict[Step, str] = {
    "initiative": "Claim the initiative, or let the others go first",
    "acting": "Take an action, or pass",
    "playing": "Play a card for the action",
    "reacting": "Oppose the leading card, or pass",
    "narrating": "Narrate the outcome",
    "reviewing": "Let the narration stand, or veto it",
    "discarding": "Discard down to the hand's limit",
}


class Wait(Value):
    """The one prompt that is open."""

    step: Step
    prompt: str
    hands: tuple[str, ...]


def step_of(now: Round) -> Step:
    return "initiative" if now.initiative else "acting"


def wait_of(game: Game) -> Wait | None:
    if contest := game.contest:
        return Wait(contest.stage, contest.prompt, contest.waiting)
    if game.round:
        return Wait(step_of(game.round), game.round.prompt, distinct([character.hand for character in up_now(game)]))
    if discarding := game.discarding:
        over = [hand for hand in discarding.hands if hand in game.hands and excess(game, hand) > 0]
        return Wait("discarding", discarding.prompt, tuple(over))
    return None


def hand_limit(game: Game, hand: str) -> int:
    return HAND_SIZE + len(game.hands) - 1 if hand == GM else HAND_SIZE


def excess(game: Game, hand: str) -> int:
    return game.hands[hand].size - hand_limit(game, hand)


def ready(game: Game) -> list[Character]:
    """Those who still have an action this round."""
    acted = game.the_round.acted
    return [
        character
        for key in (game.scene.cast if game.scene else ())
        if key not in acted and _HELPLESS.isdisjoint((character := game.characters[key]).conditions)
    ]


def up_now(game: Game) -> list[Character]:
    """Those whom the round waits for: to claim the initiative, to break a tie, or to act."""
    waiting, initiative = ready(game), game.the_round.initiative
    if initiative is None:
        for claimant in game.the_round.order:
            if first := [character for character in waiting if character.id == claimant]:
                return first
        return waiting
    tied = [claimant for level in initiative.ranking if len(level) > 1 for claimant in level]
    return [c for c in waiting if c.id not in initiative.answered and (c.id in tied or not tied)]


def is_calm(game: Game) -> bool:
    """Whether no card is on the table, face up or down."""
    initiative = game.round.initiative if game.round else None
    return game.contest is None and not (initiative and (initiative.claimants or initiative.ranking))


def has_trait(character: Character, trait: Trait) -> bool:
    return any(trait in POWERS[power].traits for power in character.powers)


def hand_of(at: Situation[Game]) -> str:
    return GM if at.is_gm else at.seat.id


def awaiting(at: Situation[Game], *steps: Step) -> Wait | None:
    """The open prompt, if it is at one of these steps and waits for this seat."""
    wait = wait_of(at.game)
    return wait if wait and wait.step in steps and hand_of(at) in wait.hands else None


def require_step(at: Situation[Game], *steps: Step) -> Wait:
    wait = wait_of(at.game)
    assert wait is not None
    if hand_of(at) not in wait.hands:
        raise NotAwaited(f"Play does not wait for {at.seat.name} just now.")
    if wait.step not in steps:
        raise NotAwaited(f"Play waits for something else. {WAITING_FOR[wait.step]}.")
    return wait


def require_calm(game: Game) -> None:
    if not is_calm(game):
        raise ContestOpen("Cards are on the table. Finish or cancel the contest first.")


def own(at: Situation[Game], character: str) -> Character:
    found = known(at, character)
    if found.hand != hand_of(at):
        raise NotYourCharacter(f"Another seat runs {found.name}.")
    return found


def owned(at: Situation[Game]) -> list[Character]:
    return [character for character in at.game.characters.values() if character.hand == hand_of(at)]


def require_in_scene(game: Game, character: Character) -> None:
    if game.scene is None:
        raise NoScene
    if character.id not in game.scene.cast:
        raise NotInScene(f"{character.name} is not in the scene.")


def require_alive(character: Character) -> None:
    if character.has("dead"):
        raise CannotAct(f"{character.name} is dead.")


def require_up(at: Situation[Game], character: str) -> Character:
    found = own(at, character)
    require_in_scene(at.game, found)
    if found not in up_now(at.game):
        barred = [condition for condition in ("dead", "taken-out", "stunned") if condition in found.conditions]
        raise CannotAct(
            f"{found.name} is {barred[0].replace('-', ' ')}." if barred else f"It is not {found.name}'s turn."
        )
    return found
