from itertools import product
from random import Random

import pytest

from tablelog_domain.kernel.pairing import unlike_pairs


def test_at_a_small_table_each_first_thing_has_one_menu():
    seats, characters = {"gm": None, "ada": "ada", "bram": "bram"}, {"orc": None, "vera": "ada"}
    menus = [(["gm"], ["vera"]), (["ada"], ["orc"]), (["bram"], ["orc", "vera"])]
    assert list(unlike_pairs(seats, characters)) == menus


@pytest.mark.parametrize(("many_firsts", "many_seconds"), [(0, 5), (5, 0), (24, 25), (25, 25), (2, 320), (127, 252)])
def test_the_menus_mix_every_unlike_pair_once_and_no_other(many_firsts, many_seconds):
    random = Random(many_firsts)
    firsts, seconds = (
        {n: random.randrange(many_firsts + 1) for n in range(many)} for many in (many_firsts, many_seconds)
    )
    mixed = [pair for menus in unlike_pairs(firsts, seconds) for pair in product(*menus)]
    assert sorted(mixed) == [(one, other) for one, other in product(firsts, seconds) if firsts[one] != seconds[other]]
