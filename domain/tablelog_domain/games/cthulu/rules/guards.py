"""Guards that many commands share."""

from tablelog_domain.games.cthulu.model.characters import Character
from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.model.terms import GM
from tablelog_domain.kernel.refusals import CannotAct, ContestOpen, Refusal
from tablelog_domain.kernel.turn import Situation


class NotAHero(Refusal):
    """Only a hero has drives, an occupation, stress and corruption."""


class DiscardsPending(Refusal):
    """Someone has yet to discard down to their limit."""


def hand_of(at: Situation[Game]) -> str:
    return GM if at.is_gm else at.seat.id


def cards_on_table(game: Game) -> bool:
    """Whether an action or a race for the initiative is under way."""
    initiative = game.round.initiative if game.round else None
    return game.contest is not None or bool(initiative and (initiative.claimants or initiative.ranking))


def require_no_contest(game: Game) -> None:
    if cards_on_table(game):
        raise ContestOpen("Cards are on the table. Finish or cancel the contest first.")


def require_no_discards(game: Game) -> None:
    if game.discarding:
        raise DiscardsPending


def require_alive(character: Character) -> None:
    if character.has("dead"):
        raise CannotAct(f"{character.label} {'are' if character.plural else 'is'} dead.")
