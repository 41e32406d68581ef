"""A vignette's dice: committing them, rolling them, the automatic successes, and the natural 6s."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from tablelog_domain.games.erzulie.data.catalog import BOONS, SOULS
from tablelog_domain.games.erzulie.model.state import Game, Modifier, Talent
from tablelog_domain.games.erzulie.model.terms import BOTH_SIDES, MAX_DICE, SIDES, Boon, Face, Holder, Side, other
from tablelog_domain.games.erzulie.rules import guards
from tablelog_domain.games.erzulie.rules.creation.characters import talents_of
from tablelog_domain.games.erzulie.rules.dice import (
    DiceRestored,
    DieGained,
    DieStolen,
    NoSuchDie,
    losable,
    some_dice,
    succeeds,
    who,
)
from tablelog_domain.kernel.commands import Actions, Answer
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import IntegerInput, choice
from tablelog_domain.kernel.odds import Sample, die_sample
from tablelog_domain.kernel.prose import Names, counted, listed, signed
from tablelog_domain.kernel.refusals import OutOfRange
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


def modifiers(game: Game, side: Side) -> tuple[Modifier, ...]:
    scene = game.the_scene
    character, mood, found = game.characters[scene.character], scene.effort(side).mood, []
    if mood == "joy" and not (side == "gravedigger" and character.rank == "kings-knight"):
        found.append(Modifier("joy", 1))
    if mood == "regret" and not (side == "player" and character.rank == "queens-rook"):
        found.append(Modifier("regret", -1))
    if side == "player" and character.wounds:
        found.append(Modifier("wounds", -character.wounds))
    if side == "player" and character.rank == ("queens-knight" if scene.initiator == "player" else "kings-rook"):
        found.append(Modifier("rank", 1))
    return tuple(found)


def total(found: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in found)


class PoolCommitted(SideEvent, tag="pool-committed"):
    """A side says how many of its active dice it will roll."""

    retractable = True
    bookkeeping = True

    dice: int
    """How many: 0 only if it has none."""

    def apply(self, game: Game) -> Game:
        return game.with_effort(self.side, dice=self.dice)

    def describe(self, names: Names) -> str:
        return f"{who(names, self.character)} " + (f"commits {some_dice(self.dice)}." if self.dice else "has no dice.")


class CommitDice(Answer, tag="commit-dice"):
    """Say how many active dice you roll: the player first, then the Gravedigger. Rolling exhausts them."""

    dice: Annotated[int, Meta(ge=1, le=MAX_DICE)] = 1
    """How many. A horse's die comes on top."""

    def check(self, at: Situation[Game]) -> None:
        guards.require_step(at, self.prompt, "committing")
        if self.dice > (active := at.game.pool(holder_of(at)).active):
            raise OutOfRange(f"You have {counted(active, 'active die', 'active dice')}.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield PoolCommitted(holder_of(turn), self.dice)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if prompt := guards.awaiting(at, "committing"):
            yield cls(prompt).offer("Commit dice", dice=IntegerInput("Dice", 1, at.game.pool(holder_of(at)).active))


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
        text = f"{who(names, self.character)} rolls {listed(map(str, self.faces))}"
        text += " with the horse's help" if len(self.faces) > self.exhausted else ""
        if self.modifiers:
            text += f" ({', '.join(f'{signed(each.amount)} for {each.cause}' for each in self.modifiers)})"
        return f"{text}: {counted(self.successes, 'success', 'successes') if self.successes else 'no success'}."


class TalentsReadied(SideEvent, tag="talents-readied"):
    """A side gets the successes that need no roll."""

    bookkeeping = True

    talents: tuple[Talent, ...]
    """Each counts only when it is named in a narration."""
    aid: int
    """The successes that a King gives another character, or a Bokor king another soul."""

    def apply(self, game: Game) -> Game:
        successes = game.the_scene.effort(self.side).successes + self.aid
        return game.with_effort(self.side, talents=self.talents, successes=successes).with_scene(rolled=True)

    def describe(self, names: Names) -> str:
        sources = [f"{talent.name} ({talent.successes})" for talent in self.talents]
        sources += [f"a king's aid ({self.aid})"] if self.aid else []
        return f"{who(names, self.character)} can call on {listed(sources)}."


def _roll(turn: Turn[Game], side: Side) -> Events:
    game, scene = turn.game, turn.game.the_scene
    character, holder = game.characters[scene.character], scene.holder(side)
    # A correction may have shrunk the pool since the dice were committed.
    dice = min(scene.effort(side).dice or 0, game.pool(holder).active)
    if faces := tuple(turn.chance.roll(SIDES) for _ in range(dice + (side == "player" and character.riding))):
        found = modifiers(game, side)
        successes = sum(succeeds(face, total(found)) for face in faces)
        yield PoolRolled(holder, character.seat if holder else None, faces, dice, found, successes, faces.count(SIDES))


def _ready_talents(game: Game, side: Side) -> Events:
    scene = game.the_scene
    if side == "player":
        sheet, worth = game.characters[scene.character].slip.sheet, 1
        aid = sum(c.rank == "king" and not c.is_out for c in game.characters.values() if c.id != scene.character)
    else:
        sheet, worth = scene.the_figure.sheet, SOULS[game.souls[scene.soul].kind].talent_worth
        aid = sum(SOULS[soul.kind].aid for soul in game.souls.values() if soul.id != scene.soul)
    talents = tuple(Talent(talent, times * worth) for talent, times in talents_of(sheet).items())
    yield TalentsReadied(scene.holder(side), talents, aid)


def commit_nothing_or_roll(turn: Turn[Game]) -> Events:
    if empty_handed := guards.uncommitted(turn.game):
        yield PoolCommitted(turn.game.the_scene.holder(empty_handed), 0)
        return
    for side in BOTH_SIDES:
        yield from _roll(turn, side)
        yield from _ready_talents(turn.game, side)


class SixUsed(SideEvent, tag="six-used"):
    """A natural 6 buys a boon. If that is a die, the next event moves it."""

    retractable = True

    boon: Boon

    def apply(self, game: Game) -> Game:
        effort = game.the_scene.effort(self.side)
        successes = effort.successes + (self.boon == "extra-success")
        return game.with_effort(self.side, sixes=effort.sixes - 1, successes=successes)

    def describe(self, names: Names) -> str:
        if self.boon == "extra-success":
            return f"{who(names, self.character)} turns a natural 6 into another success."
        return "A natural 6 shifts the balance of power."


class UseSix(Answer, tag="use-six"):
    """Choose what one natural 6 buys. The side that started the vignette chooses first."""

    boon: Boon = "extra-success"

    def check(self, at: Situation[Game]) -> None:
        guards.require_step(at, self.prompt, "using-sixes")
        if self.boon == "restore-die" and not at.game.pool(holder_of(at)).exhausted:
            raise NoSuchDie("You have no exhausted die to restore.")
        if self.boon == "draw-die" and not at.game.communal:
            raise NoSuchDie("The communal pool is empty.")
        if self.boon == "strip-die" and not losable(at.game, opponent_of(at)):
            raise NoSuchDie("Your opponent has no exhausted die that can be taken.")

    def decide(self, turn: Turn[Game]) -> Events:
        holder = holder_of(turn)
        yield SixUsed(holder, self.boon)
        if self.boon == "restore-die":
            yield DiceRestored(holder, 1, "six")
        elif self.boon == "draw-die":
            yield DieGained(holder, False, "six")
        elif self.boon == "strip-die":
            yield DieStolen(holder, opponent_of(turn), False, "six")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if prompt := guards.awaiting(at, "using-sixes"):
            boons = [boon for boon in BOONS if at.allows(cls(prompt, boon))]
            yield cls(prompt).offer("Use a natural 6", boon=choice("To", boons, lambda boon: BOONS[boon].name))


def opponent_of(at: Situation[Game]) -> Holder:
    return at.game.the_scene.holder(other(guards.side_of(at)))
