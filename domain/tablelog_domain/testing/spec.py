"""Given, when, then: a game's rules, with no log around them and with chance that a test can fix."""

from collections import deque
from datetime import timedelta

import msgspec
import pytest
from msgspec.structs import replace

from tablelog_domain.kernel.chance import Chance
from tablelog_domain.kernel.engine.campaign import Pacing
from tablelog_domain.kernel.engine.deciding import RulesetTurn, carry_out
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.events import EventWithAudience, with_audience
from tablelog_domain.kernel.names import NameBook
from tablelog_domain.kernel.pace import StandingOrder
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import OWNER, Seat, viewer_of
from tablelog_domain.kernel.table.context import NOBODY
from tablelog_domain.kernel.turn import Situation
from tablelog_domain.simulation.memory import START

KEEPER, ADA, BRAM, CLEO, WATCHER = "keeper", "ada", "bram", "cleo", "watcher"
SEATS = {KEEPER: "gm", ADA: "player", BRAM: "player", CLEO: "player", WATCHER: "spectator"}


class FixedChance(Chance):
    """Gives the queued outcomes first, in order, and seeded ones after."""

    def __init__(self, queue, version):
        super().__init__(b"spec", version)
        self.queue = queue

    def _next(self, allowed, otherwise):
        if not self.queue:
            return otherwise()
        outcome = self.queue.popleft()
        assert outcome in allowed, f"the test fixed {outcome!r}, but the draw is among {list(allowed)}"
        return outcome

    def roll(self, sides):
        return self._next(range(1, sides + 1), lambda: Chance.roll(self, sides))

    def fate(self):
        return self._next((-1, 0, 1), lambda: Chance.fate(self))

    def pick(self, candidates):
        candidates = list(candidates)
        return self._next(candidates, lambda: Chance.pick(self, candidates))


class Spec:
    """Ids come from a count of commands: the first prompt that the next command opens is `next_id("p")`."""

    def __init__(self, ruleset, options=None, seats=SEATS, pace="careful"):
        self.ruleset = ruleset
        self.game = ruleset.initial(options or ruleset.options_type())
        self.seats = {seat: Seat(seat, seat.capitalize(), role) for seat, role in seats.items()}
        self.names = NameBook({seat.id: seat.name for seat in self.seats.values()})
        self.pacing = Pacing(pace)
        self.now = START
        self.version = 1
        self.happened = []
        self.refusal = None
        self._fixed = deque()

    def given(self, *events):
        """Fold events, or lists of them, straight into the game."""
        for event in events:
            if isinstance(event, list | tuple):
                self.given(*event)
            else:
                data = event.data if isinstance(event, EventWithAudience) else event
                self.game = data.apply(self.game)
                self.names = self.names.adding(data.named())
        return self

    def brisk(self):
        """From the next command on."""
        self.pacing = replace(self.pacing, pace="brisk")
        return self

    def order(self, seat, *steps, ask="never", character=None, minions=False):
        """Give standing orders, from the next command on."""
        assert all(ask == "always" or ask in self.ruleset.steps[step].orders for step in steps)
        orders = tuple(StandingOrder(seat, step, ask, character, minions) for step in steps)
        self.pacing = replace(self.pacing, orders=self.pacing.orders + orders)
        return self

    def away(self, seat):
        self.seats[seat] = replace(self.seats[seat], away=True)
        self.pacing = replace(self.pacing, anyone_away=True)
        return self

    def chance_gives(self, *outcomes):
        """Fix the next draws: faces for `roll`, -1 to 1 for `fate`, candidates for `pick` and `take`."""
        self._fixed.extend(outcomes)
        return self

    def when(self, seat, command):
        # Through JSON, so that a test cannot send what the schema would refuse.
        command = msgspec.json.decode(msgspec.json.encode(command), type=vocabulary_of(self.ruleset).command_type)
        turn = self._turn(self.seats[seat])
        try:
            self._keep(turn, carry_out(command, turn))
        except Refusal as refusal:
            self.happened, self.refusal = [], refusal
        return self

    def play(self, seat, command):
        """Send a command that must be accepted."""
        self.when(seat, command)
        assert self.refusal is None, f"{command} was refused: {self.refusal.code}: {self.refusal.detail}"
        return self

    def time_passes(self, **duration):
        self.now += timedelta(**duration)
        self.happened, self.refusal = [], None
        if (due := self.ruleset.clock.due(self.game)) and due <= self.now:
            turn = self._turn(NOBODY)
            self._keep(turn, turn.run(self.ruleset.clock.tick(turn)) + turn.settle())
        return self

    def then(self, *events):
        """Exactly these happened, with these audiences."""
        assert self.refusal is None, f"refused: {self.refusal.code}: {self.refusal.detail}"
        assert self.happened == [with_audience(event) for event in events]
        assert not self._fixed, f"fixed outcomes were not drawn: {list(self._fixed)}"
        return self

    def then_refused(self, code, detail=None):
        if self.refusal is None:
            pytest.fail(f"accepted, with {self.happened}")
        assert self.refusal.code == code, self.refusal.detail
        assert detail in (None, self.refusal.detail), self.refusal.detail
        return self

    def events(self, kind=object):
        """The last command's events of one class."""
        return [event.data for event in self.happened if isinstance(event.data, kind)]

    def told(self, seat):
        """The last command's sentences, as a seat reads them."""
        viewer = viewer_of(self.seats[seat])
        return [event.data.describe(self.names) for event in self.happened if viewer.sees(event.audience)]

    def next_id(self, prefix, nth=1):
        return f"{prefix}{self.version + 1}-{nth}"

    def last_id(self, prefix, nth=1):
        return f"{prefix}{self.version}-{nth}"

    @property
    def prompts(self):
        return list(self.ruleset.open_prompts(self.game, self.seats))

    @property
    def prompt(self):
        """The id of the only open prompt."""
        (prompt,) = self.prompts
        return prompt.id

    def view(self, seat):
        return self.ruleset.view(self.game, OWNER if seat is None else viewer_of(self.seats[seat]))

    def actions(self, seat, kind=object):
        offered = self._situation(self.seats[seat]).actions(vocabulary_of(self.ruleset).game_commands)
        return [action for action in offered if isinstance(action.command, kind)]

    def _situation(self, seat):
        return Situation(self.ruleset, self.game, seat, self.seats, self.names, self.pacing.pace == "brisk")

    def _turn(self, seat):
        version = self.version + 1
        chance = FixedChance(self._fixed, version)
        return RulesetTurn(
            self.ruleset, self.game, seat, self.seats, self.names, self.pacing, self.now, chance, version
        )

    def _keep(self, turn, happened):
        self.game, self.names, self.happened, self.refusal = turn.game, turn.names, happened, None
        self.version += 1
        assert not list(self.ruleset.faults(self.game))
