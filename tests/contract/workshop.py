"""A copy of the examples and the documents, to generate and install in without littering the checkout."""

import os
import shutil
import subprocess

import pytest

from tests.support.postgres import program
from tests.support.server import ROOT

_GENERATED = shutil.ignore_patterns(
    "node_modules", "dist", "schema.ts", "tablelog_client", "package-lock.json", "generated", "models.py"
)


def run(command, folder, **variables):
    environment = os.environ | {"no_proxy": f"127.0.0.1,{os.environ.get('no_proxy', '')}"} | variables
    done = subprocess.run(
        list(map(str, command)), cwd=folder, env=environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="session")
def workshop(tmp_path_factory):
    root = tmp_path_factory.mktemp("workshop")
    for folder in ("openapi", *(f"examples/{name}" for name in ("typescript", "python", "hey-api", "pydantic"))):
        shutil.copytree(ROOT / folder, root / folder, ignore=_GENERATED)
    return root


def built(folder):
    npm = program("npm")
    run([npm, "install", "--no-audit", "--no-fund", "--ignore-scripts", "--prefer-offline"], folder)
    run([npm, "run", "build"], folder)
    return folder


@pytest.fixture(scope="session")
def typescript(workshop):
    return built(workshop / "examples/typescript")
