import pytest

from tablelog_domain.kernel.prose import capitalised


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("the Witch King attacks.", "The Witch King attacks."),
        ("élise waits.", "Élise waits."),
        ("iRobot attacks.", "iRobot attacks."),
        ("“no”, she says.", "“no”, she says."),
        ("", ""),
    ],
)
def test_a_sentence_starts_with_a_capital_unless_its_first_word_has_its_own(written, shown):
    assert capitalised(written) == shown
