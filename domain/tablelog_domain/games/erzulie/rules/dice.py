"""The pools, and the ways that dice pass between them. Dice are never made."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import SUCCESS, Holder
from tablelog_domain.kernel.events import PublicEvent
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.refusals import OutOfRange, Refusal


class NoSuchDie(Refusal):
    """The pool has no die that could be used for that."""


class NoSuchSuccess(Refusal):
    """This side has no success left of that kind."""


def require_active(game: Game, holder: Holder, dice: int) -> None:
    if dice > (active := game.pool(holder).active):
        raise OutOfRange(f"You have {counted(active, 'active die', 'active dice')}.")


def succeeds(face: int, modifier: int) -> bool:
    return face + modifier >= SUCCESS


def losable(game: Game, holder: Holder) -> int:
    """The exhausted dice that can be destroyed or stolen. A player's protected die is the first to be exhausted."""
    return max(0, game.pool(holder).exhausted - (holder is not None))


def who(names: Names, holder: Holder) -> str:
    return "The Gravedigger" if holder is None else names[holder]


def whom(names: Names, holder: Holder) -> str:
    return "the Gravedigger" if holder is None else names[holder]


def some_dice(count: int) -> str:
    return "a die" if count == 1 else counted(count, "die", "dice")


class DieExhausted(PublicEvent, tag="die-exhausted"):
    """An active die becomes exhausted, without being rolled."""

    character: Holder
    cause: Literal["attack", "prevention"]
    """An attack on dice that was not blocked, or the price of preventing harm."""

    def apply(self, game: Game) -> Game:
        return game.with_more_dice(self.character, active=-1, exhausted=1)

    def describe(self, names: Names) -> str:
        if self.cause == "attack":
            return f"The blow drains {whom(names, self.character)}: a die is exhausted."
        return f"The effort exhausts one of {whom(names, self.character)}'s dice."


class DieDestroyed(PublicEvent, tag="die-destroyed"):
    """An exhausted die goes back to the communal pool."""

    character: Holder
    cause: Literal["attack", "prevention"]
    """An attack on dice that was not blocked, or the price of preventing harm."""

    def apply(self, game: Game) -> Game:
        return game.with_more_dice(self.character, exhausted=-1, communal=1)

    def describe(self, names: Names) -> str:
        if self.cause == "attack":
            return f"The blow tears an exhausted die from {whom(names, self.character)}."
        return f"The effort costs {whom(names, self.character)} an exhausted die."


class DiceRestored(PublicEvent, tag="dice-restored"):
    """Exhausted dice become active."""

    retractable = True

    character: Holder
    count: Annotated[int, Meta(ge=0, le=100)]
    """How many."""
    cause: Literal["six", "burning", "bishop", "hour"]
    """A natural 6, a burning, a King's Bishop, or the turn of the hour."""

    def apply(self, game: Game) -> Game:
        return game.with_more_dice(self.character, active=self.count, exhausted=-self.count)

    def describe(self, names: Names) -> str:
        how = {
            "six": " with a natural 6",
            "burning": " from the flames",
            "bishop": ", in the care of the King's Bishop",
            "hour": " for the new hour",
        }[self.cause]
        return f"{who(names, self.character)} recovers {some_dice(self.count)}{how}."


class DieGained(PublicEvent, tag="die-gained"):
    """A die is taken from the communal pool."""

    retractable = True

    character: Holder
    active: bool
    """Whether it arrives active, not exhausted."""
    cause: Literal["six", "kill", "round"]
    """A natural 6, the reward for destroying a soul, or the Gravedigger's die of each round."""

    def apply(self, game: Game) -> Game:
        return game.with_more_dice(self.character, int(self.active), int(not self.active), communal=-1)

    def describe(self, names: Names) -> str:
        deed = {
            "six": "uses a natural 6 to draw an exhausted die",
            "kill": "is rewarded with a die",
            "round": "claims a die",
        }[self.cause]
        return f"{who(names, self.character)} {deed} from the communal pool."


class DieStolen(PublicEvent, tag="die-stolen"):
    """A die passes from one pool to another, and stays as it was: active or exhausted."""

    retractable = True

    character: Holder
    """Who takes it: a character's id, or null for the Gravedigger."""
    target: Holder
    """Who loses it: a character's id, or null for the Gravedigger."""
    active: bool
    """Whether the die is active."""
    cause: Literal["six", "bishop"]
    """A natural 6, or a Queen's Bishop."""

    def apply(self, game: Game) -> Game:
        active, exhausted = int(self.active), int(not self.active)
        return game.with_more_dice(self.target, -active, -exhausted).with_more_dice(self.character, active, exhausted)

    def describe(self, names: Names) -> str:
        deed = ", the Queen's Bishop, steals" if self.cause == "bishop" else " uses a natural 6 to steal"
        die = f"an {'active' if self.active else 'exhausted'} die"
        return f"{who(names, self.character)}{deed} {die} from {whom(names, self.target)}."


class DieRemoved(PublicEvent, tag="die-removed"):
    """A natural 6 takes a communal die out of the game for good."""

    retractable = True

    character: Holder
    """Who rolled the 6."""

    def apply(self, game: Game) -> Game:
        return replace(game, communal=game.communal - 1, removed_dice=game.removed_dice + 1)

    def describe(self, names: Names) -> str:
        return f"{who(names, self.character)} uses a natural 6 to remove a communal die from the game."
