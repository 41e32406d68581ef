"""There is no map: the GM gives range, cover, light and ground with the roll."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self, get_args

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.hellfrost.model import terms
from tablelog_domain.games.hellfrost.model.contests import Circumstances, Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.rules.passing import Pass, Step
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Answer
from tablelog_domain.kernel.common.characters import require_in_scene
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, IntegerInput, Scalar, choice, plain_label, secondary, subset, yes_or_no
from tablelog_domain.kernel.prose import Names, counted, listed, signed
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import distinct, minus

_LIGHTS = {"bright": "good light", "dim": "dim light", "dark": "darkness", "pitch-dark": "pitch darkness"}
_MATTERS: dict[terms.Matter, str] = {
    "rock": "Climbing rock",
    "underground": "Underground",
    "cold": "Resisting cold",
    "poison": "Resisting poison",
    "disease": "Resisting disease",
    "zombie": "Casting Zombie",
    "entanglement": "Escaping an entanglement",
}


def _or_the_scenes(value: Scalar) -> str:
    return "As in the scene" if value is None else plain_label(value)


_INPUTS: dict[str, Input] = {
    "modifier": IntegerInput("Modifier", -20, 20),
    "opposing_modifier": IntegerInput("Modifier to the opposing roll", -20, 20),
    "damage_modifier": IntegerInput("Modifier to damage", -20, 20),
    "about": subset("The roll is about", terms.MATTERS, _MATTERS.__getitem__),
    "light": choice("Light", (None, *get_args(terms.LightName)), _or_the_scenes),
    "cover": choice("Cover", get_args(terms.CoverName)),
    "range": choice("Range", get_args(terms.RangeName)),
    "gang_up": IntegerInput("Others ganging up", 0, 4),
    "drop": yes_or_no("The target is helpless"),
    "drawing": yes_or_no("The weapon must be drawn"),
    "unsteady": yes_or_no("From a mount or a deck"),
    "unarmed": yes_or_no("The target is unarmed"),
    "point_blank": yes_or_no("Within 3 inches"),
    "distance": IntegerInput("Distance in inches", 0, 100),
    "extreme": yes_or_no("The order is extreme"),
    "ground": choice("Ground", (None, *get_args(terms.GroundName)), _or_the_scenes),
    "no_running": choice("The ground forbids running", (None, False, True), _or_the_scenes),
}


_FOLDED = {field: secondary(blank) for field, blank in _INPUTS.items()}
_FIRST_ASKED = ("about", "range", "cover", "gang_up", "distance", "extreme", "ground", "light")
"""What a GM who stops to give the circumstances most often has in mind."""


def _bearing_on(deed: Deed) -> Iterator[str]:
    if deed.kind == "move":
        yield from ("ground", "no_running")
        return
    if deed.kind == "roll":
        yield "about"
    if deed.strikes:
        yield from ("gang_up", "unarmed") if deed.trait == "fighting" else ("range", "unsteady", "point_blank")
        yield from ("cover", "drop")
    if deed.kind == "attack":
        yield from ("drawing", "damage_modifier")
    if deed.kind == "enthral":
        yield "distance"
    if deed.kind == "order":
        yield "extreme"
    yield from ("light", "modifier")
    if deed.against:
        yield "opposing_modifier"


def inputs_for(at: Situation[Game], deed: Deed) -> dict[str, Input]:
    """The inputs for a deed's circumstances. If the GM is to give them, a player says only what the roll is about."""
    gives = at.is_gm or at.game.options.players_give_circumstances
    inputs = {f"circumstances__{field}": _FOLDED[field] for field in _bearing_on(deed) if gives or field == "about"}
    if gives and deed.kind == "attack" and deed.trait == "fighting" and at.game.characters[deed.actor].is_raging:
        near = [each.id for each in at.game.cast if each.id != deed.actor and not each.is_gone]
        inputs["circumstances__neighbours"] = subset("Within reach of a stray blow", near, at.name, most=32)
    return inputs


