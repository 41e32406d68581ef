"""Where play stands and whom it waits for, with the guards that most commands share."""

from typing import Literal

from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.state import Game, Go
from tablelog_domain.games.hellfrost.model.terms import ContestStep
from tablelog_domain.games.hellfrost.rules import figures
from tablelog_domain.games.hellfrost.rules.bennies import styles
from tablelog_domain.kernel.commands import ActionKind
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.prose import listed
from tablelog_domain.kernel.refusals import (
    BadTarget,
    CannotAct,
    ContestOpen,
    NoScene,
    NotAwaited,
    NotInScene,
    NotYourCharacter,
    Refusal,
)
from tablelog_domain.kernel.turn import Situation
from tablelog_domain.kernel.values import Value

Step = Literal["foreseeing", "up", "interrupting", "acting", "ordering", ContestStep]
WAITING_FOR: dict[Step, str] = {
    "foreseeing": "keep the extra card, or give it to a colleague",
    "up": "take the turn, or hold",
    "interrupting": "interrupt from Hold, or wait",
    "acting": "act, then end the turn",
    "ordering": "give the puppet an order",
    "circumstances": "the GM gives the circumstances",
    "striking": "make a free attack, or let it go",
    "guarding": "invoke a rune before the roll, or face it",
    "preparing": "spend a rune on the roll to come, or just roll",
    "weighing": "spend a stone on the roll, or keep it",
    "rethrowing": "spend a rune to roll again, or keep the dice",
    "bracing": "invoke a rune before the damage lands, or take it",
    "soaking": "Soak the wounds, or take them",
}


class LacksEdge(Refusal):
    """The character has no Edge that allows that."""


class NoFight(Refusal):
    """No fight is under way. A GM begins one with `start-round`."""


class Wait(Value):
    """The one prompt that is open."""

    step: Step
    prompt: str
    characters: tuple[str, ...]


def awaited_in_contest(game: Game) -> tuple[str, ...]:
    step = game.contest.step
    asked = game.contest.asked
    return tuple([each for each in asked if step and styles.could_answer(game, step, game.characters[each])])


def watchers(game: Game) -> tuple[str, ...]:
    """Those on Hold who have yet to say whether they interrupt the turn about to begin."""
    holding = game.the_fight.holding
    able = [game.characters[each] for each in game.the_go.watchers if each in holding]
    return tuple([each.id for each in able if not unfit(game, each) and styles.could_interrupt(game, each)])


def wait_of(game: Game) -> Wait | None:
    if game.contests:
        assert game.contest.step is not None
        return Wait(game.contest.step, game.contest.prompt, awaited_in_contest(game))
    if game.fight and game.fight.spares:
        spare = game.fight.spares[0]
        return Wait("foreseeing", spare.prompt, (spare.character,))
    if (go := game.go) is None:
        return None
    if go.stage == "declared":
        return Wait("interrupting", go.prompt, watchers(game))
    if go.stage == "acting" and (master := master_of(game.characters[go.character])):
        return Wait("ordering", go.prompt, (master,))
    return Wait("up" if go.stage == "up" else "acting", go.prompt, (go.character,))


def open_unless_waiting(game: Game) -> ActionKind:
    """What is ordinary play between rounds is the GM's fiat in the middle of one."""
    return "correction" if wait_of(game) else "open"


def label_of(game: Game, wait: Wait) -> str:
    return f"{listed(game.characters[each].name for each in wait.characters)}: {WAITING_FOR[wait.step]}"


def master_of(character: Character) -> str | None:
    strings = character.under("puppet")
    return strings.other if strings else None


def is_own(at: Situation[Game], character: Character) -> bool:
    return character.seat == (None if at.is_gm else at.seat.id)


def is_awaited(game: Game, character: str) -> bool:
    wait = wait_of(game)
    return wait is not None and wait.step != "circumstances" and character in wait.characters


def runs(at: Situation[Game], character: Character) -> bool:
    """A hero has no secrets, so a GM may stand in for a player whom play waits for."""
    return is_own(at, character) or (at.is_gm and is_awaited(at.game, character.id))


