import pytest

from tablelog_domain.games.mu.rules.conflict.ambush import AmbushSprung, SurpriseEnded
from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.conflict.rounds import (
    RoundEnded,
    RoundStarted,
    StartConflict,
    StartRound,
    TurnStarted,
)
from tablelog_domain.games.mu.rules.passing import Pass
from tablelog_domain.games.mu.rules.rolls.actions import TurnPassed
from tablelog_domain.testing import ADA, KEEPER
from tests.games.mu.givens import ISHTAL, KORTO, RAIDER, korto, npc, oppose, scene, totals


def sprung(**caught):
    return scene(korto(sense=2, steel=3), npc(sense=1)).play(KEEPER, StartConflict(**caught))


def test_those_who_are_ambushed_lose_the_first_round():
    table = sprung(ambushed=(ISHTAL,), surprised=(KORTO,))
    assert table.events()[1:] == [
        AmbushSprung((ISHTAL, KORTO), (KORTO,)),
        RoundStarted(1, (RAIDER,)),
        TurnStarted("p2-1", RAIDER),
    ]
    table.when(KEEPER, Pass(table.prompt)).then(TurnPassed(RAIDER, True), SurpriseEnded((KORTO,)), RoundEnded(()))
    assert table.play(KEEPER, StartRound()).events()[0] == RoundStarted(2, (KORTO, RAIDER, ISHTAL))


@pytest.mark.parametrize(("how", "defence"), [("surprised", 0), ("ambushed", 3)])
def test_only_one_who_is_surprised_defends_at_mediocre_and_only_once(how, defence):
    table = oppose(sprung(**{how: (KORTO,)}), Attack(RAIDER, KORTO))
    assert (totals(table)[KORTO], table.view(ADA).conflict.surprised) == (defence, ())


def test_only_those_who_take_part_are_ambushed():
    scene().when(KEEPER, StartConflict((KORTO, RAIDER), surprised=(ISHTAL,))).then_refused("bad-target")
