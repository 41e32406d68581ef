"""Compels: an aspect makes trouble, and whoever it befalls takes a point or pays one."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu import legacy
from tablelog_domain.games.mu.model.bookkeeping import points_held
from tablelog_domain.games.mu.model.state import Game, OpenCompel
from tablelog_domain.games.mu.model.terms import AspectId
from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.games.mu.rules import guards
from tablelog_domain.games.mu.rules.aspects import aspects
from tablelog_domain.games.mu.rules.fate_points import paying, points
from tablelog_domain.games.mu.rules.figures import fate_cap
from tablelog_domain.games.mu.rules.passing import Pass, Step
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, Actions, Answer, Command, Correction
from tablelog_domain.kernel.common.characters import known, require_in_scene
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import IntegerInput, choice, deliberate, text_input
from tablelog_domain.kernel.prose import Names, counted, listed, sentence
from tablelog_domain.kernel.refusals import CannotAfford, NoSession, NothingChanges, OutOfRange, Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, Text, put, without

OPENING_STAKES = 1
MAX_STAKES = 3


class CompelOpen(Refusal):
    """A compel must be settled first."""


class CompelOffered(PublicEvent, tag="compel-offered"):
    """The GM compels an aspect."""

    retractable = True

    prompt: PromptId
    character: CharacterId
    aspect: Aspect
    text: Text
    stakes: Annotated[int, Meta(ge=1, le=MAX_STAKES)] | None = None
    """How many points accepting gives, and buying off costs. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        compel = OpenCompel(self.prompt, self.character, self.aspect, self.text, legacy.stakes(self.stakes))
        return replace(game, compels=put(game.compels, self.character, compel))

    def describe(self, names: Names) -> str:
        return sentence(f"“{self.aspect.name}” compels {names[self.character]}: {self.text}")


class CompelResisted(PublicEvent, tag="compel-resisted"):
    """A sorcerer puts up points to buy off a compel. They are spent unless the GM escalates."""

    prompt: PromptId
    character: CharacterId
    hope: points.Amount
    despair: points.Amount

    def apply(self, game: Game) -> Game:
        return game.with_compel(self.character, prompt=self.prompt, hope=self.hope, despair=self.despair)

    def describe(self, names: Names) -> str:
        staked = [f"{amount} {point}" for point, amount in (("Hope", self.hope), ("Despair", self.despair)) if amount]
        return told_of(names, self.character, f"puts up {listed(staked)} to resist.")


class CompelEscalated(PublicEvent, tag="compel-escalated"):
    """The GM raises a compel's reward and price. What was put up goes back."""

    prompt: PromptId
    character: CharacterId
    stakes: Annotated[int, Meta(ge=1, le=MAX_STAKES, description="How many points now ride on it.")]

    def apply(self, game: Game) -> Game:
        return game.with_compel(self.character, prompt=self.prompt, stakes=self.stakes, hope=0, despair=0)

    def describe(self, names: Names) -> str:
        return f"The compel on {names[self.character]} bites deeper: {self.stakes} points ride on it."


class CompelClosed(PublicEvent):
    character: CharacterId

    def apply(self, game: Game) -> Game:
        return replace(game, compels=without(game.compels, self.character))


class CompelAccepted(CompelClosed, tag="compel-accepted"):
    """A character goes along with a compel."""

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, "gives in to the compel.")


class CompelBoughtOff(CompelClosed, tag="compel-bought-off"):
    """A character pays to be free of a compel."""

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, "buys off the compel.")


class CompelWithdrawn(CompelClosed, tag="compel-withdrawn"):
    """The GM takes back a compel. No point changes hands."""

    def describe(self, names: Names) -> str:
        return f"The compel on {names[self.character]} is withdrawn."


class CompelLapsed(CompelClosed, tag="compel-lapsed"):
    """An absent seat neither accepts a compel nor pays. No point changes hands, and the GM may compel again."""

    def describe(self, names: Names) -> str:
        return f"The compel on {names[self.character]} lapses, unanswered."


def accept(turn: Turn[Game], compel: OpenCompel) -> Events:
    yield CompelAccepted(compel.character)
    for _ in range(compel.stakes):
        yield from points.award(turn, compel.character, compel.aspect.type)


def buy_off(game: Game, character: str, hope: int, despair: int) -> Events:
    yield CompelBoughtOff(character)
    # A correction may have taken away what was put up.
    yield from points.spend(character, "hope", min(hope, points_held(game, character, "hope")))
    yield from points.spend(character, "despair", min(despair, points_held(game, character, "despair")))


