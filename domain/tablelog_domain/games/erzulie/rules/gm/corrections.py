"""The GM's corrections to numbers, ranks, vignettes and house rules. None changes the total number of dice."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.erzulie.data.ranks import RANKS
from tablelog_domain.games.erzulie.model.options import Options
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import BLOODIED, MAX_GAMBIT, OUT, PLAYERS, Condition, Holder, Rank
from tablelog_domain.games.erzulie.rules import guards, tasks
from tablelog_domain.games.erzulie.rules.dice import whom
from tablelog_domain.games.erzulie.rules.vignettes import damage
from tablelog_domain.games.erzulie.rules.vignettes.scenes import end_scene
from tablelog_domain.kernel import common
from tablelog_domain.kernel.commands import STAND_IN, Actions, Correction
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import IntegerInput, choice
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import BadTarget, CannotAct, NoContest, NothingChanges
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId

Track = Annotated[
    Literal["active-dice", "exhausted-dice", "wounds", "favour", "bonus-successes", "gambit"],
    Meta(description="The Gravedigger has dice and the `gambit`. A character has all but the `gambit`."),
]
Level = Annotated[int, Meta(ge=0, le=MAX_GAMBIT, description="The new value.")]
Owner = Annotated[CharacterId | None, Meta(description="Whose track: a character's id, or null for the Gravedigger.")]
_TRACKS: dict[Track, str] = {
    "active-dice": "active dice",
    "exhausted-dice": "exhausted dice",
    "wounds": "wounds",
    "favour": "favour",
    "bonus-successes": "bonus successes",
    "gambit": "Gambit",
}
MAX_FAVOUR = PLAYERS[-1]


class TrackSet(PublicEvent, tag="track-set"):
    """The GM sets a number. Dice come from the communal pool, or go to it."""

    retractable = True

    character: Owner
    track: Track
    value: Level

    def apply(self, game: Game) -> Game:
        pool = game.pool(self.character)
        if self.track == "active-dice":
            return game.with_more_dice(self.character, self.value - pool.active, 0, pool.active - self.value)
        if self.track == "exhausted-dice":
            return game.with_more_dice(self.character, 0, self.value - pool.exhausted, pool.exhausted - self.value)
        if self.character is None:
            return replace(game, gambit=self.value)
        return game.with_character(self.character, **{self.track.replace("-", "_"): self.value})

    def describe(self, names: Names) -> str:
        if self.track == "gambit":
            return f"The Gambit is now {self.value}."
        return f"The count of {_TRACKS[self.track]} is now {self.value} for {whom(names, self.character)}."


def _bounds(game: Game, holder: Holder, track: Track) -> tuple[int, int] | None:
    """None where the holder has no such track."""
    pool = game.pool(holder)
    if track in ("active-dice", "exhausted-dice"):
        now = pool.active if track == "active-dice" else pool.exhausted
        keeps_the_protected_die = holder is not None and now == pool.size
        return int(keeps_the_protected_die), now + game.communal
    if holder is None:
        return (0, MAX_GAMBIT) if track == "gambit" else None
    if track == "wounds":
        return None if game.characters[holder].is_out else (0, BLOODIED)
    if track == "bonus-successes":
        return (0, MAX_FAVOUR) if game.characters[holder].rank == "queen" else None
    return (0, MAX_FAVOUR) if track == "favour" else None


def _current(game: Game, holder: Holder, track: Track) -> int:
    if track in ("active-dice", "exhausted-dice"):
        return game.pool(holder).active if track == "active-dice" else game.pool(holder).exhausted
    return int(getattr(game.characters[holder], track.replace("-", "_"))) if holder else game.gambit


class SetTrack(Correction, tag="set-track"):
    """Set a number. Dice come from the communal pool or go to it, and a character keeps at least one."""

    track: Track
    value: Level
    character: Owner = None

    def check(self, at: Situation[Game]) -> None:
        guards.require_after_midnight(at.game)
        if self.character:
            guards.known(at, self.character)
        owner, bounds = whom(at.names, self.character), _bounds(at.game, self.character, self.track)
        if bounds is None:
            raise BadTarget(f"The {_TRACKS[self.track]} cannot be set for {owner} now.")
        common.require_in_bounds(owner, self.track, self.value, bounds)

    def decide(self, turn: Turn[Game]) -> Events:
        yield TrackSet(self.character, self.track, self.value)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for holder in (None, *at.game.characters) if at.game.hour else ():
            for track, name in _TRACKS.items():
                if bounds := _bounds(at.game, holder, track):
                    value = IntegerInput(f"New value (now {_current(at.game, holder, track)})", *bounds)
                    action = cls(STAND_IN, track, bounds[0], holder).offer(f"set {name}", value=value)
                    yield action.under(at.name(holder) if holder else "The Gravedigger")


class SetCondition(common.SetCondition, tag="set-condition"):
    """During a round, put a character Out, or bring it back to its grave. It moves again from the next round."""

    condition: Condition

    def check(self, at: Situation[Game]) -> None:
        character = guards.known(at, self.character)
        guards.require_no_vignette(at.game)
        if at.game.round is None:
            raise CannotAct("A character can be Out only while a round is under way.")
        if character.is_out == self.value:
            raise NothingChanges(f"{character.name} is {'already' if self.value else 'not'} Out.")

    def decide(self, turn: Turn[Game]) -> Events:
        character = turn.game.characters[self.character]
        if self.value:
            yield damage.ConditionGained(character.id, self.condition, OUT, horse_left=character.riding)
        else:
            yield from damage.rise_again(turn.game, character)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for value, label in ((True, "Put a character Out"), (False, "Bring a character back from Out")):
            if cast := [character.id for character in at.game.characters.values() if character.is_out != value]:
                yield cls(STAND_IN, cast[0], "out", value).offer(label, character=choice("Who", cast, at.name))


class RankSet(PublicEvent, tag="rank-set"):
    """The GM gives a character another rank, until the next vote."""

    retractable = True

    character: CharacterId
    rank: Rank
    bonus_successes: int
    """What it now has of a Queen's own successes."""

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, rank=self.rank, bonus_successes=self.bonus_successes)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} now walks as {'a' if self.rank == 'pawn' else 'the'} {RANKS[self.rank].name}."


