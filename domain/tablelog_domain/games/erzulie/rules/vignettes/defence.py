"""Answering a blow, and what it does if it lands."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import HEALTH, MAX_GAMBIT, Aim, SoulId
from tablelog_domain.games.erzulie.rules import figures, guards
from tablelog_domain.games.erzulie.rules.declarations import after
from tablelog_domain.games.erzulie.rules.dice import (
    DieDestroyed,
    DieExhausted,
    DieGained,
    NoSuchDie,
    losable,
    who,
)
from tablelog_domain.games.erzulie.rules.passing import Pass, Step
from tablelog_domain.games.erzulie.rules.vignettes import damage
from tablelog_domain.games.erzulie.rules.vignettes.narration import (
    NarrateSuccess,
    SuccessSpent,
    TalentName,
    has_die_to_lose,
    narration_inputs,
    next_side,
    source_input,
    source_of,
)
from tablelog_domain.games.erzulie.rules.vignettes.rolls import SideEvent, holder_of
from tablelog_domain.games.erzulie.rules.vignettes.scenes import end_scene
from tablelog_domain.kernel.commands import STAND_IN, Actions, Answer
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, choice, deliberate, text_input
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import CannotAct, NotAwaited
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Text, Value

Price = Annotated[
    Literal["exhaust", "destroy"],
    Meta(description="`exhaust` an active die, or `destroy` an exhausted one, which goes to the communal pool."),
]
_PRICES: dict[Price, str] = {"exhaust": "Exhausting an active die", "destroy": "Giving up an exhausted die"}


class AttackBlocked(SuccessSpent, tag="attack-blocked"):
    """A side spends a success to stop an attack on its dice."""

    def apply(self, game: Game) -> Game:
        return self.spend(game).with_scene(blow=None)

    def describe(self, names: Names) -> str:
        return self.sentence(names, "blocks")


class _BlowSettled(SideEvent):
    def apply(self, game: Game) -> Game:
        return game.with_scene(blow=None)


class HarmPrevented(_BlowSettled, tag="harm-prevented"):
    """A side pays a die to stop harm. The next event moves the die."""

    def describe(self, names: Names) -> str:
        return f"{who(names, self.character)} turns the blow aside."


class BlowTaken(_BlowSettled, tag="blow-taken"):
    """An attack on this side gets through. The next events say what it does."""

    bookkeeping = True

    aim: Aim

    def describe(self, names: Names) -> str:
        return f"{who(names, self.character)} does not stop the blow."


class SoulDestroyed(PublicEvent, tag="soul-destroyed"):
    """One wound destroys a soul. The Gambit rises, and another soul will come through a gate."""

    soul: SoulId
    character: CharacterId
    gambit: int
    """The Gambit now."""

    def apply(self, game: Game) -> Game:
        return replace(game.without_soul(self.soul), gambit=self.gambit)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} destroys {names[self.soul]}, and the Gambit rises to {self.gambit}."


def _toll(at: Situation[Game]) -> str:
    if at.is_gm:
        return "The soul is destroyed."
    me = guards.own_character(at)
    return f"{me.name} will be {HEALTH[me.wounds + 1].capitalize()}" + (", and lose the horse." if me.riding else ".")


class Defending(Step):
    """A side may stop an attack: on its dice with a success, or harm with a die. If it does not, the blow lands."""

    name, label, pass_label = "defending", "Answer the blow", "Take the blow"
    orders, order_label = ("never", "if-failing"), "Stopping a blow (failing: it would wound)"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if (scene := game.scene) and scene.blow:
            side = next_side(scene)
            holder = scene.holder(side)
            able = figures.successes_left(game, side) if scene.blow == "dice" else has_die_to_lose(game, holder)
            yield cls.for_side(game, side if able else None)

    def would_fail(self, game: Game, character: str | None) -> bool:
        return game.the_scene.blow == "harm"

    def offer_pass(self, at: Situation[Game], command: Pass) -> Actions:
        yield command.offer(self.pass_label).with_warning(_toll(at) if at.game.the_scene.blow == "harm" else None)

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        return self.follow(turn)

    def follow(self, turn: Turn[Game]) -> Events:
        game, scene = turn.game, turn.game.the_scene
        assert scene.blow is not None
        victim = scene.holder(next_side(scene))
        yield BlowTaken(victim, scene.blow)
        if scene.blow == "dice":
            if game.pool(victim).active:
                yield DieExhausted(victim, "attack")
            elif losable(game, victim):
                yield DieDestroyed(victim, "attack")
        elif victim is None:
            yield SoulDestroyed(scene.soul, scene.character, min(game.gambit + 1, MAX_GAMBIT))
            if game.communal:
                yield DieGained(scene.character, True, "kill")
            yield from end_scene(turn, "soul-destroyed")
        else:
            yield from damage.wound(game.characters[victim])
            if turn.game.characters[victim].is_out:
                yield from end_scene(turn, "character-out")


class BlowReply(Value):
    """The success that you narrate next, as `narrate-success` would."""

    text: Text
    aim: Aim = "harm"
    talent: TalentName = None


class _Defence(Answer, kw_only=True):
    """Stopping a blow leaves it the defender's turn to narrate, so the two may be one command."""

    answers = ("defending",)

    reply: BlowReply | None = None

    def guard(self, at: Situation[Game]) -> None:
        raise NotImplementedError

    def stop(self, at: Situation[Game]) -> list[PublicEvent]:
        raise NotImplementedError

    def _narration(self, reply: BlowReply) -> NarrateSuccess:
        return NarrateSuccess(self.prompt, reply.text, reply.aim, reply.talent)

    def check(self, at: Situation[Game]) -> None:
        self.guard(at)
        if self.reply:
            later = after(at, self.stop(at))
            if not _may_narrate(later):
                raise CannotAct("You have no success left to reply with, or have said that you narrate no more.")
            self._narration(self.reply).check(later)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from self.stop(turn)
        if self.reply:
            yield from self._narration(self.reply).decide(turn)

    def with_reply(self, at: Situation[Game], label: str, **inputs: Input) -> Actions:
        if at.is_brisk and _may_narrate(later := after(at, self.stop(at))):
            first, blanks = narration_inputs(later)
            inputs |= {f"reply__{field}": blank for field, blank in blanks.items()}
            yield replace(self, reply=BlowReply(STAND_IN, "story", first)).offer(label, None, **inputs)


