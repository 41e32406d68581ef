"""Finds the picture that a game from another package brings for the web table."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from tablelog_domain.kernel.ruleset import Ruleset


def picture_files(ruleset: Ruleset[Any]) -> dict[str, Path]:
    """By their paths under `static/games/`: `<id>.js`, `<id>.css` and what is in `<id>/`. No other is ever served."""
    if ruleset.picture is None:
        return {}
    # Some installers make each file a link, so the folder is wherever the script really is.
    folder = Path(str(files(ruleset.picture) / f"{ruleset.id}.js")).resolve().parent
    found = (folder / f"{ruleset.id}.js", folder / f"{ruleset.id}.css", *(folder / ruleset.id).rglob("*"))
    return {
        name: file
        for file in found
        if file.is_file()
        and file.resolve().is_relative_to(folder)
        and "/." not in (name := file.relative_to(folder).as_posix())
    }
