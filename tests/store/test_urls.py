"""PostgreSQL's URLs and variables mean what they mean to psql."""

from contextlib import closing
from urllib.parse import quote

import pytest
from sqlalchemy import text

from tablelog_service.settings import SetupError
from tablelog_service.store.database import Database
from tests.support.postgres import free_port


def ask(url, expression):
    with closing(Database(url)) as database:
        return database.read(text(f"SELECT {expression}"))[0][0]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://tablelog@127.0.0.1:{closed},127.0.0.1:{port}/postgres",
        "postgres://tablelog@[::1]:{closed},127.0.0.1:{port}/postgres?target_session_attrs=read-write",
        "postgresql://tablelog@{socket}:{port}/postgres",
        "postgresql:///postgres?host={socket}&port={port}&user=tablelog",
        "postgresql:///postgres?host=/nowhere,127.0.0.1&port={port}&user=tablelog",
        # SQLAlchemy's spellings, which psql does not take.
        "postgresql+psycopg2://tablelog:not/escaped%@127.0.0.1:{port}/postgres",
        "postgresql+psycopg://tablelog@/postgres?host=127.0.0.1:{closed}&host=127.0.0.1:{port}",
    ],
)
def test_a_url_reaches_its_server(postgres, url):
    url = url.format(port=postgres.port, closed=free_port(), socket=quote(str(postgres.folder), safe=""))
    assert ask(url, "current_setting('port')") == str(postgres.port)


def test_the_url_outranks_the_variables_and_they_outrank_our_defaults(postgres, monkeypatch):
    def settings(query=""):
        url = postgres.url() + query
        with closing(Database(url)) as database, database.engine.connect() as connection:
            timeout = connection.connection.driver_connection.info.get_parameters().get("connect_timeout")
        return ask(url, "current_setting('application_name')"), timeout

    assert settings() == ("tablelog", "5")
    monkeypatch.setenv("PGAPPNAME", "games")
    monkeypatch.setenv("PGCONNECT_TIMEOUT", "30")
    assert settings() == ("games", "30")
    assert settings("?application_name=one&connect_timeout=9") == ("one", "9")


def test_a_service_file_can_say_everything(postgres, monkeypatch, tmp_path):
    service = f"[games]\nhost=127.0.0.1\nport={postgres.port}\nuser=tablelog\ndbname=postgres\napplication_name=filed\n"
    (tmp_path / "services").write_text(service)
    monkeypatch.setenv("PGSERVICEFILE", str(tmp_path / "services"))
    monkeypatch.setenv("PGSERVICE", "games")
    assert ask("postgresql://", "current_setting('application_name')") == "filed"


def test_a_url_that_cannot_be_read_is_refused_without_its_password():
    with pytest.raises(SetupError, match="a URL like") as refusal:
        Database("postgresql://ada:hunter2%zz@127.0.0.1:1,127.0.0.1:2/games")
    assert "hunter2" not in str(refusal.value)
