"""Asking a GM's leave. A GM who sends such a command needs none."""

from typing import Literal

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.pending import AnyRequest, Petition
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.seats import with_gms
from tablelog_domain.kernel.turn import Turn
from tablelog_domain.kernel.values import PromptId, SeatId, put, without

MAX_PETITIONS = 4
"""How many one seat may have open. A further one withdraws its oldest."""
Verdict = Literal["granted", "refused", "withdrawn"]


class LeaveAsked(AddressedEvent, tag="leave-asked"):
    """A player asks for something that a GM must allow. A GM answers with `accept` or `pass`."""

    retractable = True

    petition: Petition

    def apply(self, game: Game) -> Game:
        return replace(game, petitions=put(game.petitions, self.petition.prompt, self.petition))

    def describe(self, names: Names) -> str:
        return sentence(f"{names[self.petition.seat]} asks a GM's leave: {self.petition.text}")


class LeaveDecided(AddressedEvent, tag="leave-decided"):
    """A request is granted, refused or withdrawn."""

    prompt: PromptId
    seat: SeatId
    """Who asked."""
    verdict: Verdict
    """What became of it."""

    def apply(self, game: Game) -> Game:
        return replace(game, petitions=without(game.petitions, self.prompt))

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]}'s request is {self.verdict}."


def decide_on(petition: Petition, verdict: Verdict) -> Events:
    yield LeaveDecided(petition.prompt, petition.seat, verdict).shown_to(with_gms(petition.seat))


def with_leave(turn: Turn[Game], request: AnyRequest, text: str, granted: Events, needed: bool = True) -> Events:
    if turn.is_gm or not needed:
        yield from granted
        return
    earlier = [petition for petition in turn.game.petitions.values() if petition.seat == turn.seat.id]
    if len(earlier) >= MAX_PETITIONS:
        yield from decide_on(earlier[0], "withdrawn")
    yield LeaveAsked(Petition(turn.fresh_id("p"), turn.seat.id, text, request)).shown_to(with_gms(turn.seat.id))
