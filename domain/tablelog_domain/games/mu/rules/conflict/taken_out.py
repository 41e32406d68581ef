"""Being taken out, on the victim's terms, and concessions."""

from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from tablelog_domain.games.mu import legacy
from tablelog_domain.games.mu.model.state import Game, Terms
from tablelog_domain.games.mu.rules import conditions
from tablelog_domain.games.mu.rules.passing import Step
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, Actions, Answer, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import text_input, yes_or_no
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.refusals import CannotAct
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
        return sentence(f"{names[self.character]} {verb}{death}: {self.terms.text}")


class TermsRefused(PublicEvent, tag="terms-refused"):
    """The attacker is not satisfied. After a concession the hit stands; otherwise the GM decides."""

    prompt: PromptId
    character: CharacterId
    """The attacker."""
    next_step: Literal["taking-hit", "ruling"] | None = None
    """The phase that play goes on to. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        return game.with_hit(prompt=self.prompt, stage=legacy.after_refused_terms(self.next_step, game), terms=None)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} will not have it so."


class DefeatSettled(PublicEvent, tag="defeat-settled"):
    """It is settled how someone loses."""

    character: CharacterId
    terms: Terms
    imposed: bool = False
    """Whether the GM decided, after the victim's own terms were refused."""

    def apply(self, game: Game) -> Game:
        return replace(game, hit=None)

    def describe(self, names: Names) -> str:
        lost = f"{names[self.character]} {'dies' if self.terms.dies else 'is defeated'}"
        return sentence(f"{lost}, as the GM decides: {self.terms.text}" if self.imposed else f"{lost}, on those terms")


def _settle(game: Game, terms: Terms, imposed: bool = False) -> Events:
    hit = game.the_hit
    yield DefeatSettled(hit.target, terms, imposed)
    if terms.dies:
        yield conditions.retired(game, hit.target)
    elif not hit.taken_out:
        yield conditions.changed(hit.target, "taken-out")


class OfferingTerms(Step):
    """One who is taken out says how. An absent player's character survives."""

    name = "offering-terms"
    label = "{} is to name terms"

    @classmethod
    def find(cls, game: Game) -> list[Self]:
        hit = game.hit
        return [cls.asking(game, hit.prompt, hit.target, hit.target)] if hit and hit.stage == cls.name else []

    def default(self, at: Situation[Game]) -> Command:
        return OfferTerms(self.prompt, DEFAULT_TERMS)


class WeighingTerms(Step):
    """The attacker accepts or refuses a concession, or the terms of a defeat."""

    name = "weighing-terms"
    label = "Accept or refuse the terms of {}"

    @classmethod
    def find(cls, game: Game) -> list[Self]:
        hit = game.hit
        return [cls.asking(game, hit.prompt, hit.target, hit.attacker)] if hit and hit.stage == cls.name else []

    def default(self, at: Situation[Game]) -> Command:
        return AcceptTerms(self.prompt)


class Ruling(Step):
    """The GM decides a defeat whose terms were refused."""

    name = "ruling"
    label = "Decide what becomes of {}"

    @classmethod
    def find(cls, game: Game) -> list[Self]:
        hit = game.hit
        return [cls.asking(game, hit.prompt, hit.target)] if hit and hit.stage == cls.name else []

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
    """Decide what becomes of one who is taken out, after their own terms were refused."""

    senders = GM_ONLY
    answers = ("ruling",)
    label = "Decide what becomes of {}"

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
            yield step.offer(at, cls(step.prompt), "Accept the terms of {}")


class RefuseTerms(Answer, tag="refuse-terms"):
    """As the attacker, refuse. A refused concession leaves the hit to take; refused terms go to the GM."""

    answers = ("weighing-terms",)

    def decide(self, turn: Turn[Game]) -> Events:
        hit = turn.game.the_hit
        yield TermsRefused(turn.fresh_id("p"), hit.attacker, "ruling" if hit.taken_out else "taking-hit")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in WeighingTerms.answerable(at):
            yield step.offer(at, cls(step.prompt), "Refuse the terms of {}")
