from tablelog_domain.kernel.events import Heading
from tablelog_domain.profiles.erzulie import everyone_goes_home
from tablelog_domain.projections.chronicle import Storyteller
from tablelog_service.history import queries
from tests.support.tables import runner


def test_a_vignette_says_who_started_it_and_the_round_goes_on_under_another_heading():
    table = everyone_goes_home()
    story = list(queries.story(runner(table, None), Storyteller()))
    opened = [(part.title, story[n + 1].text) for n, part in enumerate(story) if isinstance(part, Heading)]
    name = opened[1][0].removesuffix(" against Dark Soul 1")
    assert opened == [
        ("Midnight", "The bell tolls twelve times, and the gates swing open."),
        (f"{name} against Dark Soul 1", f"{name} confronts Dark Soul 1, and the past rises around them."),
        ("Back in the graveyard", "The memory fades."),
    ]
