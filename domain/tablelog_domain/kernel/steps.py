"""What play waits for, and what follows.

A game declares each step once, beside its rule, and lists them in their order of play. From that the engine makes the
prompts, `pass`, `skip-seat` and the loop that carries play on.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar, Generic, Self, TypeVar

from tablelog_domain.kernel.commands import ActionKind, Actions, Answer, Command
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.pace import AskName
from tablelog_domain.kernel.prompts import G, OpenStep
from tablelog_domain.kernel.refusals import NotAwaited, Refusal
from tablelog_domain.kernel.seats import Role
from tablelog_domain.kernel.turn import Situation, Turn

P = TypeVar("P", bound=Answer)


class Step(OpenStep[G], Generic[G, P]):
    """One thing that play can wait for. An instance is that step, open now. `P` is the game's own `Pass`.

    A step that never awaits anyone is a rule that fires by itself, at its place in the order of play.
    """

    pass_label: ClassVar[str] = ""
    """What passing is called here. With none, the step cannot be passed."""
    pass_is_usual: ClassVar[bool] = False
    """Whether passing is the usual answer here."""
    pass_warning: ClassVar[str | None] = None
    """What passing gives up, if a seat should be warned of that."""
    orders: ClassVar[tuple[AskName, ...]] = ()
    """The standing orders that it takes: `never`, and `if-failing` if it has `would_fail`."""
    order_label: ClassVar[str] = ""
    """What a standing order on it is about, such as "Spending a stone after a roll"."""
    ordered_by: ClassVar[tuple[Role, ...]] = ("gm", "player")
    """The roles that are offered an order on it."""

    @classmethod
    def find(cls, game: G) -> Iterable[Self]:
        """Yield this step wherever it is open. It must also work on a game folded from one seat's events."""
        raise NotImplementedError

    def follow(self, turn: Turn[G]) -> Events:
        """Yield what happens once the step awaits nobody."""
        return iter(())

    def check_pass(self, at: Situation[G], command: P) -> None:
        """Raise a `Refusal` if this seat cannot pass just now."""

    def on_pass(self, turn: Turn[G], command: P) -> Events:
        """Yield what passing does."""
        raise NotImplementedError

    def offer_pass(self, at: Situation[G], command: P) -> Actions:
        action = command.offer(self.pass_label, self.action_kind(at))
        yield action.as_usual(self.pass_is_usual).with_warning(self.pass_warning)

    def default(self, at: Situation[G]) -> Command | None:
        """What an absent seat sends, or None to pass. It never consents, spends a point or speaks for a player."""
        return None

    def only_answer(self, at: Situation[G]) -> Command | None:
        """This seat's answer if no other is possible, judged by what everyone knows. A brisk table is not asked."""
        return None

    def answered_for(self, at: Situation[G]) -> tuple[str, ...]:
        """Which of `characters` this seat answers for."""
        return self.characters

    def would_fail(self, game: G, character: str | None) -> bool:
        """For the order `if-failing`. It may read only what the character's seat was shown."""
        raise NotImplementedError

    def waive(self, at: Situation[G], characters: tuple[str, ...]) -> Command | None:
        """What a standing order sends for some of `answered_for`. With None, the seat passes if that is all of them."""
        return None

    def action_kind(self, at: Situation[G]) -> ActionKind:
        """An answer in another's place is the GM's fiat."""
        return "awaited" if at.is_awaited(self.prompt) else "correction"

    @classmethod
    def at(cls, at: Situation[G], prompt: str) -> Self:
        """The step behind the prompt of an answer that was admitted."""
        step = at.step_behind(prompt)
        assert isinstance(step, cls)
        return step

    @classmethod
    def behind(cls, at: Situation[G], prompt: str) -> Self | None:
        """The step behind any prompt. A game with no steps has none."""
        step = at.step_behind(prompt)
        return step if isinstance(step, cls) else None

    @classmethod
    def answerable(cls, at: Situation[G], *names: str) -> list[Self]:
        """The open steps of this class that this seat may answer. With `names`, only those."""
        return [
            step
            for step in at.steps
            if (not names or step.name in names)
            and isinstance(step, cls)
            and (
                step.waits_for(at.seat, at.game, at.seats)
                or (step.admits_unawaited(at.seat) and step.prompt in at.prompts)
            )
        ]


