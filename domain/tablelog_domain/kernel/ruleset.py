"""What a game gives the kernel."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from types import ModuleType
from typing import Any, ClassVar, Generic, Literal, TypeVar

from tablelog_domain.kernel.commands import Answer, Command
from tablelog_domain.kernel.events import Event, Events
from tablelog_domain.kernel.house_rules import HouseRules
from tablelog_domain.kernel.prompts import OpenStep, Prompt
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import Runner, Seat, Seats, Viewer
from tablelog_domain.kernel.steps import Pass, Step, Steps
from tablelog_domain.kernel.tracks import Track
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import Value, type_of

G = TypeVar("G")
T = TypeVar("T")
Consent = Literal["gm", "table"]


class GameView(Value):
    """What one viewer may know of the game."""

    steady: ClassVar[tuple[str, ...]] = ()
    """The lists whose items are mostly the very same values as at the last version, so that their JSON can be kept."""


@dataclass(frozen=True)
class Clock(Generic[G]):
    """How time alone changes a game."""

    due: Callable[[G], datetime | None]
    """When it next does."""
    tick: Callable[[Turn[G]], Events]
    """All that is due by `turn.now`. Afterwards `due` is later than that, and the steps carry play on."""
    running: Callable[[G], bool]
    pause: Callable[[Turn[G], datetime], Events]
    """Stops the clock as it stood at an earlier moment, after a rewind, a fork or an import."""
    resume: Callable[[Turn[G]], Events] = lambda _: iter(())
    """Starts it again from `turn.now`, after a pause that only corrected a wrong date."""


@dataclass(frozen=True, eq=False)
class Ruleset(Generic[G]):
    id: str
    title: str
    summary: str
    credit: str
    """Who wrote the game."""
    consent: Consent
    """Who agrees to a rewind, unless the campaign's creator says otherwise."""
    chapters: tuple[ModuleType, ...]
    """The modules that define the game's commands, events and refusals."""
    catalog: Value
    options_type: type[HouseRules]
    state_type: type[G]
    view_type: type[GameView]
    initial: Callable[[Any], G]
    """The game before its first event, from its options."""
    view: Callable[[G, Viewer], GameView]
    prompts: Callable[[G, Seats], Iterable[Prompt]] = lambda game, seats: ()
    """For a game that declares no `steps`: its open prompts."""
    default_answer: Callable[[Situation[G], Prompt], Command] | None = None
    """For a game that declares no `steps`: what an absent seat sends."""
    faults: Callable[[G], Iterable[str]] = lambda _: ()
    """The game's invariants that a state breaks. Tests and simulations look; play does not."""
    carry_on: Callable[[Turn[G]], Events] | None = None
    """What follows at once from any command, before the steps carry play on."""
    ended: Callable[[G], bool] = lambda _: False
    clock: Clock[G] | None = None
    players: range = range(1, 128)
    """How many players the game takes."""
    steps: Steps[G] = field(default_factory=Steps)
    """What play can wait for, in the order of play."""
    at_rest: Callable[[Turn[G]], Events] | None = None
    """What follows last, once every open step waits for someone."""
    next_to_move: Callable[[G], tuple[Runner, ...]] = lambda _: (None,)
    """With no prompt open, who must move for play to go on, by what everyone knows. The default is the GMs."""
    answers_for: Callable[[G, Seat], Iterable[str]] = lambda game, seat: ()
    """The characters that a seat may name in a standing order."""
    is_minion: Callable[[G, str], bool] | None = None
    """For a game whose GMs can give one standing order for all their nameless characters."""
    is_onlooker: Callable[[G, Seat], bool] = lambda game, seat: False
    """Whether play could go round and round without asking this seat. Nobody is skipped for its sake."""
    tracks: tuple[Track, ...] = ()
    """The numbers that a campaign's history can chart."""
    picture: str | None = None
    """For a game in a package of its own: the package that holds `<id>.js`, its picture on the web table."""
    profile: str | None = None
    """The module whose `PROFILE` tunes the bots that test the game. Play never imports it."""

    def __post_init__(self) -> None:
        for command in self.commands:
            if unknown := set(command.answers) - {step.name for step in self.steps}:
                raise TypeError(f"{command.__name__} answers “{min(unknown)}”, which is not a step of {self.id}")

    def taking_part(self, game: G, seats: Seats) -> Seats:
        return {key: seat for key, seat in seats.items() if not self.is_onlooker(game, seat)}

    @cached_property
    def open_steps(self) -> Callable[[G], Sequence[Step[G, Any]]]:
        return self.steps.find

    def prompts_of(self, steps: Iterable[OpenStep[G]], game: G, seats: Seats) -> list[Prompt]:
        prompts = [prompt for step in steps if (prompt := step.as_prompt(game, seats))]
        prompts += self.prompts(game, seats)
        return prompts

    def open_prompts(self, game: G, seats: Seats) -> list[Prompt]:
        return self.prompts_of(self.open_steps(game), game, seats)

    def default_for(self, at: Situation[G], prompt: Prompt) -> Command:
        if self.default_answer:
            return self.default_answer(at, prompt)
        return Step.at(at, prompt.id).default(at) or self.pass_type(prompt.id)

    @cached_property
    def answers(self) -> dict[str | None, tuple[str, ...]]:
        """The types of command that answer each step. Under None, those that may answer a prompt with no step."""

        def fits(command: type[Command], step: type[Step[G, Any]]) -> bool:
            return step.name in command.answers or (issubclass(command, Pass) and bool(step.pass_label))

        found: dict[str | None, tuple[str, ...]] = {
            step.name: tuple(type_of(command) for command in self.commands if fits(command, step))
            for step in self.steps
        }
        return found | {None: tuple(type_of(command) for command in self.commands if issubclass(command, Answer))}

    @cached_property
    def pass_type(self) -> type[Pass[G]]:
        return next(command for command in self.commands if issubclass(command, Pass))

    @cached_property
    def commands(self) -> tuple[type[Command], ...]:
        return defined_in(self.chapters, Command)

    @cached_property
    def events(self) -> tuple[type[Event], ...]:
        return defined_in(self.chapters, Event)

    @cached_property
    def refusals(self) -> tuple[type[Refusal], ...]:
        return defined_in(self.chapters, Refusal)


def defined_in(modules: Iterable[ModuleType], base: type[T]) -> tuple[type[T], ...]:
    """The subclasses of `base` that some modules define, in order, but for those that only serve as bases."""
    found = [
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type) and issubclass(member, base) and member.__module__ == module.__name__
    ]
    bases = {parent for member in found for parent in member.__mro__[1:]}
    return tuple(member for member in found if member not in bases)
