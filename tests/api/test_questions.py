"""The filters, sessions, changes, series and flat events, over HTTP."""

import csv
import io
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import jsonpatch
import pytest

from tests.support.client import SHEET, happened, ok, refused
from tests.support.server import ROOT, environment

COLUMNS = ["version", "time", "session", "scene", "seat", "type", "about", "public", "undone", "text", "data"]


@pytest.fixture
def played(campaign):
    keeper, ada = campaign["Keeper"], campaign["Ada"]
    campaign.obed = happened(ada.send("create-character", sheet=SHEET))[0]["character"]["id"]  # Version 2
    campaign.ghoul = happened(keeper.send("prepare-creature", creature="ghoul"))[0]["character"]["id"]
    keeper.send("start-session", title="Low tide")  # 4
    keeper.send("start-scene", title="The quay", free_play=True)
    ada.send("narrate", text="We meet at the CAFÉ Øresund, where it’s 灯台の下.")  # 6
    keeper.send("say", text="The cafe is a trap.", to=[ada.id])
    keeper.send("set-track", character=campaign.obed, track="stress", value=3, reason="Fog")  # 8
    keeper.send("end-scene")
    keeper.send("end-session")
    keeper.send("start-session")  # 11
    ada.send("roll-dice", dice="3d6")
    return campaign


def versions(holder, **query):
    return [entry["version"] for entry in holder.get("/entries", **query)["entries"]]


def told(holder, **query):
    return holder.request("GET", "/chronicle", params=query).raise_for_status().text


def test_a_search_ignores_case_and_accents_and_finds_only_what_was_shown(played):
    ada, bram = played["Ada"], played["Bram"]
    assert (versions(ada, q="Café"), versions(bram, q="cafe"), versions(bram, q="trap")) == ([6, 7], [6], [])
    for typed in ("oresund", "cafe\u0301 meet", "it's", "台の", '"at the  cafe"', "“at the cafe”", " ｃａｆｅ "):
        assert versions(bram, q=typed) == [6], typed
    for typed in ('"cafe the"', "%", "c_fe", ".*", "\0", '"' * 3):
        assert versions(bram, q=typed) == [], typed
    assert versions(bram, q="", character="", seat="", type="") == list(range(1, 13))


def test_one_event_must_meet_every_filter(played):
    ada = played["Ada"]
    assert versions(ada, type="said,narrated") == versions(ada, type=["said", "narrated"]) == [6, 7]
    assert versions(ada, seat=ada.id) == [2, 6, 12]
    assert versions(ada, seat=ada.id, session=1) == [6]
    assert versions(ada, character=played.obed) == [2, 5, 8]
    assert versions(ada, character=played.obed, type="session-started") == []
    assert ada.entries()[1]["events"][0]["about"] == [played.obed]


def test_filtered_pages_go_on_to_the_end_and_backwards(played):
    ada = played["Ada"]
    pages = [ada.get("/entries", type="said,narrated", limit=1, after=after) for after in (0, 6, 7)]
    assert [(len(page["entries"]), page["next"]) for page in pages] == [(1, 6), (1, 7), (0, 12)]
    assert versions(ada, seat=ada.id, before=13, limit=2) == [6, 12]
    assert versions(ada, session=1, before=10, limit=2) == [8, 9]


def test_a_filtered_long_poll_waits_through_what_does_not_match(played):
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(played["Bram"].get, "/entries", q="kraken", after=12, wait=30)
        played["Ada"].send("say", text="Kraken!", to=[played["Keeper"].id])
        played["Ada"].send("say", text="Nothing.")
        played["Ada"].send("say", text="A kraken!")
        assert ([entry["version"] for entry in poll.result()["entries"]], poll.result()["next"]) == ([15], 15)


def test_a_search_follows_a_change_of_name(played):
    assert versions(played["Bram"], q="ada narrates") == [6]
    ok(played.owner.request("PATCH", f"/seats/{played['Ada'].id}", json={"name": "Zoë"}))
    assert (versions(played["Bram"], q="zoe narrates"), versions(played["Bram"], q="ada narrates")) == ([6], [])


