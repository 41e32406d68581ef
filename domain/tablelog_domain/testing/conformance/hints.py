"""A frontend that follows the actions' hints never lets a person harm or spend by accident."""

from collections import Counter
from collections.abc import Iterator

import msgspec

from tablelog_domain.kernel.commands import Action
from tablelog_domain.testing.assertions import assert_none
from tablelog_domain.testing.playthroughs import Playthrough, State, Subject
from tablelog_domain.testing.trials import accepted, moments_of, watching_draws


def _offers(subject: Subject) -> Iterator[tuple[Playthrough, State, str, list[Action]]]:
    for game in subject.games:
        for state, offers in moments_of(game):
            for seat, actions in offers.items():
                yield game, state, seat, actions


def _is_guarded(action: Action) -> bool:
    """Whether a person must do more than press its button."""
    return bool(action.warning) or any(blank.deliberate for blank in action.inputs.values())


def check_labels(subject: Subject) -> None:
    """No two actions of a seat have the same label."""
    for game, state, seat, actions in _offers(subject):
        labels = Counter(action.label for action in actions)
        assert_none(
            (label for label in labels if labels[label] > 1), f"{game.at(state, seat)}, these are offered twice"
        )


def check_usual(subject: Subject) -> None:
    """The usual answer needs no warning."""
    for game, state, seat, actions in _offers(subject):
        warned = (action.label for action in actions if action.usual and action.warning)
        assert_none(warned, f"{game.at(state, seat)}, these are usual and yet warn")


def check_targets(subject: Subject) -> None:
    """No target is chosen in advance."""
    for game, state, seat, actions in _offers(subject):
        preselected = (
            action.label
            for action in actions
            for field in ("target", "targets")
            if (blank := action.inputs.get(f"/{field}")) and not blank.deliberate
            if msgspec.to_builtins(action.command).get(field)
        )
        assert_none(preselected, f"{game.at(state, seat)}, the target of these is not deliberate")


def check_spending(subject: Subject) -> None:
    """A player's move that is sure to spend a point has a warning or a deliberate input."""
    points = subject.profile.points
    for game, state, seat, actions in _offers(subject):
        before = points(state.branch.game)
        if not before or state.table.seats[seat].role != "player":
            continue
        for action in (action for action in actions if action.kind in ("awaited", "open") and not _is_guarded(action)):
            with watching_draws() as draws:
                after = points(accepted(game, state, seat, action.command).campaign.branch.game)
            spent = [] if draws else [key for key in before if after.get(key, before[key]) < before[key]]
            assert_none(spent, f"{game.at(state, seat)}, “{action.label}” spends with no warning")
