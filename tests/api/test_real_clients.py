"""Requests as real programs, generated clients and bad networks send them."""

import gzip
import json
import socket
import subprocess

import pytest
from msgspec import Struct

from tablelog_service.api import bodies
from tablelog_service.campaigns.credentials import digest
from tests.support.client import Holder, ok, refused
from tests.support.postgres import program
from tests.support.server import eventually, until_closed

JSON = {"Content-Type": "application/json"}
SAY = b'{"type": "say", "text": "Hello"}'
JAVA = """
import java.net.URI;
import java.net.http.*;

public class Post {
    public static void main(String[] given) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(given[0]))
            .headers("Authorization", "Bearer " + given[1], "Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(given[2]));
        System.out.print(HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString()).body());
    }
}
"""


def curl(url, token, body, _, *more):
    headers = ["--header", f"Authorization: Bearer {token}", "--header", "Content-Type: application/json"]
    return [program("curl"), "--silent", "--noproxy", "*", "--http2", *headers, *more, "--data", body, url]


def chunked_curl(*arguments):
    return curl(*arguments, "--header", "Transfer-Encoding: chunked")


def java(url, token, body, folder):
    (folder / "Post.java").write_text(JAVA)
    return [program("java"), folder / "Post.java", url, token, body]


@pytest.mark.parametrize("client", [curl, chunked_curl, java])
def test_the_body_of_a_request_that_offers_http2_is_read(sqlite_server, tmp_path, client):
    campaign = sqlite_server.create()
    url = f"{sqlite_server.url}{campaign.path}/owner/tokens"
    command = client(url, campaign.owner.token, '{"read_only": true}', tmp_path)
    minted = json.loads(subprocess.run(command, capture_output=True, check=True, timeout=300).stdout)
    assert refused(Holder(campaign, None, minted["token"]).request("POST", "/close")) == (403, "read-only-token")
    assert campaign.owner.view()["version"] == 2
    assert "upgrade" not in sqlite_server.log


def head_of(campaign, path):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {campaign.owner.token}\r\n"


def test_silent_idle_and_half_sent_connections_are_closed_and_a_stream_is_not(start_server, sqlite_url):
    server = start_server(sqlite_url, idle_seconds=2)
    server.http.headers["Connection"] = "close"
    campaign = server.create()
    mint, upload = head_of(campaign, f"{campaign.path}/owner/tokens"), head_of(campaign, "/v1/archives")
    expected = {
        "": b"",
        mint: b"",
        "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n": b'"ok"',
        "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\nGET /healthz HTT": b'"ok"',
        mint + "Content-Length: 19\r\n\r\n": b"The body stopped arriving",
        mint + "Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n": b"The body stopped arriving",
        upload + "Content-Length: 900\r\n\r\n{": b"The body stopped arriving",
    }
    with campaign["Ada"].stream(after=1) as stream:
        connections = {sent: server.socket() for sent in expected}
        for sent, connection in connections.items():
            connection.sendall(sent.encode())
        for sent, connection in connections.items():
            with connection:
                assert expected[sent] in until_closed(connection)
        assert campaign["Bram"].send("say", text="Still here")["version"] == next(stream)["entry"]["version"] == 2


@pytest.mark.parametrize(
    "rest", ["Content-Length: 19\r\n\r\n", "Content-Length: 19\r\n\r\n{}", "Transfer-Encoding: chunked\r\n\r\n"]
)
def test_a_body_that_is_cut_off_is_not_taken_for_a_whole_one(sqlite_server, rest):
    campaign = sqlite_server.create()
    head = head_of(campaign, f"{campaign.path}/owner/tokens") + f"X-Request-Id: {campaign.id}\r\n"
    with sqlite_server.socket() as connection:
        connection.sendall((head + rest).encode())
        assert campaign.version == 1  # By now the server is waiting for the body.
        connection.shutdown(socket.SHUT_WR)
        (line,) = eventually(lambda: [x for x in sqlite_server.logged("request") if x["request_id"] == campaign.id])
    assert (line["code"], campaign.version) == ("bad-request", 1)


def test_a_client_that_sends_a_whole_large_body_before_it_reads_still_gets_the_refusal(sqlite_server):
    campaign, size = sqlite_server.create(), 30 * 2**20
    with sqlite_server.socket() as connection:
        connection.sendall(f"{head_of(campaign, campaign.path + '/seats')}Content-Length: {size}\r\n\r\n".encode())
        connection.sendall(bytes(size))
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_headers_that_never_end_are_cut_off(sqlite_server):
    with sqlite_server.socket() as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nCookie: ")
        with pytest.raises(ConnectionError):
            connection.sendall(b"x" * 30 * 2**20)


