from collections.abc import Sequence
from typing import Any

from tablelog_domain.games.erzulie import RULESET
from tablelog_domain.games.erzulie.model.options import Options
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.rules.endings import AbandonGame
from tablelog_domain.games.erzulie.rules.gm.corrections import (
    CancelContest,
    SetCondition,
    SetOptions,
    SetRank,
    SetTrack,
)
from tablelog_domain.games.erzulie.rules.gm.pieces import PlacePiece, SetHorse, SetSoulKind, SetVeve
from tablelog_domain.games.erzulie.rules.hours import AnswerCall, CallHour
from tablelog_domain.games.erzulie.rules.leaving import HandOver, LeaveGame, RetireCharacter
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.sixes import UseSix
from tablelog_domain.games.erzulie.rules.souls import DriveOffHorse, MoveSoul
from tablelog_domain.games.erzulie.rules.tasks import AttemptTask
from tablelog_domain.games.erzulie.rules.traversing.movement import Burn, Ride
from tablelog_domain.games.erzulie.rules.vignettes.rolls import CommitDice
from tablelog_domain.games.erzulie.rules.vignettes.scenes import Engage
from tablelog_domain.games.erzulie.view import view
from tablelog_domain.kernel.commands import Correction
from tablelog_domain.kernel.seats import OWNER
from tablelog_domain.kernel.table.seating import AddSeat
from tablelog_domain.simulation.bots import new_table
from tablelog_domain.simulation.memory import MemoryCampaign
from tablelog_domain.testing import Profile

WHY = "For the test"


class Script:
    """A table at the first move of the night, which is steered by corrections and otherwise plays as offered."""

    def __init__(self, seed: str, players: int = 2, **options: Any) -> None:
        self.table = new_table(RULESET, players, seed, Options(**options))
        self.keeper, self.ada, self.bram, *_ = self.table.state.table.seats
        self.until("moving")

    @property
    def game(self) -> Any:
        return self.table.state.branch.game

    @property
    def hers(self) -> Any:
        return self.game.character_of(self.ada)

    def answer(self, kind: type = object) -> None:
        seat = self.table.view(None).table.waiting_on[0].seats[0]
        offered = (a.command for a in self.table.actions(seat) if a.kind == "awaited")
        self.table.send(seat, next(command for command in offered if isinstance(command, kind)))

    def until(
        self, phase: str, passing: Sequence[str] = ("acting", "attacking", "moving-souls", "moving-horses")
    ) -> None:
        while view(self.game, OWNER).phase != phase:
            self.answer(Pass if self.game.asked in passing else object)

    def correct(self, correction: type[Correction], *fields: object) -> None:
        self.table.send(self.keeper, correction(WHY, *fields))

    def spend_her_dice(self) -> None:
        self.correct(SetTrack, "exhausted-dice", 1, self.hers.id)
        self.correct(SetTrack, "active-dice", 0, self.hers.id)

    def turn_the_hour(self) -> None:
        self.spend_her_dice()
        self.table.send(self.ada, CallHour())
        self.answer(AnswerCall)


def the_last_vote() -> MemoryCampaign:
    script = Script("dawn", hours_without_rounds=True)
    script.correct(PlacePiece, script.hers.square, "b2")
    while not script.game.burnt:
        script.spend_her_dice()
        script.until("acting", passing=("moving-souls", "moving-horses"))
        script.answer(Burn)
        script.until("moving")
    script.correct(SetCondition, script.hers.id, "out", True)
    for _ in range(6):
        script.until("moving")
        script.turn_the_hour()
    script.until("voting")
    return script.table


def the_altar_falls() -> MemoryCampaign:
    script = Script("altar")
    first, second = script.game.souls.values()
    script.correct(PlacePiece, first.square, "i7")
    script.correct(PlacePiece, second.square, "b2")
    script.until("moving-souls")
    script.answer(DriveOffHorse)
    script.table.send(script.keeper, MoveSoul(script.game.prompt, first.id, "i8"))
    return script.table


def a_rider_is_wounded() -> MemoryCampaign:
    script = Script("rider")
    script.correct(PlacePiece, script.hers.square, "b2")
    script.until("acting")
    script.answer(Ride)
    script.correct(PlacePiece, script.hers.square, "m5")
    script.correct(PlacePiece, next(iter(script.game.souls.values())).square, "m6")
    script.until("moving-souls")
    script.answer(MoveSoul)
    script.answer(Engage)
    script.until("narrating")
    script.answer()
    return script.table


def the_gravedigger_strips_a_die() -> MemoryCampaign:
    script = Script("sixes")
    script.correct(SetTrack, "exhausted-dice", 1, script.hers.id)
    script.correct(SetTrack, "active-dice", 9)
    script.correct(PlacePiece, next(iter(script.game.souls.values())).square, "g7")
    script.until("acting")
    script.answer(Engage)
    script.until("committing")
    script.answer()
    script.table.send(script.keeper, CommitDice(script.game.prompt, 9))
    while script.game.scene.player.sixes:
        script.answer()
    script.table.send(script.keeper, UseSix(script.game.prompt, "strip-die"))
    return script.table


def a_task_removes_a_die() -> MemoryCampaign:
    script = Script("task", sixes_remove_dice=True)
    while not script.game.task:
        script.correct(SetTrack, "exhausted-dice", 1, script.hers.id)
        script.correct(SetTrack, "active-dice", 6, script.hers.id)
        script.table.send(script.ada, AttemptTask("Pry open the crypt", 6))
    script.table.send(script.ada, UseSix(script.game.prompt, "remove-die"))
    return script.table


def everyone_goes_home() -> MemoryCampaign:
    script = Script("home", players=3)
    script.correct(PlacePiece, next(iter(script.game.souls.values())).square, "g7")
    script.until("acting")
    script.answer(Engage)
    script.correct(CancelContest)
    script.correct(SetHorse, script.game.horses[0], False)
    script.correct(SetHorse, script.hers.square)
    script.correct(SetSoulKind, next(iter(script.game.souls)), "bokor-queen")
    script.correct(SetVeve, "a1", True)
    script.correct(SetRank, script.hers.id, "king" if script.hers.rank == "queen" else "queen")
    script.correct(SetOptions, Options(open_voting=True))
    script.table.send(None, AddSeat("Dev", "player"))
    *_, newcomer = script.table.state.table.seats
    script.correct(HandOver, script.hers.id, newcomer)
    script.table.send(script.bram, LeaveGame())
    script.correct(RetireCharacter, script.game.character_of(newcomer).id)
    script.correct(AbandonGame)
    return script.table


def one_sits_out() -> MemoryCampaign:
    table = new_table(RULESET, 3, "sitting out")
    table.send(list(table.state.table.seats)[-1], LeaveGame())
    return table


def points(game: Game) -> dict[object, int]:
    cast = game.characters.values()
    return {(each.id, track): getattr(each, track) for each in cast for track in ("favour", "bonus_successes")}


PROFILE = Profile(
    players=(2, 3, 5, 8),
    moves=700,
    weights={
        "pass": 0.4,
        "leave-game": 0.02,
        "retire-character": 0.02,
        "abandon-game": 0,
        "call-hour": 0.5,
        "attempt-task": 0.2,
    },
    openings=(
        the_last_vote,
        the_altar_falls,
        a_rider_is_wounded,
        the_gravedigger_strips_a_die,
        a_task_removes_a_die,
        everyone_goes_home,
        one_sits_out,
    ),
    milestone=None,
    moves_to_milestone=20_000,
    points=points,
    consents=("answer-call",),
)
