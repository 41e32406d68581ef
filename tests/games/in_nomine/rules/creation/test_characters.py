import pytest
from msgspec.structs import replace

from tablelog_domain.games.in_nomine import RULESET
from tablelog_domain.games.in_nomine.data.samples import SAMPLES
from tablelog_domain.games.in_nomine.data.songs import UNPLAYABLE
from tablelog_domain.games.in_nomine.model.characters import Being, Body, Character, Reliquary
from tablelog_domain.games.in_nomine.model.options import Options
from tablelog_domain.games.in_nomine.model.pending import Petition, SheetRequest
from tablelog_domain.games.in_nomine.model.sheet import Artifact, Discord, Lore, Resources, Role, Servant
from tablelog_domain.games.in_nomine.rules.accepting import Accept
from tablelog_domain.games.in_nomine.rules.creation.characters import CharacterCreated, CreateCharacter, SheetWritten
from tablelog_domain.games.in_nomine.rules.creation.legality import cost_of, discord_income
from tablelog_domain.games.in_nomine.rules.gm.npcs import CreateNpc
from tablelog_domain.games.in_nomine.rules.gm.petitions import LeaveAsked, LeaveDecided
from tablelog_domain.games.in_nomine.rules.passing import Pass
from tablelog_domain.games.in_nomine.rules.powers.lore import WriteLore
from tablelog_domain.testing import ADA, BRAM, KEEPER, WATCHER, Spec
from tests.games.in_nomine.givens import ADAS, mortal, sheet


def faults(written, **options):
    table = Spec(RULESET, Options(**options)).when(ADA, CreateCharacter(written))
    return [(fault.pointer, fault.detail) for fault in table.refusal.errors] if table.refusal else []


def test_a_character_starts_with_full_essence_and_hits_and_shows_only_its_name():
    written = sheet("lilim", (2, 3, 4), name="Una", vessel=3, artifacts=(Artifact("Locket", "reliquary"),))
    table = Spec(RULESET).when(ADA, CreateCharacter(written))
    being = Being("b2-1", written, ("c2-1",), essence=9, reliquaries=(Reliquary("Locket", 3),))
    table.then(
        CharacterCreated(Character("c2-1", "Una", ADA)),
        SheetWritten("c2-1", being, (Body("c2-1", "b2-1", hits=5),)).shown_to(ADAS),
    )
    assert table.view(BRAM).dossiers == table.view(WATCHER).dossiers == []
    assert table.view(ADA).dossiers[0].available_essence == 12


@pytest.mark.parametrize("written", SAMPLES, ids=lambda written: written.nature)
def test_the_samples_are_legal(written):
    assert faults(written) == []


@pytest.mark.parametrize(
    ("kind", "forces"),
    [
        ("mortal", (3, 1, 1)),
        ("soldier", (2, 1, 3)),
        ("mummy", (1, 1, 4)),
        ("vampire", (1, 3, 1)),
        ("zombie", (4, 1, 0)),
        ("seraph", (6, 2, 1)),
        ("djinn", (1, 2, 6)),
    ],
)
def test_each_nature_has_its_number_of_forces_and_as_many_resources(kind, forces):
    spare = sum(forces) - sheet(kind).resources.vessel
    roles = tuple(Role(f"Role {number}", "Things") for number in range(spare + 1))
    assert faults(sheet(kind, forces, roles=roles[1:])) == []
    assert [pointer for pointer, _ in faults(sheet(kind, forces, roles=roles))] == ["/sheet/resources"]
    assert [pointer for pointer, _ in faults(sheet(kind, (forces[0], forces[1] + 1, forces[2])))] == ["/sheet/forces"]