class SetRank(Correction, tag="set-rank"):
    """Give a character any rank, until the next vote. Nobody else's changes. A Queen gets a success for each token."""

    character: CharacterId
    rank: Rank

    def check(self, at: Situation[Game]) -> None:
        guards.require_after_midnight(at.game)
        character = guards.known(at, self.character)
        guards.require_no_vignette(at.game)
        if character.rank == self.rank:
            raise NothingChanges(f"{character.name} has that rank already.")

    def decide(self, turn: Turn[Game]) -> Events:
        bonus = turn.game.characters[self.character].favour if self.rank == "queen" else 0
        yield RankSet(self.character, self.rank, bonus)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for character in at.game.characters.values() if at.game.hour and not at.game.scene else ():
            ranks = [entry.id for entry in RANKS.values() if entry.id != character.rank]
            rank = choice("Rank", ranks, lambda rank: RANKS[rank].name)
            yield cls(STAND_IN, character.id, ranks[0]).offer("set rank", rank=rank).under(character.name)


class ContestCancelled(PublicEvent, tag="contest-cancelled"):
    """The vignette is called off. What it has cost so far stays spent, and so does the move that started it."""

    def describe(self, names: Names) -> str:
        return "The vignette is called off."


class CancelContest(common.CancelContest[Game], tag="cancel-contest"):
    """Call off the open vignette, or end a task without its unused natural 6s."""

    def check(self, at: Situation[Game]) -> None:
        if not (at.game.scene or at.game.task):
            raise NoContest("No vignette is under way.")

    def decide(self, turn: Turn[Game]) -> Events:
        if turn.game.task:
            yield from tasks.end_task(turn.game)
        else:
            yield ContestCancelled()
            yield from end_scene(turn, "cancelled")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls(STAND_IN).offer("End the task" if at.game.task else "Cancel the vignette")


class OptionsSet(common.OptionsSet[Game], tag="options-set"):
    options: Options


class SetOptions(common.SetOptions[Game], tag="set-options"):
    options: Options

    def check(self, at: Situation[Game]) -> None:
        guards.require_unended(at.game)
        super().check(at)

    def decide(self, turn: Turn[Game]) -> Events:
        yield OptionsSet(self.options)
