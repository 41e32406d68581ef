"""Humanity: its checks, the Mark of Doom, the crisis of despair, and a growing refresh."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu.model.characters import Sorcerer
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import MAX_REFRESH, Condition
from tablelog_domain.games.mu.rules import conditions, guards
from tablelog_domain.games.mu.rules.creation.drafts import begun
from tablelog_domain.games.mu.rules.fate_points import points
from tablelog_domain.games.mu.rules.passing import Pass, Step
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Answer, Command
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate, name_input, note_input
from tablelog_domain.kernel.odds import Sample, fate_sample
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.refusals import OutOfRange
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, Note, PromptId, put, without

Check = Annotated[Literal["gain", "loss"], Meta(description="Whether Humanity stands to rise or to fall.")]


def fires(check: Check, die: int, sorcerer: Sorcerer) -> bool:
    """A check fires on its own face, and on a blank if the points in hand lean its way."""
    way = 1 if check == "gain" else -1
    return die == way or (die == 0 and (sorcerer.hope - sorcerer.despair) * way > 0)


class HumanityChecked(PublicEvent, tag="humanity-checked"):
    """A sorcerer rolls one Fate die for Humanity."""

    character: CharacterId
    seat: points.Roller | None
    check: Check
    reason: Note
    die: int
    """-1, 0 or 1."""
    amount: int
    """The change: -1, 0 or 1."""
    humanity: int
    """The sorcerer's Humanity now."""

    def apply(self, game: Game) -> Game:
        return game.with_sorcerer(self.character, humanity=self.humanity)

    def samples(self) -> Iterable[Sample]:
        return (fate_sample(self.seat, self.die),)

    def describe(self, names: Names) -> str:
        why = f" ({self.reason})" if self.reason else ""
        result = {-1: "falls to", 0: "stays at", 1: "rises to"}[self.amount]
        rolled = f"{names[self.character]} rolls {points.faces([self.die])} on a {self.check} check{why}"
        return f"{rolled}: Humanity {result} {str(self.humanity).replace('-', '−')}."


class CrisisOpened(PublicEvent, tag="crisis-opened"):
    """A sorcerer's player must say how the crisis of despair ends."""

    bookkeeping = True

    prompt: PromptId
    character: CharacterId

    def apply(self, game: Game) -> Game:
        return replace(game, crises=put(game.crises, self.character, self.prompt))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} must die or be remade."


class CrisisPostponed(PublicEvent, tag="crisis-postponed"):
    """A sorcerer stays in crisis, and out of play. The player is asked again when the next scene opens."""

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return replace(game, crises=without(game.crises, self.character))

    def describe(self, names: Names) -> str:
        return f"The fate of {names[self.character]} hangs undecided."


class CrisisEnded(PublicEvent, tag="crisis-ended"):
    """A crisis of despair is the end of a sorcerer, one way or the other."""

    character: CharacterId
    dies: bool
    """Whether they die. Otherwise they come out of it as someone new."""
    text: Note

    def describe(self, names: Names) -> str:
        end = "does not survive the crisis" if self.dies else "burns their old life to the ground"
        return sentence(f"{names[self.character]} {end}" + (f": {self.text}" if self.text else ""))


def update_conditions(turn: Turn[Game], character: str) -> Events:
    """Brings the Mark of Doom and the crisis into line with a sorcerer's Humanity."""
    found, humanity = turn.game.characters[character], turn.game.sorcerer(character).humanity
    due: dict[Condition, bool] = {"mark-of-doom": humanity <= 0, "in-crisis": humanity < 0}
    for condition, holds in due.items():
        if holds != found.has(condition):
            yield conditions.changed(character, condition, holds)
    if humanity < 0:
        yield CrisisOpened(turn.fresh_id("p"), character)


def check_humanity(turn: Turn[Game], character: str, check: Check, reason: str) -> Events:
    sorcerer, die = turn.game.sorcerer(character), turn.chance.fate()
    step = (1 if check == "gain" else -1) if fires(check, die, sorcerer) else 0
    humanity = min(sorcerer.humanity + step, sorcerer.refresh - 1)
    seat = turn.game.characters[character].seat
    yield HumanityChecked(character, seat, check, reason, die, humanity - sorcerer.humanity, humanity)
    yield from update_conditions(turn, character)


