"""A vignette's dice: committing them, rolling them, and the automatic successes."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.erzulie.data.soul_kinds import SOULS
from tablelog_domain.games.erzulie.model.state import Game, Modifier, Talent
from tablelog_domain.games.erzulie.model.terms import BOTH_SIDES, MAX_DICE, SIDES, Face, Holder, Side, other
from tablelog_domain.games.erzulie.rules import figures, guards
from tablelog_domain.games.erzulie.rules.dice import (
    require_active,
    some_dice,
    succeeds,
    who,
)
from tablelog_domain.games.erzulie.rules.figures import talents_of
from tablelog_domain.games.erzulie.rules.passing import Step
from tablelog_domain.kernel.commands import Actions, Answer, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import IntegerInput, deliberate
from tablelog_domain.kernel.odds import Sample, die_sample
from tablelog_domain.kernel.prose import Names, counted, listed, sentence
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import SeatId


class SideEvent(PublicEvent):
    character: Holder
    """The player's character, or null for the Gravedigger's side."""

    @property
    def side(self) -> Side:
        return "gravedigger" if self.character is None else "player"


def holder_of(at: Situation[Game]) -> Holder:
    return at.game.the_scene.holder(guards.side_of(at))


def opponent_of(at: Situation[Game]) -> Holder:
    return at.game.the_scene.holder(other(guards.side_of(at)))


class PoolCommitted(SideEvent, tag="pool-committed"):
    """A side says how many of its active dice it will roll."""

    retractable = True
    bookkeeping = True

    dice: int
    """How many: 0 only if it has none."""

    def apply(self, game: Game) -> Game:
        committed = game.with_effort(self.side, dice=self.dice)
        # The other side may be answering the same prompt.
        return replace(committed, asked=game.asked) if game.the_scene.together else committed

    def describe(self, names: Names) -> str:
        return f"{who(names, self.character)} " + (f"commits {some_dice(self.dice)}." if self.dice else "has no dice.")


def _uncommitted(game: Game) -> list[Side]:
    return [side for side in BOTH_SIDES if game.the_scene.effort(side).dice is None]


class Committing(Step):
    """Each side says how many dice it rolls, and then both roll. A side with no active die is not asked."""

    name, label = "committing", "Commit dice"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if (scene := game.scene) and not scene.rolled:
            sides = _uncommitted(game)[: None if scene.together else 1]
            holders = [scene.holder(side) for side in sides if game.pool(scene.holder(side)).active]
            yield cls(game.prompt, tuple([holder and game.characters[holder].seat for holder in holders]))

    def only_answer(self, at: Situation[Game]) -> Command | None:
        return CommitDice(self.prompt) if at.game.pool(holder_of(at)).active == 1 else None

    def default(self, at: Situation[Game]) -> Command:
        return CommitDice(self.prompt)

    def follow(self, turn: Turn[Game]) -> Events:
        if empty_handed := _uncommitted(turn.game):
            yield PoolCommitted(turn.game.the_scene.holder(empty_handed[0]), 0)
            return
        for side in BOTH_SIDES:
            yield from _roll(turn, side)
            yield from _ready_talents(turn.game, side)


class CommitDice(Answer, tag="commit-dice"):
    """Say how many active dice you roll, which exhausts them. At a careful table the player says first."""

    answers = ("committing",)

    dice: Annotated[int, Meta(ge=1, le=MAX_DICE)] = 1
    """How many. A horse's die comes on top."""

    def check(self, at: Situation[Game]) -> None:
        require_active(at.game, holder_of(at), self.dice)

    def decide(self, turn: Turn[Game]) -> Events:
        yield PoolCommitted(holder_of(turn), self.dice)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Committing.answerable(at):
            dice = IntegerInput("Dice to roll and exhaust", 1, at.game.pool(holder_of(at)).active)
            yield cls(step.prompt).offer("Commit dice", dice=deliberate(dice))


class PoolRolled(SideEvent, tag="pool-rolled"):
    """A side rolls. Each die that comes to 4 or more is a success, and each natural 6 also buys a boon."""

    seat: SeatId | None
    """The player who rolls, or null for the Gravedigger."""
    faces: tuple[Face, ...]
    """The natural faces. A horse's die is the last."""
    exhausted: int
    """How many of them came from the pool, and are now exhausted. The horse's die belongs to no pool."""
    modifiers: tuple[Modifier, ...]
    successes: int
    """How many dice succeeded."""
    sixes: int
    """How many boons are owed."""

    def apply(self, game: Game) -> Game:
        game = game.with_more_dice(self.character, active=-self.exhausted, exhausted=self.exhausted)
        return game.with_effort(
            self.side, faces=self.faces, modifiers=self.modifiers, successes=self.successes, sixes=self.sixes
        )

    def samples(self) -> Iterable[Sample]:
        return [die_sample(self.seat, SIDES, face) for face in self.faces]

    def describe(self, names: Names) -> str:
        text = f"{who(names, self.character)} rolls {figures.roll_in_words(self.faces, self.modifiers)}"
        text += " with the horse's help" if len(self.faces) > self.exhausted else ""
        return f"{text}: {counted(self.successes, 'success', 'successes') if self.successes else 'no success'}."


class TalentsReadied(SideEvent, tag="talents-readied"):
    """A side gets the successes that need no roll."""

    talents: tuple[Talent, ...]
    """Each counts only when it is named in a narration."""
    aid: int
    """The successes that a King gives another character, or a Bokor king a dark or a vengeful soul."""

    def apply(self, game: Game) -> Game:
        successes = game.the_scene.effort(self.side).successes + self.aid
        return game.with_effort(self.side, talents=self.talents, successes=successes).with_scene(rolled=True)

    def describe(self, names: Names) -> str:
        talents = listed(each.name + f" ({each.successes} times)" * (each.successes > 1) for each in self.talents)
        king = "King" if self.character else "Bokor king"
        aid = f"has {counted(self.aid, 'success', 'successes')} from the {king}'s aid, and " if self.aid else ""
        return sentence(f"{who(names, self.character)} {aid}can call on {talents}")


def _roll(turn: Turn[Game], side: Side) -> Events:
    game, scene = turn.game, turn.game.the_scene
    character, holder = game.characters[scene.character], scene.holder(side)
    # A correction may have shrunk the pool since the dice were committed.
    dice = min(scene.effort(side).dice or 0, game.pool(holder).active)
    if faces := tuple(turn.chance.roll(SIDES) for _ in range(dice + (side == "player" and character.riding))):
        found = figures.modifiers(game, side)
        successes = sum(succeeds(face, figures.total(found)) for face in faces)
        yield PoolRolled(holder, character.seat if holder else None, faces, dice, found, successes, faces.count(SIDES))


def _ready_talents(game: Game, side: Side) -> Events:
    scene = game.the_scene
    if side == "player":
        sheet, worth = game.characters[scene.character].slip.sheet, 1
        aid = sum(c.rank == "king" and not c.is_out for c in game.characters.values() if c.id != scene.character)
    else:
        kind = SOULS[game.souls[scene.soul].kind]
        sheet, worth = scene.the_figure.sheet, kind.talent_worth
        aid = sum(SOULS[soul.kind].aid for soul in game.souls.values()) if kind.aided else 0
    talents = tuple(Talent(talent, times * worth) for talent, times in talents_of(sheet).items())
    yield TalentsReadied(scene.holder(side), talents, aid)
