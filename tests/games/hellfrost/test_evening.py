"""One evening, as a table would say it, and as its players read it."""

import msgspec

from tablelog_domain.games.hellfrost import RULESET
from tablelog_domain.games.hellfrost.model.options import Options
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.prose import capitalised
from tablelog_domain.kernel.seats import viewer_of
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.hellfrost import sheets
from tests.games.hellfrost.givens import Table


class Evening(Table):
    def say(self, seat, kind, *dice, **fields):
        """An answer goes to the open prompt. `dice` are the draws that the command leads to."""
        if kind in ("pass", "take-turn", "give-circumstances", "take-bonus", "soak"):
            fields["prompt"] = self.prompt
        command = msgspec.convert({"type": kind, **fields}, vocabulary_of(RULESET).command_type)
        self.dice(*dice).play(seat, command)
        assert not self._fixed
        return self

    def story(self, seat):
        viewer = viewer_of(self.seats[seat])
        shown = [event.data for event in self.log if viewer.sees(event.audience)]
        return [capitalised(event.describe(self.names)) for event in shown if not event.is_bookkeeping()]


def the_pass_of_aslov():
    table = Evening(Options())
    say = table.say
    sigrun = say(ADA, "create-character", sheet=sheets.SIGRUN).last_id("c")
    wulfric = say(BRAM, "create-character", sheet=sheets.WULFRIC).last_id("c")
    band = say(KEEPER, "prepare-npc", sheet=sheets.ORC, count=3).last_id("g")
    sentry, second, third = (table.last_id("c", nth) for nth in (1, 2, 3))
    say(KEEPER, "start-session", "kenaz", "tiw", "var", "ullr", "niht", "eira", "hela", "vali", title="The pass")
    say(KEEPER, "start-scene", title="A night in the snow")

    cold = {"trait": "vigor", "circumstances": {"about": ["cold"]}, "tiring": True}
    say(KEEPER, "call-for-roll", 2, 1, character=sigrun, **cold)
    say(ADA, "take-bonus", 3, 1, stone="kenaz").say(ADA, "pass")
    say(KEEPER, "call-for-roll", 1, 3, character=wulfric, **cold).say(BRAM, "pass")

    say(KEEPER, "bring-in", characters=[band])
    say(BRAM, "roll-trait", character=wulfric, trait="spellcasting", intent="Bark to cover Sigrun")
    say(KEEPER, "pass", 6, 2).say(BRAM, "pass")
    say(KEEPER, "add-effect", targets=[sigrun], spell={"name": "Armor", "armour": 2}, rounds=1)
    say(BRAM, "attack", character=wulfric, target=sentry, weapon="longbow", ambush=True)
    say(KEEPER, "give-circumstances", 5, 2, circumstances={"cover": "medium", "drop": True})
    say(BRAM, "pass", 5, 4).say(KEEPER, "pass")

    say(KEEPER, "start-round", "KH", "3C", "9S")
    say(ADA, "take-turn").say(ADA, "move", character=sigrun, closes_with=[second])
    say(KEEPER, "pass").say(KEEPER, "pass")
    say(ADA, "attack", character=sigrun, target=second, wild=True).say(KEEPER, "pass", 4, 2)
    say(ADA, "pass", 3, 2).say(ADA, "pass")
    say(KEEPER, "take-turn", 2).say(KEEPER, "pass").say(KEEPER, "pass")
    say(KEEPER, "take-turn").say(KEEPER, "attack", 6, 1, character=third, target=sigrun).say(KEEPER, "pass", 7, 6)
    say(ADA, "soak", 5, 1, stone="var").say(ADA, "pass").say(KEEPER, "pass")
    say(BRAM, "take-turn").say(BRAM, "attack", character=wulfric, target=second)
    say(KEEPER, "pass", 7, 1).say(BRAM, "pass", 5, 3).say(KEEPER, "pass").say(BRAM, "pass")

    say(KEEPER, "dismiss", character=third).say(KEEPER, "end-scene").say(KEEPER, "rest", characters=[wulfric])
    return table.say(KEEPER, "end-session")


def test_the_evening_ends_as_the_dice_say():
    characters = the_pass_of_aslov().view(ADA).characters
    assert [(each.label, each.wounds, each.fatigue, each.conditions) for each in characters] == [
        ("Sigrun", 0, 0, ()),
        ("Wulfric", 0, 0, ()),
        ("Orc 3", 0, 0, ()),
    ]


