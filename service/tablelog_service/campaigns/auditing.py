"""Audits a campaign as it is stored. It needs no cached state, so it also works on a log that will not load."""

from typing import Any

from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.projections.audit import Audit, Auditor
from tablelog_service.store.stored_log import StoredLog


def audit(ruleset: Ruleset[Any], log: StoredLog, head: int, seed: bytes | None, viewer: Viewer) -> Audit:
    auditor, snapshots, wrong_snapshots = Auditor(ruleset, log, viewer), log.snapshots(), []
    snapshot_at, snapshot = next(snapshots, (0, None))
    for version, text in log.texts(0, head):
        auditor.take(version, text.encode())
        while 0 < snapshot_at <= version:
            if auditor.state and snapshot != auditor.state:
                wrong_snapshots.append(snapshot_at)
            snapshot_at, snapshot = next(snapshots, (0, None))
    if auditor.state and seed:
        auditor.check_draws(seed)
    # Reported last: a bad snapshot says nothing against the log, whose check must go on.
    for version in wrong_snapshots:
        auditor.find(version, "wrong-snapshot", "its snapshot is not what the log folds to")
    if auditor.findings:
        log.require_exists()  # The auditor takes an erasure under its own reads for a fault of the log.
    return auditor.verdict()
