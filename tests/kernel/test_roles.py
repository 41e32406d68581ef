"""A game that has prompts and no steps, and asks a player something that no other role may answer."""

import sys

import pytest

from tablelog_domain.kernel.commands import PLAYERS_ONLY, Answer
from tablelog_domain.kernel.engine.skipping import SeatSkipped, SkipSeat
from tablelog_domain.kernel.events import PublicEvent
from tablelog_domain.kernel.house_rules import HouseRules
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.ruleset import GameView, Ruleset
from tablelog_domain.kernel.table.pacing import SetPace
from tablelog_domain.kernel.table.seating import ChangeRole
from tablelog_domain.kernel.values import Value
from tablelog_domain.simulation.bots import new_table

KEEPER, ADA = "s1-1", "s1-2"


class Game(Value):
    knocked: bool = False


class Knocked(PublicEvent):
    seat: str

    def apply(self, game):
        return Game(knocked=True)


class Knock(Answer):
    senders = PLAYERS_ONLY

    def decide(self, turn):
        yield Knocked(turn.seat.id)


RULESET = Ruleset(
    *("door", "Door", "Knock once.", "Tablelog", "gm", (sys.modules[__name__],), Value(), HouseRules, Game, GameView),
    initial=lambda options: Game(),
    view=lambda game, viewer: GameView(),
    prompts=lambda game, seats: [] if game.knocked else [Prompt("door", "Knock", (ADA,))],
    default_answer=lambda at, prompt: Knock(prompt.id),
)


@pytest.mark.parametrize("role", ["gm", "spectator"])
@pytest.mark.parametrize(("command", "cause"), [(SkipSeat("door", ADA), "gm"), (SetPace("brisk"), "removed")])
def test_a_former_player_is_answered_for_as_the_player_that_it_was(role, command, cause):
    table = new_table(RULESET, 1, "door")
    table.send(None, ChangeRole(ADA, role))
    table.send(KEEPER, command)
    assert [event.data for event in table.log[-1].events] == [SeatSkipped("door", ADA, cause), Knocked(ADA)]
