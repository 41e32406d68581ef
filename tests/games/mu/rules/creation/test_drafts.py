from tablelog_domain.games.mu.model.characters import FirstDemon, Pools
from tablelog_domain.games.mu.model.sheets import Training
from tablelog_domain.games.mu.model.terms import PHASES
from tablelog_domain.games.mu.model.traits import Aspect, Skills
from tablelog_domain.games.mu.rules.creation.characters import FinishCharacter
from tablelog_domain.games.mu.rules.creation.drafts import (
    BuySkills,
    DividePools,
    SkillsBought,
    TaleTold,
    TameDemon,
    TellTale,
)
from tablelog_domain.testing import ADA, BRAM
from tests.games.mu.givens import ORU, draft, faults, sheet


def test_the_humanity_phase_gives_a_hope_and_a_despair_aspect():
    table = draft().when(ADA, TellTale(ORU, "humanity", "Rain"))
    assert faults(table) == [("/despair", "The Humanity phase, and no other, gives a Despair aspect.")]
    hope = Aspect("a3-1", "Rain", type="hope", phase="humanity")
    despair = Aspect("a3-2", "Dust", type="despair", phase="humanity")
    table.when(ADA, TellTale(ORU, "humanity", "Rain", "Once…", "Dust"))
    table.then(TaleTold(ORU, "humanity", (hope, despair), "Once…"))


def test_the_steps_keep_their_order():
    table = draft("past", "stamina", "will", pools=Pools(3, 3, 3, 3))
    table.when(ADA, TellTale(ORU, "crucible", "Fire", pool="lore"))
    table.then_refused("out-of-order", "The Crucible comes last. Still to tell: Lore and Humanity.")
    table.when(ADA, BuySkills(ORU, Training())).then_refused("out-of-order")
    table.when(ADA, TameDemon(ORU, FirstDemon(2))).then_refused("out-of-order")
    table.when(BRAM, TellTale(ORU, "lore", "Mine")).then_refused("not-your-character")
    assert [detail for _, detail in faults(table.when(ADA, FinishCharacter(ORU)))] == [
        "The Lore phase is not told.",
        "The Humanity phase is not told.",
        "The Crucible phase is not told.",
        "The first demon has no sheet.",
    ]


def test_the_crucible_can_take_lore_to_six_which_leaves_one_humanity():
    table = draft(*PHASES, crucible="lore").play(ADA, DividePools(ORU, Pools(1, 1, 5, 5)))
    training = Training(Skills(bind=6))
    table.when(ADA, BuySkills(ORU, training)).then(SkillsBought(ORU, training, 33))
    assert table.told(ADA) == ["Oru has Bind at Fantastic (+6), and leaves 33 skill points unspent."]
    table.play(ADA, TameDemon(ORU, FirstDemon(2))).play(ADA, FinishCharacter(ORU))
    own = sheet(table, ORU).sorcerer
    assert (own.humanity, own.hope, own.despair) == (1, 1, 6)


def test_a_retold_crucible_replaces_its_aspect_and_can_make_the_skills_illegal():
    table = draft(*PHASES, pools=Pools(3, 3, 3, 3)).play(ADA, BuySkills(ORU, Training(Skills(cool=4))))
    table.play(ADA, TameDemon(ORU, FirstDemon(2))).play(ADA, TellTale(ORU, "crucible", "Again", pool="past"))
    assert [(a.name, a.type) for a in sheet(table, ORU).aspects if a.phase == "crucible"] == [("Again", "past")]
    assert faults(table.when(ADA, FinishCharacter(ORU))) == [("/character", "Cool may be Good (+3) at most.")]
