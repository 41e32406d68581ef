"""The sample game, installed by pip into a folder of its own, and played on a real server."""

import json
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from urllib.parse import urljoin

import pytest
from click.testing import CliRunner
from litestar.testing import TestClient

from tablelog_domain.systems import SYSTEMS
from tablelog_service.api.app import create_app
from tablelog_service.cli import main
from tablelog_service.registry import installed_systems
from tablelog_service.settings import Settings
from tests.hosting.hosts import KEY, Host
from tests.support.client import Api, bearer, happened, ok, refused
from tests.support.outside import HUNCH, installed, serve_command
from tests.support.receiver import Receiver
from tests.support.server import Server, eventually

pytestmark = pytest.mark.xdist_group("hunch")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder, HUNCH], check=True
    )
    return folder


@pytest.fixture(scope="module")
def server(site, tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('hunch')}/tablelog.db"
    running = Server(database, serve_command(site))
    yield running
    running.close()


@pytest.mark.parametrize("pace", ["careful", "brisk"])
def test_it_is_played_to_its_end_and_has_a_history(server, pace):
    campaign = server.create("hunch", options={"near_enough": True}, pace=pace, seed=pace)
    keeper, ada, bram, cleo = campaign["Keeper"], campaign["Ada"], campaign["Bram"], campaign.add_seat("Cleo")
    cleo.send("set-standing-order", step="guessing", ask="never")
    rounds = 0
    while not keeper.table()["ended"]:
        keeper.send("start-round")
        ada.answer("guess", face=6)
        ada.send("undo")
        ada.answer("guess", face=2)
        assert [seat.game()["players"][0]["guess"] for seat in (ada, bram, keeper)] == [2, None, None]
        (ended,) = happened(bram.answer("guess", face=5), "round-ended")
        assert ended["winners"] == [ada.id if ended["face"] <= 3 else bram.id]
        rounds += 1
    assert len(bram.get("/entries", type="guess-sealed")["entries"]) == rounds
    chronicle = bram.request("GET", "/chronicle").text
    assert ("Bram bets on a 5" in chronicle, "Ada bets" in chronicle) == (True, False)
    assert server.restore(campaign.archive())["Ada"].get("/audit")["ok"]


@pytest.mark.parametrize(("pace", "still_awaited"), [("careful", ["Ada", "Bram"]), ("brisk", ["Ada"])])
def test_only_a_brisk_table_goes_on_by_itself_without_a_player_who_has_left(server, pace, still_awaited):
    campaign = server.create("hunch", pace=pace)
    campaign["Keeper"].send("start-round")
    campaign.owner.request("DELETE", f"/seats/{campaign['Bram'].id}").raise_for_status()
    (waiting,) = campaign["Keeper"].table()["waiting_on"]
    assert (waiting["seats"], waiting["answers"]) == ([campaign[name].id for name in still_awaited], ["pass", "guess"])


def test_it_is_listed_and_has_a_contract_with_types_of_its_own(server):
    assert [system["id"] for system in ok(server.http.get("/v1/systems"))["systems"]] == [*SYSTEMS, "hunch"]
    schemas = ok(server.http.get("/v1/hunch/openapi.json"))["components"]["schemas"]
    assert {"HunchGuess", "HunchPlayer", "HunchGameView"} <= schemas.keys()


def test_its_picture_and_all_that_it_refers_to_are_served_as_ours_are(server):
    path = "/static/games/hunch.js"
    picture, ours = server.http.get(path), server.http.get("/static/games/mu.js")
    assert picture.text == (HUNCH / "tablelog_hunch/picture/hunch.js").read_text()
    for header in ("content-type", "content-security-policy", "cache-control", "x-content-type-options"):
        assert picture.headers[header] == ours.headers[header]
    assert server.http.get(path, headers={"If-None-Match": picture.headers["etag"]}).status_code == 304
    loaded = re.findall(r'(?:from |URL\()"(\S+)"', picture.text)
    others = [server.http.get(urljoin(path, each)) for each in loaded]
    assert [each.headers["content-type"].partition(";")[0] for each in others] == ["text/javascript", "text/css"]
    for beyond in ("hunch", "hunch/", "hunch/%2e%2e/%2e%2e/rules.py", "hunch/..%2f..%2frules.py", "rules.py"):
        assert refused(server.http.get(f"/static/games/{beyond}")) == (404, "not-found")


def test_its_own_tests_pass_and_bots_play_it(site):
    with installed(site):
        tests = {}
        exec((HUNCH / "tests/test_rules.py").read_text(), tests)
        assert [test() for name, test in tests.items() if name.startswith("test_")] == [None] * 3
        done = CliRunner().invoke(main, ["simulate", "hunch", "--games", "2", "--pace", "brisk"])
    assert done.stdout.startswith("Played 2 games of Hunch, 2 of them to an ending")


