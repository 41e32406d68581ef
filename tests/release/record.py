"""Records bots' games with release dc68d7d: python -m tests.release.record CHECKOUT [SYSTEM ...]

CHECKOUT is a folder that holds that release's source. Every Tablelog import below comes from there, and so uses
the release's module names. Never record with later code: the point is to remember what the release did.
"""

# The release is imported only once its path is known, and its modules are not today's.
# ruff: noqa: E402, I001

import sys
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
from msgspec import inspect as types

from tests.release import recordings
from tests.release.shapes import ReleasedFields, shape_of

if len(sys.argv) < 2 or not Path(sys.argv[1], "domain/tablelog_domain/kernel/play.py").exists():
    sys.exit(__doc__)
sys.path[:0] = [str(Path(sys.argv[1], "domain")), sys.argv[1]]

from tablelog_domain.kernel import history, shown
from tablelog_domain.kernel.inputs import FormInput
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import OWNER, seated, viewer_of
from tablelog_domain.kernel.table.consent import Approve, Deny, RevealDice, awaited
from tablelog_domain.kernel.table.lifecycle import Close, Fork, Import
from tablelog_domain.kernel.table.rewinds import Redo, Rewind, Undo
from tablelog_domain.kernel.table.seating import AddSeat, RemoveSeat, RenameSeat, ReplaceToken
from tablelog_domain.kernel.vocabulary import type_of, vocabulary_of
from tablelog_domain.simulation import bots
from tablelog_domain.systems import SYSTEMS
from tests.conformance.playthroughs import WEIGHTS, playthroughs_of, profile_of

ENTRIES = 3_900
"""About how many entries to record for each system."""
MOVES = 900
"""The most moves in one long game."""


class RecordingCampaign(bots.MemoryCampaign):
    """Keeps what each entry took from outside the log."""

    def __init__(self, ruleset, request):
        self.request = request
        self.moments = []
        super().__init__(ruleset, request)

    def _keep(self, written):
        self.moments.append(self._moment())
        super()._keep(written)


def send_if_legal(table, seat, command):
    try:
        table.send(seat, command)
    except Refusal:
        return False
    return True


def ask_and_agree(table, seat, command):
    if send_if_legal(table, seat, command):
        while proposals := table.state.table.proposals:
            table.send(awaited(table.state.table, proposals[0])[0], Approve(proposals[0].prompt))


def take_something_back(table, random):
    """Goes back only a little way, so that the game in force still grows long."""
    seats = table.state.table.seats
    gm, anyone = seated(seats, "gm")[0], random.choice(seated(seats, "gm", "player"))
    if random.random() < 0.5:
        ask_and_agree(table, anyone, Rewind(max(1, table.state.version - random.randint(1, 12))))
    else:
        for _ in range(random.randint(1, 3)):
            ask_and_agree(table, gm, Undo())
    if random.random() < 0.4:
        ask_and_agree(table, gm, Redo())


def change_the_table(table, random, turn):
    players = seated(table.state.table.seats, "player")
    player = random.choice(players)
    match turn % 6:
        case 0:
            table.send(None, RenameSeat(player, f"Renée {turn}"))
            table.send(player, ReplaceToken(player, read_only=True))
        case 1:
            table.send(None, AddSeat("Latecomer", "player"))
        case 2:
            table.send(player, RevealDice())
            table.send(player, Deny(table.state.table.proposals[0].prompt))
            ask_and_agree(table, player, RevealDice())
        case 3:
            table.send(None, Close())
            table.send(None, Fork("A second evening"))
        case 4:
            table.send(None, RemoveSeat(player))
        case 5:
            table.send(None, Import())


