"""Seeded games that bots play, for the conformance suite to examine."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from tablelog_domain.kernel.commands import Action, Command
from tablelog_domain.kernel.common.sheets import importer_of
from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.folding import Replay
from tablelog_domain.kernel.inputs import FormInput
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import seated
from tablelog_domain.kernel.table.absence import SetDeadline
from tablelog_domain.kernel.table.seating import AddSeat, RemoveSeat
from tablelog_domain.simulation.bots import Bots, fill, new_table, random_options
from tablelog_domain.simulation.memory import MemoryCampaign
from tablelog_domain.testing.profile import Profile

State = Campaign[Any]
Weights = Mapping[str, float]

WEIGHTS: dict[str, float] = {"awaited": 4, "open": 1, "correction": 0.05, "table": 0.05, "narrate": 0.1, "retract": 0}
WEIGHTS |= {"import-character": 0}
UNPACED: dict[str, float] = {"set-pace": 0, "set-away": 0, "set-deadline": 0, "set-standing-order": 0}
BRISK = UNPACED | {"set-standing-order": 6}
ABSENT = {"set-pace": 1, "set-away": 8, "set-deadline": 0, "set-standing-order": 2}
TRAVELLERS = UNPACED | {"import-character": 10}
DEADLINE = 25
"""Seconds. Bots take from 1 to 30 over a move."""


class Playthrough:
    """A campaign that bots have played, with its state at every version."""

    def __init__(self, name: str, table: MemoryCampaign) -> None:
        self.name = name
        self.table = table
        self.ruleset = table.ruleset
        self.live = {table.state.version: table.state}
        """The state after each command, as play itself worked it out."""

    @cached_property
    def states(self) -> list[State]:
        """As a replay works them out, once play is over."""
        return list(map(Replay(self.ruleset, self.table).take, self.table.log))

    def sample(self, count: int) -> list[State]:
        """Some of its states, spread evenly."""
        return self.states[:: max(1, len(self.states) // count)]

    def at(self, state: State, seat: str | None = None) -> str:
        """Where something went wrong, as the start of a sentence."""
        who = f", for {state.table.seats[seat].name}" if seat and seat in state.table.seats else ""
        return f"At version {state.version} of the game “{self.name}”{who}"

    def send(self, bots: Bots, seat: str, action: Action, command: Command) -> None:
        before = self.table.state
        try:
            bots.send(seat, command)
        except Refusal as refusal:
            raise AssertionError(f"{self.at(before, seat)}, {refused_offer(action, command, refusal)}") from None
        except Exception as crash:
            crash.add_note(f"{self.at(before, seat)}, who sent {command}")
            raise
        self.live[self.table.state.version] = self.table.state

    def play(self, random: Random, profile: Profile, moves: int, pacing: Weights = UNPACED) -> "Playthrough":
        table = self.table
        bots = Bots(table, random, {**WEIGHTS, **pacing, **profile.weights})
        for move in range(moves):
            if move in (moves // 3, moves * 2 // 3):
                self._people_come_and_go(random, leaving=move > moves // 2)
            chosen = bots.choose()
            if chosen is None or self.ruleset.ended(table.state.branch.game):
                break
            seat, action = chosen
            command = fill(action, random)
            if any(isinstance(blank, FormInput) for blank in action.inputs.values()):
                command = self._improvised(seat, command, profile.improvise(command, random))
            self.send(bots, seat, action, command)
        return self

    def _improvised(self, seat: str, example: Command, varied: Command) -> Command:
        try:
            self.table.attempt(seat, varied)
        except Refusal:
            return example
        return varied

    def _people_come_and_go(self, random: Random, leaving: bool) -> None:
        if leaving:
            self.table.send(None, RemoveSeat(random.choice(seated(self.table.state.table.seats, "player"))))
        else:
            self.table.send(None, AddSeat("Latecomer", "player"))
            self.table.send(None, AddSeat("Second GM", "gm"))
            self.table.send(None, AddSeat("Onlooker", "spectator"))


def refused_offer(action: Action, command: Command, refusal: Refusal) -> str:
    return f"“{action.label}” is offered, but {command} is refused as {refusal.code}: {refusal.detail}"


@dataclass(frozen=True, eq=False)
class Subject:
    """A game under test. The same seed plays the same games."""

    ruleset: Ruleset[Any]
    profile: Profile
    seed: int = 0
    thorough: bool = False
    """Whether the costly checks look at more of each game."""

    @property
    def salt(self) -> str:
        """The seed, as part of each game's own."""
        return str(self.seed or "")

    @property
    def table_sizes(self) -> tuple[int, ...]:
        allowed = self.ruleset.players
        return self.profile.players or tuple(size for size in (2, 3, 4) if size in allowed) or (allowed[0],)

    @cached_property
    def games(self) -> list[Playthrough]:
        ruleset, profile, salt, games = self.ruleset, self.profile, self.salt, []
        for index, players in enumerate(self.table_sizes):
            random = Random(f"{ruleset.id}{salt}:{index}")
            table = new_table(ruleset, players, f"{salt}{index}", random_options(ruleset, random) if index else None)
            games.append(Playthrough(f"table {index + 1}", table).play(random, profile, profile.moves))
        for index, opening in enumerate(profile.openings):
            name = getattr(opening, "__name__", f"opening {index + 1}")
            games.append(Playthrough(name, opening()).play(Random(f"opening{salt}:{index}"), profile, 40))
        if importer_of(ruleset):
            table = new_table(ruleset, self.table_sizes[0], f"{salt}travellers")
            games.append(Playthrough("travellers", table).play(Random(f"travellers{salt}"), profile, 90, TRAVELLERS))
        return [*games, self._paced("brisk", BRISK), self._paced("absent", ABSENT)]

    def _paced(self, name: str, pacing: Weights) -> Playthrough:
        """A brisk game with standing orders, or one with a deadline in which seats are away and the pace changes."""
        ruleset, players = self.ruleset, self.table_sizes[1 % len(self.table_sizes)]
        random = Random(f"{ruleset.id}{self.salt}:{name}")
        options = random_options(ruleset, random)
        table = new_table(ruleset, players, f"{self.salt}{name}", options, "brisk" if pacing is BRISK else None)
        if pacing is ABSENT:
            table.send(seated(table.state.table.seats, "gm")[0], SetDeadline(DEADLINE))
        return Playthrough(name, table).play(random, self.profile, self.profile.moves * 2 // 3, pacing)