StepType = type[Step[G, Any]]
Finder = Callable[[G], Iterable[Step[G, Any]]]


class When(Generic[G]):
    """Steps that are looked for only while a condition holds. Of these too, only the first that is found is open.

    Their `find` may rely on the condition.
    """

    def __init__(self, holds: Callable[[G], object] | None, *steps: "Member[G]") -> None:
        self._steps = steps
        self._searches = [_search_for(step) for step in steps]
        self.holds = holds
        self.find_within: Finder[G] = self._first_found
        if len(steps) == 1 and not isinstance(steps[0], When):
            self.find_within = steps[0].find

    def __iter__(self) -> Iterator[StepType[G]]:
        return _types_in(self._steps)

    def _first_found(self, game: G) -> Iterable[Step[G, Any]]:
        for holds, find in self._searches:
            if (holds is None or holds(game)) and (steps := [*find(game)]):
                return steps
        return ()


class Steps(Generic[G]):
    """A game's order of play. Steps are open side by side, but of those in one tuple only the first that is found."""

    def __init__(self, *tracks: "Member[G] | tuple[Member[G], ...]") -> None:
        self._members = [When(None, *track) if isinstance(track, tuple) else track for track in tracks]
        self._searches = [_search_for(member) for member in self._members]
        self._types = tuple(_types_in(self._members))
        names = [step.name for step in self]
        if twice := [name for name in names if names.count(name) > 1]:
            raise TypeError(f"Two steps are named “{twice[0]}”")

    def __iter__(self) -> Iterator[StepType[G]]:
        return iter(self._types)

    def __getitem__(self, name: str) -> StepType[G]:
        return next(step for step in self if step.name == name)

    def find(self, game: G) -> list[Step[G, Any]]:
        found: list[Step[G, Any]] = []
        for holds, find in self._searches:
            if holds is None or holds(game):
                found += find(game)
        return found


Member = StepType[G] | When[G] | Steps[G]
"""Groups nest, so a `When` around `Steps` puts steps that are open side by side under one condition."""


def _search_for(member: Member[G]) -> tuple[Callable[[G], object] | None, Finder[G]]:
    """A member's condition, if it has one, and what finds its steps."""
    return (member.holds, member.find_within) if isinstance(member, When) else (None, member.find)


def _types_in(members: Iterable[Member[G]]) -> Iterator[StepType[G]]:
    for member in members:
        yield from member if isinstance(member, When | Steps) else (member,)


class Pass(Answer, Generic[G]):
    """Decline what the prompt offers."""

    refusal: ClassVar[type[Refusal]] = NotAwaited
    """What a pass is refused with at a step that has none."""

    def check(self, at: Situation[G]) -> None:
        step: Step[G, Pass[G]] = Step.at(at, self.prompt)
        if not step.admits_unawaited(at.seat):
            at.require_awaited(self.prompt)
        if not step.pass_label:
            raise self.refusal(f"“{at.prompts[self.prompt].label}” cannot be passed on.")
        step.check_pass(at, self)

    def decide(self, turn: Turn[G]) -> Events:
        step: Step[G, Pass[G]] = Step.at(turn, self.prompt)
        return step.on_pass(turn, self)

    @classmethod
    def offers(cls, at: Situation[G]) -> Actions:
        steps: list[Step[G, Pass[G]]] = Step.answerable(at)
        for step in steps:
            if step.pass_label:
                yield from step.offer_pass(at, cls(step.prompt))
