"""Walks every GET operation on a campaign, with each format and each value below of each parameter.

A new route joins by itself. A new parameter needs some values here.
"""

import re
from itertools import product

import pytest

from tablelog_service.api.operations import CAMPAIGN, OPERATIONS
from tests.support.client import SHEET, bearer, ok

RETRACTED, WHISPERED, LATER = "xretractedx", "xwhisperedx", "xlaterx"
UNTIL = 11
SAMPLES = {
    "at": [7, 10, UNTIL, UNTIL + 2],
    "after": [5, UNTIL + 2],
    "before": [UNTIL + 5],
    "limit": [2],
    "from": [1, UNTIL + 2],
    "to": [7, UNTIL + 2],
    "q": [RETRACTED, WHISPERED, LATER, "hello"],
    "type": ["said", "narrated", "words-retracted", "rewound"],
    "seat": ["s1-2", "s14-1"],
    "character": ["c2-1", "c15-1"],
    "session": [1, 2],
    "track": ["stress"],
    "hash": ["0" * 64],
    "wait": [0],
}
READS = [each for each in OPERATIONS if each.method == "GET" and each.path.startswith(CAMPAIGN)]


def values_of(parameter):
    schema = parameter.schema()
    return schema.get("items", schema).get("enum") or SAMPLES[parameter.name]


def queries(operation):
    values = {parameter.name: values_of(parameter) for parameter in operation.query}
    formats = [{"format": each} for each in values.pop("format", ())] or [{}]
    singles = [{}, *({name: value} for name in values for value in values[name])]
    required = {"from": 1} if "from" in values else {}
    return [required | shape | single for shape, single in product(formats, singles)]


def read(holder, path, query, last):
    http = holder.campaign.api.http
    with http.stream("GET", holder.campaign.path + path, params=query, headers=bearer(holder.token)) as response:
        if response.headers["content-type"] != "text/event-stream":
            body = response.read().decode()
        else:
            body, lines = "", response.iter_lines()
            while query.get("after", 0) < last and not re.search(rf"^id: {last}\b", body, re.MULTILINE):
                body += next(lines) + "\n"
            body += next(lines)
        return response.status_code, response.headers.get("etag"), body


def walk(holder):
    """Every reply, by operation and query."""
    last, replies = holder.view()["version"], {}
    for operation in READS:
        path = operation.path.removeprefix(CAMPAIGN).format(character="c2-1")
        for query in queries(operation):
            replies[operation.name, *query.items()] = read(holder, path, query, last)
    return replies


def holding(replies, words):
    return {key[0] for key, (_, _, body) in replies.items() if words in body}


def matching(replies, words):
    """The operations whose search for some words finds more than a search for words that nobody has used."""
    searches = {key: tuple(("q", LATER) if part == ("q", words) else part for part in key) for key in replies}
    return {key[0] for key, unused in searches.items() if replies[key] != replies[unused]}


@pytest.fixture
def played(sqlite_server):
    """Up to version `UNTIL`. Versions 5 to 8 are to be retracted, and 8 is undone."""
    campaign = sqlite_server.create(consent="gm").ask_ada()
    ada, keeper = campaign["Ada"], campaign["Keeper"]
    ada.send("say", text=RETRACTED)
    ada.send("say", text=RETRACTED, to=[keeper.id])
    ada.send("narrate", text=RETRACTED)
    ada.send("narrate", text=RETRACTED)
    keeper.send("undo")
    ada.send("say", text=WHISPERED, to=[keeper.id])
    assert ada.send("say", text="Hello")["version"] == UNTIL
    return campaign


def test_only_the_archive_gives_or_finds_retracted_words(played):
    ada, share = played["Ada"], played.share("gm", until=10, whispers=True)
    before = walk(played.owner)  # It also fills whatever the server keeps.
    assert holding(before, RETRACTED) >= {"get_entries", "get_stream", "get_chronicle", "get_archive"}
    assert matching(before, RETRACTED) >= {"get_entries"}
    assert holding(walk(share), RETRACTED) == holding(before, RETRACTED) - {"get_archive"}
    for version in range(5, 9):
        ada.send("retract", version=version)
    played["Keeper"].send("rewind", to=8)
    for holder in (played.owner, ada, share):
        replies = walk(holder)
        assert holding(replies, RETRACTED) == ({"get_archive"} if holder is played.owner else set())
        assert matching(replies, RETRACTED) == set()


def test_no_route_gives_or_finds_a_whisper_that_a_share_hides(played):
    played["Ada"].send("retract", version=6)
    shown, hidden = walk(played.share("gm", whispers=True)), walk(played.share("gm"))
    assert holding(shown, WHISPERED) >= matching(shown, WHISPERED) >= {"get_entries"}
    assert holding(shown, "whispers to") >= holding(shown, "words-retracted") >= {"get_entries"}
    assert holding(hidden, WHISPERED) | holding(hidden, "whispers to") | holding(hidden, "words-retracted") == set()
    assert matching(hidden, WHISPERED) == set()


def test_no_later_play_changes_any_reply_to_a_share_with_a_last_version(played):
    share, keeper = played.share("gm", until=UNTIL, whispers=True), played["Keeper"]
    before = walk(share)
    answered = {key[0] for key, (status, _, _) in before.items() if status == 200}
    assert answered == {operation.name for operation in READS if operation.who in ("reader", "seat")}

    keeper.send("set-track", character="c2-1", track="stress", value=4, reason=LATER)
    keeper.send("rewind", to=2)
    played.add_seat(LATER).send("create-character", sheet=SHEET | {"name": LATER})
    keeper.send("start-session")
    keeper.send("start-scene", title=LATER)
    keeper.send("roll-dice", dice="9d6")
    ok(played.owner.request("PATCH", f"/seats/{played['Ada'].id}", json={"name": LATER}))
    ok(played.owner.request("PATCH", json={"name": LATER}))
    ok(played.owner.request("POST", "/close"))
    assert holding(walk(played.owner), LATER) >= {"get_view", "get_entries", "get_chronicle", "get_audit"}

    after = walk(share)
    assert [key for key in before if after[key] != before[key]] == []
