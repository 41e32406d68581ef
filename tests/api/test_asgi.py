"""The application is an ordinary one: it runs under Litestar's test client, and under stock ASGI servers."""

import importlib
import signal
import sys

import pytest
from litestar.testing import TestClient

from tablelog_domain.systems import SYSTEMS
from tablelog_service.api.app import create_app
from tablelog_service.settings import Settings, SetupError
from tests.api.test_erased_while_read import cut_export
from tests.support.client import Api, ok, refused
from tests.support.server import OtherServer, until_closed

SERVERS = {
    "uvicorn": ("uvicorn", "--port", "{port}", "--no-access-log"),
    "hypercorn": ("hypercorn", "--bind", "127.0.0.1:{port}", "--workers", "0"),
}


def plays(api):
    assert ok(api.http.get("/healthz")) == ok(api.http.get("/readyz")) == {"status": "ok"}
    assert "<title>" in api.http.get("/").text
    assert refused(api.http.get("/nowhere")) == (404, "not-found")
    campaign = api.create()
    entry = campaign["Ada"].send("say", text="Hello")
    assert campaign["Bram"].get("/entries", after=1, wait=5)["entries"] == [entry]
    assert api.restore(campaign.archive()).version == 3
    return campaign


def import_asgi(monkeypatch, **variables):
    for name, value in variables.items():
        monkeypatch.setenv(f"TABLELOG_{name.upper()}", value)
    monkeypatch.delitem(sys.modules, "tablelog_service.asgi", raising=False)
    return importlib.import_module("tablelog_service.asgi")


def test_under_the_test_client_it_migrates_its_database_and_plays(monkeypatch, database_url):
    with TestClient(import_asgi(monkeypatch, database=database_url).app) as client:
        plays(Api().using(client))


def test_a_mistaken_variable_is_named(monkeypatch):
    with pytest.raises(SetupError, match="TABLELOG_RATE_LIMIT"):
        import_asgi(monkeypatch, rate_limit="lots")


def test_it_serves_the_systems_that_it_is_given(sqlite_url, sqlite_server):
    with TestClient(create_app(Settings(database=sqlite_url), {"mu": SYSTEMS["mu"]})) as client:
        assert [system["id"] for system in ok(client.get("/v1/systems"))["systems"]] == ["mu"]
        assert [tag["name"] for tag in ok(client.get("/openapi.json"))["tags"]] == ["server", "mu"]
        assert refused(client.get("/v1/cthulu/catalog")) == (404, "not-found")
        assert refused(Api().using(client).upload(sqlite_server.create("cthulu").archive())) == (422, "unknown-system")


@pytest.mark.parametrize("name", SERVERS)
def test_under_another_server_it_plays_streams_cuts_a_broken_export_and_stops(name, sqlite_url):
    server = OtherServer(sqlite_url, *SERVERS[name])
    try:
        campaign = plays(server)
        cut_export(server)
        with campaign["Bram"].stream(after=2) as stream:
            assert campaign["Ada"].send("say", text="Again") == next(stream)["entry"]
            server.process.send_signal(signal.SIGTERM)
            assert list(stream) == []
        server.process.wait(timeout=60)
    finally:
        server.close()


@pytest.mark.parametrize(
    "rest",
    [
        'Content-Length: 19\r\n\r\n{"read_only": true}',
        'Transfer-Encoding: chunked\r\n\r\n13\r\n{"read_only": true}\r\n0\r\n\r\n',
    ],
    ids=["sized", "chunked"],
)
def test_a_body_that_the_server_drops_is_not_taken_for_an_empty_one(sqlite_url, rest):
    server = OtherServer(sqlite_url, "uvicorn", "--port", "{port}", "--http", "httptools")
    try:
        campaign = server.create()
        with server.socket() as connection:
            connection.sendall(
                f"POST {campaign.path}/owner/tokens HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade, close\r\n"
                f"Upgrade: h2c\r\nAuthorization: Bearer {campaign.owner.token}\r\n{rest}".encode()
            )
            assert b"no Upgrade header" in until_closed(connection)
        assert campaign.version == 1
    finally:
        server.close()
