"""The same rules and the same replies on the `eventsourcing` library, behind ordinary Litestar handlers."""

import base64
import hashlib
import os
import secrets
import threading
from collections import defaultdict
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

import msgspec
from eventsourcing.application import Application, Repository
from eventsourcing.domain import Aggregate, event
from eventsourcing.persistence import JSONTranscoder, Transcoding
from litestar import Request, post
from sqlalchemy import make_url

from benchmarks.baselines.stack import serve
from benchmarks.recording import SNAPSHOT_EVERY
from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.kernel.engine import folding, submitting
from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.filtering import show_entry, show_view
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.seats import viewer_of

_VOCABULARY = vocabulary_of(RULESET)
_read_command = msgspec.json.Decoder(_VOCABULARY.command_type).decode


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def entry_inputs(seed: bytes) -> submitting.EntryInputs:
    entropy = secrets.token_bytes(48)
    return submitting.EntryInputs(datetime.now(UTC), seed, entropy[:16].hex(), entropy[16:])


class Table(Aggregate):
    """One stored event holds a whole entry, as msgspec wrote it: the least work that the library can be given."""

    def __init__(self, first_entry: str, seed: str, seats_by_token: dict[str, str]) -> None:
        self.campaign = folding.first_state(RULESET, _VOCABULARY.read_entry(first_entry))
        self.seed = seed
        self.seats_by_token = seats_by_token

    @event("Played")
    def take(self, entry: str) -> None:
        self.campaign = folding.apply_entry(self.campaign, _VOCABULARY.read_entry(entry))


class CampaignAsText(Transcoding):
    type = Campaign
    name = "campaign"

    def encode(self, obj: Campaign[Any]) -> str:
        return base64.b64encode(msgspec.msgpack.encode(obj)).decode()

    def decode(self, data: str) -> Campaign[Any]:
        return _VOCABULARY.read_snapshot(base64.b64decode(data))


class Tables(Application[UUID]):
    snapshotting_intervals = {Table: SNAPSHOT_EVERY}
    # With one process and a lock for each table, the cache need be neither checked against the database nor copied.
    env = {"AGGREGATE_CACHE_MAXSIZE": "1000", "AGGREGATE_CACHE_FASTFORWARD": "n", "DEEPCOPY_FROM_AGGREGATE_CACHE": "n"}

    def __init__(self, url: str) -> None:
        super().__init__(_persistence(url))
        self._locks: dict[UUID, threading.Lock] = defaultdict(threading.Lock)

    def register_transcodings(self, transcoder: JSONTranscoder) -> None:
        super().register_transcodings(transcoder)
        transcoder.register(CampaignAsText())

    def create(self, body: bytes) -> dict[str, Any]:
        written = submitting.create(
            RULESET, msgspec.json.decode(body, type=_VOCABULARY.creation_type), entry_inputs(b"")
        )
        tokens = {seat: secrets.token_urlsafe(32) for seat in written.campaign.table.seats}
        table = Table(written.text.decode(), written.seed.hex(), {digest(t): seat for seat, t in tokens.items()})
        self.save(table)
        return {"id": table.id, "owner_token": "", "seats": [{"id": s, "token": t} for s, t in tokens.items()]}

    def send(self, campaign: UUID, token: str, body: bytes) -> dict[str, Any]:
        with self._locks[campaign]:
            table: Table = self.repository.get(campaign)
            seat, inputs = table.seats_by_token[digest(token)], entry_inputs(bytes.fromhex(table.seed))
            written = submitting.submit(RULESET, table.campaign, seat, _read_command(body), inputs)
            table.take(written.text.decode())
            self.save(table)
            state = table.campaign
        viewer = viewer_of(state.table.seats[seat])
        view = show_view(RULESET, str(campaign), state, viewer)
        return {"entry": show_entry(written.entry, viewer, state), "view": view}

    def replay(self, campaign: UUID) -> Campaign[Any]:
        """From the first event, past the cache and the snapshots."""
        return Repository(self.events).get(campaign).campaign


def _persistence(written_url: str) -> dict[str, str]:
    url = make_url(written_url)
    if url.get_backend_name() == "sqlite":
        # The library turns WAL on, and leaves `synchronous` at SQLite's default, which is FULL.
        return {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": url.database}
    return {
        "PERSISTENCE_MODULE": "eventsourcing.postgres",
        "POSTGRES_DBNAME": url.database,
        "POSTGRES_HOST": url.host,
        "POSTGRES_PORT": str(url.port),
        "POSTGRES_USER": url.username,
        "POSTGRES_PASSWORD": "unused",
        # An append is then one round trip, which takes about half the CPU time.
        "POSTGRES_ENABLE_DB_FUNCTIONS": "y",
    }


def main() -> None:
    tables = Tables(os.environ["DATABASE_URL"])

    # The library blocks, so these run on Litestar's threads.
    @post(f"/v1/{RULESET.id}/campaigns", sync_to_thread=True)
    def create_campaign(body: bytes) -> dict[str, Any]:
        return tables.create(body)

    @post(f"/v1/{RULESET.id}/campaigns/{{campaign:uuid}}/commands", status_code=200, sync_to_thread=True)
    def send_command(campaign: UUID, request: Request, body: bytes) -> dict[str, Any]:
        return tables.send(campaign, request.headers["authorization"].removeprefix("Bearer "), body)

    serve(create_campaign, send_command)


if __name__ == "__main__":
    main()
