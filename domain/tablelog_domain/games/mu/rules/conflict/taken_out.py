"""Being taken out, on the victim's terms, and concessions."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from tablelog_domain.games.mu import legacy
from tablelog_domain.games.mu.model.state import Game, Hit, Terms
from tablelog_domain.games.mu.rules import conditions
from tablelog_domain.games.mu.rules.passing import HitStep, Pass, Step
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, Actions, Answer, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import text_input, yes_or_no
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.refusals import CannotAct, NotAwaited
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, Text

DEFAULT_TERMS = "Beaten, and out of the fight."


class TermsOffered(PublicEvent, tag="terms-offered"):
    """The target of a hit says how they would lose."""

    retractable = True

    prompt: PromptId
    character: CharacterId
    terms: Terms
    concession: bool
    """Whether they offer it freely, not yet being taken out."""

    def apply(self, game: Game) -> Game:
        return game.with_hit(prompt=self.prompt, stage="weighing-terms", terms=self.terms, conceded=self.concession)

    def describe(self, names: Names) -> str:
        verb = "offers to concede" if self.concession else "names the terms of defeat"
        death = ", and would die" if self.terms.dies else ""
        return sentence(told_of(names, self.character, f"{verb}{death}: {self.terms.text}"))


class TermsRefused(PublicEvent, tag="terms-refused"):
    """The attacker is not satisfied. After a concession the hit stands; otherwise the victim may offer again."""

    prompt: PromptId
    character: CharacterId
    """The attacker."""
    next_step: Literal["taking-hit", "offering-terms", "ruling"] | None = None
    """The phase that play goes on to. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        stage = legacy.after_refused_terms(self.next_step, game)
        return game.with_hit(prompt=self.prompt, stage=stage, terms=None, refused=game.the_hit.taken_out)

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, "will not have it so.")


class TermsLeftToGm(PublicEvent, tag="terms-left-to-gm"):
    """The victim names no terms, or the attacker does not weigh them, so the GM decides."""

    prompt: PromptId
    character: CharacterId
    """Who passed."""

    def apply(self, game: Game) -> Game:
        return game.with_hit(prompt=self.prompt, stage="ruling")

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, "leaves the terms to the GM.")


class DefeatSettled(PublicEvent, tag="defeat-settled"):
    """It is settled how someone loses."""

    character: CharacterId
    terms: Terms
    imposed: bool = False
    """Whether the GM decided, and not the victim and the attacker."""

    def apply(self, game: Game) -> Game:
        return replace(game, hit=None)

    def describe(self, names: Names) -> str:
        if self.imposed and self.terms == Terms(DEFAULT_TERMS):
            # An absent GM wrote nothing, so no words are quoted.
            return told_of(names, self.character, "is beaten, and out of the fight.")
        lost = told_of(names, self.character, "dies" if self.terms.dies else "is defeated")
        return sentence(f"{lost}, as the GM decides: {self.terms.text}" if self.imposed else f"{lost}, on those terms")


def _settle(game: Game, terms: Terms, imposed: bool = False) -> Events:
    hit = game.the_hit
    yield DefeatSettled(hit.target, terms, imposed)
    if terms.dies:
        yield conditions.retired(game, hit.target)
    elif not hit.taken_out:
        yield conditions.changed(hit.target, "taken-out")


class OfferingTerms(HitStep):
    """One who is taken out says how, as often as it takes to satisfy the attacker, or leaves it to the GM."""

    name = "offering-terms"
    label = "{} is to name terms"
    pass_label = "{}: leave the terms to the GM"
    pass_warning = "You have no more say in what becomes of them."
    orders = ("never",)
    order_label = "Naming the terms of a defeat"

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield TermsLeftToGm(turn.fresh_id("p"), self.about)


class WeighingTerms(HitStep):
    """The attacker accepts or refuses a concession, or the terms of a defeat."""

    name = "weighing-terms"
    label = "Accept or refuse the terms of {}"
    pass_label = "Give no answer to the terms of {}"
    orders = ("never",)
    order_label = "Weighing a foe's terms"

    @classmethod
    def asked(cls, hit: Hit) -> tuple[str, ...]:
        return (hit.attacker,)

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        if (hit := turn.game.the_hit).taken_out:
            yield TermsLeftToGm(turn.fresh_id("p"), hit.attacker)
        else:
            yield from RefuseTerms(self.prompt).decide(turn)


