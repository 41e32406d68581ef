"""Calling for the hour to turn, and what its turning restores."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.erzulie import legacy
from tablelog_domain.games.erzulie.model.state import Character, Game, HourCall, Lapse
from tablelog_domain.games.erzulie.model.terms import BLOODIED, HOURS, MAX_DICE, SIDES, Face, Square
from tablelog_domain.games.erzulie.rules import guards, politics
from tablelog_domain.games.erzulie.rules.dice import DiceRestored, some_dice, succeeds
from tablelog_domain.games.erzulie.rules.passing import Pass, Step
from tablelog_domain.games.erzulie.rules.traversing import reach
from tablelog_domain.games.erzulie.rules.vignettes import damage
from tablelog_domain.kernel.commands import PLAYERS_ONLY, Actions, Answer, Command
from tablelog_domain.kernel.events import Events, Heading, PublicEvent
from tablelog_domain.kernel.inputs import IntegerInput, choice
from tablelog_domain.kernel.odds import Sample, die_sample
from tablelog_domain.kernel.prose import Names, counted, listed, signed
from tablelog_domain.kernel.refusals import CannotAct, OutOfRange, Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, SeatId, minus

CLOCK = ("Midnight", "One o'clock", "Two o'clock", "Three o'clock", "Four o'clock", "Five o'clock")
TOLLS = ("twelve times", "once", "twice", "three times", "four times", "five times")


class TooSoon(Refusal):
    """The hour cannot be called yet."""


class _HourChanged(PublicEvent, kw_only=True):
    lapsed: tuple[Lapse, ...] | None = None
    """Who loses unspent favour or successes. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        for lapse in legacy.lapsed(game) if self.lapsed is None else self.lapsed:
            loser = game.characters[lapse.character]
            favour, bonus = loser.favour - lapse.favour, loser.bonus_successes - lapse.bonus_successes
            game = game.with_character(loser.id, favour=favour, bonus_successes=bonus)
        return replace(game, recovering=None)


class HourBegan(_HourChanged, tag="hour-began"):
    """An hour begins. Unspent favour is gone, and the Gambit starts again."""

    hour: int
    """Its number, from 1 at midnight to 6."""
    gambit: int
    """The Gambit now: the number of hours that have passed."""

    def apply(self, game: Game) -> Game:
        return replace(super().apply(game), hour=self.hour, gambit=self.gambit)

    def heading(self) -> Heading:
        return Heading("session", CLOCK[self.hour - 1])

    def describe(self, names: Names) -> str:
        then = "the gates swing open" if self.hour == 1 else f"the Gambit stands at {self.gambit}"
        return f"The bell tolls {TOLLS[self.hour - 1]}, and {then}."


class DawnBroke(_HourChanged, tag="dawn-broke"):
    """Six hours have passed. Unspent favour is gone, and one last vote remains."""

    def heading(self) -> Heading:
        return Heading("session", "Dawn")

    def describe(self, names: Names) -> str:
        return "The sky pales, and the altar still stands."


def unspent(game: Game) -> tuple[Lapse, ...]:
    cast = game.characters.values()
    return tuple([Lapse(c.id, c.favour, c.bonus_successes) for c in cast if c.favour or c.bonus_successes])


def begin_hour(turn: Turn[Game]) -> Events:
    passed, lapsed = turn.game.hours_passed, unspent(turn.game)
    yield DawnBroke(lapsed=lapsed) if passed == HOURS else HourBegan(passed + 1, passed, lapsed=lapsed)
    yield from politics.open_vote(turn.game)


class HourCalled(PublicEvent, tag="hour-called"):
    """A player asks for the hour to turn. The round waits for the others' answers."""

    retractable = True

    character: CharacterId

    def apply(self, game: Game) -> Game:
        game = game.with_round(callers=(*game.the_round.callers, self.character))
        return replace(game, call=HourCall(self.character, (self.character,)))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} calls for the hour to turn."


