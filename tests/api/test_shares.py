from concurrent.futures import ThreadPoolExecutor

import pytest
from litestar.testing import TestClient

from tablelog_domain.systems import SYSTEMS
from tablelog_service.api.app import create_app
from tablelog_service.api.operations import CAMPAIGN, OPERATIONS
from tablelog_service.settings import Settings
from tablelog_service.store.shares import MAX_SHARES
from tablelog_service.store.store import Store
from tests.support.client import Api, Holder, happened, ok, refused


@pytest.fixture
def talked(campaign):
    """Version 4 deals, 5 prepares a secret, 6 is chat, and 7 and 8 are whispers."""
    campaign.ask_ada()["Keeper"].send("prepare-creature", creature="ghoul")
    campaign["Ada"].send("say", text="Hello")
    campaign["Ada"].send("say", text="To Bram", to=[campaign["Bram"].id])
    campaign["Ada"].send("say", text="To the GM", to=[campaign["Keeper"].id])
    return campaign


def heard(holder):
    return [said["text"] for entry in holder.entries() for said in happened(entry, "said")]


def test_a_share_has_the_eyes_that_it_was_given(talked):
    for perspective, name in (("gm", "Keeper"), (talked["Ada"].id, "Ada"), (talked["Bram"].id, "Bram")):
        share = talked.share(perspective, whispers=True)
        assert (share.view(), share.entries()) == (talked[name].view(), talked[name].entries())
        assert heard(talked.share(perspective)) == ["Hello"]
    public = talked.share("public", whispers=True)
    assert public.view() == talked["Watcher"].view() | {"you": None}
    assert public.entries() == talked["Watcher"].entries()
    assert ok(talked.api.http.get(talked.path, params={"token": public.token})) == public.view()


def test_shares_are_listed_and_ended_on_a_closed_campaign_and_leave_its_log_alone(talked):
    ok(talked.owner.request("POST", "/close"))
    archive = talked.archive()
    first, second = talked.share("public"), talked.share("gm", until=3, whispers=True)
    listed = talked.owner.get("/shares")["shares"]
    assert [{name: share[name] for name in share.keys() - {"created_at"}} for share in listed] == [
        {"id": first.id, "perspective": "public", "until": None, "whispers": False},
        {"id": second.id, "perspective": "gm", "until": 3, "whispers": True},
    ]
    ok(talked.owner.request("DELETE", f"/shares/{first.id}"), 204)
    assert refused(first.request("GET")) == refused(first.request("GET", "/audit")) == (401, "wrong-token")
    assert refused(talked.owner.request("DELETE", f"/shares/{first.id}")) == (404, "not-found")
    assert (second.view()["version"], talked.archive()) == (3, archive)


def test_a_share_belongs_to_one_campaign_and_is_erased_with_it(server, campaign):
    share, fork = campaign.share("gm"), campaign.fork()
    assert refused(Holder(fork, None, share.token).request("GET")) == (401, "wrong-token")
    assert refused(fork.owner.request("DELETE", f"/shares/{share.id}")) == (404, "not-found")
    assert fork.owner.get("/shares") == {"shares": []}
    ok(campaign.owner.request("DELETE"), 204)
    with server.sql() as sql:
        assert share.id not in sql.exec_driver_sql("SELECT id FROM shares").scalars().all()


def test_a_share_cannot_write_or_export_and_has_no_actions(sqlite_server):
    campaign = sqlite_server.create()
    share = campaign.share("gm", whispers=True)
    for operation in OPERATIONS:
        is_open = operation.who == "invited" or (operation.method == "GET" and operation.who in ("reader", "seat"))
        if operation.path.startswith(CAMPAIGN) and not is_open:
            path = operation.path.removeprefix(CAMPAIGN).replace("{seat}", campaign["Keeper"].id)
            code = "wrong-role" if operation.method == "GET" else "read-only-token"
            assert refused(share.request(operation.method, path, json={})) == (403, code), operation.name
    with share.stream(include="actions") as stream:
        assert next(stream)["actions"] == share.actions() == []
    assert refused(campaign["Keeper"].request("POST", "/shares", json={"perspective": "gm"})) == (403, "wrong-role")


def test_a_bad_share_is_refused_with_its_cause(campaign):
    def refusal(**body):
        return refused(campaign.owner.request("POST", "/shares", json=body))

    late = campaign.add_seat("Cleo")
    assert refusal(perspective="owner") == refusal(perspective=late.id, until=1) == (409, "unknown-seat")
    assert refusal(perspective="public", until=3) == (404, "unknown-version")
    assert refusal() == refusal(perspective="public", until=0) == (422, "invalid-request")
    for _ in range(MAX_SHARES):
        campaign.share("public")
    assert refusal(perspective="public") == (409, "too-many")


def test_a_share_with_a_last_version_knows_of_no_later_one(talked):
    share, then = talked.share("public", until=4), talked["Watcher"].view(at=4) | {"you": None}
    assert (share.view(), share.request("GET").headers["etag"]) == (then, '"4"')
    assert share.request("GET", headers={"If-None-Match": '"4"'}).status_code == 304
    assert share.request("GET", headers={"If-None-Match": '"8"'}).status_code == 200
    for at in (5, 99):
        assert share.request("GET", params={"at": at}).json()["detail"] == "The log ends at version 4."
    assert share.get("/entries", after=4, wait=1) == {"version": 4, "next": 4, "entries": []}


def test_a_share_follows_play_by_stream_and_long_poll(campaign):
    share = campaign.share(campaign["Bram"].id)
    with share.stream(after=1) as stream, ThreadPoolExecutor() as pool:
        poll = pool.submit(share.get, "/entries", after=1, wait=30)
        campaign["Ada"].send("say", text="Psst", to=[campaign["Bram"].id])
        campaign["Ada"].send("say", text="Hello")
        assert [len(update["entry"]["events"]) for update in stream.take(2)] == [0, 1]
        assert poll.result()["entries"][0]["events"] == []


def test_a_download_stops_when_its_share_ends(sqlite_url, monkeypatch):
    with TestClient(create_app(Settings(database=sqlite_url), {"cthulu": SYSTEMS["cthulu"]})) as client:
        campaign, shares, read_page = Api().using(client).create(), client.app.state.node.backend.shares, Store.page
        share = campaign.share("public")

        def end_then_read(store, *arguments):
            for each in shares.listing(campaign.id):
                shares.remove(each)
            return read_page(store, *arguments)

        monkeypatch.setattr(Store, "page", end_then_read)
        assert refused(share.request("GET", "/chronicle")) == (401, "wrong-token")
