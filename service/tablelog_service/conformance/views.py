"""The server reuses the JSON of what it showed last. No seat may be able to tell."""

from random import Random

import msgspec
import pytest

from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.seats import OWNER, viewer_of
from tablelog_service.api import views
from tablelog_service.campaigns.cache import CachedCampaign


@pytest.mark.parametrize("most_bytes", [views.MOST_BYTES, 2000])
def test_kept_json_is_that_of_the_view_whoever_looked_before_and_at_what_version(
    ruleset, games, monkeypatch, most_bytes
):
    monkeypatch.setattr(views, "MOST_BYTES", most_bytes)
    random, states, cached = Random(0), games[0].states, CachedCampaign(f"{ruleset.id}-{most_bytes}", ruleset, None)
    for now in states[:200]:
        for state in (now, now, random.choice(states) if random.random() < 0.2 else now):
            viewer = random.choice([OWNER, *map(viewer_of, state.table.seats.values())])
            expected = msgspec.json.encode(show_view(ruleset, cached.id, state, viewer))
            assert msgspec.json.encode(views.view_for(cached, state, viewer)) == expected
