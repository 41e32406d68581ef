import json
import re

from tests.support.server import ROOT


def test_the_checks_on_the_page_get_the_replies_that_it_shows(sqlite_server):
    blocks = re.findall(r"```jsonc\n// (.*?)\n(.*?)```", (ROOT / "docs/sheets.md").read_text(), re.DOTALL)
    for system, (_, sent), (status, shown) in zip(("cthulu", "in-nomine"), blocks[::2], blocks[1::2], strict=True):
        reply = sqlite_server.create(system)["Ada"].request("POST", "/checks", json=json.loads(sent))
        got, shown = reply.json(), json.loads(shown)
        # The page shows only some of the choices.
        choices = got.pop("choices")
        assert [each for each in shown.pop("choices", ()) if each not in choices] == []
        # Python's phrase for 422 differs between its versions.
        assert (reply.status_code, got | {"title": ""}) == (int(status), shown | {"title": ""})
