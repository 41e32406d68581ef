"""The checks on the page's source reach all that they should."""

import json
from pathlib import Path

from tablelog_service.web.pages import STATIC


def test_every_file_that_biome_checks_is_checked_by_tsc_too():
    patterns = json.loads((Path(__file__).parent / "biome.json").read_text())["files"]["includes"]
    older = {pattern.removeprefix("!**/").removeprefix("static/") for pattern in patterns if pattern.endswith(".js")}
    untyped = {
        file.relative_to(STATIC).as_posix()
        for file in STATIC.rglob("*.js")
        if "vendor" not in file.parts and not file.read_text("utf-8").startswith("// @ts-check\n")
    }
    assert untyped == older - {"**/*.js"}
