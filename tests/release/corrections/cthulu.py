"""Where Heroes of Cthulu now decides a recorded command differently from the release."""

from tablelog_domain.games.cthulu.model.terms import GM
from tablelog_domain.games.cthulu.rules.figures import are_foes
from tablelog_domain.games.cthulu.rules.hands import HandFolded, HandOpened
from tablelog_domain.games.cthulu.rules.reactions import React


def events_of(entry, kind):
    return [event.data for event in entry.events if isinstance(event.data, kind)]


def helping_a_friend_attacks_the_foe(before, command, entry):
    """The release aimed every reaction at the actor, even a friend who was up against a foe."""
    if not isinstance(command, React) or command.aim == "other":
        return False
    game = before.branch.game
    action = game.the_contest.action
    involved = filter(None, (action.target, *game.the_contest.participants))
    foes = [each for each in involved if are_foes(game, each, command.character)]
    return bool(foes) and action.character not in foes


def no_enemy_draws_after_an_obstacle(before, command, entry):
    """An obstacle is for an action that no character opposes. The release let the GM draw for both."""
    game = before.branch.game
    return isinstance(command, React) and game.the_contest.obstacle and game.characters[command.character].hand == GM


def the_gm_draws_for_a_player_who_joins_between_rounds(before, command, entry):
    """The release raised the GM's limit and dealt no card, so the GM began the next round short."""
    opened = [event.hand for event in events_of(entry, HandOpened)]
    return len(opened) > len(events_of(entry, HandFolded)) and GM not in opened and before.branch.game.round is None


CORRECTIONS = (
    helping_a_friend_attacks_the_foe,
    no_enemy_draws_after_an_obstacle,
    the_gm_draws_for_a_player_who_joins_between_rounds,
)
