import json

import jsonpatch
import msgspec
from hypothesis import given
from hypothesis import strategies as st
from msgspec import UNSET, Raw

from tablelog_domain.kernel.values import Value
from tablelog_service.json_patch import diff


class Sword(Value, tag="sword", rename={"edge": "a/b"}):
    edge: object
    hilt: object = UNSET


class Shield(Value, tag="shield", omit_defaults=True):
    dents: object = None


def as_json(value):
    return json.loads(msgspec.json.encode(value))


LEAVES = st.sampled_from([None, True, False, 0, 1, "", "a", "1"])
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.one_of(
        st.lists(inner, max_size=4),
        st.tuples(inner, inner),
        st.dictionaries(st.sampled_from(["a", "", "~", "/", "~1", "0"]), inner, max_size=3),
        st.dictionaries(st.integers(0, 2), inner, max_size=2),
        st.builds(Sword, inner | st.just(UNSET), inner),
        st.builds(Shield, inner),
        inner.map(lambda value: Raw(msgspec.json.encode(value))),
    ),
    max_leaves=8,
)


ARRAYS = st.lists(VALUES, max_size=3) | st.lists(LEAVES, max_size=9)


@given(ARRAYS, ARRAYS)
def test_another_library_applies_the_patch_and_gets_the_new_value(old, new):
    patched = jsonpatch.apply_patch(as_json(old), as_json(diff(old, new)))
    assert json.dumps(patched, sort_keys=True) == json.dumps(as_json(new), sort_keys=True)


def test_a_small_change_is_a_small_patch():
    assert diff({"cast": [1, 2]}, {"cast": (1, 2)}) == []
    assert as_json(diff([1, 2, 3, 4], [1, 3, 4])) == [{"op": "remove", "path": "/1"}]
    assert as_json(diff([2, 3], [None, 2, 3])) == [{"op": "add", "path": "/0", "value": None}]
    assert as_json(diff(Sword(1), Sword(True))) == [{"op": "replace", "path": "/a~1b", "value": True}]


def test_items_that_stay_are_left_alone_between_those_that_come_and_go():
    assert as_json(diff(list("abcde"), list("xabdey"))) == [
        {"op": "add", "path": "/0", "value": "x"},
        {"op": "remove", "path": "/3"},
        {"op": "add", "path": "/5", "value": "y"},
    ]
    assert as_json(diff([Sword("old", 1)], [Sword("new", 1), Sword("old", 2)]))[1:] == [
        {"op": "replace", "path": "/1/hilt", "value": 2}
    ]
    assert len(diff(list("abcdef"), list("fabcde"))) == len(diff(list("abcdef"), list("bcdefa"))) == 2


def test_a_value_that_both_share_is_not_opened():
    class Watched(Value):
        inside: object

    shared = Watched(lambda: "msgspec cannot encode this")
    assert as_json(diff({"shared": shared, "n": 1}, {"shared": shared, "n": 2})) == [
        {"op": "replace", "path": "/n", "value": 2}
    ]
