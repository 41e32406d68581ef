"""Each game's playthroughs, played once for all the tests that use them."""

import os
from functools import cache

from tablelog_domain.testing.playthroughs import Playthrough, Subject  # noqa: F401
from tablelog_domain.testing.profile import profile_of

# For a longer hunt: TABLELOG_TEST_SEED=7 make test ARGS=tests/conformance
SEED = int(os.environ.get("TABLELOG_TEST_SEED") or 0)


@cache
def subject_of(ruleset):
    return Subject(ruleset, profile_of(ruleset), SEED, thorough=bool(SEED))


def playthroughs_of(ruleset):
    return subject_of(ruleset).games
