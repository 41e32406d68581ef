"""What the fields of a sheet may hold, given the rest of it. `POST checks` tells these to a character builder."""

from collections.abc import Callable, Iterable, Iterator

from tablelog_domain.kernel.inputs import Hint, Option, S, options_of, plain_label
from tablelog_domain.kernel.values import Value


class FieldChoices(Value, omit_defaults=True):
    """What one field of a sheet may hold, as the rest of it stands. Budgets and repeats are judged apart."""

    pointer: str
    """The field, as a JSON pointer into the command. A step that is `*` stands for any row, or any field."""
    options: tuple[Option, ...]
    """Its legal values, null included, or for a list those of its items.

    With none, and not `free`, the field does not apply: hide it while it holds its default.
    """
    free: bool = False
    """If true, the options are only suggestions, and the field takes whatever its schema allows."""
    hint: str | None = None
    """What the field costs or means on this sheet, as plain text."""


Choices = Iterator[FieldChoices]


def one_of(
    pointer: str,
    values: Iterable[S],
    name: Callable[[S], str] = plain_label,
    *,
    each: Hint[S] | None = None,
    hint: str | None = None,
) -> FieldChoices:
    """`each` gives an option's own hint, and `hint` is the field's."""
    return FieldChoices(pointer, options_of(values, name, each), hint=hint)


def not_applicable(pointer: str) -> FieldChoices:
    return FieldChoices(pointer, ())


def free(pointer: str, hint: str | None = None, suggestions: Iterable[str] = ()) -> FieldChoices:
    return FieldChoices(pointer, options_of(suggestions, str), free=True, hint=hint)
