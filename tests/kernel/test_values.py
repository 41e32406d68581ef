from collections import ChainMap

from tablelog_domain.kernel.values import put, without


def test_put_and_without_take_any_mapping_and_give_a_plain_dict():
    mapping = ChainMap({"a": 1}, {"b": 2})
    changed, left = put(mapping, "c", 3), without(mapping, "b")
    assert (type(changed), changed) == (dict, {"a": 1, "b": 2, "c": 3})
    assert (type(left), left) == (dict, {"a": 1})
    assert mapping == {"a": 1, "b": 2}
