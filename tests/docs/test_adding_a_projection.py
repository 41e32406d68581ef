import ast
import re

from litestar.testing import TestClient

from tablelog_domain.systems import SYSTEMS
from tablelog_service.api import app, history, operations
from tablelog_service.settings import Settings
from tests.support.client import Api
from tests.support.server import ROOT

PAGE = (ROOT / "docs/history.md").read_text()


def test_the_projection_in_the_docs_is_served_as_it_is_printed(sqlite_url, monkeypatch):
    projection, operation = re.findall(r"```python\n(.*?)```", PAGE.partition("## Add a projection")[2], re.DOTALL)
    scope = vars(operations) | vars(history)
    exec(projection + operation, scope)
    row = eval(ast.unparse(ast.parse(operation).body[-1]), scope)
    monkeypatch.setattr(app, "OPERATIONS", (*operations.OPERATIONS, row))
    with TestClient(app.create_app(Settings(database=sqlite_url), {"cthulu": SYSTEMS["cthulu"]})) as client:
        campaign = Api().using(client).create()
        keeper, ada, bram = campaign["Keeper"], campaign["Ada"], campaign["Bram"]
        keeper.send("prepare-creature", creature="ghoul")
        ada.send("narrate", text="Fog.")
        ada.send("narrate", text="More fog.")
        assert list(keeper.get("/airtime")["moves"].values()) == [1, 2, 0, 0]
        ada.send("undo")
        assert list(keeper.get("/airtime")["moves"].values()) == [1, 1, 0, 0]
        assert list(bram.get("/airtime")["moves"].values()) == [0, 1, 0, 0]


def test_the_page_lists_every_track():
    for system, ruleset in SYSTEMS.items():
        (row,) = re.findall(rf"^\| `{system}` \|(.*)", PAGE, re.MULTILINE)
        assert sorted(re.findall("`(.*?)`", row)) == sorted(track.id for track in ruleset.tracks)
