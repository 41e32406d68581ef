"""Taking back chat, a whisper or narration."""

from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.recent_words import KEPT
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import choice, deliberate
from tablelog_domain.kernel.refusals import NothingChanges, OutOfRange, Refusal
from tablelog_domain.kernel.seats import viewer_of
from tablelog_domain.kernel.table.context import TableCommand, TableContext, TableTurn
from tablelog_domain.kernel.table.words import Words, WordsRetracted
from tablelog_domain.kernel.values import Version


class NothingToRetract(Refusal):
    """This seat saw no chat, whisper or free narration at that version."""


class NotYourWords(Refusal):
    """Only their author or a GM may take words back."""


def _may_retract(at: TableContext, author: str) -> bool:
    return at.is_gm or author == at.seat.id


class Retract(TableCommand, tag="retract"):
    """Take back chat, a whisper or free narration: your own, or as a GM any that you saw. It cannot be undone.

    From then on only the owner's archive holds the words. Any such entry will do, though only the newest are offered.
    """

    senders = ("gm", "player", "spectator")
    looks_back = True

    version: Version
    """The entry that holds the words."""

    def check(self, at: TableContext) -> None:
        if self.version > at.campaign.version:
            raise OutOfRange(f"The log ends at version {at.campaign.version}.")

    def decide(self, turn: TableTurn) -> Events:
        (entry,) = turn.log.entries(self.version - 1, self.version)
        said = entry.events[0] if entry.events else None
        # A whisper to others must look like any other entry that holds no words.
        if not (said and isinstance(said.data, Words) and viewer_of(turn.seat).sees(said.audience)):
            raise NothingToRetract(f"You saw no chat, whisper or free narration at version {self.version}.")
        if not _may_retract(turn, said.data.seat):
            raise NotYourWords
        if spans.holds(turn.table.retracted, self.version):
            raise NothingChanges(f"The words of version {self.version} were taken back already.")
        yield WordsRetracted(self.version, turn.seat.id).shown_to(said.audience)

    @classmethod
    def offers(cls, at: TableContext) -> Actions:
        heard = (each for each in at.table.recent_words.heard_by(at.seat.id) if _may_retract(at, each[1]))
        labels = {
            version: f"{at.name(author)}’s {'whisper' if is_whisper else 'words'} at version {version}"
            for version, author, is_whisper in sorted(heard, reverse=True)[:KEPT]
        }
        if labels:
            which = deliberate(choice("Which", labels, labels.__getitem__))
            yield cls(max(labels)).offer("Take back words", version=which).with_warning("This cannot be undone.")
