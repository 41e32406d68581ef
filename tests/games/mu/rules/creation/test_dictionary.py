from msgspec.structs import replace

from tablelog_domain.games.mu import RULESET
from tablelog_domain.games.mu.data import samples
from tablelog_domain.games.mu.model.characters import Claim, Pools
from tablelog_domain.games.mu.model.sheets import Training
from tablelog_domain.games.mu.model.state import DictionaryEntry
from tablelog_domain.games.mu.model.terms import PHASES
from tablelog_domain.games.mu.model.traits import Skills
from tablelog_domain.games.mu.rules.creation.characters import CreateCharacter
from tablelog_domain.games.mu.rules.creation.dictionary import (
    MAX_ENTRIES,
    ClaimsSettled,
    ConfirmPoints,
    EntryWritten,
    LinkStories,
    PointClaimed,
    ReviseEntry,
    StrikeEntry,
    WriteEntry,
)
from tablelog_domain.games.mu.rules.creation.drafts import BuySkills, SkillsBought
from tablelog_domain.games.mu.rules.passing import Pass
from tablelog_domain.testing import ADA, BRAM, KEEPER, WATCHER, Spec
from tests.games.mu.givens import ISHTAL, ORU, draft, faults, sorcerer


def test_an_entry_and_a_link_each_earn_a_point_once_the_gm_confirms():
    table = draft(*PHASES, pools=Pools(3, 3, 3, 3)).given(sorcerer(ISHTAL, BRAM))
    entry = DictionaryEntry(table.next_id("e"), "Olymon", "A mountain.", ADA)
    claimed = PointClaimed(table.next_id("p"), ORU, Claim("stamina", entry=entry.id))
    table.when(ADA, WriteEntry("Olymon", "A mountain.", ORU, "stamina")).then(EntryWritten(entry), claimed)
    table.when(ADA, LinkStories(ORU, "stamina", ISHTAL, "Again")).then_refused("nothing-changes")
    table.when(ADA, LinkStories(ORU, "will", ORU, "Myself")).then_refused("bad-target")
    table.play(ADA, LinkStories(ORU, "will", ISHTAL, "She sold him."))
    ten = BuySkills(ORU, Training(Skills(3, 3, 3, 1)))
    table.when(ADA, ten).then_refused("illegal-sheet")
    table.when(ADA, ConfirmPoints(table.prompt)).then_refused("wrong-role")
    table.when(KEEPER, ConfirmPoints(table.prompt, ("stamina",))).then(ClaimsSettled(ORU, ("stamina",)))
    table.play(ADA, ten).play(ADA, LinkStories(ORU, "will", ISHTAL, "She bought him back."))
    table.when(KEEPER, Pass(table.prompt)).then(ClaimsSettled(ORU, ()))


def test_a_finished_sorcerer_spends_a_later_point_but_unlearns_nothing():
    table, before = Spec(RULESET).play(ADA, CreateCharacter(samples.KORTO)), samples.KORTO.training
    table.when(ADA, BuySkills(ORU, before)).then_refused("nothing-changes")
    table.play(ADA, WriteEntry("Wells", "Dry.", ORU, "lore")).play(KEEPER, ConfirmPoints(table.prompt))
    swapped = replace(before, skills=replace(before.skills, arcana=2, bind=1))
    assert (
        faults(table.when(ADA, BuySkills(ORU, swapped)))[0][1] == "Bind cannot be lowered once the sheet is finished."
    )
    raised = replace(before, skills=replace(before.skills, arcana=1))
    table.when(ADA, BuySkills(ORU, raised)).then(SkillsBought(ORU, raised, 0))


def test_anyone_reads_the_dictionary_in_order_and_only_the_author_or_a_gm_changes_it():
    table = Spec(RULESET).play(ADA, WriteEntry("Zul", "A city.")).play(BRAM, WriteEntry("ash", "Weather."))
    table.when(BRAM, ReviseEntry("e2-1", "Mine now.")).then_refused("unknown-entry")
    table.play(ADA, ReviseEntry("e2-1", "A dead city."))
    assert [(e.title, e.text) for e in table.view(WATCHER).dictionary] == [("ash", "Weather."), ("Zul", "A dead city.")]
    assert [e.title for e in table.play(KEEPER, StrikeEntry("Not canon", "e3-1")).view(ADA).dictionary] == ["Zul"]


def test_the_dictionary_is_bounded():
    table = Spec(RULESET).given([EntryWritten(DictionaryEntry(f"e{n}", "A", "B", ADA)) for n in range(MAX_ENTRIES)])
    table.when(ADA, WriteEntry("One more", "No.")).then_refused("too-many")
