import base64
import gzip
import io
import json
import subprocess
import sys
import unicodedata
from datetime import datetime, timedelta, timezone
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.kernel.table.chat import Say
from tablelog_domain.kernel.table.lifecycle import Close
from tablelog_domain.simulation.bots import Bots, new_table
from tablelog_domain.systems import SYSTEMS
from tablelog_service.archive import reading
from tablelog_service.archive.checking import CheckedArchive
from tablelog_service.problems import BrokenArchive
from tests.support.client import Campaign, happened, ok, refused
from tests.support.forgery import forged, parsed
from tests.support.server import ROOT
from tests.support.tables import archive_of


@cache
def sample(moves=60):
    """A closed campaign with secrets, draws and rewinds."""
    table = new_table(RULESET, 2, "archived")
    bots = Bots(table, Random(1), {"awaited": 4, "open": 1, "table": 0.2, "deny": 0})
    table.send("s1-1", Say("Café ♥ \u2028 \x85 👻 </b>"))
    while len(table.log) < moves or not any(entry.kind == "rewind" for entry in table.log):
        bots.move()
    table.send(None, Close())
    return archive_of(table)


def checked(archive):
    with CheckedArchive(io.BytesIO(archive), SYSTEMS) as opened:
        return [text for text, _ in opened.check()]


def each_line(change):
    return lambda archive: "".join(change(json.loads(line)) + "\n" for line in archive.split(b"\n")[:-1]).encode()


def in_india(line):
    zone = timezone(timedelta(hours=5, minutes=30))
    return {"time": datetime.fromisoformat(line["time"]).astimezone(zone).isoformat()} if "time" in line else {}


SAVED_AGAIN = {
    "Windows line ends and a BOM": lambda archive: b"\xef\xbb\xbf" + archive.replace(b"\n", b"\r\n"),
    "old Mac line ends": lambda archive: archive.replace(b"\n", b"\r"),
    "no last newline": lambda archive: archive.rstrip(),
    "blank lines": lambda archive: b"\n" + archive.replace(b"\n", b" \n\n"),
    "UTF-16": lambda archive: archive.decode().encode("utf-16"),
    "UTF-16, big-endian with no BOM": lambda archive: archive.decode().encode("utf-16-be"),
    "escaped, with other key order": each_line(lambda line: json.dumps(dict(reversed(line.items())))),
    "indented": each_line(lambda line: json.dumps(line, indent=2, ensure_ascii=False)),
    "numbers as floats": each_line(lambda line: json.dumps(json.loads(json.dumps(line), parse_int=float))),
    "times in another zone": each_line(lambda line: json.dumps(line | in_india(line))),
    "accents decomposed": lambda archive: unicodedata.normalize("NFD", archive.decode()).encode(),
    "one array": lambda archive: json.dumps([json.loads(line) for line in archive.split(b"\n")[:-1]]).encode(),
    "gzip": gzip.compress,
}


@pytest.mark.parametrize("save", SAVED_AGAIN.values(), ids=SAVED_AGAIN)
@pytest.mark.parametrize("read", [7, 2**18])
def test_an_archive_that_was_saved_again_reads_as_the_same_bytes(save, read, monkeypatch):
    monkeypatch.setattr(reading, "_READ", read)
    assert checked(save(sample())) == sample().split(b"\n")[1:-1]


def test_a_round_trip_between_the_databases_keeps_every_byte_and_view(sqlite_server, postgresql_server):
    first = sqlite_server.restore(sample(700))
    second = postgresql_server.restore(first.archive())
    third = sqlite_server.restore(second.archive())
    original = sample(700).split(b"\n")[1:-1]
    assert third.archive().split(b"\n")[1:-4] == original
    assert [event["type"] for event in happened(third["Ada"].entries()[-1])] == ["imported", "dice-committed"]
    for name in first.seats:
        assert first[name].game() == second[name].game() == third[name].game()
        assert second[name].view(at=345)["game"] == third[name].view(at=345)["game"]
    second["Ada"].send("say", text="Still here")
    assert second["Ada"].get("/audit")["ok"]


def test_an_archive_holds_no_token_no_hash_of_one_and_no_unrevealed_seed(server):
    campaign = server.create()
    campaign["Ada"].mint()
    with server.sql() as sql:
        where = f"campaign = '{campaign.id}' AND version = 2"
        keyring = json.loads(sql.exec_driver_sql(f"SELECT keyring FROM entries WHERE {where}").scalar())
    header, entries = parsed(campaign.archive())
    assert list(header)[:5] == ["format", "format_version", "system", "version", "hash"]
    assert set(entries[1]) == set("version kind parent time seat command events draws salt hash".split())  # noqa: SIM905
    secrets = ["tl_", keyring["seed"], base64.b64decode(keyring["seed"]).hex(), *keyring["holders"]]
    assert not [secret for secret in secrets if secret.encode() in campaign.archive()]


def with_lines(change):
    return lambda archive: b"\n".join(change(archive.split(b"\n")))


def with_entries(change):
    def broken(archive):
        header, entries = parsed(archive)
        change(entries)
        return forged(header, entries)

    return broken


def first(entries, key, value=None):
    return next(entry for entry in entries if (entry[key] == value if value else entry[key]))