@pytest.mark.parametrize("arguments", [["verify"], ["replay"], ["verify", "--json"]])
def test_without_the_game_its_archive_is_not_called_broken(server, arguments):
    done = CliRunner().invoke(main, [*arguments, "-"], input=server.create("hunch").archive())
    assert done.exit_code == 2
    assert done.stderr == "tablelog: The archive's game, 'hunch', is not installed here. Install it first.\n"
    assert "--json" not in arguments or json.loads(done.stdout)["code"] == "unknown-system"


@contextmanager
def node(database, systems, poll_seconds=0.05):
    settings = Settings(database=database, api_key=KEY, poll_seconds=poll_seconds, webhook_hosts="127.0.0.1")
    with TestClient(create_app(settings, systems)) as client:
        api = Api().using(client)
        api.api_key = KEY
        yield api


def test_without_the_game_its_campaign_says_so_and_plays_on_when_it_is_back(site, sqlite_url, tmp_path, capfd):
    def sql(statement, *values):
        with closing(sqlite3.connect(tmp_path / "tablelog.db", isolation_level=None)) as connection:
            return connection.execute(statement, values).fetchall()

    with installed(site), Receiver(500) as receiver:
        hunch, retry = {"hunch": installed_systems()["hunch"]}, {"Idempotency-Key": "again"}
        with node(sqlite_url, hunch, poll_seconds=3600) as api:
            campaign, unlisted = api.create("hunch"), api.create("hunch")
            campaign["Keeper"].send("start-round")
            campaign["Ada"].answer("guess", face=4)
            archive = campaign.archive()
            ok(api.upload(archive, **retry), 201)
            Host(api).register(receiver, "entry.appended")
            last = campaign["Keeper"].send("set-deadline", seconds=1)["version"]
        sql("DELETE FROM directory WHERE campaign = ?", unlisted.id)
        sql("UPDATE deliveries SET due_at = 0")
        (wakeup,) = sql("SELECT * FROM wakeups")
        time.sleep(1)

        receiver.status, receiver.posts = 200, []
        with node(sqlite_url, {}) as api:
            ada = campaign.via(api)["Ada"]
            for reply in (ada.request("GET"), ada.request("GET", "/stream"), ada.request("PATCH"), ada.post({})):
                assert refused(reply) == (503, "system-not-installed")
                assert "'hunch' is not installed" in reply.json()["detail"]
            assert refused(api.upload(archive)) == (422, "unknown-system")
            assert refused(api.upload(archive, **retry)) == (503, "system-not-installed")
            for path in ("/v1/hunch/campaigns/" + "0" * 20, f"/v1/chess/campaigns/{campaign.id}"):
                assert refused(api.http.get(path, headers=bearer(ada.token))) == (404, "not-found")
            rows = {row["id"]: (row["version"], row["installed"]) for row in Host(api).rows()}
            assert (rows[campaign.id], rows[unlisted.id]) == ((last, False), (1, False))
            assert eventually(lambda: receiver.posts)[0].json["data"]["version"] == last
        assert sql("SELECT * FROM wakeups") == [wakeup]
        logged = capfd.readouterr().err
        assert [word in logged for word in ("system-not-installed", "unreadable", "-failed")] == [True, False, False]

        with node(sqlite_url, hunch) as api:
            eventually(lambda: receiver.posts[-1].json["data"]["version"] > last)  # The deadline has fired.
            eventually(lambda: Host(api).awaited(unlisted.via(api)) == [unlisted["Keeper"].id])
            assert archive.partition(b"\n")[2] in campaign.via(api).archive()
            assert happened(campaign.via(api).owner.entries()[-1], "round-ended")


def test_without_the_game_its_campaign_can_be_exported_and_erased(site, database_url):
    with installed(site), node(database_url, {"hunch": installed_systems()["hunch"]}) as api:
        kept, first, second = (api.create("hunch") for _ in range(3))
        first["Keeper"].send("start-round")
        ok(first.owner.request("PATCH", json={"name": "Renamed"}))
        read_only, share = first.owner.mint(read_only=True).token, first.share("gm").token
        archive = first.archive()

    with node(database_url, {}) as api:

        def send(method, path, token, **headers):
            return api.http.request(method, path, headers=bearer(token) | headers)

        for token, status in ((None, 401), (kept.owner.token, 401), (first["Keeper"].token, 403), (share, 403)):
            assert refused(send("GET", first.path + "/archive", token))[0] == status
            assert refused(send("DELETE", first.path, token))[0] == status
        assert refused(send("GET", first.path + "/archive", KEY))[0] == 401
        assert refused(send("DELETE", first.path, read_only))[0] == 403
        assert refused(send("DELETE", first.path, KEY, **{"If-Match": "1"})) == (503, "system-not-installed")
        assert refused(send("DELETE", first.path + "/shares/any", KEY)) == (503, "system-not-installed")
        assert refused(send("DELETE", f"/v1/chess/campaigns/{first.id}", KEY)) == (404, "not-found")

        assert first.via(api).archive() == archive
        ok(send("DELETE", first.path, first.owner.token), 204)
        ok(send("DELETE", second.path, KEY), 204)
        assert refused(send("GET", first.path + "/archive", first.owner.token)) == (404, "not-found")
        assert [row["id"] for row in Host(api).rows()] == [kept.id]
