"""A seat's view, actions, sentences and refusals follow from the events that it was shown, and nothing else.

Each seat gets a second campaign, folded from a log with every other event cut out. If the two never differ for that
seat, no change to what it may not know could make them.
"""

from random import Random

from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.filtering import show_entry, show_view
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.table.context import TableCommand
from tablelog_domain.testing.assertions import assert_same
from tablelog_domain.testing.playthroughs import State, Subject
from tablelog_domain.testing.shares import shares_of
from tablelog_domain.testing.trials import moments_of, plausible, present, said


def check_views(subject: Subject) -> None:
    """A seat's view, at every version, follows from the events that it was shown."""
    ruleset = subject.ruleset
    for game in subject.games:
        for seat, share in shares_of(game).items():
            for whole, part in zip(game.states, share.states, strict=True):
                shown, due = (show_view(ruleset, "", state, share.viewer) for state in (whole, part))
                assert_same(shown, due, f"{game.at(whole, seat)}, the view tells what no shown event did")


def check_sentences(subject: Subject) -> None:
    """A sentence names only what the seat was told of."""
    for game in subject.games:
        for seat, share in shares_of(game).items():
            for entry, whole, part in zip(game.table.log, game.states, share.states, strict=True):
                for states in ((whole, part), (game.states[-1], share.states[-1])):
                    shown, due = (show_entry(entry, share.viewer, state) for state in states)
                    assert_same(shown, due, f"{game.at(whole, seat)}, the entry tells what no shown event did")


def check_actions(subject: Subject) -> None:
    """A seat's actions follow from the events that it was shown."""
    for game in subject.games:
        for whole in game.sample(50):
            for seat in present(whole):
                part = shares_of(game)[seat].like(whole)
                offered, due = (submitting.actions(game.ruleset, state, seat) for state in (whole, part))
                assert_same(offered, due, f"{game.at(whole, seat)}, the actions tell what no shown event did")


def check_refusals(subject: Subject) -> None:
    """What a seat is refused, and why, follows from the events that it was shown."""

    def verdict(state: State, seat: str, command: Command) -> object:
        try:
            submitting.situation(subject.ruleset, state, state.table.seats[seat]).admit(command)
        except Refusal as refusal:
            return said(refusal)
        return "accepted"

    random = Random(5)
    for game in subject.games:
        for whole, offers in moments_of(game):
            commands = [each for each in plausible(game, whole, offers, random) if not isinstance(each, TableCommand)]
            for seat in offers:
                part = shares_of(game)[seat].like(whole)
                for command in commands:
                    if (given := verdict(whole, seat, command)) != (due := verdict(part, seat, command)):
                        assert_same(given, due, f"{game.at(whole, seat)}, the reply to {command} tells a secret")
