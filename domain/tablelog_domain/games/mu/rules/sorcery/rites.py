"""The four rites: contact, summon, bind and banish."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar, get_args

from msgspec.structs import replace

from tablelog_domain.games.mu import legacy
from tablelog_domain.games.mu.model.bookkeeping import out_of_the_scene
from tablelog_domain.games.mu.model.characters import Character, Demon
from tablelog_domain.games.mu.model.purposes import Sorcery
from tablelog_domain.games.mu.model.state import Game, Ritual
from tablelog_domain.games.mu.model.terms import MAX_POWER, LoreSkill, Power, Rite, SkillId, Standing
from tablelog_domain.games.mu.model.wording import names_of
from tablelog_domain.games.mu.rules import guards, humanity
from tablelog_domain.games.mu.rules.conflict import declaring
from tablelog_domain.games.mu.rules.figures import Figure, figure_of
from tablelog_domain.games.mu.rules.passing import Pass, RitualStep
from tablelog_domain.games.mu.rules.rolls import actions
from tablelog_domain.games.mu.rules.rolls.actions import StuntName
from tablelog_domain.games.mu.rules.rolls.workings import bonus_stunts
from tablelog_domain.games.mu.rules.sorcery.demons import arrive, is_the_gms, power_of, require_demon
from tablelog_domain.kernel.commands import STAND_IN, Actions, Command
from tablelog_domain.kernel.common.characters import known, require_own_or_gm
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, IntegerInput, choice, deliberate, name_input, note_input, secondary
from tablelog_domain.kernel.namesakes import next_number
from tablelog_domain.kernel.prose import Names, capitalised, counted
from tablelog_domain.kernel.refusals import BadTarget, Stale
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, Note, distinct

SKILL_FOR: dict[Rite, SkillId] = {"contact": "contact", "summon": "bind", "bind": "bind", "banish": "banish"}
_DOING: dict[Rite, str] = {"contact": "contacting", "summon": "summoning", "bind": "binding", "banish": "banishing"}
POWER_INPUT = IntegerInput("Power", 1, MAX_POWER)


class DemonAnswered(PublicEvent, tag="demon-answered"):
    """A new demon answers a sorcerer's call, whether the roll was won or lost. Its sheet is yet to be written."""

    character: Character

    def apply(self, game: Game) -> Game:
        return game.adding(self.character).with_scene(answered=(*game.the_scene.answered, self.character.id))

    def named(self) -> Iterable[tuple[str, str]]:
        return names_of(self.character)

    def describe(self, names: Names) -> str:
        assert self.character.demon is not None
        return f"{self.character.label}, a demon of Power {self.character.demon.power}, answers from the void."


class RitualAdvanced(PublicEvent, tag="ritual-advanced"):
    """A new demon's ritual moves to its next stage."""

    ritual: Ritual
    stops_at_contact: bool = False
    """Whether the sorcerer has just stopped at contact."""

    def apply(self, game: Game) -> Game:
        return replace(game, ritual=self.ritual)

    def describe(self, names: Names) -> str:
        ritual = self.ritual
        sorcerer, demon, shifts = names[ritual.sorcerer], names[ritual.demon], counted(abs(ritual.shifts), "shift")
        if ritual.stage == "in-contact":
            return f"{sorcerer} is in contact with {demon}, and may go on to summon it."
        if ritual.stage == "defining":
            told = f"{sorcerer} has {shifts} with which to define {demon}."
        elif ritual.shifts < 0:
            told = f"{demon} has {shifts} with which to veil itself."
        else:
            told = f"{demon} will be what it will."
        return f"The rite goes no further than contact. {capitalised(told)}" if self.stops_at_contact else told


