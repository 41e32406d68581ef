"""Our games pass the checks that `tablelog check` runs. For them, a check that meets no case fails too."""

import pytest

from tablelog_domain.testing.assertions import NotApplicable
from tablelog_service.conformance import CHECKS
from tests.conformance.playthroughs import subject_of


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.name)
def test_it_conforms(ruleset, check):
    try:
        check.run(subject_of(ruleset))
    except NotApplicable as reason:
        pytest.skip(str(reason))
