"""What the GM can put right by fiat."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.cthulu import legacy
from tablelog_domain.games.cthulu.data.essences import ESSENCES
from tablelog_domain.games.cthulu.data.powers import power_name
from tablelog_domain.games.cthulu.model.options import Options
from tablelog_domain.games.cthulu.model.state import Game, Initiative
from tablelog_domain.games.cthulu.model.terms import ELDER_SIGN, TRACK, Condition, Powers, StatName
from tablelog_domain.games.cthulu.rules.corruption import cap_charisma
from tablelog_domain.games.cthulu.rules.creation.choices import power_choices
from tablelog_domain.games.cthulu.rules.creation.legality import power_faults
from tablelog_domain.games.cthulu.rules.figures import charisma_cap
from tablelog_domain.games.cthulu.rules.guards import NotAHero, cards_on_table, require_no_contest
from tablelog_domain.games.cthulu.rules.harm import ConditionGained, ConditionLost
from tablelog_domain.kernel import common
from tablelog_domain.kernel.agreement import agreeing, told_of
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import STAND_IN, Actions, Correction
from tablelog_domain.kernel.common.characters import known, known_or_prepared
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import FormInput
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import CannotAct, NoContest, NothingChanges, refuse_sheet
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, without

TrackName = Literal["stress", "corruption", "power-points", StatName]
Track = Annotated[TrackName, Meta(description="A hero's stress, corruption or power points, or anyone's stat.")]
Level = Annotated[int, Meta(ge=0, le=TRACK, description="The new value.")]
SETTABLE: tuple[Condition, ...] = ("stunned", "taken-out", "dead", "invisible", "giant", "wings-bound")


class TrackSet(common.CharacterTrackSet, PublicEvent, tag="track-set"):
    """The GM sets a number on a sheet."""

    retractable = True

    track: Track
    value: Level

    def apply(self, game: Game) -> Game:
        change, stats = {self.track.replace("-", "_"): self.value}, game.characters[self.character].stats
        if hasattr(stats, self.track):
            return game.with_character(self.character, stats=replace(stats, **change))
        return game.with_hero(self.character, **change)


class SetTrack(common.SetCharacterTrack[Game], tag="set-track"):
    """Set a number on a sheet."""

    tracks = get_args(TrackName)
    no_such_track = NotAHero

    track: Track
    value: Level

    @classmethod
    def bounds(cls, game: Game, character: str, track: str) -> tuple[int, int] | None:
        found = game.characters[character]
        limits = {"stress": (0, TRACK - 1), "corruption": (1, TRACK), "charismatic": (0, charisma_cap(found))}
        return limits.get(track, (0, TRACK)) if found.hero or track in ELDER_SIGN else None

    @classmethod
    def current(cls, game: Game, character: str, track: str) -> int:
        found = game.characters[character]
        return int(getattr(found.stats if track in ELDER_SIGN else found.hero, track.replace("-", "_")))

    def decide(self, turn: Turn[Game]) -> Events:
        yield TrackSet(self.character, self.track, self.value)
        yield from cap_charisma(turn, self.character)


class SetCondition(common.SetCondition, tag="set-condition"):
    """Put a character into a state or out of it: bind its wings, wake it, or raise it from the dead."""

    condition: Condition

    def check(self, at: Situation[Game]) -> None:
        character = known(at, self.character)
        require_no_contest(at.game)
        if character.has(self.condition) == self.value:
            state = f"is {'already' if self.value else 'not'} {self.condition}."
            raise NothingChanges(told_of(at.names, character.id, state))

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
        powers = listed(map(power_name, self.powers)) or "no powers"
        return f"{names[self.character]} now {agreeing(names, self.character, 'has')} {powers}."


class SetPowers(Correction, tag="set-powers"):
    """Rewrite a character's powers, at no cost in corruption."""

    character: CharacterId
    powers: Powers

    def check(self, at: Situation[Game]) -> None:
        hero = known(at, self.character).hero
        require_no_contest(at.game)
        refuse_sheet(power_faults(self.powers, "/powers", hero.essence if hero else None))

    def choices(self, at: Situation[Game]) -> Choices:
        hero = known(at, self.character).hero
        return power_choices(self.powers, "/powers", hero.essence if hero else None)

    def decide(self, turn: Turn[Game]) -> Events:
        yield PowersSet(self.character, self.powers)
        yield from cap_charisma(turn, self.character)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for character in at.game.cast or at.game.characters.values():
            label = f"{ESSENCES[character.hero.essence].name} powers" if character.hero else "Powers"
            command = cls(STAND_IN, character.id, character.powers)
            yield command.offer(character.label, powers=FormInput(label)).under("Set powers")


class CharacterHandedOver(common.HandedToPlayerOrGm[Game], tag="character-handed-over"):
    """Another seat runs a character from now on, from its own hand. No card changes hands."""


class HandOver(common.HandOver[Game], tag="hand-over"):
    """Give a character to another seat. Its former player's cards are never shown or passed on."""

    def check(self, at: Situation[Game]) -> None:
        self.require_change_of_seat(at)
        require_no_contest(at.game)
        character = at.game.characters[self.character]
        if character.hero and character.as_hero is None:
            raise CannotAct(f"{character.label} is lost to corruption. Lower it first.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield CharacterHandedOver.of(self.character, turn.seats[self.seat])


class CharacterRetired(common.CharacterRetired, tag="character-retired"):
    def apply(self, game: Game) -> Game:
        return replace(game.without_in_cast(self.character), characters=without(game.characters, self.character))

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, "leaves the story.")


class NpcScrapped(common.NpcScrapped, tag="npc-scrapped"):
    def apply(self, game: Game) -> Game:
        return replace(game, prepared=without(game.prepared, self.character))


class RetireCharacter(common.RetireCharacter, tag="retire-character"):
    def check(self, at: Situation[Game]) -> None:
        known_or_prepared(at, self.character)
        require_no_contest(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        if self.character in turn.game.prepared:
            yield NpcScrapped(self.character).shown_to(GMS)
        else:
            yield CharacterRetired(self.character)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return cls.offer_among([*at.game.characters, *at.game.prepared], at.name)


class ContestCancelled(PublicEvent, tag="contest-cancelled"):
    """The action, or the race for the initiative, starts over. Face-up cards are spent; face-down ones go back."""

    prompt: PromptId
    actions_returned: tuple[CharacterId, ...] | None = None
    """Those who get their action for the round back. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        game = game.with_cards_unsealed().with_round(prompt=self.prompt)
        if game.contest is None:
            return game.with_round(initiative=Initiative())
        returned = legacy.actions_returned(game) if self.actions_returned is None else self.actions_returned
        return game.without_contest().with_actions_returned(*returned)

    def describe(self, names: Names) -> str:
        return "The contest is called off."


class CancelContest(common.CancelContest[Game], tag="cancel-contest"):
    """Call off the open action, which its character may take again, or the race for the initiative."""

    def check(self, at: Situation[Game]) -> None:
        if not cards_on_table(at.game):
            raise NoContest("No contest is open.")

    def decide(self, turn: Turn[Game]) -> Events:
        contest = turn.game.contest
        yield ContestCancelled(turn.fresh_id("p"), (contest.action.character,) if contest else ())


class OptionsSet(common.OptionsSet[Game], tag="options-set"):
    options: Options


class SetOptions(common.SetOptions[Game], tag="set-options"):
    options: Options

    def decide(self, turn: Turn[Game]) -> Events:
        yield OptionsSet(self.options)