class CheckHumanity(Command, tag="check-humanity"):
    """Call for a Humanity check, for a deed that is not sorcery. The rites call their own."""

    senders = GM_ONLY

    character: CharacterId
    direction: Check
    reason: Note = ""

    def check(self, at: Situation[Game]) -> None:
        guards.require_sorcerer(known(at, self.character))
        guards.require_settled(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from check_humanity(turn, self.character, self.direction, self.reason)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if who := guards.sorcerers(at.game):
            yield cls(who[0], "loss").offer(
                "Call for a Humanity check",
                character=deliberate(choice("Who", who, at.name)),
                direction=deliberate(choice("For", ("loss", "gain"))),
                reason=note_input("The deed"),
            )


class Crisis(Step):
    """A sorcerer below Humanity 0 dies or is remade. Only the player says which, so it may be put off."""

    name = "facing-crisis"
    label = "{} faces a crisis of despair"
    pass_label = "Put off the crisis of {} until the next scene"
    orders = ("never",)
    order_label = "Facing a crisis of despair"

    @classmethod
    def find(cls, game: Game) -> Iterator[Self]:
        for character, prompt in game.crises.items():
            # A demon whose ritual caused the crisis gets its sheet first.
            if not (game.ritual and game.ritual.sorcerer == character):
                yield cls.asking(game, prompt, character, character)

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield CrisisPostponed(self.about)


def reopen_crises(turn: Turn[Game]) -> Events:
    for found in turn.game.characters.values():
        if found.has("in-crisis") and found.id not in turn.game.crises:
            yield CrisisOpened(turn.fresh_id("p"), found.id)


class FaceCrisis(Answer, tag="face-crisis"):
    """End a crisis of despair. The sorcerer leaves the game, and any bound demons go free."""

    answers = ("facing-crisis",)

    dies: bool = False
    """Whether they die. Otherwise a blank sheet is begun for whoever they become."""
    name: Name | None = None
    """The name on that sheet, if it is a new one."""
    text: Note = ""

    def decide(self, turn: Turn[Game]) -> Events:
        broken = turn.game.characters[Crisis.at(turn, self.prompt).about]
        yield CrisisEnded(broken.id, self.dies, self.text)
        yield conditions.retired(turn.game, broken.id)
        if not self.dies:
            yield begun(turn, self.name or broken.name, broken.seat)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Crisis.answerable(at):
            remade, how = cls(step.prompt, name=at.name(step.about)), note_input("How")
            end = f"{at.name(step.about)} leaves the game for good, and any bound demons go free."
            yield step.offer(at, remade, "{} is remade", name=name_input("New name"), text=how).with_warning(end)
            yield step.offer(at, cls(step.prompt, dies=True), "{} dies", text=how).with_warning(end)


class RefreshRaised(PublicEvent, tag="refresh-raised"):
    """A sorcerer grows with experience. Humanity may now rise one higher."""

    retractable = True

    character: CharacterId
    value: int
    """The refresh now."""

    def apply(self, game: Game) -> Game:
        return game.with_sorcerer(self.character, refresh=self.value)

    def describe(self, names: Names) -> str:
        return f"Experience raises the refresh of {names[self.character]} to {self.value}."


class RaiseRefresh(Command, tag="raise-refresh"):
    """Reward experience with one more point of refresh."""

    senders = GM_ONLY

    character: CharacterId

    def check(self, at: Situation[Game]) -> None:
        if guards.require_sorcerer(known(at, self.character)).refresh >= MAX_REFRESH:
            raise OutOfRange(f"A refresh is {MAX_REFRESH} at most.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield RefreshRaised(self.character, turn.game.sorcerer(self.character).refresh + 1)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if who := [character for character in guards.sorcerers(at.game) if at.allows(cls(character))]:
            yield cls(who[0]).offer("Raise a sorcerer's refresh", character=deliberate(choice("Who", who, at.name)))
