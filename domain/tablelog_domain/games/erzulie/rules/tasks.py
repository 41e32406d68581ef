"""What a character attempts outside a vignette."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.erzulie.model.characters import Character
from tablelog_domain.games.erzulie.model.state import Game, Modifier, Talent, Task
from tablelog_domain.games.erzulie.model.terms import MAX_DICE, SIDES, Face
from tablelog_domain.games.erzulie.rules import figures, guards
from tablelog_domain.games.erzulie.rules.dice import NoSuchSuccess, require_active, succeeds
from tablelog_domain.kernel.commands import PLAYERS_ONLY, STAND_IN, Actions, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, IntegerInput, choice, deliberate, phrase_input
from tablelog_domain.kernel.odds import Sample, die_sample
from tablelog_domain.kernel.prose import Names, counted, listed
from tablelog_domain.kernel.refusals import CannotAct
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, Phrase, SeatId

_BETWEEN_MOVES = ("moving", "acting", "moving-souls", "moving-horses")


class TaskRolled(PublicEvent, tag="task-rolled"):
    """A character rolls for a task, which exhausts the dice. `task-resolved` follows once any natural 6s are used."""

    character: CharacterId
    seat: SeatId
    intent: Phrase
    """What it is trying to do."""
    faces: tuple[Face, ...]
    """The natural faces."""
    modifiers: tuple[Modifier, ...]
    talent: Talent | None
    """The talent that it uses, with the successes that this adds."""
    bonus_successes: int
    """How many of a Queen's own successes it spends."""
    successes: int
    """From the dice, the talent and a Queen's own, together."""
    sixes: int
    """How many boons are owed."""

    def apply(self, game: Game) -> Game:
        left = game.characters[self.character].bonus_successes - self.bonus_successes
        game = game.with_character(self.character, bonus_successes=left)
        game = game.with_more_dice(self.character, active=-len(self.faces), exhausted=len(self.faces))
        return replace(game, task=Task(self.character, self.intent, self.successes, self.sixes))

    def samples(self) -> Iterable[Sample]:
        return [die_sample(self.seat, SIDES, face) for face in self.faces]

    def describe(self, names: Names) -> str:
        means = [f"{self.talent.successes} for {self.talent.name}"] if self.talent else []
        means += [f"{self.bonus_successes} for a Queen's grace"] if self.bonus_successes else []
        roll = figures.roll_in_words(self.faces, self.modifiers) + (f", adding {listed(means)}" if means else "")
        return f"{names[self.character]} attempts “{self.intent}” and rolls {roll}."


class TaskResolved(PublicEvent, tag="task-resolved"):
    """A task is settled, and the round goes on. What its successes achieve is for the table to tell."""

    character: CharacterId
    successes: int
    """Its degrees of success. With none it has failed."""

    def apply(self, game: Game) -> Game:
        return replace(game, task=None)

    def describe(self, names: Names) -> str:
        outcome = f"does it, with {counted(self.successes, 'success', 'successes')}" if self.successes else "fails"
        return f"{names[self.character]} {outcome}."


def end_task(game: Game) -> Events:
    yield TaskResolved(game.the_task.character, game.the_task.successes)


class AttemptTask(Command, tag="attempt-task"):
    """Roll active dice for something that your character does outside a vignette. It takes no turn."""

    senders = PLAYERS_ONLY

    intent: Phrase
    """What the character is trying to do."""
    dice: Annotated[int, Meta(ge=1, le=MAX_DICE)] = 1
    """How many active dice to roll. Each that comes to 4 or more is a success."""
    talent: Name | None = None
    """One of its talents that suits the task: a success, or two if it was chosen twice."""
    bonus_successes: Annotated[int, Meta(ge=0, le=MAX_DICE)] = 0
    """How many of a Queen's own successes to spend on it."""

    def _talent(self, character: Character) -> Talent | None:
        if self.talent is None:
            return None
        talents = figures.talents_of(character.slip.sheet)
        for name, times in talents.items():
            if figures.folded(name) == figures.folded(self.talent):
                return Talent(name, times)
        raise NoSuchSuccess(f"{character.name} is gifted in {listed(talents)}, not in “{self.talent}”.")

    def check(self, at: Situation[Game]) -> None:
        guards.require_unended(at.game)
        character = guards.own_character(at)
        guards.require_no_vignette(at.game)
        if at.steps[0].name not in _BETWEEN_MOVES:
            raise CannotAct("A task is attempted between the moves of a round.")
        if character.is_out:
            raise CannotAct(f"{character.name} is Out.")
        require_active(at.game, character.id, self.dice)
        self._talent(character)
        if self.bonus_successes > character.bonus_successes:
            raise NoSuchSuccess(f"{character.name} has {character.bonus_successes} of a Queen's successes.")

    def decide(self, turn: Turn[Game]) -> Events:
        me = guards.own_character(turn)
        faces = tuple(turn.chance.roll(SIDES) for _ in range(self.dice))
        talent, bonus, penalty = self._talent(me), self.bonus_successes, figures.wound_penalty(me.wounds)
        successes = sum(succeeds(face, -me.wounds) for face in faces) + (talent.successes if talent else 0) + bonus
        yield TaskRolled(me.id, me.seat, self.intent, faces, penalty, talent, bonus, successes, faces.count(SIDES))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if (me := at.game.character_of(at.seat.id)) and me.dice.active and not at.game.scene:
            dice, is_last = IntegerInput("Dice to roll and exhaust", 1, me.dice.active), me.dice.active == 1
            inputs: dict[str, Input] = {
                "intent": phrase_input("What you try"),
                "dice": dice if is_last else deliberate(dice),
                "talent": choice("With", (None, *figures.talents_of(me.slip.sheet)), lambda name: name or "No talent"),
            }
            if me.bonus_successes:
                inputs["bonus_successes"] = IntegerInput("The Queen's own successes", 0, me.bonus_successes)
            action = cls(STAND_IN).offer("Attempt a task", None, **inputs)
            yield action.with_warning("This exhausts your last active die." if is_last else None)
