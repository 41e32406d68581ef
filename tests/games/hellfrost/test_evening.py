"""One evening, as a table would say it, and as its players read it."""

import msgspec

from tablelog_domain.games.hellfrost import RULESET
from tablelog_domain.games.hellfrost.model.options import Options
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.seats import viewer_of
from tests.games.hellfrost import sheets
from tests.games.hellfrost.givens import Table
from tests.support.spec import ADA, BRAM, KEEPER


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
        return [event.describe(self.names) for event in shown if not event.is_bookkeeping()]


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
