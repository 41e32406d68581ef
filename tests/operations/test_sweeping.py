"""The rows of an import that was killed."""

from concurrent.futures import ThreadPoolExecutor

from tablelog_domain.kernel.table.chat import Say
from tests.support.server import eventually
from tests.support.tables import ADA, archive_of, new_campaign


def test_a_running_node_sweeps_away_an_import_that_died_with_another(start_server, database_url):
    dying, living = start_server(database_url), start_server(database_url)
    table = new_campaign()
    for _ in range(5_000):
        table.send(ADA, Say("Hello"))
    with living.sql() as sql, ThreadPoolExecutor(1) as threads:

        def rows(name):
            return sql.exec_driver_sql(f"SELECT count(*) FROM {name}").scalar()

        upload = threads.submit(dying.upload, archive_of(table))
        eventually(lambda: rows("entries"))
        dying.kill()
        assert upload.exception()
        sql.exec_driver_sql("UPDATE campaigns SET created_at = '2020-01-01T00:00:00Z'")  # As two minutes would.
        eventually(lambda: not rows("campaigns"))
        assert (rows("entries"), rows("snapshots")) == (0, 0)
