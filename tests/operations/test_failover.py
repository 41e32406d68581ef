"""Two real PostgreSQL servers, one streaming from the other."""

from contextlib import closing

import pytest

from tests.operations.load import Load
from tests.operations.proxies import Relay
from tests.support.client import happened, ok, refused
from tests.support.postgres import Postgres
from tests.support.server import eventually

CUT_ALL = """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'tablelog'"""


@pytest.fixture
def primary():
    with closing(Postgres()) as server:
        yield server


@pytest.fixture
def standby(primary):
    """A synchronous one: it has every commit that was acknowledged."""
    with closing(Postgres(standby_of=primary)) as server:
        primary.configure("synchronous_standby_names", "*")
        eventually(lambda: primary.sql("SELECT sync_state FROM pg_stat_replication") == [("sync",)])
        yield server


@pytest.fixture
def both(primary, standby):
    return f"postgresql://tablelog@127.0.0.1:{standby.port},127.0.0.1:{primary.port}/postgres"


def test_the_primary_dies_under_load_and_the_standby_takes_over(start_server, primary, standby, both):
    nodes = [start_server(both, poll_seconds=3600) for _ in range(2)]
    quiet = nodes[0].create()
    with Load(nodes) as load, quiet["Ada"].stream(after=1) as stream:
        primary.stop()
        eventually(lambda: load.failures[503] > 6)
        assert [refused(node.http.get("/readyz")) for node in nodes] == [(503, "unavailable")] * 2
        standby.promote()
        load.goes_on()
        eventually(lambda: standby.sql("SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'") == [(2,)])
        assert quiet.via(nodes[1])["Bram"].send("say", text="Back") == next(stream)["entry"]
        assert [ok(node.http.get("/readyz")) for node in nodes] == [{"status": "ok"}] * 2
    load.check()


def test_the_address_leads_to_the_standby_for_a_moment(start_server, primary, standby):
    with closing(Relay(primary.port)) as address:
        server = start_server(primary.url(port=address.port))
        with Load([server]) as load:
            address.upstream = standby.port
            primary.sql(CUT_ALL)
            eventually(lambda: load.failures[503] > 6)
            assert refused(server.http.get("/readyz")) == (503, "unavailable")
            address.upstream = primary.port
            load.goes_on()
            ok(server.http.get("/readyz"))
        load.check()


def test_a_server_that_was_read_only_for_a_moment_is_written_to_again(start_server, primary):
    server = start_server(primary.url())
    with Load([server]) as load:
        primary.sql("ALTER ROLE tablelog SET default_transaction_read_only = on")
        primary.sql(CUT_ALL)
        eventually(lambda: load.failures[503] > 6)
        assert refused(server.http.get("/readyz")) == (503, "unavailable")
        primary.sql("BEGIN READ WRITE; ALTER ROLE tablelog RESET default_transaction_read_only; COMMIT")
        load.goes_on()
    load.check()


def test_a_node_drops_entries_that_a_failover_lost_though_others_have_their_versions(
    start_server, primary, standby, both
):
    stale, other = start_server(both), start_server(both)
    read, played = stale.create(), stale.create()
    primary.configure("synchronous_standby_names", "")
    standby.stop()
    for campaign in (read, played):
        campaign["Ada"].send("say", text="Lost")
    primary.stop()
    standby.start()
    standby.promote()
    for campaign in (read, played):
        campaign.via(other)["Ada"].send("say", text="Kept")

    assert happened(read["Ada"].entries()[1])[0]["text"] == "Kept"
    played["Ada"].send("say", text="Next")
    assert [happened(entry)[0]["text"] for entry in played["Ada"].entries()[1:]] == ["Kept", "Next"]
    assert played["Ada"].get("/audit")["ok"]