class CompelStep(Step):
    @classmethod
    def find(cls, game: Game) -> Iterator["CompelStep"]:
        """Both steps are found together, so that their prompts keep the order of the compels."""
        for character, compel in game.compels.items():
            if compel.refused:
                yield Escalating.asking(game, compel.prompt, character)
            elif compel.proposed_by is None:
                yield Compelled.asking(game, compel.prompt, character, character)


class Compelled(CompelStep):
    """A character accepts a compel, or buys it off."""

    name = "answering-compel"
    label = "{} is compelled"

    class Lapse(Answer):
        """No seat can send this: one that is here must accept or pay."""

        def decide(self, turn: Turn[Game]) -> Events:
            yield CompelLapsed(_compel_at(turn, self.prompt).character)

    def default(self, at: Situation[Game]) -> Command:
        return self.Lapse(self.prompt)

    def only_answer(self, at: Situation[Game]) -> Command | None:
        return None if at.allows(BuyOff(self.prompt)) else AcceptCompel(self.prompt)


class Escalating(CompelStep):
    """The GM raises the stakes of a refused compel, or lets it be bought off."""

    name = "escalating"
    label = "Escalate the compel on {}, or let it go"
    pass_label = "Let {} buy off the compel"
    pass_is_usual = True
    orders = ("never",)
    order_label = "Escalating a compel that is bought off"
    ordered_by = GM_ONLY

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        compel = turn.game.compels[self.about]
        return buy_off(turn.game, self.about, compel.hope, compel.despair)


def _compel_at(at: Situation[Game], prompt: str) -> OpenCompel:
    return at.game.compels[CompelStep.at(at, prompt).about]


def _may_escalate(game: Game, compel: OpenCompel) -> bool:
    return compel.stakes < MAX_STAKES and not game.options.no_escalation


def _compellable(game: Game, character: str) -> tuple[Aspect, ...]:
    around = game.scene.aspects if game.scene and character in game.scene.cast else ()
    return game.characters[character].traits.aspects + around


class Compelling(Command):
    verb: ClassVar[str]

    character: CharacterId
    """A sorcerer, or anyone else who is in the scene."""
    aspect: AspectId
    """One of the character's aspects that the table knows, or one of the scene's if the character is in it."""
    text: Text
    """The trouble."""

    def found(self, game: Game) -> Aspect:
        for aspect in _compellable(game, self.character):
            if aspect.id == self.aspect:
                return aspect
        raise aspects.UnknownAspect(f"No aspect “{self.aspect}” can compel {game.characters[self.character].label}.")

    def check(self, at: Situation[Game]) -> None:
        if not at.game.in_session:
            raise NoSession
        if (character := known(at, self.character)).sorcerer:
            guards.require_sorcerer(character)
        else:
            require_in_scene(at, self.character)
        if self.character in at.game.compels:
            raise CompelOpen(f"{character.label} is being compelled already.")
        self.found(at.game)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for character in (*guards.sorcerers(at.game), *(found.id for found in at.game.cast if not found.sorcerer)):
            if labels := {aspect.id: aspects.label(aspect) for aspect in _compellable(at.game, character)}:
                aspect, text = deliberate(choice("Aspect", labels, labels.__getitem__)), text_input("The trouble")
                command = cls(character, next(iter(labels)), STAND_IN)
                yield command.offer(at.game.characters[character].label, aspect=aspect, text=text).under(cls.verb)


class Compel(Compelling, tag="compel"):
    """Offer a character a fate point to let an aspect make trouble. Whoever runs the character answers."""

    senders = GM_ONLY
    verb = "Compel"

    def decide(self, turn: Turn[Game]) -> Events:
        yield CompelOffered(turn.fresh_id("p"), self.character, self.found(turn.game), self.text, OPENING_STAKES)


class AcceptCompel(Answer, tag="accept-compel"):
    """Go along with a compel, and gain its points one at a time. Minions gain none, nor does a demon at its limit."""

    answers = ("answering-compel",)

    def decide(self, turn: Turn[Game]) -> Events:
        return accept(turn, _compel_at(turn, self.prompt))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Compelled.answerable(at):
            found = at.game.characters[step.about]
            has_room = found.sorcerer or found.fate_points < fate_cap(found)
            reward = counted(at.game.compels[step.about].stakes, "point") if has_room else "no point"
            yield step.offer(at, cls(step.prompt), "{} accepts the compel, for " + reward)


