"""What a system's types must be like, to be stored, hashed and published."""

from collections import Counter

from msgspec import inspect as types

from tablelog_domain.kernel import common
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.events import AddressedEvent, Event, PublicEvent
from tablelog_domain.kernel.values import type_of
from tablelog_service.contract.docstrings import class_doc, field_doc, reachable, struct_of

MAX_SAFE_INTEGER = 2**53 - 1


def published(ruleset):
    vocabulary = vocabulary_of(ruleset)
    return reachable(*vocabulary.commands, *vocabulary.events, ruleset.view_type, type(ruleset.catalog))


def test_every_event_type_declares_who_sees_it_and_how_it_is_told(ruleset):
    for event in vocabulary_of(ruleset).events:
        assert issubclass(event, PublicEvent) != issubclass(event, AddressedEvent), event
        assert event.describe is not Event.describe, event


def test_no_two_things_share_a_name(ruleset):
    vocabulary = vocabulary_of(ruleset)
    structs = {struct_of(info) for info in published(ruleset) if isinstance(info, types.StructType)}
    for names in (
        map(type_of, vocabulary.commands),
        map(type_of, vocabulary.events),
        (refusal.code for refusal in vocabulary.refusals),
        (struct.__name__ for struct in structs),
    ):
        assert [name for name, count in Counter(names).items() if count > 1] == []


def test_what_games_have_in_common_has_the_common_shape(ruleset):
    for message in ruleset.commands + ruleset.events:
        assert issubclass(message, getattr(common, message.__name__, object)), message


def test_everything_that_a_seat_can_send_is_bounded(ruleset):
    for info in reachable(*vocabulary_of(ruleset).commands):
        assert not isinstance(info, types.DictType), "use a list of Structs, or a Struct"
        if isinstance(info, types.IntType):
            assert None not in (info.ge, info.le), info
            assert -MAX_SAFE_INTEGER <= info.ge <= info.le <= MAX_SAFE_INTEGER
        if isinstance(info, types.StrType | types.CollectionType):
            assert info.max_length is not None, info


def test_what_is_published_has_no_float_map_set_or_untyped_part(ruleset):
    vague = types.FloatType | types.DictType | types.SetType | types.FrozenSetType | types.AnyType | types.TupleType
    own = reachable(*ruleset.commands, *ruleset.events, ruleset.view_type, type(ruleset.catalog))
    assert [info for info in own if isinstance(info, vague)] == []


def test_every_published_type_field_and_code_is_described(ruleset):
    missing = [refusal.code for refusal in vocabulary_of(ruleset).refusals if not refusal.__doc__]
    for info in published(ruleset):
        if isinstance(info, types.StructType):
            struct = struct_of(info)
            missing += [] if class_doc(struct) else [struct.__name__]
            missing += [f"{struct.__name__}.{field.name}" for field in info.fields if not field_doc(struct, field)]
    assert missing == []
