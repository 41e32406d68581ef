import pytest
from msgspec.structs import replace

from tablelog_domain.games.in_nomine.data.songs import song_name
from tablelog_domain.games.in_nomine.model.pending import Cover
from tablelog_domain.games.in_nomine.model.sheet import Artifact, Discord
from tablelog_domain.games.in_nomine.rules.combat.attacks import Attack
from tablelog_domain.games.in_nomine.rules.combat.harm import TakeDamage
from tablelog_domain.games.in_nomine.rules.creation.resources import SetCarried
from tablelog_domain.games.in_nomine.rules.live.effects import EffectBegan, EffectChanged, EffectEnded, EffectGivenUp
from tablelog_domain.games.in_nomine.rules.live.venue import EnterRoom
from tablelog_domain.games.in_nomine.rules.mechanics.bidding import Bid
from tablelog_domain.games.in_nomine.rules.mechanics.contests import BidMade, ContestSettled, PowerSettled
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import Challenge
from tablelog_domain.games.in_nomine.rules.powers.resonance import Quicken, SubjectTraced, Trace
from tablelog_domain.games.in_nomine.rules.sessions import EndSession, PromptLapsed
from tablelog_domain.games.in_nomine.rules.songs.ongoing import EndEffect
from tablelog_domain.games.in_nomine.rules.songs.singing import SongSung
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.in_nomine.givens import ADAS, CELLAR, HALL, UNA, VIC, mortal, private, session, sheet, singer


@pytest.mark.parametrize("song", ["ethereal-attraction", "ethereal-entropy", "celestial-entropy", "corporeal-charm"])
def test_the_singer_may_raise_against_a_single_target(song):
    table = session({"charm_is_resisted": True}, una=singer(), vic=sheet("soldier", (2, 2, 2)))
    contest = private(table.sing(song, VIC, text="Wes"), "x", VIC)
    assert table.reply(Bid, 2).prompts[0].label == f"Una turns {song_name(song)} on Vic"
    table.reply(Bid, 2).passes()
    assert table.events(ContestSettled) == [ContestSettled(contest, None, VIC, 5, 4, "actor")]
    assert table.events(PowerSettled) == [PowerSettled(UNA, VIC, song_name(song), won=True)]
    assert table.told(ADA)[1:] == ["Vic is overcome, 5 to 4.", f"Una's {song_name(song)} takes hold of Vic."]
    assert "Una" not in "".join(table.told(BRAM))


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (0, "Una's Song finds nothing to heal in Vic."),
        (2, "Una's Song heals Vic of 2 Hits."),
        (3, "Una's Song comes too late: Vic is dead."),
    ],
)
def test_a_healer_is_told_the_result(damage, told):
    table = session(una=singer(), vic=mortal())
    if damage:
        table.send(TakeDamage(VIC, damage))
    assert table.sing("corporeal-healing", VIC).told(ADA)[-1] == told


def test_armour_that_is_spent_is_sung_again_and_the_old_songs_noise_sounds():
    table = session(una=singer()).sing("corporeal-form").send(TakeDamage(UNA, 3))
    assert table.told(ADA)[1:] == ["Una's armour takes 3 Hits, and is used up.", "Una's armour has 0 Hits left."]
    assert table.sing("corporeal-form").levels == ["audible"]
    assert [(effect.kind, effect.power) for effect in table[UNA].body.effects] == [("armoured", 3)]


def test_invisibility_is_dropped_at_will_and_is_then_heard():
    table = session(una=singer(), vic=mortal()).sing("ethereal-form")
    assert table.told(BRAM) == ["Una vanishes from the hall."]
    veil = table[UNA].effect("invisible").id
    assert table.send(EndEffect(UNA, veil)).events(EffectGivenUp) == [EffectGivenUp(UNA, veil, "invisible")]
    assert (table.levels, table.told(BRAM)) == (["audible"], ["Una appears out of nowhere in the hall."])


def test_harmony_stills_one_of_two_damaged_senses():
    flaws = Discord("damaged-sense", "sight"), Discord("damaged-sense", "hearing")
    table = session(una=singer(), vic=mortal((2, 2, 1), *flaws)).sing("celestial-harmony", VIC, text="Hearing")
    assert table.told(BRAM) == [
        "Vic is eased of a Discord for 3 minutes. Damaged Sense (hearing) does not trouble you."
    ]
    assert (table[VIC].lacks(("hearing",)), table[VIC].lacks(("sight",))) == (None, "sight")


def test_a_granted_teleport_counts_only_the_cover_that_still_holds():
    table = session(una=singer(artifacts=(Artifact("Rod", "corporeal-artifact"),)), vic=sheet())
    table.sing("celestial-motion", near=(VIC,), artifact="Rod")
    table.send(EnterRoom(VIC, CELLAR)).send(SetCarried(UNA, "Rod", False)).accepts()
    assert (table.events(SongSung)[0].casting.cover, table.levels) == (Cover(), ["audible"])


def test_a_request_to_teleport_lapses_with_the_session():
    table = session(una=singer()).sing("celestial-motion")
    prompt = table.prompt
    assert (table.play(KEEPER, EndSession()).events(PromptLapsed), table.prompts) == ([PromptLapsed(prompt)], [])


def a_frozen_acrobat():
    table = session(una=singer((3, 3, 6)), vic=sheet("ofanite", skills=("acrobatics",))).send(Quicken(VIC))
    return table.sing("celestial-entropy", VIC).all_pass()


@pytest.mark.parametrize("deed", [Attack(UNA, VIC, essence=1), Challenge(UNA, VIC, realm="corporeal", essence=1)])
def test_the_frozen_resist_with_no_haste_and_keep_it_for_later(deed):
    table = a_frozen_acrobat().send(deed).passes()
    assert ([bid.total for bid in table.events(BidMade)], table.kinds(VIC)) == ([3], ["quickened", "frozen"])


def test_the_frozen_resist_with_no_skill():
    table = a_frozen_acrobat().send(Challenge(UNA, VIC, realm="corporeal"))
    assert list(table.actions(BRAM, Bid)[0].inputs) == ["/essence"]
    table.when(BRAM, Bid(table.prompt, 0, "acrobatics")).then_refused(
        "cannot-act", "Vic is frozen, and can use no Skill."
    )


def test_a_bid_wins_a_songs_contest_and_does_not_lengthen_it():
    table = session(una=singer(), vic=sheet("soldier", (2, 2, 2))).sing("celestial-entropy", VIC)
    (frozen,) = table.reply(Bid, 2).reply(Bid, 2).passes().events(EffectBegan)
    assert (frozen.effect.kind, frozen.seconds) == ("frozen", 180)


def test_celestial_attraction_is_traced_as_often_as_its_force():
    table = session(una=singer((4, 3, 2)), vic=sheet()).sing("celestial-attraction", VIC, boost=1)
    bond = table[UNA].effect("attuned")
    for left in (2, 1):
        assert table.send(Trace(UNA, bond.id)).events(EffectChanged) == [EffectChanged(UNA, replace(bond, uses=left))]
    table.send(Trace(UNA, bond.id))
    table.then(SubjectTraced(UNA, VIC, HALL).shown_to(ADAS), EffectEnded(UNA, bond.id, "attuned").shown_to(ADAS))
