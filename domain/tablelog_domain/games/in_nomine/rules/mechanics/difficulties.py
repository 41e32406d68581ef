"""Tasks whose difficulty a GM gives through the server, and the Essence that is spent once it is known."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.data.skills import DIFFICULTIES
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.pending import OpenTask
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import FACULTIES, MAX_SPEND, REALMS, Difficulty, Spend, caption
from tablelog_domain.games.in_nomine.rules.guards import require_ready, why_not_ready
from tablelog_domain.games.in_nomine.rules.mechanics.essence import amounts, available, refund, require_essence, spend
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import Task, difficulty_input, resolve, task_inputs
from tablelog_domain.games.in_nomine.rules.offering import amount_input, character_input, offer_answers, words_input
from tablelog_domain.games.in_nomine.rules.passing import Pass, Step
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, instruct, private_id, quoting, seat_and_gms
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Answer
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import choice, deliberate, secondary, subset
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import OutOfRange, TooMany
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import PromptId, put, without

MAX_TASKS = 8
"""How many one character may have open."""


class TaskOpened(AnonymousEvent, tag="task-opened"):
    """A task waits: for a GM's `set-difficulty` or, once it has one and falls short, for `spend-essence`."""

    task: OpenTask

    def apply(self, game: Game) -> Game:
        return replace(game, tasks=put(game.tasks, self.task.prompt, self.task))

    def describe(self, names: Names) -> str:
        task, name = self.task, names[self.task.character]
        if task.difficulty is None:
            return quoting(f"{name} sets about a task", task.intent)
        needed = f"{DIFFICULTIES[task.difficulty]} ({caption(task.difficulty)})"
        return quoting(f"{name} needs {needed}, and has {task.total} so far", task.intent)


class TaskClosed(AnonymousEvent, tag="task-closed"):
    """A task's prompt is answered. `task-resolved` or another `task-opened` follows."""

    bookkeeping = True

    prompt: PromptId

    def apply(self, game: Game) -> Game:
        return replace(game, tasks=without(game.tasks, self.prompt))

    def describe(self, names: Names) -> str:
        return "The task no longer waits."


def _require_room_for_task(game: Game, person: Person) -> None:
    if sum(task.character == person.id for task in game.tasks.values()) >= MAX_TASKS:
        raise TooMany(f"{person.name} has {MAX_TASKS} tasks open. Finish one first.")


def _close(game: Game, task: OpenTask) -> Events:
    yield TaskClosed(task.prompt).shown_to(game.players_of(task.character))


def _carry_on(turn: Turn[Game], task: OpenTask) -> Events:
    """Only its player and the GMs know of a task, so it gives nothing away to ask only when Essence helps."""
    person = turn.game.person(task.character)
    if task.difficulty is None or 0 < DIFFICULTIES[task.difficulty] - task.total <= available(person):
        opened = replace(task, prompt=private_id(turn, "p", person.id))
        yield TaskOpened(opened).shown_to(turn.game.players_of(person.id))
    else:
        yield from resolve(person, task)


class AskDifficulty(Task, tag="ask-difficulty"):
    """Try something that nobody opposes, and let a GM say how hard it is. If you fall short, you may add Essence."""

    topic = "Tasks"

    def guard(self, at: Situation[Game], person: Person) -> None:
        _require_room_for_task(at.game, person)
        super().guard(at, person)

    def compare(self, turn: Turn[Game], person: Person, total: int) -> Events:
        return _carry_on(turn, self.unopposed(person, total, None))

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        for realm in REALMS:
            inputs = without(task_inputs(person, realm), "essence")
            yield cls(person.id, realm=realm).offer(f"Ask a GM for a difficulty, with {caption(realm)}", **inputs)


class CallForTask(Task, tag="call-for-task"):
    """Put a task before a character. If it falls short, its player may add Essence."""

    senders = GM_ONLY

    difficulty: Difficulty

    def guard(self, at: Situation[Game], person: Person) -> None:
        if self.essence:
            raise OutOfRange(f"What {person.name} spends is asked afterwards. To spend it now, send attempt-task.")
        _require_room_for_task(at.game, person)
        super().guard(at, person)

    def compare(self, turn: Turn[Game], person: Person, total: int) -> Events:
        return _carry_on(turn, self.unopposed(person, total, self.difficulty))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        able = [person.id for person in at.game.people if not why_not_ready(at.game, person, cls.when)]
        if free := [each for each in able if at.allows(cls(each, "average", realm="corporeal"))]:
            yield cls(free[0], "average", realm="corporeal").offer(
                "Set a task",
                character=character_input(at, "For whom", free),
                intent=words_input("What it is"),
                difficulty=difficulty_input(),
                realm=choice("Force", REALMS),
                uses=secondary(subset("It depends on their", FACULTIES)),
            )