def test_a_player_reads_it_as_a_story():
    story = the_pass_of_aslov().story(ADA)
    told = [
        "Wulfric must hold out against the cold, with Vigor.",
        "Wulfric is Fatigued (−1 to Trait rolls) from the cold.",
        "Enter Orc 1, Orc 2 and Orc 3.",
        "Sigrun is under Armor until round 1 ends: +2 armour.",
        "Wulfric attacks Orc 1 from ambush with Longbow.",
        "The GM gives the circumstances: medium cover and the Drop.",
        "Orc 1 goes down.",
        "Orc 3 acts on the 9♠ too.",
        "Sigrun attacks Orc 2 with Warhammer, in a Wild Attack.",
        "Orc 2 is Shaken, and tries to recover.",
        "Sigrun is spared 1 wound.",
        "Orc 2 goes down.",
        "Sigrun is no longer under Armor.",
        "Wulfric recovers, and is now rested.",
    ]
    assert [line for line in story if line in told] == told
    assert "Orc 2 is no longer Shaken." not in story


def test_only_the_gm_reads_the_orcs_dice():
    table = the_pass_of_aslov()
    rolls = [line for line in table.story(KEEPER) if line.startswith("Orc 3 rolls")]
    assert (len(rolls), set(rolls) & set(table.story(BRAM))) == (2, set())


WITCH_KING = {
    "name": "the Witch King",
    "kinds": ["undead"],
    "skills": sheets.skills(spellcasting=10),
    "weapons": [{"name": "Ice blast", "dice": [6, 6], "skill": "spellcasting", "area": True, "trapping": "ice"}],
}


def test_a_brisk_round_reads_whole_with_nothing_said_twice():
    table = Evening(Options()).brisk().order(KEEPER, "circumstances", "first-striking")
    for seat in (KEEPER, ADA, BRAM):
        table.order(seat, "weighing", "soaking", "finishing", "rethrowing")
    say = table.say
    sigrun = say(ADA, "create-character", sheet=sheets.SIGRUN).last_id("c")
    wulfric = say(BRAM, "create-character", sheet=sheets.WULFRIC).last_id("c")
    band = say(KEEPER, "prepare-npc", sheet=sheets.ORC, count=3).last_id("g")
    first, second, third = (table.last_id("c", nth) for nth in (1, 2, 3))
    king = say(KEEPER, "prepare-npc", sheet=WITCH_KING).last_id("c")
    say(KEEPER, "start-session").say(KEEPER, "start-scene", title="The barrow", npcs=[band, king])
    say(KEEPER, "add-effect", targets=[first], spell={"name": "Rime", "armour": 1}, rounds=1)
    say(KEEPER, "add-effect", targets=[third], spell={"name": "Whirling snow", "deflection": 2}, rounds=None)

    table.forget().say(KEEPER, "start-round", "AS", "KS", "QS", "JS")
    sweep = {"manner": "sweep", "target": first, "others": [second, third], "move": "walk"}
    say(ADA, "attack", 8, 1, 7, 5, 2, 2, character=sigrun, **sweep)
    say(BRAM, "defend", character=wulfric).say(KEEPER, "pass").say(KEEPER, "pass")
    say(KEEPER, "attack", 5, 1, 3, 3, 5, 4, character=king, target=sigrun, others=[wulfric])
    assert table.story(BRAM)[6:] == [
        "It is Sigrun's turn.",
        "Sigrun moves to close with Orc 1.",
        "Sigrun covers 6 inches.",
        "Sigrun sweeps at Orc 1, Orc 2 and Orc 3 with Warhammer.",
        "Sigrun rolls Fighting: 8 on the d10 and 1 on the Wild Die, −2 for Sweep, which makes 6.",
        "Sigrun hits Orc 1 and Orc 2, and misses Orc 3.",
        "Sigrun rolls damage: 7 on the d8 and 5 on the d6, which makes 12.",
        "Orc 1 takes 12 damage: enough for 1 wound.",
        "Sigrun rolls damage: 2 on the d8 and 2 on the d6, which makes 4.",
        "Orc 2 takes 4 damage: no harm done.",
        "Orc 1 goes down.",
        "It is Wulfric's turn.",
        "Wulfric gives the turn to defence.",
        "Wulfric has +2 Parry until their next turn.",
        "Orc 2 lets the turn go by.",
        "Orc 3 lets the turn go by.",
        "It is the Witch King's turn.",
        "The Witch King attacks Sigrun and Wulfric with Ice blast.",
        "The Witch King hits Sigrun and Wulfric.",
        "Sigrun takes 6 damage: no harm done.",
        "Wulfric takes 9 damage: enough for 1 wound.",
        "Wulfric now has 1 wound.",
        "Wulfric is Shaken.",
    ]
    assert table.phase == "between-rounds"
