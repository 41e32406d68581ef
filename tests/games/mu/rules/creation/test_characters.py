import pytest
from msgspec.structs import replace

from tablelog_domain.games.mu import RULESET
from tablelog_domain.games.mu.data import samples
from tablelog_domain.games.mu.model.characters import Demon, Pools
from tablelog_domain.games.mu.rules.creation.characters import CreateCharacter
from tablelog_domain.testing import ADA, WATCHER, Spec


@pytest.mark.parametrize("past", [6, 5])
def test_korto_is_accepted_as_printed_with_or_without_the_crucibles_point(past):
    table = Spec(RULESET).play(ADA, CreateCharacter(replace(samples.KORTO, pools=Pools(3, 2, 2, past))))
    korto, gnaw = table.view(WATCHER).characters
    own = korto.sorcerer
    assert (own.pools, own.humanity, own.refresh, own.hope, own.despair) == (Pools(3, 2, 2, 6), 5, 7, 5, 2)
    assert (korto.health.capacity, korto.resolve.capacity, own.unspent_points) == (3, 3, 0)
    assert sum(skill.rating for skill in korto.skills) == 39
    assert [skill.name for skill in korto.skills if skill.adjective == "Fantastic"] == ["Sweat", "Steel", "Provoke"]
    assert [aspect.type for aspect in korto.aspects] == ["lore", "past", "stamina", "will", "hope", "despair", "past"]
    assert (gnaw.name, gnaw.seat, gnaw.demon) == (korto.aspects[0].name, None, Demon(2, "bound", korto.id))