class StandingChanged(PublicEvent, tag="standing-changed"):
    """A demon is summoned, bound, set loose or banished."""

    character: CharacterId
    standing: Standing
    master: CharacterId | None = None
    """Whom it is now bound to."""
    caller: CharacterId | None = None
    """The sorcerer whose ritual on it is not yet over."""
    leaves_scene: bool | None = None
    """Whether it leaves any scene that it is in. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        game = game.with_demon(self.character, standing=self.standing, master=self.master, caller=self.caller)
        return out_of_the_scene(game, self.character) if legacy.leaves_scene(self.leaves_scene, self.standing) else game

    def describe(self, names: Names) -> str:
        if self.master:
            return f"{names[self.character]} is bound to {names[self.master]}."
        told = {"summoned": "is loose in the world", "banished": "is cast out of the world"}
        return f"{names[self.character]} {told.get(self.standing, 'speaks from beyond the world')}."


def new_standing(
    demon: str, standing: Standing, master: str | None = None, caller: str | None = None
) -> StandingChanged:
    return StandingChanged(demon, standing, master, caller, leaves_scene=standing in ("contacted", "banished"))


def close_ritual(turn: Turn[Game], sorcerer: str, demon: str, shifts: int) -> RitualAdvanced:
    defines = shifts > 0 and not is_the_gms(turn.game.characters[sorcerer])
    return RitualAdvanced(Ritual(turn.fresh_id("p"), sorcerer, demon, shifts, "defining" if defines else "completing"))


def _call(turn: Turn[Game], sorcerer: str, rite: Sorcery, shifts: int) -> Events:
    """The demon comes, win or lose. The best roll decides only who writes a new one's sheet."""
    demon, ritual = rite.demon or turn.fresh_id("c"), turn.game.ritual
    if rite.demon is None:
        called = Demon(rite.power, "contacted", caller=sorcerer)
        number = next_number(rite.name, turn.game.characters.values())
        yield DemonAnswered(Character(demon, rite.name, None, demon=called, fate_per_scene=1, number=number))
    if rite.rite == "contact":
        yield RitualAdvanced(Ritual(turn.fresh_id("p"), sorcerer, demon, shifts, "in-contact"))
        return
    yield new_standing(demon, "summoned", caller=sorcerer)
    if ritual or rite.demon is None:
        yield close_ritual(turn, sorcerer, demon, max(shifts, ritual.shifts) if ritual else shifts)
    elif not turn.game.characters[demon].has("taken-out"):
        yield from arrive(turn, demon, sorcerer)


def resolve(turn: Turn[Game], sorcerer: str, rite: Sorcery, shifts: int) -> Events:
    reason = f"{_DOING[rite.rite]} {rite.name}"
    paid = rite.demon is not None and turn.game.demon(rite.demon).caller == sorcerer
    if rite.rite in ("contact", "summon"):
        yield from _call(turn, sorcerer, rite, shifts)
    elif rite.demon and shifts >= 0:
        bound = rite.rite == "bind"
        yield new_standing(rite.demon, "bound", sorcerer) if bound else new_standing(rite.demon, "banished")
    elif rite.demon and rite.rite == "bind" and paid:
        yield new_standing(rite.demon, "summoned")  # The ritual is over: another try is another ritual.
    if turn.game.characters[sorcerer].sorcerer is None:
        return
    if rite.rite == "banish":
        if shifts >= 0:
            yield from humanity.check_humanity(turn, sorcerer, "gain", reason)
    elif not (paid and turn.game.options.one_check_a_ritual):
        yield from humanity.check_humanity(turn, sorcerer, "loss", reason)


def works_rites(figure: Figure) -> bool:
    """A player's sorcerer does, and so does a named character or a demon that has any Lore skill."""
    found = figure.character
    if found.sorcerer or found.minions:
        return guards.is_sorcerer(found)
    return any(figure.ratings[skill] for skill in get_args(LoreSkill))


def _ritualists(at: Situation[Game]) -> list[actions.Actor]:
    return [actor for actor in actions.actors(at) if works_rites(actor.figure)]


def _risk(ritualist: Character, rite: Rite) -> str | None:
    return "Win or lose, it can cost Humanity." if ritualist.sorcerer and rite != "banish" else None


def _power_and_master(at: Situation[Game], character: str) -> str:
    demon = at.game.demon(character)
    return f"Power {demon.power}, " + (f"bound to {at.name(demon.master)}" if demon.master else demon.standing)


def _stunt_input(figure: Figure, rite: Rite) -> dict[str, Input]:
    stunts = distinct(stunt.name for stunt in bonus_stunts(figure, SKILL_FOR[rite]))
    return {"stunt": choice("Stunt", (None, *stunts), lambda name: name or "None")} if stunts else {}


class RiteAction(declaring.Declaration, kw_only=True):
    rite: ClassVar[Rite]

    intent: Note = ""
    stunt: StuntName | None = None

    def require_able(self, at: Situation[Game], sorcerer: Character) -> None:
        if sorcerer.sorcerer:
            guards.require_sorcerer(sorcerer)
        elif not works_rites(figure_of(at.game, sorcerer.id)):
            raise guards.NotASorcerer(f"A rite takes a named character with a Lore skill, not {sorcerer.label}.")
        if self.rite == "bind" and power_of(at.game, sorcerer):
            raise guards.NotASorcerer(f"{sorcerer.label} is a demon, and cannot be a demon's master.")
        self.require_skill(at, SKILL_FOR[self.rite], self.stunt)

    def begin(self, turn: Turn[Game], demon: str | None, name: str, power: int) -> Events:
        workings = self.workings(turn.game, SKILL_FOR[self.rite], self.stunt)
        purpose = Sorcery(self.rite, demon, name, power)
        yield from actions.open_contest(turn, self.character, purpose, workings, self.intent, difficulty=power)


