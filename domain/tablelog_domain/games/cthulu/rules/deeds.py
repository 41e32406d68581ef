"""Deeds that need no cards: nobody is in the way, so the GM lets them happen."""

from collections.abc import Iterable
from typing import Self

from tablelog_domain.games.cthulu.model.state import Approach, Contest, Game
from tablelog_domain.games.cthulu.model.terms import GM
from tablelog_domain.games.cthulu.rules import rounds
from tablelog_domain.games.cthulu.rules.guards import require_no_contest, require_no_discards
from tablelog_domain.games.cthulu.rules.narration import end_action
from tablelog_domain.games.cthulu.rules.passing import Pass, Step, runners_of
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, Actions, Answer, Command
from tablelog_domain.kernel.common.characters import own_characters
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, note_input, secondary, text_input
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import CannotAct
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Note, PromptId, Text


class DeedProposed(PublicEvent, tag="deed-proposed"):
    """A character sets about something with no cards, and the GM is asked whether it simply happens."""

    retractable = True

    prompt: PromptId
    character: CharacterId
    intent: Text

    def apply(self, game: Game) -> Game:
        return game.with_action(Contest(self.prompt, self.intent, (Approach(self.character, None),), "ruling", (GM,)))

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, f"sets about something: “{self.intent}”")


class DeedAccepted(PublicEvent, tag="deed-accepted"):
    """The deed succeeds, and no card is drawn or played."""

    character: CharacterId
    text: Note
    """What the GM says comes of it, which may be empty."""

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, "manages it") + (f": “{self.text}”" if self.text.strip() else ".")


class CardsCalledFor(PublicEvent, tag="cards-called-for"):
    """The deed is not that easy. Its character keeps the action, and may try with cards or do something else."""

    retractable = True

    prompt: PromptId
    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.without_contest().with_round(prompt=self.prompt).with_actions_returned(self.character)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} will have to play a card for that."


class ProposeDeed(Command, tag="propose-deed"):
    """Do something that nobody opposes, with no cards, in free play or as your action in a round.

    A GM answers with `accept-deed`, or with `pass` to call for cards. A GM's own deed is accepted at once.
    """

    character: CharacterId
    intent: Text
    """What the character does."""

    def check(self, at: Situation[Game]) -> None:
        require_no_contest(at.game)
        require_no_discards(at.game)
        rounds.require_up(at, self.character)
        if at.game.round and at.game.round.initiative:
            raise CannotAct("First settle who goes first.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield DeedProposed(turn.fresh_id("p"), self.character, self.intent)
        if turn.is_gm:
            yield from _accept(turn, "")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if who := [character.id for character in own_characters(at) if at.allows(cls(character.id, STAND_IN))]:
            inputs = {"character": choice("Who", who, at.name)} if who[1:] else {}
            action = cls(who[0], STAND_IN).offer("Do something easy", intent=text_input("What do you do?"), **inputs)
            yield action.as_usual(at.game.in_free_play and not at.is_gm)


def _accept(turn: Turn[Game], text: str) -> Events:
    yield DeedAccepted(turn.game.the_contest.action.character, text)
    yield from end_action(turn)


class Ruling(Step):
    """A GM lets a deed happen, or calls for cards."""

    name, label, pass_label = "ruling", "Let the deed happen, or call for cards", "Call for cards"
    orders, order_label, ordered_by = ("never",), "Letting a deed happen: call for cards", GM_ONLY

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if (contest := game.contest) and contest.stage == "ruling":
            yield cls(contest.prompt, runners_of(contest.waiting))

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield CardsCalledFor(turn.fresh_id("p"), turn.game.the_contest.action.character)


class AcceptDeed(Answer, tag="accept-deed"):
    """Let a proposed deed happen, with no cards. In a round it uses the character's action."""

    senders = GM_ONLY
    answers = ("ruling",)

    text: Note = ""
    """What comes of it, if there is more to say."""

    def decide(self, turn: Turn[Game]) -> Events:
        return _accept(turn, self.text)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Ruling.answerable(at):
            yield cls(step.prompt).offer("Let it happen", text=secondary(note_input("What comes of it"))).as_usual()
