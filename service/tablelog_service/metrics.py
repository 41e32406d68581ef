"""Prometheus metrics. Every label comes from a fixed set: never an id, a path or a name."""

import os
from functools import cache
from pathlib import Path

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

WORKERS_DIRECTORY = "PROMETHEUS_MULTIPROC_DIR"

_REQUESTS = Histogram(
    "tablelog_request_seconds",
    "Time to answer a request, or for a stream to end",
    ("operation", "system", "status"),
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10),
)
BATCH_SIZE = Histogram("tablelog_commit_entries", "Entries in one group commit", buckets=(1, 2, 4, 8, 16, 32, 64, 128))
LOST_APPENDS = Counter("tablelog_lost_appends", "Appends that another node, or a retry, got in ahead of")
STORE_FAILURES = Counter("tablelog_store_failures", "Database calls that failed")
COLD_LOADS = Counter("tablelog_cold_loads", "Campaigns read from the database into the cache")
WEBHOOK_ATTEMPTS = Counter("tablelog_webhook_attempts", "Notifications posted", ("outcome",))
CACHED_CAMPAIGNS = Gauge("tablelog_cached_campaigns", "Campaigns in the cache", multiprocess_mode="livesum")
LONG_JOBS = Gauge("tablelog_long_jobs", "Audits, replays and the like that take turns", multiprocess_mode="livesum")
WATCHERS = Gauge("tablelog_watchers", "Open streams and long polls", multiprocess_mode="livesum")


@cache
def requests(operation: str, system: str, status: int) -> Histogram:
    return _REQUESTS.labels(operation, system, str(status))


def _drop_gauges_of_dead_workers() -> None:
    """A worker that is killed cannot remove its own. On Windows, signal 0 would interrupt the process that it asks."""
    for file in Path(os.environ[WORKERS_DIRECTORY]).glob("gauge_live*.db") if os.name == "posix" else ():
        pid = int(file.stem.rpartition("_")[2])
        try:
            os.kill(pid, 0)
        except OSError:
            file.unlink(missing_ok=True)


def exposition() -> bytes:
    if WORKERS_DIRECTORY not in os.environ:
        return generate_latest(REGISTRY)
    _drop_gauges_of_dead_workers()
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
