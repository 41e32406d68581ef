import pytest

from tablelog_domain.kernel.namesakes import Namesake, next_number


@pytest.mark.parametrize(
    ("known", "alone", "in_a_group"),
    [
        ([], None, 1),
        ([("Goblin", None)], None, 1),
        ([("Orc", None)], 2, 2),
        ([(" orc", None), ("ORC", 4)], 5, 5),
        ([("Orc 2", None)], None, 1),
        ([("Orc", None), ("Orc 2", None)], 3, 3),
    ],
)
def test_a_newcomer_gets_the_first_number_after_its_namesakes_that_nobody_is_called_by(known, alone, in_a_group):
    others = [Namesake(*each) for each in known]
    assert (next_number("Orc", others), next_number("Orc", others, always=True)) == (alone, in_a_group)


def test_a_name_that_was_typed_with_anothers_number_is_told_apart_too():
    assert next_number("Orc 2", [Namesake("Orc", 2)]) == 2
