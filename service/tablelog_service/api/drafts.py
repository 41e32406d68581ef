"""Completes a command that is still being typed, so that its budgets can be worked out before it fits its schema."""

from typing import Any

import msgspec
from msgspec import inspect as types

from tablelog_domain.kernel.budgets import Budget
from tablelog_domain.kernel.commands import STAND_IN, Command
from tablelog_domain.kernel.values import type_of


def completions(body: Any, commands: tuple[type[Command], ...]) -> list[Command]:
    """Two ways to finish a command that has budgets: with the first of each open choice, and with the last."""
    named = body.get("type") if isinstance(body, dict) else None
    kind = next((each for each in commands if type_of(each) == named and each.budgets is not Command.budgets), None)
    if kind is None:
        return []
    try:
        return [msgspec.convert(_completed(body, types.type_info(kind), pick), kind) for pick in (0, -1)]
    except msgspec.ValidationError:
        return []


def least_of(first: tuple[Budget, ...], last: tuple[Budget, ...]) -> tuple[Budget, ...]:
    """So that a choice which is still open adds to no budget."""
    others = {budget.label: budget for budget in last}
    return tuple(
        msgspec.structs.replace(
            budget, spent=min(budget.spent, other.spent), allowed=min(budget.allowed, other.allowed)
        )
        for budget in first
        if (other := others.get(budget.label))
    )


def _completed(value: Any, kind: types.Type, pick: int) -> Any:
    """The nearest value that fits. A missing number is 0, or as near to it as is allowed."""
    match kind:
        case types.Metadata(inner):
            return _completed(value, inner, pick)
        case types.UnionType(members):
            return (
                None if value in (None, "") and kind.includes_none else _completed(value, _meant(value, members), pick)
            )
        case types.StructType(fields=fields, tag_field=tag_field, tag=tag):
            given = value if isinstance(value, dict) else {}
            return ({tag_field: tag} if tag_field else {}) | {
                field.encode_name: _completed(given.get(field.encode_name), field.type, pick)
                for field in fields
                if field.required or given.get(field.encode_name) is not None
            }
        case types.CollectionType(item, min_length=least, max_length=most):
            items = [each for each in value if _is_begun(each, item)][:most] if isinstance(value, list) else []
            return [_completed(each, item, pick) for each in items + [None] * ((least or 0) - len(items))]
        case types.LiteralType(values):
            return value if _is_begun(value, kind) else values[pick]
        case types.IntType(ge=low, le=high):
            number = value if type(value) is int else 0
            return min(max(number, number if low is None else low), number if high is None else high)
        case types.StrType(max_length=most):
            return value[:most] if isinstance(value, str) and value[:most].strip() else STAND_IN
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
