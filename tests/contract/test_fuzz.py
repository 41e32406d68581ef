"""Schemathesis finds nothing, and gets deep enough for that to mean something."""

from random import Random

import pytest
import requests
import schemathesis
from click.testing import CliRunner

from tablelog_domain.systems import SYSTEMS
from tests.conftest import DATABASES
from tests.contract.fuzz.__main__ import main
from tests.contract.fuzz.deep_play import DeepPlay
from tests.contract.fuzz.report import Report
from tests.contract.fuzz.tables import Tables
from tests.contract.meddler import Meddler
from tests.contract.moments import moments_of
from tests.support.client import bearer, ok
from tests.support.postgres import free_port

KEY = "the fuzzer's key to the server"


def fuzz(*arguments):
    return CliRunner().invoke(main, arguments, env={"TABLELOG_API_KEY": None}, catch_exceptions=False)


def test_a_quick_run_reaches_every_operation_command_and_role_and_finds_nothing(ruleset, start_server, request):
    database = DATABASES[list(SYSTEMS).index(ruleset.id) % len(DATABASES)]
    server = start_server(request.getfixturevalue(f"{database}_url"), api_key=KEY, webhook_hosts="127.0.0.1")
    bystander = server.create(ruleset.id)

    run = fuzz(server.url, "--api-key", KEY, "--system", ruleset.id, "--effort", "0")
    assert run.exit_code == 0, run.output
    assert all(phase in run.output for phase in ("examples", "coverage", "fuzzing", "stateful", "deep play"))

    (left,) = ok(server.http.get("/v1/campaigns", headers=bearer(KEY)))["campaigns"]
    assert (left["id"], bystander.version) == (bystander.id, 1)
    assert ok(server.http.get("/v1/webhooks", headers=bearer(KEY)))["webhooks"] == []
    assert server.logged("webhook-failing") == []
    assert {line["status"] for line in server.logged("request") if line["operation"] == "delete_webhook"} >= {204}


def test_a_run_that_got_nowhere_fails():
    assert Report("mu", {"get_view"}, {"say"}, served={"owner", "gm", "player", "read-only"}).problems() == [
        "get_view never answered 2xx",
        "say was never accepted",
        "the role spectator was never served",
        "no link was followed",
        "no mutated action was accepted",
    ]


@pytest.mark.xdist_group("cthulu")
def test_deep_play_reports_a_server_that_fails_or_strays_from_its_contract(sqlite_server, committed):
    ruleset, report = SYSTEMS["cthulu"], Report("cthulu", set(), set())
    with Meddler(sqlite_server, fates=["gateway error"]) as meddler, requests.Session() as session:
        config = schemathesis.Config.from_dict({"base-url": meddler.url})
        schema = schemathesis.openapi.from_dict(committed("cthulu"), config=config)
        deep_play = DeepPlay(schema, Tables(sqlite_server, ruleset, Random(1)), report, session)
        deep_play.try_moment(moments_of(ruleset)["say"][0], mutants=0, moves=0)
    assert set(report.faults) >= {
        "get_actions: Response violates schema",
        "send_command: Server error",
        "an offered say gets 502",
    }


@pytest.mark.xdist_group("cthulu")
def test_deep_play_does_not_blame_an_action_that_a_deadline_overtook(sqlite_server):
    report, campaign = Report("cthulu", set(), set()), sqlite_server.create().ask_ada()
    tables, ada = Tables(sqlite_server, SYSTEMS["cthulu"], Random(1)), campaign["Ada"]
    config = schemathesis.Config.from_dict({"base-url": sqlite_server.url})
    schema = schemathesis.openapi.from_dict(ok(sqlite_server.http.get("/v1/cthulu/openapi.json")), config=config)
    with requests.Session() as session:
        deep_play, table = DeepPlay(schema, tables, report, session), tables.adopt(campaign.created)
        late = next(action["command"] for action in deep_play._actions(table, ada.id) if action["kind"] == "awaited")
        ada.get("/entries", after=campaign["Keeper"].send("set-deadline", seconds=1)["version"], wait=30)
        assert (deep_play._send(table, ada.id, late, offered=True), report.faults) == (False, {})
        deep_play._actions(table, ada.id)
        deep_play._send(table, ada.id, late, offered=True)
    assert list(report.faults) == [f"an offered {late['type']} gets 409"]


def test_the_command_says_what_stands_in_its_way(start_server, sqlite_url):
    server = start_server(sqlite_url, api_key=KEY, rate_limit=1)
    for arguments, cause in (
        ((), "Missing argument 'URL'"),
        ((f"127.0.0.1:{free_port()}",), "Nothing answers"),
        ((f"{server.url}/docs",), "not the root of a Tablelog server"),
        ((server.url,), "wants its API key"),
        ((server.url, "--api-key", KEY), "--rate-limit 0"),
    ):
        run = fuzz(*arguments)
        assert run.exit_code
        assert cause in run.output
