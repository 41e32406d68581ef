"""The guards that many commands share."""

from collections.abc import Iterable

from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.state import CombatTurn, Game
from tablelog_domain.games.hellfrost.rules import figures
from tablelog_domain.kernel.commands import ActionKind
from tablelog_domain.kernel.common.characters import known, require_in_scene, runs
from tablelog_domain.kernel.prompts import OpenStep
from tablelog_domain.kernel.refusals import BadTarget, CannotAct, ContestOpen, NoScene, NotYourCharacter, Refusal
from tablelog_domain.kernel.turn import Situation


class LacksEdge(Refusal):
    """The character has no Edge that allows that."""


class NoFight(Refusal):
    """No fight is under way. A GM begins one with `start-round`."""


def open_question(open_steps: Iterable[OpenStep[Game]]) -> OpenStep[Game] | None:
    """The first step that has a prompt. Only contests that are settled side by side have several."""
    for step in open_steps:
        if step.prompt:
            return step
    return None


def open_unless_waiting(at: Situation[Game]) -> ActionKind:
    """What is ordinary play between rounds is a correction in the middle of one."""
    return "correction" if open_question(at.steps) else "open"


def master_of(character: Character) -> str | None:
    control = character.under("puppet") if character.effects else None
    return control.other if control else None


def asked_about(open_steps: Iterable[OpenStep[Game]]) -> tuple[str, ...]:
    return tuple([each for step in open_steps if step.prompt for each in step.characters])


def awaited(at: Situation[Game]) -> tuple[str, ...]:
    """The characters that play waits for. It is the GM, and no character, who gives the circumstances."""
    return () if at.game.contests and at.steps[0].name == "circumstances" else asked_about(at.steps)


def require_control(at: Situation[Game], character: str) -> Character:
    """A hero has no secrets, so a GM may stand in for a player whom play waits for."""
    found = known(at, character)
    if not (runs(at, found) or (at.is_gm and character in awaited(at))):
        raise NotYourCharacter(f"Another seat runs {found.label}.")
    return found


def require_scene(game: Game) -> None:
    if game.scene is None:
        raise NoScene


def require_no_contest(game: Game) -> None:
    if game.contests:
        raise ContestOpen("A roll is being settled. Answer its prompt first.")


def require_fight(game: Game) -> None:
    if game.fight is None:
        raise NoFight


def why_unable(game: Game, character: Character, allow_shaken: bool = False) -> str | None:
    """Why a character cannot act, or None if it can."""
    if character.ship:
        return f"{character.label} is a ship."
    if master_of(character):
        return f"{character.label} is a puppet."
    if not character.conditions or figures.acts_at_once(game, character):
        return None
    if character.is_down:
        return f"{character.label} is {'dead' if 'dead' in character.conditions else 'incapacitated'}."
    return f"{character.label} is Shaken." if "shaken" in character.conditions and not allow_shaken else None


def require_able(game: Game, character: Character, allow_shaken: bool = False) -> None:
    if reason := why_unable(game, character, allow_shaken):
        raise CannotAct(reason)


def require_standing(character: Character) -> None:
    if character.is_down:
        raise CannotAct(f"{character.label} is down.")


def require_turn(game: Game, character: Character, or_up: bool = False) -> CombatTurn:
    """At a brisk table a deed also takes the turn of one who is up."""
    current = game.turn_of(character.id)
    if current is None:
        raise CannotAct(f"It is not {character.label}'s turn.")
    if current.stage != "acting" and not (or_up and current.stage == "up"):
        raise CannotAct(f"{character.label}'s turn has not begun: it begins with `take-turn`, if nobody interrupts.")
    return current


def require_ready(at: Situation[Game], character: str, allow_shaken: bool = False) -> Character:
    """One of this seat's characters, in the scene and able, with nothing else being settled."""
    found = require_control(at, character)
    require_in_scene(at, character)
    require_no_contest(at.game)
    require_able(at.game, found, allow_shaken)
    return found


def require_action_left(current: CombatTurn, character: Character) -> None:
    if not current.has_action:
        raise CannotAct(f"{character.label} has no action left this turn.")


def require_action(at: Situation[Game], character: str) -> Character:
    found = require_ready(at, character)
    if at.game.fight:
        require_action_left(require_turn(at.game, found, at.is_brisk), found)
    return found


def require_target(at: Situation[Game], actor: str, target: str, conscious: bool = False) -> Character:
    """With `conscious`, the target must be able to resist: not down, and not a ship."""
    found = require_in_scene(at, target)
    if target == actor:
        raise BadTarget(f"{found.label} needs another target.")
    if found.is_gone or (conscious and found.is_down):
        raise BadTarget(f"{found.label} is down already.")
    if conscious and found.ship:
        raise BadTarget(f"{found.label} is a ship.")
    return found
