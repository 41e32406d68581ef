"""A corrected rule changes what happens next, and never what a stored campaign was."""

import msgspec
import pytest
from msgspec.structs import replace

from tablelog_domain.games.mu.model.state import Guard
from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.games.mu.rules.aspects import compels
from tablelog_domain.games.mu.rules.aspects.compels import Compel
from tablelog_domain.games.mu.rules.conditions import ConditionGained
from tablelog_domain.games.mu.rules.conflict.maneuvers import BlockRaised
from tablelog_domain.games.mu.rules.conflict.rounds import FullDefenceDeclared, RoundEnded, RoundStarted
from tablelog_domain.games.mu.rules.creation import drafts
from tablelog_domain.games.mu.rules.creation.characters import BeginCharacter
from tablelog_domain.games.mu.rules.rolls.actions import TurnPassed
from tablelog_domain.games.mu.rules.rolls.outcomes import ContestSettled, SpinGained
from tablelog_domain.games.mu.rules.scenes import EndScene
from tablelog_domain.games.mu.rules.sorcery.rites import StandingChanged
from tablelog_domain.testing import ADA, KEEPER
from tests.games.mu.givens import IMP, ISHTAL, KORTO, RAIDER, demon, fight, korto, scene, sheet
from tests.release import recordings
from tests.release.replaying import StoredGame, folding_failures


def correct_the_rules(monkeypatch):
    """Sticky aspects outlast the scene, sorcerers start with more refresh, and compels with higher stakes."""
    monkeypatch.setattr(Aspect, "temporary", property(lambda aspect: aspect.kind == "fragile"))
    monkeypatch.setattr(drafts, "STARTING_REFRESH", 9)
    monkeypatch.setattr(compels, "OPENING_STAKES", 2)


def play():
    """Yields the table after each command of a scene that meets all three rules."""
    table = scene(korto(more=(Aspect("mud", "Mud", "sticky"),)))
    yield table.play(ADA, BeginCharacter("Oru"))
    yield table.play(KEEPER, Compel(KORTO, "korto-will", "Trouble"))
    yield table.play(KEEPER, EndScene())


def outcomes(table):
    game = table.view(KEEPER)
    has_mud = "mud" in [aspect.id for aspect in sheet(table, KORTO).aspects]
    return game.characters[-1].sorcerer.refresh, game.compels[0].stakes, has_mud


def test_the_campaigns_of_the_release_keep_every_view(monkeypatch):
    correct_the_rules(monkeypatch)
    assert folding_failures([StoredGame("mu", game) for game in recordings.load("mu").games]) == []


def test_a_campaign_of_today_keeps_every_view_and_new_commands_follow_the_correction(monkeypatch):
    past = [(table.events(), table.view(KEEPER), table.view(ADA)) for table in play()]
    correct_the_rules(monkeypatch)
    replayed = scene(korto(more=(Aspect("mud", "Mud", "sticky"),)))
    for events, *views in past:
        stored = [msgspec.json.decode(msgspec.json.encode(event), type=type(event)) for event in events]
        assert [replayed.given(stored).view(KEEPER), replayed.view(ADA)] == views
    assert outcomes(replayed) == (7, 1, False)
    *_, corrected = play()
    assert outcomes(corrected) == (9, 2, True)


def guarded():
    """Korto holds a block and is on full defence, the raider has spin, and the imp is bound to Korto."""
    block = BlockRaised(Guard(KORTO, ISHTAL, None, 3))
    return fight(demon()).given(FullDefenceDeclared(KORTO), block, SpinGained(RAIDER))


@pytest.mark.parametrize(
    ("old", "outcome", "read", "then", "now"),
    [
        (TurnPassed(KORTO), {"ends_block": False}, lambda game: len(game.conflict.guards), 0, 1),
        (RoundEnded(), {"defences_ended": ()}, lambda game: game.conflict.full_defence, (), (KORTO,)),
        (RoundStarted(2), {"queue": (IMP,)}, lambda game: len(game.conflict.queue), 4, 1),
        (
            ContestSettled(KORTO, None, "success", 0),
            {"ends_spin": False},
            lambda game: game.conflict.spin,
            None,
            RAIDER,
        ),
        (ConditionGained(KORTO, "taken-out"), {"leaves_scene": False}, lambda game: len(game.cast), 3, 4),
        (StandingChanged(IMP, "banished"), {"leaves_scene": False}, lambda game: len(game.cast), 3, 4),
    ],
)
def test_a_recorded_outcome_overrules_the_way_of_the_release(old, outcome, read, then, now):
    assert read(old.apply(guarded().game)) == then
    assert read(replace(old, **outcome).apply(guarded().game)) == now
