"""What the GM can put right by fiat."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.cthulu.data.catalog import ESSENCES
from tablelog_domain.games.cthulu.data.powers import power_name
from tablelog_domain.games.cthulu.model.options import Options
from tablelog_domain.games.cthulu.model.state import Character, Game, Initiative
from tablelog_domain.games.cthulu.model.terms import ELDER_SIGN, TRACK, Condition, StatName
from tablelog_domain.games.cthulu.rules import guards as phases
from tablelog_domain.games.cthulu.rules import hands
from tablelog_domain.games.cthulu.rules.corruption import NotAHero, cap_charisma, charisma_cap
from tablelog_domain.games.cthulu.rules.creation.characters import Powers, power_faults
from tablelog_domain.games.cthulu.rules.gm.npcs import out_of_the_scene
from tablelog_domain.games.cthulu.rules.harm import ConditionGained, ConditionLost
from tablelog_domain.games.cthulu.rules.narration import swept
from tablelog_domain.kernel import common
from tablelog_domain.kernel.commands import STAND_IN, Actions, Correction
from tablelog_domain.kernel.common.characters import known, known_or_prepared
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import FormInput, choice
from tablelog_domain.kernel.prose import Names, listed, titled
from tablelog_domain.kernel.refusals import CannotAct, NoContest, NothingChanges, refuse_sheet
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, minus, without

TrackName = Literal["stress", "corruption", "power-points", StatName]
Track = Annotated[TrackName, Meta(description="A hero's stress, corruption or power points, or anyone's stat.")]
Level = Annotated[int, Meta(ge=0, le=TRACK, description="The new value.")]
SETTABLE: tuple[Condition, ...] = ("stunned", "taken-out", "dead", "invisible", "wings-bound")


class TrackSet(PublicEvent, tag="track-set"):
    """The GM sets a number on a sheet."""

    retractable = True

    character: CharacterId
    track: Track
    value: Level

    def apply(self, game: Game) -> Game:
        change = {self.track.replace("-", "_"): self.value}
        if self.track in ELDER_SIGN:
            return game.with_character(self.character, stats=replace(game.characters[self.character].stats, **change))
        return game.with_hero(self.character, **change)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} now has {titled(self.track)} {self.value}."


def _bounds(character: Character, track: Track) -> tuple[int, int]:
    limits = {"stress": (0, TRACK - 1), "corruption": (1, TRACK), "charismatic": (0, charisma_cap(character))}
    return limits.get(track, (0, TRACK))


class SetTrack(Correction, tag="set-track"):
    """Set a number on a sheet."""

    character: CharacterId
    track: Track
    value: Level

    def check(self, at: Situation[Game]) -> None:
        character = known(at, self.character)
        if self.track not in ELDER_SIGN and character.hero is None:
            raise NotAHero(f"{character.name} is not a hero.")
        common.require_in_bounds(character.name, self.track, self.value, _bounds(character, self.track))

    def decide(self, turn: Turn[Game]) -> Events:
        yield TrackSet(self.character, self.track, self.value)
        yield from cap_charisma(turn, self.character)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for track in get_args(TrackName):
            having = [character for character in at.game.characters.values() if character.hero or track in ELDER_SIGN]
            yield from common.offer_track(at, cls, track, {each.id: _bounds(each, track) for each in having})


class SetCondition(common.SetCondition, tag="set-condition"):
    """Put a character into a state or out of it: bind its wings, wake it, or raise it from the dead."""

    condition: Condition

    def check(self, at: Situation[Game]) -> None:
        character = known(at, self.character)
        phases.require_calm(at.game)
        if character.has(self.condition) == self.value:
            raise NothingChanges(f"{character.name} is {'already' if self.value else 'not'} {self.condition}.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield (ConditionGained if self.value else ConditionLost)(self.character, self.condition)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return cls.offer_each(at, SETTABLE, list(at.game.characters.values()))


class PowersSet(PublicEvent, tag="powers-set"):
    """The GM rewrites a character's powers. Corruption does not move."""

    retractable = True

    character: CharacterId
    powers: Powers

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, powers=self.powers)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} now has {listed(map(power_name, self.powers)) or 'no powers'}."