def test_an_illegal_sheet_is_told_every_rule_that_it_breaks():
    artifacts = (Artifact("Pen", "ethereal-artifact", song="thunder"), Artifact("Pen", "relic", song="ethereal-dreams"))
    flaws = ("ugly", "ugly", "crippled", Discord("fear", "sight"))
    owns = {"skills": ("dodge", "dodge"), "songs": ("corporeal-possession",), "attunements": ("Glow",)}
    written = mortal(
        (7, 0, 1), *flaws, vessel=1, artifacts=artifacts, servants=(Servant("Tom", "human", "c9"),), **owns
    )
    assert faults(replace(written, choir="seraph")) == [
        ("/sheet/forces", "The Forces must total 5 for this nature, not 8."),
        ("/sheet/forces/corporeal", "Corporeal Forces must be from 1 to 6, not 7."),
        ("/sheet/forces/ethereal", "Ethereal Forces must be from 1 to 6, not 0."),
        ("/sheet/choir", "Only a celestial has a Choir or a Band."),
        ("/sheet/resources/skills/1", "Dodge is taken twice."),
        ("/sheet/resources/artifacts/1", "Pen is taken twice."),
        ("/sheet/resources/vessel", "Only celestials and the undead have Vessels."),
        ("/sheet/resources/songs", "An ordinary mortal cannot learn Songs."),
        (
            "/sheet/resources/songs/0",
            "Corporeal Possession is ruled out: Possession is too hard to represent in live play.",
        ),
        ("/sheet/resources/artifacts/0/skill", "The Ethereal Artifact “Pen” needs a skill."),
        ("/sheet/resources/artifacts/0/song", "The Ethereal Artifact “Pen” takes no song."),
        (
            "/sheet/resources/artifacts/1/song",
            "Ethereal Dreams is ruled out: Dreams has no use in live play, which does not enter the Marches.",
        ),
        ("/sheet/resources/attunements", "Only celestials have Attunements."),
        ("/sheet/resources/attunements/0", "You have read of no Attunement called “Glow”."),
        ("/sheet/discords/1", "Ugly is taken twice."),
        ("/sheet/discords/2/faculty", "Crippled needs a faculty: both-arms or both-legs."),
        ("/sheet/discords/3/faculty", "Fear takes no faculty."),
        ("/sheet/resources/servants/0/character", "No character “c9” is in play."),
        ("/sheet/resources", "These cost 10 Resources, and the sheet has 7."),
    ]


@pytest.mark.parametrize(
    ("written", "detail"),
    [
        (sheet("soldier", (1, 3, 2)), "Corporeal Forces must be from 2 to 6, not 1."),
        (sheet("zombie", (2, 2, 1)), "A zombie has no Celestial Forces."),
        (sheet("vampire", (2, 2, 1), vessel=0), "Celestials and the undead need at least one Vessel level."),
        (sheet("angel"), "An angel needs a Choir."),
        (replace(sheet("demon"), choir="cherub"), "A demon needs a Band."),
        (sheet("kyriotate"), "This table does not allow Kyriotates."),
    ],
)
def test_each_nature_has_rules_of_its_own(written, detail):
    assert [said for _, said in faults(written)] == [detail]


@pytest.mark.parametrize("song", UNPLAYABLE)
def test_a_song_that_live_play_rules_out_cannot_be_bought(song):
    ((_, detail),) = faults(sheet(songs=(song,)))
    assert UNPLAYABLE[song] in detail


@pytest.mark.parametrize(
    ("resources", "cost"),
    [
        (Resources(vessel=3), 3),
        (Resources(skills=("dodge",), songs=("thunder", "corporeal-form", "ethereal-form")), 4),
        (Resources(roles=(Role("Nurse", "Care"),), background_skills=("Sailing",)), 1),
        (Resources(artifacts=(Artifact("a", "corporeal-artifact"),)), 1),
        (Resources(artifacts=(Artifact("a", "ethereal-artifact", "dodge"),)), 2),
        (Resources(artifacts=(Artifact("a", "relic", song="thunder"),)), 3),
        (Resources(artifacts=(Artifact("a", "reliquary"),)), 3),
        (Resources(artifacts=(Artifact("a", "special-artifact", cost=5),)), 5),
        (Resources(servants=(Servant("a", "human"),)), 1),
        (Resources(servants=(Servant("a", "creature"),)), 1),
        (Resources(servants=(Servant("a", "loyal-human"),)), 2),
        (Resources(servants=(Servant("a", "soldier-or-undead"),)), 2),
        (Resources(servants=(Servant("a", "loyal-soldier-or-undead"),)), 3),
        (Resources(attunements=("Low",)), 1),
        (Resources(attunements=("High",)), 2),
    ],
)
def test_what_resources_cost(resources, cost):
    table = Spec(RULESET).play(KEEPER, WriteLore(Lore("Low", "choir-attunement", "x")))
    table.play(KEEPER, WriteLore(Lore("High", "superior-attunement", "x")))
    assert cost_of(table.game.lore, resources) == cost


@pytest.mark.parametrize(
    ("kinds", "income"),
    [("fear need", 2), ("ugly", 0), ("ugly obese", 1), ("ugly obese pallid stigmata", 1), ("ugly obese aura", 2)],
)
def test_each_discord_earns_a_resource_and_the_cosmetic_ones_one_between_them(kinds, income):
    assert discord_income(map(Discord, kinds.split())) == income


