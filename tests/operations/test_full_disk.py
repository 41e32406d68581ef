"""A real file system, small enough to fill."""

import gzip
import shutil
import subprocess
from contextlib import closing, suppress

import pytest

from tablelog_domain.kernel.table.chat import Say
from tests.support.client import ok, refused
from tests.support.postgres import Postgres, private_folder, unprivileged
from tests.support.server import TABLELOG, eventually
from tests.support.tables import ADA, archive_of, new_campaign


@pytest.fixture
def disk():
    folder = private_folder()
    try:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder], check=False).returncode:
            pytest.skip("mounting a file system needs root")
        yield folder
        subprocess.run(["umount", "--lazy", folder], check=True)
    finally:
        folder.rmdir()


def fill(disk):
    with suppress(OSError):
        (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).total))
    return disk / "filler"


@pytest.fixture(params=["sqlite", "postgresql"])
def url_on_disk(request, disk):
    if request.param == "sqlite":
        yield f"sqlite:///{disk}/tablelog.db"
        return
    with closing(Postgres()) as postgres:
        if unprivileged():
            shutil.chown(disk, "nobody")
        postgres.sql(f"CREATE TABLESPACE small LOCATION '{disk}'")
        postgres.sql("CREATE DATABASE games TABLESPACE small")
        yield postgres.url("games")


def test_a_full_disk_is_named_and_the_node_is_not_ready_until_there_is_room(url_on_disk, start_server, disk):
    server = start_server(url_on_disk)
    ada = server.create()["Ada"]
    ok(server.http.get("/readyz"))
    filler = fill(disk)
    assert refused(server.http.get("/readyz")) == (503, "disk-full")
    for kept in range(1, 1000):
        if (reply := ada.post({"type": "roll-dice", "dice": "99d100"})).status_code != 200:
            assert (refused(reply), ada.view()["version"]) == ((503, "disk-full"), kept)
            break
    else:
        pytest.fail("every command was written")
    filler.unlink()
    ok(server.http.get("/readyz"))
    assert ada.send("say", text="Room again")["version"] == kept + 1


def test_a_deadline_waits_for_room_and_its_campaign_can_be_read_meanwhile(start_server, disk):
    server = start_server(f"sqlite:///{disk}/tablelog.db")
    campaign = server.create().ask_ada()
    version = campaign["Keeper"].send("set-deadline", seconds=2)["version"]
    filler = fill(disk)
    eventually(lambda: server.logged("store-failed"))
    assert campaign.version == version
    filler.unlink()
    assert campaign.version == version + 1


@pytest.mark.parametrize("compress", [bytes, gzip.compress], ids=["while it arrives", "while it is checked"])
def test_an_import_that_fills_the_temporary_folder_says_so(disk, start_server, sqlite_url, compress):
    server = start_server(sqlite_url, command=("env", f"TMPDIR={disk}", *TABLELOG, "serve"))
    table = new_campaign()
    for _ in range(100):
        table.send(ADA, Say("x" * 8000))
    server.restore(archive_of(new_campaign()))  # Python settles on its temporary folder at the first use.
    archive, filler = compress(archive_of(table)), fill(disk)
    assert refused(server.upload(archive)) == (503, "disk-full")
    filler.unlink()
    assert server.restore(archive).version == 102
