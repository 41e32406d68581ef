"""The Dictionary that the table writes, and the extra skill points that entries and links earn."""

from collections.abc import Iterator
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu.model.bookkeeping import entries_without
from tablelog_domain.games.mu.model.characters import Claim, EntryId
from tablelog_domain.games.mu.model.state import MAX_PARAGRAPH, DictionaryEntry, Game, Paragraph
from tablelog_domain.games.mu.model.terms import PHASES, StoryPhase
from tablelog_domain.games.mu.rules.creation import drafts
from tablelog_domain.games.mu.rules.passing import Pass, Step
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, Actions, Answer, Command, Correction
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import ChoiceInput, TextInput, choice, deliberate, name_input, subset, text_input
from tablelog_domain.kernel.prose import Names, counted, listed, sentence
from tablelog_domain.kernel.refusals import BadTarget, NotAwaited, NothingChanges, Refusal, TooMany
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, PromptId, Text, minus, put, without

MAX_ENTRIES = 256
ENTRY_INPUT = TextInput("One paragraph", 1, MAX_PARAGRAPH)


class UnknownEntry(Refusal):
    """The Dictionary has no such entry that this seat may change."""


class EntryWritten(PublicEvent, tag="entry-written"):
    """The Dictionary gains an entry, or an entry's text is replaced."""

    retractable = True

    entry: DictionaryEntry
    revised: bool = False
    """Whether it replaces the entry of the same id."""

    def apply(self, game: Game) -> Game:
        entries = sorted([*entries_without(game, self.entry.id), self.entry], key=lambda entry: entry.title.casefold())
        return replace(game, dictionary=tuple(entries))

    def describe(self, names: Names) -> str:
        opening = (
            "The Dictionary now says of"
            if self.revised
            else f"{names[self.entry.seat]} writes the Dictionary's entry on"
        )
        return sentence(f"{opening} “{self.entry.title}”: {self.entry.text}")


class EntryStruck(PublicEvent, tag="entry-struck"):
    """An entry leaves the Dictionary. The log keeps it, and its author keeps any point that it earned."""

    retractable = True

    entry: EntryId
    title: Name

    def apply(self, game: Game) -> Game:
        return replace(game, dictionary=tuple(entries_without(game, self.entry)))

    def describe(self, names: Names) -> str:
        return f"The entry “{self.title}” is struck from the Dictionary."


class StoriesLinked(PublicEvent, tag="stories-linked"):
    """Another player's sorcerer figures in one phase of a story."""

    retractable = True

    character: CharacterId
    phase: StoryPhase
    target: CharacterId
    text: Text

    def describe(self, names: Names) -> str:
        tale = f"the {self.phase.capitalize()} tale of {names[self.character]}"
        return sentence(f"{names[self.target]} has a part in {tale}: {self.text}")


class PointClaimed(PublicEvent, tag="point-claimed"):
    """A sorcerer asks the GM for a phase's extra skill point."""

    retractable = True
    bookkeeping = True

    prompt: PromptId
    character: CharacterId
    claim: Claim

    def apply(self, game: Game) -> Game:
        game = game.with_sorcerer(self.character, claims=(*game.sorcerer(self.character).claims, self.claim))
        return replace(game, claims=put(game.claims, self.character, self.prompt))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} claims the extra skill point of the {self.claim.phase.capitalize()} phase."


class ClaimsSettled(PublicEvent, tag="claims-settled"):
    """The GM grants some extra skill points. The other claims lapse, and may be made again."""

    character: CharacterId
    granted: tuple[StoryPhase, ...]

    def apply(self, game: Game) -> Game:
        kept = [
            claim for claim in game.sorcerer(self.character).claims if claim.confirmed or claim.phase in self.granted
        ]
        game = game.with_sorcerer(self.character, claims=tuple(replace(claim, confirmed=True) for claim in kept))
        return replace(game, claims=without(game.claims, self.character))

    def describe(self, names: Names) -> str:
        if not self.granted:
            return f"{names[self.character]} earns no extra skill point this time."
        points = counted(len(self.granted), "extra skill point")
        return f"{names[self.character]} earns {points}, for {listed(map(str.capitalize, self.granted))}."


def _unclaimed(game: Game, character: str) -> tuple[StoryPhase, ...]:
    sorcerer = game.sorcerer(character)
    return minus(sorcerer.told, *(claim.phase for claim in sorcerer.claims))


def _require_claimable(at: Situation[Game], character: str, phase: StoryPhase) -> None:
    if phase not in drafts.require_own_sorcerer(at, character).told:
        raise drafts.OutOfOrder(f"Tell the {phase.capitalize()} phase first.")
    if phase not in _unclaimed(at.game, character):
        raise NothingChanges(f"The extra point of the {phase.capitalize()} phase is claimed already.")


class WriteEntry(Command, tag="write-entry"):
    """Add a paragraph to the Dictionary, at any time. With `character` and `phase`, claim that phase's extra point."""

    title: Name
    text: Paragraph
    character: CharacterId | None = None
    phase: StoryPhase | None = None

    def check(self, at: Situation[Game]) -> None:
        if len(at.game.dictionary) >= MAX_ENTRIES:
            raise TooMany(f"The Dictionary holds {MAX_ENTRIES} entries at most. A GM can strike some.")
        if self.character and self.phase:
            _require_claimable(at, self.character, self.phase)
        elif self.character or self.phase:
            raise drafts.OutOfOrder("To claim an extra point, name both the character and the phase.")

    def decide(self, turn: Turn[Game]) -> Events:
        entry = DictionaryEntry(turn.fresh_id("e"), self.title, self.text, turn.seat.id)
        yield EntryWritten(entry)
        if self.character and self.phase:
            yield PointClaimed(turn.fresh_id("p"), self.character, Claim(self.phase, entry=entry.id))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        title = name_input("Title")
        yield cls(STAND_IN, STAND_IN).offer("Write in the Dictionary", title=title, text=ENTRY_INPUT)
        for found in drafts.my_sorcerers(at):
            if left := _unclaimed(at.game, found.id):
                yield cls(STAND_IN, STAND_IN, found.id, left[0]).offer(
                    f"Write in the Dictionary, for a skill point of {found.label}",
                    phase=choice("Phase", left),
                    title=title,
                    text=ENTRY_INPUT,
                )


