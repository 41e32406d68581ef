"""Deadlines fire with nobody watching. A read would write the entry itself, so these tests look in the database."""

import json
import re
import sys
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import text

from tablelog_service.campaigns.quotas import HEADROOM
from tablelog_service.campaigns.scheduler import CLAIM_SIZE
from tests.operations.proxies import pgbouncer
from tests.operations.test_nodes import together
from tests.support.client import happened, ok, refused
from tests.support.server import ROOT, eventually


def query(server, statement, **values):
    with server.sql() as sql:
        result = sql.execute(text(statement), values)
        return result.all() if result.returns_rows else None


def stored(campaign):
    bodies = query(campaign.api, "SELECT body FROM entries WHERE campaign = :id ORDER BY version", id=campaign.id)
    return [json.loads(body) for (body,) in bodies]


def defaults(campaign):
    return [entry for entry in stored(campaign) if happened(entry, "seat-skipped")]


def wakeup(campaign):
    rows = query(campaign.api, "SELECT due_at FROM wakeups WHERE campaign = :id", id=campaign.id)
    return datetime.fromtimestamp(rows[0].due_at / 1e6, UTC) if rows else None


def is_put_off(campaign):
    return wakeup(campaign) > from_now(60)


def from_now(seconds):
    return datetime.now(UTC) + timedelta(seconds=seconds)


def with_deadline(server, seconds=1):
    campaign = server.create(consent="gm").ask_ada()
    campaign["Keeper"].send("set-deadline", seconds=seconds)
    return campaign


def test_a_deadline_fires_once_and_not_early_and_leaves_no_row(server):
    campaign = with_deadline(server)
    (fired,) = eventually(lambda: defaults(campaign))
    counted_from, fired_at = (datetime.fromisoformat(entry["time"]) for entry in stored(campaign)[-2:])
    assert (fired["kind"], fired_at - counted_from >= timedelta(seconds=1)) == ("clock", True)
    assert (wakeup(campaign), campaign.version) == (None, fired["version"])


def test_an_absence_ends_by_itself_in_a_fork_and_an_import_too_but_they_have_no_deadline(server):
    campaign = with_deadline(server, 3600)
    assert [wakeup(copy) for copy in (campaign.fork(), server.restore(campaign.archive()))] == [None, None]
    campaign["Bram"].send("set-away", away=True, until=from_now(2).isoformat())
    for each in (campaign, campaign.fork(), server.restore(campaign.archive())):
        eventually(lambda each=each: any(entry["command"] == {"type": "welcome-back"} for entry in stored(each)))
    assert is_put_off(campaign)


def test_a_fork_sends_the_answers_that_were_due_at_its_version(server):
    campaign = server.create().ask_ada()
    fork = campaign.fork(at=campaign["Ada"].send("set-away", away=True)["version"])
    assert len(eventually(lambda: defaults(fork))) == 1


def test_a_campaign_with_nothing_to_wait_for_stores_nothing(server):
    campaign = server.create(pace="brisk").ask_ada()
    campaign["Bram"].send("set-away", away=True)
    marked = query(server, "SELECT count(wake_at) FROM entries WHERE campaign = :id", id=campaign.id)
    assert (wakeup(campaign), marked) == (None, [(0,)])


@pytest.mark.parametrize(
    "end",
    [
        lambda campaign: campaign["Ada"].answer("pass"),
        lambda campaign: campaign["Keeper"].send("set-deadline", seconds=None),
        lambda campaign: campaign["Keeper"].send("undo"),
        lambda campaign: ok(campaign.owner.request("POST", "/close")),
        lambda campaign: ok(campaign.owner.request("DELETE"), 204),
    ],
    ids=["answered", "lifted", "undone", "closed", "erased"],
)
def test_a_wakeup_goes_with_its_cause(server, end):
    campaign = with_deadline(server, 3600)
    deadline = datetime.fromisoformat(campaign["Ada"].table()["waiting_on"][0]["deadline"])
    assert wakeup(campaign) == deadline
    end(campaign)
    assert wakeup(campaign) is None


def test_deadlines_outlast_a_kill_a_dead_nodes_claim_and_the_loss_of_their_table(start_server, database_url):
    server = start_server(database_url, poll_seconds=3600)
    killed, claimed, lost, later = (with_deadline(server, seconds) for seconds in (1, 1, 1, 3600))
    server.kill()
    lapses = int(from_now(2).timestamp() * 1e6)
    query(server, "UPDATE wakeups SET due_at = :lapses WHERE campaign = :id", id=claimed.id, lapses=lapses)
    query(server, "DELETE FROM wakeups WHERE campaign IN (:lost, :later)", lost=lost.id, later=later.id)
    server.settings["poll_seconds"] = 0.1
    server.start()
    eventually(lambda: defaults(killed) and defaults(claimed))
    assert defaults(lost) == []

    query(server, re.search(r"INSERT INTO wakeups [^;]+", (ROOT / "docs/operations.md").read_text("utf-8"))[0])
    eventually(lambda: defaults(lost) and is_put_off(later))
    assert [len(defaults(each)) for each in (killed, claimed, lost, later)] == [1, 1, 1, 0]


