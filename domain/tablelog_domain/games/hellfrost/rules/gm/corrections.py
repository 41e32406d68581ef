"""The GM's corrections: setting by hand what the rules would otherwise decide."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.hellfrost import legacy
from tablelog_domain.games.hellfrost.data.runes import stone_name
from tablelog_domain.games.hellfrost.model.characters import EffectId, Sheet
from tablelog_domain.games.hellfrost.model.options import Options
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import GM, MAX_FATIGUE, MAX_MONEY, MAX_WOUNDS, Condition, Side, Stone
from tablelog_domain.games.hellfrost.rules import effects, fatigue, guards, offering, scenes
from tablelog_domain.games.hellfrost.rules.bennies import pot
from tablelog_domain.games.hellfrost.rules.creation.characters import (
    PaceBonusSet,
    in_play,
    public_character,
    record_pace,
    require_room_among_heroes,
)
from tablelog_domain.games.hellfrost.rules.creation.choices import sheet_choices
from tablelog_domain.games.hellfrost.rules.creation.legality import faults_of
from tablelog_domain.games.hellfrost.rules.gm import npcs
from tablelog_domain.games.hellfrost.rules.rolls.contests import ClosesContest
from tablelog_domain.kernel import common
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import STAND_IN, Actions, Correction
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import FormInput, choice
from tablelog_domain.kernel.namesakes import Number, next_number, numbered
from tablelog_domain.kernel.prose import Names, counted, titled
from tablelog_domain.kernel.refusals import Fault, NoContest, NothingChanges, refuse_sheet
from tablelog_domain.kernel.seats import EVERYONE, GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, without

Track = Annotated[
    Literal["wounds", "money", "fatigue"], Meta(description="A Wild Card's or a ship's wounds, money, or Fatigue.")
]
Level = Annotated[int, Meta(ge=0, le=MAX_MONEY, description="The new value.")]
CONDITIONS: tuple[Condition, ...] = get_args(get_args(Condition)[0])
OFFERED_SHEETS = 40


class TrackSet(common.CharacterTrackSet, AddressedEvent, tag="track-set"):
    """The GM sets a number. Everyone sees it, unless it is an enemy's money."""

    retractable = True

    character: CharacterId
    track: Track
    value: Level

    def apply(self, game: Game) -> Game:
        if self.track != "money":
            return game.with_character(self.character, **{self.track: self.value})
        sheet = replace(game.sheets[self.character], money=self.value)
        return game.with_sheet(self.character, sheet)

    def describe(self, names: Names) -> str:
        if self.track == "fatigue":
            return f"{names[self.character]} is now {fatigue.LEVELS[self.value]}."
        return f"{names[self.character]} now has {counted(self.value, 'wound' if self.track == 'wounds' else 'coin')}."


class SetTrack(common.SetCharacterTrack[Game], tag="set-track"):
    """Set a character's wounds, money or Fatigue. The third level of Fatigue incapacitates."""

    tracks = ("wounds", "money", "fatigue")

    track: Track
    value: Level

    @classmethod
    def bounds(cls, game: Game, character: str, track: str) -> tuple[int, int] | None:
        found = game.characters[character]
        if track == "fatigue":
            return None if found.ship else (0, MAX_FATIGUE)
        return 0, MAX_MONEY if track == "money" else MAX_WOUNDS * (found.wild_card or found.ship)

    def check(self, at: Situation[Game]) -> None:
        super().check(at)
        if self.track == "fatigue":
            guards.require_no_contest(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        before = turn.game.characters[self.character].fatigue
        audience = turn.game.audience_for(self.character if self.track == "money" else None)
        yield TrackSet(self.character, self.track, self.value).shown_to(audience)
        if self.track == "fatigue":
            yield from fatigue.follow_change(turn, self.character, before)

    @classmethod
    def current(cls, game: Game, character: str, track: str) -> int:
        return int(getattr(game.sheets[character] if track == "money" else game.characters[character], track))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for track in cls.tracks:
            bounds = {each: cls.bounds(at.game, each, track) for each in at.game.characters}
            movable = {each: ends for each, ends in bounds.items() if ends != (0, 0)}
            yield from common.offer_track(at, cls, track, movable, partial(cls.current, at.game, track=track))


class SetCondition(common.SetCondition, tag="set-condition"):
    """Put a character into a state or out of it: entangle it, wake it, or raise it from the dead."""

    condition: Condition

    def check(self, at: Situation[Game]) -> None:
        character = known(at, self.character)
        guards.require_no_contest(at.game)
        if character.has(self.condition) == self.value:
            raise NothingChanges(f"{character.label} is {'already' if self.value else 'not'} in that state.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield from (effects.gain if self.value else effects.lose)(turn, self.character, self.condition)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return cls.offer_each(at, () if at.game.contests else CONDITIONS, list(at.game.characters.values()))


class SheetSet(AddressedEvent, tag="sheet-set"):
    """A sheet is rewritten. Only the GMs see an enemy's."""

    character: CharacterId
    sheet: Sheet
    number: Number = None

    def apply(self, game: Game) -> Game:
        return game.with_sheet(self.character, self.sheet)

    # It has no `named`: players read the entry of a reveal that was undone, and would find a secret new name in it.

    def describe(self, names: Names) -> str:
        return f"{numbered(self.sheet.name, self.number)} has a new sheet."


class AppearanceChanged(PublicEvent, tag="appearance-changed"):
    """What everyone can see of a character changes with its sheet."""

    bookkeeping = True
    renames = True

    character: CharacterId
    name: Name
    size: int
    """0 for a human."""
    number: Number = None

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, name=self.name, size=self.size, number=self.number)

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.character, numbered(self.name, self.number)),)

    def describe(self, names: Names) -> str:
        return f"{self.name} goes by that name, and is of size {self.size}."