def long_game(ruleset, index, moves, sent):
    """A game under random house rules. The bots favour the commands that are not yet in `sent`."""
    profile, random = profile_of(ruleset), Random(f"release:{ruleset.id}:{index}")
    players = profile.players[index % len(profile.players)]
    table = bots.new_table(ruleset, players, f"long {index}", bots.random_options(ruleset, random))
    no_rewinds = dict.fromkeys(("rewind", "undo", "redo", "reveal-dice"), 0)
    playing = bots.Bots(table, random, WEIGHTS | {"correction": 0.1} | profile.weights | no_rewinds)
    playing.sent = sent
    for move in range(1, moves + 1):
        if move % (moves // 7) == 0:
            change_the_table(table, random, move // (moves // 7) - 1)
        if random.random() < 0.015:
            take_something_back(table, random)
        chosen = playing.choose()
        if chosen is None or ruleset.ended(table.state.branch.game):
            break
        seat, action = chosen
        command = bots.fill(action, random)
        has_form = any(isinstance(blank, FormInput) for blank in action.inputs.values())
        if not (has_form and send_if_legal(table, seat, profile.improvise(command, random))):
            playing.send(seat, command)
    return table


def tables_of(ruleset):
    """The release's conformance games, which between them reach every rule, and then long games."""
    tables = {f"conformance-{index}": game.table for index, game in enumerate(playthroughs_of(ruleset), 1)}
    sent = Counter(
        msgspec.json.decode(entry.command)["type"] for table in tables.values() for entry in table.log if entry.seat
    )
    index = 0
    while (room := ENTRIES - sum(len(table.log) for table in tables.values())) > 200 or not index:
        index += 1
        tables[f"long-{index}"] = long_game(ruleset, index, max(200, min(MOVES, room * 9 // 10)), sent)
    return tables


def view_shape(ruleset):
    shape = shape_of(types.type_info(shown.View))
    shape["fields"]["game"] = shape_of(types.type_info(ruleset.view_type))
    del shape["fields"]["hash"]  # It changes whenever an event gains a field, so the tests check it apart.
    return shape


def unlabelled(value):
    if isinstance(value, dict):
        return {key: "" if key == "label" else unlabelled(inner) for key, inner in value.items()}
    return [unlabelled(inner) for inner in value] if isinstance(value, list) else value


def recorded(name, table, fields):
    replay, entries = history.Replay(table.ruleset, table), []
    for entry, text, moment in zip(table.log, table.texts, table.moments, strict=True):
        state = replay.take(entry)
        viewers = {recordings.OWNER: OWNER} | {seat.id: viewer_of(seat) for seat in state.table.seats.values()}
        views = {key: shown.show_view(table.ruleset, name, state, viewer) for key, viewer in viewers.items()}
        if entry.version % 10 == 0:
            whole = unlabelled(msgspec.json.decode(msgspec.json.encode(views[recordings.OWNER])))
            kept = msgspec.json.decode(fields.json(views[recordings.OWNER]))
            assert kept | {"hash": entry.hash} == whole, "the shape leaves out part of the view"
        digests = {key: fields.digest(view) for key, view in views.items()}
        entropy = moment.entropy if entry.kind == "table" else b""
        entries.append(recordings.RecordedEntry(text.decode(), moment.seed, digests, entropy))
    return recordings.RecordedGame(name, msgspec.to_builtins(table.request), entries)


def record(ruleset):
    vocabulary, shape = vocabulary_of(ruleset), view_shape(ruleset)
    games = [recorded(name, table, ReleasedFields(shape)) for name, table in tables_of(ruleset).items()]
    events, commands = sorted(map(type_of, vocabulary.events)), sorted(map(type_of, vocabulary.commands))
    recordings.save(ruleset.id, recordings.Recording(events, commands, shape, games))
    print(f"{ruleset.id}: {sum(len(game.entries) for game in games):,} entries in {len(games)} games")


if __name__ == "__main__":
    bots.MemoryCampaign = RecordingCampaign  # The release's openings make their own tables, through `new_table`.
    for system in sys.argv[2:] or SYSTEMS:
        record(SYSTEMS[system])
