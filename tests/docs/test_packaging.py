"""What the Dockerfile does, without a container: install from its files alone, and run the commands from elsewhere.

The sample game is installed beside it, and checked there, where there is no pytest and no extra.
"""

import ast
import re
import shutil
import subprocess
import sys

from tablelog_domain.systems import SYSTEMS
from tablelog_service.conformance import CHECKS
from tests.hosting.hosts import KEY, Host
from tests.support.client import ok
from tests.support.outside import HUNCH
from tests.support.server import ROOT


def files_under(folder):
    return {path.relative_to(folder) for path in folder.rglob("[!.]*.*") if "__pycache__" not in path.parts}


def test_an_installed_package_works_outside_the_checkout(tmp_path, start_server, postgresql_url):
    source, venv = tmp_path / "source", tmp_path / "venv"
    source.mkdir()
    for line in re.findall(r"^COPY (?!--)(.+) \S+$", (ROOT / "Dockerfile").read_text(), re.MULTILINE):
        for name in line.split():
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    shutil.copy(ROOT / ".gitignore", source)  # A build from a clone leaves out what it names.
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, "-c", "constraints.txt", ".", HUNCH], cwd=source, check=True)
    shutil.rmtree(source)
    (site,) = venv.glob("lib/*/site-packages")
    for layer in ("domain", "service", "migrations"):
        assert files_under(site / f"tablelog_{layer}") == files_under(ROOT / layer / f"tablelog_{layer}")

    tablelog = ("env", "-u", "PYTHONPATH", f"TMPDIR={tmp_path}", venv / "bin/tablelog")
    server = start_server(postgresql_url, command=(*tablelog, "serve"))
    for system in (*SYSTEMS, "hunch"):
        assert server.create(system)["Ada"].send("roll-dice", dice="d6")["version"] == 2
    assert [server.http.get(page).status_code for page in ("/", "/docs", "/static/swagger-ui.css")] == [200] * 3
    assert "/v1/hunch/campaigns" in ok(server.http.get("/openapi.json"))["paths"]

    demo = start_server(f"sqlite:///{tmp_path}/demo.db", command=(*tablelog, "demo"), api_key=KEY)
    assert {row["system"] for row in Host(demo).rows()} >= set(SYSTEMS)

    done = subprocess.run([*tablelog, "fuzz"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "pip install 'tablelog[fuzz]'" in done.stderr) == (2, True), done.stderr

    done = subprocess.run([*tablelog, "check", "hunch"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.endswith(f": {len(CHECKS) - 4} ok, 4 skipped.\n")


def test_no_annotation_uses_a_name_that_its_class_defines():
    """From Python 3.14 on it is evaluated late, so in `dice: dice.Throw` the second `dice` would be the field."""
    shadowed = []
    for path in (path for folder in ("domain", "service", HUNCH) for path in (ROOT / folder).rglob("*.py")):
        for kind in (node for node in ast.parse(path.read_bytes()).body if isinstance(node, ast.ClassDef)):
            fields = [node for node in kind.body if isinstance(node, ast.AnnAssign)]
            defined = {field.target.id for field in fields} | {node.name for node in kind.body if hasattr(node, "name")}
            used = {node.id for field in fields for node in ast.walk(field.annotation) if isinstance(node, ast.Name)}
            shadowed += [f"{path.relative_to(ROOT)}: {kind.name}.{name}" for name in used & defined]
    assert shadowed == []
