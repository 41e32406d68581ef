"""Erasing a campaign, sweeping up after a crash, and what a reader meets meanwhile."""

import io
import sqlite3
import subprocess
from contextlib import closing
from random import Random

import pytest
from sqlalchemy import select, update

from tablelog_domain.kernel.seats import OWNER
from tablelog_domain.kernel.table.chat import Say
from tablelog_domain.kernel.table.lifecycle import Close
from tablelog_domain.systems import SYSTEMS
from tablelog_service.campaigns.attempts import Attempt
from tablelog_service.campaigns.auditing import audit
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.factory import CampaignFactory
from tablelog_service.problems import Unavailable, UnknownCampaign
from tablelog_service.store.appends import Row
from tablelog_service.store.schema import campaigns
from tablelog_service.store.store import Store
from tablelog_service.store.stored_log import StoredLog
from tests.store.rows import create
from tests.support.server import eventually
from tests.support.tables import ADA, archive_of, new_campaign

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def ids(store):
    return {campaign for (campaign,) in store.database.read(select(campaigns.c.id))}


def age(store):
    store.database.write(update(campaigns).values(created_at="2020-01-01T00:00:00Z"))


def test_the_sweep_removes_what_a_dead_node_left_and_spares_a_live_nodes_import(store, appends):
    dead = Store(store.database)
    create(store, "kept", "half-erased")
    appends.fill([Row("half-erased", version, "x", 1) for version in range(2, 1200)])
    store.reserve("slow", "cthulu")
    dead.reserve("abandoned", "cthulu")
    age(store)
    store.database.write(update(campaigns).where(campaigns.c.id == "half-erased").values(visible=False, created_at=""))
    dead.reserve("just-begun", "cthulu")
    store.renew()
    store.sweep()
    assert ids(store) == {"kept", "slow", "just-begun"}
    assert store.heads(["slow", "kept"]) == [None, "first"]


def test_an_import_that_was_swept_is_not_published(store):
    store.reserve("stalled", "cthulu")
    age(store)
    Store(store.database).sweep()
    with pytest.raises(Unavailable):
        store.publish("stalled", "Name")


def in_the_files(folder, words):
    """By another process: closing a file here would drop SQLite's locks on it."""
    return subprocess.run(["grep", "-rl", words, folder], capture_output=True, check=False).stdout.split()


@on_sqlite
def test_an_erased_campaigns_words_leave_the_files(store, appends, tmp_path):
    random, tables = Random(0), ["alpha", "bravo", "charlie", "delta"]
    create(store, *tables)
    for version in range(2, 300):
        rows = [Row(table, version, f"{table} said " * random.choice((10, 30, 60, 900)), 1) for table in tables]
        appends.fill(random.sample(rows, len(rows)))
    assert in_the_files(tmp_path, b"alpha said")
    store.erase("alpha")
    assert in_the_files(tmp_path, b"alpha said") == []
    store.erase("bravo")
    eventually(lambda: store.sweep() or not in_the_files(tmp_path, b"bravo said"))
    assert in_the_files(tmp_path, b"charlie said")


@on_sqlite
def test_words_that_a_backup_was_still_reading_leave_at_the_next_sweep(store, appends, tmp_path):
    create(store, "a")
    appends.fill([Row("a", 2, "a secret", 1)])
    with closing(sqlite3.connect(tmp_path / "tablelog.db")) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM entries")
        store.erase("a")
    assert in_the_files(tmp_path, b"a secret")
    store.sweep()
    assert in_the_files(tmp_path, b"a secret") == []


@pytest.fixture
def long_campaign(store):
    """Its seed is revealed near the end, so an audit then reads the log a second time."""
    table = new_campaign()
    for _ in range(1100):
        table.send(ADA, Say("Hello"))
    table.send(None, Close())
    with closing(Backend(store.database)) as backend:
        yield CampaignFactory(backend, SYSTEMS).import_archive(io.BytesIO(archive_of(table)), 2**30, Attempt()).cached


READS = {
    "export": lambda log, cached: list(log.texts(0, cached.head.state.version)),
    "entries": lambda log, cached: list(log.entries(0, cached.head.state.version)),
    "audit": lambda log, cached: audit(
        cached.ruleset, log, cached.head.state.version, cached.head.credentials.seed, OWNER
    ),
}


@pytest.mark.parametrize(("read", "pauses"), [("export", 1), ("entries", 1), ("audit", 1), ("audit", 1110)])
def test_reading_a_log_that_is_erased_meanwhile_is_not_found_and_never_ends_short(store, long_campaign, read, pauses):
    countdown = iter(range(pauses - 1, -(10**6), -1))

    def erase_once():
        if next(countdown) == 0:
            store.erase(long_campaign.id)

    with pytest.raises(UnknownCampaign):
        READS[read](StoredLog(store, long_campaign.ruleset, long_campaign.id, erase_once), long_campaign)
