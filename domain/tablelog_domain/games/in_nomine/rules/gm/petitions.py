"""Asking a GM's permission, which events call leave. A GM who sends such a command needs none."""

from collections.abc import Iterator
from typing import Literal, Self

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.pending import AnyRequest, Petition, PurchaseRequest, SheetRequest
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules.passing import Pass, Step
from tablelog_domain.games.in_nomine.rules.secrecy import seat_and_gms
from tablelog_domain.kernel.commands import GM_ONLY, Actions
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.seats import Seat, with_gms
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import PromptId, SeatId, put, without

MAX_PETITIONS = 4
"""How many one seat may have open. A further one withdraws its oldest."""
Verdict = Literal["granted", "refused", "withdrawn"]


WordedRequest = tuple[AnyRequest, str]
"""A request, and a few words for its prompt."""


class LeaveAsked(AddressedEvent, tag="leave-asked"):
    """A player asks for something that a GM must allow. A GM answers with `accept` or `pass`."""

    retractable = True

    petition: Petition

    def apply(self, game: Game) -> Game:
        return replace(game, petitions=put(game.petitions, self.petition.prompt, self.petition))

    def describe(self, names: Names) -> str:
        return sentence(f"{self.petition.text}, if a GM allows it")


class LeaveDecided(AddressedEvent, tag="leave-decided"):
    """A request is granted, refused or withdrawn."""

    personal = True

    prompt: PromptId
    seat: SeatId
    """Who asked."""
    verdict: Verdict
    """What became of it."""
    text: str = ""
    """The request in a few words. Empty in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        return replace(game, petitions=without(game.petitions, self.prompt))

    def describe(self, names: Names) -> str:
        return sentence(f"The request is {self.verdict}" + (f": {self.text}" if self.text else ""))


def decide_on(petition: Petition, verdict: Verdict) -> Events:
    yield LeaveDecided(petition.prompt, petition.seat, verdict, petition.text).shown_to(with_gms(petition.seat))


def ask_leave(turn: Turn[Game], request: AnyRequest, text: str) -> Events:
    earlier = [petition for petition in turn.game.petitions.values() if petition.seat == turn.seat.id]
    if len(earlier) >= MAX_PETITIONS:
        yield from decide_on(earlier[0], "withdrawn")
    yield LeaveAsked(Petition(turn.fresh_id("p"), turn.seat.id, text, request)).shown_to(with_gms(turn.seat.id))


class Permitting(Step):
    """The GMs are asked to allow a player's request. That player may withdraw it with `pass`."""

    name = "ruling"
    pass_label = "Refuse"
    orders = ("never",)
    order_label = "Allowing a player's request"
    ordered_by = GM_ONLY

    petition: Petition

    @classmethod
    def find(cls, game: Game) -> Iterator[Self]:
        for petition in game.petitions.values():
            yield cls(petition.prompt, (None,), petition, audience=seat_and_gms(petition.seat))

    def describe(self, game: Game) -> str:
        """The text of a sheet or a purchase lists every Resource, which is too long for a heading."""
        match self.petition.request:
            case SheetRequest(sheet):
                return f"{sheet.name} would join the story"
            case PurchaseRequest(character) if character in game.characters:
                return f"{game.characters[character].label} would buy Resources"
        return self.petition.text

    def admits_unawaited(self, seat: Seat) -> bool:
        return seat.id == self.petition.seat

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        return decide_on(self.petition, "refused" if turn.is_gm else "withdrawn")

    def offer_pass(self, at: Situation[Game], command: Pass) -> Actions:
        action = command.offer(self.pass_label) if at.is_gm else command.offer("Withdraw the request", "open")
        yield action.with_warning("The request is dropped, and would have to be made again.")
