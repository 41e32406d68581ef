"""Seeded games that bots play, for every registered system. A game tunes them in `tests/games/<package>/profile.py`."""

import importlib
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from random import Random

from tablelog_domain.kernel.common.sheets import importer_of
from tablelog_domain.kernel.engine.folding import Replay
from tablelog_domain.kernel.inputs import FormInput
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import seated
from tablelog_domain.kernel.table.absence import SetDeadline
from tablelog_domain.kernel.table.seating import AddSeat, RemoveSeat
from tablelog_domain.simulation.bots import Bots, fill, new_table, random_options

# For a longer hunt: TABLELOG_TEST_SEED=7 make test ARGS=tests/conformance
SEED = os.environ.get("TABLELOG_TEST_SEED", "")
WEIGHTS = {"awaited": 4, "open": 1, "correction": 0.05, "table": 0.05, "narrate": 0.1, "retract": 0}
WEIGHTS |= {"import-character": 0}
UNPACED = {"set-pace": 0, "set-away": 0, "set-deadline": 0, "set-standing-order": 0}
BRISK = UNPACED | {"set-standing-order": 6}
ABSENT = {"set-pace": 1, "set-away": 8, "set-deadline": 0, "set-standing-order": 2}
TRAVELLERS = UNPACED | {"import-character": 10}
DEADLINE = 25
"""Seconds. Bots take from 1 to 30 over a move."""


@dataclass(frozen=True)
class Profile:
    players: tuple[int, ...] = (2, 3, 4)
    """One game is played for each of these numbers of players."""
    moves: int = 500
    weights: dict = field(default_factory=dict)
    """Multiplies the bots' keenness on a type of command."""
    improvise: Callable = lambda command, random: command
    """Varies the forms in a command. If the rules refuse the result, the example is sent."""
    openings: tuple[Callable, ...] = ()
    """Each returns a `MemoryCampaign` scripted toward something that chance seldom reaches. Bots play on from it."""
    milestone: str | None = "session-ended"
    """The event that shows a whole game was played. None if the game must end."""
    moves_to_milestone: int = 5_000
    points: Callable = lambda game: {}
    """What the players have that they may choose to spend, as counts by any key. No default lowers one."""
    consents: tuple[str, ...] = ()
    """The types of command that agree to something. No default is one."""


def profile_of(ruleset):
    name = f"tests.games.{ruleset.id.replace('-', '_')}.profile"
    try:
        return importlib.import_module(name).PROFILE
    except ModuleNotFoundError as missing:
        if not name.startswith(missing.name):
            raise
        return Profile()


class Playthrough:
    def __init__(self, table, random, profile, moves, pacing=UNPACED):
        self.table = table
        self.ruleset = table.ruleset
        self.live = {table.state.version: table.state}
        """The state after each command, as play itself worked it out."""
        bots = Bots(table, random, WEIGHTS | pacing | profile.weights)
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
            bots.send(seat, command)
            self.live[table.state.version] = table.state
        replay = Replay(self.ruleset, table)
        self.states = [replay.take(entry) for entry in table.log]

    def _improvised(self, seat, example, varied):
        try:
            self.table.attempt(seat, varied)
        except Refusal:
            return example
        return varied

    def _people_come_and_go(self, random, leaving):
        if leaving:
            self.table.send(None, RemoveSeat(random.choice(seated(self.table.state.table.seats, "player"))))
        else:
            for name, role in (("Latecomer", "player"), ("Second GM", "gm"), ("Onlooker", "spectator")):
                self.table.send(None, AddSeat(name, role))

    def sample(self, count):
        """Some of its states, spread evenly."""
        return self.states[:: max(1, len(self.states) // count)]


@cache
def playthroughs_of(ruleset):
    profile, games = profile_of(ruleset), []
    for index, players in enumerate(profile.players):
        random = Random(f"{ruleset.id}{SEED}:{index}")
        options = random_options(ruleset, random) if index else None
        games.append(
            Playthrough(new_table(ruleset, players, f"{SEED}{index}", options), random, profile, profile.moves)
        )
    for index, opening in enumerate(profile.openings):
        games.append(Playthrough(opening(), Random(f"opening{SEED}:{index}"), profile, 40))
    if importer_of(ruleset):
        table = new_table(ruleset, profile.players[0], f"{SEED}travellers")
        games.append(Playthrough(table, Random(f"travellers{SEED}"), profile, 90, TRAVELLERS))
    return games + paced_playthroughs(ruleset, profile)


def paced_playthroughs(ruleset, profile):
    """A brisk game with standing orders, and one with a deadline in which seats come and go and the pace changes."""
    games, players = [], profile.players[1 % len(profile.players)]
    for name, pacing in (("brisk", BRISK), ("absent", ABSENT)):
        random = Random(f"{ruleset.id}{SEED}:{name}")
        options = random_options(ruleset, random)
        table = new_table(ruleset, players, f"{SEED}{name}", options, "brisk" if pacing is BRISK else None)
        if pacing is ABSENT:
            table.send(seated(table.state.table.seats, "gm")[0], SetDeadline(DEADLINE))
        games.append(Playthrough(table, random, profile, profile.moves * 2 // 3, pacing))
    return games
