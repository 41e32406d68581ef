"""Passing: standing on a roll, and declining any other prompt that may be declined."""

from tablelog_domain.games.mu.data.skills import rung
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.traits import NO_PARTS
from tablelog_domain.games.mu.rules import guards
from tablelog_domain.games.mu.rules.aspects import compels, invokes
from tablelog_domain.games.mu.rules.aspects.invokes import SidesStood
from tablelog_domain.games.mu.rules.creation.dictionary import ClaimsSettled
from tablelog_domain.games.mu.rules.rolls.actions import TurnPassed
from tablelog_domain.games.mu.rules.sorcery import rites
from tablelog_domain.games.mu.rules.sorcery.demons import DefineDemon
from tablelog_domain.kernel.commands import Actions, Answer
from tablelog_domain.kernel.common.characters import runs
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId

_LABELS: dict[guards.Step, str] = {
    "acting": "{}: do nothing this round",
    "in-contact": "Leave {} unsummoned",
    "defining": "Leave all of {} to the GM",
    "escalating": "Let {} buy off the compel",
    "confirming": "Decline the claims of {}",
}


class Pass(Answer, tag="pass"):
    """Stand on the open roll, or decline what the prompt offers.

    That is your turn, summoning a contacted demon, or defining one; for a GM, escalating a compel or granting claims.
    """

    character: CharacterId | None = None
    """Stand for this character only, and not for all of yours that the roll waits for."""

    def check(self, at: Situation[Game]) -> None:
        wait = guards.require_step(at, self.prompt, "invoking", *_LABELS)
        if wait.step == "invoking":
            invokes.answering_side(at, self.prompt, wait.characters, self.character)

    def decide(self, turn: Turn[Game]) -> Events:
        game = turn.game
        wait = guards.wait_at(game, self.prompt)
        match wait.step:
            case "invoking":
                mine = tuple(who for who in wait.characters if runs(turn, game.characters[who]))
                yield SidesStood((self.character,) if self.character else mine)
            case "acting":
                yield TurnPassed(wait.about)
            case "in-contact":
                yield rites.close_ritual(turn, game.the_ritual.sorcerer, wait.about, game.the_ritual.shifts)
            case "defining":
                yield from DefineDemon(self.prompt, NO_PARTS).decide(turn)
            case "escalating":
                compel = game.compels[wait.about]
                yield from compels.buy_off(game, wait.about, compel.hope, compel.despair)
            case _:
                yield ClaimsSettled(wait.about, ())

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for wait, kind in guards.awaiting(at, *_LABELS):
            yield cls(wait.prompt).offer(_LABELS[wait.step].format(at.name(wait.about)), kind)
        for wait, _ in guards.awaiting(at, "invoking"):
            totals = at.game.the_contest.totals
            for character, kind in invokes.answerable_sides(at, wait.characters):
                label = f"stand on {rung(totals[character])}" if character in totals else "let the spin go"
                yield cls(wait.prompt, character).offer(f"{at.name(character)}: {label}", kind)
