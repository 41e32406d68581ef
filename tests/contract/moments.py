"""Finds a moment of the bots' games for a given command, and puts moments on a server."""

import msgspec

from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import seated
from tablelog_domain.testing.trials import attempt
from tablelog_service.fuzz.moments import Moment, archive_of, clock_starters, moments_of, resting_states
from tests.conformance.playthroughs import subject_of
from tests.support.client import ok


def accepts(game, state, seat, command):
    try:
        decoded = msgspec.convert(command, vocabulary_of(game.ruleset).command_type)
    except msgspec.ValidationError:
        return False
    return not isinstance(attempt(game, state, seat, decoded), Refusal)


def moment_for(ruleset, command, anywhere=True):
    """Searches the bots' games for one at which some seat may send exactly this: first where they sent its like."""
    subject = subject_of(ruleset)
    likely = ((moment.game, moment.state) for moment in moments_of(subject)[command["type"]])
    for candidates in (likely, resting_states(subject) if anywhere else ()):
        for game, state in candidates:
            for seat in seated(state.table.seats, "gm", "player"):
                if accepts(game, state, seat, command):
                    return Moment(game, state.version, seat, command)
    return None


class Stage:
    def __init__(self, api):
        self.api = api
        self.imported = {}

    def whole(self, game):
        if game not in self.imported:
            self.imported[game] = self.api.restore(archive_of(game))
        return self.imported[game]

    def fork(self, moment):
        campaign = self.whole(moment.game).fork(at=moment.version)
        starters = clock_starters(subject_of(moment.game.ruleset), moment)
        offers = (
            (seat, offer) for kind in starters for seat in campaign.seats.values() for offer in seat.actions(kind)
        )
        for seat, offer in offers:
            ok(seat.post(offer["command"]))
            break
        return campaign
