"""The routes that read a log as a whole: its projections, the changes between two views, the audit and the archive."""

import base64
import hashlib
from collections.abc import AsyncGenerator, Iterator

from litestar.response import Stream

from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.projections import chronicle_formats, flat_events
from tablelog_domain.projections.audit import Audit
from tablelog_domain.projections.chronicle import Chronicle, Storyteller
from tablelog_domain.projections.series import SeriesList
from tablelog_domain.projections.sessions import SessionList, Sessions
from tablelog_domain.projections.stats import Stats
from tablelog_service.api.filters import CHARACTER, FROM, SESSION, TABLE_FORMAT, TO, TRACK, WHISPERS, ask, filter_of
from tablelog_service.api.guards import LoadedCampaign, require_share_in_force
from tablelog_service.api.parameters import AFTER, AT, FORMAT, UNDONE
from tablelog_service.api.reading import require_not_erased, state_at
from tablelog_service.api.request import ApiRequest
from tablelog_service.api.shapes import Changes
from tablelog_service.api.streaming import stream_response
from tablelog_service.archive.format import MEDIA_TYPE, archive_lines
from tablelog_service.campaigns.auditing import audit
from tablelog_service.campaigns.credentials import decode_credentials
from tablelog_service.history import queries
from tablelog_service.history.runner import Runner
from tablelog_service.json_patch import diff

_FORMATS = {
    "markdown": (chronicle_formats.as_markdown, "text/markdown"),
    "html": (chronicle_formats.as_html, "text/html"),
    "json": (chronicle_formats.as_json, "application/json"),
}
_STYLE_HASH = base64.b64encode(hashlib.sha256(chronicle_formats.STYLE.encode()).digest()).decode()
_NO_SCRIPTS = {"Content-Security-Policy": f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'"}


async def _download(request: ApiRequest, pieces: Iterator[bytes], media_type: str, headers: dict[str, str]) -> Stream:
    async def chunks() -> AsyncGenerator[bytes, None]:
        async for chunk in request.node.backend.questions.iterate(request.path_params["id"], pieces):
            await require_not_erased(request)
            await require_share_in_force(request)
            yield chunk
        await require_not_erased(request)

    content_type = f"{media_type}; charset=utf-8" if media_type.startswith("text/") else media_type
    headers = {"Content-Type": content_type, **headers}
    # The first chunk may take a whole log to fill. After it, Litestar watches for the client's going.
    return await request.unless_gone(stream_response(request, chunks(), headers))


async def get_chronicle(request: ApiRequest, campaign: LoadedCampaign) -> Stream:
    state, (write, media_type) = campaign.head.state, _FORMATS[request.parameter(FORMAT)]
    undone, whispers, character, session = map(request.parameter, (UNDONE, WHISPERS, CHARACTER, SESSION))
    teller = Storyteller(undone == "strike", whispers == "include", character)
    story = await ask(request, state, queries.story, teller, session)
    pieces = write(Chronicle(state.table.name, campaign.ruleset.id, state.version, []), story)
    return await _download(request, map(str.encode, pieces), media_type, _NO_SCRIPTS)


async def get_stats(request: ApiRequest, campaign: LoadedCampaign) -> Stats:
    at, session = map(request.parameter, (AT, SESSION))
    return await ask(request, await state_at(request, campaign, at), queries.stats, session)


async def get_sessions(request: ApiRequest, campaign: LoadedCampaign) -> SessionList:
    return await ask(request, campaign.head.state, Runner.run, Sessions())


async def get_series(request: ApiRequest, campaign: LoadedCampaign) -> SeriesList:
    character, tracks = map(request.parameter, (CHARACTER, TRACK))
    return await ask(request, campaign.head.state, queries.series, character, tuple(tracks))


async def get_events(request: ApiRequest, campaign: LoadedCampaign) -> Stream:
    extension, after = map(request.parameter, (TABLE_FORMAT, AFTER))
    write, media_type = flat_events.FORMATS[extension], "text/csv" if extension == "csv" else MEDIA_TYPE
    rows = await ask(request, campaign.head.state, queries.flat_events, filter_of(request), after)
    saved_as = {"Content-Disposition": f'attachment; filename="{campaign.ruleset.id}-{campaign.id}-events.{extension}"'}
    return await _download(request, map(str.encode, write(rows)), media_type, saved_as)


async def get_changes(request: ApiRequest, campaign: LoadedCampaign) -> Changes:
    end = request.parameter(TO) or campaign.head.state.version
    start = request.parameter(FROM) or max(1, end - 1)
    after, before = [await state_at(request, campaign, version) for version in (end, start)]
    views = [show_view(campaign.ruleset, campaign.id, state, request.user.viewer) for state in (before, after)]
    return Changes(start, end, diff(*views))


async def get_audit(request: ApiRequest) -> Audit:
    ruleset, campaign_id, backend = request.ruleset, request.path_params["id"], request.node.backend
    head = await request.node.cache.stored_head(ruleset.id, campaign_id)
    log, seed = backend.log(ruleset, campaign_id), decode_credentials(head.credentials).seed
    until = request.user.share and request.user.share.until
    # The seed that the server holds now may not be the one that was in force then.
    last, sealed = (min(until, head.version), None) if until else (head.version, seed)
    auditing = backend.bulk.run(campaign_id, audit, ruleset, log, last, sealed, request.user.viewer)
    verdict = await request.unless_gone(auditing)
    await require_not_erased(request)
    return verdict


async def get_archive(request: ApiRequest, campaign: LoadedCampaign) -> Stream:
    state = campaign.head.state
    return await download_archive(request, state.table.name, state.version, state.hash)


async def download_archive(request: ApiRequest, name: str, version: int, last_hash: str) -> Stream:
    system, campaign_id = request.system, request.path_params["id"]
    texts = request.node.backend.texts(campaign_id).texts(0, version)
    lines = archive_lines(system, name, version, last_hash, (text.encode() for _, text in texts))
    saved_as = {"Content-Disposition": f'attachment; filename="{system}-{campaign_id}.jsonl"'}
    return await _download(request, lines, MEDIA_TYPE, saved_as)
