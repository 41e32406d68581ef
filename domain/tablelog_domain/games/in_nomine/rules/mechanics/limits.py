"""Bidding that a player leaves to the server, so that a whole contest can be declared at once."""

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.pending import BidLimits, Contest
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import ContestId, Side, UpTo
from tablelog_domain.games.in_nomine.rules.mechanics.essence import available
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, CharacterEvent
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import Input, choice, secondary
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.turn import Situation
from tablelog_domain.kernel.values import put


class BidLimitSet(CharacterEvent, AnonymousEvent, tag="bid-limit-set"):
    """One side of a contest is not asked again: the server bids for it. The other side does not see this."""

    bookkeeping = True

    contest: ContestId
    side: Side
    up_to: UpTo

    def apply(self, game: Game) -> Game:
        limits = replace(game.limits.get(self.contest, BidLimits()), **{self.side: self.up_to})
        return replace(game, limits=put(game.limits, self.contest, limits))

    def describe(self, names: Names) -> str:
        bids = f"up to {self.up_to} Essence" if self.up_to else "nothing more"
        return f"{names[self.character]} will bid {bids}."


def set_limit(game: Game, contest: Contest, side: Side, up_to: int | None) -> Events:
    if up_to is not None:
        character = game.stakes[contest.id].character if side == "actor" else game.target_of(contest)
        yield BidLimitSet(character, contest.id, side, up_to).shown_to(game.players_of(character))


def limit_input(
    at: Situation[Game], person: Person, field: str = "up_to", label: str = "Bid for me"
) -> dict[str, Input]:
    """A careful table is not offered it."""
    if not at.is_brisk:
        return {}
    limits = (None, *range(available(person) + 1))
    blank = choice(label, limits, lambda most: "Ask me" if most is None else f"Up to {most} Essence in all")
    return {field: secondary(blank)}
