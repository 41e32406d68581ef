"""Long work on a real server. Reading a marked log never ends, so only a hang-up can stop it."""

import sys
from contextlib import ExitStack

import pytest

from tests.support.client import bearer, ok
from tests.support.server import Server, eventually

ENDLESS = """
from tablelog_service.campaigns.jobs import pause
from tablelog_service.cli import main
from tablelog_service.store.store import Store
from tablelog_service.archive.checking import CheckedArchive

def endless_if_marked(method):
    def reading(*arguments):
        read = method(*arguments)
        while "Forever" in repr(read):
            pause()
        return read
    return reading

Store.page = endless_if_marked(Store.page)
CheckedArchive._keep = endless_if_marked(CheckedArchive._keep)
main()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('long')}/tablelog.db"
    running = Server(url, (sys.executable, "-c", ENDLESS, "serve"), cache_mib=0)
    yield running
    running.close()


def endless(server):
    campaign = server.create()
    campaign["Ada"].send("narrate", text="Forever")
    campaign["Ada"].send("narrate", text="And a day")
    return campaign


def ask(server, method, path, token, body=b""):
    connection = server.socket()
    head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: {bearer(token)['Authorization']}\r\n"
    connection.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
    return connection


def until_long_jobs(server, count):
    eventually(lambda: server.metric("tablelog_long_jobs") == count)


@pytest.mark.parametrize(
    "path", ["/audit", "/chronicle", "/archive", "/events", "/stats", "/sessions", "/entries?q=day", "?at=2"]
)
def test_a_question_stops_when_its_client_hangs_up(server, path):
    campaign = endless(server)
    with ask(server, "GET", campaign.path + path, campaign.owner.token):
        until_long_jobs(server, 1)
    until_long_jobs(server, 0)


def test_a_fork_and_an_import_stop_and_leave_nothing(server):
    plain = server.create()
    plain["Ada"].send("narrate", text="Briefly")
    archive, campaign = plain.archive().replace(b"Briefly", b"Forever"), endless(server)
    with (
        ask(server, "POST", campaign.path + "/forks", campaign.owner.token),
        ask(server, "POST", "/v1/archives", "none", archive),
    ):
        until_long_jobs(server, 2)
    until_long_jobs(server, 0)
    with server.sql() as sql:
        eventually(lambda: sql.exec_driver_sql("SELECT count(*) FROM campaigns WHERE NOT visible").scalar() == 0)


def test_another_table_is_served_while_audits_and_replays_never_end(server):
    audited, cold, small = endless(server), [endless(server) for _ in range(6)], server.create()
    with ExitStack() as clients:
        for _ in range(10):
            clients.enter_context(ask(server, "GET", audited.path + "/audit", audited["Watcher"].token))
        for campaign in cold:
            clients.enter_context(ask(server, "GET", campaign.path, campaign["Ada"].token))
        until_long_jobs(server, 2 + len(cold))
        server.create()  # It takes the cache, so the next view is a cold one.
        small["Ada"].view()
        small["Ada"].send("narrate", text="Fog.")
        assert "Fog." in small["Bram"].request("GET", "/chronicle").text
        assert small["Ada"].send("undo")["kind"] == "rewind"
        assert ok(small["Bram"].request("GET", "/audit"))["ok"]
    until_long_jobs(server, 0)