def _despair_range(game: Game, compel: OpenCompel) -> range:
    """How much of the price may be paid in Despair. The rest is Hope."""
    sorcerer = game.sorcerer(compel.character)
    hope = 0 if compel.aspect.type == "despair" else sorcerer.hope
    despair = 0 if compel.aspect.type == "hope" else sorcerer.despair
    return range(max(0, compel.stakes - hope), min(despair, compel.stakes) + 1)


class BuyOff(Answer, tag="buy-off"):
    """Pay to refuse a compel. A Hope or a Despair aspect takes only its own kind. The GM may then escalate.

    Anyone but a sorcerer pays at once with a fate point, or with Doom if it has none and is the players' foe.
    """

    answers = ("answering-compel",)

    despair: Annotated[int, Meta(ge=0, le=MAX_STAKES)] | None = None
    """How much of the price is paid in Despair, the rest being Hope. Left out, as much as can be."""

    def check(self, at: Situation[Game]) -> None:
        compel = _compel_at(at, self.prompt)
        if not at.game.characters[compel.character].sorcerer:
            if not paying.paid(at.game, compel.character):
                raise CannotAfford(f"Buying it off takes 1 point, so {at.name(compel.character)} must accept.")
            return
        allowed, price = _despair_range(at.game, compel), counted(compel.stakes, "point")
        if compel.aspect.type in ("hope", "despair"):
            price = f"{compel.stakes} {compel.aspect.type.capitalize()}"
        if not allowed:
            raise CannotAfford(f"Buying it off takes {price}, so {at.name(compel.character)} must accept.")
        if self.despair is not None and self.despair not in allowed:
            can = listed(map(str, allowed), "or")
            raise CannotAfford(f"Buying it off takes {price}, of which {can} can be paid in Despair.")

    def decide(self, turn: Turn[Game]) -> Events:
        compel = _compel_at(turn, self.prompt)
        if not turn.game.characters[compel.character].sorcerer:
            yield CompelBoughtOff(compel.character)
            yield from paying.pay(compel.character, paying.paid(turn.game, compel.character)[0])
            return
        despair = _despair_range(turn.game, compel)[-1] if self.despair is None else self.despair
        if _may_escalate(turn.game, compel):
            yield CompelResisted(turn.fresh_id("p"), compel.character, compel.stakes - despair, despair)
        else:
            yield from buy_off(turn.game, compel.character, compel.stakes - despair, despair)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Compelled.answerable(at):
            compel = at.game.compels[step.about]
            label = "{} buys off the compel, for " + counted(compel.stakes, "point")
            if not at.game.characters[step.about].sorcerer:
                price = "1 Doom" if paying.paid(at.game, step.about)[:1] == ["doom"] else "a fate point"
                yield step.offer(at, cls(step.prompt), label).with_warning(f"It spends {price}.")
            elif allowed := _despair_range(at.game, compel):
                command = cls(step.prompt, allowed[-1])
                despair = IntegerInput("How much of it is Despair? The rest is Hope", allowed[0], allowed[-1])
                if len(allowed) > 1:
                    yield step.offer(at, command, label, despair=deliberate(despair))
                else:
                    amounts = {"Hope": compel.stakes - allowed[0], "Despair": allowed[0]}
                    price = listed(f"{amount} {point}" for point, amount in amounts.items() if amount)
                    yield step.offer(at, command, label, despair=despair).with_warning(f"It spends {price}.")


class EscalateCompel(Answer, tag="escalate-compel"):
    """Answer a refusal by raising the compel's reward and price by one, to three at most."""

    senders = GM_ONLY
    answers = ("escalating",)

    def check(self, at: Situation[Game]) -> None:
        if not _may_escalate(at.game, _compel_at(at, self.prompt)):
            raise OutOfRange("This table does not escalate compels.")

    def decide(self, turn: Turn[Game]) -> Events:
        compel = _compel_at(turn, self.prompt)
        yield CompelEscalated(turn.fresh_id("p"), compel.character, compel.stakes + 1)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Escalating.answerable(at):
            stakes = at.game.compels[step.about].stakes + 1
            yield cls(step.prompt).offer(f"Escalate the compel on {at.name(step.about)} to {stakes} points")


class WithdrawCompel(Correction, tag="withdraw-compel"):
    """Take back an open compel."""

    character: CharacterId

    def check(self, at: Situation[Game]) -> None:
        if known(at, self.character).id not in at.game.compels:
            raise NothingChanges(f"{at.name(self.character)} is not being compelled.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield CompelWithdrawn(self.character)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if who := list(at.game.compels):
            yield cls(STAND_IN, who[0]).offer("Withdraw a compel", character=choice("On", who, at.name))
