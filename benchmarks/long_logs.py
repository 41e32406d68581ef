"""Puts a long recorded game straight into a database. An import would give it a new seed, and so end the recording."""

import itertools
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager

import msgspec

from benchmarks.recording import Recording, new_table
from benchmarks.tables import Campaign
from tablelog_domain.kernel.chance import seed_from_text
from tablelog_domain.systems import SYSTEMS
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.credentials import Credentials, Grant, new_token
from tablelog_service.store.appends import Row
from tablelog_service.store.database import Database
from tablelog_service.store.migrate import migrate
from tablelog_service.store.store import CHUNK_ENTRIES


@contextmanager
def opened(url: str) -> Iterator[Backend]:
    with closing(Backend(Database(url))) as backend:
        migrate(backend.store.database)
        yield backend


def plant(url: str, game: Recording, length: int, snapshots: bool = True) -> Campaign:
    """Its first `length` entries, with the snapshots that playing them would have left."""
    campaign, table = secrets.token_hex(10), new_table(game.system, game.creation)
    tokens, credentials = (
        {seat: new_token() for seat in (None, *table.state.table.seats)},
        Credentials(seed_from_text(game.seed)),
    )
    for seat, token in tokens.items():
        credentials = credentials.with_token(token, Grant(table.viewer(seat)))
    texts = game.texts[:length]
    sizes = itertools.accumulate(len(text) + 1 for text in texts)
    rows = [Row(campaign, n + 1, text.decode(), size) for n, (text, size) in enumerate(zip(texts, sizes, strict=True))]
    rows[0] = msgspec.structs.replace(rows[0], keyring=credentials.encoded())
    with opened(url) as backend:
        backend.store.reserve(campaign, game.system)
        for first in range(0, length, CHUNK_ENTRIES):
            backend.appends.fill(rows[first : first + CHUNK_ENTRIES])
        backend.store.publish(campaign, table.state.table.name)
        if snapshots:
            backend.log(SYSTEMS[game.system], campaign).state_at(length)
    return Campaign(game.system, campaign, tokens, length)
