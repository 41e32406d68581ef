"""What a release served of its frozen campaigns: each token's view at every version, its entries and its statistics.

`freeze.py` records this with a new set. The first set's was recorded from the first release's own server, with
python -m tests.formats.served CHECKOUT, where CHECKOUT is a folder with the source of commit dc68d7d.
"""

import hashlib
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import msgspec

from tablelog_domain.kernel.engine.filtering import show_view, with_retractions
from tablelog_domain.kernel.engine.folding import Replay
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.seats import OWNER, viewer_of
from tablelog_domain.systems import SYSTEMS
from tests.formats.sets import FrozenSet, save_json
from tests.release import recordings
from tests.release.shapes import ReleasedFields
from tests.support.client import Campaign
from tests.support.postgres import Postgres
from tests.support.server import TABLELOG, Server


def holders_of(campaign):
    return {holder.id or recordings.OWNER: holder for holder in (campaign.owner, *campaign.seats.values())}


def requested_views(campaign, texts, fields):
    """The digests by token and version, with one request for each."""

    def digest(holder, version):
        body = holder.request("GET", params={"at": version}).raise_for_status().content
        return fields.digest(msgspec.Raw(body.replace(campaign.id.encode(), b"")))

    versions = range(1, len(texts) + 1)
    return {key: [digest(holder, version) for version in versions] for key, holder in holders_of(campaign).items()}


class _Log(list):
    def entries(self, after, upto):
        return self[after:upto]

    def checkpoint(self, upto):
        return None


def folded_views(campaign, texts, fields):
    """The same digests at a small part of the cost, by folding the stored entries here as the server does."""
    ruleset = SYSTEMS[campaign.created["system"]]
    log = _Log(map(vocabulary_of(ruleset).read_entry, texts))
    states = list(map(Replay(ruleset, log).take, log))
    seats = states[-1].table.seats
    viewers = {key: viewer_of(seats[key]) if key in seats else OWNER for key in holders_of(campaign)}
    digests = {key: [] for key in viewers}
    for state in states:
        for key, viewer in viewers.items():
            digests[key].append(fields.digest(show_view(ruleset, "", with_retractions(state, states[-1]), viewer)))
    return digests


def _without_sentences(entry):
    return entry | {"events": [event | {"text": bool(event["text"])} for event in entry["events"]]}


def served(campaign, last, fields, views=folded_views):
    """Up to version `last`, since an import adds entries."""
    texts, holders = campaign.archive().splitlines()[1 : last + 1], holders_of(campaign)
    return {
        "texts": hashlib.sha256(b"\n".join(texts)).hexdigest(),
        "views": views(campaign, texts, fields),
        "entries": {key: list(map(_without_sentences, each.entries()[:last])) for key, each in holders.items()},
        # Its `version` is the newest.
        "stats": {key: each.get("/stats") | {"version": last} for key, each in holders.items()},
    }


def record_the_first_set(checkout, scratch, postgres):
    first, campaigns = FrozenSet("1"), {}
    shapes = {system: recordings.load(system).view_shape for system in recordings.recorded_systems()}
    source = ":".join(str(checkout / folder) for folder in ("domain", "service", "migrations"))
    for url in (f"sqlite:///{scratch}/tablelog.db", postgres.new_database()):
        form = first.restore(url, postgres)
        with closing(Server(url, ("env", f"PYTHONPATH={source}", *TABLELOG, "serve"), access_log=False)) as server:
            assert server.http.get("/v1/webhooks").status_code == 404, "This is not the first release."
            opened = [(kept, Campaign(server, kept["created"])) for kept in first.expected[form]]
            if form == "sqlite":
                opened += [(kept, server.restore(first.archive(kept))) for kept in first.expected["archive"]]
            for kept, campaign in opened:
                fields = ReleasedFields(shapes[campaign.created["system"]])
                campaigns[kept["created"]["id"]] = served(campaign, kept["version"], fields, requested_views)
    save_json(first.served_path, {"view_shapes": shapes, "campaigns": campaigns})


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch, closing(Postgres()) as postgres:
        record_the_first_set(Path(sys.argv[1]).resolve(), scratch, postgres)