def _require_sheet(at: Situation[Game], character: str) -> None:
    if character not in at.game.sheets:
        known(at, character)


class SetSheet(Correction, tag="set-sheet"):
    """Rewrite a sheet, for an advance, new gear or a mistake. The requirements of Edges are the GM's to judge."""

    character: CharacterId
    sheet: Sheet
    """Once the table has met it, a character stays a Wild Card, an Extra or a ship."""

    def check(self, at: Situation[Game]) -> None:
        _require_sheet(at, self.character)
        guards.require_no_contest(at.game)
        faults = list(faults_of(self.sheet, at.game.own_edges, earned=False))
        if met := at.game.characters.get(self.character):
            new = public_character(met.id, self.sheet, met.seat, met.side)
            if (new.wild_card, new.ship) != (met.wild_card, met.ship):
                faults.append(Fault("/sheet", "A character stays a Wild Card, an Extra or a ship."))
        refuse_sheet(faults)

    def choices(self, at: Situation[Game]) -> Choices:
        return sheet_choices(self.sheet, at.game.own_edges)

    def decide(self, turn: Turn[Game]) -> Events:
        game, key, name = turn.game, self.character, self.sheet.name
        met = game.characters.get(key)
        number = met.number if met else game.musters[key].number
        if met and met.name != name:
            number = next_number(name, in_play(game, but=key))
        yield SheetSet(key, self.sheet, number).shown_to(game.audience_for(key))
        if met and (met.name, met.size) != (name, self.sheet.size):
            yield AppearanceChanged(key, name, self.sheet.size, number)
        yield from record_pace(turn.game, key)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        game = at.game
        cast = game.scene.cast if game.scene else ()
        for each in () if game.contests else sorted(game.sheets, key=lambda each: each not in cast)[:OFFERED_SHEETS]:
            name = npcs.label_of(game, each) + ("" if each in game.characters else " (out of sight)")
            yield cls(STAND_IN, each, game.sheets[each]).offer(name, sheet=FormInput("Sheet")).under("Rewrite a sheet")


class SetStone(Correction, tag="set-stone"):
    """Hand a particular stone from the pot to a Wild Card or the GM's pool, or take one back."""

    character: pot.StoneHolder
    stone: Stone
    value: bool
    """True to hand it over, false to take it back."""

    def check(self, at: Situation[Game]) -> None:
        game, holder = at.game, self.character or GM
        pot.require_purse(at, holder)
        if self.value:
            pot.require_room(game, holder)
        if self.stone not in ((*game.pot, "plain") if self.value else game.purses.get(holder, ())):
            raise pot.StoneNotHeld(f"The stone is not there: {stone_name(self.stone)}.")

    def decide(self, turn: Turn[Game]) -> Events:
        holder, stones = self.character or GM, (self.stone,)
        moved = pot.StonesDrawn(holder, stones, "restored") if self.value else pot.StonesReturned(holder, stones)
        yield moved.shown_to(turn.game.audience_for(holder))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        game = at.game
        if who := [each for each in (*game.characters, None) if at.allows(cls(STAND_IN, each, "plain", True))]:
            to = choice("To", who, lambda each: pot.holder_label(at, each))
            stones = offering.stone_choice(offering.cheapest_first(["plain", *sorted(game.pot)]))
            yield cls(STAND_IN, who[0], "plain", True).offer(
                "Hand over a stone from the pot", character=to, stone=stones
            )
        holders: dict[Stone, list[str | None]] = {}
        for holder, purse in game.purses.items():
            for stone in dict.fromkeys(purse):
                holders.setdefault(stone, []).append(None if holder == GM else holder)
        for stone, those in holders.items():
            whose = choice("From", those, lambda each: pot.holder_label(at, each))
            command = cls(STAND_IN, those[0], stone, False)
            yield command.offer(stone_name(stone), character=whose).under("Take a stone back")