def test_sessions_and_series_follow_a_rewind(played):
    keeper = played["Keeper"]

    def answers():
        sessions = [(s["number"], s["title"], s["first"], s["last"]) for s in keeper.get("/sessions")["sessions"]]
        (line,) = keeper.get("/series", character=played.obed, track="stress")["series"]
        assert (line["name"], line["label"]) == ("Obed", "Stress")
        return sessions, [(point["version"], point["value"]) for point in line["points"]]

    assert keeper.get("/sessions")["sessions"][0]["scenes"] == [{"title": "The quay", "first": 5, "last": 10}]
    assert answers() == ([(1, "Session 1: Low tide", 4, 10), (2, "Session 2", 11, 12)], [(2, 0), (8, 3)])
    keeper.send("rewind", to=7)
    for player in ("Ada", "Bram"):
        played[player].answer("approve")
    assert answers() == ([(1, "Session 1: Low tide", 4, 15)], [(2, 0)])
    assert refused(keeper.request("GET", "/stats?session=2")) == (404, "unknown-session")


def test_a_part_of_the_chronicle_and_of_the_statistics(played):
    ada = played["Ada"]
    assert ("trap" in told(ada, session=1), "trap" in told(ada, whispers="omit")) == (True, False)
    assert [each["title"] for each in ada.get("/chronicle", session=2, format="json")["sessions"]] == ["Session 2"]
    assert "Obed" in (story := told(ada, character=played.obed))
    assert ("CAFÉ" in story, "Session 2" in story) == (False, False)

    def kinds(**query):
        return [tally["name"] for tally in ada.get("/stats", **query)["seats"][1]["tallies"]]

    assert kinds() == kinds(session=2) == ["d6", "card rank"]
    assert (kinds(session=1), kinds(at=11), kinds(at=3)) == (["card rank"], ["card rank"], [])


def test_changes_lead_from_one_view_to_another(played):
    bram = played["Bram"]
    for query, start, end in (({"from": 1}, 1, 12), ({"from": 9, "to": 2}, 9, 2), ({"to": 8}, 7, 8), ({"to": 1}, 1, 1)):
        changes = bram.get("/changes", **query)
        assert (changes["from"], changes["to"]) == (start, end)
        assert jsonpatch.apply_patch(bram.view(at=start), changes["patch"]) == bram.view(at=end)
    assert [step["path"] for step in bram.get("/changes", to=7)["patch"]] == ["/version", "/hash"]
    assert refused(bram.request("GET", "/changes?from=13")) == (404, "unknown-version")


def test_what_is_unknown_is_named_and_a_hidden_character_looks_the_same(played):
    def problem(path, **query):
        response = played["Ada"].request("GET", path, params=query)
        assert str(*query.values()) in response.json()["detail"]
        return refused(response), response.text.replace(str(*query.values()), "…")

    for path in ("/entries", "/events", "/chronicle", "/series"):
        assert problem(path, character=played.ghoul) == problem(path, character="c9-9")
        assert problem(path, character="c9-9")[0] == (409, "unknown-character")
        assert played["Keeper"].request("GET", path, params={"character": played.ghoul}).status_code == 200
    for path in ("/entries", "/events", "/chronicle", "/stats"):
        assert problem(path, session=3)[0] == problem(path, session=0)[0] == (404, "unknown-session")
    assert problem("/series", track="doom")[0] == (404, "unknown-track")
    assert problem("/entries", type="moon-rose")[0] == (404, "unknown-event-type")
    assert problem("/entries", seat="s9-9")[0] == (409, "unknown-seat")
    assert refused(played["Ada"].request("GET", "/entries", params={"q": "x" * 201})) == (422, "invalid-request")


def test_the_csv_holds_the_same_rows_as_the_json_lines_and_duckdb_reads_both(played, tmp_path):
    played["Ada"].send("say", text='One, "two";\r\nthree\u2028four\\')
    replies = {kind: played["Ada"].request("GET", "/events", params={"format": kind}) for kind in ("csv", "jsonl")}
    assert replies["csv"].headers["content-type"] == "text/csv; charset=utf-8"
    assert replies["csv"].content.startswith(b"\xef\xbb\xbfversion,time,")
    rows = [json.loads(line) for line in replies["jsonl"].text.splitlines()]
    assert list(rows[0]) == COLUMNS
    assert [(row["session"], row["scene"]) for row in rows if row["type"] == "said"] == [(1, "The quay"), (2, None)]
    for kind, reply in replies.items():
        (tmp_path / f"events.{kind}").write_bytes(reply.content)
        table = duckdb.connect().sql(f"from '{tmp_path}/events.{kind}'")
        assert table.columns == COLUMNS
        assert str(table.types[1]).startswith("TIMESTAMP")
        plain = [name for name in COLUMNS if name not in ("time", "about", "data")]
        assert table.select(*plain).fetchall() == [tuple(row[name] for name in plain) for row in rows]
    cells = csv.DictReader(io.StringIO(replies["csv"].content.decode("utf-8-sig"), newline=""))
    assert [(json.loads(c["data"]), c["about"].split()) for c in cells] == [(r["data"], r["about"]) for r in rows]
    assert played["Bram"].request("GET", "/events?format=jsonl&q=cafe").text.count("\n") == 1


