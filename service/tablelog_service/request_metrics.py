"""Answered requests, counted and logged many at a time. One by one, that would cost a tenth of each."""

import asyncio
from datetime import UTC, datetime

from tablelog_domain.kernel.values import Value
from tablelog_service import logs, metrics
from tablelog_service.campaigns.cache import CAMPAIGN_ID

DELAY = 0.05


class Answered(Value):
    time: float
    request_id: bytes
    operation: str
    system: str
    campaign: str
    status: int
    code: str | None
    seconds: float


class Tally:
    def __init__(self, access_log: bool) -> None:
        self._access_log = access_log
        self._waiting: list[Answered] = []

    def add(self, request: Answered) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_later(DELAY, self.flush)
        self._waiting.append(request)

    def flush(self) -> None:
        requests, self._waiting = self._waiting, []
        for request in requests:
            metrics.requests(request.operation, request.system, request.status).observe(request.seconds)
        if self._access_log:
            logs.write_all([_line(request) for request in requests])


def _line(request: Answered) -> dict[str, object]:
    return {
        "time": datetime.fromtimestamp(request.time, UTC),
        "level": "info",
        "event": "request",
        "request_id": request.request_id.decode(),
        "operation": request.operation,
        "system": request.system,
        # The path is the caller's to write, and may hold a token by mistake.
        "campaign": request.campaign if CAMPAIGN_ID.fullmatch(request.campaign) else None,
        "status": request.status,
        "code": request.code,
        "ms": round(request.seconds * 1000, 2),
    }
