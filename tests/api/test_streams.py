from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import SHEET, happened, ok, refused
from tests.support.server import eventually


def versions(updates):
    return [update["entry"]["version"] for update in updates]


def watchers(server):
    return server.metric("tablelog_watchers")


def test_after_every_entry_undos_included_the_streamed_view_equals_the_fetched_one(server):
    campaign = server.create(consent="gm")
    keeper, ada = campaign["Keeper"], campaign["Ada"]
    with ada.stream(after=1, include="view,actions") as stream:
        for seat, command in (
            (ada, {"type": "create-character", "sheet": SHEET}),
            (keeper, {"type": "prepare-creature", "creature": "ghoul"}),
            (keeper, {"type": "start-session"}),
            (keeper, {"type": "undo"}),
            (keeper, {"type": "redo"}),
        ):
            ok(seat.post(command))
            assert next(stream) == {"entry": ada.entries()[-1], "view": ada.view(), "actions": ada.actions()}


def test_a_stream_resumes_at_every_version_with_no_gap_or_duplicate_and_one_view(campaign):
    ada = campaign["Ada"]
    for number in range(11):
        ada.send("say", text=str(number))
    for last in range(12):
        with ada.stream({"Last-Event-ID": str(last)}, after=3, include="view") as stream:
            updates = stream.take(12 - last)
        assert versions(updates) == list(range(last + 1, 13))
        assert ["view" in update for update in updates] == [False] * (11 - last) + [True]


def test_a_stream_that_joins_during_play_gets_every_version_once(campaign):
    with ThreadPoolExecutor(4) as threads:
        sent = [threads.submit(campaign["Ada"].send, "say", text="Hi") for _ in range(250)]
        sent[120].result()
        with campaign["Watcher"].stream() as stream:
            assert versions(stream.take(251)) == list(range(1, 252))


@pytest.mark.parametrize("ending", ["replaced", "removed", "deleted"])
def test_a_stream_ends_when_its_token_does(campaign, ending):
    reader = campaign["Ada"].mint(read_only=True)
    with reader.stream(after=2) as stream:
        if ending == "replaced":
            campaign["Ada"].mint(read_only=True)
        else:
            ok(campaign.owner.request("DELETE", f"/seats/{reader.id}" if ending == "removed" else ""), 204)
        assert list(stream) == []


def test_a_long_poll_waits_for_the_next_entry_or_its_time_or_its_tokens_end(start_server, database_url):
    server = start_server(database_url)
    ada = server.create()["Ada"]
    assert ada.get("/entries", after=1, wait=1) == {"version": 1, "next": 1, "entries": []}
    with ThreadPoolExecutor(1) as threads:
        poll = threads.submit(ada.get, "/entries", after=1, wait=60)
        eventually(lambda: watchers(server))
        ada.send("say", text="Now")
        assert happened(poll.result()["entries"][0])[0]["text"] == "Now"
        poll = threads.submit(ada.request, "GET", "/entries?after=2&wait=60")
        eventually(lambda: watchers(server))
        ada.mint()
        assert refused(poll.result()) == (401, "wrong-token")


def test_a_token_has_few_streams_and_gets_each_back_when_it_hangs_up(start_server, sqlite_url):
    server = start_server(sqlite_url, streams_per_token=2, heartbeat_seconds=0.05)
    campaign = server.create()
    with campaign["Ada"].stream(after=1) as stream, campaign["Ada"].stream(), campaign["Bram"].stream():
        assert ": heartbeat" in stream.lines
        assert stream.response.headers["x-accel-buffering"] == "no"
        for path in ("/stream", "/entries?after=1&wait=5"):
            assert refused(campaign["Ada"].request("GET", path)) == (429, "too-many-streams")
    eventually(lambda: watchers(server) == 0)
    with campaign["Ada"].stream() as stream:
        assert versions(stream.take(1)) == [1]
