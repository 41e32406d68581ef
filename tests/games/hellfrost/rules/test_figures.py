from tablelog_domain.games.hellfrost import RULESET
from tablelog_domain.games.hellfrost.data import samples
from tablelog_domain.games.hellfrost.rules.creation.characters import CreateCharacter
from tablelog_domain.games.hellfrost.rules.figures import Figures
from tablelog_domain.testing import ADA, BRAM, Spec


def test_the_view_works_out_the_figures():
    table = Spec(RULESET).play(ADA, CreateCharacter(samples.HEROES["warrior"]))
    assert table.view(BRAM).characters[0].figures == Figures(8, 8, 6, 6, 0)
