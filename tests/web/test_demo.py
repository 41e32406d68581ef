"""`tablelog demo`, and the scripts that it plays."""

import signal
from contextlib import closing

import pytest

from tablelog_domain.systems import SYSTEMS
from tablelog_service.demo import script
from tests.web.browsing import Demo


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_sample_is_played_whole_and_left_with_a_move_to_make(demo, system):
    written, links = script.script_of(SYSTEMS[system]), demo.links[system]
    view, audit = demo.read(links["Owner"]), demo.read(links["Owner"], "/audit")

    assert list(links) == [*(seat.name for seat in written.request.seats), "Owner", "History"]
    assert view["version"] == 1 + len(written.steps)
    assert audit["ok"]
    assert audit["rewinds"]
    assert "awaited" in [action["kind"] for action in demo.read(links["Ada"], "/actions")["actions"]]


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_samples_share_shows_a_brisk_game_with_a_history_to_explore(demo, system):
    share = demo.links[system]["History"].removesuffix("/replay/1")
    sessions, series = demo.read(share, "/sessions")["sessions"], demo.read(share, "/series")["series"]
    said = demo.read(demo.links[system]["Owner"], "/entries?type=said")["entries"]

    assert demo.read(share)["table"]["pace"] == "brisk"
    assert len(sessions) == 2
    # In Nomine is played in rooms, and has no scenes.
    assert sum(len(each["scenes"]) for each in sessions) >= (0 if system == "in-nomine" else 3)
    assert len({each["track"] for each in series if len(each["points"]) > 1}) >= 2
    assert any(entry["events"][0]["data"]["to"] for entry in said)
    assert demo.request("GET", share, "/archive").status_code == 403


def test_a_system_with_no_script_is_left_out(monkeypatch, tmp_path):
    monkeypatch.setattr(script, "SCRIPTS", tmp_path)
    assert script.script_of(SYSTEMS["cthulu"]) is None


def test_the_demo_leaves_nothing_behind(monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    with closing(Demo()) as running:
        assert list(tmp_path.rglob("*.db"))
        running.process.send_signal(signal.SIGINT)
        assert running.process.wait() == 0
        assert list(tmp_path.rglob("*.db*")) == []


def test_the_demo_keeps_its_campaigns_in_a_database_that_it_is_given(demo):
    with demo.sql() as database:
        assert set(database.exec_driver_sql("SELECT system FROM campaigns").scalars()) == set(SYSTEMS)
