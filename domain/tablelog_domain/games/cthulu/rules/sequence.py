"""The order of play."""

from operator import attrgetter

from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.rules import actions, corruption, deeds, hands, initiative, narration, reactions
from tablelog_domain.games.cthulu.rules.free_play import wait_out_stuns
from tablelog_domain.games.cthulu.rules.guards import cards_on_table
from tablelog_domain.games.cthulu.rules.rounds import CANNOT_ACT
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.seats import Runner, Seat, runner_of
from tablelog_domain.kernel.steps import Steps, When
from tablelog_domain.kernel.turn import Turn
from tablelog_domain.kernel.values import distinct

_ACTION = When[Game](
    attrgetter("contest"),
    reactions.Reacting,
    actions.Playing,
    narration.Narrating,
    narration.Reviewing,
    deeds.Ruling,
)
_ROUND = When[Game](attrgetter("round"), initiative.ClaimingInitiative, actions.Acting)
STEPS = Steps[Game]((_ACTION, _ROUND, When(attrgetter("discarding"), hands.Discarding)))


def carry_on(turn: Turn[Game]) -> Events:
    """What any command may bring about, and nobody is asked about. It waits while cards are on the table."""
    if cards_on_table(turn.game):
        return
    yield from initiative.skip_uncontested(turn)
    yield from corruption.lose_the_corrupted(turn)
    yield from hands.deal_in(turn)
    yield from wait_out_stuns(turn)
    # A lost hero may have been the last to race the GM.
    yield from initiative.skip_uncontested(turn)


def next_to_move(game: Game) -> tuple[Runner, ...]:
    """The GM, and in free play everyone who can act."""
    able = [c.seat for c in game.cast if CANNOT_ACT.isdisjoint(c.conditions)] if game.in_free_play else []
    return distinct([None, *able])


def answers_for(game: Game, seat: Seat) -> list[str]:
    return [character.id for character in game.characters.values() if character.seat == runner_of(seat)]
