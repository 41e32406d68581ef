"""A vignette's opening and close: the engagement, the scene from a life, the figure in it, and joy or regret."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal, Self

from msgspec.structs import replace

from tablelog_domain.games.erzulie.data.soul_kinds import SOULS
from tablelog_domain.games.erzulie.model.characters import Slip
from tablelog_domain.games.erzulie.model.state import Game, Scene
from tablelog_domain.games.erzulie.model.terms import HEALTH, SIDES, Face, Holder, Mood, Side, SoulId
from tablelog_domain.games.erzulie.rules import guards
from tablelog_domain.games.erzulie.rules.declarations import EarlyDice, early_dice_input
from tablelog_domain.games.erzulie.rules.dice import NoSuchDie, require_active
from tablelog_domain.games.erzulie.rules.figures import number_for, portrait
from tablelog_domain.games.erzulie.rules.passing import Pass, Step
from tablelog_domain.games.erzulie.rules.traversing import reach
from tablelog_domain.games.erzulie.rules.vignettes.damage import WoundsHealed
from tablelog_domain.games.erzulie.rules.vignettes.rolls import PoolCommitted
from tablelog_domain.kernel import common
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, Actions, Answer
from tablelog_domain.kernel.events import Events, Heading, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate, text_input
from tablelog_domain.kernel.namesakes import Number, numbered
from tablelog_domain.kernel.odds import Sample, die_sample
from tablelog_domain.kernel.prose import Names, counted, listed, sentence
from tablelog_domain.kernel.refusals import BadTarget, CannotAct
from tablelog_domain.kernel.seats import Seats, seated, seats_of
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import MAX_NAME, CharacterId, Id, Note, Phrase, SeatId, Text, Value, distinct

Outcome = Literal["spent", "soul-destroyed", "character-out", "cancelled"]


class SceneStarted(common.SceneStarted, tag="scene-started"):
    """A vignette opens: a character and a soul meet in a scene from the character's life."""

    bookkeeping = False

    character: CharacterId
    soul: SoulId
    initiator: Side
    """The side that started it, which narrates first."""
    together: bool = False
    """Whether both sides are asked for their dice at once, as at a brisk table."""

    def apply(self, game: Game) -> Game:
        scene = Scene(self.title, self.character, self.soul, self.initiator, self.together)
        return replace(game.with_round(acting=None), scene=scene)

    def describe(self, names: Names) -> str:
        if self.initiator == "player":
            return f"{names[self.character]} confronts {names[self.soul]}, and the past rises around them."
        return f"{names[self.soul]} falls upon {names[self.character]}, and the past rises around them."


def _own_pool(at: Situation[Game]) -> Holder:
    return None if at.is_gm else at.game.the_mover


def _about(game: Game, foe: str) -> str:
    if character := game.characters.get(foe):
        dice = counted(character.dice.active, "active die", "active dice")
        return f"{HEALTH[character.wounds].capitalize()}, with {dice}"
    return f"{SOULS[game.souls[foe].kind].name} at {game.souls[foe].square}"


