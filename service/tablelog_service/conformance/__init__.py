"""The whole conformance suite: the domain's checks, and those that need the contract, history or streams."""

from tablelog_domain.testing import conformance
from tablelog_domain.testing.conformance import checks_in
from tablelog_service.conformance import changes, history, summaries, types, views

CHECKS = [*checks_in(types), *conformance.CHECKS, *checks_in(history, changes, summaries, views)]