class NewDemonRite(RiteAction):
    name: Name
    """The demon's name."""
    power: Power

    def check_action(self, at: Situation[Game]) -> None:
        self.require_able(at, self.actor(at))
        guards.require_room(at.game)

    def act(self, turn: Turn[Game]) -> Events:
        yield from self.begin(turn, None, self.name, self.power)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        label = "contact a new demon" if cls.rite == "contact" else "summon a new demon, with no contact first"
        for actor in _ritualists(at):
            inputs = {
                "name": name_input("Its name"),
                "power": deliberate(POWER_INPUT),
                **_stunt_input(actor.figure, cls.rite),
            }
            action = actor.offer(cls(actor.id, STAND_IN, 2), label, **inputs, **declaring.step_input(at, actor.id))
            yield action.with_warning(_risk(actor.figure.character, cls.rite))


class Contact(NewDemonRite, tag="contact"):
    """Reach a new demon: Contact against its Power, then a loss check. `summon` may follow; the best roll counts."""

    rite = "contact"


class SummonOutright(NewDemonRite, tag="summon-outright"):
    """Summon a new demon with no contact first: Bind against its Power, then a loss check. It comes, win or lose."""

    rite = "summon"


class KnownDemonRite(RiteAction):
    target: CharacterId
    """The demon."""

    def act(self, turn: Turn[Game]) -> Events:
        yield from self.begin(turn, self.target, turn.name(self.target), turn.game.demon(self.target).power)

    def require_present(self, at: Situation[Game]) -> Character:
        self.require_able(at, self.actor(at))
        found = actions.require_target(at, self.character, self.target)
        require_demon(found)
        return found

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for actor in _ritualists(at):
            demons = [found.id for found in at.game.characters.values() if found.demon]
            if who := [demon for demon in demons if at.allows(cls(actor.id, demon))]:
                target = deliberate(choice("Demon", who, at.name, hint=partial(_power_and_master, at)))
                inputs = _stunt_input(actor.figure, cls.rite) | declaring.step_input(at, actor.id)
                action = actor.offer(cls(actor.id, who[0]), f"{cls.rite} a demon", target=target, **inputs)
                yield action.with_warning(_risk(actor.figure.character, cls.rite))


class InContact(RitualStep):
    """A sorcerer goes on to summon a new demon, or stops at contact."""

    name = "in-contact"
    label = "Summon {}, or leave it at contact"
    pass_label = "Leave {} unsummoned"
    orders = ("never",)
    order_label = "Summoning a demon after contact"

    def only_answer(self, at: Situation[Game]) -> Command | None:
        return Pass(self.prompt) if at.game.characters[self.characters[0]].has("in-crisis") else None

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        ritual = turn.game.the_ritual
        yield replace(close_ritual(turn, ritual.sorcerer, ritual.demon, ritual.shifts), stops_at_contact=True)


class Summon(KnownDemonRite, tag="summon"):
    """Summon a contacted or a banished demon: Bind against its Power, then a loss check. It comes, win or lose."""

    rite = "summon"
    answers = ("in-contact", "acting")

    def check_action(self, at: Situation[Game]) -> None:
        step = next((step for step in at.steps if isinstance(step, InContact)), None)
        if step and (step.about, *step.characters) == (self.target, self.character):
            if self.prompt and self.prompt != step.prompt:
                raise Stale
            self.require_able(at, require_own_or_gm(at, self.character))
            return
        self.require_able(at, self.actor(at))
        require_demon(known(at, self.target))
        if at.game.demon(self.target).standing not in ("contacted", "banished"):
            raise BadTarget(f"{at.name(self.target)} is in the world already.")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield from super().offers(at)
        for step in InContact.answerable(at):
            sorcerer = at.game.the_ritual.sorcerer
            inputs = {
                "intent": secondary(note_input("What they do")),
                **_stunt_input(figure_of(at.game, sorcerer), "summon"),
            }
            command = cls(sorcerer, step.about, prompt=step.prompt)
            action = command.offer(f"summon {at.name(step.about)}", step.action_kind(at), **inputs)
            yield action.under(at.name(sorcerer)).with_warning(_risk(at.game.characters[sorcerer], "summon"))


class Bind(KnownDemonRite, tag="bind"):
    """Bind a demon in the scene, another's included: Bind against its Power, then a loss check, win or lose."""

    rite = "bind"

    def check_action(self, at: Situation[Game]) -> None:
        if (found := self.require_present(at)).master == self.character:
            raise BadTarget(f"{found.label} is bound to {at.name(self.character)} already.")


class Banish(KnownDemonRite, tag="banish"):
    """Cast a demon in the scene out of the world: Banish against its Power. Success calls a gain check."""

    rite = "banish"

    def check_action(self, at: Situation[Game]) -> None:
        self.require_present(at)
