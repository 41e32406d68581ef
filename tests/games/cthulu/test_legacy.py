"""A changed rule changes what happens next, and no view of what has happened."""

import inspect
from random import Random

import pytest

from tablelog_domain.games.cthulu import RULESET, legacy
from tablelog_domain.games.cthulu.rules import hands, scenes
from tablelog_domain.games.cthulu.rules.harm import ConditionGained
from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.engine.folding import Replay
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.seats import OWNER
from tablelog_domain.kernel.values import type_of
from tablelog_domain.simulation.bots import Bots, new_table
from tablelog_domain.testing import ADA, KEEPER
from tests.games.cthulu.givens import OBED, open_floor
from tests.release import recordings
from tests.release.replaying import StoredGame, folding_failures

FALLBACKS = {name for name, _ in inspect.getmembers(legacy, inspect.isfunction)}


def change_the_rules(monkeypatch):
    monkeypatch.setattr(scenes, "ENDS_WITH_SCENE", ("wings-bound",))
    monkeypatch.setattr(hands, "HAND_SIZE", 5)


def noting_calls(monkeypatch):
    """The names of the functions of `legacy.py` that are called from now on."""
    called = set()
    for name in FALLBACKS:

        def noting(*arguments, name=name, fallback=getattr(legacy, name)):  # noqa: B008
            called.add(name)
            return fallback(*arguments)

        monkeypatch.setattr(legacy, name, noting)
    return called


def test_campaigns_stored_by_the_release_keep_every_view(monkeypatch):
    change_the_rules(monkeypatch)
    called = noting_calls(monkeypatch)
    assert folding_failures([StoredGame("cthulu", game) for game in recordings.load("cthulu").games]) == []
    assert called == FALLBACKS


def test_a_campaign_played_today_keeps_every_view_and_needs_no_fallback(monkeypatch):
    table = new_table(RULESET, 2, "a corrected rule")
    bots = Bots(table, Random(1), {"awaited": 4, "open": 1, "correction": 0.3, "create-character": 0.05})
    views, recovered = [table.view(None)], False
    while len(table.log) < 400 or not recovered:
        assert len(table.log) < 3000
        assert bots.move()
        views.append(table.view(None))
        recovered |= any(type_of(e.data) == "scene-ended" and e.data.recovered for e in table.log[-1].events)

    change_the_rules(monkeypatch)
    called, replay = noting_calls(monkeypatch), Replay(RULESET, table)
    states = (replay.take(vocabulary_of(RULESET).read_entry(text)) for text in table.texts)
    assert [show_view(RULESET, "memory", state, OWNER) for state in states] == views
    assert called == set()


@pytest.mark.parametrize(("changed", "left", "limit"), [(False, "wings-bound", 3), (True, "stunned", 5)])
def test_the_next_commands_follow_the_changed_rules(monkeypatch, changed, left, limit):
    table = open_floor(deal_each_scene=True)
    table.given(ConditionGained(OBED, "stunned"), ConditionGained(OBED, "wings-bound"))
    if changed:
        change_the_rules(monkeypatch)
    assert table.play(KEEPER, scenes.EndScene()).game.characters[OBED].conditions == (left,)
    dealt = table.play(KEEPER, scenes.StartScene("Fog")).view(ADA).hands
    assert [(hand.size, hand.limit) for hand in dealt] == [(limit + 2, limit + 2), (limit, limit), (limit, limit)]
