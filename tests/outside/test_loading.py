"""A game that cannot be served stops the start, with one line that names it."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from tablelog_domain.systems import SYSTEMS
from tablelog_service import registry
from tablelog_service.api.operations import OPERATIONS
from tablelog_service.cli import main
from tablelog_service.settings import SetupError
from tablelog_service.web.pictures import picture_files
from tests.support.outside import installed, variant
from tests.support.server import environment


def with_id(system):
    return 'id="odd"', f"id={system!r}"


NO_PICTURE = 'picture="tablelog_odd.picture",', ""
BROKEN = {
    "imported (ModuleNotFoundError: No module named 'dice', at line 1 of ": (
        "from typing import Annotated\n",
        "import dice\n",
    ),
    "imported (SyntaxError: ": ("class Game(Value):", "class Game(Value)"),
    "imported (SystemExit: two lines, at line ": ("RULESET = ", "raise SystemExit('two\\nlines')\nRULESET = "),
    "has no attribute 'RULESET'": ("RULESET = ", "RULES = "),
    "must name a Ruleset, and names a dict": ("RULESET = Ruleset", "RULESET = dict"),
    "answers “guesing”, which is not a step": ('answers = ("guessing",)', 'answers = ("guesing",)'),
    "its id 'mu' is taken by Tablelog itself": with_id("mu"),
    "its id 'campaigns' is a word that the API uses": with_id("campaigns"),
    **{f"its id {each!r} must be like": with_id(each) for each in ("Odd", "a/b", "{id}", "odd\n", "", "o" * 41, 7)},
    "defines say, a name that it or the table has used": ('tag="guess"', 'tag="say"'),
    "defines seat-added, a name that it or the table has used": ('tag="guessed"', 'tag="seat-added"'),
    "its ruleset is not valid (TypeError: ": ("face: int\n", "face: list[int] | tuple[int, ...]\n"),
    "its range of players is empty": ("consent=", "players=range(4, 2), consent="),
    "its picture, odd.js, is not in tablelog_odd": ('"tablelog_odd.picture"', '"tablelog_odd"'),
    "No module named 'tablelog_odd.art'": ('"tablelog_odd.picture"', '"tablelog_odd.art"'),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_game_stops_the_server_before_it_touches_its_database(cause, tmp_path):
    variant(tmp_path / "site", "odd", BROKEN[cause])
    with installed(tmp_path / "site"):
        # The host is refused next, so a game that wrongly loaded would start no server.
        done = CliRunner().invoke(main, ["serve", "--host", "0.0.0.0", "--database", f"sqlite:///{tmp_path}/new.db"])
    (line,) = done.stderr.splitlines()
    assert (done.exit_code, (tmp_path / "new.db").exists()) == (2, False)
    assert line.startswith("tablelog: The game 'odd' of the package tablelog-odd 1.0 cannot be used: ")
    assert cause in line


def test_it_stops_another_asgi_server_alike_but_not_a_command_that_needs_no_game(tmp_path):
    variant(tmp_path / "site", "odd", with_id("mu"))
    launch = f"import sys; sys.path.append({str(tmp_path / 'site')!r}); import tablelog_service.asgi"
    done = subprocess.run([sys.executable, "-c", launch], env=environment(), capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), "tablelog-odd" in done.stderr) == (1, 1, True)
    with installed(tmp_path / "site"):
        assert CliRunner().invoke(main, ["migrate", "--database", f"sqlite:///{tmp_path}/new.db"]).exit_code == 0


def test_of_two_packages_with_one_id_both_are_named(tmp_path):
    variant(tmp_path, "even")
    variant(tmp_path, "odd", with_id("even"))
    with installed(tmp_path), pytest.raises(SetupError, match=r"tablelog-odd .* taken by the package tablelog-even"):
        registry.installed_systems()


def test_the_game_whose_schema_has_a_name_of_anothers_is_the_one_named(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "SYSTEMS", {})  # Their schemas take seconds.
    variant(tmp_path, "even", ("Player", "OutPlayer"), ("score: int", "points: int"))
    variant(tmp_path, "odd", with_id("even-out"), NO_PICTURE)
    with installed(tmp_path), pytest.raises(SetupError, match=r"tablelog-odd .* both called EvenOutPlayer"):
        registry.servable_systems()


def test_no_game_can_take_a_path_of_the_servers_own():
    taken = {each.path.split("/")[2] for each in OPERATIONS if each.path.startswith("/v1/") and not each.per_system}
    assert taken <= set(registry.RESERVED_IDS)


def test_a_picture_is_only_the_games_own_files(tmp_path):
    folder = variant(tmp_path, "odd") / "picture"
    for name in ("mu.js", "odd.css", "notes.txt", "odd/.env", "odd/.git/config", "odd/dice/six.svg"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
    (folder / "odd/rules.js").symlink_to(folder.parent / "rules.py")
    (folder / "odd/up").symlink_to(folder.parent)
    with installed(tmp_path):
        systems = registry.installed_systems()
        assert list(systems) == [*SYSTEMS, "odd"]
        assert sorted(picture_files(systems["odd"])) == ["odd.css", "odd.js", "odd/dice/six.svg", "odd/style.css"]
