"""What a release stored opens whole, passes its audit, and can be played on."""

import io
import json
import lzma
import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text

from tablelog_domain.kernel.chance import Chance
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.values import type_of
from tablelog_domain.systems import SYSTEMS
from tablelog_service.archive.checking import CheckedArchive
from tests.formats.freeze import RETRIED
from tests.release import recordings
from tests.support.client import Campaign, Holder, ok
from tests.support.server import eventually

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json.xz"))


def unpacked(path):
    return lzma.decompress(path.read_bytes())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def expected(release, form):
    return json.loads(unpacked(release / "expected.json.xz"))[form]


def as_far_as(old, new):
    """`new`, without the fields that later releases have added. A label's wording may change."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: old[key] if key == "label" else as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


def assert_history_answers(holder):
    events = [(entry["version"], event) for entry in holder.entries() for event in entry["events"]]
    for character in [line["character"] for line in holder.get("/series")["series"] if line["character"]][:1]:
        about = sorted({version for version, event in events if character in event["about"]})
        assert [entry["version"] for entry in holder.get("/entries", character=character)["entries"]] == about[:100]
    sessions = holder.get("/sessions")["sessions"]
    told = [each["title"] for each in holder.get("/chronicle", format="json")["sessions"] if each["title"]]
    assert [each["title"] for each in sessions] == told
    assert holder.request("GET", "/events?format=jsonl").content.count(b"\n") == len(events)


def assert_whole_and_playable(campaign, kept):
    for view in kept["views"]:
        holder = campaign.by_id(view["you"]) if view["you"] else campaign.owner
        assert as_far_as(view, holder.view(at=view["version"])) == view | {"id": campaign.id}
    gm = campaign.by_id(kept["gm"])
    assert all(event["text"] for entry in campaign.owner.entries() for event in entry["events"])
    assert_history_answers(gm)
    for _ in range(5):
        actions = ((seat, action) for seat in campaign.seats.values() for action in seat.actions())
        seat, action = next((pair for pair in actions if pair[1]["kind"] == "awaited"), (gm, gm.actions()[0]))
        ok(seat.post(action["command"]))
    audit = gm.get("/audit")
    assert (audit["problems"], audit["version"] >= kept["version"] + 5) == ([], True)


def assert_database_opens(server, campaigns):
    for kept in campaigns:
        campaign = Campaign(server, kept["created"])
        assert Holder(campaign, kept["gm"], kept["read_only_token"]).view()["you"] == kept["gm"]
        assert ok(campaign.by_id(kept["gm"]).post(*RETRIED))["entry"]["version"] == kept["retried"]
        assert_whole_and_playable(campaign, kept)
    assert_people_join(Campaign(server, campaigns[0]["created"]))
    assert_deadlines_fire(server, campaigns)


def assert_people_join(campaign):
    key = {"Idempotency-Key": "the same key for every attempt"}
    guest = {"code": ok(campaign.owner.request("POST", "/invitations"), 201)["code"], "name": "Guest"}
    seat, again = (ok(campaign.api.http.post(f"{campaign.path}/joins", json=guest, headers=key), 201) for _ in range(2))
    ok(campaign.owner.request("PATCH", f"/seats/{seat['id']}", json={"role": "spectator"}))
    assert Holder(campaign, again["id"], again["token"]).refusal("undo") == (403, "wrong-role")
    minted, again = (ok(campaign.owner.request("POST", "/owner/tokens", key), 201) for _ in range(2))
    assert (minted, Holder(campaign, None, again["token"]).view()["you"]) == (again, None)


def assert_deadlines_fire(server, campaigns):
    timed = set()
    for kept in campaigns:
        gm = Campaign(server, kept["created"]).by_id(kept["gm"])
        view = ok(gm.post({"type": "set-deadline", "seconds": 1}, include="view"))["view"]
        timed |= {view["id"] for prompt in view["table"]["waiting_on"] if prompt["deadline"] and prompt["seats"]}
    assert timed
    fired = text("""SELECT campaign FROM entries WHERE body LIKE '%"cause":"deadline"%'""")
    with server.sql() as sql:
        eventually(lambda: set(sql.scalars(fired)) >= timed)


def test_the_sqlite_database(release, start_server, tmp_path):
    (tmp_path / "old.db").write_bytes(unpacked(release / "sqlite.db.xz"))
    assert_database_opens(start_server(f"sqlite:///{tmp_path}/old.db"), expected(release, "sqlite"))


def test_the_postgresql_dump(release, start_server, postgres, postgresql_url):
    restore = [postgres.bin / "psql", "--quiet", "--no-psqlrc", "--set", "ON_ERROR_STOP=1", postgresql_url]
    subprocess.run(restore, input=unpacked(release / "postgresql.sql.xz"), check=True, stdout=subprocess.DEVNULL)
    assert_database_opens(start_server(postgresql_url), expected(release, "postgresql"))


def test_the_archives(release, sqlite_server):
    for kept in expected(release, "archive"):
        assert_whole_and_playable(sqlite_server.restore(unpacked(release / kept["file"])), kept)


def test_the_archives_replay_with_rules_and_chance_made_to_raise(release, monkeypatch):
    monkeypatch.delattr(Chance, "_draw")
    for command in {command for ruleset in SYSTEMS.values() for command in vocabulary_of(ruleset).commands}:
        monkeypatch.setattr(command, "decide", None)
    for kept in expected(release, "archive"):
        with CheckedArchive(io.BytesIO(unpacked(release / kept["file"])), SYSTEMS) as archive:
            assert sum(1 for _ in archive.check()) == kept["version"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_fixtures_hold_every_event_type_between_them(system, tmp_path):
    stored = [unpacked(file).decode() for release in RELEASES for file in release.glob(f"{system}-*.jsonl.xz")]
    for release in RELEASES:
        (tmp_path / "old.db").write_bytes(unpacked(release / "sqlite.db.xz"))
        with closing(sqlite3.connect(tmp_path / "old.db")) as database:
            of_system = "SELECT body FROM entries JOIN campaigns ON id = campaign WHERE system = ?"
            stored += [body for (body,) in database.execute(of_system, [system])]
        ids = tuple(
            kept["created"]["id"] for kept in expected(release, "postgresql") if kept["created"]["system"] == system
        )
        stored += [row for row in unpacked(release / "postgresql.sql.xz").decode().split("\n") if row.startswith(ids)]
    events = "".join(re.findall(r'"events":\[.*', "\n".join(stored)))
    # A type that no release has stored yet cannot be in a frozen fixture.
    released = set(map(type_of, SYSTEMS[system].events)) & set(recordings.load(system).event_types)
    assert [kind for kind in sorted(released) if f'"type":"{kind}"' not in events] == []
