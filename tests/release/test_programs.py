"""The release's own programs run unchanged against today's server. Its clients are generated from its own contract."""

import json
import re
import shlex
import sys

import pytest

from tests.contract.test_clients import generate_python
from tests.contract.workshop import built, run
from tests.release import recordings
from tests.release.files import released_files, released_text
from tests.support.client import ok
from tests.support.postgres import program

pytestmark = pytest.mark.xdist_group("released programs")
MOVES = 60
SCRIPTED = 4
"""The entries beside the moves: the creation, a roll, the session's start and a farewell."""


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    root = tmp_path_factory.mktemp("release")
    for path, content in released_files().items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content)
    return root / "examples"


@pytest.fixture(scope="module")
def typescript(examples):
    return built(examples / "typescript")


def snippets(page, language, server):
    """Only the server's address differs from the page."""
    text = released_text(page).replace("http://127.0.0.1:8000", server.url)
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def assert_plays(command, folder, server, entries):
    told = run([*command, server.url, MOVES], folder)
    assert [int(line.split()[0]) for line in told.splitlines()] == list(range(1, entries + 1))
    assert re.search(r"\[2d6\+1 = \d+\].*\[my hand gains \w+[CDHS].*Good night!", told, re.DOTALL)


def test_the_python_client_plays(examples, sqlite_server):
    generate_python(examples / "python", "cthulu.json", "tablelog_client")
    assert_plays([sys.executable, "play.py"], examples / "python", sqlite_server, MOVES + SCRIPTED)


def test_the_typescript_client_plays(typescript, sqlite_server):
    # One more entry, for the read-only token of its stream.
    assert_plays([program("node"), "dist/play.js"], typescript, sqlite_server, MOVES + SCRIPTED + 1)


def test_the_frontend_guides_program_prints_what_its_comments_say(typescript, sqlite_server):
    code = snippets("docs/frontends.md", "js", sqlite_server)
    script = "\n".join(['import { EventSource } from "eventsource";', *code])
    (typescript / "guide.js").write_text(script, "utf-8")
    expected = re.findall(r"// → (.*)", script)
    assert len(expected) == script.count("console.log") > 0
    assert run([program("node"), "guide.js"], typescript, FORCE_COLOR="0").splitlines() == expected


def test_the_frontend_guides_curl_lists_the_games(sqlite_server, tmp_path):
    (line,) = snippets("docs/frontends.md", "sh", sqlite_server)
    name, *arguments = shlex.split(line)
    listed = json.loads(run([program(name), *arguments], tmp_path))
    assert {system["id"] for system in listed["systems"]} >= set(recordings.recorded_systems())


def test_the_readmes_game_is_played(sqlite_server, tmp_path):
    program("curl")
    program("jq")
    _, script = snippets("README.md", "sh", sqlite_server)
    printed = run([program("bash"), "-euo", "pipefail", "-c", script], tmp_path)
    chronicle = printed.partition("# The Innsmouth Job")[2]
    assert re.search(r"### The quay\n.*\nObed Marsh plays the \w+[♣♦♥♠]\.\n$", chronicle, re.DOTALL), printed


def test_the_archive_checker_verifies_an_archive_of_today(examples, sqlite_server, tmp_path):
    campaign = sqlite_server.create(pace="brisk").ask_ada()
    campaign["Ada"].send("retract", version=campaign["Ada"].send("say", text="Forget this.")["version"])
    ok(campaign.owner.request("POST", "/close"))
    (tmp_path / "game.jsonl").write_bytes(campaign.archive())
    draws = sum(len(entry["draws"]) for entry in campaign.owner.entries())
    printed = run([sys.executable, examples / "check_archive.py", "game.jsonl"], tmp_path)
    assert (printed, draws > 0) == (f"7 entries chain. {draws} draws verified, 0 unverified.\n", True)
