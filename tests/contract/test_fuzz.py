"""The fuzzer finds nothing, and gets deep enough for that to mean something."""

import json
import re
import stat
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from tablelog_domain.systems import SYSTEMS
from tablelog_service.cli import fuzzing, main
from tablelog_service.fuzz.client import Api
from tablelog_service.fuzz.report import Report
from tablelog_service.fuzz.run import started
from tablelog_service.fuzz.webhooks import receiver
from tests.conformance.playthroughs import subject_of
from tests.conftest import DATABASES
from tests.contract.outline import operations
from tests.contract.planted import plan_of
from tests.contract.workshop import run
from tests.support.client import bearer, ok
from tests.support.postgres import free_port

KEY = "the fuzzer's key to the server"
THROUGH_THE_COMMAND = "cthulu"


@pytest.fixture
def command(monkeypatch, tmp_path):
    """In this process, so that it can use the games that the bots have played already."""
    monkeypatch.setattr(fuzzing, "Subject", lambda ruleset, profile: subject_of(ruleset))
    monkeypatch.chdir(tmp_path)
    unset = {"TABLELOG_API_KEY": None, "no_proxy": "127.0.0.1"}
    return lambda *arguments: CliRunner().invoke(main, ["fuzz", *arguments], env=unset, catch_exceptions=False)


def campaigns_of(server):
    listed = ok(server.http.get("/v1/campaigns?limit=1000", headers=bearer(KEY)))["campaigns"]
    return {campaign["id"]: campaign["version"] for campaign in listed}


def webhooks_of(server):
    return ok(server.http.get("/v1/webhooks", headers=bearer(KEY)))["webhooks"]


@pytest.mark.parametrize(
    "system", [pytest.param(s, marks=pytest.mark.xdist_group(s)) for s in SYSTEMS if s != THROUGH_THE_COMMAND]
)
def test_a_quick_run_gets_everywhere_finds_nothing_and_leaves_nothing(system, start_server, request, tmp_path):
    database = request.getfixturevalue(f"{DATABASES[list(SYSTEMS).index(system) % len(DATABASES)]}_url")
    with receiver() as address:
        server = start_server(database, api_key=KEY, webhook_hosts=address)
        bystander = server.create(system)
        with started(Api(server.url, KEY), address, subject_of(SYSTEMS[system]), plan_of(0, tmp_path)) as going:
            # The other promises are the same code in every game, and the next test tries them.
            going.take("promises", [going.promises.try_views])
            going.take("deep play", going.deep_play.steps())
            going.generate()
    report = going.report
    assert [*map(str, report.faults.values()), *report.gaps()] == []
    assert list(report.requests) == ["promises", "deep play", "examples", "coverage", "fuzzing", "stateful"]
    assert set(report.excused) <= {"get_sheet"}
    assert (campaigns_of(server), webhooks_of(server)) == ({bystander.id: 1}, [])
    assert [line for line in server.logged("request") if line.get("campaign") == bystander.id] == []
    assert server.logged("webhook-failing") == []


