"""Where Heroes of Cthulu now decides a recorded command differently from the release."""

from tablelog_domain.games.cthulu.model.terms import GM
from tablelog_domain.games.cthulu.rules.hands import HandFolded, HandOpened
from tablelog_domain.games.cthulu.rules.reactions import React


def events_of(entry, kind):
    return [event.data for event in entry.events if isinstance(event.data, kind)]


def helping_a_friend_attacks_the_foe(before, command, entry):
    """The release aimed every reaction at the actor, even a friend whom a foe had just outplayed."""
    if not isinstance(command, React) or command.aim == "other":
        return False
    game = before.branch.game
    if (leader := game.the_leader.character) is None:
        return False
    sides = [game.characters[c].hand == GM for c in (command.character, game.the_contest.action.character, leader)]
    return sides[0] == sides[1] != sides[2]


def the_gm_draws_for_a_player_who_joins_between_rounds(before, command, entry):
    """The release raised the GM's limit and dealt no card, so the GM began the next round short."""
    opened = [event.hand for event in events_of(entry, HandOpened)]
    return len(opened) > len(events_of(entry, HandFolded)) and GM not in opened and before.branch.game.round is None


CORRECTIONS = (helping_a_friend_attacks_the_foe, the_gm_draws_for_a_player_who_joins_between_rounds)
