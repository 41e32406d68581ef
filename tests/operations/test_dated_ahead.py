"""An entry that is dated ahead, by a step of the machine's clock or by an import, does not stop a game's clock."""

from datetime import UTC, datetime, timedelta

import pytest

from tablelog_domain.kernel.table.chat import Say
from tests.games.in_nomine.test_over_http import effects, two_in_a_room
from tests.support.client import happened
from tests.support.forgery import canonical, forged, overwrite, parsed, rechained
from tests.support.server import eventually
from tests.support.tables import ADA, new_campaign


def with_two_seconds_of_a_song_left(server):
    campaign, una, _ = two_in_a_room(server)
    campaign["Keeper"].send("pause-clock")
    campaign["Ada"].send("sing", character=una, song="corporeal-form")
    campaign["Keeper"].send("advance-clock", seconds=9 * 60 - 2)
    campaign["Keeper"].send("resume-clock")
    return campaign


def with_the_last_entry_dated_ahead(campaign):
    header, entries = parsed(campaign.archive())
    entries[-1]["time"] = entries[-1]["events"][0]["data"]["since"] = "2999-01-01T00:00:00Z"
    return header, rechained(entries)


def test_after_the_machines_clock_steps_back_the_game_clock_runs_on_from_where_it_stood(start_server, sqlite_url):
    server = start_server(sqlite_url)
    campaign = with_two_seconds_of_a_song_left(server)
    _, entries = with_the_last_entry_dated_ahead(campaign)
    overwrite(server, campaign, {len(entries): canonical(entries[-1])})
    server.restart()
    with campaign["Ada"].stream(after=len(entries)) as stream:
        restarted, ended = (update["entry"] for update in stream.take(2))
    assert [event["type"] for event in happened(restarted)] == ["clock-paused", "clock-started"]
    assert datetime.fromisoformat(ended["time"]) - datetime.fromisoformat(restarted["time"]) >= timedelta(seconds=1.9)
    assert (effects(campaign["Ada"]), campaign.owner.get("/audit")["ok"]) == ([], True)


def test_an_archive_from_the_future_plays_on_in_real_time(sqlite_server):
    archive = forged(*with_the_last_entry_dated_ahead(with_two_seconds_of_a_song_left(sqlite_server)))
    imported = sqlite_server.restore(archive)
    assert effects(imported["Ada"])
    assert datetime.fromisoformat(imported["Keeper"].send("resume-clock")["time"]) <= datetime.now(UTC)
    eventually(lambda: not effects(imported["Ada"]))


@pytest.mark.parametrize(("behind", "goes_back"), [(1, 0), (60, 0), (61, 61)])
def test_times_go_back_only_by_more_than_nodes_clocks_may_differ(behind, goes_back):
    table = new_campaign()
    table.wait(-behind)
    assert table.log[0].time - table.send(ADA, Say("Hello")).time == timedelta(seconds=goes_back)
