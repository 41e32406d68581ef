"""What a system's types must be like, to be stored, hashed and published."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from msgspec import inspect as types

from tablelog_domain.kernel import common
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.events import AddressedEvent, Event, PublicEvent
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.values import type_of
from tablelog_domain.testing.assertions import assert_none
from tablelog_domain.testing.playthroughs import Subject
from tablelog_service.contract.docstrings import class_doc, field_doc, reachable, struct_of

MAX_SAFE_INTEGER = 2**53 - 1


def _published(ruleset: Ruleset[Any]) -> list[types.StructType]:
    vocabulary = vocabulary_of(ruleset)
    return _structs(*vocabulary.commands, *vocabulary.events, ruleset.view_type, type(ruleset.catalog))


def _structs(*roots: object) -> list[types.StructType]:
    return [info for info in reachable(*roots) if isinstance(info, types.StructType)]


def _parts(info: types.Type) -> Iterator[types.Type]:
    """A field's type, and those inside it, short of other Structs."""
    yield info
    match info:
        case types.Metadata(inner) | types.CollectionType(inner):
            yield from _parts(inner)
        case types.UnionType(members) | types.TupleType(members):
            yield from (part for member in members for part in _parts(member))


def _fields_with(fault: Callable[[types.Type], bool], *roots: object) -> list[str]:
    fields = ((info, field) for info in _structs(*roots) for field in info.fields)
    return sorted(
        f"{struct_of(info).__name__}.{each.name}" for info, each in fields if any(map(fault, _parts(each.type)))
    )


def check_events(subject: Subject) -> None:
    """Every type of event says who sees it, and how it is told."""
    events = vocabulary_of(subject.ruleset).events
    unaddressed = (each for each in events if issubclass(each, PublicEvent) == issubclass(each, AddressedEvent))
    assert_none((each.__name__ for each in unaddressed), "Must be either a PublicEvent or an AddressedEvent")
    assert_none((each.__name__ for each in events if each.describe is Event.describe), "Needs a `describe`")


def check_names(subject: Subject) -> None:
    """No two commands, events, error codes or published classes share a name."""
    vocabulary = vocabulary_of(subject.ruleset)
    structs = {struct_of(info) for info in _published(subject.ruleset)}
    for names in (
        map(type_of, vocabulary.commands),
        map(type_of, vocabulary.events),
        (refusal.code for refusal in vocabulary.refusals),
        (struct.__name__ for struct in structs),
    ):
        twice = (name for name, count in Counter(names).items() if count > 1)
        assert_none(twice, "Used twice, by the game or by the game and the kernel")


def check_common_shapes(subject: Subject) -> None:
    """What games have in common has the common shape."""
    kinds = (*subject.ruleset.commands, *subject.ruleset.events)
    odd = (kind.__name__ for kind in kinds if not issubclass(kind, getattr(common, kind.__name__, object)))
    assert_none(odd, "Must extend the class of the same name in kernel.common")


def _is_unbounded(info: types.Type) -> bool:
    if isinstance(info, types.IntType):
        return info.ge is None or info.le is None or not -MAX_SAFE_INTEGER <= info.ge <= info.le <= MAX_SAFE_INTEGER
    if isinstance(info, types.StrType | types.CollectionType):
        return info.max_length is None
    return isinstance(info, types.DictType)


def check_bounds(subject: Subject) -> None:
    """Everything that a seat can send is bounded."""
    unbounded = _fields_with(_is_unbounded, *vocabulary_of(subject.ruleset).commands)
    assert_none(unbounded, "Needs `Meta(ge=…, le=…)` or `Meta(max_length=…)`, and cannot be a dict")


def check_plain(subject: Subject) -> None:
    """What is published has no float, dict, set, fixed tuple or untyped part."""
    ruleset = subject.ruleset
    vague = types.FloatType | types.DictType | types.SetType | types.FrozenSetType | types.AnyType | types.TupleType
    own = (*ruleset.commands, *ruleset.events, ruleset.view_type, type(ruleset.catalog))
    found = _fields_with(lambda info: isinstance(info, vague), *own)
    assert_none(found, "Use whole numbers, text, lists and classes in")


def check_described(subject: Subject) -> None:
    """Every published class, field and error code is described."""
    missing = [refusal.code for refusal in vocabulary_of(subject.ruleset).refusals if not refusal.__doc__]
    for info in _published(subject.ruleset):
        struct = struct_of(info)
        missing += [] if class_doc(struct) else [struct.__name__]
        missing += [f"{struct.__name__}.{field.name}" for field in info.fields if not field_doc(struct, field)]
    assert_none(missing, "Needs a docstring, or a string under the field")