def _editable(at: Situation[Game]) -> dict[str, DictionaryEntry]:
    return {entry.id: entry for entry in at.game.dictionary if at.is_gm or entry.seat == at.seat.id}


def _require_editable(at: Situation[Game], entry: str) -> None:
    if entry not in _editable(at):
        raise UnknownEntry(f"The Dictionary has no entry “{entry}” that {at.seat.name} may change.")


def _entry_input(entries: dict[str, DictionaryEntry]) -> ChoiceInput:
    return choice("Entry", entries, lambda entry: entries[entry].title)


class ReviseEntry(Command, tag="revise-entry"):
    """Replace the text of an entry that you wrote. A GM may revise any."""

    action_kind = "correction"

    entry: EntryId
    text: Paragraph
    title: Name | None = None
    """A new title, if it changes too."""

    def check(self, at: Situation[Game]) -> None:
        _require_editable(at, self.entry)

    def decide(self, turn: Turn[Game]) -> Events:
        entry = _editable(turn)[self.entry]
        yield EntryWritten(replace(entry, title=self.title or entry.title, text=self.text), revised=True)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if entries := _editable(at):
            command = cls(next(iter(entries)), STAND_IN)
            yield command.offer("Revise a Dictionary entry", entry=_entry_input(entries), text=ENTRY_INPUT)


class StrikeEntry(Correction, tag="strike-entry"):
    """Take an entry out of the Dictionary."""

    entry: EntryId

    def check(self, at: Situation[Game]) -> None:
        _require_editable(at, self.entry)

    def decide(self, turn: Turn[Game]) -> Events:
        yield EntryStruck(self.entry, _editable(turn)[self.entry].title)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if entries := _editable(at):
            yield cls(STAND_IN, next(iter(entries))).offer("Strike a Dictionary entry", entry=_entry_input(entries))


def _others(game: Game, character: str) -> list[str]:
    seat = game.characters[character].seat
    return [other.id for other in game.characters.values() if other.sorcerer and other.seat != seat]


class LinkStories(Command, tag="link-stories"):
    """Say how another player's sorcerer figured in one phase of yours, and claim that phase's extra point."""

    character: CharacterId
    phase: StoryPhase
    target: CharacterId
    text: Text

    def check(self, at: Situation[Game]) -> None:
        _require_claimable(at, self.character, self.phase)
        if known(at, self.target).id not in _others(at.game, self.character):
            raise BadTarget("A link is with another player's sorcerer.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield StoriesLinked(self.character, self.phase, self.target, self.text)
        yield PointClaimed(turn.fresh_id("p"), self.character, Claim(self.phase, link=self.target))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for found in drafts.my_sorcerers(at):
            if (left := _unclaimed(at.game, found.id)) and (others := _others(at.game, found.id)):
                yield cls(found.id, left[0], others[0], STAND_IN).offer(
                    f"Link a tale of {found.label} to another sorcerer, for a skill point",
                    phase=choice("Phase", left),
                    target=deliberate(choice("With", others, at.name)),
                    text=text_input("Their part in it"),
                )


def _pending(game: Game, character: str) -> tuple[StoryPhase, ...]:
    return tuple(claim.phase for claim in game.sorcerer(character).claims if not claim.confirmed)


class Confirming(Step):
    """The GM grants or declines the extra skill points that a sorcerer has claimed."""

    name = "confirming"
    label = "Confirm the extra skill points of {}"
    pass_label = "Decline the claims of {}"
    pass_warning = "No point is granted, unless it is claimed again."
    orders = ("never",)
    order_label = "Claims to extra skill points"
    ordered_by = GM_ONLY

    @classmethod
    def find(cls, game: Game) -> Iterator[Self]:
        for character, prompt in game.claims.items():
            yield cls.asking(game, prompt, character)

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield ClaimsSettled(self.about, ())


class ConfirmPoints(Answer, tag="confirm-points"):
    """Grant the extra skill points that a sorcerer has claimed. `pass` declines them all."""

    senders = GM_ONLY
    answers = ("confirming",)

    granted: Annotated[tuple[StoryPhase, ...], Meta(max_length=len(PHASES))] | None = None
    """The phases to grant, the rest being declined. Left out, all."""

    def check(self, at: Situation[Game]) -> None:
        character = Confirming.at(at, self.prompt).about
        if unasked := minus(self.granted or (), *_pending(at.game, character)):
            raise NotAwaited(f"{at.name(character)} has no open claim for the {unasked[0].capitalize()} phase.")

    def decide(self, turn: Turn[Game]) -> Events:
        character = Confirming.at(turn, self.prompt).about
        pending = _pending(turn.game, character)
        yield ClaimsSettled(character, tuple(p for p in pending if self.granted is None or p in self.granted))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Confirming.answerable(at):
            pending = _pending(at.game, step.about)
            label = f"Grant extra skill points to {at.name(step.about)}"
            yield cls(step.prompt, pending).offer(label, granted=subset("Phases", pending, least=1)).as_usual()
