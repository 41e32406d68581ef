"""`include=changes` and `include=table`, and compressed streams."""

import time
import zlib
from contextlib import ExitStack

import jsonpatch
import pytest

from tests.games.in_nomine.test_over_http import two_in_a_room
from tests.support.client import SHEET, ok, refused


class Follower:
    def __init__(self, holder, stream):
        self.holder, self.stream, self.document = holder, stream, None

    def catch_up(self, version):
        while not self.document or self.document["view"]["version"] < version:
            update = next(self.stream)
            assert set(update) - {"entry"} == ({"changes"} if self.document else {"view", "actions"})
            if self.document:
                self.document = jsonpatch.apply_patch(self.document, update["changes"])
            else:
                self.document = {"view": update["view"], "actions": update["actions"]}
        actions = self.holder.actions() if self.holder.id else []
        assert self.document == {"view": self.holder.view(), "actions": actions}


def follow(stack, holders, after):
    return [Follower(each, stack.enter_context(each.stream(after=after, include="changes"))) for each in holders]


def test_every_viewers_patches_follow_play_rewinds_retractions_and_changes_of_role(server):
    campaign = server.create(consent="gm")
    keeper, ada, bram, owner = campaign["Keeper"], campaign["Ada"], campaign["Bram"], campaign.owner
    shares = campaign.share("public"), campaign.share(ada.id)
    with ExitStack() as stack:
        followers = follow(stack, [*campaign.seats.values(), ada, owner, *shares], after=1)
        for step in (
            lambda: ada.send("create-character", sheet=SHEET),
            lambda: keeper.send("prepare-creature", creature="ghoul"),
            lambda: keeper.send("start-session"),
            lambda: ada.send("rewind", to=2),
            lambda: keeper.send("prepare-creature", creature="ghoul"),
            lambda: keeper.send("undo"),
            lambda: keeper.send("redo"),
            lambda: ada.send("say", text="Psst", to=[bram.id]),
            lambda: ada.send("retract", version=campaign.version),
            lambda: ok(owner.request("PATCH", f"/seats/{bram.id}", json={"role": "gm"})),
            lambda: ok(owner.request("PATCH", f"/seats/{keeper.id}", json={"role": "spectator"})),
            lambda: ok(owner.request("PATCH", f"/seats/{ada.id}", json={"name": "Adeline"})),
            lambda: ok(owner.request("PATCH", json={"name": "The Dunwich Job"})),
            lambda: owner.request("POST", "/close").raise_for_status(),
        ):
            step()
            version = campaign.version
            for follower in followers:
                follower.catch_up(version)


def test_the_first_message_is_whole_even_in_a_backlog_and_so_is_a_reconnections(sqlite_server):
    ada = sqlite_server.create()["Ada"]
    ada.send("say", text="One"), ada.send("say", text="Two")
    for headers in ({}, {"Last-Event-ID": "1"}):
        with ada.stream(headers, include="changes") as stream:
            first, *rest = stream.take(2 if headers else 3)
        assert (first["view"], first["actions"], "changes" in first) == (ada.view(), ada.actions(), False)
        assert [update | {"entry": None} for update in rest] == [{"entry": None, "changes": []}] * len(rest)


def test_a_move_that_a_seat_does_not_see_changes_only_versions_for_it(sqlite_server):
    campaign = sqlite_server.create()
    campaign["Ada"].send("narrate", text="Fog."), campaign["Keeper"].send("narrate", text="Rain.")
    with campaign["Watcher"].stream(after=2, include="changes") as stream:
        next(stream)
        entry = campaign["Keeper"].send("prepare-creature", creature="ghoul")
        assert next(stream)["changes"] == [
            {"op": "replace", "path": "/view/version", "value": 4},
            {"op": "replace", "path": "/view/hash", "value": entry["hash"]},
            {"op": "replace", "path": "/view/table/in_force", "value": 4},
        ]


def test_table_adds_the_views_table_alone_and_only_a_stream_has_changes(sqlite_server):
    ada = sqlite_server.create()["Ada"]
    with ada.stream(after=1, include="table") as stream:
        reply = ok(ada.post({"type": "set-away", "away": True}, include="table"))
        assert reply == next(stream) == {"entry": ada.entries()[-1], "table": ada.table()}
    assert refused(ada.post({"type": "say", "text": "Hi"}, include="changes")) == (422, "invalid-request")
    assert ada.view()["version"] == 2


@pytest.mark.parametrize(("accepted", "coding"), [("gzip", "gzip"), ("gzip;q=0", None), ("identity", None)])
def test_a_stream_is_compressed_for_a_client_that_asks_and_each_message_arrives_at_once(
    sqlite_server, accepted, coding
):
    ada = sqlite_server.create()["Ada"]
    with ada.stream({"Accept-Encoding": accepted}, after=1) as stream:
        for _ in range(2):
            assert ada.send("say", text="Fog. " * 1000) == next(stream)["entry"]
        assert stream.response.headers.get("content-encoding") == coding
        assert (stream.response.num_bytes_downloaded < 2000) == bool(coding)


def test_a_compressed_stream_that_ends_is_a_whole_gzip_file(sqlite_server):
    campaign = sqlite_server.create()
    headers = {"Authorization": f"Bearer {campaign['Ada'].token}", "Accept-Encoding": "gzip"}
    with sqlite_server.http.stream("GET", campaign.path + "/stream?after=1", headers=headers) as response:
        campaign["Ada"].mint()
        assert zlib.decompress(b"".join(response.iter_raw()), wbits=31) == b": connected\nretry: 1000\n\n"


def test_idle_streams_load_no_campaign_again_and_still_get_what_other_nodes_and_clocks_write(
    start_server, sqlite_server
):
    other = sqlite_server
    server = start_server(other.settings["database"], cache_mib=0, poll_seconds=0.05)
    campaigns = [server.create() for _ in range(3)]
    with ExitStack() as stack:
        followers = [follow(stack, [campaign["Ada"]], after=0)[0] for campaign in campaigns]
        for follower in followers:
            follower.catch_up(1)
        loads = server.metric("tablelog_cold_loads_total")
        time.sleep(0.4)
        assert server.metric("tablelog_cold_loads_total") == loads
        for campaign, follower in zip(campaigns, followers, strict=True):
            campaign.via(other)["Keeper"].send("start-session")
            follower.catch_up(2)

    campaign, una, _ = two_in_a_room(server)
    campaign["Keeper"].send("pause-clock")
    campaign["Ada"].send("sing", character=una, song="corporeal-form")
    after = campaign["Keeper"].send("advance-clock", seconds=9 * 60 - 1)["version"]
    with campaign["Ada"].stream(after=after) as stream:
        campaign["Keeper"].send("resume-clock")
        assert next(stream)["entry"]["kind"] == "game"
        campaigns[0].owner.view()  # The cache has room for one campaign.
        assert next(stream)["entry"]["kind"] == "clock"
