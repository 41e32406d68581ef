"""The server reuses the JSON of what it showed last. No seat may be able to tell."""

from random import Random
from unittest.mock import patch

import msgspec

from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.seats import OWNER, viewer_of
from tablelog_domain.testing.playthroughs import Subject
from tablelog_service.api import views
from tablelog_service.campaigns.cache import CachedCampaign, Head
from tablelog_service.campaigns.credentials import Credentials


def check_kept_json(subject: Subject) -> None:
    """A view's kept JSON is that of the view, whoever looked before and at whatever version."""
    ruleset, game = subject.ruleset, subject.games[0]
    for most_bytes in (views.MOST_BYTES, 2000):
        random, states = Random(0), game.states
        cached = CachedCampaign(f"{ruleset.id}-{most_bytes}", ruleset, Head(states[0], Credentials(b""), 0))
        with patch.object(views, "MOST_BYTES", most_bytes):
            for now in states[:200]:
                for state in (now, now, random.choice(states) if random.random() < 0.2 else now):
                    viewer = random.choice([OWNER, *map(viewer_of, state.table.seats.values())])
                    expected = msgspec.json.encode(show_view(ruleset, cached.id, state, viewer))
                    kept = msgspec.json.encode(views.view_for(cached, state, viewer))
                    assert kept == expected, f"{game.at(state, viewer.seat)}, the kept JSON is out of date"
