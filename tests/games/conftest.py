import pytest

from tablelog_domain.systems import SYSTEMS


@pytest.fixture(params=SYSTEMS)
def ruleset(request):
    return SYSTEMS[request.param]
