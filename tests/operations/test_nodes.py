"""Many nodes on one database, with no sticky routing."""

import time

import httpx
import pytest

from tests.games.in_nomine.test_over_http import two_in_a_room
from tests.operations.load import Load
from tests.operations.proxies import nginx, pgbouncer
from tests.support.client import SHEET, Api, happened, ok, refused
from tests.support.forgery import overwrite
from tests.support.server import eventually


def together(start_server, url, count=2, **settings):
    nodes = [start_server(url, wait=False, **settings) for _ in range(count)]
    for node in nodes:
        node.wait_until_ready()
    return nodes


def test_nodes_that_start_together_migrate_once_and_race_for_the_same_tables(start_server, database_url):
    nodes = together(start_server, database_url, 3)
    with nodes[0].sql() as sql:
        assert sql.exec_driver_sql("SELECT count(*) FROM alembic_version").scalar() == 1
    with Load(nodes, tables=2) as load:
        load.goes_on()
    assert not load.failures
    load.check()


def test_no_node_answers_from_a_stale_cache(start_server, database_url):
    one, other = together(start_server, database_url)
    here = one.create()
    there = here.via(other)
    there["Ada"].view()

    here["Ada"].send("create-character", sheet=SHEET)
    assert there["Bram"].game()["characters"]
    here["Keeper"].send("start-session")
    there["Ada"].send("draw-on-stress", character="c2-1")
    assert here["Keeper"].refusal("start-session") == (409, "session-open")

    roll, key = {"type": "roll-dice", "dice": "9d20"}, {"Idempotency-Key": "one"}
    assert ok(here["Ada"].post(roll, key)) == ok(there["Ada"].post(roll, key))
    ok(here["Ada"].post(roll, {"If-Match": '"5"'}))
    ok(there["Ada"].post(roll, {"If-Match": '"6"'}))

    here["Ada"].mint()
    assert refused(there["Ada"].post(roll)) == (401, "wrong-token")
    cleo = here.add_seat("Cleo")
    cleo.campaign = there
    cleo.send("say", text="Hello")
    ok(here.owner.request("DELETE"), 204)
    assert refused(cleo.post(roll)) == refused(cleo.request("GET")) == (404, "unknown-campaign")


def test_a_push_crosses_nodes_by_notification_however_long_its_text(start_server, postgresql_url):
    one, other = together(start_server, postgresql_url, poll_seconds=3600)
    campaign = one.create()
    with one.sql() as sql:
        listening = "SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'LISTEN%%' AND datname = current_database()"
        eventually(lambda: sql.exec_driver_sql(listening).scalar() == 2)
    with campaign.via(other)["Bram"].stream(after=1) as stream:
        campaign["Ada"].send("narrate", text="👻" * 8000)
        assert happened(next(stream)["entry"])[0]["text"] == "👻" * 8000
        campaign["Bram"].mint()
        assert list(stream) == []


def test_workers_share_a_port_a_database_and_their_metrics(start_server, database_url):
    server = start_server(database_url, workers=2)
    server.http.headers["Connection"] = "close"
    with Load([server]) as load, load.campaigns[0]["Watcher"].stream() as stream:
        assert [update["entry"]["version"] for update in stream.take(30)] == list(range(1, 31))
    load.check()
    counted = 'tablelog_request_seconds_count{operation="send_command",status="200",system="cthulu"}'
    eventually(lambda: f"{counted} {len(load.acknowledged)}.0" in server.http.get("/metrics").text)


def test_behind_pgbouncer_in_transaction_mode(start_server, postgres, postgresql_url):
    name = postgresql_url.rpartition("/")[2]
    with pgbouncer(postgres.port, name) as port:
        nodes = together(start_server, postgres.url(name, port).replace("postgresql:", "postgres:"))
        with Load(nodes) as load, load.campaigns[0]["Watcher"].stream() as stream:
            stream.take(30)
        assert not load.failures
        load.check()
        quiet = nodes[1].restore(load.campaigns[0].fork().archive())
        with quiet["Ada"].stream(after=quiet.version) as stream:
            assert quiet.via(nodes[0])["Ada"].send("say", text="Hello") == next(stream)["entry"]
        for node in nodes:
            node.kill()


def test_behind_nginx_streams_are_not_buffered_or_cut_and_weakened_etags_work(start_server, postgresql_url):
    nodes = together(start_server, postgresql_url, heartbeat_seconds=0.2)
    with nginx(*(httpx.URL(node.url).port for node in nodes)) as port:
        campaign = Api().connect(f"http://127.0.0.1:{port}/tablelog").create()
        ada = campaign["Ada"]
        with ada.stream(after=1) as stream:
            time.sleep(3.5)  # Past the proxy's read timeout.
            assert ada.send("say", text="Hello") == next(stream)["entry"]
        etag = ada.request("GET").headers["etag"]
        assert (etag, ada.request("GET", headers={"If-None-Match": etag}).status_code) == ('W/"2"', 304)
        ok(ada.post({"type": "say", "text": "Again"}, {"If-Match": etag}))
        assert campaign.api.restore(campaign.archive()).version == 4

        ada = campaign.via(Api().connect(f"http://127.0.0.1:{port}/passed"))["Ada"]
        with ada.stream(after=3, include="changes") as stream:
            assert stream.response.headers["content-encoding"] == "gzip"
            for text in ("Whole", "Patched"):
                assert ada.send("say", text=text) == next(stream)["entry"]


@pytest.mark.parametrize("then", ["read", "command"])
def test_a_node_that_is_ahead_of_a_restored_database_falls_back_and_leaves_no_gap(start_server, sqlite_url, then):
    server = start_server(sqlite_url)
    campaign = server.create()
    for text in "abc":
        campaign["Ada"].send("say", text=text)
    overwrite(server, campaign, {3: None, 4: None})
    assert (campaign.version if then == "read" else campaign["Ada"].send("say", text="d")["version"] - 1) == 2
    assert campaign["Ada"].get("/audit")["ok"]


def test_a_clock_entry_is_written_once_however_many_nodes_watch(start_server, database_url):
    nodes = together(start_server, database_url)
    campaign, una, _ = two_in_a_room(nodes[0])
    keeper = campaign["Keeper"]
    keeper.send("pause-clock")
    campaign["Ada"].send("sing", character=una, song="corporeal-form")
    after = keeper.send("advance-clock", seconds=9 * 60 - 2)["version"]
    with campaign["Ada"].stream(after=after) as here, campaign.via(nodes[1])["Ada"].stream(after=after) as there:
        keeper.send("resume-clock")
        assert here.take(2) == there.take(2)
    assert [entry["kind"] for entry in campaign.via(nodes[1]).owner.entries()[after:]] == ["game", "clock"]
