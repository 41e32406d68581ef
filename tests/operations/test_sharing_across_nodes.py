import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.conftest import DATABASES
from tests.support.client import Holder, happened, ok, refused
from tests.support.server import Server, eventually


@pytest.fixture(scope="module", params=DATABASES)
def nodes(request):
    one = request.getfixturevalue(f"{request.param}_server")
    # On PostgreSQL the notifications alone must do.
    other = Server(one.database, poll_seconds=0.2 if request.param == "sqlite" else 600, heartbeat_seconds=0.5)
    yield one, other
    other.close()


def until_it_ends(stream):
    deadline = time.monotonic() + 20
    for line in stream.lines:
        assert not line.startswith("data:")
        assert time.monotonic() < deadline


@pytest.mark.parametrize("until", [None, 1])
def test_ending_a_share_ends_its_streams_and_polls_on_every_node(nodes, until):
    one, other = nodes
    campaign = one.create()
    kept, here = campaign.share("public"), campaign.share("public", until=until)
    there = Holder(campaign.via(other), here.id, here.token)
    with here.stream(after=1) as near, there.stream(after=1) as far, ThreadPoolExecutor() as pool:
        waiting = pool.submit(there.request, "GET", "/entries", params={"after": 1, "wait": 30})
        eventually(lambda: other.metric("tablelog_watchers") == 2)
        ok(campaign.owner.request("DELETE", f"/shares/{here.id}"), 204)
        assert refused(there.request("GET")) == refused(waiting.result()) == (401, "wrong-token")
        until_it_ends(near)
        until_it_ends(far)
    assert kept.view()["version"] == 1


def test_later_play_does_not_hold_up_the_heartbeats_of_a_share_that_has_reached_its_end(nodes):
    campaign, deadline = nodes[1].create(), time.monotonic() + 20
    with campaign.share("public", until=1).stream(after=1) as stream, ThreadPoolExecutor() as pool:
        first = pool.submit(next, (line for line in stream.lines if line.startswith((":", "data"))))
        while not first.done():
            assert time.monotonic() < deadline
            campaign["Ada"].send("say", text="Hello")
        assert first.result() == ": heartbeat"


def test_a_retry_does_not_give_retracted_words_back_on_any_node(nodes):
    campaign, say, key = nodes[0].create(), {"type": "say", "text": "555-0100"}, {"Idempotency-Key": "once"}
    there = campaign.via(nodes[1])["Ada"]
    assert "555-0100" in there.post(say, key).text
    campaign["Keeper"].send("retract", version=2)
    for ada in (there, campaign["Ada"]):
        entry = ok(ada.post(say, key))["entry"]
        assert (entry["version"], happened(entry)[0]["text"]) == (2, "[retracted]")