class Engage(Answer, tag="engage"):
    """After a move, start a vignette with an enemy beside the piece that moved. It takes an active die, or a horse."""

    answers = ("acting", "attacking")

    target: Id
    """For a player, a soul's id. For the Gravedigger, a character's."""
    dice: EarlyDice = None

    def check(self, at: Situation[Game]) -> None:
        if not at.is_gm and not (guards.own_character(at).dice.active or guards.own_character(at).riding):
            raise NoSuchDie("Starting a vignette takes an active die, or a horse.")
        if at.is_gm and at.game.options.souls_never_attack:
            raise CannotAct("At this table only a player starts a vignette.")
        if at.is_gm and not at.game.gravedigger.active:
            raise NoSuchDie("A soul attacks only if the Gravedigger has an active die.")
        if self.target not in reach.foes(at.game, at.game.the_mover):
            raise BadTarget(f"{at.name(at.game.the_mover)} is not beside an enemy “{self.target}”.")
        if self.dice:
            require_active(at.game, _own_pool(at), self.dice)

    def decide(self, turn: Turn[Game]) -> Events:
        mover, holder = turn.game.the_mover, _own_pool(turn)
        character, soul = (self.target, mover) if turn.is_gm else (mover, self.target)
        against = f" against {turn.name(soul)}"
        title = turn.name(character).strip()[: MAX_NAME - len(against)] + against
        yield SceneStarted(title, character, soul, guards.side_of(turn), turn.is_brisk)
        if self.dice:
            yield PoolCommitted(holder, self.dice)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Step.answerable(at, *cls.answers):
            if foes := reach.foes(at.game, at.game.the_mover):
                label = f"Attack with {at.name(at.game.the_mover)}" if at.is_gm else "Engage a soul"
                dice = early_dice_input(at, _own_pool(at))
                whom = deliberate(choice("Whom", foes, at.name, hint=partial(_about, at.game)))
                yield cls(step.prompt, foes[0]).offer(label, None, target=whom, **dice)


class SceneSet(PublicEvent, tag="scene-set"):
    """The character's author describes a moment when it had a choice to make."""

    seat: SeatId
    text: Note

    def apply(self, game: Game) -> Game:
        return game.with_scene(setting=self.text)

    def is_bookkeeping(self) -> bool:
        return not self.text

    def describe(self, names: Names) -> str:
        return f"The scene is set: “{self.text}”" if self.text else "The scene is left untold."


class FigureDrawn(PublicEvent, tag="figure-drawn"):
    """One of the Gravedigger's discards, by lot, enters the scene. The soul uses its talents, joy and regret."""

    figure: Slip
    number: Number = None

    def apply(self, game: Game) -> Game:
        game = game.with_slips((self.figure,)).with_known(self.figure, self.number).with_scene(figure=self.figure)
        return replace(game, met=distinct((*game.met, self.figure.id)))

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.figure.id, numbered(self.figure.sheet.name, self.number)),)

    def describe(self, names: Names) -> str:
        return sentence(f"The soul wears the face of {portrait(self.figure.sheet, self.number)}")


class Feeling(Value):
    """A joy or a regret that is present in a vignette."""

    side: Side
    character: CharacterId
    """The player's character, or the soul's figure."""
    mood: Mood
    situation: Phrase


class MoodRolled(PublicEvent, tag="mood-rolled"):
    """One die is compared with the joy and regret numbers of both the character and the figure."""

    face: Face
    feelings: tuple[Feeling, ...]
    """Those whose number came up."""

    def apply(self, game: Game) -> Game:
        for feeling in self.feelings:
            game = game.with_effort(feeling.side, mood=feeling.mood)
        return game.with_scene(mood_die=self.face)

    def samples(self) -> Iterable[Sample]:
        return (die_sample(None, SIDES, self.face),)

    def describe(self, names: Names) -> str:
        stirred = listed(f"{each.mood} in {names[each.character]} ({each.situation})" for each in self.feelings)
        return f"The die shows {self.face}, and stirs {stirred or 'neither joy nor regret'}."


def feelings_on(face: int, side: Side, slip: Slip) -> Iterator[Feeling]:
    if face == slip.sheet.joy.number:
        yield Feeling(side, slip.id, "joy", slip.sheet.joy.situation)
    if face == slip.sheet.regret.number:
        yield Feeling(side, slip.id, "regret", slip.sheet.regret.situation)


def _set_scene(turn: Turn[Game], text: str) -> Events:
    game = turn.game
    yield SceneSet(turn.seat.id, text)
    figure = game.slips[turn.chance.pick(game.discards)]
    yield FigureDrawn(figure, number_for(game, figure))
    face, own = turn.chance.roll(SIDES), game.characters[game.the_scene.character].slip
    yield MoodRolled(face, (*feelings_on(face, "player", own), *feelings_on(face, "gravedigger", figure)))