@pytest.mark.parametrize("shape", ["sqlite workers", "postgresql nodes", "pgbouncer"])
def test_many_that_fall_due_together_fire_once_each_across_nodes(start_server, request, shape):
    with ExitStack() as stack:
        if shape == "sqlite workers":
            nodes = [start_server(request.getfixturevalue("sqlite_url"), workers=2)]
        else:
            postgres, url = request.getfixturevalue("postgres"), request.getfixturevalue("postgresql_url")
            if shape == "pgbouncer":
                name = url.rpartition("/")[2]
                url = postgres.url(name, stack.enter_context(pgbouncer(postgres.port, name)))
            nodes = together(start_server, url)
        source, bystander = nodes[0].create().ask_ada(), nodes[-1].create()["Ada"]
        campaigns = [source.fork() for _ in range(2 * CLAIM_SIZE + 1)]
        for campaign in campaigns:
            campaign["Keeper"].send("set-deadline", seconds=1)
        with campaigns[-1].via(nodes[-1])["Bram"].stream(after=6) as stream:
            eventually(lambda: bystander.send("say", text="Hello") and not query(nodes[0], "SELECT * FROM wakeups"))
            assert next(stream)["entry"]["kind"] == "clock"
        fired = query(nodes[0], "SELECT campaign FROM entries WHERE body LIKE :skip", skip="%seat-skipped%")
        assert sorted(fired) == sorted((campaign.id,) for campaign in campaigns)
        for node in nodes:
            node.kill()


def test_a_full_log_is_put_off_and_can_still_be_read_and_closed(start_server, sqlite_url):
    server = start_server(sqlite_url, campaign_mib=2, poll_seconds=0.1)
    full = server.create().ask_ada()
    while (room := 2**20 - HEADROOM - query(server, "SELECT max(size) FROM entries")[0][0]) > 1500:
        full["Ada"].send("say", text="x" * min(8000, (room - 1100) // 2))
    server.settings["campaign_mib"] = 1  # Under it, Ada's quota would have left room.
    server.restart()
    full["Keeper"].send("set-deadline", seconds=1)
    other = with_deadline(server)
    eventually(lambda: defaults(other) and is_put_off(full))
    assert (defaults(full), len(full["Ada"].table()["waiting_on"])) == ([], 1)
    assert refused(full["Ada"].post({"type": "say", "text": "x" * 1000})) == (409, "campaign-full")
    assert len(server.logged("campaign-full")) == 1
    ok(full.owner.request("POST", "/close"))
    assert wakeup(full) is None


# A server whose rules fail for any seat called Ada: when it looks for her default, or when it carries that out.
FLAWED = """
import runpy
from tablelog_domain.kernel.engine import deadlines, skipping

def flawed(at, prompt, cause, sound=skipping.default_for):
    if at.seat.name != "Ada":
        return sound(at, prompt, cause)
    return {flaw}

skipping.default_for = deadlines.default_for = flawed
runpy.run_module("tablelog_service", run_name="__main__")
"""


@pytest.mark.parametrize("flaw", ["1 / 0", "skipping.Skip(at.seat.id, None, None)"], ids=["finding", "deciding"])
def test_an_automatic_entry_that_fails_stops_neither_its_table_nor_others(start_server, sqlite_url, flaw):
    command = [sys.executable, "-c", FLAWED.format(flaw=flaw), "serve"]
    server = start_server(sqlite_url, command=command, poll_seconds=0.1)
    server.may_stall = True
    broken, sound = with_deadline(server), server.create().ask_ada()
    ok(sound.owner.request("PATCH", f"/seats/{sound['Ada'].id}", json={"name": "Cleo"}))
    sound["Keeper"].send("set-deadline", seconds=1)
    eventually(lambda: defaults(sound) and is_put_off(broken))

    keeper, ada = broken["Keeper"], broken["Ada"]
    with ada.stream(after=broken.version):
        time.sleep(0.5)
        assert (len(ada.table()["waiting_on"]), bool(ada.actions("pass"))) == (1, True)
    assert [line["campaign"] for line in server.logged("automatic-entry-failed")] == [broken.id]

    ada.send("set-away", away=True)
    keeper.send("set-deadline", seconds=None)
    keeper.send("undo")
    keeper.send("redo")
    ada.send("set-away", away=False)
    ada.answer("pass")
    assert (defaults(broken), wakeup(broken), ada.get("/audit")["ok"]) == ([], None, True)


def test_a_campaign_of_a_game_that_is_not_installed_stays_due_and_holds_up_no_other(start_server, database_url):
    server = start_server(database_url, poll_seconds=0.1)
    strange, known = with_deadline(server, 3600), with_deadline(server)
    query(server, "UPDATE campaigns SET system = 'chess' WHERE id = :id", id=strange.id)
    query(server, "UPDATE wakeups SET due_at = 0 WHERE campaign = :id", id=strange.id)
    eventually(lambda: defaults(known))
    assert query(server, "SELECT due_at FROM wakeups WHERE campaign = :id", id=strange.id) == [(0,)]
    assert not server.logged("automatic-entry-failed")
