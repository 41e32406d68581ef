"""Hope, Despair, the GM's characters' fate points, and the Doom that Despair turns into."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu.model.bookkeeping import points_held, with_points
from tablelog_domain.games.mu.model.characters import Sorcerer
from tablelog_domain.games.mu.model.state import Dice, Game
from tablelog_domain.games.mu.model.terms import MAX_POINTS, AspectType, Point
from tablelog_domain.games.mu.rules import guards
from tablelog_domain.games.mu.rules.figures import fate_cap
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice
from tablelog_domain.kernel.odds import FATE_FACES, Sample, fate_sample
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.refusals import CannotAfford, NothingChanges
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, SeatId

Amount = Annotated[int, Meta(description="How many points.")]
AwardCause = Literal["scene", "tag"]
Roller = Annotated[SeatId, Meta(description="The player who runs the character, or null if the GM does.")]


def faces(dice: Iterable[int]) -> str:
    return f"[{' '.join(FATE_FACES[die] for die in dice)}]"


def in_words(point: Point, amount: int) -> str:
    return counted(amount, "fate point") if point == "fate" else f"{amount} {point.capitalize()}"


def spendable(game: Game, character: str, point: Point) -> int:
    """What is held, less what is reserved to buy off a compel."""
    compel = game.compels.get(character)
    staked = {"hope": compel.hope, "despair": compel.despair, "fate": 0}[point] if compel else 0
    return max(0, points_held(game, character, point) - staked)


class PointsGained(PublicEvent, tag="points-gained"):
    """A character gains fate points."""

    character: CharacterId
    point: Point
    amount: Amount
    cause: AwardCause | None = None
    """Why, unless the events just before it say so."""

    def is_bookkeeping(self) -> bool:
        return self.cause == "scene"

    def apply(self, game: Game) -> Game:
        return with_points(game, self.character, self.point, self.amount)

    def describe(self, names: Names) -> str:
        why = {"scene": " for the scene", "tag": " for being tagged", None: ""}[self.cause]
        return told_of(names, self.character, f"gains {in_words(self.point, self.amount)}{why}.")


class PointsSpent(PublicEvent, tag="points-spent"):
    """A character spends fate points."""

    character: CharacterId
    point: Point
    amount: Amount

    def apply(self, game: Game) -> Game:
        game = with_points(game, self.character, self.point, -self.amount)
        return replace(game, despair_spent=game.despair_spent + self.amount) if self.point == "despair" else game

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, f"spends {in_words(self.point, self.amount)}.")


class DoomGained(PublicEvent, tag="doom-gained"):
    """Spent Despair becomes the GM's Doom."""

    amount: Amount

    def apply(self, game: Game) -> Game:
        return replace(game, doom=game.doom + self.amount, doom_gained=game.doom_gained + self.amount)

    def describe(self, names: Names) -> str:
        return f"Doom grows by {self.amount}."


class DoomSpent(PublicEvent, tag="doom-spent"):
    """The GM spends Doom."""

    amount: Amount
    on: Literal["adversity", "fiat", "truth", "veil"]
    """A foe's invoke or tag, a sweeping declaration, an edit of the truth, or veiling a demon."""

    def apply(self, game: Game) -> Game:
        return replace(game, doom=game.doom - self.amount)

    def describe(self, names: Names) -> str:
        why = {"adversity": "on a foe's behalf", "fiat": "to force events", "truth": "to edit the truth"}
        return f"The GM spends {self.amount} Doom {why.get(self.on, 'to draw a veil')}."


class BalanceTipped(PublicEvent, tag="balance-tipped"):
    """Hope and Despair are full and equal, so a die picks the point: +1 is Hope, -1 Despair, and 0 is rerolled."""

    character: CharacterId
    seat: Roller | None
    dice: Dice

    def samples(self) -> Iterable[Sample]:
        return [fate_sample(self.seat, die) for die in self.dice]

    def describe(self, names: Names) -> str:
        return f"Hope and Despair hang level in {names[self.character]}, and the die falls {faces(self.dice)}."


class PointsRefreshed(PublicEvent, tag="points-refreshed"):
    """A sorcerer's points fill up: Despair to its level first, then Hope to the refresh. None is lost."""

    character: CharacterId
    hope: int
    """The Hope now held."""
    despair: int
    """The Despair now held."""

    def apply(self, game: Game) -> Game:
        return game.with_sorcerer(self.character, hope=self.hope, despair=self.despair)

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, f"refreshes to {self.hope} Hope and {self.despair} Despair.")


def require_doom(game: Game, amount: int) -> None:
    if amount > game.doom:
        raise CannotAfford(f"That takes {amount} Doom, and there is {game.doom}.")


def spend(character: str, point: Point, amount: int = 1) -> Events:
    if amount:
        yield PointsSpent(character, point, amount)
        if point == "despair":
            yield DoomGained(amount)


def point_due(sorcerer: Sorcerer) -> Point | None:
    """Which kind a sorcerer gains next, or None if a die must say."""
    if sorcerer.despair < sorcerer.despair_level:
        return "despair"
    if sorcerer.hope < sorcerer.humanity or sorcerer.hope < sorcerer.despair:
        return "hope"
    return "despair" if sorcerer.despair < sorcerer.hope else None


def award(
    turn: Turn[Game], character: str, compelled: AspectType | None = None, cause: AwardCause | None = None
) -> Events:
    """One point, as for a compel on an aspect of that type."""
    found = turn.game.characters[character]
    if found.sorcerer is None:
        if found.fate_points < fate_cap(found):
            yield PointsGained(character, "fate", 1, cause)
        return
    point = compelled if compelled == "hope" or compelled == "despair" else point_due(found.sorcerer)
    if point is None:
        dice = [turn.chance.fate()]
        while dice[-1] == 0:
            dice.append(turn.chance.fate())
        yield BalanceTipped(character, found.seat, tuple(dice))
        point = "hope" if dice[-1] > 0 else "despair"
    if points_held(turn.game, character, point) < MAX_POINTS:
        yield PointsGained(character, point, 1, cause)


def refreshes(game: Game, characters: Iterable[str]) -> list[PointsRefreshed]:
    due = []
    for character in characters:
        sorcerer = game.sorcerer(character)
        despair = max(sorcerer.despair, sorcerer.despair_level)
        hope = max(sorcerer.hope, sorcerer.refresh - despair)
        if (hope, despair) != (sorcerer.hope, sorcerer.despair):
            due.append(PointsRefreshed(character, hope, despair))
    return due


class Refresh(Command, tag="refresh"):
    """Fill up Hope and Despair, as the start of a session does."""

    senders = GM_ONLY

    character: CharacterId | None = None
    """Whose. Left out, every sorcerer's."""

    def _due(self, game: Game) -> list[PointsRefreshed]:
        return refreshes(game, [self.character] if self.character else guards.sorcerers(game))

    def check(self, at: Situation[Game]) -> None:
        if self.character:
            guards.require_sorcerer(known(at, self.character))
        if not self._due(at.game):
            raise NothingChanges("There are no points to fill up.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield from self._due(turn.game)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        short = [refresh.character for refresh in cls()._due(at.game)]
        who = choice("Who", (None, *short), lambda character: at.name(character) if character else "Everyone")
        yield cls().offer("Call a refresh", character=who)
