from tablelog_domain.games.in_nomine.model.pending import SummonsRequest, TeleportRequest
from tablelog_domain.games.in_nomine.rules.creation.resources import SetCarried, TapReliquary, TraceArtifact
from tablelog_domain.games.in_nomine.rules.disturbance import DisturbanceCaused
from tablelog_domain.games.in_nomine.rules.mechanics.contests import ContestOpened
from tablelog_domain.games.in_nomine.rules.sessions import EndSession
from tablelog_domain.games.in_nomine.rules.songs import zones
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


def one_who_cannot_act_handles_no_artifact(before, command, entry):
    """The release let the frozen, the unconscious and the dead move an Artifact or draw on it in a session."""
    game = before.branch.game
    return (
        isinstance(command, SetCarried | TapReliquary) and game.in_session and game.person(command.character).hindrance
    )


def a_question_suits_an_artifact_with_a_plural_name(before, command, entry):
    """The release asked "Where is the lucky picks?"."""
    return isinstance(command, TraceArtifact)


def celestial_attraction_has_a_limit(before, command, entry):
    """The release told its singer "You can always find", and counted no uses."""
    return isinstance(command, Sing) and command.song == "celestial-attraction"


def nothing_is_heard_inside_a_celestial_shield(before, command, entry):
    """The release kept noise in, but let it in too."""
    caused = [event.data.disturbance for event in entry.events if isinstance(event.data, DisturbanceCaused)]
    return any(zones.around(before.branch.game, "celestial-shields", who) for each in caused for who in each.hearers)


CORRECTIONS = (
    nothing_is_heard_inside_a_celestial_shield,
    one_who_cannot_act_handles_no_artifact,
    a_question_suits_an_artifact_with_a_plural_name,
    celestial_attraction_has_a_limit,
    a_singer_may_raise_against_a_single_target,
    the_invisible_are_not_named,
    an_illusion_is_seen_by_the_whole_room,
    a_request_to_act_lapses_with_the_session,
)
