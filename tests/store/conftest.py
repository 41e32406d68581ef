from contextlib import closing

import pytest

from tablelog_service.store.appends import Appends
from tablelog_service.store.database import Database
from tablelog_service.store.migrate import migrate
from tablelog_service.store.store import Store


@pytest.fixture
def store(database_url):
    with closing(Database(database_url)) as database:
        migrate(database)
        yield Store(database)


@pytest.fixture
def appends(store):
    return Appends(store.database, "node")
