"""The guards that many commands share."""

from collections.abc import Iterator
from typing import Literal

from tablelog_domain.games.mu.model.characters import Character, Sorcerer
from tablelog_domain.games.mu.model.state import Conflict, Game
from tablelog_domain.kernel.commands import ActionKind
from tablelog_domain.kernel.common.characters import known, runs
from tablelog_domain.kernel.refusals import CannotAct, ContestOpen, NotAwaited, Refusal, TooMany
from tablelog_domain.kernel.turn import Situation
from tablelog_domain.kernel.values import Value

MAX_CHARACTERS = 320

# fmt: off
MainStep = Literal[
    "acting", "defending", "invoking", "taking-hit", "offering-terms", "weighing-terms", "ruling",
    "in-contact", "defining", "completing",
]
# fmt: on
Step = Literal[MainStep, "compelled", "escalating", "confirming", "crisis"]
WAITING_FOR: dict[Step, str] = {
    "acting": "{} is to act",
    "defending": "{} is to defend",
    "invoking": "Invoke or stand on the roll of {}",
    "taking-hit": "{} is to take a hit",
    "offering-terms": "{} is to name terms",
    "weighing-terms": "Accept or refuse the terms of {}",
    "ruling": "Decide what becomes of {}",
    "in-contact": "Summon {}, or leave it at contact",
    "defining": "Spend shifts to define {}",
    "completing": "Write the rest of the sheet of {}",
    "compelled": "{} is compelled",
    "escalating": "Escalate the compel on {}, or let it go",
    "confirming": "Confirm the extra skill points of {}",
    "crisis": "{} faces a crisis of despair",
}


class NotASorcerer(Refusal):
    """Only a player's finished character has Humanity, Hope and Despair."""


class NoConflict(Refusal):
    """No conflict is under way."""


class ConflictOpen(Refusal):
    """A conflict is under way."""


class Wait(Value):
    prompt: str
    step: Step
    about: str
    characters: tuple[str, ...] = ()
    """Whose answer is awaited. With none, it is the GM's own."""


def main_step(game: Game) -> MainStep | None:
    """What holds up the story. Compels, claims and crises wait beside it."""
    if game.contest:
        return "invoking" if game.contest.totals else "defending"
    if business := game.hit or game.ritual:
        return business.stage
    return "acting" if game.conflict and game.conflict.up else None


def main_wait(game: Game) -> Wait | None:
    step = main_step(game)
    if step is None:
        return None
    if contest := game.contest:
        if step == "defending":
            return Wait(contest.prompt, step, contest.sides[-1], contest.sides[-1:])
        return Wait(contest.prompt, step, contest.actor, contest.waiting)
    if hit := game.hit:
        answering = {"ruling": (), "weighing-terms": (hit.attacker,)}.get(step, (hit.target,))
        return Wait(hit.prompt, step, hit.target, answering)
    if ritual := game.ritual:
        return Wait(ritual.prompt, step, ritual.demon, () if step == "completing" else (ritual.sorcerer,))
    up = game.the_conflict.up or ""
    return Wait(game.the_conflict.prompt, step, up, (up,))


def waits(game: Game) -> Iterator[Wait]:
    if wait := main_wait(game):
        yield wait
    for character, compel in game.compels.items():
        if compel.refused:
            yield Wait(compel.prompt, "escalating", character)
        else:
            yield Wait(compel.prompt, "compelled", character, (character,))
    for character, prompt in game.claims.items():
        yield Wait(prompt, "confirming", character)
    for character, prompt in game.crises.items():
        # The demon that broke a sorcerer is settled before the sorcerer is.
        if not (game.ritual and game.ritual.sorcerer == character):
            yield Wait(prompt, "crisis", character, (character,))


def wait_at(game: Game, prompt: str) -> Wait:
    return next(wait for wait in waits(game) if wait.prompt == prompt)


def may_act_for(at: Situation[Game], character: str) -> bool:
    """A GM knows every character's secrets, and so may answer for any of them."""
    return at.is_gm or at.game.characters[character].seat == at.seat.id


def kind_for(at: Situation[Game], character: str) -> ActionKind:
    return "awaited" if runs(at, at.game.characters[character]) else "correction"


def require_step(at: Situation[Game], prompt: str, *steps: Step) -> Wait:
    wait = wait_at(at.game, prompt)
    if wait.step not in steps:
        raise NotAwaited(f"That does not answer “{at.prompts[prompt].label}”.")
    if not at.is_gm:
        at.require_awaited(prompt)
    return wait


def awaiting(at: Situation[Game], *steps: Step) -> Iterator[tuple[Wait, ActionKind]]:
    """The waits that this seat could answer, each with the kind of action that its answer is."""
    for wait in waits(at.game):
        if wait.step in steps:
            if at.seat.id in at.prompts[wait.prompt].seats:
                yield wait, "awaited"
            elif at.is_gm:
                yield wait, "correction"


def is_settled(game: Game) -> bool:
    return not (game.contest or game.hit or game.ritual)


def require_settled(game: Game) -> None:
    if not is_settled(game):
        what = "A roll" if game.contest else "A hit" if game.hit else "A new demon"
        raise ContestOpen(f"{what} must be settled first.")


def require_room(game: Game, more: int = 1) -> None:
    if len(game.characters) + more > MAX_CHARACTERS:
        raise TooMany(f"A campaign holds {MAX_CHARACTERS} characters at most. A GM can retire some.")


def require_conflict(game: Game) -> Conflict:
    if game.conflict is None:
        raise NoConflict
    return game.conflict


def with_sheets(game: Game) -> list[Character]:
    """Everyone but a new demon whose ritual is still writing its sheet."""
    return [found for found in game.characters.values() if not (game.ritual and game.ritual.demon == found.id)]


def require_sheet(at: Situation[Game], character: str) -> Character:
    if at.game.ritual and at.game.ritual.demon == character:
        raise ContestOpen(f"The sheet of {at.name(character)} must be written first.")
    return known(at, character)


def is_sorcerer(character: Character) -> bool:
    return character.sorcerer is not None and character.sorcerer.finished and not character.has("in-crisis")


def require_sorcerer(character: Character) -> Sorcerer:
    if character.sorcerer is None or not character.sorcerer.finished:
        raise NotASorcerer(f"{character.name} is not a finished sorcerer.")
    if character.has("in-crisis"):
        raise CannotAct(f"{character.name} is in a crisis of despair.")
    return character.sorcerer


def sorcerers(game: Game) -> list[str]:
    return [character.id for character in game.characters.values() if is_sorcerer(character)]
