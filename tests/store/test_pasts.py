"""What a node reads from its database for a run of undos."""

import asyncio
import io
from contextlib import closing

import pytest

from tablelog_domain.kernel.story import Narrate
from tablelog_domain.kernel.table.chat import Say
from tablelog_domain.kernel.table.rewinds import Redo, Undo
from tablelog_domain.systems import SYSTEMS
from tablelog_service.campaigns.attempts import Attempt
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.cache import CampaignCache
from tablelog_service.campaigns.factory import CampaignFactory
from tablelog_service.campaigns.pasts import Pasts
from tablelog_service.campaigns.processor import CommandProcessor, CommandRequest
from tablelog_service.store.database import Database
from tablelog_service.store.migrate import migrate
from tests.support.tables import ADA, BRAM, KEEPER, archive_of, new_campaign


@pytest.fixture
def backend(sqlite_url):
    with closing(Backend(Database(sqlite_url))) as opened:
        migrate(opened.store.database)
        yield opened


def imported(backend, moves):
    table = new_campaign("gm")
    for _ in range(moves):
        table.send(ADA, Narrate("Fog."))
        table.send(BRAM, Say("Again?"))
    return CampaignFactory(backend, SYSTEMS).import_archive(io.BytesIO(archive_of(table)), 2**30, Attempt()).cached


def test_a_run_of_undos_and_redos_reads_each_entry_about_once_each_way(backend, monkeypatch):
    cached, rows, page = imported(backend, 200), [], backend.store.page
    monkeypatch.setattr(backend.store, "page", lambda *asked: rows.extend(found := page(*asked)) or found)

    async def heads():
        processor = CommandProcessor(backend, CampaignCache(backend, 2**20, lambda _: None), 2**30)
        for command in [Undo()] * 200 + [Redo()] * 200:
            await processor.send(cached, CommandRequest(command, KEEPER, None))
            yield cached.head.state.head

    async def run():
        return [head async for head in heads()]

    assert asyncio.run(run()) == [*range(398, 0, -2), None, *range(2, 401, 2)]
    assert len(rows) <= 2 * cached.head.state.version


def test_what_was_remembered_is_not_used_for_a_log_that_a_backup_replaced(backend):
    cached, pasts = imported(backend, 2), Pasts(backend)
    past = pasts.take(cached)
    pasts.keep(cached, past)
    assert pasts.take(cached) is past
    pasts.keep(cached, past)
    cached.head = imported(backend, 2).head
    assert pasts.take(cached) is not past
