"""What was acknowledged survives a crash of PostgreSQL, even one that is set not to wait for the disk."""

from contextlib import closing

import pytest

from tests.operations.proxies import pgbouncer
from tests.support.client import ok, refused
from tests.support.postgres import Postgres
from tests.support.server import eventually


@pytest.mark.parametrize("pooled", [False, True], ids=["direct", "behind pgbouncer"])
def test_with_synchronous_commit_off_nothing_acknowledged_is_lost(start_server, pooled):
    with closing(Postgres()) as postgres, pgbouncer(postgres.port, "postgres") as pooler:
        postgres.sql("ALTER DATABASE postgres SET synchronous_commit = off")
        postgres.configure("wal_writer_delay", "10s")
        server = start_server(postgres.url(port=pooler if pooled else None))

        def crash():
            postgres.stop()
            postgres.start()
            eventually(lambda: server.http.get("/readyz").status_code == 200)

        campaign = server.create()
        crash()
        sent = [campaign["Ada"].send("roll-dice", dice="d20") for _ in range(20)]
        crash()
        assert campaign["Ada"].entries()[1:] == sent
        ok(campaign.owner.request("DELETE"), 204)
        crash()
        assert refused(campaign.owner.request("GET")) == (404, "unknown-campaign")
        server.kill()
