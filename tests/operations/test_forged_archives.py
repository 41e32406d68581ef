"""An archive with good hashes and made-up events is refused, or can be served."""

from functools import cache
from random import Random

import pytest

from tablelog_domain.games.cthulu.rules.actions import LeadTaken
from tablelog_domain.simulation.bots import PLAY_ONLY, Bots
from tablelog_service.store.stored_log import SNAPSHOT_EVERY
from tests.games.in_nomine.test_over_http import two_in_a_room
from tests.support.client import refused
from tests.support.forgery import forged, parsed
from tests.support.tables import archive_of, new_campaign


@cache
def played(server):
    """The clock runs, a Song is sung, and the session ends."""
    campaign, una, _ = two_in_a_room(server)
    campaign["Ada"].send("sing", character=una, song="corporeal-form")
    campaign["Keeper"].send("advance-clock", seconds=1)
    campaign["Keeper"].send("end-session")
    return campaign.archive()


def event(entries, kind):
    return next(each["data"] for entry in entries for each in entry["events"] if each["data"]["type"] == kind)


def too_large_to_store(entries):
    event(entries, "clock-advanced")["seconds"] = 10**30


def dated_before_the_first_year(entries):
    entries[-1]["time"] = "0001-01-01T00:00:00+05:00"


def a_deadline_past_the_last_year_that_later_goes(entries):
    event(entries, "clock-started")["since"] = "9999-12-31T23:59:59Z"


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (too_large_to_store, "it holds a number that no entry can"),
        (dated_before_the_first_year, "its time is out of range"),
        (a_deadline_past_the_last_year_that_later_goes, "the game cannot be shown after it"),
    ],
)
def test_what_could_not_be_served_is_refused(sqlite_server, forge, cause):
    header, entries = parsed(played(sqlite_server))
    forge(entries)
    reply = sqlite_server.upload(forged(header, entries))
    assert (refused(reply), cause in reply.json()["detail"]) == ((422, "broken-archive"), True)


def test_a_past_version_that_no_snapshot_can_hold_goes_without_one(sqlite_server):
    campaign, _, _ = two_in_a_room(sqlite_server)
    while campaign["Ada"].send("say", text="Hm.")["version"] < SNAPSHOT_EVERY:
        pass
    campaign["Keeper"].send("end-session")
    header, entries = parsed(campaign.archive())
    event(entries, "clock-started")["since"] = "0001-01-01T00:00:00+05:00"  # In UTC, that is before the first year.

    imported = sqlite_server.restore(forged(header, entries))
    assert imported["Ada"].view(at=SNAPSHOT_EVERY)["version"] == SNAPSHOT_EVERY
    assert imported.owner.get("/audit")["ok"]


def test_a_version_that_cannot_be_played_on_is_shown_but_never_becomes_the_newest(sqlite_server):
    table = new_campaign(consent="gm")
    bots = Bots(table, Random(1), PLAY_ONLY)
    while not (leads := [each for each in table.log[:-40] if isinstance(each.events[-1].data, LeadTaken)]):
        bots.move()
    header, entries = parsed(archive_of(table))
    version = leads[0].version
    event(entries[version - 1 :], "lead-taken")["hands"] = ["nobody"]
    assert refused(sqlite_server.upload(forged(header, entries[:version]))) == (422, "broken-archive")

    campaign = sqlite_server.restore(forged(header, entries))
    assert campaign["Ada"].view(at=version)["version"] == version
    assert refused(campaign.owner.request("POST", "/forks", json={"at": version})) == (422, "broken-archive")
    assert campaign["Keeper"].refusal("rewind", to=version) == (422, "broken-archive")
    assert campaign["Keeper"].send("rewind", to=version - 1)["kind"] == "rewind"
    assert campaign.fork(at=version - 1)["Keeper"].actions()
