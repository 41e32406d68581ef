"""The directory's missing rows, with no server."""

import asyncio
from contextlib import closing

import pytest
from sqlalchemy import delete, select

from tablelog_domain.systems import SYSTEMS
from tablelog_service.campaigns.backend import Backend
from tablelog_service.hosting import directory as directory_module
from tablelog_service.hosting.directory import Directory, Filters
from tablelog_service.hosting.labels import LabelStore
from tablelog_service.store.appends import Row
from tablelog_service.store.database import Database
from tablelog_service.store.migrate import migrate
from tablelog_service.store.schema import directory
from tests.store.rows import create
from tests.support.tables import new_campaign


@pytest.fixture
def backend(database_url):
    with closing(Backend(Database(database_url))) as backend:
        migrate(backend.store.database)
        yield backend


def plant(backend, *ids):
    """As the first release would have stored them."""
    for campaign in ids:
        backend.store.reserve(campaign, "cthulu")
        backend.appends.fill([Row(campaign, 1, new_campaign().texts[0].decode(), 1)])
        backend.store.publish(campaign, "Name")


def directory_of(backend, systems=SYSTEMS):
    return Directory(backend, LabelStore(backend.store), systems)


@pytest.mark.parametrize(
    ("waiting", "pages"),
    [(True, [(["a"], "a"), (["b"], "b"), (["c"], None)]), (False, [([], "a"), ([], "b"), ([], None)])],
)
def test_a_page_that_runs_out_of_time_is_short_and_says_where_to_go_on(backend, monkeypatch, waiting, pages):
    monkeypatch.setattr(directory_module, "FILL_SECONDS", 0)
    plant(backend, "a", "b", "c")
    for after, wanted in zip(("", "a", "b"), pages, strict=True):
        page = asyncio.run(directory_of(backend).page(Filters(waiting=waiting), after, 100))
        assert ([row.id for row in page.campaigns], page.next) == wanted


def test_a_log_that_cannot_be_read_is_listed_and_tried_again_at_the_next_start(backend):
    plant(backend, "whole")
    create(backend.store, "damaged")
    for systems, waiting in (({}, [0, 0]), (SYSTEMS, [0, 1])):
        asyncio.run(directory_of(backend, systems).run())
        rows = asyncio.run(directory_of(backend, systems).page(Filters(), "", 100)).campaigns
        assert [(row.version, len(row.waiting)) for row in rows] == [(1, each) for each in waiting]


def test_a_hidden_campaign_is_not_listed(backend):
    plant(backend, "a")
    backend.store.reserve("half-written", "cthulu")
    backend.store.database.write(delete(directory))
    asyncio.run(directory_of(backend).run())
    assert backend.store.database.read(select(directory.c.campaign)) == [("a",)]
    assert [row.id for row in asyncio.run(directory_of(backend).page(Filters(), "", 100)).campaigns] == ["a"]
