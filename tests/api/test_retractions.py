"""Words that were taken back, in the campaign and in its copies."""

import subprocess
import sys

import pytest

from tests.store.test_erasing import in_the_files
from tests.support.client import happened, ok, refused
from tests.support.forgery import canonical, overwrite, parsed
from tests.support.server import ROOT, tablelog

NUMBER = "555-0100"
WORDS = f'Ring “{NUMBER}”\n"tonight" \\ \0 \N{GHOST}'


def regretted(server, **settings):
    """Versions 2 to 4 hold the number, 5 rolls, 6 is chat, and 7 to 9 take the number back."""
    campaign = server.create(**settings)
    campaign["Ada"].send("say", text=WORDS)
    campaign["Ada"].send("say", text=WORDS, to=[campaign["Bram"].id])
    campaign["Ada"].send("narrate", text=WORDS)
    campaign["Ada"].send("roll-dice", dice="9d20")
    campaign["Bram"].send("say", text="Noted")
    for version in (2, 3, 4):
        campaign["Ada"].send("retract", version=version)
    return campaign


def marked(holder):
    return [entry["version"] for entry in holder.entries() if any(event["retracted"] for event in entry["events"])]


def without_hashes(entries):
    return [entry | {"hash": None} for entry in entries]


def test_the_archive_keeps_the_words_and_neither_an_import_nor_a_replay_shows_them(sqlite_server, tmp_path):
    archive = regretted(sqlite_server).archive()
    assert NUMBER.encode() in archive
    imported = sqlite_server.restore(archive)
    assert (marked(imported.owner), NUMBER in str(imported.owner.entries())) == ([2, 3, 4], False)
    (tmp_path / "game.jsonl").write_bytes(archive)
    told = tablelog("replay", tmp_path / "game.jsonl", "--at", 5).stdout
    assert (told.count("[retracted]"), NUMBER in told) == (3, False)


@pytest.mark.parametrize("scrub", [False, True])
def test_a_fork_from_before_the_retraction_does_not_bring_the_words_back(sqlite_server, scrub):
    fork = regretted(sqlite_server).fork(at=3, scrub=scrub)
    assert (marked(fork["Bram"]), NUMBER in str(fork.owner.entries())) == ([2, 3], False)
    assert [event["version"] for event in happened(fork["Keeper"].entries()[3], "words-retracted")] == [2]
    assert (NUMBER.encode() in fork.archive(), fork.owner.get("/audit")["ok"]) == (not scrub, True)


def test_a_scrubbed_fork_is_the_same_game_on_a_new_chain_that_verifies(server, tmp_path):
    campaign = regretted(server)
    ok(campaign.owner.request("POST", "/close"))
    fork = campaign.fork(scrub=True)
    before, after = campaign.owner.entries(), fork.owner.entries()
    assert without_hashes(after[:10]) == without_hashes(before)
    assert [event["type"] for event in happened(after[10])] == ["forked", "log-scrubbed", "dice-committed"]
    archive = fork.archive()
    assert NUMBER.encode() not in archive
    for old, new in zip(parsed(campaign.archive())[1], parsed(archive)[1], strict=False):
        assert old["salt"] != new["salt"]
        assert old["hash"] != new["hash"]
    audit = fork["Ada"].get("/audit")
    assert (audit["ok"], audit["unverified"]) == (True, [])
    (tmp_path / "copy.jsonl").write_bytes(archive)
    command = [sys.executable, "-I", ROOT / "examples/check_archive.py", tmp_path / "copy.jsonl"]
    assert subprocess.check_output(command, text=True) == "11 entries chain. 9 draws verified, 0 unverified.\n"
    server.restore(archive)["Ada"].send("say", text="Hello")
    fork["Ada"].send("undo")


def test_scrubbing_a_long_log_and_erasing_the_original_takes_the_words_out_of_the_files(
    start_server, sqlite_url, tmp_path
):
    server = start_server(sqlite_url)
    campaign = regretted(server)
    for _ in range(500):
        campaign["Bram"].send("say", text="And so on")
    campaign.owner.get("/entries", q=NUMBER)
    fork = campaign.fork(scrub=True)
    assert in_the_files(tmp_path, NUMBER)
    ok(campaign.owner.request("DELETE"), 204)
    assert (in_the_files(tmp_path, NUMBER), NUMBER in server.log) == ([], False)
    assert (fork.version, fork.owner.get("/audit")["ok"]) == (510, True)


def test_scrubbing_does_not_make_an_altered_log_look_whole(sqlite_server):
    campaign = regretted(sqlite_server)
    overwrite(sqlite_server, campaign, {5: canonical(parsed(campaign.archive())[1][4] | {"seat": "s1-3"})})
    assert refused(campaign.owner.request("POST", "/forks", json={"scrub": True})) == (503, "unreadable-log")
    assert campaign.fork(at=4, scrub=True).owner.get("/audit")["ok"]


def test_the_audit_of_a_copy_says_which_rolls_can_never_be_checked_and_that_the_seed_was_chosen(sqlite_server):
    def ranges(campaign):
        audit = campaign["Keeper"].get("/audit")
        return audit["unverified"], audit["unverifiable"], audit["seeded"]

    campaign = sqlite_server.create(seats={"Keeper": "gm"}, seed="known")
    for kind, fields in (("roll-dice", {"dice": "d6"}), ("reveal-dice", {}), ("roll-dice", {"dice": "d6"})):
        last = campaign["Keeper"].send(kind, **fields)["version"]
    assert (last, ranges(campaign)) == (4, ([[4, 4]], [], [[1, 4]]))
    for copy in (campaign.fork(), campaign.fork(scrub=True), sqlite_server.restore(campaign.archive())):
        copy["Keeper"].send("roll-dice", dice="d6")
        assert ranges(copy) == ([[4, 4], [6, 6]], [[4, 4]], [[1, 4]])
        ok(copy.owner.request("POST", "/close"))
        assert ranges(copy) == ([[4, 4]], [[4, 4]], [[1, 4]])
    ok(campaign.owner.request("POST", "/close"))
    assert ranges(campaign.fork()) == ([], [], [[1, 5]])
    assert ranges(sqlite_server.create().fork()) == ([], [], [])
