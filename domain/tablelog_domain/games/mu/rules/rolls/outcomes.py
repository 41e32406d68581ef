"""Settling a roll once every side has accepted its total."""

from typing import Literal

from msgspec.structs import replace

from tablelog_domain.games.mu import legacy
from tablelog_domain.games.mu.model import purposes
from tablelog_domain.games.mu.model.bookkeeping import after_action
from tablelog_domain.games.mu.model.state import Contest, Game
from tablelog_domain.games.mu.rules.conflict import maneuvers, stress, zones
from tablelog_domain.games.mu.rules.fate_points import points
from tablelog_domain.games.mu.rules.sorcery import rites
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.turn import Turn
from tablelog_domain.kernel.values import CharacterId

SPIN_MARGIN = 3
Outcome = Literal["success", "tie", "failure"]


class ContestSettled(PublicEvent, tag="contest-settled"):
    """Every side has accepted its total, and the roll is final."""

    character: CharacterId
    target: CharacterId | None
    """Who resisted, if anyone."""
    outcome: Outcome
    """Equalling the opposition succeeds, but a plain roll against someone is then a tie. A sprint must gain a zone."""
    shifts: int
    """The actor's total less the opposition."""
    ends_block: bool | None = None
    """Whether any block that the character held ends. Null in entries written before this was recorded."""
    ends_spin: bool | None = None
    """Whether any spin that was held is gone. Null in entries written before this was recorded."""
    ends_turn: bool = True
    """Whether it was the character's action. A roll that is called out of turn is not."""

    def apply(self, game: Game) -> Game:
        game = replace(game, contest=None)
        if self.ends_turn:
            game = after_action(game, self.character, legacy.always(self.ends_block))
        return game.with_conflict(spin=None) if game.conflict and legacy.always(self.ends_spin) else game

    def describe(self, names: Names) -> str:
        if self.outcome == "tie":
            return f"{names[self.character]} and {names[self.target or '']} are evenly matched."
        if self.outcome == "success":
            told = f"succeeds, with {counted(self.shifts, 'shift') if self.shifts > 0 else 'nothing to spare'}."
        else:
            told = f"fails by {-self.shifts}." if self.shifts < 0 else "falls short."
        return told_of(names, self.character, told)


class SpinGained(PublicEvent, tag="spin-gained"):
    """A defence that wins by three or more gives spin, for the next roll in the conflict."""

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_conflict(spin=self.character)

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, "defends so well as to gain spin.")


def outcome_of(game: Game, contest: Contest) -> Outcome:
    if isinstance(contest.purpose, purposes.Blocking):
        return "success"
    if isinstance(contest.purpose, purposes.Sprinting):
        zone = zones.reached(game, contest.actor, contest.purpose.path, contest.shifts)
        return "success" if zone else "failure"
    if contest.shifts == 0 and isinstance(contest.purpose, purposes.Feat) and contest.target:
        return "tie"
    if contest.shifts == 0 and isinstance(contest.purpose, purposes.Strike) and game.options.tied_attack_misses:
        return "failure"
    return "success" if contest.shifts >= 0 else "failure"


def _take_effect(turn: Turn[Game], contest: Contest, won: bool) -> Events:
    match contest.purpose:
        case purposes.Sorcery() as rite:
            yield from rites.resolve(turn, contest.actor, rite, contest.shifts)
        case purposes.Strike() as strike:
            yield from stress.strike(turn, contest, strike, won)
        case purposes.Blocking() as block:
            yield maneuvers.block_raised(contest, block)
        case purposes.Sprinting(path) if zone := zones.reached(turn.game, contest.actor, path, contest.shifts):
            yield zones.moved(turn.game, contest.actor, zone)
        case purposes.Placing() | purposes.Clearing() | purposes.Disarming() as maneuver if won:
            yield from maneuvers.succeed(turn, contest, maneuver)


def settle(turn: Turn[Game]) -> Events:
    contest = turn.game.the_contest
    outcome = outcome_of(turn.game, contest)
    shifts = max(0, contest.shifts) if isinstance(contest.purpose, purposes.Blocking) else contest.shifts
    acted = not contest.out_of_turn
    yield ContestSettled(contest.actor, contest.target, outcome, shifts, acted, acted, acted)
    for victim in contest.tagged:
        yield from points.award(turn, victim, cause="tag")
    defended = turn.game.conflict and not isinstance(contest.purpose, purposes.Feat)
    if defended and contest.target and contest.totals[contest.target] - contest.totals[contest.actor] >= SPIN_MARGIN:
        yield SpinGained(contest.target)
    yield from _take_effect(turn, contest, outcome == "success")
