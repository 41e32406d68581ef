"""Free attacks: on one who withdraws, and with First Strike on one who closes."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec.structs import replace

from tablelog_domain.games.hellfrost.model.contests import Circumstances, Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import Aim, Manner
from tablelog_domain.games.hellfrost.rules import guards, offering
from tablelog_domain.games.hellfrost.rules.bennies import styles
from tablelog_domain.games.hellfrost.rules.combat.attacks import (
    AIM_INPUT,
    WeaponName,
    require_not_daunted,
    weapon_named,
    weapons_of,
    with_weapon,
)
from tablelog_domain.games.hellfrost.rules.passing import Automatic
from tablelog_domain.games.hellfrost.rules.rolls import circumstances, contests
from tablelog_domain.games.hellfrost.rules.rolls.contests import ContestClosed
from tablelog_domain.kernel.commands import Actions, Answer
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, secondary
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct


class FirstStrikeUsed(PublicEvent, tag="first-strike-used"):
    """A character has had this round's First Strike."""

    bookkeeping = True

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_fight(first_strikes=distinct((*game.the_fight.first_strikes, self.character)))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is ready with First Strike."


class Opening(Automatic):
    """A move gives a foe the chance of a free attack, if that foe is able to act."""

    name = "opening"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        return [cls()] if game.contest.deed.kind == "opening" else ()

    def follow(self, turn: Turn[Game]) -> Events:
        striker = turn.game.characters[turn.game.contest.deed.actor]
        asked = None if guards.why_unable(turn.game, striker) else contests.prompt_for(turn, "striking", striker.id)
        yield asked or ContestClosed()


class Striking(contests.ContestQuestion):
    """A character may make a free attack on one who withdraws."""

    name = "striking"
    label = "make a free attack, or let it go"
    pass_label = "make no free attack"
    order_label = "A free attack on one who withdraws"
    about_stones = False
    manner: ClassVar[Manner] = "parting"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        return super().find(game) if game.contests[-1].deed.manner == cls.manner else ()

    def follow(self, turn: Turn[Game]) -> Events:
        yield ContestClosed()


class FirstStriking(Striking):
    """A character may meet one who closes with First Strike. An enemy is always asked, as its Edges are secret."""

    name = "first-striking"
    phase = "striking"
    order_label = "A First Strike on one who closes"
    manner = "first-strike"


class Strike(Answer, tag="strike"):
    """Make a free melee attack on one who withdraws, or with First Strike on one who closes."""

    answers = ("striking", "first-striking")

    weapon: WeaponName = None
    aim: Aim = "body"
    circumstances: Circumstances = Circumstances()

    def deed(self, game: Game) -> Deed:
        opening = game.contest.deed
        attack = replace(opening, kind="attack", aim=self.aim, circumstances=self.circumstances)
        return with_weapon(game, attack, weapon_named(game, opening.actor, self.weapon, melee=True))

    def check(self, at: Situation[Game]) -> None:
        striker = Striking.answerer(at, self.prompt)
        guards.require_able(at.game, striker)
        deed = self.deed(at.game)
        if deed.manner == "first-strike" and not styles.has_first_strike(at.game, striker.id):
            raise guards.LacksEdge(f"{striker.label} has no First Strike to make.")
        require_not_daunted(at.game, deed)
        circumstances.require_valid(at, self.circumstances)

    def decide(self, turn: Turn[Game]) -> Events:
        deed = self.deed(turn.game)
        yield ContestClosed()
        if deed.manner == "first-strike":
            yield FirstStrikeUsed(deed.actor)
        yield from contests.declare(turn, deed)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for prompt, striker in Striking.asked(at):
            weapons = [weapon.name for weapon in weapons_of(at.game, striker.id, melee=True)]
            command = cls(prompt, weapons[0])
            inputs = {"weapon": secondary(choice("Weapon", weapons, str)), "aim": AIM_INPUT}
            label = f"make a free attack on {at.name(at.game.contest.deed.target)}"
            given = circumstances.inputs_for(at, command.deed(at.game))
            yield offering.offer_for(at, striker, command, label, **inputs | given)
