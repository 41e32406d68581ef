import json
from datetime import datetime, timedelta, timezone
from pathlib import Path
from urllib.parse import quote

import pytest
from sqlalchemy import text

from tests.formats.sets import SETS
from tests.hosting.hosts import KEY, Host
from tests.support.client import Campaign, Holder, bearer, happened, ok, refused
from tests.support.server import eventually


def test_a_row_says_whom_the_campaign_waits_for(host):
    campaign = host.create(metadata={"guild": "7", "round": 2, "odds": 0.5, "public": True})
    assert host.awaited(campaign) == [campaign["Keeper"].id]
    campaign.ask_ada()["Bram"].send("say", text="Well?")
    (prompt,), row = campaign.owner.table()["waiting_on"], host.row(campaign)
    assert host.rows(external_id=host.person("Bram")) == [row]
    assert row == {
        "id": campaign.id,
        "system": "cthulu",
        "name": "The Innsmouth Job",
        "created_at": row["created_at"],
        "version": 5,
        "updated_at": campaign.owner.entries()[-1]["time"],
        "closed": False,
        "ended": False,
        "installed": True,
        "metadata": {"guild": "7", "round": 2, "odds": 0.5, "public": True},
        "external_ids": {seat.id: host.person(name) for name, seat in campaign.seats.items()},
        "waiting": [{"seat": campaign["Ada"].id, "external_id": host.person("Ada"), "since": prompt["since"]}],
    }


def test_the_filters_combine_and_page(host):
    asked, fresh, other, closed = host.create().ask_ada(), host.create(), host.create("mu"), host.create()
    ok(closed.owner.request("POST", "/close"))
    assert host.ids("Ada", limit=1) == {asked.id, fresh.id, other.id, closed.id}
    assert host.ids("Ada", waiting=True) == {asked.id}
    assert host.ids("Ada", waiting="False") == {fresh.id, other.id, closed.id}
    assert host.ids("Keeper", waiting=True, limit=1) == {fresh.id, other.id}
    assert host.ids("Keeper", waiting=True, system="mu") == {other.id}
    assert host.ids("Ada", closed=True) == {closed.id}
    assert host.ids("Nobody") == host.ids(system="chess") == host.ids(system="\0") == set()

    since = host.row(other)["updated_at"]
    assert host.ids(updated_since=since) == {other.id, closed.id}
    assert host.ids(updated_since=since, waiting=True) == host.ids(updated_since=since, closed=False) == {other.id}
    asked["Bram"].send("say", text="Back again.")
    elsewhere = datetime.fromisoformat(since).astimezone(timezone(timedelta(hours=2))).isoformat()
    unescaped = ok(host.request("GET", f"/v1/campaigns?updated_since={elsewhere}"))
    assert {row["id"] for row in unescaped["campaigns"]} == {asked.id, other.id, closed.id}


@pytest.mark.parametrize("query", ["waiting=maybe", "updated_since=yesterday", "updated_since=2030-01-31T18:00:00"])
def test_a_bad_filter_is_named(host, query):
    reply = host.request("GET", f"/v1/campaigns?{query}")
    assert refused(reply) == (422, "invalid-request")
    assert reply.json()["errors"][0]["pointer"] == "/" + query.partition("=")[0]


def test_it_follows_proposals_rewinds_and_deadlines(host):
    campaign = host.create(consent="gm").ask_ada()
    keeper, ada, bram = campaign["Keeper"], campaign["Ada"], campaign["Bram"]
    bram.send("rewind", to=2)
    assert host.awaited(campaign) == [keeper.id, ada.id]
    keeper.answer("approve")
    assert host.awaited(campaign) == [keeper.id]
    keeper.send("redo")
    assert host.awaited(campaign) == [ada.id]
    keeper.send("set-deadline", seconds=1)
    eventually(lambda: host.ids("Ada", waiting=True) == set())


