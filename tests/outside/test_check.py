"""`tablelog check` fails a game with a planted fault, and says what is wrong and how to see it again."""

import re

import pytest
from click.testing import CliRunner

from tablelog_service import registry
from tablelog_service.cli import checking, main
from tests.support.outside import installed, variant
from tests.support.server import ROOT

LEAK = " if viewer.sees(only(seat))", ""
GUARD = '    answers = ("guessing",)\n'
APPLY = "score.points for score in self.scores"
FAULTS = {
    "a leaked secret": ("secrecy.views", r"/game/players/\d/guess is \d, and should be null", LEAK),
    "a refusal that tells a secret": (
        "secrecy.refusals",
        r"the reply to Guess\(.*\) tells a secret",
        (
            GUARD,
            GUARD + "    def check(self, at):\n        if self.face in at.game.guesses.values(): raise RoundOpen\n",
        ),
        ('Face", 1, 6', 'Face", 3, 3'),
    ),
    "a reducer that needs a secret": (
        "secrecy.views",
        r"KeyError.*a reducer needs an event that was not shown",
        (APPLY, "score.points + 0 * game.guesses[score.seat] for score in self.scores"),
    ),
    "a refused offer": (
        "actions.offers",
        r"“Guess” is offered, but Guess\(.*face=6\) is refused as round-open",
        (GUARD, GUARD + "    def check(self, at):\n        if self.face == 6: raise RoundOpen\n"),
    ),
    "a dead end": (
        "actions.no-dead-end",
        "the game has not ended, and no seat has a move",
        ("        if at.game.prompt:", "        if at.game.prompt or 1 in at.game.scores.values():"),
        ("weights=", "moves=60, weights="),
    ),
    "a rule's number in a reducer": (
        "reducers.only-record",
        "RoundEnded.apply reads PRIZE",
        (APPLY, "game.scores[score.seat] + PRIZE for score in self.scores"),
        ("class Score(", "PRIZE = 1\n\n\nclass Score("),
    ),
    "a rule's table behind a method": (
        "reducers.only-record",
        "Game.worth reads PRIZES",
        (APPLY, "game.worth(self.face) for score in self.scores"),
        ("class Game(Value):\n", "PRIZES = {}\nclass Game(Value):\n    def worth(self, face): return PRIZES[face]\n"),
    ),
    "a die of its own": (
        "replay.repeatable",
        "played twice, has two logs",
        ("turn.chance.roll(6)", "__import__('random').randint(1, 6)"),
    ),
    "a crash": ("actions.bots-play", r"rules\.py.*ZeroDivisionError.*who sent", ("turn.chance.roll(6)", "1 // 0")),
    "an unbounded number": ("types.bounds", r"cannot be a dict: Guess\.face", ("ge=1, le=6, ", "ge=1, ")),
    "a raw id": (
        "replay.sentences",
        r"Guessed .*'s1-\d is ready",
        ("{names[self.seat]} is ready", "{self.seat} is ready"),
    ),
}


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.setattr(checking, "servable_systems", registry.installed_systems)  # The contract takes seconds.

    def run(*arguments):
        with installed(tmp_path):
            return CliRunner().invoke(main, ["check", "hunch", *arguments], catch_exceptions=False)

    return run


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found_and_explained(fault, check, tmp_path):
    name, explanation, *edits = FAULTS[fault]
    variant(tmp_path, "hunch", *edits)
    done = check("--only", name)
    assert (done.exit_code, done.stdout.split()[:2]) == (1, ["FAILED", name]), done.output
    assert re.search(explanation, done.stdout, re.DOTALL), done.stdout


def test_the_command_that_it_prints_shows_the_same_failure_and_the_guide_shows_a_true_one(check, tmp_path):
    variant(tmp_path, "hunch", LEAK)
    first = check("--seed", "7", "--only", "types.bounds,secrecy").stdout
    assert first.splitlines()[-1].startswith("Hunch fails. Of 5 checks with seed 7 in ")
    again = check(*re.search("To see it again: tablelog check hunch (.*)", first)[1].split()).stdout
    usual = check("--only", "secrecy.views").stdout.splitlines()[1]
    assert usual != again.splitlines()[1] == first.splitlines()[2]
    assert re.search(re.sub(r"\d+", r"\\d+", usual), (ROOT / "docs/adding-a-game.md").read_text())


def test_a_fault_that_stops_the_bots_is_told_once(check, tmp_path):
    variant(tmp_path, "hunch", *FAULTS["a refused offer"][2:])
    done = check("--only", "secrecy", "--only", "sheets.edited")
    assert re.findall(r"^\w+", done.stdout, re.MULTILINE) == ["FAILED", *["blocked"] * 3, "skipped", "Hunch"]


def test_an_unknown_check_or_a_broken_profile_is_one_line(check, tmp_path):
    variant(tmp_path, "hunch", ("PROFILE =", "PROFILES ="))
    for arguments, cause in ((["--only", "secrets"], "No check is called 'secrets'"), ([], "no attribute 'PROFILE'")):
        done = check(*arguments)
        assert (done.exit_code, done.stderr.count("\n"), cause in done.stderr) == (2, 1, True), done.stderr
