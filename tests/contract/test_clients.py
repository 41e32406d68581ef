"""The example clients, generated from the committed documents, play through a bad network against a later release."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.contract.meddler import NEW_EVENT, Meddler
from tests.contract.workshop import built, run
from tests.support.client import bearer, ok
from tests.support.postgres import program

pytestmark = pytest.mark.xdist_group("clients")
MOVES = 20
SCRIPTED = 3


def assert_plays(command, folder, start_server, sqlite_url):
    server = start_server(sqlite_url, api_key="the examples' key to the server")
    with Meddler(server) as meddler:
        told = run([*command, meddler.url, MOVES], folder, TABLELOG_API_KEY=server.api_key).splitlines()
    assert set(meddler.done) == {*Meddler.FATES, "stream cut in mid-message"}

    (listed,) = ok(server.http.get("/v1/campaigns", headers=bearer(server.api_key)))["campaigns"]
    path = f"/v1/cthulu/campaigns/{listed['id']}"
    owner = ok(server.http.post(f"{path}/owner/tokens", headers=bearer(server.api_key)), 201)["token"]
    entries = ok(server.http.get(f"{path}/entries?limit=1000", headers=bearer(owner)))["entries"]
    commands = [entry for entry in entries if entry["events"][0]["data"]["type"] != "token-replaced" and entry["seat"]]
    assert len(commands) == MOVES + SCRIPTED, "a retry played a move twice, or a move was lost"
    assert [int(line.split()[0]) for line in told] == list(range(1, listed["version"] + 1))
    assert all(line.endswith(NEW_EVENT["text"]) for line in told)
    assert re.search(r"\[2d6\+1 = \d+\]", "\n".join(told))
    assert re.search(r"\[my hand gains \w+[CDHS]", "\n".join(told))

    ada = ok(server.http.post(f"{path}/seats/s1-2/tokens", headers=bearer(owner)), 201)["token"]
    view, offered = (ok(server.http.get(path + rest, headers=bearer(ada))) for rest in ("", "/actions"))
    choices = sum(action["kind"] in ("awaited", "open") for action in offered["actions"])
    assert f"({view['game']['phase']}, {choices} to choose from)" in told[-1], "the patches were misapplied"


def test_the_typescript_client_plays(typescript, start_server, sqlite_url):
    assert_plays([program("node"), "dist/play.js"], typescript, start_server, sqlite_url)


NARROWING = """
import type { components } from "./whole.js";
type Schemas = components["schemas"];

export function total(event: Schemas["CthuluEvent"]): number {
  if (event.type === "dice-rolled") return event.total;
  return event.total;
}
export const short: Schemas["CthuluCommand"] = { type: "roll-dice", dice: "2d6" };
export const wrong: Schemas["CthuluCommand"] = { type: "roll-dice", text: "2d6" };
export const card: Schemas["Card"] = "1X";
"""


def test_the_whole_document_gives_typescript_that_narrows_on_type_and_refuses_mistakes(typescript):
    tools = typescript / "node_modules/.bin"
    run([tools / "openapi-typescript", "../../openapi/openapi.json", "--output", "whole.ts"], typescript)
    (typescript / "narrowing.ts").write_text(NARROWING)
    options = ["--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022", "--types", "node", "--skipLibCheck"]
    checked = subprocess.run([tools / "tsc", *options, "narrowing.ts"], cwd=typescript, capture_output=True, text=True)
    assert re.findall(r"^(\S+)\((\d+),", checked.stdout, re.M) == [("narrowing.ts", line) for line in ("7", "10", "11")]


def assert_plays_a_scene(command, folder, server):
    told = run([*command, server.url], folder).splitlines()
    assert [int(line.split()[0]) for line in told] == list(range(1, len(told) + 1))
    assert len(told) > 15
    assert "The quay" in told[3]
    assert re.search(r"\[my hand gains \w+[CDHS]", told[2])
    assert "The scene closes." in told[-1]


def test_the_hey_api_client_plays_a_scene_from_a_typed_stream(workshop, sqlite_server):
    folder = built(workshop / "examples/hey-api")
    assert_plays_a_scene([program("node"), "dist/src/play.js"], folder, sqlite_server)


def test_the_pydantic_models_play_a_scene_and_read_the_stream(workshop, sqlite_server):
    folder = workshop / "examples/pydantic"
    run([Path(sys.executable).with_name("datamodel-codegen")], folder)
    assert_plays_a_scene([sys.executable, "play.py"], folder, sqlite_server)


def generate_python(folder, document, package):
    generator = Path(sys.executable).with_name("openapi-python-client")
    options = ["--config", "generator.yaml", "--meta", "none", "--output-path", package, "--fail-on-warning"]
    with_python = os.pathsep.join([str(generator.parent), os.environ["PATH"]])
    run([generator, "generate", "--path", f"../../openapi/{document}", *options], folder, PATH=with_python)


def test_the_python_client_plays(workshop, start_server, sqlite_url):
    folder = workshop / "examples/python"
    generate_python(folder, "cthulu.json", "tablelog_client")
    assert_plays([sys.executable, "play.py"], folder, start_server, sqlite_url)


def test_the_whole_document_gives_a_python_client_with_nothing_left_out(workshop, committed):
    folder = workshop / "examples/python"
    generate_python(folder, "openapi.json", "whole")
    calls = {file.stem for file in folder.glob("whole/api/*/[!_]*.py")}
    assert calls == {each["operationId"] for path in committed()["paths"].values() for each in path.values()}
