import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import delete, text, update

from tablelog_service.settings import SetupError
from tablelog_service.store import store as store_module
from tablelog_service.store.appends import MAX_BATCH, Appends, Row
from tablelog_service.store.database import Database, StoreError
from tablelog_service.store.migrate import migrate
from tablelog_service.store.schema import campaigns, entries, metadata
from tablelog_service.store.store import Store
from tablelog_service.store.stored_log import StoredLog
from tests.store.rows import create


def test_the_migrations_make_exactly_the_schema_and_can_be_run_again(store):
    migrate(store.database)
    with store.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_release_is_left_alone(store):
    store.database.write(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="schema 9999, from a newer release"):
        migrate(store.database)


def test_commits_are_durable(store):
    settings = (
        ("PRAGMA journal_mode", "PRAGMA synchronous") if store.database.is_sqlite else ("SHOW synchronous_commit",)
    )
    expected = ["wal", 2] if store.database.is_sqlite else ["on"]
    assert [store.database.read(text(setting))[0][0] for setting in settings] == expected


def test_an_entry_never_changes_and_leaves_only_with_its_campaign(store):
    create(store, "a")
    truncate = [] if store.database.is_sqlite else [text("TRUNCATE entries")]
    for statement in (update(entries).values(body="other"), delete(entries), *truncate):
        with pytest.raises(StoreError) as failure:
            store.database.write(statement)
        assert "entries never change" in failure.value.cause
    store.database.write(delete(campaigns))
    assert store.page("a", 1, 1) == []


def test_in_a_batch_a_losing_campaign_loses_alone(store, appends):
    create(store, "taken", "retried", "erased", "restored", "replaced", "fine")
    assert appends.append([Row("taken", 2, "theirs", 1), Row("retried", 2, "once", 1, "key")]) == ["won", "won"]
    store.erase("erased")
    batch = [
        Row("taken", 2, "ours", 1),
        Row("retried", 3, "twice", 1, "key"),
        Row("erased", 2, "late", 1),
        Row("restored", 5, "ahead", 1),
        Row("replaced", 2, "after another first entry", 1, previous_hash="lost"),
        Row("fine", 2, "fine", 1, "key", previous_hash="first"),
    ]
    assert appends.append(batch) == ["lost"] * 5 + ["won"]


def test_a_row_that_fails_fails_no_other(store, appends):
    create(store, "a", "b")
    assert appends.append([Row("a", 2, "no size", None), Row("b", 2, "fine", 1)]) == ["unknown", "won"]


def test_inserting_the_same_bytes_again_shows_that_we_won(store, appends):
    create(store, "a")
    assert appends.append([Row("a", 2, "salted", 1)]) == appends.append([Row("a", 2, "salted", 1)]) == ["won"]


def test_the_largest_batch_fits_in_a_notification(store, appends):
    ids = [f"{number:020x}" for number in range(MAX_BATCH)]
    create(store, *ids)
    assert appends.append([Row(campaign, 2, campaign * 500, 1) for campaign in ids]) == ["won"] * MAX_BATCH


def test_a_strangers_open_transaction_stalls_only_its_own_campaign(postgresql_url):
    database = Database(postgresql_url)
    migrate(database)
    create(Store(database), "a", "b")
    with database.engine.connect() as stranger:
        stranger.exec_driver_sql("BEGIN")
        stranger.exec_driver_sql("INSERT INTO entries VALUES ('a', 2, 'held', 1)")
        assert Appends(database, "node").append([Row("a", 2, "x", 1), Row("b", 2, "y", 1)]) == ["unknown", "won"]
        stranger.exec_driver_sql("ROLLBACK")
    database.close()


def test_a_read_is_bounded_in_bytes_from_either_end(store, appends):
    create(store, "a")
    appends.fill([Row("a", version, "big", version * store_module.CHUNK_BYTES // 2) for version in range(2, 10)])
    assert [version for version, _ in store.page("a", 2, 9)] == [2, 3, 4]
    assert [version for version, _ in store.page("a", 2, 9, backward=True)] == [7, 8, 9]
    log = StoredLog(store, None, "a", lambda: None)
    assert [version for version, _ in log.texts(0, 9)] == list(range(1, 10))
