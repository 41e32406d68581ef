"""Each game's picture, on the demo's campaigns."""

import pytest

from tablelog_domain.systems import SYSTEMS
from tests.web.browsing import PHONE


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sample_fits_a_phone_from_start_to_end(demo, visit, system):
    link = demo.links[system]["Owner"]
    owner = visit(f"{link}/replay/1")
    owner.page.set_viewport_size(PHONE)
    for version in range(demo.read(link)["version"], 0, -8):
        owner.page.locator(".rail input").fill(str(version))
        owner.sees_version(version)
        owner.check_the_page()
