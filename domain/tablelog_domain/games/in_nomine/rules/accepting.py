"""The two answers that fit many prompts: yes and no."""

from tablelog_domain.games.in_nomine.model.pending import (
    ConversionRequest,
    CureRequest,
    Petition,
    PurchaseRequest,
    SheetRequest,
    SummonsRequest,
    TeleportRequest,
)
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules import downtime
from tablelog_domain.games.in_nomine.rules.acting import Reply, ready
from tablelog_domain.games.in_nomine.rules.combat import attacks as combat
from tablelog_domain.games.in_nomine.rules.creation.characters import create, require_creation
from tablelog_domain.games.in_nomine.rules.dissonance import require_celestial
from tablelog_domain.games.in_nomine.rules.gm.petitions import decide_on
from tablelog_domain.games.in_nomine.rules.mechanics import bidding
from tablelog_domain.games.in_nomine.rules.powers import attunements as lore
from tablelog_domain.games.in_nomine.rules.powers import kyriotates, questions
from tablelog_domain.games.in_nomine.rules.songs import singing
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.refusals import NotAwaited
from tablelog_domain.kernel.turn import Situation, Turn


def _require_grantable(at: Situation[Game], petition: Petition) -> None:
    """Things may have changed since it was asked, so the request's own guards run again."""
    match petition.request:
        case SheetRequest(sheet):
            require_creation(at, sheet, petition.seat)
        case PurchaseRequest(character, resources):
            downtime.require_purchase(at.game, ready(at, character, "downtime"), resources)
        case ConversionRequest(character, discords):
            downtime.require_conversion(ready(at, character, "downtime"), discords)
        case CureRequest(character, discord):
            downtime.require_cure(ready(at, character, "downtime"), discord)
        case TeleportRequest(casting):
            singing.require_casting(at, ready(at, casting.character, "able"), casting)
        case SummonsRequest(character):
            require_celestial(ready(at, character, "able"))


def _grant(turn: Turn[Game], petition: Petition) -> Events:
    match petition.request:
        case SheetRequest(sheet):
            return create(turn, sheet, petition.seat)
        case PurchaseRequest(character, resources):
            return downtime.purchase(turn, turn.game.person(character), resources)
        case ConversionRequest(character, discords):
            return downtime.convert(turn, turn.game.person(character), discords)
        case CureRequest(character, discord):
            return downtime.cure(turn, turn.game.person(character), discord)
        case TeleportRequest(casting):
            return singing.cast(turn, casting)
        case SummonsRequest(character):
            return lore.summon(turn, turn.game.person(character))


class Accept(Reply, tag="accept"):
    """Agree to a Kyriotate's overture, or as a GM grant a petition. What was asked for then happens."""

    def check(self, at: Situation[Game]) -> None:
        if petition := at.game.petitions.get(self.prompt):
            at.require_awaited(self.prompt)
            _require_grantable(at, petition)
        elif overture := at.game.overtures.get(self.prompt):
            kyriotates.require_acceptable(at, overture)
        else:
            raise NotAwaited("That prompt is not a matter of yes or no.")

    def decide(self, turn: Turn[Game]) -> Events:
        if petition := turn.game.petitions.get(self.prompt):
            yield from decide_on(petition, "granted")
            yield from _grant(turn, petition)
        else:
            yield from kyriotates.respond(turn, turn.game.overtures[self.prompt], accepted=True)

    @classmethod
    def offers_to(cls, at: Situation[Game], prompt: Prompt) -> Actions:
        if prompt.id in at.game.petitions or prompt.id in at.game.overtures:
            yield cls(prompt.id).offer(f"{'Allow' if prompt.id in at.game.petitions else 'Agree'}: {prompt.label}")


class Pass(Reply, tag="pass"):
    """Decline any prompt: bid no more, do not strike back, leave a question to a GM, refuse or withdraw a request."""

    def decide(self, turn: Turn[Game]) -> Events:
        game = turn.game
        if petition := game.petitions.get(self.prompt):
            yield from decide_on(petition, "refused" if turn.is_gm else "withdrawn")
        elif overture := game.overtures.get(self.prompt):
            yield from kyriotates.respond(turn, overture, accepted=False)
        elif question := game.questions.get(self.prompt):
            yield from questions.answer(turn, question, None)
        elif riposte := game.ripostes.get(self.prompt):
            yield bidding.passed(turn, self.prompt)
            yield from combat.close_riposte(game, riposte.character)
        elif contest := bidding.contest_at(game, self.prompt):
            yield bidding.passed(turn, self.prompt)
            yield from bidding.bid(turn, contest, 0)

    @classmethod
    def offers_to(cls, at: Situation[Game], prompt: Prompt) -> Actions:
        game, command = at.game, cls(prompt.id)
        if prompt.id in game.petitions and not at.is_gm:
            yield command.offer(f"Withdraw: {prompt.label}", "open")
        elif prompt.id in game.petitions or prompt.id in game.overtures:
            yield command.offer(f"Refuse: {prompt.label}")
        elif question := game.questions.get(prompt.id):
            yield command.offer(f"{'Leave it to a GM' if question.seat else 'Give no answer'}: {prompt.label}")
        elif riposte := game.ripostes.get(prompt.id):
            yield command.offer(f"{at.name(riposte.character)} does not strike back")
        else:
            yield command.offer(f"Bid no more: {prompt.label}")