class Ruling(HitStep):
    """The GM decides a defeat that the victim or the attacker left open."""

    name = "ruling"
    label = "Decide what becomes of {}"

    @classmethod
    def asked(cls, hit: Hit) -> tuple[str, ...]:
        return ()

    def default(self, at: Situation[Game]) -> Command:
        return ImposeTerms(self.prompt, DEFAULT_TERMS)


class TermsAnswer(Answer):
    label: ClassVar[str]

    text: Text
    """What becomes of the character."""
    dies: bool = False
    """Whether that is death, which takes the character out of the game."""

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Step.answerable(at, *cls.answers):
            text, dies = text_input("What becomes of them"), yes_or_no("They die")
            yield step.offer(at, cls(step.prompt, STAND_IN), cls.label, text=text, dies=dies)


class Concede(TermsAnswer, tag="concede"):
    """Facing a hit, offer to lose on your own terms: once a hit, before or after consequences. It pays no points."""

    answers = ("taking-hit",)
    label = "{}: offer a concession"

    def check(self, at: Situation[Game]) -> None:
        if (hit := at.game.the_hit).conceded:
            raise CannotAct(f"{at.name(hit.target)} has offered a concession to this hit already.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield TermsOffered(turn.fresh_id("p"), turn.game.the_hit.target, Terms(self.text, self.dies), concession=True)


class OfferTerms(TermsAnswer, tag="offer-terms"):
    """Having been taken out, say how. The terms should fit the attack, and must satisfy the attacker."""

    answers = ("offering-terms",)
    label = "{}: name the terms of defeat"

    def decide(self, turn: Turn[Game]) -> Events:
        yield TermsOffered(turn.fresh_id("p"), turn.game.the_hit.target, Terms(self.text, self.dies), concession=False)


class ImposeTerms(TermsAnswer, tag="impose-terms"):
    """Decide what becomes of one who is taken out, once that is left to the GM.

    A GM may also cut short a haggle in which terms were refused. That is fiat, and is offered as a correction.
    """

    senders = GM_ONLY
    answers = ("ruling", "offering-terms")
    label = "Decide what becomes of {}"

    def check(self, at: Situation[Game]) -> None:
        if (hit := at.game.the_hit).stage == "offering-terms" and not hit.refused:
            raise NotAwaited(f"The terms are first for {at.name(hit.target)} to name.")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for action in super().offers(at):
            yield action if at.game.the_hit.stage == "ruling" else replace(action, kind="correction")

    def decide(self, turn: Turn[Game]) -> Events:
        yield from _settle(turn.game, Terms(self.text, self.dies), imposed=True)


class AcceptTerms(Answer, tag="accept-terms"):
    """As the attacker, accept a concession or the terms of a defeat."""

    answers = ("weighing-terms",)

    def decide(self, turn: Turn[Game]) -> Events:
        assert turn.game.the_hit.terms is not None
        yield from _settle(turn.game, turn.game.the_hit.terms)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in WeighingTerms.answerable(at):
            terms = at.game.the_hit.terms
            death = f"It is the end of {at.name(step.about)}." if terms and terms.dies else None
            yield step.offer(at, cls(step.prompt), "Accept the terms of {}").with_warning(death)


class RefuseTerms(Answer, tag="refuse-terms"):
    """As the attacker, refuse. A refused concession leaves the hit to take; other terms may be named again."""

    answers = ("weighing-terms",)

    def decide(self, turn: Turn[Game]) -> Events:
        hit = turn.game.the_hit
        yield TermsRefused(turn.fresh_id("p"), hit.attacker, "offering-terms" if hit.taken_out else "taking-hit")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in WeighingTerms.answerable(at):
            yield step.offer(at, cls(step.prompt), "Refuse the terms of {}")