def own(at: Situation[Game], character: str) -> Character:
    found = known(at, character)
    if not runs(at, found):
        raise NotYourCharacter(f"Another seat runs {found.name}.")
    return found


def present(at: Situation[Game], character: str) -> Character:
    require_scene(at.game)
    found = known(at, character)
    if character not in at.game.the_scene.cast:
        raise NotInScene(f"{found.name} is not in the scene.")
    return found


def awaiting(at: Situation[Game], *steps: Step) -> list[tuple[str, Character]]:
    """The open prompt's id with each character that this seat could answer it for, if it is at one of these steps."""
    wait = wait_of(at.game)
    if wait is None or wait.step not in steps:
        return []
    awaited = [at.game.characters[each] for each in wait.characters]
    return [(wait.prompt, each) for each in awaited if at.is_gm or is_own(at, each)]


def answering(at: Situation[Game], *steps: Step, character: str | None = None) -> Character:
    """Whom an answer is for: the one named, or else the first that this seat could answer for."""
    wait = wait_of(at.game)
    assert wait is not None
    if wait.step not in steps:
        raise NotAwaited(f"Play waits for something else. {label_of(at.game, wait)}.")
    able = [each for _, each in awaiting(at, *steps) if character in (None, each.id)]
    if not able:
        raise NotAwaited(f"Play waits for someone else. {label_of(at.game, wait)}.")
    return min(able, key=lambda each: not is_own(at, each))


def require_scene(game: Game) -> None:
    if game.scene is None:
        raise NoScene


def require_calm(game: Game) -> None:
    if game.contests:
        raise ContestOpen("A roll is being settled. Answer its prompt first.")


def require_fight(game: Game) -> None:
    if game.fight is None:
        raise NoFight


def unfit(game: Game, character: Character, shaken_will_do: bool = False) -> str | None:
    """Why it cannot act."""
    if character.ship:
        return f"{character.name} is a ship."
    if master_of(character):
        return f"{character.name} is a puppet."
    if not character.conditions or figures.acts_at_once(game, character):
        return None
    if character.is_down:
        return f"{character.name} is {'dead' if 'dead' in character.conditions else 'incapacitated'}."
    return f"{character.name} is Shaken." if "shaken" in character.conditions and not shaken_will_do else None


def require_fit(game: Game, character: Character, shaken_will_do: bool = False) -> None:
    if reason := unfit(game, character, shaken_will_do):
        raise CannotAct(reason)


def require_standing(character: Character) -> None:
    if character.is_down:
        raise CannotAct(f"{character.name} is down.")


def require_turn(game: Game, character: Character) -> Go:
    go = game.go_of(character.id)
    if go is None:
        raise CannotAct(f"It is not {character.name}'s turn.")
    if go.stage != "acting":
        raise CannotAct(f"{character.name}'s turn has not begun: it begins with `take-turn`, if nobody interrupts.")
    return go


def require_ready(at: Situation[Game], character: str, shaken_will_do: bool = False) -> Character:
    """One of this seat's characters, in the scene and able, with nothing else being settled."""
    found = own(at, character)
    present(at, character)
    require_calm(at.game)
    require_fit(at.game, found, shaken_will_do)
    return found


def require_action_left(go: Go, character: Character) -> None:
    if go.spent or go.taken >= go.actions:
        raise CannotAct(f"{character.name} has no action left this turn.")


def require_action(at: Situation[Game], character: str) -> Character:
    found = require_ready(at, character)
    if at.game.fight:
        require_action_left(require_turn(at.game, found), found)
    return found


def require_target(at: Situation[Game], actor: str, target: str, minded: bool = False) -> Character:
    """With `minded`, one that is awake to resist."""
    found = present(at, target)
    if target == actor:
        raise BadTarget(f"{found.name} needs another target.")
    if found.is_gone or (minded and found.is_down):
        raise BadTarget(f"{found.name} is down already.")
    if minded and found.ship:
        raise BadTarget(f"{found.name} is a ship.")
    return found
