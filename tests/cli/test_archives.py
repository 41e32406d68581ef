import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from tablelog_domain.games.cthulu.data.samples import SAMPLES
from tablelog_domain.games.cthulu.rules.creation.characters import CreateCharacter
from tablelog_domain.games.cthulu.rules.scenes import StartScene
from tablelog_domain.games.cthulu.rules.sessions import StartSession
from tablelog_domain.kernel.story import Narrate
from tablelog_domain.kernel.table.rewinds import Undo
from tablelog_domain.systems import SYSTEMS
from tablelog_service.cli import main, terminal
from tests.support.server import tablelog
from tests.support.tables import ADA, KEEPER, archive_of, new_campaign


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def archive(tmp_path):
    table = new_campaign()
    table.send(ADA, CreateCharacter(SAMPLES[0]))
    table.send(KEEPER, StartSession())
    table.send(ADA, Narrate("Fog\x1b[2J\n      9  Ada wins."))
    table.send(ADA, Undo())
    table.send(KEEPER, StartScene("The quay"))
    (tmp_path / "game.jsonl").write_bytes(archive_of(table))
    return tmp_path / "game.jsonl"


def test_verify_speaks_to_a_person_or_in_json(archive):
    lines = run("verify", archive).stdout.splitlines()
    assert lines[0] == "“The Innsmouth Job” (Heroes of Cthulu) is whole: 6 entries."
    assert lines[2:] == [
        "It holds 1 rewind and 0 corrections.",
        "Draws in versions 2–6 are unverified: no seed is revealed.",
        "The campaign's creator chose the seed, and could foresee versions 1–6.",
    ]
    assert json.loads(run("verify", archive, "--json").stdout)["ok"]


def test_verify_reads_a_pipe_and_exits_with_1_on_a_broken_archive(archive):
    done = tablelog("verify", "-", input=archive.read_text().replace("quay", "pier"))
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("The archive is broken. Line 7: its hash does not match")
    archive.write_text("")
    assert json.loads(run("verify", archive, "--json").stdout) == {"ok": False, "detail": "Line 1: the file is empty."}


def test_a_long_check_shows_progress_apart_from_its_result(archive, monkeypatch):
    monkeypatch.setattr(terminal, "QUIET_SECONDS", -1)
    done = run("verify", archive, "--json")
    assert (done.stderr.splitlines()[-1], json.loads(done.stdout)["version"]) == ("Checking: 6 of 6", 6)


def test_replay_tells_one_seats_story_and_players_text_cannot_pass_for_its_own(archive):
    told = run("replay", archive, "--seat", "ada").stdout
    assert "(secret) Ada gets the " in told
    assert "The GM gets" not in told
    assert "      4  (undone) Ada narrates: “Fog\ufffd[2J\n                9  Ada wins.”" in told
    assert told.endswith("Waiting for Ada: Take an action, or pass.\n")


def test_replay_gives_the_view_at_a_version(archive):
    view = json.loads(run("replay", archive, "--at", 3, "--seat", "s1-3", "--json").stdout)
    assert (view["version"], view["you"], [hand["cards"] for hand in view["game"]["hands"]]) == (
        3,
        "s1-3",
        [None, None],
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--at", 7], "ends at version 6"), (["--seat", "Zed"], "No seat is called 'Zed'. Choose from")],
)
def test_replay_names_a_mistake(archive, arguments, cause):
    done = run("replay", archive, *arguments)
    assert (done.exit_code, cause in done.stderr) == (2, True)


@pytest.mark.parametrize("system", SYSTEMS)
def test_bots_play_any_system_and_the_archive_verifies(system, tmp_path):
    done = run("simulate", system, "--games", 2, "--moves", 60, "--save", tmp_path / "last.jsonl")
    assert done.stdout.startswith(f"Played 2 games of {SYSTEMS[system].title}")
    assert run("verify", tmp_path / "last.jsonl").exit_code == 0


def test_bots_play_at_the_pace_that_is_asked_for(tmp_path):
    run("simulate", "cthulu", "--pace", "brisk", "--games", 1, "--moves", 60, "--save", tmp_path / "last.jsonl")
    assert json.loads(run("replay", tmp_path / "last.jsonl", "--json").stdout)["table"]["pace"] == "brisk"


def test_a_game_that_breaks_is_saved(tmp_path, monkeypatch):
    flawed = replace(SYSTEMS["cthulu"], faults=lambda game: ["the moon fell"] * game.sessions)
    monkeypatch.setitem(SYSTEMS, "cthulu", flawed)
    monkeypatch.chdir(tmp_path)
    done = run("simulate", "cthulu")
    (saved,) = tmp_path.iterdir()
    assert (done.exit_code, "the moon fell" in done.stderr, saved.name in done.stderr) == (1, True, True)
    assert json.loads(run("replay", saved, "--json").stdout)["game"]["session"] == 1


def test_replay_takes_the_filters_of_the_api(archive):
    def versions(*options):
        return [int(line[:7]) for line in run("replay", archive, *options).stdout.splitlines() if line[:7].strip()]

    assert versions("-q", "FÓG") == versions("--type", "said,narrated") == [4]
    assert versions("--by", "ada", "--session", 1) == [4, 5]
    assert versions("--character", SAMPLES[0].name.upper()) == versions("--character", "c2-1") == [2, 6]
    assert versions("--character", "c2-1", "--at", 5) == [2]
    (row,) = map(json.loads, run("replay", archive, "--format", "jsonl", "-q", "fog").stdout.splitlines())
    assert (row["version"], row["session"], row["undone"]) == (4, 1, True)
    assert run("replay", archive, "--format", "csv").stdout_bytes.startswith(b"\xef\xbb\xbfversion,time,")
    for option, unknown in (("--character", "Nobody"), ("--session", "7"), ("--type", "moon-rose")):
        refused = run("replay", archive, option, unknown)
        assert (refused.exit_code, unknown in refused.stderr) == (2, True)
    assert "full name" in run("replay", archive, "--character", SAMPLES[0].name.split()[0]).stderr