def test_a_players_text_never_starts_a_formula(sqlite_server):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "＝1"]
    campaign = sqlite_server.create(seats={"Keeper": "gm", "Ada": "player"} | dict.fromkeys(names, "spectator"))
    campaign["Ada"].send("create-character", sheet=SHEET)
    campaign["Keeper"].send("start-session")
    campaign["Keeper"].send("start-scene", title='=HYPERLINK("x")')
    for name in names:
        campaign[name].send("say", text="\0;=1")
    text = campaign.owner.request("GET", "/events?type=said").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text, newline="")))
    assert [row["text"] for row in rows] == [f"'{name} says: “\ufffd;=1”" for name in names]
    assert {row["scene"] for row in rows} == {'\'=HYPERLINK("x")'}


def test_the_example_charts_a_campaigns_tracks(sqlite_server, tmp_path):
    campaign = sqlite_server.create()
    sheet = SHEET | {"name": "_Obed $x^$"}
    obed = happened(campaign["Ada"].send("create-character", sheet=sheet))[0]["character"]["id"]
    campaign["Keeper"].send("set-track", character=obed, track="stress", value=3, reason="Fog")
    url, chart = sqlite_server.url + campaign.path, tmp_path / "tracks.svg"
    command = [sys.executable, ROOT / "examples/chart_tracks.py", url, chart, "stress", "corruption"]
    done = subprocess.run(command, env=environment(TABLELOG_TOKEN=campaign["Bram"].token), capture_output=True)
    assert done.returncode == 0, done.stderr
    drawn = chart.read_text()
    assert [drawn.count(words) for words in ("Stress", "Corruption", "Power points", "_Obed $x^$")] == [1, 1, 0, 2]


def everything(holder):
    """The text of every route that is made of projections."""
    paths = ("/entries?type=said,narrated", "/events", "/events?format=jsonl", "/chronicle?session=1", "/sessions")
    paths += ("/series", "/stats", "/changes?from=1")
    return "".join(holder.request("GET", path).raise_for_status().text for path in paths)


def test_no_index_gives_or_matches_retracted_words(played):
    readers = played["Bram"], played.owner, played.share("public", until=8)
    assert [(versions(each, q="oresund"), "Øresund" in everything(each)) for each in readers] == [([6], True)] * 3
    played["Ada"].send("retract", version=6)
    assert [(versions(each, q="oresund"), "Øresund" in everything(each)) for each in readers] == [([], False)] * 3
    assert [versions(each, q="[retracted]") for each in readers] == [[6]] * 3


def test_a_share_gets_no_whisper_and_nothing_past_its_end_from_the_indexes_of_its_seat(played):
    ada = played["Ada"]
    late = happened(played["Bram"].send("create-character", sheet=SHEET | {"name": "Zadok"}))[0]["character"]["id"]
    secrets = ("trap", "Zadok", "Session 2", '"d6"')
    assert all(secret in everything(ada) for secret in secrets)
    for whispers in (False, True):
        reader = played.share(ada.id, until=7, whispers=whispers)
        assert [secret for secret in secrets if secret in everything(reader)] == ["trap"] * whispers
        assert (versions(reader, q="trap"), versions(reader, q="zadok")) == ([7] * whispers, [])
        assert reader.get("/entries", q="zadok") == {"version": 7, "next": 7, "entries": []}
        assert [point["value"] for point in reader.get("/series", track="stress")["series"][0]["points"]] == [0]
        assert refused(reader.request("GET", f"/series?character={late}")) == (409, "unknown-character")
        assert refused(reader.request("GET", "/chronicle?session=2")) == (404, "unknown-session")
        for path in ("/changes?to=8", "/changes?from=8", "/stats?at=8"):
            assert refused(reader.request("GET", path)) == (404, "unknown-version")
    assert versions(ada, q="zadok") == [13]