class Judging(Step):
    """The GMs say how hard a task is."""

    name = "setting-difficulty"
    pass_label = "Rule it out"
    pass_warning = "The task is called off, and its player is told so."
    orders = ("never",)
    order_label = "Saying how hard a task is"
    ordered_by = GM_ONLY

    task: OpenTask

    @classmethod
    def find(cls, game: Game) -> Iterator[Self]:
        for task in game.tasks.values():
            if task.difficulty is None:
                yield cls(task.prompt, (None,), task, audience=game.players_of(task.character))

    def describe(self, game: Game) -> str:
        intent = f": “{self.task.intent}”" if self.task.intent.strip() else ""
        return (
            f"How hard is the {caption(self.task.realm)} task of {game.characters[self.task.character].label}{intent}"
        )

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield from _close(turn.game, self.task)
        yield from instruct(turn.game, self.task.character, "No GM takes up the task, so nothing comes of it.")
        yield from refund(turn.game.person(self.task.character), self.task.essence)


class SetDifficulty(Answer, tag="set-difficulty"):
    """Say how hard one of the view's `tasks` is. A `pass` calls it off, and gives back its Essence."""

    senders = GM_ONLY
    answers = ("setting-difficulty",)

    difficulty: Difficulty

    def decide(self, turn: Turn[Game]) -> Events:
        task = turn.game.tasks[self.prompt]
        yield from _close(turn.game, task)
        yield from _carry_on(turn, replace(task, difficulty=self.difficulty))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        def offer(step: Judging) -> Actions:
            yield cls(step.prompt, "average").offer("Give the difficulty", difficulty=difficulty_input())

        return offer_answers(at, Judging.answerable(at), offer)


class Striving(Step):
    """A character that falls short of a difficulty may make up the rest with Essence."""

    name = "spending-essence"
    pass_label = "Spend nothing, and fail"
    orders = ("never",)
    order_label = "Spending Essence on a task that falls short"

    task: OpenTask
    short: int

    @classmethod
    def find(cls, game: Game) -> Iterator[Self]:
        for task in game.tasks.values():
            if task.difficulty:
                seat, short = game.characters[task.character].seat, DIFFICULTIES[task.difficulty] - task.total
                yield cls(task.prompt, (seat,), task, short, characters=(task.character,), audience=seat_and_gms(seat))

    def describe(self, game: Game) -> str:
        return f"{game.characters[self.task.character].label} is {self.short} short of a task's difficulty"

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield self.passed(turn)
        yield from self.finish(turn, 0)

    def finish(self, turn: Turn[Game], essence: int) -> Events:
        task, person = self.task, turn.game.person(self.task.character)
        yield from _close(turn.game, task)
        yield from spend(person, essence)
        yield from resolve(person, replace(task, essence=task.essence + essence, total=task.total + essence))


class SpendEssence(Answer, tag="spend-essence"):
    """Add Essence to one of the view's `tasks`, which then has its result."""

    answers = ("spending-essence",)

    essence: Spend

    def check(self, at: Situation[Game]) -> None:
        task = at.game.tasks[self.prompt]
        require_essence(require_ready(at, task.character, "able"), self.essence)
        if task.essence + self.essence > MAX_SPEND:
            raise OutOfRange(f"A task takes {MAX_SPEND} Essence at most.")

    def decide(self, turn: Turn[Game]) -> Events:
        return Striving.at(turn, self.prompt).finish(turn, self.essence)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        def offer(step: Striving) -> Actions:
            allowed = amounts(at.game.person(step.task.character), most=MAX_SPEND - step.task.essence)
            enough = next((amount for amount in allowed if amount >= step.short), 0)
            essence = deliberate(amount_input(allowed, f"Essence ({step.short} to succeed)"))
            yield cls(step.prompt, enough).offer("Spend Essence", essence=essence)

        return offer_answers(at, Striving.answerable(at), offer)
