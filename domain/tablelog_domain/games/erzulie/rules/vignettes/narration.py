"""Taking turns to narrate successes, and what becomes of the blows that they strike."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.erzulie.model.state import Game, Scene
from tablelog_domain.games.erzulie.model.terms import MAX_GAMBIT, Aim, Holder, Side, SoulId, other
from tablelog_domain.games.erzulie.rules import figures, guards
from tablelog_domain.games.erzulie.rules.dice import (
    DieDestroyed,
    DieExhausted,
    DieGained,
    NoSuchDie,
    NoSuchSuccess,
    losable,
    who,
)
from tablelog_domain.games.erzulie.rules.figures import folded
from tablelog_domain.games.erzulie.rules.passing import Pass, Step
from tablelog_domain.games.erzulie.rules.vignettes import damage
from tablelog_domain.games.erzulie.rules.vignettes.rolls import SideEvent, holder_of, opponent_of
from tablelog_domain.games.erzulie.rules.vignettes.scenes import end_scene
from tablelog_domain.kernel.commands import STAND_IN, Actions, Answer
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import ChoiceInput, choice, text_input
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import NotAwaited
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, Text

Source = Literal["plain", "talent", "bonus"]
TalentName = Annotated[
    Name | None,
    Meta(description="The talent that gives the success. With none: a plain success, or failing that a Queen's own."),
]
Price = Annotated[
    Literal["exhaust", "destroy"],
    Meta(description="`exhaust` an active die, or `destroy` an exhausted one, which goes to the communal pool."),
]
_AIMS: dict[Aim, str] = {"harm": "Harm your opponent", "dice": "Attack their dice", "story": "Only turn the story"}
_PRICES: dict[Price, str] = {"exhaust": "Exhausting an active die", "destroy": "Giving up an exhausted die"}


def _sources(at: Situation[Game]) -> dict[str | None, str]:
    """What this side can spend, by the `talent` that a command would name, with a label."""
    side = guards.side_of(at)
    effort, bonus = at.game.the_scene.effort(side), figures.bonus_successes(at.game, side)
    found: dict[str | None, str] = {}
    if effort.successes or bonus:
        found[None] = f"A success ({effort.successes} left)" if effort.successes else f"The Queen's own ({bonus} left)"
    return found | {each.name: f"{each.name} ({each.successes} left)" for each in effort.talents if each.successes}


def _source(at: Situation[Game], talent: str | None) -> tuple[Source, str | None]:
    sources = _sources(at)
    if talent is None and None in sources:
        return "plain" if at.game.the_scene.effort(guards.side_of(at)).successes else "bonus", None
    for name in filter(None, sources):
        if talent is not None and folded(name) == folded(talent):
            return "talent", name
    left = listed((f"“{name}”" if name else "no talent" for name in sources), "or")
    raise NoSuchSuccess(f"You have no such success left. Name {left}.")


def _source_input(at: Situation[Game]) -> tuple[str | None, ChoiceInput]:
    sources = _sources(at)
    return next(iter(sources)), choice("With", sources, sources.__getitem__)


class _SuccessSpent(SideEvent):
    retractable = True

    source: Source
    """`plain`: from a die, a natural 6 or a king's aid. `talent`: from a talent. `bonus`: one of a Queen's own."""
    talent: Name | None
    """The talent, if the source is one."""
    text: Text

    def spend(self, game: Game) -> Game:
        effort = game.the_scene.effort(self.side)
        if self.source == "plain":
            return game.with_effort(self.side, successes=effort.successes - 1)
        if self.source == "bonus":
            queen = game.characters[game.the_scene.character]
            return game.with_character(queen.id, bonus_successes=queen.bonus_successes - 1)
        talents = (replace(each, successes=each.successes - (each.name == self.talent)) for each in effort.talents)
        return game.with_effort(self.side, talents=tuple(talents))

    def sentence(self, names: Names, deed: str) -> str:
        means = {"plain": "", "talent": f", with {self.talent}", "bonus": ", with a Queen's grace"}[self.source]
        return f"{who(names, self.character)} {deed}{means}: “{self.text}”"


class SuccessNarrated(_SuccessSpent, tag="success-narrated"):
    """A side spends a success to push the vignette its way. An attack then waits for the other side's answer."""

    aim: Aim

    def apply(self, game: Game) -> Game:
        return self.spend(game).with_scene(last_narrator=self.side, blow=None if self.aim == "story" else self.aim)

    def describe(self, names: Names) -> str:
        deeds = {"story": "turns the tale", "harm": "strikes to wound", "dice": "strikes at the other's power"}
        return self.sentence(names, deeds[self.aim])


class NarrationEnded(SideEvent, tag="narration-ended"):
    """A side narrates no more in this vignette. It may still block with the successes that it has."""

    retractable = True

    def apply(self, game: Game) -> Game:
        return game.with_effort(self.side, finished=True)

    def describe(self, names: Names) -> str:
        return f"{who(names, self.character)} presses no further."