def _may_narrate(at: Situation[Game]) -> bool:
    side = guards.side_of(at)
    return not at.game.the_scene.effort(side).finished and figures.successes_left(at.game, side) > 0


class Block(_Defence, tag="block"):
    """Spend one success to stop an attack on your dice. It does not use up your turn to narrate."""

    text: Text
    talent: TalentName = None

    def guard(self, at: Situation[Game]) -> None:
        if at.game.the_scene.blow != "dice":
            raise NotAwaited("A success cannot block harm. Only a die can prevent it.")
        source_of(at, self.talent)

    def stop(self, at: Situation[Game]) -> list[PublicEvent]:
        return [AttackBlocked(holder_of(at), *source_of(at, self.talent), self.text)]

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Defending.answerable(at):
            if at.game.the_scene.blow == "dice":
                first, sources = source_input(at)
                command, how = cls(step.prompt, STAND_IN, first), text_input("How")
                yield command.offer("Block with a success", talent=deliberate(sources), text=how)
                yield from command.with_reply(at, f"Block with {first or 'a success'}, and reply", text=how)


class PreventHarm(_Defence, tag="prevent-harm"):
    """Pay one die to stop one level of harm."""

    by: Price | None = None
    """How. Leave it out to exhaust a die if one is active, and otherwise to destroy one."""

    def guard(self, at: Situation[Game]) -> None:
        if at.game.the_scene.blow != "harm":
            raise NotAwaited("A die cannot prevent an attack on dice. Only a success can block it.")
        if self.by == "exhaust" and not at.game.pool(holder_of(at)).active:
            raise NoSuchDie("You have no active die to exhaust.")
        if self.by == "destroy" and not losable(at.game, holder_of(at)):
            raise NoSuchDie("You have no exhausted die that can be destroyed.")

    def stop(self, at: Situation[Game]) -> list[PublicEvent]:
        holder = holder_of(at)
        exhausting = self.by != "destroy" and at.game.pool(holder).active
        return [HarmPrevented(holder), (DieExhausted if exhausting else DieDestroyed)(holder, "prevention")]

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Defending.answerable(at):
            if prices := [price for price in _PRICES if at.allows(cls(step.prompt, price))]:
                command, by = cls(step.prompt, prices[0]), deliberate(choice("By", prices, _PRICES.__getitem__))
                yield command.offer("Prevent the harm", by=by)
                yield from command.with_reply(at, "Prevent the harm, and reply", by=by)
