"""What a release stored opens whole, is at every version what it was, passes its audit, and can be played on."""

import io
import os
from contextlib import closing
from functools import cache
from itertools import count

import pytest
from sqlalchemy import inspect, text

from tablelog_domain.kernel.chance import Chance
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.systems import SYSTEMS
from tablelog_service.archive.checking import CheckedArchive
from tablelog_service.store.database import Database
from tests.formats import hosted
from tests.formats.interrupting import killed_before_statement
from tests.formats.served import folded_views, requested_views, served
from tests.formats.sets import RETRIED, SETS
from tests.release.shapes import ReleasedFields
from tests.support.client import Campaign, Holder, ok
from tests.support.receiver import Receiver
from tests.support.server import ROOT, eventually

# It takes minutes: TABLELOG_TEST_EVERY_VIEW=1 make test ARGS=tests/formats
EVERY_VIEW_OVER_HTTP = bool(os.environ.get("TABLELOG_TEST_EVERY_VIEW"))
REVISIONS = sorted(file.name[:4] for file in (ROOT / "migrations/tablelog_migrations/versions").glob("0*.py"))


@pytest.fixture(params=SETS, ids=lambda frozen: frozen.name)
def frozen(request):
    return request.param


@pytest.fixture
def form(frozen, database_url, request):
    """`sqlite` or `postgresql`, once the set's database is restored at `database_url`."""
    is_sqlite = database_url.startswith("sqlite")
    return frozen.restore(database_url, None if is_sqlite else request.getfixturevalue("postgres"))


@cache
def released_fields(frozen, system):
    return ReleasedFields(frozen.served["view_shapes"][system])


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


def assert_every_version_is_as_it_was(frozen, campaign, kept):
    then = frozen.served["campaigns"][kept["created"]["id"]]
    fields = released_fields(frozen, campaign.created["system"])
    now = served(campaign, kept["version"], fields, requested_views if EVERY_VIEW_OVER_HTTP else folded_views)
    assert now["texts"] == then["texts"]
    for part in ("views", "entries"):
        for holder, versions in then[part].items():
            for version, (old, new) in enumerate(zip(versions, now[part][holder], strict=True), 1):
                assert as_far_as(old, new) == old, f"{part} of {holder} in {kept['created']['id']}, version {version}"
    assert as_far_as(then["stats"], now["stats"]) == then["stats"]


def assert_whole_and_playable(frozen, campaign, kept):
    assert_every_version_is_as_it_was(frozen, campaign, kept)
    for view in kept["views"]:
        holder = campaign.by_id(view["you"]) if view["you"] else campaign.owner
        assert as_far_as(view, holder.view(at=view["version"])) == view | {"id": campaign.id}
    gm = campaign.by_id(kept["gm"])
    assert_history_answers(gm)
    for _ in range(5):
        actions = ((seat, action) for seat in campaign.seats.values() for action in seat.actions())
        seat, action = next((pair for pair in actions if pair[1]["kind"] == "awaited"), (gm, gm.actions()[0]))
        ok(seat.post(action["command"]))
    audit = gm.get("/audit")
    assert (audit["problems"], audit["version"] >= kept["version"] + 5) == ([], True)


def assert_campaigns_open(frozen, server, campaigns):
    for kept in campaigns:
        campaign = Campaign(server, kept["created"])
        assert Holder(campaign, kept["gm"], kept["read_only_token"]).view()["you"] == kept["gm"]
        assert ok(campaign.by_id(kept["gm"]).post(*RETRIED))["entry"]["version"] == kept["retried"]
        assert_whole_and_playable(frozen, campaign, kept)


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


def schema_of(url):
    """Its revision, and each table's columns and number of rows."""
    with closing(Database(url)) as database, database.engine.connect() as sql:
        tables = {
            table: (
                list(sql.execute(text(f"SELECT * FROM {table} LIMIT 0")).keys()),
                sql.scalar(text(f"SELECT count(*) FROM {table}")),
            )
            for table in inspect(sql).get_table_names()
        }
        return sql.scalar(text("SELECT version_num FROM alembic_version")), tables


def kill_the_migration_before_each_statement(url):
    before, statements = schema_of(url), []
    for number in count(1):
        statements.append(killed_before_statement(url, number))
        assert schema_of(url) == before, f"killed before {statements[-1]}"
        if statements[-1] == "COMMIT":
            break
    begun = sum(statement.startswith("UPDATE alembic_version") for statement in statements)
    assert begun == len(REVISIONS) - REVISIONS.index(before[0]) - 1


def test_a_database_opens_though_its_migration_was_killed(frozen, form, database_url, start_server):
    campaigns = frozen.expected[form]
    kill_the_migration_before_each_statement(database_url)
    if kept := frozen.expected.get("hosted", {}).get(form):
        with Receiver() as receiver:
            server = hosted.reopened(start_server, database_url, kept, receiver)
            hosted.assert_all_works(server, kept, receiver)
        assert_campaigns_open(frozen, server, campaigns)
    else:
        # It has nothing in the newer tables, so put them to use.
        server = start_server(database_url)
        assert_campaigns_open(frozen, server, campaigns)
        assert_people_join(Campaign(server, campaigns[0]["created"]))
        assert_deadlines_fire(server, campaigns)
    assert schema_of(database_url)[0] == REVISIONS[-1]


def test_the_archives(frozen, sqlite_server):
    for kept in frozen.expected["archive"]:
        assert_whole_and_playable(frozen, sqlite_server.restore(frozen.archive(kept)), kept)


def test_the_archives_replay_with_rules_and_chance_made_to_raise(frozen, monkeypatch):
    monkeypatch.delattr(Chance, "_draw")
    for command in {command for ruleset in SYSTEMS.values() for command in vocabulary_of(ruleset).commands}:
        monkeypatch.setattr(command, "decide", None)
    for kept in frozen.expected["archive"]:
        with CheckedArchive(io.BytesIO(frozen.archive(kept)), SYSTEMS) as archive:
            assert sum(1 for _ in archive.check()) == kept["version"]


@pytest.mark.parametrize("system", SETS[-1].expected["sheets"])
def test_saved_sheets_are_imported_whole(system, sqlite_server):
    sheets = [sheet for frozen in SETS for sheet in frozen.expected.get("sheets", {}).get(system, ())]
    assert sheets
    for kept in sheets:
        campaign = sqlite_server.create(system)
        seat = campaign["Ada"].id if kept["is_a_players"] else None
        campaign["Keeper"].send("import-character", sheet=kept["sheet"], seat=seat)
        character = next(each for event in campaign.owner.entries()[-1]["events"] for each in event["about"])
        assert as_far_as(kept["sheet"], campaign.owner.get(f"/characters/{character}/sheet")) == kept["sheet"]