@pytest.mark.xdist_group(THROUGH_THE_COMMAND)
def test_with_no_url_the_command_fuzzes_a_server_of_its_own_and_removes_it(command, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    done = command("--system", THROUGH_THE_COMMAND, "--effort", "0", "--seed", "2", "--junit", "reports/fuzz.xml")
    assert done.exit_code == 0, done.output
    answered, total = re.search(r"(\d+) of (\d+) operations answered 2xx", done.output).groups()
    assert answered == total
    (suite,) = ElementTree.parse(tmp_path / "reports/fuzz.xml").iter("testsuite")
    counts = [suite.get(name) for name in ("name", "tests", "failures", "skipped")]
    assert counts == [THROUGH_THE_COMMAND, str(int(total) + 1), "0", "0"]
    assert {path.name for path in tmp_path.iterdir()} - {".hypothesis"} == {"reports"}


@pytest.mark.xdist_group(THROUGH_THE_COMMAND)
def test_a_plain_schemathesis_run_passes_and_goes_deep_in_a_prepared_folder(command, start_server, sqlite_url):
    server, folder = start_server(sqlite_url, api_key=KEY, webhook_hosts="127.0.0.1"), Path("ready")
    arguments = (server.url, "--api-key", KEY, "--system", THROUGH_THE_COMMAND, "--prepare", "ready")
    assert command(*arguments).exit_code == 0
    before, starts = campaigns_of(server), json.loads((folder / "campaigns.json").read_bytes())["starts"]
    assert set(before) == {start["campaign"]["id"] for start in starts}
    assert stat.S_IMODE((folder / "campaigns.json").stat().st_mode) == 0o600

    schemathesis = Path(sys.executable).with_name("schemathesis")
    printed = run([schemathesis, "run", "openapi.json", "-n", 3, "--seed", 1, "--phases", "fuzzing,stateful"], folder)
    answered, total = map(int, re.search(r"(\d+) of (\d+) operations answered 2xx", printed).groups())
    assert answered >= 0.9 * total
    assert re.search(r"API Links: +[1-9]\d* covered", printed)
    assert re.search(r" [1-9]\d* of \d+ command types accepted", printed)
    assert (campaigns_of(server), webhooks_of(server)) == (before, [])
    assert "already has openapi.json" in command(*arguments).output


def test_a_run_that_got_nowhere_fails():
    assert Report("mu", {"get_view"}, {"say"}, served={"owner", "gm", "player", "read-only", "share"}).gaps() == [
        "get_view never answered 2xx",
        "say was never accepted",
        "no spectator token was served",
        "no link was followed",
        "no mutated action was accepted",
    ]


@pytest.mark.xdist_group("cthulu")
def test_deep_play_does_not_blame_an_action_that_a_deadline_overtook(sqlite_server, tmp_path):
    api, campaign = Api(sqlite_server.url, None), sqlite_server.create().ask_ada()
    ada = campaign["Ada"]
    with receiver() as address, started(api, address, subject_of(SYSTEMS["cthulu"]), plan_of(0, tmp_path)) as going:
        deep_play, table = going.deep_play, going.tables.adopt(campaign.created)
        late = next(action["command"] for action in deep_play.actions(table, ada.id) if action["kind"] == "awaited")
        ada.get("/entries", after=campaign["Keeper"].send("set-deadline", seconds=1)["version"], wait=30)
        campaign["Keeper"].send("set-deadline", seconds=None)
        assert (deep_play.send(table, ada.id, late, offered=True), going.report.faults) == (False, {})
        deep_play.actions(table, ada.id)
        deep_play.send(table, ada.id, late, offered=True)
    assert list(going.report.faults) == [f"send_command: an offered {late['type']} gets 409"]


def test_the_command_says_in_one_line_what_stands_in_its_way(command, start_server, sqlite_url, monkeypatch):
    server = start_server(sqlite_url, api_key=KEY, rate_limit=1)
    Path("a file").touch()
    for arguments, cause in (
        ((f"127.0.0.1:{free_port()}",), "Nothing answers"),
        ((f"{server.url}/docs",), "not the root of a Tablelog server"),
        ((server.url,), "wants its API key"),
        ((server.url, "--api-key", KEY), "--rate-limit 0"),
        ((server.url, "--system", "chess"), "'chess' is not one of"),
        ((server.url, "--junit", "a file/fuzz.xml"), "Cannot write a file/fuzz.xml"),
        ((server.url, "--prepare", "a file/ready"), "Cannot write in a file/ready"),
    ):
        done = command(*arguments)
        assert (done.exit_code, done.output.count("\n")) == (2, 1), done.output
        assert cause in done.output
    monkeypatch.setitem(sys.modules, "schemathesis", None)
    assert command().output == "tablelog: Fuzzing needs the fuzz extra. Install it with: pip install 'tablelog[fuzz]'\n"


def test_the_contract_gives_every_body_a_media_type_that_any_tool_can_send(sqlite_server):
    document = ok(sqlite_server.http.get("/v1/cthulu/openapi.json"))
    first = {next(iter(each["requestBody"]["content"])) for *_, each in operations(document) if "requestBody" in each}
    assert first == {"application/json", "application/octet-stream"}
    archive = sqlite_server.create().archive()
    assert ok(sqlite_server.upload(archive, **{"Content-Type": "application/octet-stream"}), 201)["version"] == 2
