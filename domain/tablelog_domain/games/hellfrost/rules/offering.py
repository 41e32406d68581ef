"""Helpers for offers: who could act, and on whom. Offers are grouped, since a GM may run dozens of characters."""

from collections.abc import Callable, Iterable

from tablelog_domain.games.hellfrost.data.runes import stone_label, stone_name
from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import Side, Stone
from tablelog_domain.games.hellfrost.rules import guards
from tablelog_domain.kernel.commands import Action, ActionKind, Actions, Command
from tablelog_domain.kernel.common.characters import runs
from tablelog_domain.kernel.inputs import ChoiceInput, Hint, Input, choice, deliberate
from tablelog_domain.kernel.prose import capitalised, counted, titled
from tablelog_domain.kernel.seats import runner_of
from tablelog_domain.kernel.turn import Situation
from tablelog_domain.kernel.values import distinct

FEW = 4


def playable(at: Situation[Game], among: Iterable[Character]) -> list[Character]:
    """Those that this seat could send a command for."""
    runner, stood_in_for = runner_of(at.seat), guards.awaited(at) if at.is_gm else ()
    return [each for each in among if each.seat == runner or each.id in stood_in_for]


def actors(at: Situation[Game], allow_shaken: bool = False) -> list[Character]:
    """This seat's characters that could act now."""
    game, current = at.game, at.game.current_turn
    stages = ("acting", "up") if at.is_brisk else ("acting",)
    if game.contests or (game.fight and not (current and current.stage in stages)):
        return []
    able = playable(at, [game.characters[current.character]] if current else game.cast)
    return [each for each in able if not guards.why_unable(game, each, allow_shaken)]


def targets(game: Game, actor: Character, conscious: bool = False) -> list[str]:
    """Those that a character could aim at, its foes first."""
    others = [each for each in game.cast if each.id != actor.id and not each.is_gone]
    able = [each for each in others if not (conscious and (each.is_down or each.ship))]
    return [each.id for each in sorted(able, key=lambda each: each.side == actor.side)]


def _about(character: Character, side: Side) -> str:
    """Only what everyone can see."""
    facts = ["On your side" if character.side == side else "Foe"]
    facts += [counted(character.wounds, "wound")] if character.wounds else []
    return " · ".join([*facts, *map(titled, character.conditions)])


def target_choice(at: Situation[Game], side: Side, among: Iterable[str], label: str = "Target") -> ChoiceInput:
    """`side` is that of whoever aims."""
    return deliberate(choice(label, among, at.name, hint=lambda each: _about(at.game.characters[each], side)))


def _priced(action: Action) -> Action:
    """A stone that is not picked in the form is named in a warning."""
    stone = getattr(action.command, "stone", None)
    if stone is None or "/stone" in action.inputs:
        return action
    return action.with_warning(f"This spends the stone of {stone_name(stone)}.")


def kind_for(at: Situation[Game], character: Character, urgent: bool = True) -> ActionKind:
    if not runs(at, character):
        return "correction"
    return "awaited" if urgent and character.id in guards.awaited(at) else "open"


def offer_for(at: Situation[Game], character: Character, command: Command, label: str, /, **inputs: Input) -> Action:
    return _priced(command.offer(label, kind_for(at, character), **inputs).under(character.label))


def offer_any(
    at: Situation[Game],
    among: Iterable[Character],
    make: Callable[[str], Command],
    label: str,
    urgent: bool = True,
    /,
    **inputs: Input,
) -> Actions:
    """One action for all of these characters that may send the command."""
    groups: dict[ActionKind, list[str]] = {}
    for each in among:
        if at.allows(make(each.id)):
            groups.setdefault(kind_for(at, each, urgent), []).append(each.id)
    for kind, who in groups.items():
        if len(who) == 1:
            yield _priced(make(who[0]).offer(label, kind, **inputs).under(at.name(who[0])))
        else:
            character = deliberate(choice("Who", who, at.name))
            yield _priced(make(who[0]).offer(capitalised(label), kind, character=character, **inputs))


def offer_against(
    at: Situation[Game], among: list[Character], make: Callable[[str, str], Command], label: str, /, **inputs: Input
) -> Actions:
    """An action for each of a few characters, or one for a crowd, aimed at another who can resist."""
    for group in [[each] for each in among] if len(among) <= FEW else [among]:
        first, who = group[0], [each.id for each in group]
        foes = [
            foe for foe in targets(at.game, first, conscious=True) if foe not in who and at.allows(make(first.id, foe))
        ]
        if foes:
            aimed = {"target": target_choice(at, first.side, foes), **inputs}
            yield from offer_any(at, group, _aimed_at(foes[0], make), label, True, **aimed)


def _aimed_at(target: str, make: Callable[[str, str], Command]) -> Callable[[str], Command]:
    return lambda character: make(character, target)


def cheapest_first(stones: Iterable[Stone]) -> tuple[Stone, ...]:
    return distinct(sorted(stones, key=lambda stone: stone != "plain"))


def stone_choice(stones: Iterable[Stone], hint: Hint[Stone] | None = None) -> ChoiceInput:
    return deliberate(choice("Stone", stones, stone_label, hint=hint))