class Setting(Step):
    """The character's author sets the scene. The Gravedigger does if the author has left, or now plays it."""

    name, label, pass_label = "setting", "Set the scene", "Leave the scene unspoken"
    orders, order_label = ("never",), "Setting a vignette's scene"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if (scene := game.scene) and scene.setting is None:
            character = game.characters[scene.character]
            author = game.character_of(character.slip.author)
            yield cls(game.prompt, (None if author is None or author is character else author.seat,))

    def awaited_seats(self, game: Game, seats: Seats) -> tuple[str, ...]:
        players = seated(seats, "player")
        return seats_of([author if author in players else None for author in self.awaits], seats)

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        return _set_scene(turn, "")


class SetScene(Answer, tag="set-scene"):
    """As the character's author, describe a moment of its life when it had a choice to make."""

    answers = ("setting",)

    text: Text

    def decide(self, turn: Turn[Game]) -> Events:
        yield from _set_scene(turn, self.text)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Setting.answerable(at):
            label = f"Set a scene from the life of {at.name(at.game.the_scene.character)}"
            yield cls(step.prompt, STAND_IN).offer(label, text=text_input("The moment of decision"))


class FigureIntroduced(PublicEvent, tag="figure-introduced"):
    """The Gravedigger works the figure into the scene."""

    retractable = True

    figure: CharacterId
    text: Note

    def apply(self, game: Game) -> Game:
        return game.with_scene(introduction=self.text)

    def is_bookkeeping(self) -> bool:
        return not self.text

    def describe(self, names: Names) -> str:
        return f"Enter {names[self.figure]}: “{self.text}”" if self.text else sentence(f"Enter {names[self.figure]}")


class Introducing(Step):
    """The Gravedigger tells how the figure that was drawn enters the scene."""

    name, label, pass_label = "introducing", "Work the figure into the scene", "Leave the figure unspoken"
    orders, order_label = ("never",), "Working a figure into a scene"
    ordered_by = GM_ONLY

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if game.scene and game.scene.introduction is None:
            yield cls.for_gravedigger(game, soul=game.scene.soul)

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield FigureIntroduced(turn.game.the_scene.the_figure.id, "")


class IntroduceFigure(Answer, tag="introduce-figure"):
    """Work the figure that was drawn, and any joy or regret that came up, into the scene."""

    senders = GM_ONLY
    answers = ("introducing",)

    text: Text
    dice: EarlyDice = None

    def check(self, at: Situation[Game]) -> None:
        if self.dice and at.game.the_scene.gravedigger.dice is not None:
            raise CannotAct("You have committed your dice already.")
        if self.dice:
            require_active(at.game, None, self.dice)

    def decide(self, turn: Turn[Game]) -> Events:
        yield FigureIntroduced(turn.game.the_scene.the_figure.id, self.text)
        if self.dice:
            yield PoolCommitted(None, self.dice)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Introducing.answerable(at):
            label = f"Work {at.name(at.game.the_scene.the_figure.id)} into the scene"
            dice = early_dice_input(at, None) if at.game.the_scene.gravedigger.dice is None else {}
            yield cls(step.prompt, STAND_IN).offer(label, None, text=text_input("Their part in it"), **dice)


class SceneEnded(common.SceneEnded, tag="scene-ended"):
    """The vignette closes, and the round goes on."""

    outcome: Outcome
    """Why. `spent`: neither side has a success that it wants to narrate."""

    def apply(self, game: Game) -> Game:
        return replace(game, scene=None, asked=None)

    def heading(self) -> Heading:
        return Heading("scene", "Back in the graveyard")

    def describe(self, names: Names) -> str:
        return "The memory fades" + (", and both still stand." if self.outcome == "spent" else ".")


def end_scene(turn: Turn[Game], outcome: Outcome = "spent") -> Events:
    character = turn.game.characters[turn.game.the_scene.character]
    yield SceneEnded(outcome)
    if turn.game.options.wounds_last_a_scene and character.wounds and not character.is_out:
        yield WoundsHealed(character.id, 0)