def test_a_fork_and_an_import_are_listed_at_once_and_have_no_labels(host):
    campaign = host.create(metadata={"guild": "7"}).ask_ada()
    for copy, seat in ((campaign.fork(at=2), "Keeper"), (host.server.restore(campaign.archive()), "Ada")):
        with host.server.sql() as sql:
            assert (
                sql.scalar(text("SELECT version FROM directory WHERE campaign = :id"), {"id": copy.id}) == copy.version
            )
        row = host.row(copy)
        assert (host.awaited(copy), row["metadata"], row["external_ids"]) == ([copy[seat].id], {}, {})


def test_labels_reach_no_seat_and_no_archive(host):
    campaign = host.create(metadata={"guild": "a label"})
    cleo = {"name": "Cleo", "role": "player", "external_id": host.person("Cleo")}
    added = ok(campaign.owner.request("POST", "/seats", json=cleo), 201)
    assert campaign.owner.get("/listing")["external_ids"][added["id"]] == host.person("Cleo")
    keeper = campaign["Keeper"]
    shown = json.dumps([keeper.view(), keeper.entries()]) + campaign.archive().decode()
    assert [word for word in ("a label", "external_id", host.person("")) if word in shown] == []
    share = Holder(
        campaign, None, ok(campaign.owner.request("POST", "/shares", json={"perspective": "gm"}), 201)["token"]
    )
    assert {refused(each.request("GET", "/listing")) for each in (keeper, share)} == {(403, "wrong-role")}
    assert refused(keeper.request("PATCH", json={"metadata": {}})) == (403, "wrong-role")
    assert refused(keeper.request("PATCH", f"/seats/{keeper.id}", json={"external_id": "x"})) == (403, "wrong-role")


def test_a_seat_changes_hands_with_no_entry_and_a_removed_one_is_nobodys(host):
    campaign = host.create().ask_ada()
    path, version = f"/seats/{campaign['Ada'].id}", campaign.version

    def change(**body):
        return ok(campaign.owner.request("PATCH", path, json=body))

    change(external_id=host.person("Eve"))
    assert (host.ids("Ada"), host.ids("Eve", waiting=True), campaign.version) == (set(), {campaign.id}, version)
    assert (change(name="Eve")["name"], host.ids("Eve")) == ("Eve", {campaign.id})
    change(external_id=None)
    assert host.ids("Eve") == set()
    change(external_id=host.person("Bram"))
    assert [row["id"] for row in host.rows(external_id=host.person("Bram"), waiting=True)] == [campaign.id]
    ok(campaign.owner.request("DELETE", path), 204)
    assert (host.ids("Bram"), host.ids("Bram", waiting=True)) == ({campaign.id}, set())


def test_a_retried_request_keeps_its_labels(host):
    campaign, key = host.create(), {"Idempotency-Key": "once"}
    cleo = {"name": "Cleo", "role": "player", "external_id": host.person("Cleo")}
    first, again = (ok(campaign.owner.request("POST", "/seats", key, json=cleo), 201) for _ in range(2))
    assert (first, host.row(campaign)["external_ids"][first["id"]]) == (again, host.person("Cleo"))
    other = campaign.owner.request("POST", "/seats", key, json=cleo | {"external_id": "someone else"})
    assert refused(other) == (409, "key-reused")


def test_a_name_is_in_the_log_and_metadata_is_not(host):
    campaign = host.create(metadata={"old": "gone"})
    row = ok(campaign.owner.request("PATCH", json={"name": "Dagon\0's “Job”", "metadata": {"new": "here"}}))
    assert (row["name"], row["metadata"], row["version"]) == ("Dagon\0's “Job”", {"new": "here"}, 2)
    assert happened(campaign["Ada"].entries()[-1]) == [{"type": "campaign-renamed", "name": row["name"]}]
    assert campaign["Ada"].view()["name"] == host.row(host.server.restore(campaign.archive()))["name"] == row["name"]
    assert ok(campaign.owner.request("PATCH", json={"name": row["name"], "metadata": None})) == row

    closed = ok(campaign.owner.request("POST", "/close"))
    assert refused(campaign.owner.request("PATCH", json={"name": "Late", "metadata": {}})) == (409, "closed")
    assert host.row(campaign)["metadata"] == {"new": "here"}
    assert ok(host.request("PATCH", campaign.path, json={"metadata": {}}))["metadata"] == {}
    assert campaign.owner.view()["hash"] == closed["hash"]
    too_many = {"metadata": {str(number): "" for number in range(33)}}
    assert refused(campaign.owner.request("PATCH", json=too_many)) == (422, "invalid-request")


