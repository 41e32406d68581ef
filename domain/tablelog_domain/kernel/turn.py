"""What a game's guards may consult, and what its rules may use besides."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

from msgspec.structs import replace

from tablelog_domain.kernel.chance import Chance
from tablelog_domain.kernel.commands import Action, Answer, Command
from tablelog_domain.kernel.events import Event, Events, EventWithAudience, with_audience
from tablelog_domain.kernel.names import NameBook
from tablelog_domain.kernel.prompts import G, OpenStep, Prompt
from tablelog_domain.kernel.prose import listed
from tablelog_domain.kernel.refusals import NotAwaited, Refusal, Stale, UnknownSeat, WrongRole
from tablelog_domain.kernel.seats import Role, Seat, Seats, viewer_of

T = TypeVar("T")
ROLE_NAMES: dict[Role, str] = {"gm": "a GM", "player": "a player", "spectator": "a spectator"}


class CommandContext:
    """One seat's standing to send commands. Deciding and offering both pass through `admit`."""

    seat: Seat
    seats: Seats
    names: NameBook

    @property
    def is_gm(self) -> bool:
        return self.seat.role == "gm"

    def name(self, thing: str) -> str:
        return self.names[thing]

    def present(self, seat: str, *roles: Role) -> Seat:
        """A seat that is still at the table, in one of these roles if any are given."""
        found = self.seats.get(seat)
        if found is None or found.removed:
            raise UnknownSeat(f"{found.name} has left the table." if found else "")
        if roles and found.role not in roles:
            raise UnknownSeat(f"{found.name} is not {listed((ROLE_NAMES[role] for role in roles), 'or')}.")
        return found

    def admit(self, command: Command) -> None:
        self.require_standing(command)
        command.check(self)

    def require_standing(self, command: Command) -> None:
        """The guards that come before the command's own."""
        if self.seat.role not in command.senders:
            raise WrongRole(f"Only {listed((ROLE_NAMES[role] for role in command.senders), 'or')} may do that.")

    def allows(self, command: Command) -> bool:
        try:
            self.admit(command)
        except Refusal:
            return False
        return True

    def actions(self, commands: tuple[type[Command], ...]) -> list[Action]:
        return [
            action
            for command in commands
            if self.seat.role in command.senders
            for action in command.offers(self)
            if self.allows(action.command)
        ]


class Flow(Protocol[G]):
    """What a situation needs from its ruleset."""

    @property
    def open_steps(self) -> Callable[[G], Sequence[OpenStep[G]]]: ...

    def prompts_of(self, steps: Iterable[OpenStep[G]], game: G, seats: Seats) -> list[Prompt]: ...

    def default_for(self, at: "Situation[G]", prompt: Prompt) -> Command: ...


class Situation(CommandContext, Generic[G]):
    """The game, as one seat is about to act in it."""

    def __init__(
        self,
        flow: Flow[G],
        game: G,
        seat: Seat,
        seats: Seats,
        names: NameBook,
        is_brisk: bool = False,
        steps: Sequence[OpenStep[G]] | None = None,
    ) -> None:
        self.flow = flow
        self.is_brisk = is_brisk
        self.game = game
        self.seat = seat
        self.seats = seats
        self.names = names
        self._steps = steps
        self._prompts: dict[str, Prompt] | None = None

    @property
    def steps(self) -> Sequence[OpenStep[G]]:
        """Every open step, in the order of play, whether or not this seat may know of it."""
        if self._steps is None:
            self._steps = self.flow.open_steps(self.game)
        return self._steps

    @property
    def prompts(self) -> dict[str, Prompt]:
        """The open prompts that this seat may know of, by id."""
        if self._prompts is None:
            viewer = viewer_of(self.seat)
            every = self.flow.prompts_of(self.steps, self.game, self.seats)
            self._prompts = {prompt.id: prompt for prompt in every if viewer.sees(prompt.audience)}
        return self._prompts

    @cached_property
    def _worked_out(self) -> dict[object, Any]:
        return {}

    def once(self, work: Callable[["Situation[G]"], T]) -> T:
        """`work(self)`, done once for all the offers that need it. Not for a rule, whose game moves on."""
        if work not in self._worked_out:
            self._worked_out[work] = work(self)
        result: T = self._worked_out[work]
        return result

    def for_seat(self, seat: str) -> "Situation[G]":
        """The same game, as another seat would act in it."""
        return Situation(self.flow, self.game, self.seats[seat], self.seats, self.names, self.is_brisk, self.steps)

    def for_awaited(self, seat: str, prompt: str) -> "Situation[G]":
        """As a seat that a prompt waits for. A player who has taken another role counts as one who has left."""
        at = self.for_seat(seat)
        if at.seat.role == "spectator" or (at.is_gm and at._was_asked_as_a_player(prompt)):
            at.seat, at._prompts = replace(at.seat, role="player", removed=True), None
        return at

    def _was_asked_as_a_player(self, prompt: str) -> bool:
        if step := self.step_behind(prompt):
            return self.seat.id in step.awaits
        # A game with no steps does not say in which role it asks. It matters only if a GM could not answer.
        return self.is_awaited(prompt) and not self.allows(self.flow.default_for(self, self.prompts[prompt]))

    def step_behind(self, prompt: str) -> OpenStep[G] | None:
        for step in self.steps:
            if step.prompt == prompt:
                return step
        return None

    def is_awaited(self, prompt: str) -> bool:
        if step := self.step_behind(prompt):
            return step.waits_for(self.seat, self.game, self.seats)
        return prompt in self.prompts and self.seat.id in self.prompts[prompt].seats

    def require_awaited(self, prompt: str) -> None:
        if not self.is_awaited(prompt):
            raise NotAwaited(f"“{self.prompts[prompt].label}” does not wait for {self.seat.name}.")

    def require_standing(self, command: Command) -> None:
        super().require_standing(command)
        if not isinstance(command, Answer):
            return
        step = self.step_behind(command.prompt)
        is_awaited = step.waits_for(self.seat, self.game, self.seats) if step else self.is_awaited(command.prompt)
        # A hidden prompt and a closed one must look the same.
        if not is_awaited and command.prompt not in self.prompts:
            raise Stale
        if command.answers and (step is None or step.name not in command.answers):
            raise NotAwaited(f"That does not answer “{self.prompts[command.prompt].label}”.")
        if command.answers and not (is_awaited or (step and step.admits_unawaited(self.seat))):
            self.require_awaited(command.prompt)


class FreshIds:
    """Ids made from the entry's version, so that replay gives the same ones and a rewind frees none."""

    def __init__(self, version: int) -> None:
        self._version = version
        self._counts: dict[str, int] = {}

    def __call__(self, prefix: str) -> str:
        self._counts[prefix] = count = self._counts.get(prefix, 0) + 1
        return f"{prefix}{self._version}-{count}"


class Turn(Situation[G]):
    """A command being carried out. `game` is always the game after the events yielded so far."""

    before: G
    now: datetime
    chance: Chance
    fresh_id: FreshIds

    @contextmanager
    def acting_as(self, seat: Seat) -> Iterator[None]:
        """For a command that is carried out on another seat's behalf."""
        sender, self.seat, self._prompts = self.seat, seat, None
        yield
        self.seat, self._prompts = sender, None

    def run(self, rule: Events) -> list[EventWithAudience[Event]]:
        happened = []
        for yielded in rule:
            event = with_audience(yielded)
            self.game = event.data.apply(self.game)
            self._steps = self._prompts = None
            if named := event.data.named():
                self.names = self.names.adding(named)
            happened.append(event)
        return happened
