from tablelog_domain.games.erzulie import RULESET
from tablelog_domain.games.erzulie.data import samples
from tablelog_domain.games.erzulie.rules.creation.characters import CreateCharacter
from tablelog_domain.games.erzulie.rules.creation.legality import faults_of
from tablelog_domain.testing import ADA, Spec
from tests.games.erzulie.givens import sheet


def test_a_refused_sheet_lists_every_broken_rule():
    table = Spec(RULESET).when(ADA, CreateCharacter(sheet("Ninon", "female", ("Lying", "lying", " LYING"), 3, 3)))
    table.then_refused("illegal-sheet")
    assert [fault.pointer for fault in table.refusal.errors] == ["/sheet/talents", "/sheet/regret/number"]


def test_every_sample_is_legal_and_has_a_name_of_its_own():
    sheets = [samples.example(slot) for slot in range(27)]
    assert [fault for sample in sheets for fault in faults_of(sample)] == []
    assert len({sample.name for sample in sheets}) == 27