@pytest.mark.parametrize("label", ["a\0b", "100%_\\\"' OR 1=1 --", "Ünï 🎲 +&=", " ", "null", "7"])
def test_a_label_stays_text(host, label):
    campaign = host.create(metadata={label: label})
    added = ok(campaign.owner.request("POST", "/seats", json={"name": "Cleo", "role": "gm", "external_id": label}), 201)
    (row,) = ok(host.request("GET", f"/v1/campaigns?waiting=true&external_id={quote(label)}"))["campaigns"]
    assert (row["metadata"], row["external_ids"][added["id"]]) == ({label: label}, label)


def test_erasing_a_campaign_erases_its_rows(host, start_receiver):
    host.register(start_receiver(503))
    campaign = host.create(metadata={"by": host.person("Keeper")})
    tables = [f"SELECT count(*) FROM {name} WHERE campaign = :id" for name in ("directory", "labels", "deliveries")]
    with host.server.sql() as sql:
        assert all(sql.scalar(text(count), {"id": campaign.id}) for count in tables)
        ok(campaign.owner.request("DELETE"), 204)
        assert not any(sql.scalar(text(count), {"id": campaign.id}) for count in tables)
    if host.server.database.startswith("sqlite"):
        files = list(Path(host.server.database.removeprefix("sqlite:///")).parent.iterdir())
        eventually(lambda: not any(host.person("").encode() in file.read_bytes() for file in files))


def test_it_is_rebuilt_the_same_from_the_logs_and_the_labels(host):
    campaigns = [host.create().ask_ada(), host.create("erzulie"), host.create()]
    campaigns[0]["Bram"].send("rewind", to=2)
    ok(campaigns[2].owner.request("POST", "/close"))
    for filters in ({}, {"waiting": True}, {"closed": True}):
        before = host.rows(external_id=host.person("Keeper"), **filters)
        with host.server.sql() as sql:
            sql.execute(text("DELETE FROM directory"))
        assert host.rows(external_id=host.person("Keeper"), limit=1, **filters) == before != []


@pytest.fixture
def released_database(database_url, request):
    """Its URL, and what it holds."""
    postgres = None if database_url.startswith("sqlite") else request.getfixturevalue("postgres")
    return database_url, SETS[0].expected[SETS[0].restore(database_url, postgres)]


def test_a_released_database_fills_its_directory_unasked_and_takes_webhooks(
    released_database, start_receiver, start_server
):
    url, kept = released_database
    host = Host(start_server(url, api_key=KEY, webhook_hosts="127.0.0.1"))
    assert eventually(lambda: host.server.logged("directory-filled"))[0]["campaigns"] == len(kept)
    campaigns = [Campaign(host.server, each["created"]) for each in kept]
    for campaign in campaigns:
        view = campaign.owner.view()
        table, row = view["table"], host.row(campaign)
        awaited = {seat for prompt in table["waiting_on"] for seat in prompt["seats"]} | set(table["next_seats"])
        assert {each["seat"] for each in row["waiting"]} >= awaited
        assert (row["name"], row["version"], row["ended"]) == (view["name"], view["version"], table["ended"])
    assert host.rows(waiting=True)

    host.register(receiver := start_receiver(), "entry.appended")
    version = campaigns[0].by_id(kept[0]["gm"]).send("say", text="Still here.")["version"]
    eventually(lambda: version in [post.json["data"]["version"] for post in receiver.posts])
    assert refused(host.server.http.get("/v1/campaigns", headers=bearer(campaigns[0].owner.token)))[0] == 401