def require_valid(at: Situation[Game], circumstances: Circumstances) -> None:
    for neighbour in circumstances.neighbours:
        require_in_scene(at, neighbour)


def _told(given: Circumstances, names: Names) -> list[str]:
    phrases = (
        given.range != "short" and f"{given.range} range",
        given.point_blank and "point-blank range",
        given.distance and f"a distance of {counted(given.distance, 'inch', 'inches')}",
        given.cover != "none" and f"{given.cover} cover",
        given.light and _LIGHTS[given.light],
        given.ground and f"{given.ground} ground",
        given.no_running is not None and ("no room to run" if given.no_running else "room to run"),
        given.gang_up and f"{given.gang_up} more ganging up",
        given.drop and "the Drop",
        given.unarmed and "an unarmed target",
        given.drawing and "a weapon still to draw",
        given.unsteady and "unsteady footing",
        given.extreme and "an extreme order",
        given.neighbours and f"{listed(names[each] for each in given.neighbours)} within reach",
        *[_MATTERS[matter][0].lower() + _MATTERS[matter][1:] for matter in given.about],
        given.modifier and f"{signed(given.modifier)} to the roll",
        given.opposing_modifier and f"{signed(given.opposing_modifier)} to the opposing roll",
        given.damage_modifier and f"{signed(given.damage_modifier)} to damage",
    )
    return [phrase for phrase in phrases if isinstance(phrase, str)]


class CircumstancesGiven(PublicEvent, tag="circumstances-given"):
    """The GM gives the circumstances of a player's roll."""

    circumstances: Circumstances

    def apply(self, game: Game) -> Game:
        return game.with_contest(deed=replace(game.contest.deed, circumstances=self.circumstances), asked=())

    def describe(self, names: Names) -> str:
        return f"The GM gives the circumstances: {listed(_told(self.circumstances, names)) or 'nothing special'}."

    def is_bookkeeping(self) -> bool:
        return self.circumstances == Circumstances()


class GivingCircumstances(Step):
    """A player has declared a deed, and the GM says what a map would show."""

    name = "circumstances"
    label = "the GM gives the circumstances"
    pass_label = "let the circumstances stand"
    pass_is_usual = True
    orders = ("never",)
    order_label = "Giving the circumstances of a player's roll"
    ordered_by = GM_ONLY

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        is_open = game.contest.step == cls.name and game.contest.asked
        return [cls(game.contest.prompt, (None,), characters=game.contest.asked)] if is_open else ()

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield CircumstancesGiven(turn.game.contest.deed.circumstances)


class GiveCircumstances(Answer, tag="give-circumstances"):
    """Give the circumstances of a player's roll, in place of any that the player sent. `pass` lets theirs stand.

    What the player says that the roll is `about` stands, unless these give another `about`, or `denies` lists it.
    """

    answers = ("circumstances",)
    senders = GM_ONLY

    circumstances: Circumstances
    denies: Annotated[tuple[terms.Matter, ...], Meta(max_length=len(terms.MATTERS))] = ()
    """What the roll is not about, whatever the player says."""

    def check(self, at: Situation[Game]) -> None:
        require_valid(at, self.circumstances)

    def decide(self, turn: Turn[Game]) -> Events:
        about = self.circumstances.about or turn.game.contest.deed.circumstances.about
        yield CircumstancesGiven(replace(self.circumstances, about=minus(about, *self.denies)))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for prompt, actor in GivingCircumstances.asked(at):
            deed = at.game.contest.deed
            unfolded = [field for field in _bearing_on(deed) if field in _FIRST_ASKED]
            inputs = inputs_for(at, deed) | {f"circumstances__{field}": _INPUTS[field] for field in unfolded}
            if claimed := distinct(deed.circumstances.about):
                inputs["denies"] = subset("It is not about", claimed, _MATTERS.__getitem__)
            yield cls(prompt, deed.circumstances).offer("give the circumstances", **inputs).under(actor.label)
