import gzip
import json

import pytest

from tests.support.client import happened, ok, refused

JSON = {"Content-Type": "application/json"}
SAY = b'{"type": "say", "text": "Hello"}'


def post(campaign, body, **headers):
    return campaign["Ada"].request("POST", "/commands", JSON | headers, content=body)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "empty"),
        (b"{'type': 'say'}", 400, "not JSON"),
        (b'{"type": "sey", "text": ', 400, "not JSON"),
        (b'{"type": "say", "text": "caf\xe9"}', 400, "UTF-8"),
        (b'{"type": "say", "text": "\\ud800"}', 400, "not JSON"),
        (b'{"text": ' + b"[" * 50_000, 400, "nested too deeply"),
        (b"[]", 422, "The body: Expected an object, got a list."),
        (b"{}", 422, "/type: This field is required."),
        (b'{"type": 7}', 422, "/type: Expected text, got a whole number."),
        (b'{"type": "roll_dice"}', 422, "/type: There is no such command. Did you mean roll-dice?"),
        (b'{"type": "say"}', 422, "Text: This field is required."),
        (b'{"type": "say", "text": "Hi", "a/b": 1}', 422, "/a~1b: There is no such field."),
        (b'{"type": "say", "text": "Hi", "to": [1]}', 422, "/to/0: Expected text"),
        (b'{"type": "say", "text": "Hi", "to": []}', 422, "To: Give at least 1."),
        (b'{"type": "say", "text": "%b"}' % (b"x" * 8001), 422, "Text: This has 8,001 characters, and 8,000 is"),
        (b'{"type": "rewind", "to": "1"}', 422, "/to: Expected a whole number, got text."),
        (b'{"type": "rewind", "to": 1.5}', 422, "To: Give a whole number from 1 to 2,147,483,647."),
        (b'{"type": "rewind", "to": 1e999}', 422, "To: Give a whole number from 1 to"),
        (b'{"type": "rewind", "to": %b}' % (b"9" * 30), 422, "To: Give a whole number from 1 to"),
        (b'{"type": "start-scene", "title": " "}', 422, "Title: This cannot be blank."),
        (b'{"type": "oppose", "prompt": "p", "card": "1H"}', 422, "/card: There is no such choice as '1H'."),
        (b" " * 131_073, 413, "128 KiB"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_body_gets_a_problem_that_names_the_cause_and_writes_nothing(sqlite_server, body, status, cause):
    campaign = sqlite_server.create()
    response = post(campaign, body)
    assert refused(response)[0] == status
    assert cause in response.json()["detail"]
    assert (status == 422) == ("errors" in response.json())
    assert campaign.version == 1


@pytest.mark.parametrize(
    ("body", "headers", "outcome"),
    [
        (SAY, {"Content-Type": "application/x-www-form-urlencoded"}, (415, "unsupported-media-type")),
        (SAY, {"Content-Encoding": "br"}, (415, "unsupported-media-type")),
        (SAY, {"Content-Encoding": "gzip"}, (400, "not-json")),
        (gzip.compress(b" " * 10**7), {"Content-Encoding": "gzip"}, (413, "too-large")),
        (iter([b" " * 100_000] * 2), {}, (413, "too-large")),
        (SAY, {"Idempotency-Key": "k" * 256}, (422, "invalid-request")),
    ],
    ids=["form", "brotli", "not gzip", "bomb", "chunked", "long key"],
)
def test_bad_headers_and_sizes(sqlite_server, body, headers, outcome):
    assert refused(post(sqlite_server.create(), body, **headers)) == outcome


def test_bodies_as_real_clients_send_them(sqlite_server):
    campaign = sqlite_server.create()
    ok(post(campaign, b"\xef\xbb\xbf" + SAY + b"\r\n"))
    ok(post(campaign, SAY, **{"Content-Type": "Application/JSON; charset=UTF-8"}))
    ok(post(campaign, iter([SAY[:9], SAY[9:]])))
    ok(post(campaign, gzip.compress(SAY), **{"Content-Encoding": "gzip"}))
    ok(post(campaign, SAY, Authorization=f"bearer  {campaign['Ada'].token}"))
    ok(post(campaign, b'{"type": "narrate", "text": "Fog"}'))
    ok(post(campaign, b'{"to": 1.0, "type": "rewind"}'))
    ok(campaign["Ada"].request("GET", "/entries/?_=1735000000"))


@pytest.mark.parametrize(
    "query", ["?at=0", "?at=x", "?at=1&at=2", "?at=" + "9" * 5000, "/entries?limit=1001", "/entries?after=-1",
              "/entries?wait=61", "/entries?before=%ff", "/stream?include=secrets", "/chronicle?format=pdf"],
    ids=lambda query: query[:30],
)  # fmt: skip
def test_a_bad_parameter_is_named(sqlite_server, query):
    response = sqlite_server.create()["Ada"].request("GET", query)
    assert refused(response) == (422, "invalid-request")
    assert f"parameter {query.partition('?')[2].partition('=')[0]} " in response.json()["detail"]


def test_an_unknown_path_or_method_is_a_problem_too(sqlite_server):
    assert refused(sqlite_server.http.get("/v1/chess/catalog")) == (404, "not-found")
    assert refused(sqlite_server.http.get("/static/../../pages.py")) == (404, "not-found")
    response = sqlite_server.http.put("/v1/systems")
    assert refused(response) == (405, "method-not-allowed")
    assert set(response.headers["allow"].split(", ")) == {"GET", "HEAD", "OPTIONS"}


@pytest.mark.parametrize(
    "text",
    [
        "nul \0 \\u0000",
        "'); DROP TABLE entries; -- %s :id ?",
        "𝕮 👩‍👩‍👧 \u2028 \u202e \x7f \ufffe",
        'a\r\ndata: ,"hash":""',
    ],
)
def test_any_text_in_any_field_is_kept_exactly(server, text):
    campaign = server.create(name=text, seats={text: "gm"}, seed=text)
    seat = campaign[text]
    ok(seat.post({"type": "narrate", "text": text}, {"Idempotency-Key": json.dumps(text).replace("\x7f", "")}))
    seat.send("prepare-creature", creature="ghoul", name=text)
    for copy in (campaign.fork(), server.restore(campaign.archive())):
        with copy[text].stream(after=1) as stream:
            assert happened(next(stream)["entry"])[0]["text"] == text
        assert (copy[text].view()["name"], copy[text].game()["prepared"][0]["name"]) == (text, text)
        assert copy[text].get("/audit")["ok"]
