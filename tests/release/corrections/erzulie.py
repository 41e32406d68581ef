from tablelog_domain.games.erzulie.rules.recovery import FavourSpent
from tablelog_domain.games.erzulie.rules.souls import SoulRaised
from tablelog_domain.kernel.engine.skipping import SkipSeat


def events(entry, kind):
    return [event.data for event in entry.events if isinstance(event.data, kind)]


def a_new_soul_is_not_named_after_the_one_just_destroyed(before, command, entry):
    """The release gave it the lowest free number, so that a soul seemed to fall and at once come back."""
    return bool(events(entry, SoulRaised) and before.branch.game.freed)


def a_skipped_player_spends_no_favour(before, command, entry):
    """The release spent all that was of use, and no default may spend a point."""
    return isinstance(command, SkipSeat) and bool(events(entry, FavourSpent))


CORRECTIONS = (a_new_soul_is_not_named_after_the_one_just_destroyed, a_skipped_player_spends_no_favour)
