"""The GM's corrections that every game has."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from msgspec.structs import replace

from tablelog_domain.kernel.commands import STAND_IN, Action, Actions, Correction
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.common.protocols import (
    CharactersGame,
    OptionsGame,
)
from tablelog_domain.kernel.events import AddressedEvent, Event, PublicEvent
from tablelog_domain.kernel.house_rules import HouseRules, house_rules_of
from tablelog_domain.kernel.inputs import IntegerInput, Scalar, choice, plain_label
from tablelog_domain.kernel.pairing import unlike_pairs
from tablelog_domain.kernel.prompts import G
from tablelog_domain.kernel.prose import Names, listed, titled
from tablelog_domain.kernel.refusals import BadTarget, NothingChanges, OutOfRange, Refusal
from tablelog_domain.kernel.seats import Seat, runner_of, seated
from tablelog_domain.kernel.turn import CommandContext, Situation
from tablelog_domain.kernel.values import CharacterId, SeatId, put, updated


class CancelContest(Correction, Generic[G]):
    """Call off an open contest."""

    @classmethod
    def offers(cls, at: Situation[G]) -> Actions:
        yield cls(STAND_IN).offer("Cancel the contest")


Condition = TypeVar("Condition", bound=str, contravariant=True)


class WithConditions(Protocol[Condition]):
    @property
    def id(self) -> str: ...
    def has(self, condition: Condition) -> bool: ...


class SetCondition(Correction):
    """Put a character into a state or out of it."""

    character: CharacterId
    condition: str
    value: bool
    """Whether the character is in that state."""

    @classmethod
    def offer_each(
        cls, at: CommandContext, conditions: Iterable[Condition], characters: Sequence[WithConditions[Condition]]
    ) -> Actions:
        for condition in conditions:
            for value, verb in ((True, "Set a condition"), (False, "Clear a condition")):
                if who := [character.id for character in characters if character.has(condition) != value]:
                    command = cls(STAND_IN, who[0], condition, value)
                    yield command.offer(titled(condition).lower(), character=choice("Who", who, at.name)).under(verb)


def require_in_bounds(name: str, track: str, value: int, bounds: tuple[int, int]) -> None:
    if not bounds[0] <= value <= bounds[1]:
        raise OutOfRange(f"{titled(track)} runs from {bounds[0]} to {bounds[1]} for {name}.")


def offer_track(
    at: CommandContext,
    set_track: Callable[..., Correction],
    track: str,
    bounds: Mapping[str, tuple[int, int] | None],
    current: Callable[[str], int | None] = lambda character: None,
) -> Actions:
    """One action for all the characters whose track has the same bounds. Those with none lack the track."""
    alike: dict[tuple[int, int], list[str]] = {}
    for character, ends in bounds.items():
        if ends:
            alike.setdefault(ends, []).append(character)
    for (lowest, highest), who in alike.items():
        label = f"Set {titled(track)}" + (f" for {_first_few(at, who)}" if len(alike) > 1 else "")
        character_input = choice("Who", who, at.name, hint=lambda character: _now(current(character)))
        value_input = IntegerInput("New value", lowest, highest)
        # Not below 0 as it stands, where that would kill.
        command = set_track(STAND_IN, who[0], track, max(lowest, min(0, highest)))
        yield command.offer(label, character=character_input, value=value_input)


def _first_few(at: CommandContext, characters: Sequence[str]) -> str:
    others = [f"{len(characters) - 2} others"] if characters[3:] else map(at.name, characters[2:])
    return listed([*map(at.name, characters[:2]), *others])


def _now(value: int | None) -> str | None:
    return None if value is None else f"Now {value}"


class CharacterTrackSet(Event):
    """`track-set`, in a game where every track is a character's."""

    character: CharacterId
    track: str
    value: int

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} now has {titled(self.track)} {self.value}."


class SetCharacterTrack(Correction, Generic[CharactersGame]):
    """`set-track`, in a game where every track is a character's."""

    tracks: ClassVar[tuple[str, ...]]
    no_such_track: ClassVar[type[Refusal]] = BadTarget

    character: CharacterId
    track: str
    value: int

    @classmethod
    def bounds(cls, game: CharactersGame, character: str, track: str) -> tuple[int, int] | None:
        """The lowest and highest value, or None if the character lacks the track."""
        raise NotImplementedError

    @classmethod
    def current(cls, game: CharactersGame, character: str, track: str) -> int | None:
        """Its value now, to show beside the character's name."""
        return None

    def check(self, at: Situation[CharactersGame]) -> None:
        name = known(at, self.character).name
        bounds = self.bounds(at.game, self.character, self.track)
        if bounds is None:
            raise self.no_such_track(f"{name} has no {titled(self.track)} to set.")
        require_in_bounds(name, self.track, self.value, bounds)

    @classmethod
    def offers(cls, at: Situation[CharactersGame]) -> Actions:
        for track in cls.tracks:
            bounds = {character: cls.bounds(at.game, character, track) for character in at.game.characters}
            yield from offer_track(at, cls, track, bounds, partial(cls.current, at.game, track=track))


