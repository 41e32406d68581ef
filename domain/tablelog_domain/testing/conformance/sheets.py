"""Characters travel whole, and `checks` says what sending would."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.common.sheets import PortableSheet, importer_of, portable_sheet
from tablelog_domain.kernel.engine import checking
from tablelog_domain.kernel.engine.filtering import show_entry
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import OWNER, Viewer, seated
from tablelog_domain.simulation.bots import Bots, new_table
from tablelog_domain.simulation.mutation import mutated
from tablelog_domain.testing.assertions import NotApplicable, NothingToCheck, assert_none, assert_same, require_some
from tablelog_domain.testing.playthroughs import WEIGHTS, Playthrough, State, Subject
from tablelog_domain.testing.shares import shares_of
from tablelog_domain.testing.trials import (
    accepted,
    as_sent,
    assert_invariants,
    at_rest,
    attempt,
    offers_at,
    plausible,
    present,
    said,
    watching_draws,
)


def _importer(subject: Subject) -> Callable[..., Command]:
    if importer := importer_of(subject.ruleset):
        return importer
    raise NotApplicable("its characters do not travel")


def _sheets_in(
    ruleset: Ruleset[Any], state: State, viewer: Viewer = OWNER, ids: Iterable[str] = ()
) -> dict[str, PortableSheet]:
    found = {key: portable_sheet(ruleset, state.branch.game, key, viewer) for key in ids or state.names.every()}
    return {key: sheet for key, sheet in found.items() if sheet}


def _every_sheet(subject: Subject) -> list[PortableSheet]:
    """Each character at many stages of its life, each stage once."""
    states = [state for game in subject.games for state in (*game.sample(20), game.states[-1])]
    sheets = list(dict.fromkeys(sheet for state in states for sheet in _sheets_in(subject.ruleset, state).values()))
    require_some(sheets, "no character had a sheet")
    return sheets


def check_round_trip(subject: Subject) -> None:
    """Every character's sheet can be brought into a new campaign, and is the same there."""
    ruleset, importer, given = subject.ruleset, _importer(subject), 0
    game = Playthrough("sheets", table := new_table(ruleset, 2, "sheets"))
    gm, player, _ = table.state.table.seats
    for sheet in _every_sheet(subject):
        for seat in (None, player):
            command = as_sent(importer(sheet, seat))
            outcome = (attempt if seat else accepted)(game, table.state, gm, command)
            if isinstance(outcome, Refusal):
                continue  # Some characters are only for a GM to run.
            assert_invariants(game, outcome.campaign, command)
            arrived = _sheets_in(ruleset, outcome.campaign, table.viewer(seat or gm))
            if not seat:  # A player's character may change sides, so only the GMs' must be the very same.
                assert_same(next(iter(arrived.values()), None), sheet, "A sheet changed on its way")
            given += bool(seat and arrived)
    require_some(given, "no character could be given to a player")


def check_every_character(subject: Subject) -> None:
    """The owner gets the sheet of every character in the view."""
    _importer(subject)
    for game in subject.games:
        for state in game.sample(20):
            view: Any = game.ruleset.view(state.branch.game, OWNER)
            if not hasattr(view, "characters"):
                raise NothingToCheck("its view has no `characters`")
            missing = {character.id for character in view.characters} - _sheets_in(game.ruleset, state).keys()
            assert_none(sorted(missing), f"{game.at(state)}, there is no sheet for")


def check_secrecy(subject: Subject) -> None:
    """A sheet follows from what the seat was shown."""
    _importer(subject)
    for game in subject.games:
        for whole in game.sample(8):
            ids = [*_sheets_in(game.ruleset, whole), "nobody"]
            for seat, share in shares_of(game).items():
                given, due = (_sheets_in(game.ruleset, each, share.viewer, ids) for each in (whole, share.like(whole)))
                assert_same(given, due, f"{game.at(whole, seat)}, a sheet tells what no shown event did")


def check_edited(subject: Subject) -> None:
    """A sheet that was edited on its way is refused, or can be played."""
    ruleset, importer = subject.ruleset, _importer(subject)
    random, sheets, refused = Random(f"edited{subject.salt}"), _every_sheet(subject), 0
    for index in range(6):
        game = Playthrough(f"edited {index + 1}", table := new_table(ruleset, 2, f"edited{index}"))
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
            assert_invariants(game, table.state, command)
        for seat in present(table.state):
            table.view(seat)
            for action in table.actions(seat):
                assert_same(as_sent(action.command), action.command, f"{game.at(table.state, seat)}, an offer")
        # Each of these must merely work.
        for entry in table.log:
            show_entry(entry, OWNER, table.state)
        for sheet in _sheets_in(ruleset, table.state).values():
            as_sent(importer(sheet))
    require_some(0 < refused < 140, f"{refused} of 150 edited sheets were refused")


def check_dry_runs(subject: Subject) -> None:
    """`POST …/checks` agrees with sending, draws nothing, and tells only what the seat was shown."""
    ruleset, random = subject.ruleset, Random(6)
    for game in subject.games:
        for state in at_rest(game, 3):
            for command in plausible(game, state, offers_at(game, state), random):
                seat = random.choice(present(state))
                what = f"{game.at(state, seat)}, a check of {command}"
                with watching_draws() as draws:
                    refusal = checking.refusal_of(ruleset, state, seat, command, state.time, game.table)
                assert not draws, f"{what} draws"
                assert_same(said(refusal), said(attempt(game, state, seat, command)), f"{what} differs from sending it")

                part = shares_of(game)[seat].like(state)
                budgets, due = (checking.budgets_of(ruleset, each, seat, command) for each in (state, part))
                assert_same(budgets, due, f"{what} tells a secret")
                choices = [checking.choices_of(ruleset, each, seat, command) for each in (state, part)]
                assert_same(choices[0], choices[1], f"{what} tells a secret among its choices")
                over = [each for each in budgets if each.enforced and each.spent > each.allowed]
                assert_none(() if refusal else over, f"{what} passes, over its budget")
