"""The blanks in an offered command, and the values that each allows."""

from collections.abc import Callable, Iterable
from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.kernel.prose import titled
from tablelog_domain.kernel.values import MAX_NAME, MAX_PHRASE, MAX_TEXT, Value

Scalar = str | int | bool | None
S = TypeVar("S", bound=Scalar)
Label = Annotated[str, Meta(description="What to show a person, as plain text.")]


class Option(Value, omit_defaults=True):
    """One value that an input allows."""

    value: Scalar
    """What to put in the command."""
    label: Label
    hint: str | None = None
    """What choosing it does or costs, or a fact that helps to choose, as plain text."""


class _InputHints(Value, kw_only=True, omit_defaults=True):
    deliberate: bool = False
    """If true, start blank and have a person choose. The command's value is valid, but may harm, cost or reveal."""
    secondary: bool = False
    """If true, the command's value is usually right, so the input can be folded away."""


class ChoiceInput(_InputHints, tag_field="kind", tag="choice"):
    """Exactly one of some values."""

    label: Label
    options: tuple[Option, ...]
    """The values to choose from."""


class SubsetInput(_InputHints, tag_field="kind", tag="subset"):
    """A list of some of the values, none twice."""

    label: Label
    options: tuple[Option, ...]
    """The values to choose from."""
    min: int
    """The fewest to choose."""
    max: int
    """The most to choose."""


class IntegerInput(_InputHints, tag_field="kind", tag="integer"):
    """A whole number."""

    label: Label
    min: int
    """The lowest allowed."""
    max: int
    """The highest allowed."""


class TextInput(_InputHints, tag_field="kind", tag="text"):
    """Free text. If it may not be empty, the command holds a stand-in for a person to replace."""

    label: Label
    min: int
    """The fewest characters, not all of them blank."""
    max: int
    """The most characters."""


class FormInput(_InputHints, tag_field="kind", tag="form"):
    """A value to edit by its schema and the catalog. The command holds a valid example; the rules judge an edit.

    If it is `deliberate`, the example is a ready-made sheet, which nobody should send without having asked for it.
    """

    label: Label
    blank: tuple[str, ...] = ()
    """If it is `deliberate`: the example's fields that start empty. Left out, they all do."""


Input = ChoiceInput | SubsetInput | IntegerInput | TextInput | FormInput
AnyInput = TypeVar("AnyInput", bound=Input)
Hint = Callable[[S], str | None]


def deliberate(blank: AnyInput) -> AnyInput:
    """For a target, a stake, a secret to show: whatever nobody should send without having chosen it."""
    return replace(blank, deliberate=True)


def secondary(blank: AnyInput) -> AnyInput:
    """For a modifier or a note that most moves leave alone. What the command holds must be harmless."""
    return replace(blank, secondary=True)


def new_sheet(label: str, *blank: str) -> FormInput:
    """For a form whose example is a ready-made sheet. It opens without the `blank` fields, or else empty."""
    return FormInput(label, blank, deliberate=True)


def plain_label(value: Scalar) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return titled(value) if isinstance(value, str) else str(value)


def options_of(
    values: Iterable[S], name: Callable[[S], str] = plain_label, hint: Hint[S] | None = None
) -> tuple[Option, ...]:
    return tuple([Option(value, name(value), hint(value) if hint else None) for value in values])


def choice(
    label: str, values: Iterable[S], name: Callable[[S], str] = plain_label, *, hint: Hint[S] | None = None
) -> ChoiceInput:
    return ChoiceInput(label, options_of(values, name, hint))


def subset(
    label: str,
    values: Iterable[S],
    name: Callable[[S], str] = plain_label,
    least: int = 0,
    most: int | None = None,
    *,
    hint: Hint[S] | None = None,
) -> SubsetInput:
    options = options_of(values, name, hint)
    return SubsetInput(label, options, least, len(options) if most is None else min(most, len(options)))


def yes_or_no(label: str) -> ChoiceInput:
    return choice(label, (False, True))


def name_input(label: str) -> TextInput:
    return TextInput(label, 1, MAX_NAME)


def phrase_input(label: str) -> TextInput:
    return TextInput(label, 1, MAX_PHRASE)


def text_input(label: str) -> TextInput:
    return TextInput(label, 1, MAX_TEXT)


def note_input(label: str) -> TextInput:
    return TextInput(label, 0, MAX_TEXT)
