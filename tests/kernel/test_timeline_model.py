"""Mixes play, chat, seat changes, undos and rewinds, against a model that keeps each version's line of play whole."""

from random import Random

import pytest

from tablelog_domain.games.cthulu.rules.gm.npcs import PrepareCreature
from tablelog_domain.kernel.engine.folding import Past, Replay, state_at
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.table.chat import Say
from tablelog_domain.kernel.table.rewinds import Redo, Rewind, Undo
from tablelog_domain.kernel.table.seating import AddSeat
from tests.support.tables import KEEPER, data, new_campaign, shown


class Model:
    def __init__(self):
        self.lines = [None, ()]
        """For each version, the versions of the moves in force."""
        self.left = []

    def after(self, command):
        """The line after a command, or None if it is refused."""
        line, version = self.lines[-1], len(self.lines)
        match command:
            case PrepareCreature() if len(line) < 64:
                self.left = []
                return (*line, version)
            case Undo() if line:
                self.left.append(line)
                return line[:-1]
            case Redo() if self.left:
                return self.left.pop()
            case Rewind(to) if self.lines[to] != line:
                self.left.append(line)
                return self.lines[to]
            case Say() | AddSeat():
                return line
        return None


def versions(ranges):
    return {version for first, last in ranges for version in range(first, last + 1)}


def line_of(state):
    return tuple(int(enemy[1:-2]) for enemy in state.branch.game.prepared)


@pytest.mark.parametrize("seed", range(6))
def test_the_timeline_agrees_with_the_model(seed, monkeypatch):
    monkeypatch.setattr(Replay, "CHECKPOINTS", 8)
    monkeypatch.setattr(Past, "PAGE", 4)
    monkeypatch.setattr(Past, "REMEMBERED", 6)
    random, table, model, seats = Random(seed), new_campaign("gm"), Model(), 4
    for _ in range(300):
        to = random.randint(1, table.state.version)
        choices = [PrepareCreature("ghoul"), Say("Hm"), AddSeat("Guest", "player"), Undo(), Redo(), Rewind(to)]
        (command,) = random.choices(choices, [8, 3, 0.3, 3, 3, 1])
        if isinstance(command, Rewind) and table.state.table.redo[-1:] == (to,):
            command = Redo()
        before, line = model.lines[-1], model.after(command)
        if line is None:
            with pytest.raises(Refusal):
                table.send(KEEPER, command)
            continue
        entry = table.send(None if isinstance(command, AddSeat) else KEEPER, command)
        model.lines.append(line)
        seats += isinstance(command, AddSeat)
        assert (line_of(table.state), len(table.state.table.seats)) == (line, seats)
        assert entry.parent == (before[-1] if before else None)
        if entry.kind == "rewind":
            (rewound,) = data(entry)
            assert (versions(rewound.undone), versions(rewound.restored)) == ({*before} - {*line}, {*line} - {*before})

    replay = Replay(table.ruleset, table)
    for entry in table.log:
        state = replay.take(entry)
        assert line_of(state) == model.lines[entry.version]
        assert state_at(table.ruleset, table, entry.version) == state
        undone = entry.kind == "game" and entry.version not in model.lines[-1]
        assert shown(table, KEEPER, entry.version).undone == undone
