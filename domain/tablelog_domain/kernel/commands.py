"""What a seat asks for. A command's class holds its fields, its guards, its rule and how it is offered."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.kernel.budgets import Budgets
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import FormInput, Input, Label, TextInput, deliberate, text_input
from tablelog_domain.kernel.prose import capitalised
from tablelog_domain.kernel.seats import Role
from tablelog_domain.kernel.values import PromptId, Text, Value, kebab

ActionKind = Literal["awaited", "open", "correction", "table"]
GM_ONLY: tuple[Role, ...] = ("gm",)
PLAYERS_ONLY: tuple[Role, ...] = ("player",)
STAND_IN = "…"
"""What an offered command holds where a person must write something."""


class Command(Value, tag_field="type", tag=kebab):
    """Something that a seat asks for. `type` says what."""

    senders: ClassVar[tuple[Role, ...]] = ("gm", "player")
    action_kind: ClassVar[ActionKind] = "open"
    answers: ClassVar[tuple[str, ...]] = ()
    """The names of the steps that this command answers."""

    def check(self, at: Any) -> None:
        """Raise a `Refusal` unless this is legal. It has no chance to draw from, so a refusal cannot probe a roll.

        It may read only what the sender was shown.
        """

    def budgets(self, at: Any) -> Budgets:
        """What its sheet spends, by the figures that `check` judges, whether or not `check` passes.

        Like `check`, it may read only what the sender was shown. Raising a `Refusal` withholds them all.
        """
        return iter(())

    def choices(self, at: Any) -> Choices:
        """What the fields of its sheet may hold, given the rest, and what each costs. At most one entry for a field.

        Like `budgets`, it may read only what the sender was shown, and raising a `Refusal` withholds them all.
        """
        return iter(())

    def decide(self, turn: Any) -> Events:
        """Yield what happens. It never refuses. `turn.game` takes in each event as it is yielded."""
        raise NotImplementedError

    @classmethod
    def offers(cls, at: Any) -> Actions:
        """Yield candidates for this seat. Those that `check` refuses are dropped, so its guards need no repeating."""
        raise NotImplementedError

    def offer(self, label: str, action_kind: ActionKind | None = None, /, **inputs: Input) -> Action:
        """This command as an action. Each keyword names a field to fill in; `a__b` is the field `b` inside `a`."""
        pointers = {"/" + field.replace("__", "/"): blank for field, blank in inputs.items()}
        return Action(label, action_kind or self.action_kind, self, pointers)


class Action(Value, omit_defaults=True):
    """A command that this seat could send now."""

    label: Label
    kind: ActionKind
    """`awaited`: play waits for this seat. `open`: play at will. `correction`: the GM's fiat. `table`: not play."""
    command: Command
    """Accepted as it stands, and with any mix of the values that `inputs` allows."""
    inputs: dict[str, Input]
    """What may be changed in the command, by JSON pointer."""
    group: str | None = None
    """A heading that it shares with related actions, such as the name of the character who would act."""
    short_label: str | None = None
    """What to call it under that heading. `label` holds both."""
    usual: bool = False
    """Whether it is the usual answer, or the move that carries play on. As it opens it harms and spends nothing."""
    warning: str | None = None
    """What it destroys, costs or reveals, as plain text. Show this, and have a person confirm before it is sent."""

    def under(self, group: str) -> Action:
        """`offer("attack").under("Vera")` is labelled "Vera: attack"."""
        return replace(self, label=f"{group}: {self.label}", group=group, short_label=capitalised(self.label))

    def as_usual(self, usual: bool = True) -> Action:
        return replace(self, usual=usual)

    def with_warning(self, warning: str | None) -> Action:
        return replace(self, warning=warning)


Actions = Iterator[Action]


class Answer(Command):
    """A command that answers a prompt. One that names a closed prompt is refused as `stale` before its own guards."""

    action_kind: ClassVar[ActionKind] = "awaited"

    prompt: PromptId


class Correction(Command):
    """The GM's fiat. The log opens it with `corrected`, shown to whoever sees its first event."""

    senders = GM_ONLY
    action_kind: ClassVar[ActionKind] = "correction"

    reason: Annotated[Text, Meta(description="Why, for those who see the correction.")]

    def offer(self, label: str, action_kind: ActionKind | None = None, /, **inputs: Input) -> Action:
        """No correction has a usual value, so whatever is picked starts blank."""
        blanks = {
            field: blank if blank.secondary or isinstance(blank, TextInput | FormInput) else deliberate(blank)
            for field, blank in inputs.items()
        }
        return super().offer(label, action_kind, **blanks, reason=text_input("Reason"))