class LiftEffect(Correction, tag="lift-effect"):
    """End an effect early: a grapple that is let go, a spell that is broken."""

    effect: EffectId

    def check(self, at: Situation[Game]) -> None:
        guards.require_no_contest(at.game)
        if not any(effect.id == self.effect for each in at.game.cast for effect in each.effects):
            raise NothingChanges("No such effect is running.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield from effects.end_effects(turn, lambda _, effect: effect.id == self.effect)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        labels = {
            effect.id: f"{each.label}: {effect.spell.name if effect.spell else titled(effect.kind)}"
            for each in at.game.cast
            for effect in each.effects
        }
        if labels:
            which = choice("Effect", labels, labels.__getitem__)
            yield cls(STAND_IN, next(iter(labels))).offer("End an effect", effect=which)


class SheetShown(PublicEvent, tag="sheet-shown"):
    """An enemy is about to join the heroes, so everyone sees its sheet."""

    character: CharacterId
    sheet: Sheet

    def apply(self, game: Game) -> Game:
        return game.with_sheet(self.character, self.sheet)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} changes sides, and the table sees the sheet."


class CharacterHandedOver(common.HandedToPlayerOrGm[Game], tag="character-handed-over"):
    """Another seat runs a character from now on. An enemy that goes to a player joins the heroes' side for good."""

    side: Side | None = None
    """Its side from now on. Null in entries written before this was recorded."""
    draws_afresh: bool | None = None
    """Whether it draws this session's stones again. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        key, side, afresh = self.character, self.side, self.draws_afresh
        if side is None:
            side, afresh = legacy.after_hand_over(game.characters[key], self.to_gm)
        game = super().apply(game).with_character(key, side=side)
        return replace(game, dealt=without(game.dealt, key)) if afresh else game


class HandOver(common.HandOver[Game], tag="hand-over"):
    """Give a character to another seat. An enemy given to a player shows its sheet to all, and draws stones afresh."""

    def check(self, at: Situation[Game]) -> None:
        self.require_change_of_seat(at)
        guards.require_no_contest(at.game)
        if at.game.characters[self.character].side == "enemies":
            require_room_among_heroes(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        game, key = turn.game, self.character
        if changes_sides := game.characters[key].side == "enemies":
            yield SheetShown(key, game.sheets[key])
            if bonus := game.pace_bonuses.get(key):
                yield PaceBonusSet(key, bonus).shown_to(EVERYONE)
            yield from effects.end_effects(turn, lambda bearer, effect: (bearer.id, effect.kind) == (key, "lent-edge"))
            yield from pot.empty_purse(game, key)
        yield CharacterHandedOver(key, self.seat, turn.seats[self.seat].role == "gm", "heroes", changes_sides)


class CharacterRetired(common.CharacterRetired, tag="character-retired"):
    def apply(self, game: Game) -> Game:
        return game.without_character(self.character)


class NpcScrapped(common.NpcScrapped, tag="npc-scrapped"):
    def apply(self, game: Game) -> Game:
        return game.without_character(self.character)


class RetireCharacter(common.RetireCharacter, tag="retire-character"):
    def check(self, at: Situation[Game]) -> None:
        _require_sheet(at, self.character)
        guards.require_no_contest(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        game, key = turn.game, self.character
        if key not in game.characters:
            yield NpcScrapped(key).shown_to(GMS)
            return
        if game.scene and key in game.scene.cast:
            yield from scenes.leave(turn, key)
        yield CharacterRetired(key)
        if stones := game.purses.get(key):
            yield pot.StonesReturned(key, stones).shown_to(game.audience_for(key))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return cls.offer_among(list(at.game.sheets), partial(npcs.label_of, at.game))


class ContestCancelled(ClosesContest, tag="contest-cancelled"):
    """The current contest is called off, with no outcome. Stones that were spent stay spent."""

    def describe(self, names: Names) -> str:
        return "The contest is called off."


class CancelContest(common.CancelContest[Game], tag="cancel-contest"):
    """Call off the current roll or damage. A deed that is called off costs no action."""

    def check(self, at: Situation[Game]) -> None:
        if not at.game.contests:
            raise NoContest("No contest is open.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield ContestCancelled()


class OptionsSet(common.OptionsSet[Game], tag="options-set"):
    options: Options


class SetOptions(common.SetOptions[Game], tag="set-options"):
    options: Options

    def decide(self, turn: Turn[Game]) -> Events:
        yield OptionsSet(self.options)
