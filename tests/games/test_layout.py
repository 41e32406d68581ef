"""Every game is laid out alike. import-linter holds which part may import which."""

import re
from pathlib import Path

import pytest

import tablelog_domain.games

GAMES = Path(tablelog_domain.games.__file__).parent
TESTS = Path(__file__).parent
IN_EVERY_GAME = (
    "README.md",
    "legacy.py",
    "data/catalog.py",
    "model/options.py",
    "model/state.py",
    "model/terms.py",
    "rules/creation/characters.py",
    "rules/creation/portable.py",
    "rules/gm/corrections.py",
    "rules/guards.py",
    "rules/invariants.py",
    "rules/passing.py",
    "rules/sequence.py",
    "tracks.py",
)


@pytest.fixture(params=sorted(path.parent.name for path in GAMES.glob("*/__init__.py")))
def game(request):
    return GAMES / request.param


def test_the_same_job_has_the_same_file(game):
    assert [name for name in IN_EVERY_GAME if not (game / name).is_file()] == []


def test_the_readme_leads_to_every_rule_and_table(game):
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", (game / "README.md").read_text())
    linked = {(game / target).resolve() for target in targets}
    assert [path for path in linked if not path.exists()] == []
    sources = [path for part in ("data", "rules") for path in (game / part).rglob("*.py") if path.stem != "__init__"]
    assert [path for path in sources if path.resolve() not in linked] == []


def test_the_tests_mirror_the_rules(game):
    tests = [path.relative_to(TESTS / game.name) for path in (TESTS / game.name / "rules").rglob("test_*.py")]
    assert tests
    assert [test for test in tests if not (game / test.with_name(test.name.removeprefix("test_"))).is_file()] == []