def test_a_gzip_body_may_have_several_members_and_must_be_whole(sqlite_server):
    campaign = sqlite_server.create()

    def post(body):
        return campaign["Ada"].request("POST", "/commands", JSON | {"Content-Encoding": "gzip"}, content=body)

    whole = gzip.compress(SAY)
    for broken in (whole[:-8], whole[:-1], whole[:-8] + bytes(8), whole + b"junk"):
        assert refused(post(broken)) == (400, "not-json")
    assert refused(post(gzip.compress(b" " * 100_000) * 2 + whole)) == (413, "too-large")
    assert ok(post(gzip.compress(SAY[:9]) + gzip.compress(SAY[9:])))["entry"]["version"] == 2


@pytest.mark.parametrize("keys", [("abc", '"abc"'), ('"abc"', "abc"), ('a"b\\c', '"a\\"b\\\\c"')])
def test_an_idempotency_key_is_the_same_with_or_without_quotes(sqlite_server, keys):
    ada = sqlite_server.create()["Ada"]
    first, second = (ok(ada.post({"type": "roll-dice", "dice": "d6"}, {"Idempotency-Key": key})) for key in keys)
    assert first == second


def test_a_quoted_key_that_the_first_release_stored_still_finds_its_entry(sqlite_server):
    ada, roll = sqlite_server.create()["Ada"], {"type": "roll-dice", "dice": "d6"}
    # That release hashed the header as it came. This spelling now unquotes to the same text.
    first = ok(ada.post(roll, {"Idempotency-Key": '"\\"abc\\""'}))
    with sqlite_server.sql() as sql:
        stored = sql.exec_driver_sql(f"SELECT max(retry_key) FROM entries WHERE campaign = '{ada.campaign.id}'")
        assert stored.scalar() == digest(f'{ada.id} "abc"')[:32]
    assert ok(ada.post(roll, {"Idempotency-Key": '"abc"'})) == first


def test_null_for_an_optional_field_is_the_same_as_leaving_it_out(sqlite_server):
    campaign = sqlite_server.create("in-nomine", options={"clock": None}, consent=None, seed=None)
    ada = campaign["Ada"]
    assert ada.game() == sqlite_server.create("in-nomine")["Ada"].game()
    assert ada.send("roll-dice", dice="d6", visibility=None)["events"][0]["public"]
    ok(campaign.owner.request("POST", f"/seats/{ada.id}/tokens", json={"read_only": None}), 201)


class Leaf(Struct, tag=True):
    size: int = 1
    limit: int | None = 2


class Tree(Struct, tag=True):
    leaves: tuple[Leaf, ...] = ()
    named: dict[str, Leaf] = {}
    limit: int = 3


def test_null_is_dropped_at_any_depth_except_where_it_has_a_meaning():
    leaf = {"type": "Leaf", "size": None, "limit": None}
    body = json.dumps({"type": "Tree", "leaves": [leaf], "named": {"top": leaf}, "limit": None}).encode()
    assert bodies.decode(body, Leaf | Tree) == Tree((Leaf(1, None),), {"top": Leaf(1, None)}, 3)


@pytest.mark.parametrize("fields", [{"dice": None}, {"dice": "d6", "visibilty": None}, {"dice": "d6", "type": None}])
def test_null_for_a_required_or_unknown_field_is_still_refused(sqlite_server, fields):
    assert refused(sqlite_server.create()["Ada"].post({"type": "roll-dice"} | fields)) == (422, "invalid-request")


@pytest.mark.parametrize("prefer", ["handling=strict", 'respond-async, Handling = "strict"; why=tests'])
def test_a_caller_who_prefers_strict_handling_is_told_of_an_unknown_parameter(sqlite_server, prefer):
    campaign, strict = sqlite_server.create(), {"Prefer": prefer}
    ada, say = campaign["Ada"], json.loads(SAY)
    for response, name in (
        (ada.post(say, strict, dry_run="true"), "dry_run"),
        (ada.request("GET", "?version=5", strict), "version"),
        (campaign.owner.request("DELETE", "?dry_run", strict), "dry_run"),
        (sqlite_server.http.get("/v1/systems?page=2", headers=strict), "page"),
    ):
        assert (refused(response), response.json()["errors"][0]["pointer"]) == ((422, "invalid-request"), f"/{name}")
    assert ok(ada.post(say, strict, include="view"))["view"]["version"] == 2
    ok(ada.post(say, {"Prefer": "handling=lenient"}, dry_run="true"))
    ok(sqlite_server.http.get(campaign.path, params={"at": 1, "token": ada.mint(True).token}, headers=strict))
