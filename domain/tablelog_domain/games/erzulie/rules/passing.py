"""Declining what a prompt asks."""

from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import Step
from tablelog_domain.games.erzulie.rules import guards, hours, souls
from tablelog_domain.games.erzulie.rules.creation import characters
from tablelog_domain.games.erzulie.rules.traversing import movement, rounds
from tablelog_domain.games.erzulie.rules.traversing.horses import HorsesLeft
from tablelog_domain.games.erzulie.rules.vignettes import narration, scenes
from tablelog_domain.games.erzulie.rules.vignettes.rolls import holder_of
from tablelog_domain.kernel.commands import Actions, Answer
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.refusals import MustAnswer
from tablelog_domain.kernel.turn import Situation, Turn

DECLINING: dict[Step, str] = {
    "writing": "Let chance write your characters",
    "moving": "Stay, and end your turn",
    "acting": "End your turn",
    "moving-souls": "Leave the remaining souls where they are",
    "attacking": "Hold back",
    "moving-horses": "Leave the horses",
    "setting": "Leave the scene unspoken",
    "introducing": "Leave the figure unspoken",
    "narrating": "Narrate no more",
    "defending": "Take the blow",
    "calling": "Leave it to the others",
    "recovering": "Spend no favour",
}


class Pass(Answer, tag="pass"):
    """Decline the prompt: stay put, end a turn, narrate no more, take a blow, abstain, or let chance write for you."""

    def check(self, at: Situation[Game]) -> None:
        at.require_awaited(self.prompt)
        if self.prompt != at.game.prompt or at.game.asked not in DECLINING:
            raise MustAnswer(f"“{at.prompts[self.prompt].label}” cannot be declined.")

    def decide(self, turn: Turn[Game]) -> Events:
        game = turn.game
        match game.asked:
            case "writing":
                yield from characters.write_by_lot(turn)
            case "moving":
                yield from movement.move(turn, guards.mine(turn), guards.mine(turn).the_square)
                yield from rounds.end_turn(turn)
            case "acting" | "attacking":
                yield from rounds.end_turn(turn)
            case "moving-souls":
                for soul in game.the_round.to_move:
                    yield from souls.move(turn, soul, game.souls[soul].square)
                    yield from rounds.end_turn(turn)
            case "moving-horses":
                yield HorsesLeft(guards.mine(turn).id)
            case "setting":
                yield from scenes.set_scene(turn, "")
            case "introducing":
                yield scenes.FigureIntroduced(game.the_scene.the_figure.id, "")
            case "narrating":
                yield narration.NarrationEnded(holder_of(turn))
            case "defending":
                yield from narration.take_blow(turn)
            case "calling":
                yield hours.CallAnswered(guards.mine(turn).id, None)
            case "recovering":
                yield hours.FavourSpent(guards.mine(turn).id, 0)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if (step := at.game.asked) and step in DECLINING and (prompt := guards.awaiting(at, step)):
            yield cls(prompt).offer(DECLINING[step])
