"""Completes a command that is still being typed, so that the rules can judge it before it fits its schema.

A choice that is still open is made in two ways, and only what holds for both is told.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import inspect as types
from msgspec.structs import replace

from tablelog_domain.kernel.budgets import Budget
from tablelog_domain.kernel.choices import FieldChoices
from tablelog_domain.kernel.commands import STAND_IN, Command
from tablelog_domain.kernel.refusals import Fault
from tablelog_domain.kernel.table.context import TableCommand
from tablelog_domain.kernel.values import type_of


def completions(body: Any, commands: tuple[type[Command], ...]) -> tuple[list[Command], set[str]]:
    """A game's command with the first of each open choice, and with the last; and the lists that lost an empty row."""
    named = body.get("type") if isinstance(body, dict) else None
    kind = next((each for each in commands if type_of(each) == named and not issubclass(each, TableCommand)), None)
    if kind is None:
        return [], set()
    info, gaps = types.type_info(kind), set[str]()
    try:
        return [msgspec.convert(_completed(body, info, pick, "", gaps), kind) for pick in (0, -1)], gaps
    except msgspec.ValidationError:
        return [], set()


def least_of(first: tuple[Budget, ...], last: tuple[Budget, ...]) -> tuple[Budget, ...]:
    """So that a choice which is still open adds to no budget."""
    others = {budget.label: budget for budget in last}
    return tuple(
        replace(budget, spent=min(budget.spent, other.spent), allowed=min(budget.allowed, other.allowed))
        for budget in first
        if (other := others.get(budget.label))
    )


def shared_choices(
    first: Iterable[FieldChoices], last: Iterable[FieldChoices], gaps: set[str]
) -> Iterator[FieldChoices]:
    """So that a field which turns on an open choice has no options until that is made."""
    ours, theirs = ({each.pointer: each for each in choices} for choices in (first, last))
    for pointer in ours | theirs:
        one, other = ours.get(pointer) or theirs[pointer], theirs.get(pointer) or ours[pointer]
        if one.free:
            one, other = other, one
        values = {option.value for option in other.options}
        options = tuple(option for option in one.options if option.value in values or other.free > one.free)
        if not _is_renumbered(pointer, gaps):
            yield replace(one, options=options, hint=one.hint if one.hint == other.hint else None)


def sure_faults(
    first: tuple[Fault, ...], last: tuple[Fault, ...], slips: tuple[Fault, ...], gaps: set[str]
) -> Iterator[Fault]:
    """The rules that are broken by what was typed, and not by what was made up to complete it."""
    for fault in first:
        is_made_up = STAND_IN in fault.detail or any(_overlap(fault.pointer, slip.pointer) for slip in slips)
        if fault in last and not is_made_up and not _is_renumbered(fault.pointer, gaps):
            yield fault


def _overlap(one: str, other: str) -> bool:
    return f"{one}/".startswith(f"{other}/") or other.startswith(f"{one}/")


def _is_renumbered(pointer: str, gaps: set[str]) -> bool:
    return any(pointer.startswith(f"{gap}/") and not pointer.startswith(f"{gap}/*") for gap in gaps)


def _completed(value: Any, kind: types.Type, pick: int, pointer: str, gaps: set[str]) -> Any:
    """The nearest value that fits. A missing number is 0, or as near to it as is allowed."""
    match kind:
        case types.Metadata(inner):
            return _completed(value, inner, pick, pointer, gaps)
        case types.UnionType(members):
            if value in (None, "") and kind.includes_none:
                return None
            return _completed(value, _meant(value, members), pick, pointer, gaps)
        case types.StructType(fields=fields, tag_field=tag_field, tag=tag):
            given = value if isinstance(value, dict) else {}
            return ({tag_field: tag} if tag_field else {}) | {
                name: _completed(given.get(name), field.type, pick, f"{pointer}/{name}", gaps)
                for field in fields
                if given.get(name := field.encode_name) is not None or field.required
            }
        case types.CollectionType(item, min_length=least, max_length=most):
            items = [each for each in value if _is_begun(each, item)][:most] if isinstance(value, list) else []
            if items and items != value[: len(items)]:
                gaps.add(pointer)
            items += [None] * ((least or 0) - len(items))
            return [_completed(each, item, pick, f"{pointer}/{index}", gaps) for index, each in enumerate(items)]
        case types.LiteralType(values):
            return value if _is_begun(value, kind) else values[pick]
        case types.IntType(ge=low, le=high):
            number = value if type(value) is int else 0
            return min(max(number, number if low is None else low), number if high is None else high)
        case types.StrType(min_length=least, max_length=most):
            text = value[:most] if isinstance(value, str) else ""
            return text if text.strip() or not least else STAND_IN
        case types.BoolType():
            return value is True
    return value


def _is_begun(value: Any, kind: types.Type) -> bool:
    """An empty row of a list counts for nothing, and nor does a choice that is half typed."""
    if isinstance(kind, types.Metadata):
        return _is_begun(value, kind.type)
    if isinstance(kind, types.LiteralType):
        return type(value) in (str, int) and value in kind.values
    return value not in (None, "", {})


def _meant(value: Any, members: tuple[types.Type, ...]) -> types.Type:
    for member in members:
        if (
            isinstance(member, types.StructType)
            and isinstance(value, dict)
            and value.get(member.tag_field) == member.tag
        ):
            return member
    return members[0]
