"""The first release had a game added by copying its guide into the project. That game still runs."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support.client import happened, ok
from tests.support.server import ROOT, environment


@pytest.fixture
def checkout(tmp_path):
    """A copy of the project, with the page's files and its line in the registry."""
    for folder in ("domain", "service", "migrations", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    page = (ROOT / "tests/release/sample-game.md").read_text()
    for path, code in re.findall(r"```python\n# (\S+)\n(.*?)```", page, re.DOTALL):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(code)
    registry = tmp_path / "domain/tablelog_domain/systems.py"
    registry.write_text(registry.read_text().replace('"cthulu",', '"cthulu", "hunch",'))
    return tmp_path


def test_the_sixth_game_passes_the_conformance_suite(checkout):
    command = [sys.executable, "-m", "pytest", "-q", "tests/conformance", "-k", "hunch"]
    done = subprocess.run(command, cwd=checkout, env=environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_sixth_game_is_played_over_http(checkout, start_server, sqlite_url):
    launch = f"import sys; sys.path.insert(0, {str(checkout / 'domain')!r}); import tablelog_service.cli as c; c.main()"
    server = start_server(sqlite_url, command=(sys.executable, "-c", launch, "serve"))
    campaign = server.create("hunch", options={"near_enough": True})
    keeper, ada, bram = campaign["Keeper"], campaign["Ada"], campaign["Bram"]
    while not keeper.view()["table"]["ended"]:
        keeper.send("start-round")
        ada.answer("guess", face=6)
        ada.send("undo")
        ada.answer("guess", face=2)
        assert [seat.game()["players"][0]["guess"] for seat in (ada, bram, keeper)] == [2, None, None]
        (ended,) = happened(bram.answer("guess", face=5), "round-ended")
        assert ended["winners"] == [ada.id if ended["face"] <= 3 else bram.id]
    assert server.restore(campaign.archive())["Ada"].get("/audit")["ok"]
    assert "HunchGuess" in ok(server.http.get("/v1/hunch/openapi.json"))["components"]["schemas"]
