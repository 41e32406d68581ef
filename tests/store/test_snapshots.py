import io
from contextlib import closing
from random import Random

import pytest
from sqlalchemy import func, insert, select, update

from tablelog_domain.kernel.table.chat import Say
from tablelog_domain.kernel.table.seating import AddSeat
from tablelog_domain.systems import SYSTEMS
from tablelog_service.campaigns.attempts import Attempt
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.factory import CampaignFactory
from tablelog_service.store.schema import snapshots
from tests.support.tables import WATCHER, archive_of, new_campaign


@pytest.fixture
def backend(store):
    with closing(Backend(store.database)) as opened:
        yield opened


def imported(backend, seats, lines):
    table, random = new_campaign(), Random(0)
    for _ in range(seats):  # Names that do not compress make a large state.
        table.send(None, AddSeat("".join(chr(random.randrange(0x20000, 0x2A000)) for _ in range(100)), "spectator"))
    for _ in range(lines):
        table.send(WATCHER, Say("Hm"))
    return CampaignFactory(backend, SYSTEMS).import_archive(io.BytesIO(archive_of(table)), 2**30, Attempt()).cached


def sizes(backend):
    query = select(snapshots.c.version, func.length(snapshots.c.state)).order_by(snapshots.c.version)
    return dict(backend.store.database.read(query))


def test_a_small_state_has_a_snapshot_every_100_entries(backend):
    imported(backend, 0, 650)
    assert list(sizes(backend)) == [100, 200, 300, 400, 500, 600]


def test_a_large_state_has_fewer_and_a_replay_replaces_or_drops_every_stale_one(backend):
    cached = imported(backend, 120, 900)
    kept, write = sizes(backend), backend.store.database.write
    assert 3 <= len(kept) <= 6
    assert sum(list(kept.values())[:-1]) <= cached.head.size

    write(update(snapshots).values(stamp="older"))
    for version in set(range(100, 1001, 100)) - set(kept):
        write(insert(snapshots).values(campaign=cached.id, version=version, stamp="older", state=b"stale"))
    assert backend.log(cached.ruleset, cached.id).state_at(cached.head.state.version) == cached.head.state
    assert sizes(backend) == kept
