"""Conditional requests. A tag is a version, or that version's hash, which also tells a restored history apart."""

import re

from tablelog_service.api.request import ApiRequest
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.campaigns.processor import require_expected

_WEAK_OR_QUOTES = re.compile(r'W/|["\s]')


def etag(request: ApiRequest, version: int, entry_hash: str) -> dict[str, str]:
    return {"ETag": f'"{entry_hash if request.prefers("etag", "hash") else version}"'}


def tags(*headers: str) -> tuple[str, ...]:
    """Proxies weaken tags and people drop the quotes: both are accepted."""
    return tuple(_WEAK_OR_QUOTES.sub("", ",".join(headers)).split(","))


def if_match(request: ApiRequest) -> tuple[str, ...] | None:
    """The tags that the request depends on, or None if any version will do."""
    written = request.headers.getall("if-match", None)
    return None if written is None or "*" in tags(*written) else tags(*written)


def require_match(request: ApiRequest, campaign: CachedCampaign) -> None:
    require_expected(campaign, if_match(request))


def is_unmodified(request: ApiRequest, *current: str) -> bool:
    return not {"*", *current}.isdisjoint(tags(*request.headers.getall("if-none-match", [])))