class CallHour(Command, tag="call-hour"):
    """With no active die, or while Out, ask the other players to turn the hour. Once a round, between moves."""

    senders = PLAYERS_ONLY

    def check(self, at: Situation[Game]) -> None:
        game = at.game
        guards.require_unended(game)
        character = guards.own_character(at)
        if at.steps[0].name not in ("moving", "moving-souls", "moving-horses"):
            raise TooSoon("The hour can be called only between the moves of a round.")
        if character.dice.active and not character.is_out:
            raise CannotAct(f"{character.name} still has an active die.")
        if game.the_round.number == 1 and not game.options.hours_without_rounds:
            raise TooSoon("An hour lasts at least one full round.")
        if character.id in game.the_round.callers:
            raise TooSoon(f"{character.name} has called the hour this round already.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield HourCalled(guards.own_character(turn).id)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls().offer("Call for the hour to turn")


class CallAnswered(PublicEvent, tag="call-answered"):
    """A player answers the call for the hour to turn."""

    retractable = True
    bookkeeping = True

    character: CharacterId
    agree: bool | None
    """Null for one who leaves it to the others."""

    def apply(self, game: Game) -> Game:
        field = {True: "agreed", False: "refused", None: "abstained"}[self.agree]
        return replace(game, call=replace(game.the_call, **{field: (*getattr(game.call, field), self.character)}))

    def describe(self, names: Names) -> str:
        answer = {True: "agrees", False: "refuses", None: "leaves it to the others"}[self.agree]
        return f"{names[self.character]} {answer}."


class CallFailed(PublicEvent, tag="call-failed"):
    """The hour does not turn, and the round goes on."""

    refused: tuple[CharacterId, ...]
    """Those who were against it."""

    def apply(self, game: Game) -> Game:
        return replace(game, call=None)

    def describe(self, names: Names) -> str:
        against = listed(names[character] for character in self.refused)
        return f"The hour goes on, at the wish of {against}." if against else "The hour goes on."


class HourTurned(PublicEvent, tag="hour-turned"):
    """The hour ends, and what is left of its round with it. Pieces stay where they are."""

    hours_passed: int
    """How many hours have now passed."""
    all_out: bool
    """Whether it turned by itself, because every character was Out."""
    recovering: tuple[CharacterId, ...] | None = None
    """Who may now spend favour, if they have a use for it. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        recovering = legacy.everyone(game) if self.recovering is None else self.recovering
        return replace(game, hours_passed=self.hours_passed, round=None, call=None, recovering=recovering)

    def describe(self, names: Names) -> str:
        cause = "With nobody left standing," if self.all_out else "Far off the drums change:"
        return f"{cause} the hour turns."


def _turn_hour(turn: Turn[Game], all_out: bool) -> Events:
    yield HourTurned(turn.game.hours_passed + 1, all_out, tuple(turn.game.characters))
    for character in turn.game.characters.values():
        if character.is_out:
            yield from damage.rise_again(turn.game, character)


class AllOut(Step):
    """The hour turns by itself when every character is Out."""

    name = "all-out"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if game.round and all(character.is_out for character in game.characters.values()):
            yield cls(game.prompt, ())

    def follow(self, turn: Turn[Game]) -> Events:
        return _turn_hour(turn, all_out=True)


def _carries(game: Game, ayes: int, noes: int) -> bool:
    return ayes > noes and (game.options.majority_turns_hour or not noes)


class Calling(Step):
    """The other players answer a call for the hour to turn, until the answers still missing cannot change it."""

    name, label, pass_label = "calling", "Vote on turning the hour", "Leave it to the others"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if call := game.call:
            answered = call.agreed + call.refused + call.abstained
            silent = [character for character in game.characters.values() if character.id not in answered]
            ayes, noes = len(call.agreed), len(call.refused)
            certain = _carries(game, ayes + len(silent), noes) == _carries(game, ayes, noes + len(silent))
            yield cls.for_characters(game, [] if certain else silent)

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield CallAnswered(guards.own_character(turn).id, None)

    def follow(self, turn: Turn[Game]) -> Events:
        call = turn.game.the_call
        if _carries(turn.game, len(call.agreed), len(call.refused)):
            yield from _turn_hour(turn, all_out=False)
        else:
            yield CallFailed(call.refused)


class AnswerCall(Answer, tag="answer-call"):
    """Say whether the hour should turn. One refusal stops it, unless the table plays by majority."""

    senders = PLAYERS_ONLY
    answers = ("calling",)

    agree: bool = True
    """Whether you want it to turn."""

    def decide(self, turn: Turn[Game]) -> Events:
        yield CallAnswered(guards.own_character(turn).id, self.agree)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Calling.answerable(at):
            yield cls(step.prompt).offer("Answer the call", agree=choice("Turn the hour?", (True, False)))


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

    def apply(self, game: Game) -> Game:
        return game.with_more_dice(self.character, self.recovered, -self.recovered - self.lost, self.lost)

    def samples(self) -> Iterable[Sample]:
        return [die_sample(self.seat, SIDES, face) for face in self.faces]

    def describe(self, names: Names) -> str:
        roll = listed(map(str, self.faces)) + (f" at {signed(self.modifier)}" if self.modifier else "")
        gain = some_dice(self.recovered) if self.recovered else "nothing"
        loss = f", losing {some_dice(self.lost)}" if self.lost else ""
        return f"{names[self.character]} rolls {roll}, and recovers {gain}{loss}."


class VevesRestored(PublicEvent, tag="veves-restored"):
    """The Vévés that were burnt during the hour come back."""

    squares: tuple[Square, ...]

    def apply(self, game: Game) -> Game:
        return replace(game, burnt=minus(game.burnt, *self.squares))

    def describe(self, names: Names) -> str:
        return f"Mortal hands trace the {'Vévés' if self.squares[1:] else 'Vévé'} at {listed(self.squares)} anew."


def _roll_recovery(turn: Turn[Game], character: Character) -> Events:
    faces = tuple(turn.chance.roll(SIDES) for _ in range(character.dice.exhausted))
    modifier = bool(reach.veves_beside(turn.game, character.the_square)) - character.wounds
    recovered = sum(succeeds(face, modifier) for face in faces)
    yield RecoveryRolled(character.id, character.seat, faces, modifier, recovered, faces[1:].count(1))


class Recovering(Step):
    """Those with favour and a use for it spend it. Then dice are rolled to recover, and the next hour begins."""

    name, label, pass_label = "recovering", "Spend your favour", "Spend no favour"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if game.recovering is not None:
            undecided = [c for c in game.characters.values() if c.id in game.recovering]
            yield cls.for_characters(game, [c for c in undecided if c.favour and (c.wounds or c.dice.exhausted)])

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield FavourSpent(guards.own_character(turn).id, 0)

    def default(self, at: Situation[Game]) -> Command:
        return SpendFavour(self.prompt)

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
                    yield cls(step.prompt, heal, dice).offer(label, dice=IntegerInput("Dice", 0, dice))
                elif heal:
                    yield cls(step.prompt, heal, 0).offer(f"Heal {counted(heal, 'wound')}")
