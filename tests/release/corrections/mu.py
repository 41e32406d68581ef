"""Where Dictionary of Mu is decided otherwise than in the release, on purpose."""

from tablelog_domain.games.mu import RULESET
from tablelog_domain.games.mu.rules.conflict.rounds import ConflictStarted
from tablelog_domain.games.mu.rules.conflict.taken_out import RefuseTerms
from tablelog_domain.games.mu.rules.conflict.zones import CharactersMoved
from tablelog_domain.games.mu.rules.sorcery.rites import Banish, Bind
from tablelog_domain.kernel.engine.skipping import SkipSeat


def a_demon_may_invoke_against_a_rite(before, command, entry):
    """A demon has fate points and Doom to spend like any foe. The release never asked it."""
    game = before.branch.game
    return isinstance(command, Bind | Banish) and bool(game.doom or game.characters[command.target].fate_points)


def a_victim_may_offer_terms_again(before, command, entry):
    """Being taken out is on the victim's terms. The release gave them to the GM after one refusal."""
    return isinstance(command, RefuseTerms) and before.branch.game.hit.taken_out


def a_skipped_seat_agrees_to_nothing(before, command, entry):
    """The release accepted a compel for an absent seat."""
    steps = RULESET.open_steps(before.branch.game) if isinstance(command, SkipSeat) else ()
    return any((step.prompt, step.name) == (command.prompt, "answering-compel") for step in steps)


def veiled_points_count_toward_the_order(before, command, entry):
    """A veil hides a demon's Sense and Cool. The release also voided them."""
    game = before.branch.game
    order = [place.character for e in entry.events if isinstance(e.data, ConflictStarted) for place in e.data.order]
    veiled = [game.veil(character).skills for character in order if game.characters[character].demon]
    return any(skills.sense or skills.cool for skills in veiled)


def a_newcomer_takes_its_place_in_the_order(before, command, entry):
    """The order is by Sense and Cool. The release put whoever joined a conflict last, in every round."""
    conflict = before.branch.game.conflict
    moves = [event.data for event in entry.events if isinstance(event.data, CharactersMoved)]
    return any(character not in conflict.order for move in moves for character in move.characters)


CORRECTIONS = (
    a_newcomer_takes_its_place_in_the_order,
    a_demon_may_invoke_against_a_rite,
    a_victim_may_offer_terms_again,
    a_skipped_seat_agrees_to_nothing,
    veiled_points_count_toward_the_order,
)
