"""`If-Match` on every route that changes a campaign, and tags and cursors from before a restore."""

import sqlite3
from contextlib import closing

import pytest

from tablelog_service.api.operations import CAMPAIGN, OPERATIONS
from tests.support.client import ok, refused
from tests.support.forgery import overwrite

SAY = {"type": "say", "text": "Hello"}
WRITES = [operation for operation in OPERATIONS if operation.writes and operation.path.startswith(CAMPAIGN)]


@pytest.mark.parametrize("operation", WRITES, ids=lambda operation: operation.name)
@pytest.mark.parametrize("by", ["version", "hash"])
def test_a_stale_if_match_changes_nothing_and_a_current_one_passes(sqlite_server, operation, by):
    campaign = sqlite_server.create()
    share = ok(campaign.owner.request("POST", "/shares", json={"perspective": "public"}), 201)
    invitation = ok(campaign.owner.request("POST", "/invitations", json={"role": "player"}), 201)
    stale, current = (f'"{campaign["Ada"].send("say", text=text)[by]}"' for text in ("One", "Two"))
    caller = campaign["Ada"] if operation.who == "seat" else campaign.owner
    ids = {"seat": campaign["Bram"].id, "share": share["id"], "invitation": invitation["id"]}
    path = operation.path.removeprefix(CAMPAIGN).format(**ids)
    body = SAY if operation.plays else next(iter(operation.examples.values()), None)
    if operation.who == "invited":
        body = body | {"code": invitation["code"]}

    assert refused(caller.request(operation.method, path, {"If-Match": stale}, json=body)) == (412, "version-mismatch")
    assert campaign.version == 4
    ok(caller.request(operation.method, path, {"If-Match": f"{stale}, W/{current}"}, json=body), operation.status)


def test_after_a_restore_a_cursor_or_tag_from_the_lost_history_is_told_to_start_again(start_server, tmp_path):
    before = start_server(f"sqlite:///{tmp_path}/tablelog.db")
    campaign = before.create()
    ada = campaign["Ada"]
    shared = [ada.send("say", text="Kept") for _ in range(4)][-1]
    with closing(sqlite3.connect(tmp_path / "tablelog.db")) as database:
        database.execute("VACUUM INTO ?", [str(tmp_path / "backup.db")])
    with ada.stream(after=5, hash=shared["hash"]) as stream:
        lost = [ada.send("say", text="Lost") for _ in range(5)][-1]
        stream.take(5)
    etag = ada.request("GET", headers={"Prefer": "etag=hash"}).headers["etag"]
    assert (stream.last_id, etag) == (f"10-{lost['hash']}", f'"{lost["hash"]}"')
    before.kill()

    ada = campaign.via(start_server(f"sqlite:///{tmp_path}/backup.db"))["Ada"]
    plain = [("/entries?after=10&wait=60", {}), ("/stream?after=10", {}), ("/stream", {"Last-Event-ID": "10"})]
    hashed = [(f"{route}?after=10&hash={lost['hash']}", {}) for route in ("/entries", "/stream")]
    hashed.append((f"/stream?after=5&hash={shared['hash']}", {"Last-Event-ID": stream.last_id}))
    for path, headers in plain + hashed:
        assert refused(ada.request("GET", path, headers)) == (409, "history-changed")

    for _ in range(5):
        ada.send("say", text="New")
    assert ada.request("GET", headers={"If-None-Match": etag}).status_code == 200
    assert refused(ada.post(SAY, {"If-Match": etag})) == (412, "version-mismatch")
    assert refused(ada.campaign.owner.request("DELETE", headers={"If-Match": etag})) == (412, "version-mismatch")
    for more in (0, 20):  # Version 10 is first the newest, and then long past.
        for _ in range(more):
            ada.send("say", text="Newer")
        for path, headers in hashed:
            assert refused(ada.request("GET", path, headers)) == (409, "history-changed")

    assert ada.get("/entries", after=5, hash=shared["hash"], limit=1)["next"] == 6
    with ada.stream({"Last-Event-ID": f"5-{shared['hash']}"}) as stream:
        assert (next(stream)["entry"]["version"], stream.last_id) == (6, "6")
    assert ada.request("GET", "?at=5", {"If-None-Match": f'"{shared["hash"]}"'}).status_code == 304


def test_an_open_stream_ends_when_the_log_under_it_is_cut_back(sqlite_server):
    campaign = sqlite_server.create()
    for text in "abc":
        campaign["Ada"].send("say", text=text)
    with campaign["Ada"].stream(after=3) as stream:
        next(stream)
        overwrite(sqlite_server, campaign, {3: None, 4: None})
        assert list(stream) == []
