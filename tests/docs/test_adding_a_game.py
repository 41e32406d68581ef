"""The guide shows the sample game as it is, and both use only names that are promised to last."""

import ast
import dataclasses
import importlib
import re
from types import ModuleType

from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.testing import KEEPER, Spec
from tests.support.outside import HUNCH
from tests.support.server import ROOT

GUIDE = (ROOT / "docs/adding-a-game.md").read_text()
PROMISES = (ROOT / "docs/compatibility.md").read_text().partition("## Python names")[2].partition("\n## ")[0]
PUBLIC = {
    f"{module}.{name}": re.findall(r"\w+", members)
    for module, names in re.findall(r"^\| `(\S+)` \| (.*) \|$", PROMISES, re.MULTILINE)
    for name, members in re.findall(r"`(\w+)`(?: \((.*?)\))?", names)
}


def test_the_guide_shows_every_file_of_the_sample_game_as_it_is():
    shown = dict(re.findall(r"```\w+\n(?:#|//) examples/hunch/(\S+)\n(.*?)```", GUIDE, re.DOTALL))
    patterns = ("pyproject.toml", "tablelog_hunch/*.py", "tablelog_hunch/picture/*.js", "tests/*.py")
    files = [file for pattern in patterns for file in HUNCH.glob(pattern)]
    assert shown == {file.relative_to(HUNCH).as_posix(): file.read_text() for file in files}
    assert GUIDE.count("```python") == sum(name.endswith(".py") for name in shown)


def test_every_public_name_is_there():
    table = Spec(RULESET)
    # These set some of their members only when they are made.
    made = {"Spec": table, "Situation": table._situation(table.seats[KEEPER]), "Turn": table._turn(table.seats[KEEPER])}
    made["Refusal"] = importlib.import_module("tablelog_domain.kernel.refusals").GameOver()
    assert len(PUBLIC) > 100
    for path, members in PUBLIC.items():
        module, _, name = path.rpartition(".")
        found = getattr(importlib.import_module(f"tablelog_domain.{module}"), name)
        has = set(dir(made.get(name, found)))
        has |= {field.name for field in dataclasses.fields(found)} if dataclasses.is_dataclass(found) else set()
        has |= {field for parent in getattr(found, "__mro__", ()) for field in vars(parent).get("__annotations__", ())}
        assert set(members) - has == set(), path


def names_used(source):
    tree, modules = ast.parse(source), {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and re.match(r"tablelog_(domain(?!\.games)|service)", node.module):
            for alias in node.names:
                path = f"{node.module.removeprefix('tablelog_domain.')}.{alias.name}"
                if isinstance(getattr(importlib.import_module(node.module), alias.name), ModuleType):
                    modules[alias.name] = path
                else:
                    yield path
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in modules:
            yield f"{modules[node.value.id]}.{node.attr}"


def test_the_guide_and_the_first_releases_sample_use_only_public_names():
    pages = GUIDE + (ROOT / "tests/release/sample-game.md").read_text()
    used = {name for code in re.findall(r"```python\n(.*?)```", pages, re.DOTALL) for name in names_used(code)}
    used |= {f"kernel.{name}" for name in re.findall(r"`(?:kernel\.(?=\w+\.)|(?=common\.))([\w.]+)`", GUIDE)}
    assert {"kernel.steps.Step", "kernel.prompts.Prompt", "kernel.memo.kept", "testing.Spec"} <= used <= PUBLIC.keys()
    assert set(re.findall(r"`Ruleset\.(\w+)`", GUIDE)) <= set(PUBLIC["kernel.ruleset.Ruleset"])
