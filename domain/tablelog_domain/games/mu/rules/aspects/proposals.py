"""Compels that a player suggests, on their own sorcerer or on anyone else."""

from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.mu.model.state import Game, OpenCompel
from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.games.mu.rules.aspects import compels
from tablelog_domain.games.mu.rules.passing import Pass, Step
from tablelog_domain.kernel.commands import GM_ONLY, PLAYERS_ONLY, Actions, Answer
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, SeatId, Text, put


class CompelProposed(PublicEvent, tag="compel-proposed"):
    """A player suggests a compel, for the GM to take up or turn down."""

    retractable = True

    prompt: PromptId
    seat: SeatId
    character: CharacterId
    aspect: Aspect
    text: Text

    def apply(self, game: Game) -> Game:
        compel = OpenCompel(self.prompt, self.character, self.aspect, self.text, proposed_by=self.seat)
        return replace(game, compels=put(game.compels, self.character, compel))

    def describe(self, names: Names) -> str:
        return sentence(f"“{self.aspect.name}” might make trouble for {names[self.character]}: {self.text}")


class CompelDenied(compels.CompelClosed, tag="compel-denied"):
    """The GM turns down a compel that a player suggested."""

    def describe(self, names: Names) -> str:
        return f"The GM lets {names[self.character]} be."


class ProposeCompel(compels.Compelling, tag="propose-compel"):
    """Suggest a compel to the GM, for nothing. One on your own character is accepted as soon as the GM approves."""

    senders = PLAYERS_ONLY
    verb = "Propose a compel"

    def decide(self, turn: Turn[Game]) -> Events:
        yield CompelProposed(turn.fresh_id("p"), turn.seat.id, self.character, self.found(turn.game), self.text)


class Proposed(Step):
    """The GM takes up a compel that a player suggested, or turns it down."""

    name = "approving-compel"
    label = "Approve the compel on {}, or turn it down"
    pass_label = "Turn down the compel on {}"
    pass_warning = "The player’s proposal is dropped."
    orders = ("never",)
    order_label = "Compels that players propose"
    ordered_by = GM_ONLY

    @classmethod
    def find(cls, game: Game) -> list[Self]:
        return [cls.asking(game, each.prompt, each.character) for each in game.compels.values() if each.proposed_by]

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield CompelDenied(self.about)


class ApproveCompel(Answer, tag="approve-compel"):
    """Take up a compel that a player suggested. `pass` turns it down."""

    senders = GM_ONLY
    answers = ("approving-compel",)

    def decide(self, turn: Turn[Game]) -> Events:
        compel = turn.game.compels[Proposed.at(turn, self.prompt).about]
        if turn.game.characters[compel.character].seat == compel.proposed_by:
            yield from compels.accept(turn, compel)
        else:
            stakes = compels.OPENING_STAKES
            yield compels.CompelOffered(turn.fresh_id("p"), compel.character, compel.aspect, compel.text, stakes)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Proposed.answerable(at):
            yield step.offer(at, cls(step.prompt), "Approve the compel on {}").as_usual()
