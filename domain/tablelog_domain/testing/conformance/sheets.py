"""Characters travel whole, and `checks` says what sending would."""

from random import Random

import msgspec
import pytest

from tablelog_domain.kernel import chance
from tablelog_domain.kernel.common.sheets import importer_of, portable_sheet
from tablelog_domain.kernel.engine import checking
from tablelog_domain.kernel.engine.filtering import show_entry
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import OWNER, seated
from tablelog_domain.simulation.bots import Bots, new_table
from tablelog_domain.simulation.mutation import mutated
from tests.conformance.playthroughs import SEED, WEIGHTS
from tests.conformance.test_secrecy import shares_of
from tests.conformance.trials import at_rest, attempt, plausible, present


@pytest.fixture
def importer(ruleset):
    return importer_of(ruleset) or pytest.skip("Its characters do not travel.")


def sheets_in(ruleset, state, viewer=OWNER, ids=None):
    found = {key: portable_sheet(ruleset, state.branch.game, key, viewer) for key in ids or state.names.every()}
    return {key: sheet for key, sheet in found.items() if sheet}


def every_sheet(ruleset, games):
    """Each character at many stages of its life, each stage once."""
    states = [state for game in games for state in (*game.sample(20), game.states[-1])]
    return list(dict.fromkeys(sheet for state in states for sheet in sheets_in(ruleset, state).values()))


def as_sent(command):
    return msgspec.json.decode(msgspec.json.encode(command), type=type(command))


def test_every_character_round_trips(ruleset, games, importer):
    table, given = new_table(ruleset, 2, "sheets"), 0
    gm, player, _ = table.state.table.seats
    for sheet in every_sheet(ruleset, games):
        for seat in (None, player):
            try:
                after = table.attempt(gm, as_sent(importer(sheet, seat))).campaign
            except Refusal:
                if seat is None:
                    raise
                continue  # Some characters are only for a GM to run.
            assert not list(ruleset.faults(after.branch.game))
            # A player's character may change sides, so only the GMs' must be the very same.
            arrived = sheets_in(ruleset, after, table.viewer(seat or gm))
            assert seat or next(iter(arrived.values())) == sheet
            given += bool(seat and arrived)
    assert given


def test_the_owner_gets_the_sheet_of_every_character_in_the_view(ruleset, games, importer):
    for game in games:
        for state in game.sample(20):
            shown = {character.id for character in ruleset.view(state.branch.game, OWNER).characters}
            assert shown <= sheets_in(ruleset, state).keys()


def test_a_sheet_follows_from_what_the_seat_was_shown(ruleset, games, importer):
    for game in games:
        for whole in game.sample(8):
            ids = [*sheets_in(ruleset, whole), "nobody"]
            for share in shares_of(game).values():
                part = share.states[whole.version - 1]
                assert sheets_in(ruleset, whole, share.viewer, ids) == sheets_in(ruleset, part, share.viewer, ids)


def test_an_edited_sheet_is_refused_or_can_be_played(ruleset, games, importer):
    random, sheets, refused = Random(f"edited{SEED}"), every_sheet(ruleset, games), 0
    for index in range(6):
        table = new_table(ruleset, 2, f"edited{index}")
        bots, (gm,) = Bots(table, random, WEIGHTS), seated(table.state.table.seats, "gm")
        for _ in range(25):
            command = importer(random.choice(sheets), random.choice((None, *present(table.state))))
            for _ in range(random.randint(1, 4)):
                command = mutated(command, random, list(table.state.names.every()))
            try:
                bots.send(gm, command)
            except Refusal:
                refused += 1
            bots.move()
            assert not list(ruleset.faults(table.state.branch.game)), command
        for seat in present(table.state):
            table.view(seat)
            assert all(as_sent(action.command) == action.command for action in table.actions(seat))
        assert all(show_entry(entry, OWNER, table.state) for entry in table.log)
        assert all(as_sent(importer(sheet)) for sheet in sheets_in(ruleset, table.state).values())
    assert 0 < refused < 140


def _said(outcome):
    return (outcome.code, outcome.detail, outcome.errors) if isinstance(outcome, Refusal) else None


def test_a_check_agrees_with_sending_and_tells_only_what_the_seat_was_shown(ruleset, games, monkeypatch):
    random, seeds, outcome_of = Random(6), set(), chance.outcome_of
    monkeypatch.setattr(chance, "outcome_of", lambda seed, *draw: seeds.add(seed) or outcome_of(seed, *draw))
    for game in games:
        for state in at_rest(game, 3):
            for command in plausible(game, state, random):
                seat = random.choice(present(state))
                refusal = checking.refusal_of(ruleset, state, seat, command, state.time, game.table)
                assert not seeds, command
                assert _said(refusal) == _said(attempt(game, state, seat, command)), (seat, command)
                seeds.clear()

                budgets = checking.budgets_of(ruleset, state, seat, command)
                part = shares_of(game)[seat].states[state.version - 1]
                assert budgets == checking.budgets_of(ruleset, part, seat, command)
                assert refusal or all(each.spent <= each.allowed for each in budgets if each.enforced), command
