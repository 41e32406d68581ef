"""The GM's corrections to the numbers on a sheet."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu.data.skills import rung
from tablelog_domain.games.mu.model import terms
from tablelog_domain.games.mu.model.characters import Character
from tablelog_domain.games.mu.model.sheets import MAX_MINIONS
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import Rating, SkillName, StressTrack, skill_label
from tablelog_domain.games.mu.model.traits import MAX_KNOWLEDGES, Knowledge, Skills, Traits, ratings_of, whole
from tablelog_domain.games.mu.rules import guards, humanity
from tablelog_domain.games.mu.rules.conflict import stress
from tablelog_domain.games.mu.rules.figures import fate_cap, figure_of, figures_of, named_in
from tablelog_domain.kernel import common
from tablelog_domain.kernel.commands import STAND_IN, Actions, Correction
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import IntegerInput, choice, name_input, subset
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.prose import Names, counted, listed, titled
from tablelog_domain.kernel.refusals import BadTarget, OutOfRange, TooMany
from tablelog_domain.kernel.seats import EVERYONE, GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId

TrackName = Literal["hope", "despair", "humanity", "refresh", "fate-points", "minions"]
Track = Annotated[
    TrackName, Meta(description="A sorcerer's points, Humanity or refresh; another's fate points; a count of minions.")
]
Level = Annotated[int, Meta(ge=0, le=terms.MAX_POINTS, description="The new value.")]
MOST_BOXES = 2 + terms.MAX_RATING // 2


class TrackSet(common.CharacterTrackSet, PublicEvent, tag="track-set"):
    """The GM sets a number on a sheet."""

    retractable = True

    track: Track
    value: Level

    def apply(self, game: Game) -> Game:
        if self.track == "minions":
            return game.with_minions(self.character, count=self.value)
        if self.track == "fate-points":
            return game.with_character(self.character, fate_points=self.value)
        return game.with_sorcerer(self.character, **{self.track: self.value})

    def describe(self, names: Names) -> str:
        stand = "stand" if self.track in ("minions", "fate-points") else "stands"
        return f"{titled(self.track)} now {stand} at {self.value} for {names[self.character]}."


class SetTrack(common.SetCharacterTrack[Game], tag="set-track"):
    """Set a number on a sheet. Setting Humanity ends a crisis. Despair that is taken away does not become Doom."""

    tracks = get_args(TrackName)

    track: Track
    value: Level

    @classmethod
    def bounds(cls, game: Game, character: str, track: str) -> tuple[int, int] | None:
        found = game.characters[character]
        if track == "minions":
            return (1, MAX_MINIONS) if found.minions else None
        if track == "fate-points":
            return (0, cap) if (cap := fate_cap(found)) else None
        if (sorcerer := found.sorcerer) is None or not sorcerer.finished:
            return None
        limits = {"humanity": (0, sorcerer.refresh - 1), "refresh": (max(1, sorcerer.humanity + 1), terms.MAX_REFRESH)}
        return limits.get(track, (0, terms.MAX_POINTS))

    @classmethod
    def current(cls, game: Game, character: str, track: str) -> int | None:
        if track == "minions":
            return game.minions(character).count
        if track == "fate-points":
            return game.characters[character].fate_points
        value: int = getattr(game.sorcerer(character), track)
        return value

    def decide(self, turn: Turn[Game]) -> Events:
        yield TrackSet(self.character, self.track, self.value)
        if self.track == "humanity":
            yield from humanity.update_conditions(turn, self.character)


class DoomSet(PublicEvent, tag="doom-set"):
    """The GM sets the Doom pool."""

    retractable = True

    value: int
    """The Doom now."""

    def apply(self, game: Game) -> Game:
        return replace(game, doom=self.value)

    def describe(self, names: Names) -> str:
        return f"Doom now stands at {self.value}."


class SetDoom(Correction, tag="set-doom"):
    """Set the Doom pool."""

    value: Level

    def decide(self, turn: Turn[Game]) -> Events:
        yield DoomSet(self.value)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls(STAND_IN, 0).offer(
            "Set Doom", value=IntegerInput(f"New value (now {at.game.doom})", 0, terms.MAX_POINTS)
        )


def _named(game: Game) -> list[str]:
    return [found.id for found in guards.with_sheets(game) if not found.minions]


def _require_named(at: Situation[Game], character: str) -> Character:
    if (found := guards.require_sheet(at, character)).minions:
        raise BadTarget(f"Minions such as {found.label} have only their quality and their number.")
    return found


class SetStress(Correction, tag="set-stress"):
    """Set which boxes of a stress track are marked. Only the GMs see it of a screened character."""

    character: CharacterId
    track: StressTrack
    boxes: Annotated[tuple[Annotated[int, Meta(ge=1, le=MOST_BOXES)], ...], Meta(max_length=MOST_BOXES)] = ()
    """The boxes to leave marked, numbered from 1."""

    def check(self, at: Situation[Game]) -> None:
        found = _require_named(at, self.character)
        if max(self.boxes, default=0) > (capacity := figure_of(at.game, found.id).capacity(self.track)):
            raise OutOfRange(f"{found.label} has {capacity} boxes of {self.track.capitalize()}.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield stress.marked(turn.game, self.character, self.track, tuple(sorted(set(self.boxes))))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        figures = figures_of(at.game, _named(at.game))
        for track in terms.TRACKS:
            alike: dict[int, list[str]] = {}
            now = {
                each.character.id: f"Now {listed(map(str, each.traits.marked(track))) or 'none'}" for each in figures
            }
            for figure in figures:
                alike.setdefault(figure.capacity(track), []).append(figure.character.id)
            for capacity, who in sorted(alike.items()):
                yield cls(STAND_IN, who[0], track).offer(
                    f"Set {track.capitalize()} stress ({capacity} boxes)",
                    character=choice("Who", who, at.name, hint=now.get),
                    boxes=subset("Marked boxes", range(1, capacity + 1)),
                )


class SkillSet(AddressedEvent, tag="skill-set"):
    """The GM sets a skill. Only the GMs see it of veiled points."""

    retractable = True

    character: CharacterId
    skill: SkillName
    value: Rating
    veiled: bool = False
    """Whether these are veiled points, on top of any that are shown."""

    def apply(self, game: Game) -> Game:
        traits = game.veil(self.character) if self.veiled else game.characters[self.character].traits
        if self.skill in Skills.__struct_fields__:
            return game.with_traits(
                self.character, self.veiled, skills=replace(traits.skills, **{self.skill: self.value})
            )
        others = tuple(knowledge for knowledge in traits.knowledges if not same_name(knowledge.name, self.skill))
        known = (Knowledge(self.skill, self.value),) if self.value else ()
        return game.with_traits(self.character, self.veiled, knowledges=others + known)

    def describe(self, names: Names) -> str:
        name, skill = names[self.character], skill_label(self.skill)
        if self.veiled:
            return f"{name} now has {counted(self.value, 'point')} of {skill} behind the veil."
        return f"{name} now has {skill} at {rung(self.value)}."


def _has_room(game: Game, character: str) -> bool:
    return len(whole(game.characters[character].traits, game.veil(character)).knowledges) < MAX_KNOWLEDGES


class SetSkill(Correction, tag="set-skill"):
    """Set a skill or a Knowledge, past any cap: to correct it, or to reward experience.

    For a screened character, what is above the rating that the table knows is veiled.
    `set-demon` changes a skill that a stunt invented.
    """

    character: CharacterId
    skill: SkillName
    value: Rating
    knowledge: bool = False
    """Whether a name that the character does not have is a new Knowledge, and not a typing mistake."""

    def _skill(self, game: Game) -> str | None:
        traits = figure_of(game, self.character).traits
        return named_in(ratings_of(Traits(traits.skills, traits.knowledges)), self.skill)

    def check(self, at: Situation[Game]) -> None:
        found = _require_named(at, self.character)
        if self._skill(at.game) is None:
            if not self.knowledge:
                raise BadTarget(f"{found.label} has no skill “{self.skill}”. Set `knowledge` to add one.")
            if not _has_room(at.game, found.id):
                raise TooMany(f"A character has {MAX_KNOWLEDGES} Knowledges at most.")

    def decide(self, turn: Turn[Game]) -> Events:
        found = turn.game.characters[self.character]
        skill = self._skill(turn.game) or self.skill
        shown = ratings_of(found.traits).get(skill, 0)
        if not found.screened or self.value < shown:
            yield SkillSet(found.id, skill, self.value).shown_to(EVERYONE)
        if found.screened:
            yield SkillSet(found.id, skill, max(0, self.value - shown), veiled=True).shown_to(GMS)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        value = IntegerInput("Rating", 0, terms.MAX_RATING)
        if who := _named(at.game):
            yield cls(STAND_IN, who[0], terms.SKILLS[0], 0).offer(
                "Set a skill", character=choice("Who", who, at.name), skill=choice("Skill", terms.SKILLS), value=value
            )
        if who := [character for character in who if _has_room(at.game, character)]:
            yield cls(STAND_IN, who[0], STAND_IN, 1, knowledge=True).offer(
                "Set a Knowledge", character=choice("Who", who, at.name), skill=name_input("Subject"), value=value
            )
