"""A snapshot's stamp changes with whatever could change a fold, and with little else."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import tablelog_domain
from tablelog_domain.games.cthulu import RULESET, legacy
from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.mu import RULESET as MU
from tablelog_domain.kernel import names, values
from tablelog_domain.kernel.engine.folding import Replay
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.table.chat import Said, Say
from tablelog_domain.systems import SYSTEMS
from tablelog_service.store.stamps import FoldingCode, stamp
from tests.release import recordings
from tests.support.server import environment

fresh_stamp = stamp.__wrapped__


def other(*_):
    return "other"


FOLDING = {
    "a reducer": (Said.apply, "__code__", other.__code__),
    "a method of the state": (Game.with_hand, "__code__", other.__code__),
    "an outcome that old events left out": (legacy.recovered_at_scene_end, "__code__", other.__code__),
    "a helper of the kernel": (values.put, "__code__", other.__code__),
    "a constant": (names, "PAGE", 3),
}
NOT_FOLDING = {
    "a rule": (Say.decide, "__code__", other.__code__),
    "an offer": (Say.offers.__func__, "__code__", other.__code__),
    "a sentence": (Said.describe, "__code__", other.__code__),
    "a view": (RULESET.view, "__code__", other.__code__),
    "a docstring": (Said, "__doc__", "Other words."),
    "another game": (MU.events[0], "apply", other),
}


@pytest.mark.parametrize("what", [*FOLDING, *NOT_FOLDING])
def test_only_a_change_to_the_fold_discards_snapshots(monkeypatch, what):
    before = stamp(RULESET)
    monkeypatch.setattr(*(FOLDING | NOT_FOLDING)[what])
    assert (fresh_stamp(RULESET) != before) == (what in FOLDING)


def test_a_change_to_the_type_of_a_field_discards_snapshots(monkeypatch):
    before = stamp(RULESET)
    monkeypatch.setitem(Said.__annotations__, "text", bytes)
    assert fresh_stamp(RULESET) != before


def test_every_process_makes_the_same_stamps():
    program = (
        "from tablelog_domain.systems import SYSTEMS; from tablelog_service.store.stamps import stamp;"
        "print(*map(stamp, SYSTEMS.values()))"
    )
    done = subprocess.run([sys.executable, "-c", program], env=environment(), capture_output=True, check=True)
    assert done.stdout.decode().split() == [stamp(ruleset) for ruleset in SYSTEMS.values()]


@pytest.mark.parametrize("system", recordings.recorded_systems())
def test_the_stamp_covers_every_function_that_runs_while_recorded_games_fold(system):
    ruleset, ran = SYSTEMS[system], set()
    for game in recordings.load(system).games:
        log = Entries(vocabulary_of(ruleset).read_entry(kept.text) for kept in game.entries)
        replay = Replay(ruleset, log)
        sys.setprofile(lambda frame, *_: ran.add(frame.f_code))
        try:
            for entry in log:
                replay.take(entry)
        finally:
            sys.setprofile(None)

    def outermost(codes):
        ours = (code for code in codes if Path(code.co_filename).is_relative_to(tablelog_domain.__path__[0]))
        return {(code.co_filename, code.co_qualname.partition(".<")[0]) for code in ours}

    covered = outermost(function.__code__ for function in FoldingCode(ruleset).functions)
    assert len(covered) > 100
    assert {name for _, name in outermost(ran) - covered} <= {"Replay.take", "Replay.checkpoint"}


class Entries(list):
    def entries(self, after, upto):
        return self[after:upto]


def test_any_change_to_a_game_from_another_package_discards_its_snapshots(tmp_path, monkeypatch):
    source = tmp_path / "outside_game.py"
    source.write_text("from tablelog_domain.games.cthulu.model.state import Game\nclass State(Game): pass\n")
    monkeypatch.syspath_prepend(tmp_path)
    ruleset = replace(RULESET, state_type=__import__("outside_game").State)
    before = fresh_stamp(ruleset)
    source.write_text(source.read_text() + "# Anything.\n")
    assert fresh_stamp(ruleset) != before