class SetPowers(Correction, tag="set-powers"):
    """Rewrite a character's powers, at no cost in corruption."""

    character: CharacterId
    powers: Powers

    def check(self, at: Situation[Game]) -> None:
        hero = known(at, self.character).hero
        phases.require_calm(at.game)
        refuse_sheet(power_faults(self.powers, "/powers", hero.essence if hero else None))

    def decide(self, turn: Turn[Game]) -> Events:
        yield PowersSet(self.character, self.powers)
        yield from cap_charisma(turn, self.character)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for character in at.game.cast or at.game.characters.values():
            label = f"{ESSENCES[character.hero.essence].name} powers" if character.hero else "Powers"
            command = cls(STAND_IN, character.id, character.powers)
            yield command.offer(f"Set the powers of {character.name}", powers=FormInput(label))


class CharacterHandedOver(common.CharacterHandedOver, tag="character-handed-over"):
    """Another seat runs a character from now on, from its own hand. No card changes hands."""

    to_gm: bool
    """Whether that seat is a GM's, so that every GM runs it."""

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, seat=None if self.to_gm else self.seat)


class HandOver(common.HandOver[Game], tag="hand-over"):
    """Give a character to another seat. Its former player's cards are never shown or passed on."""

    def check(self, at: Situation[Game]) -> None:
        self.require_change_of_seat(at)
        phases.require_calm(at.game)
        character = at.game.characters[self.character]
        if character.hero and character.heroism is None:
            raise CannotAct(f"{character.name} is lost to corruption. Lower it first.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield CharacterHandedOver(self.character, self.seat, turn.seats[self.seat].role == "gm")


class CharacterRetired(common.CharacterRetired, tag="character-retired"):
    def apply(self, game: Game) -> Game:
        return replace(out_of_the_scene(game, self.character), characters=without(game.characters, self.character))


class NpcScrapped(common.NpcScrapped, tag="npc-scrapped"):
    def apply(self, game: Game) -> Game:
        return replace(game, prepared=without(game.prepared, self.character))


class RetireCharacter(common.RetireCharacter, tag="retire-character"):
    def check(self, at: Situation[Game]) -> None:
        known_or_prepared(at, self.character)
        phases.require_calm(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        if self.character in turn.game.prepared:
            yield NpcScrapped(self.character).shown_to(GMS)
        else:
            yield CharacterRetired(self.character)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if who := [*at.game.characters, *at.game.prepared]:
            yield cls(STAND_IN, who[0]).offer("Retire a character", character=choice("Who", who, at.name))


class ContestCancelled(PublicEvent, tag="contest-cancelled"):
    """The action, or the race for the initiative, starts over. Face-up cards are spent; face-down ones go back."""

    prompt: PromptId

    def apply(self, game: Game) -> Game:
        game = hands.unsealed(game).with_round(prompt=self.prompt)
        if game.contest is None:
            return game.with_round(initiative=Initiative())
        return swept(game).with_round(acted=minus(game.the_round.acted, game.contest.action.character))

    def describe(self, names: Names) -> str:
        return "The contest is called off."


class CancelContest(common.CancelContest[Game], tag="cancel-contest"):
    """Call off the open action, which its character may take again, or the race for the initiative."""

    def check(self, at: Situation[Game]) -> None:
        if phases.is_calm(at.game):
            raise NoContest("No contest is open.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield ContestCancelled(turn.fresh_id("p"))


class OptionsSet(common.OptionsSet[Game], tag="options-set"):
    options: Options


class SetOptions(common.SetOptions[Game], tag="set-options"):
    options: Options

    def decide(self, turn: Turn[Game]) -> Events:
        yield OptionsSet(self.options)
