"""Counts and logs answered requests, many at a time. docs/performance.md has what that saves."""

import asyncio
from datetime import UTC, datetime

from tablelog_domain.kernel.values import Value
from tablelog_service import logs, metrics
from tablelog_service.campaigns.cache import CAMPAIGN_ID

FLUSH_SECONDS = 0.05


class AnsweredRequest(Value):
    time: float
    request_id: str
    operation: str
    system: str
    campaign: str
    status: int
    code: str | None
    seconds: float


class RequestMetrics:
    def __init__(self, access_log: bool) -> None:
        self._access_log = access_log
        self._waiting: list[AnsweredRequest] = []

    def add(self, request: AnsweredRequest) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_later(FLUSH_SECONDS, self.flush)
        self._waiting.append(request)

    def flush(self) -> None:
        requests, self._waiting = self._waiting, []
        for request in requests:
            metrics.requests(request.operation, request.system, request.status).observe(request.seconds)
        if self._access_log:
            logs.write_lines([_line(request) for request in requests])


def _line(request: AnsweredRequest) -> dict[str, object]:
    return {
        "time": datetime.fromtimestamp(request.time, UTC),
        "level": "info",
        "event": "request",
        "request_id": request.request_id,
        "operation": request.operation,
        "system": request.system,
        # The path is the caller's to write, and may hold a token by mistake.
        "campaign": request.campaign if CAMPAIGN_ID.fullmatch(request.campaign) else None,
        "status": request.status,
        "code": request.code,
        "ms": round(request.seconds * 1000, 2),
    }
