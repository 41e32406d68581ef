"""Keeping or giving away the extra action card that Hoenir's rune deals."""

from collections.abc import Iterable
from typing import Literal, Self

from tablelog_domain.games.hellfrost.data.cards import WORTH, card_name
from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import JOKERS, ActionCard
from tablelog_domain.games.hellfrost.rules import offering
from tablelog_domain.games.hellfrost.rules.combat.rounds import can_fight
from tablelog_domain.games.hellfrost.rules.passing import Pass, Step
from tablelog_domain.kernel.commands import Actions, Answer
from tablelog_domain.kernel.common.characters import require_in_scene
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import BadTarget
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, put


class SpareGiven(PublicEvent, tag="spare-given"):
    """The extra card is kept or given. Whoever has it acts once, on the better card."""

    character: CharacterId
    target: CharacterId
    """Who gets it: the character itself, if it is kept."""
    card: ActionCard
    """The card that the target now has."""
    wait_cause: Literal["on-hold", "surprised"] | None = None
    """Why the target has no turn on that card. One on Hold still gains what a Joker gives."""

    def apply(self, game: Game) -> Game:
        fight = game.the_fight
        return game.with_fight(spares=fight.spares[1:], cards=put(fight.cards, self.target, self.card))

    def describe(self, names: Names) -> str:
        verbs = {None: "acts on", "on-hold": "stays on Hold with", "surprised": "is too surprised to use"}
        does = verbs[self.wait_cause]
        kept = self.target == self.character
        gives = "keeps the extra card, and" if kept else f"gives the extra card to {names[self.target]}, who"
        return f"{names[self.character]} {gives} {does} {card_name(self.card)}."


def give_spare(game: Game, target: str) -> SpareGiven:
    fight, spare = game.the_fight, game.the_fight.spares[0]
    best = max(spare.card, fight.cards.get(target, spare.card), key=WORTH.__getitem__)
    if target in fight.holding:
        return SpareGiven(spare.character, target, best, "on-hold")
    return SpareGiven(spare.character, target, best, "surprised" if target in fight.called else None)


def _why_not_given(game: Game, giver: Character, target: Character) -> str | None:
    fight = game.the_fight
    if target.side != giver.side or not can_fight(target):
        return f"{target.label} is not fighting on {giver.label}'s side."
    if target.id == giver.id:
        return None
    if target.id in fight.holding and fight.spares[0].card not in JOKERS:
        return f"{target.label} is on Hold, and has no use for any card but a Joker."
    return f"{target.label} is taken by surprise, and has no turn this round." if target.id in fight.called else None


class Foreseeing(Step):
    """Before the round's first turn, the holder of Hoenir's extra card keeps it or gives it away."""

    name = "foreseeing"
    label = "keep the extra card, or give it to a colleague"
    pass_label = "keep the extra card"
    pass_is_usual = True
    orders = ("never",)
    order_label = "Giving away Hoenir's extra card"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        spare = game.the_fight.spares[0]
        return [cls.of(game, spare.prompt, spare.character)]

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield give_spare(turn.game, self.characters[0])


class GiveCard(Answer, tag="give-card"):
    """Give Hoenir's extra action card to a colleague, who acts on the better of the two. `pass` keeps it."""

    answers = ("foreseeing",)

    target: CharacterId
    """The card's own holder, or one on the same side who has a turn to come. One on Hold takes only a Joker."""

    def check(self, at: Situation[Game]) -> None:
        giver, target = Foreseeing.answerer(at, self.prompt), require_in_scene(at, self.target)
        if reason := _why_not_given(at.game, giver, target):
            raise BadTarget(reason)

    def decide(self, turn: Turn[Game]) -> Events:
        yield give_spare(turn.game, self.target)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for prompt, giver in Foreseeing.asked(at):
            if side := [each.id for each in at.game.cast if not _why_not_given(at.game, giver, each)]:
                label = f"give {card_name(at.game.the_fight.spares[0].card)}"
                to = offering.target_choice(at, giver.side, side, "To")
                yield offering.offer_for(at, giver, cls(prompt, side[0]), label, target=to)
