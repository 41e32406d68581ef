"""Games from other packages, in folders that only the test which asks for one has on its path."""

import os
import shutil
import sys
from contextlib import contextmanager

from tablelog_service import registry
from tests.support.server import ROOT, TABLELOG, environment

HUNCH = ROOT / "examples/hunch"


def variant(site, name, *edits, value="RULESET"):
    """Lays out Hunch as pip would, under another name, with each `(old, new)` replaced in its source."""
    package = site / f"tablelog_{name}"
    shutil.copytree(HUNCH / "tablelog_hunch", package, ignore=shutil.ignore_patterns("__pycache__"))
    for old in ("hunch.js", "hunch"):
        (package / "picture" / old).rename(package / "picture" / old.replace("hunch", name))
    sources = {
        file: file.read_text().replace("hunch", name) for file in (*package.glob("*.py"), *package.rglob("*.js"))
    }
    for old, new in edits:
        assert any(old in source for source in sources.values()), old
        sources = {file: source.replace(old, new) for file, source in sources.items()}
    for file, source in sources.items():
        file.write_text(source)
    about = site / f"tablelog_{name}-1.0.dist-info"
    about.mkdir()
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: tablelog-{name}\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text(f"[tablelog.systems]\n{name} = tablelog_{name}:{value}\n")
    return package


def serve_command(site):
    """Starts a server that has the games in this folder."""
    path = os.pathsep.join((environment()["PYTHONPATH"], str(site)))
    return ("env", f"PYTHONPATH={path}", *TABLELOG, "serve")


@contextmanager
def installed(site):
    """In this process."""
    sys.path.insert(0, str(site))
    registry._outside_games.cache_clear()
    try:
        yield
    finally:
        sys.path.remove(str(site))
        registry._outside_games.cache_clear()
        packages = {folder.name for folder in site.iterdir()}
        for name in [name for name in sys.modules if name.partition(".")[0] in packages]:
            del sys.modules[name]
