"""Inputs that many actions share, and how a GM is offered what others could send."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeVar

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.kernel.commands import Action, Actions
from tablelog_domain.kernel.inputs import (
    ChoiceInput,
    Input,
    IntegerInput,
    Option,
    SubsetInput,
    TextInput,
    choice,
)
from tablelog_domain.kernel.namesakes import told_apart
from tablelog_domain.kernel.prompts import OpenStep
from tablelog_domain.kernel.turn import Situation
from tablelog_domain.kernel.values import MAX_PHRASE

S = TypeVar("S", bound=OpenStep[Game])


def _option_for(at: Situation[Game]) -> Callable[[str | None], Option]:
    """A dozen menus list everyone in the room, and they share their options."""
    names = at.names
    return cache(lambda character: Option(character, names[character] if character else "Nobody"))


def character_input(at: Situation[Game], label: str, characters: Iterable[str | None]) -> ChoiceInput:
    """It must be chosen, unless its first option is nobody."""
    options = tuple(map(at.once(_option_for), characters))
    return ChoiceInput(label, options, deliberate=bool(options) and options[0].value is not None)


def characters_input(
    at: Situation[Game], label: str, characters: Iterable[str], least: int = 0, most: int | None = None
) -> SubsetInput:
    options = character_input(at, label, characters).options
    return SubsetInput(label, options, least, min(most or len(options), len(options)), deliberate=least > 0)


def words_input(label: str) -> TextInput:
    return TextInput(label, 0, MAX_PHRASE)


def amount_input(allowed: list[int], label: str = "Essence") -> Input:
    unbroken = allowed[-1] - allowed[0] + 1 == len(allowed)
    return IntegerInput(label, allowed[0], allowed[-1]) if unbroken else choice(label, allowed)


def room_input(at: Situation[Game], rooms: Iterable[str | None]) -> ChoiceInput:
    return choice("Where", rooms, lambda room: at.name(room) if room else "Out of the venue")


def filed(action: Action, *headings: str | None, fiat: bool = False) -> Action:
    """The action under whichever headings are given, such as whom it is for and its topic."""
    if heading := " · ".join(filter(None, headings)):
        action = replace(action, label=action.label[0].lower() + action.label[1:]).under(heading)
    return replace(action, kind="correction") if fiat else action


def offer_answers(at: Situation[Game], open_steps: list[S], answers_to: Callable[[S], Iterable[Action]]) -> Actions:
    """A GM may answer anyone's prompt. It is offered its own, those of the character in focus, and one example.

    Answers are grouped under their question, which gets a number if another reads the same.
    """
    focus = at.game.characters.get(at.game.focus.get(at.seat.id, ""))
    listed, asked = False, Counter[str]()
    for step in sorted(open_steps, key=lambda step: not at.is_awaited(step.prompt)):
        seats = at.prompts[step.prompt].seats
        own = at.seat.id in seats or not at.is_gm
        if own or not listed or (focus and focus.seat in seats):
            question = told_apart(step.describe(at.game), asked)
            for action in answers_to(step):
                listed = listed or at.allows(action.command)
                yield filed(action, None if own else f"For {at.name(seats[0])}", question, fiat=not own)
