from tablelog_domain.games.in_nomine.model.pending import SummonsRequest, TeleportRequest
from tablelog_domain.games.in_nomine.rules.mechanics.contests import ContestOpened
from tablelog_domain.games.in_nomine.rules.sessions import EndSession
from tablelog_domain.games.in_nomine.rules.songs.singing import Sing


def _opened(entry):
    return [event.data.contest for event in entry.events if isinstance(event.data, ContestOpened)]


def a_singer_may_raise_against_a_single_target(before, command, entry):
    """The release fixed the total of every Song that lasts. The text fixes it only for several targets."""
    return [contest.fixed for contest in _opened(entry)] == [True]


def the_invisible_are_not_named(before, command, entry):
    """The release named an invisible attacker or challenger to the target."""
    return any(contest.actor and contest.actor not in before.branch.game.seen for contest in _opened(entry))


def an_illusion_is_seen_by_the_whole_room(before, command, entry):
    """The release showed it only to those whom its singer named as near."""
    return isinstance(command, Sing) and command.song == "ethereal-light"


def a_request_to_act_lapses_with_the_session(before, command, entry):
    """The release kept a request to teleport or summon open, to be granted in some later session."""
    requests = [petition.request for petition in before.branch.game.petitions.values()]
    return isinstance(command, EndSession) and any(
        isinstance(each, TeleportRequest | SummonsRequest) for each in requests
    )


CORRECTIONS = (
    a_singer_may_raise_against_a_single_target,
    the_invisible_are_not_named,
    an_illusion_is_seen_by_the_whole_room,
    a_request_to_act_lapses_with_the_session,
)