def _has_die_to_lose(game: Game, holder: Holder) -> bool:
    return bool(game.pool(holder).active or losable(game, holder))


def _next_side(scene: Scene) -> Side:
    return other(scene.last_narrator) if scene.last_narrator else scene.initiator


class Narrating(Step):
    """The sides take turns to spend their successes. When neither can or will, the vignette ends."""

    name, label, pass_label = "narrating", "Narrate a success", "Narrate no more"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if scene := game.scene:
            first = _next_side(scene)
            willing = [side for side in (first, other(first)) if not scene.effort(side).finished]
            yield cls.for_side(game, next((side for side in willing if figures.successes_left(game, side)), None))

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield NarrationEnded(holder_of(turn))

    def follow(self, turn: Turn[Game]) -> Events:
        return end_scene(turn)


class NarrateSuccess(Answer, tag="narrate-success"):
    """Spend one success, and tell how it turns the vignette your way. The sides take turns."""

    answers = ("narrating",)

    text: Text
    aim: Aim = "harm"
    talent: TalentName = None

    def check(self, at: Situation[Game]) -> None:
        _source(at, self.talent)
        if self.aim == "dice" and not _has_die_to_lose(at.game, opponent_of(at)):
            raise NoSuchDie("Your opponent has no die that an attack could exhaust or destroy.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield SuccessNarrated(holder_of(turn), *_source(turn, self.talent), self.text, self.aim)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Narrating.answerable(at):
            first, sources = _source_input(at)
            aims = [aim for aim in _AIMS if at.allows(cls(step.prompt, STAND_IN, aim, first))]
            command, to = cls(step.prompt, STAND_IN, talent=first), choice("To", aims, _AIMS.__getitem__)
            yield command.offer("Narrate a success", talent=sources, aim=to, text=text_input("What happens"))


class AttackBlocked(_SuccessSpent, tag="attack-blocked"):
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


class Defending(Step):
    """A side may stop an attack: on its dice with a success, or harm with a die. If it does not, the blow lands."""

    name, label, pass_label = "defending", "Answer the blow", "Take the blow"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if (scene := game.scene) and scene.blow:
            side = _next_side(scene)
            holder = scene.holder(side)
            able = figures.successes_left(game, side) if scene.blow == "dice" else _has_die_to_lose(game, holder)
            yield cls.for_side(game, side if able else None)

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        return self.follow(turn)

    def follow(self, turn: Turn[Game]) -> Events:
        game, scene = turn.game, turn.game.the_scene
        assert scene.blow is not None
        victim = scene.holder(_next_side(scene))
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


class Block(Answer, tag="block"):
    """Spend one success to stop an attack on your dice. It does not use up your turn to narrate."""

    answers = ("defending",)

    text: Text
    talent: TalentName = None

    def check(self, at: Situation[Game]) -> None:
        if at.game.the_scene.blow != "dice":
            raise NotAwaited("A success cannot block harm. Only a die can prevent it.")
        _source(at, self.talent)

    def decide(self, turn: Turn[Game]) -> Events:
        yield AttackBlocked(holder_of(turn), *_source(turn, self.talent), self.text)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Defending.answerable(at):
            if at.game.the_scene.blow == "dice":
                first, sources = _source_input(at)
                command = cls(step.prompt, STAND_IN, first)
                yield command.offer("Block with a success", talent=sources, text=text_input("How"))


class PreventHarm(Answer, tag="prevent-harm"):
    """Pay one die to stop one level of harm."""

    answers = ("defending",)

    by: Price | None = None
    """How. Leave it out to exhaust a die if one is active, and otherwise to destroy one."""

    def check(self, at: Situation[Game]) -> None:
        if at.game.the_scene.blow != "harm":
            raise NotAwaited("A die cannot prevent an attack on dice. Only a success can block it.")
        if self.by == "exhaust" and not at.game.pool(holder_of(at)).active:
            raise NoSuchDie("You have no active die to exhaust.")
        if self.by == "destroy" and not losable(at.game, holder_of(at)):
            raise NoSuchDie("You have no exhausted die that can be destroyed.")

    def decide(self, turn: Turn[Game]) -> Events:
        holder = holder_of(turn)
        exhausting = self.by != "destroy" and turn.game.pool(holder).active
        yield HarmPrevented(holder)
        yield (DieExhausted if exhausting else DieDestroyed)(holder, "prevention")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Defending.answerable(at):
            if prices := [price for price in _PRICES if at.allows(cls(step.prompt, price))]:
                by = choice("By", prices, _PRICES.__getitem__)
                yield cls(step.prompt, prices[0]).offer("Prevent the harm", by=by)
