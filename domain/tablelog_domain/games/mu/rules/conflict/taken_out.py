"""Being taken out, on the victim's terms, and concessions."""

from msgspec.structs import replace

from tablelog_domain.games.mu.model.state import Game, Terms
from tablelog_domain.games.mu.rules import guards
from tablelog_domain.games.mu.rules.conditions import CharacterRetired, ConditionGained
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, Actions, Answer
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import text_input, yes_or_no
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.refusals import CannotAct
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, Text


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

    def apply(self, game: Game) -> Game:
        return game.with_hit(prompt=self.prompt, stage="ruling" if game.the_hit.taken_out else "taking-hit", terms=None)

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
        yield CharacterRetired(hit.target)
    elif not hit.taken_out:
        yield ConditionGained(hit.target, "taken-out")


class TermsAnswer(Answer):
    text: Text
    """What becomes of the character."""
    dies: bool = False
    """Whether that is death, which takes the character out of the game."""

    @classmethod
    def offered(cls, at: Situation[Game], step: guards.Step, label: str) -> Actions:
        for wait, kind in guards.awaiting(at, step):
            yield cls(wait.prompt, STAND_IN).offer(
                label.format(at.name(wait.about)),
                kind,
                text=text_input("What becomes of them"),
                dies=yes_or_no("They die"),
            )


class Concede(TermsAnswer, tag="concede"):
    """Facing a hit, offer to lose on your own terms: once a hit, before or after consequences. It pays no points."""

    def check(self, at: Situation[Game]) -> None:
        character = guards.require_step(at, self.prompt, "taking-hit").about
        if at.game.the_hit.conceded:
            raise CannotAct(f"{at.name(character)} has offered a concession to this hit already.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield TermsOffered(turn.fresh_id("p"), turn.game.the_hit.target, Terms(self.text, self.dies), concession=True)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return cls.offered(at, "taking-hit", "{}: offer a concession")


class OfferTerms(TermsAnswer, tag="offer-terms"):
    """Having been taken out, say how. The terms should fit the attack, and must satisfy the attacker."""

    def check(self, at: Situation[Game]) -> None:
        guards.require_step(at, self.prompt, "offering-terms")

    def decide(self, turn: Turn[Game]) -> Events:
        yield TermsOffered(turn.fresh_id("p"), turn.game.the_hit.target, Terms(self.text, self.dies), concession=False)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return cls.offered(at, "offering-terms", "{}: name the terms of defeat")


class ImposeTerms(TermsAnswer, tag="impose-terms"):
    """Decide what becomes of one who is taken out, after their own terms were refused."""

    senders = GM_ONLY

    def check(self, at: Situation[Game]) -> None:
        guards.require_step(at, self.prompt, "ruling")

    def decide(self, turn: Turn[Game]) -> Events:
        yield from _settle(turn.game, Terms(self.text, self.dies), imposed=True)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return cls.offered(at, "ruling", "Decide what becomes of {}")


class AcceptTerms(Answer, tag="accept-terms"):
    """As the attacker, accept a concession or the terms of a defeat."""

    def check(self, at: Situation[Game]) -> None:
        guards.require_step(at, self.prompt, "weighing-terms")

    def decide(self, turn: Turn[Game]) -> Events:
        assert turn.game.the_hit.terms is not None
        yield from _settle(turn.game, turn.game.the_hit.terms)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for wait, kind in guards.awaiting(at, "weighing-terms"):
            yield cls(wait.prompt).offer(f"Accept the terms of {at.name(wait.about)}", kind)


class RefuseTerms(Answer, tag="refuse-terms"):
    """As the attacker, refuse. A refused concession leaves the hit to take; refused terms go to the GM."""

    def check(self, at: Situation[Game]) -> None:
        guards.require_step(at, self.prompt, "weighing-terms")

    def decide(self, turn: Turn[Game]) -> Events:
        yield TermsRefused(turn.fresh_id("p"), turn.game.the_hit.attacker)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for wait, kind in guards.awaiting(at, "weighing-terms"):
            yield cls(wait.prompt).offer(f"Refuse the terms of {at.name(wait.about)}", kind)