def test_a_sheet_with_a_servant_waits_for_a_gm():
    written = sheet(name="Una", servants=(Servant("Imp", "creature"),))
    table = Spec(RULESET).when(ADA, CreateCharacter(written))
    asked = Petition("p2-1", ADA, "Una would join, with 1 Vessel level and the Servant Imp", SheetRequest(written))
    table.then(LeaveAsked(asked).shown_to(ADAS))
    table.when(ADA, Accept("p2-1")).then_refused("not-awaited")
    table.when(BRAM, Pass("p2-1")).then_refused("stale")
    table.play(KEEPER, Accept("p2-1"))
    assert table.view(BRAM).characters == [Character("c3-1", "Una", ADA)]
    assert table.told(BRAM) == ["Una joins the story, played by Ada."]

    table.play(ADA, CreateCharacter(written)).when(KEEPER, Pass("p4-1"))
    table.then(LeaveDecided("p4-1", ADA, "refused", asked.text).shown_to(ADAS))


def test_a_fifth_request_withdraws_the_first():
    table = Spec(RULESET)
    for _ in range(5):
        table.play(ADA, CreateCharacter(sheet(background_skills=("Sailing",))))
    assert [prompt.id for prompt in table.prompts] == ["p3-1", "p4-1", "p5-1", "p6-1"]


def test_a_gm_writes_characters_for_players_and_unbudgeted_ones_for_itself():
    table = Spec(RULESET).play(KEEPER, CreateCharacter(sheet(name="Una"), BRAM))
    table.play(KEEPER, CreateNpc(sheet("calabite", (9, 9, 9), name="Prince", vessel=20)))
    assert table.view(ADA).characters == [Character("c2-1", "Una", BRAM), Character("c3-1", "Prince", None)]
    assert [dossier.character for dossier in table.view(BRAM).dossiers] == ["c2-1"]
    table.when(ADA, CreateCharacter(sheet(), BRAM)).then_refused("not-your-character")
    table.when(KEEPER, CreateCharacter(sheet())).then_refused("unknown-seat")
    table.when(KEEPER, CreateNpc(sheet("angel"))).then_refused("illegal-sheet")


def test_a_seat_runs_four_living_characters_at_most():
    table = Spec(RULESET)
    for _ in range(4):
        table.play(ADA, CreateCharacter(mortal()))
    table.when(ADA, CreateCharacter(mortal())).then_refused("too-many")


def test_off_the_corporeal_plane_hits_are_that_force_alone():
    table = Spec(RULESET, Options(plane="ethereal")).play(ADA, CreateCharacter(sheet("seraph", (5, 2, 2), vessel=3)))
    assert table.view(ADA).dossiers[0].body.hits == 2


BLIND, DEAF = Discord("damaged-sense", "sight"), Discord("damaged-sense", "hearing")


@pytest.mark.parametrize(
    "flaws", [(BLIND, DEAF), (Discord("geas", detail="Find it"), Discord("geas", detail="Hide it"))]
)
def test_a_discord_is_taken_twice_with_another_sense_or_detail_and_earns_twice(flaws):
    roles = tuple(Role(f"Role {number}", "Things") for number in range(10))
    assert faults(sheet("seraph", (3, 3, 3), *flaws, roles=roles)) == []


@pytest.mark.parametrize(
    ("flaws", "detail"),
    [
        ((BLIND, replace(BLIND, detail="Since birth")), "Damaged Sense (sight) is taken twice."),
        (("geas", "geas"), "Geas is taken twice. Another needs a detail of its own."),
        ((Discord("aura", detail="Red"), Discord("aura", detail="Blue")), "Aura is taken twice."),
    ],
)
def test_the_very_same_discord_is_not(flaws, detail):
    assert faults(sheet("seraph", (3, 3, 3), *flaws)) == [("/sheet/discords/1", detail)]


def test_a_namesake_keeps_its_name_and_is_told_apart_by_a_number():
    table = Spec(RULESET).play(KEEPER, CreateNpc(mortal(name="Guard"))).play(KEEPER, CreateNpc(mortal(name="Guard")))
    assert table.view(ADA).characters == [Character("c2-1", "Guard", None), Character("c3-1", "Guard", None, number=2)]
    assert table.told(ADA) == ["Guard 2 joins the story, played by the GMs."]
