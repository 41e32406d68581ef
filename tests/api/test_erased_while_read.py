"""What is read of a campaign while it is being erased must never pass for the whole."""

import httpx
import pytest
from litestar.testing import TestClient

from tablelog_domain.systems import SYSTEMS
from tablelog_service.api.app import create_app
from tablelog_service.settings import Settings
from tablelog_service.store.store import Store
from tests.support.client import Api, bearer, ok, refused


def cut_export(server, encoding="identity"):
    """The log is larger than the sockets' buffers, so the server is still reading it when the campaign goes."""
    campaign = server.create()
    for number in range(250):
        noise = "".join(chr(0x20000 + pow(number * 8000 + each, 5, 42_589)) for each in range(8000))
        campaign["Ada"].send("narrate", text=noise)
    headers = bearer(campaign.owner.token) | {"Accept-Encoding": encoding}
    with server.http.stream("GET", campaign.path + "/archive", headers=headers) as export:
        assert export.status_code == 200
        ok(campaign.owner.request("DELETE"), 204)
        with pytest.raises((httpx.RemoteProtocolError, httpx.ReadError)):
            export.read()


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_an_export_is_cut(sqlite_server, encoding):
    cut_export(sqlite_server, encoding)


@pytest.mark.parametrize("path", ["/audit", "/stats", "/chronicle", "/archive", "/entries", "?at=2"])
def test_a_reply_that_has_not_begun_is_404(sqlite_url, monkeypatch, path):
    with TestClient(create_app(Settings(database=sqlite_url), {"cthulu": SYSTEMS["cthulu"]})) as client:
        campaign = Api().using(client).create()
        for _ in range(12):
            campaign["Ada"].send("say", text="Hello")
        read_page = Store.page

        def erase_then_read(store, *arguments):
            store.erase(campaign.id)
            return read_page(store, *arguments)

        monkeypatch.setattr(Store, "page", erase_then_read)
        assert refused(campaign.owner.request("GET", path)) == (404, "unknown-campaign")
