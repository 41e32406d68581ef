"""What is recovered as the hour turns: wounds and dice for favour, dice by a roll, and the Vévés."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.erzulie.model.characters import Character
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import BLOODIED, MAX_DICE, SIDES, Face, Square
from tablelog_domain.games.erzulie.rules import figures, guards
from tablelog_domain.games.erzulie.rules.dice import DiceRestored, some_dice, succeeds
from tablelog_domain.games.erzulie.rules.hours import begin_hour
from tablelog_domain.games.erzulie.rules.passing import Pass, Step
from tablelog_domain.games.erzulie.rules.traversing import reach
from tablelog_domain.games.erzulie.rules.vignettes import damage
from tablelog_domain.kernel.commands import PLAYERS_ONLY, Actions, Answer
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import IntegerInput, deliberate
from tablelog_domain.kernel.odds import Sample, die_sample
from tablelog_domain.kernel.prose import Names, counted, listed
from tablelog_domain.kernel.refusals import OutOfRange
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, SeatId, minus


class FavourSpent(PublicEvent, tag="favour-spent"):
    """A character spends tokens of favour as the hour turns. The next events say on what."""

    retractable = True

    character: CharacterId
    tokens: int
    """How many: one for each wound and each die."""

    def apply(self, game: Game) -> Game:
        game = game.with_character(self.character, favour=game.characters[self.character].favour - self.tokens)
        return replace(game, recovering=minus(game.recovering or (), self.character))

    def describe(self, names: Names) -> str:
        spent = f"{counted(self.tokens, 'token')} of favour" if self.tokens else "no favour"
        return f"{names[self.character]} spends {spent}."


class RecoveryRolled(PublicEvent, tag="recovery-rolled"):
    """A character rolls its exhausted dice. Each that comes to 4 is recovered, and a natural 1 is lost."""

    character: CharacterId
    seat: SeatId
    faces: tuple[Face, ...]
    """The natural faces. The first is the protected die, which is never lost."""
    modifier: int
    """What is added to each face: 1 beside an unburnt Vévé, less the character's wounds."""
    recovered: int
    """How many become active."""
    lost: int
    """How many go to the communal pool."""
    beside_veve: bool | None = None
    """Whether a Vévé adds its 1. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        return game.with_more_dice(self.character, self.recovered, -self.recovered - self.lost, self.lost)

    def samples(self) -> Iterable[Sample]:
        return [die_sample(self.seat, SIDES, face) for face in self.faces]

    def describe(self, names: Names) -> str:
        veve = self.modifier > 0 if self.beside_veve is None else self.beside_veve
        roll = figures.roll_in_words(self.faces, figures.wound_penalty(veve - self.modifier))
        roll += " beside a Vévé" if veve else ""
        gain = some_dice(self.recovered) if self.recovered else "nothing"
        loss = f", losing {some_dice(self.lost)} on a 1" if self.lost else ""
        return f"{names[self.character]} rests, rolls {roll}, and recovers {gain}{loss}."


class VevesRestored(PublicEvent, tag="veves-restored"):
    """The Vévés that were burnt during the hour come back."""

    squares: tuple[Square, ...]

    def apply(self, game: Game) -> Game:
        return replace(game, burnt=minus(game.burnt, *self.squares))

    def describe(self, names: Names) -> str:
        return f"Mortal hands trace the {'Vévés' if self.squares[1:] else 'Vévé'} at {listed(self.squares)} anew."


def _roll_recovery(turn: Turn[Game], character: Character) -> Events:
    faces = tuple(turn.chance.roll(SIDES) for _ in range(character.dice.exhausted))
    beside_veve = bool(reach.veves_beside(turn.game, character.the_square))
    modifier = beside_veve - character.wounds
    recovered = sum(succeeds(face, modifier) for face in faces)
    yield RecoveryRolled(character.id, character.seat, faces, modifier, recovered, faces[1:].count(1), beside_veve)


class Recovering(Step):
    """Those with favour and a use for it spend it. Then dice are rolled to recover, and the next hour begins."""

    name, label, pass_label = "recovering", "Spend your favour", "Spend no favour"
    pass_warning = "Favour that is not spent now is lost."
    orders, order_label = ("never",), "Spending favour as the hour turns"
    ordered_by = PLAYERS_ONLY

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if game.recovering is not None:
            undecided = [c for c in game.characters.values() if c.id in game.recovering]
            yield cls.for_characters(game, [c for c in undecided if c.favour and (c.wounds or c.dice.exhausted)])

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield FavourSpent(guards.own_character(turn).id, 0)

    def follow(self, turn: Turn[Game]) -> Events:
        game = turn.game
        for character in game.characters.values():
            if character.dice.exhausted:
                yield from _roll_recovery(turn, character)
        if game.gravedigger.exhausted:
            yield DiceRestored(None, game.gravedigger.exhausted, "hour")
        if game.burnt:
            yield VevesRestored(game.burnt)
        yield from begin_hour(turn)


def _most_dice(character: Character, heal: int) -> int:
    return min(character.dice.exhausted, character.favour - heal)


class SpendFavour(Answer, tag="spend-favour"):
    """As the hour turns, spend tokens of favour: one heals a wound, one restores a die. The rest are discarded."""

    senders = PLAYERS_ONLY
    answers = ("recovering",)

    heal: Annotated[int, Meta(ge=0, le=BLOODIED)] | None = None
    """How many wounds to heal. Leave it out for as many as you can."""
    dice: Annotated[int, Meta(ge=0, le=MAX_DICE)] | None = None
    """How many exhausted dice to restore with no roll. Leave it out for as many as the remaining tokens buy."""

    def _amounts(self, character: Character) -> tuple[int, int]:
        heal = max(0, min(character.wounds, character.favour - (self.dice or 0))) if self.heal is None else self.heal
        return heal, max(0, _most_dice(character, heal)) if self.dice is None else self.dice

    def check(self, at: Situation[Game]) -> None:
        character = guards.own_character(at)
        heal, dice = self._amounts(character)
        if heal > character.wounds:
            raise OutOfRange(f"{character.name} has {counted(character.wounds, 'wound')}.")
        if dice > character.dice.exhausted:
            raise OutOfRange(f"{character.name} has {counted(character.dice.exhausted, 'die', 'dice')} to restore.")
        if heal + dice > character.favour:
            raise OutOfRange(f"{character.name} has {counted(character.favour, 'token')} of favour.")

    def decide(self, turn: Turn[Game]) -> Events:
        character = guards.own_character(turn)
        heal, dice = self._amounts(character)
        yield FavourSpent(character.id, heal + dice)
        if heal:
            yield damage.WoundsHealed(character.id, character.wounds - heal)
        if dice:
            yield DiceRestored(character.id, dice, "hour")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Recovering.answerable(at):
            character = guards.own_character(at)
            for heal in range(min(character.wounds, character.favour), -1, -1):
                if dice := _most_dice(character, heal):
                    label = f"Heal {counted(heal, 'wound')} and restore dice" if heal else "Restore dice"
                    yield cls(step.prompt, heal, dice).offer(label, dice=deliberate(IntegerInput("Dice", 0, dice)))
                elif heal:
                    action = cls(step.prompt, heal, 0).offer(f"Heal {counted(heal, 'wound')}")
                    yield action.with_warning(f"This spends {heal} favour, and any more is lost.")
