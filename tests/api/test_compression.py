"""Compression of replies, and caching of the web table's files."""

import pytest

from tablelog_service.api.operations import OPERATIONS
from tests.support.client import ok, refused

GZIP, PLAIN = {"Accept-Encoding": "gzip"}, {"Accept-Encoding": "identity"}
PAGES = ["/", "/static/app.js", "/static/swagger-ui-bundle.js", "/v1/cthulu/openapi.json"]


@pytest.mark.parametrize("path", ["", "/actions", "/entries", "/archive", "/chronicle"])
def test_a_reply_is_compressed_for_a_client_that_asks(sqlite_server, path):
    campaign = sqlite_server.create()
    campaign["Ada"].send("narrate", text="Fog. " * 200)
    reader = campaign["Ada"] if path == "/actions" else campaign.owner
    zipped, plain = reader.request("GET", path, GZIP), reader.request("GET", path, PLAIN)
    assert (zipped.headers["content-encoding"], zipped.headers["vary"]) == ("gzip", "Accept-Encoding")
    assert ("content-encoding" in plain.headers, plain.content) == (False, zipped.content)
    assert zipped.num_bytes_downloaded < plain.num_bytes_downloaded


@pytest.mark.parametrize(
    ("accepted", "coding"),
    [("gzip;q=0", None), ("br, gzip ; Q=0.000, identity", None), ("br", None), ("br;q=0, gzip;q=0.5", "gzip")],
)
def test_the_weights_of_accept_encoding_are_obeyed(sqlite_server, accepted, coding):
    for path in (*PAGES, "/v1/mu/catalog"):
        response = sqlite_server.http.get(path, headers={"Accept-Encoding": accepted})
        assert (response.status_code, response.headers.get("content-encoding")) == (200, coding)


def test_a_reply_that_holds_a_token_is_never_compressed(sqlite_server):
    campaign = sqlite_server.create(seats={f"Seat {number}": "gm" for number in range(20)})
    for response in (
        campaign.owner.request("POST", "/forks", GZIP),
        sqlite_server.upload(campaign.archive(), **GZIP),
        sqlite_server.http.post("/v1/mu/campaigns", headers=GZIP, json={"name": "A", "seats": seats(20)}),
    ):
        assert ok(response, 201)["owner_token"]
        assert (len(response.content) > 1000, response.headers.get("content-encoding")) == (True, None)


def seats(count):
    return [{"name": f"Seat {number}", "role": "gm"} for number in range(count)]


def test_no_operation_whose_reply_has_a_secret_field_is_compressible():
    secret = ("token", "secret")
    holding = [o for o in OPERATIONS if any(f.endswith(secret) for f in getattr(o.reply, "__struct_fields__", ()))]
    assert len(holding) >= 6
    assert [operation.name for operation in holding if operation.compressible] == []


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.parametrize("encoding", [GZIP, PLAIN], ids=["gzip", "plain"])
def test_a_page_is_kept_and_revalidated(sqlite_server, path, encoding):
    page = sqlite_server.http.get(path, headers=encoding)
    assert (page.headers["cache-control"], page.headers["x-content-type-options"]) == ("no-cache", "nosniff")
    for tag, status, body in ((f"W/{page.headers['etag']}", 304, b""), ('"older"', 200, page.content)):
        again = sqlite_server.http.get(path, headers=encoding | {"If-None-Match": tag})
        assert (again.status_code, again.content, again.headers["etag"]) == (status, body, page.headers["etag"])
        assert again.headers["content-security-policy"] == page.headers["content-security-policy"]
    assert sqlite_server.http.head(path).headers["etag"] == page.headers["etag"]


@pytest.mark.parametrize("name", ["", "ui", "app.js/x", "%00", "x" * 300, "..%2Fpages.py", "%2Fetc%2Fpasswd"])
def test_a_path_that_is_no_file_of_the_table_is_404(sqlite_server, name):
    response = sqlite_server.http.get(f"/static/{name}")
    assert (refused(response), response.headers["cache-control"]) == ((404, "not-found"), "no-store")
