"""The backlog of notifications, with no receiver."""

from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import func, select, update

from tablelog_service.hosting import outbox as outbox_module
from tablelog_service.hosting.hosts import AllowedHosts
from tablelog_service.hosting.outbox import DOWN_AFTER, GIVE_UP_AFTER, DeliveryAttempt, Outbox, retry_after
from tablelog_service.hosting.webhooks import Webhooks
from tablelog_service.store.appends import Row, Summary
from tablelog_service.store.columns import microseconds
from tablelog_service.store.schema import deliveries
from tests.store.conftest import appends, store  # noqa: F401
from tests.store.rows import create


class Backlog:
    def __init__(self, store, appends):  # noqa: F811
        create(store, "busy", "quiet")
        self.database, self.appends = store.database, appends
        self.webhooks, self.outbox = Webhooks(store, AllowedHosts("bot.example")), Outbox(store.database)

    def register(self, kind):
        self.id = self.webhooks.create("https://bot.example", [kind]).id

    def append(self, campaign, versions, ago=timedelta(seconds=1)):
        for version in versions:
            summary = Summary(microseconds(datetime.now(UTC) - ago), {}, awaited=["s1-1"])
            assert self.appends.append([Row(campaign, version, "body", 1, summary=summary)]) == ["won"]

    def claim(self):
        return [(delivery.campaign, delivery.version) for delivery in self.outbox.claim(self.id, 100)]

    @property
    def state(self):
        return self.webhooks.all()[0]


@pytest.fixture
def backlog(store, appends):  # noqa: F811
    return Backlog(store, appends)


def test_retries_double_up_to_an_hour():
    assert [retry_after(attempts).total_seconds() for attempts in (1, 2, 3, 12, 13, 10**6)] == [
        1,
        2,
        4,
        2048,
        3600,
        3600,
    ]


def test_entries_are_coalesced_until_the_first_attempt_and_a_lost_append_notifies_nobody(backlog):
    backlog.register("entry.appended")
    backlog.append("busy", [2, 3])
    assert (backlog.claim(), backlog.claim()) == ([("busy", 3)], [])
    assert backlog.appends.append([Row("busy", 3, "too late", 1, summary=Summary(0, {}))]) == ["lost"]
    assert backlog.claim() == []
    backlog.append("busy", [4, 5])
    assert (backlog.claim(), backlog.state.pending) == ([("busy", 5)], 2)


def test_a_campaign_is_not_announced_before_it_is_whole(backlog, store):  # noqa: F811
    backlog.register("entry.appended")
    store.reserve("new", "cthulu")
    backlog.appends.fill([Row("new", 1, "body", 1, summary=Summary(0, {}))])
    assert backlog.claim() == []
    store.publish("new", "Name")
    assert backlog.claim() == [("new", 1)]


def test_a_backlog_loses_what_is_too_old_then_what_is_outdated(backlog, monkeypatch):
    monkeypatch.setattr(outbox_module, "MAX_BACKLOG", 3)
    backlog.register("seat.awaited")
    backlog.append("quiet", [2], ago=timedelta(days=1))
    backlog.append("busy", [2], ago=GIVE_UP_AFTER)
    backlog.append("busy", range(3, 9))
    backlog.outbox.trim()
    assert (backlog.claim(), backlog.state.dropped) == ([("quiet", 2), ("busy", 7), ("busy", 8)], 5)
    backlog.webhooks.delete(backlog.id)
    backlog.outbox.trim()
    assert backlog.database.read(select(func.count()).select_from(deliveries)) == [(0,)]


def test_a_renewed_claim_holds(backlog):
    backlog.register("seat.awaited")
    backlog.append("busy", [2, 3])
    kept, _ = backlog.outbox.claim(backlog.id, 100)
    backlog.database.write(update(deliveries).values(due_at=0))
    backlog.outbox.renew([kept.id])
    assert backlog.claim() == [("busy", 3)]


def test_a_receiver_that_comes_back_gets_its_backlog_at_once(backlog):
    backlog.register("seat.awaited")
    backlog.append("busy", range(2, 2 + DOWN_AFTER))
    backlog.database.write(update(deliveries).values(attempts=20))
    (endpoint,) = backlog.outbox.endpoints()
    backlog.outbox.settle(
        [DeliveryAttempt(endpoint, each, "timed out") for each in backlog.outbox.claim(backlog.id, 100)]
    )
    backlog.append("quiet", [2])
    (endpoint,), (probe,) = backlog.outbox.endpoints(), backlog.outbox.claim(backlog.id, 100)
    assert (endpoint.failures, probe.campaign) == (DOWN_AFTER, "quiet")
    backlog.outbox.settle([DeliveryAttempt(endpoint, probe, None)])
    assert (len(backlog.claim()), backlog.state.state) == (DOWN_AFTER, "ok")