BROKEN = {
    "Line 1: the file is empty": lambda archive: b"",
    "Line 1: this is not a JSON object": lambda archive: b"PK\x03\x04",
    "Line 1: this is not a Tablelog archive": with_lines(lambda lines: lines[1:]),
    "Line 1: the archive has format 2": lambda a: a.replace(b'"format_version":1', b'"format_version":2'),
    "Line 1: the header's hash": lambda a: a.replace(b'"hash":"', b'"hash":"0', 1),
    "Line 11: the file is cut off: it ends at version 9": with_lines(lambda lines: lines[:10]),
    "Line 11: this is not JSON, or the file is cut off": with_lines(lambda lines: [*lines[:10], lines[10][:50]]),
    "Line 5: this is not JSON (": with_lines(lambda lines: [*lines[:4], lines[4][:-1], *lines[5:]]),
    "Line 5: version 5 stands where 4 belongs": with_lines(lambda lines: lines[:4] + lines[5:]),
    "Line 3: its hash does not match": lambda archive: archive.replace("Café".encode(), b"Cafe"),
    "Line 3: it holds bytes that are not text": lambda archive: archive.replace("é".encode(), b"\xe9"),
    "Line 3: it holds a number": lambda archive: archive.replace(b'"version":2}', b'"version":2.5}', 1),
    "Line 3: the event type 'sung' is unknown": with_entries(lambda e: e[1]["events"][0]["data"].update(type="sung")),
    "Line 3: its parent is not": with_entries(lambda entries: entries[1].update(parent=1)),
    "Line 3: it holds an event that does not belong": with_entries(lambda entries: entries[1].update(kind="game")),
    "Line 3: it was sent by a seat": with_entries(lambda entries: entries[1].update(seat="")),
    "Line 3: an event speaks of": with_entries(lambda entries: entries[1]["events"][0]["data"].update(seat="s9-9")),
    "draw 0 does not follow from the seed": with_entries(lambda e: first(e, "draws")["draws"][0].__setitem__(1, 999)),
    "does not undo and restore": with_entries(
        lambda e: first(e, "kind", "rewind")["events"][-1]["data"].update(undone=[])
    ),
    "the header says that the log ends": lambda archive: archive + archive,
    "the file is damaged or cut off": lambda archive: gzip.compress(archive)[:-200],
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_archive_is_refused_with_its_line_and_the_cause(cause):
    with pytest.raises(BrokenArchive, match=r"^Line \d+: ") as refusal:
        checked(BROKEN[cause](sample()))
    assert cause in refusal.value.detail


def test_a_refused_import_leaves_nothing_behind(start_server, database_url):
    server = start_server(database_url, campaign_mib=1)
    assert refused(server.upload(sample(700)[:-100])) == (422, "broken-archive")
    assert refused(server.upload(b" " * (2**20 + 1))) == (413, "too-large")
    assert refused(server.http.post("/v1/archives", files={"file": sample()})) == (415, "unsupported-media-type")
    with server.sql() as sql:
        counts = [
            sql.exec_driver_sql(f"SELECT count(*) FROM {t}").scalar() for t in ("campaigns", "entries", "snapshots")
        ]
    assert counts == [0, 0, 0]
    ok(server.upload(gzip.compress(sample()), **{"Content-Encoding": "gzip"}), 201)


@settings(max_examples=150)
@given(st.integers(0, 20_000), st.integers(0, 4), st.binary(max_size=4))
def test_fuzzed_bytes_are_refused_or_change_no_entry(position, cut, inserted):
    try:
        texts = checked(sample()[:position] + inserted + sample()[position + cut :])
    except BrokenArchive:
        return
    assert texts == sample().split(b"\n")[1:-1]


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from places(inner)


def test_a_forgery_with_good_hashes_is_refused_or_gives_a_campaign_that_works(sqlite_server):
    random, outcomes = Random(2), set()
    for _ in range(80):
        header, entries = parsed(sample())
        every = list(places(entries))
        (parent, key), (other, other_key) = random.choice(every), random.choice(every)
        parent[key] = random.choice([None, -1, 0, 10**30, "", "s1-2", [], {}, json.loads(json.dumps(other[other_key]))])
        if not all(isinstance(entry, dict) for entry in entries):
            continue
        response = sqlite_server.upload(forged(header, entries))
        outcomes.add(response.status_code)
        if response.status_code == 201:
            seat = next(iter(Campaign(sqlite_server, response.json()).seats.values()))
            assert all(seat.get(path) for path in ("", "/actions", "/entries", "/stats", "/audit"))
    assert outcomes == {201, 422}


def test_the_example_checks_an_archive_with_the_standard_library_alone(tmp_path):
    def check(archive):
        (tmp_path / "a.jsonl").write_bytes(archive)
        command = [sys.executable, "-I", "-S", ROOT / "examples/check_archive.py", tmp_path / "a.jsonl"]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.returncode, (done.stdout + done.stderr).strip()

    _, entries = parsed(sample())
    draws = sum(len(entry["draws"]) for entry in entries)
    assert check(sample()) == (0, f"{len(entries)} entries chain. {draws} draws verified, 0 unverified.")
    assert check(BROKEN["Line 3: its hash does not match"](sample())) == (1, "Version 2: the hash does not match.")
    wrong_draw = f"Version {first(entries, 'draws')['version']}: draw 0 does not follow from the seed."
    assert check(BROKEN["draw 0 does not follow from the seed"](sample())) == (1, wrong_draw)
    assert check(BROKEN["Line 11: the file is cut off: it ends at version 9"](sample()))[0] == 1
