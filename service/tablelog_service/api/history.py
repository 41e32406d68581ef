"""The routes that read a whole log: the chronicle, the statistics, the audit and the archive."""

import base64
import hashlib

from tablelog_domain.projections import chronicle_formats
from tablelog_domain.projections.chronicle import Chronicle, story_of
from tablelog_domain.projections.stats import stats_of
from tablelog_service.api.guards import enter, identify
from tablelog_service.api.parameters import FORMAT, UNDONE
from tablelog_service.api.request import JSON, Call, Reply, json_reply
from tablelog_service.archive.format import MEDIA_TYPE, archive_lines
from tablelog_service.campaigns.auditing import audit
from tablelog_service.campaigns.credentials import decode_credentials

_FORMATS = {
    "markdown": (chronicle_formats.as_markdown, b"text/markdown; charset=utf-8"),
    "html": (chronicle_formats.as_html, b"text/html; charset=utf-8"),
    "json": (chronicle_formats.as_json, JSON),
}
_STYLE_HASH = base64.b64encode(hashlib.sha256(chronicle_formats.STYLE.encode()).digest())
_NO_SCRIPTS = ((b"content-security-policy", b"default-src 'none'; style-src 'sha256-%b'" % _STYLE_HASH),)


async def get_chronicle(call: Call) -> Reply:
    cached, caller = await enter(call, "reader")
    state, backend = cached.head.state, call.node.backend
    write, media_type = _FORMATS[call.query(FORMAT)]
    entries = backend.log(cached.ruleset, cached.id).entries(0, state.version)
    story = story_of(entries, caller.viewer, state, with_undone=call.query(UNDONE) == "strike")
    pieces = write(Chronicle(state.table.name, cached.ruleset.id, state.version, []), story)
    return Reply(200, backend.bulk.iterate(map(str.encode, pieces)), media_type, _NO_SCRIPTS)


async def get_stats(call: Call) -> Reply:
    cached, caller = await enter(call, "reader")
    state, backend = cached.head.state, call.node.backend
    entries = backend.log(cached.ruleset, cached.id).entries(0, state.version)
    return json_reply(await backend.bulk.run(stats_of, entries, caller.viewer, state))


async def get_audit(call: Call) -> Reply:
    campaign, backend = call.path["id"], call.node.backend
    tip = await call.node.cache.stored_head(call.ruleset, campaign)
    credentials = decode_credentials(tip.credentials)
    viewer, log = identify(call, credentials, "reader").viewer, backend.log(call.ruleset, campaign)
    return json_reply(await backend.bulk.run(audit, call.ruleset, log, tip.version, credentials.seed, viewer))


async def get_archive(call: Call) -> Reply:
    cached, _ = await enter(call, "owner")
    state, backend = cached.head.state, call.node.backend
    texts = (text.encode() for _, text in backend.log(cached.ruleset, cached.id).texts(0, state.version))
    lines = archive_lines(cached.ruleset.id, state.table.name, state.version, state.hash, texts)
    saved_as = (b"content-disposition", f'attachment; filename="{cached.ruleset.id}-{cached.id}.jsonl"'.encode())
    return Reply(200, backend.bulk.iterate(lines), MEDIA_TYPE.encode(), (saved_as,))
