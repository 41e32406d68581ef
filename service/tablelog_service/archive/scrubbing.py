"""Rewrites a log without its retracted words, as a new hash chain."""

import secrets
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Raw

from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.entry import canonical, link
from tablelog_domain.kernel.story import Narrated
from tablelog_domain.kernel.table.chat import Said
from tablelog_domain.kernel.table.words import RETRACTED
from tablelog_domain.kernel.values import type_of

_fields_of = msgspec.json.Decoder(dict[str, Raw]).decode


def scrubbed(texts: Iterable[tuple[int, str]], retracted: spans.Spans) -> Iterator[tuple[int, bytes]]:
    """Versions and their new texts. It works on the JSON, so that an old entry does not gain this release's fields.

    Every entry gets a new salt. With the old one, a guess at the words could be tested against the original's hash,
    and the first hash that differed would point to a retracted whisper.
    """
    last_hash = ""
    for version, text in texts:
        entry: dict[str, object] = {**_fields_of(text), "salt": secrets.token_hex(16)}
        del entry["hash"]
        if spans.holds(retracted, version):
            entry |= _without_words(text)
        last_hash = link(last_hash, canonical(entry))
        yield version, canonical(entry | {"hash": last_hash})


def _without_words(text: str) -> dict[str, object]:
    """The words are in an entry twice: in its event, and in its record of the command."""
    entry = msgspec.json.decode(text)
    command, events = entry["command"], entry["events"]
    for event in events:
        if event["data"]["type"] in (type_of(Said), type_of(Narrated)):
            words, event["data"]["text"] = event["data"]["text"], RETRACTED
            if isinstance(command, dict):
                command |= {field: RETRACTED for field, value in command.items() if value == words and field != "type"}
    return {"command": command, "events": events}
