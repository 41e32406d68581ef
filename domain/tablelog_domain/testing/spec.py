"""Given, when, then: a game's rules, with no log around them and with chance that a test can fix."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any, Generic, Self, TypeVar

import msgspec
from msgspec.structs import replace

from tablelog_domain.kernel.chance import Candidate, Chance
from tablelog_domain.kernel.commands import Action, Command
from tablelog_domain.kernel.engine.campaign import Pacing
from tablelog_domain.kernel.engine.deciding import Happened, RulesetTurn, carry_out
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.events import Event, EventWithAudience, PublicEvent, with_audience
from tablelog_domain.kernel.house_rules import HouseRules
from tablelog_domain.kernel.names import NameBook
from tablelog_domain.kernel.pace import AskName, PaceName, StandingOrder
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.ruleset import G, Ruleset
from tablelog_domain.kernel.seats import OWNER, Role, Seat, viewer_of
from tablelog_domain.kernel.table.context import NOBODY
from tablelog_domain.kernel.turn import Situation
from tablelog_domain.simulation.memory import START
from tablelog_domain.testing.assertions import assert_none, assert_same

KEEPER, ADA, BRAM, CLEO, WATCHER = "keeper", "ada", "bram", "cleo", "watcher"
SEATS: Mapping[str, Role] = {KEEPER: "gm", ADA: "player", BRAM: "player", CLEO: "player", WATCHER: "spectator"}

T = TypeVar("T")
Given = Event | EventWithAudience[Event] | Sequence["Given"]


class FixedChance(Chance):
    """Gives the queued outcomes first, in order, and seeded ones after."""

    def __init__(self, queue: deque[Any], version: int) -> None:
        super().__init__(b"spec", version)
        self.queue = queue

    def _next(self, allowed: Sequence[T], otherwise: Callable[[], T]) -> T:
        if not self.queue:
            return otherwise()
        outcome: T = self.queue.popleft()
        assert outcome in allowed, f"the test fixed {outcome!r}, but the draw is among {list(allowed)}"
        return outcome

    def roll(self, sides: int) -> int:
        return self._next(range(1, sides + 1), lambda: Chance.roll(self, sides))

    def fate(self) -> int:
        return self._next((-1, 0, 1), lambda: Chance.fate(self))

    def pick(self, candidates: Iterable[Candidate]) -> Candidate:
        listed = list(candidates)
        return self._next(listed, lambda: Chance.pick(self, listed))


class Spec(Generic[G]):
    """A table for one test. Each step returns it, so steps can be chained.

    Ids come from a count of commands: the first prompt that the next command opens is `next_id("p")`.
    """

    def __init__(
        self,
        ruleset: Ruleset[G],
        options: HouseRules | None = None,
        seats: Mapping[str, Role] = SEATS,
        pace: PaceName = "careful",
    ) -> None:
        self.ruleset = ruleset
        self.game = ruleset.initial(options or ruleset.options_type())
        self.seats = {seat: Seat(seat, seat.capitalize(), role) for seat, role in seats.items()}
        self.names = NameBook({seat.id: seat.name for seat in self.seats.values()})
        self.pacing = Pacing(pace)
        self.now = START
        self.version = 1
        self.happened: Happened = []
        self.refusal: Refusal | None = None
        self._fixed = deque[Any]()

    def given(self, *events: Given) -> Self:
        """Fold events, or lists of them, straight into the game."""
        for event in events:
            if isinstance(event, Sequence):
                self.given(*event)
            else:
                data = event.data if isinstance(event, EventWithAudience) else event
                self.game = data.apply(self.game)
                self.names = self.names.adding(data.named())
        return self

    def brisk(self) -> Self:
        """From the next command on."""
        self.pacing = replace(self.pacing, pace="brisk")
        return self

    def order(
        self, seat: str, *steps: str, ask: AskName = "never", character: str | None = None, minions: bool = False
    ) -> Self:
        """Give standing orders, from the next command on."""
        taking = [step.name for step in self.ruleset.steps if ask in (*step.orders, "always")]
        assert_none((step for step in steps if step not in taking), f"The order “{ask}” is not taken by")
        orders = tuple(StandingOrder(seat, step, ask, character, minions) for step in steps)
        self.pacing = replace(self.pacing, orders=self.pacing.orders + orders)
        return self

    def away(self, seat: str) -> Self:
        self.seats[seat] = replace(self.seats[seat], away=True)
        self.pacing = replace(self.pacing, anyone_away=True)
        return self

    def chance_gives(self, *outcomes: int | str) -> Self:
        """Fix the next draws: faces for `roll`, -1 to 1 for `fate`, candidates for `pick` and `take`."""
        self._fixed.extend(outcomes)
        return self

    def when(self, seat: str, command: Command) -> Self:
        """Send a command, which may be refused."""
        # Through JSON, so that a test cannot send what the schema would refuse.
        command = msgspec.json.decode(msgspec.json.encode(command), type=vocabulary_of(self.ruleset).command_type)
        turn = self._turn(self.seats[seat])
        try:
            self._keep(turn, carry_out(command, turn))
        except Refusal as refusal:
            self.happened, self.refusal = [], refusal
        return self

    def play(self, seat: str, command: Command) -> Self:
        """Send a command that must be accepted."""
        self.when(seat, command)
        assert self.refusal is None, f"{command} was refused: {self.refusal.code}: {self.refusal.detail}"
        return self

    def time_passes(self, **duration: float) -> Self:
        """Takes the arguments of `timedelta`, and runs the game's clock if it is due."""
        clock = self.ruleset.clock
        assert clock, "The game has no clock"
        self.now += timedelta(**duration)
        self.happened, self.refusal = [], None
        if (due := clock.due(self.game)) and due <= self.now:
            turn = self._turn(NOBODY)
            self._keep(turn, turn.run(clock.tick(turn)) + turn.settle())
        return self

    def then(self, *events: PublicEvent | EventWithAudience[Event]) -> Self:
        """Exactly these happened, with these audiences."""
        assert self.refusal is None, f"refused: {self.refusal.code}: {self.refusal.detail}"
        assert_same(self.happened, [with_audience(event) for event in events], "The events differ")
        assert not self._fixed, f"fixed outcomes were not drawn: {list(self._fixed)}"
        return self

    def then_refused(self, code: str, detail: str | None = None) -> Self:
        assert self.refusal is not None, f"accepted, with {self.happened}"
        assert self.refusal.code == code, f"refused as {self.refusal.code}: {self.refusal.detail}"
        assert detail in (None, self.refusal.detail), self.refusal.detail
        return self

    def events(self, kind: type[T] = object) -> list[T]:  # type: ignore[assignment]  # By default, all.
        """The last command's events of one class."""
        return [event.data for event in self.happened if isinstance(event.data, kind)]

    def told(self, seat: str) -> list[str]:
        """The last command's sentences, as a seat reads them."""
        viewer = viewer_of(self.seats[seat])
        return [event.data.describe(self.names) for event in self.happened if viewer.sees(event.audience)]

    def next_id(self, prefix: str, nth: int = 1) -> str:
        return f"{prefix}{self.version + 1}-{nth}"

    def last_id(self, prefix: str, nth: int = 1) -> str:
        return f"{prefix}{self.version}-{nth}"

    @property
    def prompts(self) -> list[Prompt]:
        return list(self.ruleset.open_prompts(self.game, self.seats))

    @property
    def prompt(self) -> str:
        """The id of the only open prompt."""
        (prompt,) = self.prompts
        return prompt.id

    def view(self, seat: str | None) -> Any:
        """The game's own view, as a seat or, with None, the owner has it."""
        return self.ruleset.view(self.game, OWNER if seat is None else viewer_of(self.seats[seat]))

    def actions(self, seat: str, kind: type = object) -> list[Action]:
        offered = self._situation(self.seats[seat]).actions(vocabulary_of(self.ruleset).game_commands)
        return [action for action in offered if isinstance(action.command, kind)]

    def _situation(self, seat: Seat) -> Situation[G]:
        return Situation(self.ruleset, self.game, seat, self.seats, self.names, self.pacing.pace == "brisk")

    def _turn(self, seat: Seat) -> RulesetTurn[G]:
        version = self.version + 1
        chance = FixedChance(self._fixed, version)
        return RulesetTurn(
            self.ruleset, self.game, seat, self.seats, self.names, self.pacing, self.now, chance, version
        )

    def _keep(self, turn: RulesetTurn[G], happened: Happened) -> None:
        self.game, self.names, self.happened, self.refusal = turn.game, turn.names, happened, None
        self.version += 1
        assert_none(self.ruleset.faults(self.game), "The game's invariants are broken")
