"""Players that know no rules: they pick an offered action and fill in its inputs at random."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

import msgspec

from tablelog_domain.kernel.commands import Action, ActionKind, Command
from tablelog_domain.kernel.house_rules import HouseRules, house_rules_of
from tablelog_domain.kernel.inputs import ChoiceInput, FormInput, Input, IntegerInput, SubsetInput, TextInput
from tablelog_domain.kernel.pace import PaceName
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import seated
from tablelog_domain.kernel.table.lifecycle import NewCampaign, NewSeat
from tablelog_domain.kernel.values import type_of
from tablelog_domain.simulation.memory import MemoryCampaign

PLAYERS = ("Ada", "Bram", "Cleo", "Dev", "Esme", "Finn", "Gus", "Hana")
WORDS = ("lantern", "salt", "ember", "cellar", "tide", "whisper", "iron", "moth", "bell", "frost", "ink", "thorn")
PLAY_ONLY: Mapping[ActionKind, float] = {"awaited": 4, "open": 1}


def new_table(
    ruleset: Ruleset[Any], players: int, seed: str, options: HouseRules | None = None, pace: PaceName | None = None
) -> MemoryCampaign:
    names = [PLAYERS[index] if index < len(PLAYERS) else f"Player {index + 1}" for index in range(players)]
    seats = (NewSeat("Keeper", "gm"), *(NewSeat(name, "player") for name in names))
    return MemoryCampaign(ruleset, NewCampaign(f"Bots play {ruleset.title}", seats, options, seed=seed, pace=pace))


def random_options(ruleset: Ruleset[Any], random: Random) -> HouseRules:
    return ruleset.options_type(
        **{rule.id: random.choice(rule.values) for rule in house_rules_of(ruleset.options_type)}
    )


def fill(action: Action, random: Random) -> Command:
    """The action's command, with any values that its inputs allow, read as the server would read it."""
    body = msgspec.json.decode(msgspec.json.encode(action.command))
    for pointer, blank in action.inputs.items():
        if not isinstance(blank, FormInput):
            *path, last = (int(part) if part.isdigit() else part for part in pointer.split("/")[1:])
            parent = body
            for part in path:
                parent = parent[part]
            parent[last] = _any_value(blank, random)
    return msgspec.convert(body, type(action.command))


def _any_value(blank: Input, random: Random) -> object:
    match blank:
        case ChoiceInput():
            return random.choice(blank.options).value
        case SubsetInput():
            return [option.value for option in random.sample(blank.options, random.randint(blank.min, blank.max))]
        case IntegerInput():
            return random.randint(blank.min, blank.max)
        case TextInput():
            words = " ".join(random.sample(WORDS, 2)).capitalize()[: blank.max]
            return "" if blank.min == 0 and random.random() < 0.5 else words
    raise TypeError(blank)


class Bots:
    """Plays every seat of one campaign. `weights` says how keen it is on each kind of action, or type of command."""

    def __init__(self, table: MemoryCampaign, random: Random, weights: Mapping[Any, float] = PLAY_ONLY) -> None:
        self.table = table
        self.random = random
        self.weights = weights
        self.sent: Counter[str] = Counter()

    def choose(self) -> tuple[str, Action] | None:
        """A seat and one of its actions, or None if no seat has any that the bots would take."""
        state = self.table.state
        playing = list(seated(state.table.seats, "gm", "player"))
        self.random.shuffle(playing)
        # Asking forty seats for their actions at every move would be most of the cost of a game.
        awaited = {
            seat
            for prompt in self.table.ruleset.open_prompts(state.branch.game, state.table.seats)
            for seat in prompt.seats
        }
        if self.random.random() < 0.75:
            playing.sort(key=lambda seat: seat not in awaited)
        for seat in playing:
            if action := self._pick(self.table.actions(seat)):
                return seat, action
        return None

    def _pick(self, actions: list[Action]) -> Action | None:
        # A type of command is no likelier for being offered many times.
        offered = Counter(type(action.command) for action in actions)
        weights = [self._weight(action) / offered[type(action.command)] for action in actions]
        return self.random.choices(actions, weights)[0] if any(weights) else None

    def _weight(self, action: Action) -> float:
        name = type_of(action.command)
        weight = self.weights.get(action.kind, 0) * self.weights.get(name, 1)
        return weight if self.sent[name] else weight * 10

    def move(self) -> bool:
        """Send one command and let a little time pass. False if nobody could."""
        chosen = self.choose()
        if chosen is None:
            return False
        seat, action = chosen
        self.send(seat, fill(action, self.random))
        return True

    def send(self, seat: str, command: Command) -> None:
        self.table.send(seat, command)
        self.sent[type_of(command)] += 1
        self.table.wait(self.random.randint(1, 30))
