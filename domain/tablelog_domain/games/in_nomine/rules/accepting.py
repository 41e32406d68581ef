"""Saying yes: to a Kyriotate's overture, or as a GM to a player's request."""

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model import pending
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules import downtime
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.creation.characters import CreateCharacter
from tablelog_domain.games.in_nomine.rules.disturbance import what_holds
from tablelog_domain.games.in_nomine.rules.gm.petitions import decide_on
from tablelog_domain.games.in_nomine.rules.guards import require_ready
from tablelog_domain.games.in_nomine.rules.offering import offer_answers
from tablelog_domain.games.in_nomine.rules.passing import Step
from tablelog_domain.games.in_nomine.rules.powers import attunements, kyriotates
from tablelog_domain.games.in_nomine.rules.songs.singing import Sing
from tablelog_domain.kernel.commands import Actions, Answer
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.turn import Situation, Turn


def _command_for(game: Game, petition: pending.Petition) -> CreateCharacter | CharacterCommand:
    match petition.request:
        case pending.SheetRequest(sheet):
            return CreateCharacter(sheet, petition.seat)
        case pending.PurchaseRequest(character, resources):
            return downtime.BuyResources(character, resources)
        case pending.ConversionRequest(character, discords):
            return downtime.ConvertDissonance(character, discords)
        case pending.CureRequest(character, discord, which):
            return downtime.RemoveDiscord(character, discord, which)
        case pending.TeleportRequest(casting):
            # People may have walked off since, or the Artifact been lent.
            if casting.character in game.characters:
                casting = replace(casting, cover=what_holds(game, game.person(casting.character), casting.cover))
            return Sing.of(casting)
        case pending.SummonsRequest(character):
            return attunements.SummonSuperior(character)


class Accept(Answer, tag="accept"):
    """Agree to a Kyriotate's overture, or as a GM grant a petition. What was asked for then happens."""

    answers = ("answering-overture", "ruling")

    def check(self, at: Situation[Game]) -> None:
        if overture := at.game.overtures.get(self.prompt):
            kyriotates.require_acceptable(at, overture)
            return
        at.require_awaited(self.prompt)
        # Things may have changed since it was asked, so the command's guards run again.
        command = _command_for(at.game, at.game.petitions[self.prompt])
        if isinstance(command, CharacterCommand):
            command.guard(at, require_ready(at, command.character, command.when))
        else:
            command.check(at)

    def decide(self, turn: Turn[Game]) -> Events:
        if overture := turn.game.overtures.get(self.prompt):
            yield from kyriotates.respond(turn, overture, accepted=True)
            return
        petition = turn.game.petitions[self.prompt]
        yield from decide_on(petition, "granted")
        if isinstance(command := _command_for(turn.game, petition), CharacterCommand):
            yield from command.perform(turn, turn.game.person(command.character))
        else:
            yield from command.decide(turn)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        def offer(step: Step) -> Actions:
            if overture := at.game.overtures.get(step.prompt):
                yield cls(step.prompt).offer("Agree").with_warning(kyriotates.price_of(overture))
            else:
                is_new_sheet = isinstance(at.game.petitions[step.prompt].request, pending.SheetRequest)
                yield cls(step.prompt).offer("Allow").as_usual(is_new_sheet)

        return offer_answers(at, Step.answerable(at, *cls.answers), offer)