class HandOver(Correction, Generic[CharactersGame]):
    """Give a character to another seat, which is told the character's secrets."""

    character: CharacterId
    seat: SeatId

    def require_change_of_seat(self, at: Situation[CharactersGame]) -> None:
        character, seat = known(at, self.character), at.present(self.seat, "gm", "player")
        if character.seat == runner_of(seat):
            raise NothingChanges(f"{seat.name} runs {character.name} already.")

    @classmethod
    def offers(cls, at: Situation[CharactersGame]) -> Actions:
        """For a game in which a character that can go to one other seat can go to any."""
        runners = {seat: runner_of(at.seats[seat]) for seat in seated(at.seats, "gm", "player")}
        free = {}
        for character in at.game.characters.values():
            other = next((seat for seat in runners if runners[seat] != character.seat), None)
            if other and at.allows(cls(STAND_IN, character.id, other)):
                free[character.id] = character.seat
        for seats, who in unlike_pairs(runners, free):
            label = f"to {listed(map(at.name, seats), 'or')}"
            to = {"seat": choice("To", seats, at.name)} if seats[1:] else {}
            action = cls(STAND_IN, who[0], seats[0]).offer(label, character=choice("Who", who, at.name), **to)
            yield action.under("Hand a character over").with_warning("That seat is told the character’s secrets.")


class CharacterHandedOver(PublicEvent):
    """Another seat runs a character from now on."""

    character: CharacterId
    seat: SeatId

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} takes over {names[self.character]}."


class HandedToPlayerOrGm(CharacterHandedOver, Generic[CharactersGame]):
    """The shape of `character-handed-over` in a game whose GMs run characters too."""

    to_gm: bool
    """Whether that seat is a GM's, so that every GM runs it."""

    @classmethod
    def of(cls, character: str, seat: Seat) -> Self:
        return cls(character, seat.id, seat.role == "gm")

    def apply(self, game: CharactersGame) -> CharactersGame:
        character = updated(game.characters[self.character], seat=None if self.to_gm else self.seat)
        return updated(game, characters=put(game.characters, self.character, character))


class RetireCharacter(Correction):
    """Take a character out of the game for good. The history keeps it."""

    warning: ClassVar[str] = "The character leaves the game for good."

    character: CharacterId

    @classmethod
    def offer_among(cls, characters: Sequence[str], name: Callable[[str], str]) -> Actions:
        if characters:
            who = choice("Who", characters, name)
            yield cls(STAND_IN, characters[0]).offer("Retire a character", character=who).with_warning(cls.warning)


class CharacterRetired(PublicEvent):
    """A character leaves the game for good."""

    character: CharacterId

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} leaves the story."


class NpcScrapped(AddressedEvent):
    """The GM drops a prepared character that the table never met. Only the GMs see this."""

    retractable = True
    bookkeeping = True

    character: CharacterId

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} will not appear after all."


class SetOptions(Correction, Generic[OptionsGame]):
    """Replace the house rules. One that is left out takes its default."""

    options: HouseRules

    def check(self, at: Situation[OptionsGame]) -> None:
        if self.options == at.game.options:
            raise NothingChanges("Those are the house rules already.")

    @classmethod
    def offers(cls, at: Situation[OptionsGame]) -> Actions:
        now = at.game.options
        for rule in house_rules_of(type(now)):
            others = [value for value in rule.values if value != getattr(now, rule.id)]
            if allowed := [value for value in others if at.allows(cls(STAND_IN, replace(now, **{rule.id: value})))]:
                command = cls(STAND_IN, replace(now, **{rule.id: allowed[0]}))
                yield _with_option(command, rule.id, rule.name, allowed)


def _with_option(command: Correction, field: str, name: str, values: list[Scalar]) -> Action:
    return command.offer(name, None, **{f"options__{field}": choice(name, values)}).under("House rule")


class OptionsSet(PublicEvent, Generic[OptionsGame]):
    """The house rules change."""

    retractable = True

    options: HouseRules

    def apply(self, game: OptionsGame) -> OptionsGame:
        return updated(game, options=self.options)

    def describe(self, names: Names) -> str:
        changed = [
            f"{rule.name} ({plain_label(value).lower()})"
            for rule in house_rules_of(type(self.options))
            if (value := getattr(self.options, rule.id)) != rule.default
        ]
        return f"The house rules are now: {listed(changed)}." if changed else "The table plays with no house rules."
