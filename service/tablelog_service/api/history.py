"""The routes that read a whole log: the chronicle, the statistics, the audit and the archive."""

import base64
import hashlib
from collections.abc import AsyncGenerator, Iterator

from litestar.response import Stream

from tablelog_domain.projections import chronicle_formats
from tablelog_domain.projections.audit import Audit
from tablelog_domain.projections.chronicle import Chronicle, story_of
from tablelog_domain.projections.stats import Stats, stats_of
from tablelog_service.api.guards import LoadedCampaign
from tablelog_service.api.parameters import FORMAT, UNDONE
from tablelog_service.api.reading import require_not_erased
from tablelog_service.api.request import ApiRequest
from tablelog_service.api.streaming import stream_response
from tablelog_service.archive.format import MEDIA_TYPE, archive_lines
from tablelog_service.campaigns.auditing import audit
from tablelog_service.campaigns.credentials import decode_credentials

_FORMATS = {
    "markdown": (chronicle_formats.as_markdown, "text/markdown"),
    "html": (chronicle_formats.as_html, "text/html"),
    "json": (chronicle_formats.as_json, "application/json"),
}
_STYLE_HASH = base64.b64encode(hashlib.sha256(chronicle_formats.STYLE.encode()).digest()).decode()
_NO_SCRIPTS = {"Content-Security-Policy": f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'"}


async def _download(request: ApiRequest, pieces: Iterator[bytes], media_type: str, headers: dict[str, str]) -> Stream:
    async def chunks() -> AsyncGenerator[bytes, None]:
        async for chunk in request.node.backend.bulk.iterate(pieces):
            await require_not_erased(request)
            yield chunk
        await require_not_erased(request)

    content_type = f"{media_type}; charset=utf-8" if media_type.startswith("text/") else media_type
    return await stream_response(request, Stream, chunks(), headers={"Content-Type": content_type, **headers})


async def get_chronicle(request: ApiRequest, campaign: LoadedCampaign) -> Stream:
    state, (write, media_type) = campaign.head.state, _FORMATS[request.parameter(FORMAT)]
    entries = request.node.backend.log(campaign.ruleset, campaign.id).entries(0, state.version)
    story = story_of(entries, request.user.viewer, state, with_undone=request.parameter(UNDONE) == "strike")
    pieces = write(Chronicle(state.table.name, campaign.ruleset.id, state.version, []), story)
    return await _download(request, map(str.encode, pieces), media_type, _NO_SCRIPTS)


async def get_stats(request: ApiRequest, campaign: LoadedCampaign) -> Stats:
    state, backend = campaign.head.state, request.node.backend
    entries = backend.log(campaign.ruleset, campaign.id).entries(0, state.version)
    return await backend.bulk.run(stats_of, entries, request.user.viewer, state)


async def get_audit(request: ApiRequest) -> Audit:
    ruleset, campaign_id, backend = request.ruleset, request.path_params["id"], request.node.backend
    head = await request.node.cache.stored_head(ruleset, campaign_id)
    log, seed = backend.log(ruleset, campaign_id), decode_credentials(head.credentials).seed
    until = request.user.share and request.user.share.until
    # The seed that the server holds now may not be the one that was in force then.
    last, sealed = (min(until, head.version), None) if until else (head.version, seed)
    verdict = await backend.bulk.run(audit, ruleset, log, last, sealed, request.user.viewer)
    await require_not_erased(request)
    return verdict


async def get_archive(request: ApiRequest, campaign: LoadedCampaign) -> Stream:
    state, system = campaign.head.state, campaign.ruleset.id
    texts = request.node.backend.log(campaign.ruleset, campaign.id).texts(0, state.version)
    lines = archive_lines(system, state.table.name, state.version, state.hash, (text.encode() for _, text in texts))
    saved_as = {"Content-Disposition": f'attachment; filename="{system}-{campaign.id}.jsonl"'}
    return await _download(request, lines, MEDIA_TYPE, saved_as)
